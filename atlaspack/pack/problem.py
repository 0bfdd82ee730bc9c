"""What the packers are given, and what they give back.

They work with cells: a sprite with its extrusion, and the padding on its right and below. A page has room
for one padding more than its size, since the last cell's padding may hang over the edge.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from atlaspack.util.geometry import Size

PaddedSize = tuple[int, int, bool]  # width, height, and whether it may be turned
Corner = tuple[int, int, bool]  # x, y, and whether it is turned
Spot = tuple[int, int, int, bool]  # a page and a corner

FAST, NORMAL, BEST = range(3)


class PageRules(NamedTuple):
    """The sizes that a page may have."""

    largest: Size
    is_fixed: bool = False
    power_of_two: bool = False
    square: bool = False
    multiple: int = 1
    padding: int = 0
    border: int = 0

    @property
    def is_free(self) -> bool:
        """Whether a page can be cut to fit in each direction."""
        return not (self.is_fixed or self.power_of_two or self.square)

    def room(self, page: Size) -> Size:
        extra = self.padding - 2 * self.border
        return Size(page.w + extra, page.h + extra)

    def page_for(self, width: int, height: int) -> Size:
        """The smallest page with this much room. It may exceed the largest."""
        if self.is_fixed:
            return self.largest
        extra = self.padding - 2 * self.border
        w, h = self.side_up(width - extra), self.side_up(height - extra)
        return Size(max(w, h), max(w, h)) if self.square else Size(w, h)

    def side_up(self, side: int) -> int:
        side = -(-max(side, 1) // self.multiple) * self.multiple
        return 1 << (side - 1).bit_length() if self.power_of_two else side

    def side_down(self, side: int) -> int:
        side -= side % self.multiple
        return 1 << (side.bit_length() - 1) if self.power_of_two and side > 0 else side

    def allows(self, page: Size) -> bool:
        within = page.w <= self.largest.w and page.h <= self.largest.h
        return within and self.page_for(*self.room(page)) == page

    def cost(self, page: Size) -> int:
        """Area, and 0.4% more for each square's worth of length. Whole numbers compare alike everywhere."""
        w, h = page.w + self.padding, page.h + self.padding
        return 249 * w * h + max(w, h) ** 2


class Problem(NamedTuple):
    sizes: list[PaddedSize]  # one for each sprite, in name order
    sprite_of_piece: list[int]
    same_page_groups: list[list[list[int]]]  # of pieces: the sets, if asked for, then the sequences
    page_rules: PageRules
    single_page: bool
    packer: str
    effort: int


class Solution(NamedTuple):
    pages: list[Size]
    spots: list[Spot]  # one for each picture


class Claim(NamedTuple):
    """Where a picture of this size was."""

    piece: int
    spot: Spot
    is_unchanged: bool  # of two pictures that no longer share, the one that was not repainted stays


class PackedPage(NamedTuple):
    """One page, with a corner for each of the cells that it was asked to hold."""

    size: Size
    corners: list[Corner]


# Places as much of the cells' area in the room as it can, for a number of placements: cell to corner.
Fit = Callable[[Sequence[PaddedSize], Size, int], dict[int, Corner]]


def fits(cell: PaddedSize, room: Size) -> bool:
    w, h, may_turn = cell
    return (w <= room.w and h <= room.h) or (may_turn and h <= room.w and w <= room.h)


def footprint(cell: PaddedSize, turned: bool) -> tuple[int, int]:
    return (cell[1], cell[0]) if turned else (cell[0], cell[1])


def area_of(cells: Iterable[PaddedSize]) -> int:
    return sum([w * h for w, h, _ in cells])


def sheet_around(cells: Sequence[PaddedSize], corners: list[Corner], shapes: PageRules) -> PackedPage:
    """The smallest page that holds the cells where they are."""
    placed = list(zip(cells, corners, strict=True))
    right = max([x + (h if turned else w) for (w, h, _), (x, _, turned) in placed])
    bottom = max([y + (w if turned else h) for (w, h, _), (_, y, turned) in placed])
    return PackedPage(shapes.page_for(right, bottom), corners)
