"""The blocks of the last build's texture that a change to the page does not reach."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from atlaspack.encode.textures.containers import read_container
from atlaspack.encode.textures.table import ENCODINGS, TextureOptions, level_sizes
from atlaspack.imaging.drawing import Drawing
from atlaspack.util.geometry import Rect, Size

# Whether a block is needed depends on the texels next to it. A lower level may also take in a neighbour at
# each halving, which adds up to less than two of its own texels.
_REACH_ON_THE_PAGE, _REACH_BELOW = 1, 3


class KeptBlocks(NamedTuple):
    """Both are by row and column of blocks, as the file stores them."""

    blocks: NDArray[np.void]
    is_kept: NDArray[np.bool_]

    def band(self, number: int, rows: int) -> "KeptBlocks":
        part = slice(number * rows, (number + 1) * rows)
        return KeptBlocks(blocks=self.blocks[part], is_kept=self.is_kept[part])


def kept_blocks(old: bytes | None, page: Drawing, options: TextureOptions) -> dict[int, KeptBlocks]:
    """By level. `old` must have been encoded with the same options."""
    if old is None or page.changed is None or options.encoding == "rgba8":
        return {}
    old_size, levels = read_container(options, old)
    changed, (width, height) = page.changed, page.size
    if old_size != page.size:
        if old_size.w != width or options.flip:  # every block has moved
            return {}
        # The lower levels are stretched anew, and the last rows that both have were padded or at an edge.
        levels, last = levels[:1], min(old_size.h, height) - 1
        changed = [*changed, Rect(0, last, width, height - last)]
    if options.flip:
        changed = [area._replace(y=height - area.y - area.h) for area in changed]
    return {
        number: _level(data, size, page.size, changed, options.encoding)
        for number, (data, size) in enumerate(zip(levels, level_sizes(page.size, True), strict=False))
    }


def _level(data: bytes, size: Size, page: Size, changed: list[Rect], encoding: str) -> KeptBlocks:
    side, block_bytes = ENCODINGS[encoding].block, ENCODINGS[encoding].block_bytes
    length, columns = ENCODINGS[encoding].level_bytes(size), -(-size.w // side)
    blocks = np.frombuffer(data[:length].ljust(length, b"\0"), f"V{block_bytes}").reshape(-1, columns)
    is_kept = np.ones(blocks.shape, bool)
    reach = _REACH_ON_THE_PAGE if size == page else _REACH_BELOW

    def reached(start: int, length: int, on_page: int, in_level: int) -> slice:
        first, end = start * in_level // on_page - reach, -(-(start + length) * in_level // on_page) + reach
        return slice(max(0, first) // side, -(-end // side))

    for x, y, w, h in changed:
        is_kept[reached(y, h, page.h, size.h), reached(x, w, page.w, size.w)] = False
    return KeptBlocks(blocks=blocks, is_kept=is_kept)
