"""Rows of pixels as blocks. Only the blocks that can be seen go through the encoder."""

import numpy as np
from numpy.typing import NDArray

from atlaspack.encode.textures.bc7 import compress_bc7
from atlaspack.encode.textures.codecs import Pixels, compress
from atlaspack.encode.textures.kept_blocks import KeptBlocks
from atlaspack.encode.textures.table import ENCODINGS, TextureOptions


def encode_blocks(pixels: Pixels, options: TextureOptions, kept: KeptBlocks | None) -> bytes:
    encoding, effort, is_data = options.encoding, options.effort, options.is_data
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
    rows, columns = np.nonzero(needed)
    lines = pixels.reshape(-1, side, pixels.shape[1] * 4).view(f"V{4 * side}")
    # Equal blocks are encoded once. The first is all zeros, and stands for those that are not needed.
    numbers = {bytes(4 * side * side): 0}
    places = np.zeros(needed.shape, np.intp)
    found = np.frombuffer(lines[rows, :, columns].tobytes(), f"V{4 * side * side}").tolist()
    places[needed] = [numbers.setdefault(block, len(numbers)) for block in found]
    blocks = np.frombuffer(b"".join(numbers), np.uint8).reshape(-1, side, side, 4)
    if encoding == "bc7":
        encoded = compress_bc7(blocks, effort, is_data)
    else:
        encoded = np.frombuffer(compress(encoding, blocks, effort), f"V{block_bytes}")
    level = encoded[places]
    if kept:
        level[kept.is_kept] = kept.blocks[kept.is_kept]
    return level.tobytes()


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
