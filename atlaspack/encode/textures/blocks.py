"""Rows of pixels as blocks. Only the blocks that can be seen go through the encoder."""

import numpy as np
from numpy.typing import NDArray

from atlaspack.encode.textures.codecs import Pixels, compress, compress_bc7_with_own_alpha, decompress
from atlaspack.encode.textures.kept_blocks import KeptBlocks
from atlaspack.encode.textures.table import ENCODINGS
from atlaspack.util.geometry import Size

_STRAY_WEIGHT = 4  # stray alpha also shows the colour under it, so it is an error in all four channels


def encode_blocks(
    pixels: Pixels, encoding: str, effort: str, is_data: bool, kept: KeptBlocks | None = None
) -> bytes:
    if encoding == "rgba8":
        return pixels.tobytes()
    if kept and kept.is_kept.all():
        return kept.blocks.tobytes()
    side, block_bytes = ENCODINGS[encoding].block, ENCODINGS[encoding].block_bytes
    h, w, _ = pixels.shape
    if h % side or w % side:
        pixels = np.pad(pixels, ((0, -h % side), (0, -w % side), (0, 0)), "edge")
    needed = _any_in_block(pixels.view(np.uint32)[..., 0] != 0, side)
    if not is_data:
        needed &= _any_in_block(_within_filter_reach(pixels[..., 3] != 0), side)
    if kept:
        needed &= ~kept.is_kept
    # The needed blocks side by side, after one of zeros that stands for all the others.
    rows, columns = np.nonzero(needed)
    lines = pixels.reshape(-1, side, pixels.shape[1] * 4).view(f"V{4 * side}")
    strip = np.zeros((side, 1 + len(rows)), lines.dtype)
    strip[:, 1:] = lines[rows, :, columns].T
    blocks = strip.view(np.uint8).reshape(side, -1, side, 4)
    encoded = np.frombuffer(compress(encoding, blocks.reshape(side, -1, 4), effort), f"V{block_bytes}")
    if encoding == "bc7" and not is_data:
        encoded = _with_less_stray_alpha(blocks, encoded)
    places = np.zeros(needed.shape, np.intp)
    places[needed] = np.arange(1, 1 + len(rows))
    level = encoded[places]
    if kept:
        level[kept.is_kept] = kept.blocks[kept.is_kept]
    return level.tobytes()


def _with_less_stray_alpha(blocks: Pixels, encoded: NDArray[np.void]) -> NDArray[np.void]:
    """BC7's usual modes give many transparent pixels a little alpha. Such blocks get a second try."""
    decoded = _decoded_bc7(encoded)
    is_stray = (blocks[..., 3] == 0) & (decoded[..., 3] != 0)
    numbers = np.flatnonzero(_any_in_block(is_stray.reshape(4, -1), 4))
    if not len(numbers):
        return encoded
    faulty = blocks[:, numbers]
    second = np.frombuffer(compress_bc7_with_own_alpha(faulty.reshape(4, -1, 4)), encoded.dtype)
    is_better = _block_errors(faulty, _decoded_bc7(second)) <= _block_errors(faulty, decoded[:, numbers])
    encoded = encoded.copy()
    encoded[numbers[is_better]] = second[is_better]
    return encoded


def _decoded_bc7(encoded: NDArray[np.void]) -> Pixels:
    return decompress("bc7", encoded.tobytes(), Size(4 * len(encoded), 4)).reshape(4, -1, 4, 4)


def _block_errors(blocks: Pixels, decoded: Pixels) -> NDArray[np.int32]:
    """A colour only counts as far as it is visible."""
    alpha = blocks[..., 3].astype(np.int32)
    squares = np.square(blocks.astype(np.int32) - decoded)
    color = (squares[..., 0] + squares[..., 1] + squares[..., 2]) * alpha // 255
    errors: NDArray[np.int32] = (color + squares[..., 3] * np.where(alpha, 1, _STRAY_WEIGHT)).sum(axis=(0, 2))
    return errors


def _within_filter_reach(visible: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Smooth filtering mixes in the colour of a visible pixel's neighbours, even if they are transparent."""
    wider = visible.copy()
    wider[:, 1:] |= visible[:, :-1]
    wider[:, :-1] |= visible[:, 1:]
    reach = wider.copy()
    reach[1:] |= wider[:-1]
    reach[:-1] |= wider[1:]
    reach[[0, -1]] = True  # the next band's pixels are not known here
    return reach


def _any_in_block(mask: NDArray[np.bool_], side: int) -> NDArray[np.bool_]:
    rows = np.logical_or.reduce(mask.reshape(-1, side, mask.shape[1]), axis=1)
    found: NDArray[np.bool_] = np.logical_or.reduce([rows[:, column::side] for column in range(side)])
    return found
