"""BC7. The modes that split a block in two take most of the time, so only blocks that need them try them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from atlaspack import lazy
from atlaspack.encode.textures.codecs import Pixels, decompress, side_by_side
from atlaspack.util.geometry import Size

# What each channel's error counts, by alpha. A colour only counts as far as it is visible. Stray alpha also
# shows the colour under it, so it is an error in all four channels.
_WEIGHTS = np.array([(alpha, alpha, alpha, 255 if alpha else 4 * 255) for alpha in range(256)], np.int32)
# A block is split if its samples are off by more than so many levels. Mode 7 is coarse, and gains less.
_OPAQUE_LIMIT, _TRANSLUCENT_LIMIT = (64 * 255 * levels**2 for levels in (2, 5))


def compress_bc7(blocks: Pixels, effort: str, is_data: bool) -> NDArray[np.void]:
    """`blocks` is by block, row, column and channel."""
    alpha = blocks[..., 3]
    weights = _WEIGHTS.take(np.full_like(alpha, 255) if is_data else alpha, axis=0)

    def errors_of(numbers: Any, decoded: Pixels) -> NDArray[np.int32]:
        squares = np.square(np.subtract(blocks[numbers], decoded, dtype=np.int32))
        errors: NDArray[np.int32] = np.einsum("nyxc,nyxc->n", squares, weights[numbers])
        return errors

    def try_again(wanted: NDArray[np.bool_], settings: Any) -> None:
        if len(numbers := np.flatnonzero(wanted)):
            other, decoded = _compressed(blocks[numbers], settings)
            other_errors = errors_of(numbers, decoded)
            is_better = other_errors <= errors[numbers]
            encoded[numbers[is_better]] = other[is_better]
            errors[numbers[is_better]] = other_errors[is_better]

    thorough = lazy.ispc.BC7EncSettings.from_profile("alpha_basic")
    encoded, decoded = _compressed(blocks, thorough if effort == "best" else _modes(4, 5, 6))
    errors = errors_of(slice(None), decoded)
    if not is_data:  # these two store alpha apart from the colour, so that zero alpha can stay zero
        try_again(((alpha == 0) & (decoded[..., 3] != 0)).any(axis=(1, 2)), _modes(4, 5))
    if effort == "normal":
        is_opaque = (alpha == 255).all(axis=(1, 2))
        try_again((errors > _OPAQUE_LIMIT) & is_opaque, _modes(1))
        try_again((errors > _TRANSLUCENT_LIMIT) & ~is_opaque, _modes(7))
    return encoded


def _compressed(blocks: Pixels, settings: Any) -> tuple[NDArray[np.void], Pixels]:
    """And what they decode to."""
    surface = lazy.ispc.RGBASurface(side_by_side(blocks), 4 * len(blocks), 4)
    encoded = lazy.ispc.compress_blocks_bc7(surface, settings)
    decoded = decompress("bc7", encoded, Size(4, 4 * len(blocks)))
    return np.frombuffer(encoded, "V16").copy(), decoded.reshape(blocks.shape)


def _modes(*modes: int) -> Any:
    return lazy.ispc.BC7EncSettings(  # type: ignore[call-arg]  # its stub misnames a threshold
        mode_selection=[False, 1 in modes or 7 in modes, 4 in modes, 6 in modes],
        refine_iterations=[1, 1, 1, 1, 1, 1, 0, 1],  # mode 6 gains nothing by it
        skip_mode2=True,
        fast_skip_threshold_mode1=int(1 in modes),  # how many of the likeliest ways to split it tries
        fast_skip_threshold_mode3=0,
        fast_skip_threshold_mode7=int(7 in modes),
        mode45_channel0=3,
        refine_iterations_channel=1,
        channels=3 if 1 in modes else 4,
    )
