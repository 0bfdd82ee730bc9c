"""What the packers are given, and what they give back.

They work with padded sizes: a sprite with its extrusion, and the padding on its right and below. The room
on a page is one padding more than its size, since the last sprite's padding may hang over the edge.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from atlaspack.util.geometry import Size, round_up

PaddedSize = tuple[int, int, bool]  # width, height, and whether it may be rotated
Corner = tuple[int, int, bool]  # x, y, and whether it is rotated
Spot = tuple[int, int, int, bool]  # a page and a corner

FAST, NORMAL, BEST = range(3)
COST_PER_PIXEL = 250  # of a square page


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
        side = round_up(max(side, 1), self.multiple)
        return 1 << (side - 1).bit_length() if self.power_of_two else side

    def side_down(self, side: int) -> int:
        side -= side % self.multiple
        return 1 << (side.bit_length() - 1) if self.power_of_two and side > 0 else side

    def allows(self, page: Size) -> bool:
        within = page.w <= self.largest.w and page.h <= self.largest.h
        return within and self.page_for(*self.room(page)) == page

    def cost(self, page: Size) -> int:
        """Grows with the area, and by 0.4% each time that the page is longer by its own width.

        It is a whole number, so that it compares alike on every machine.
        """
        w, h = page.w + self.padding, page.h + self.padding
        return (COST_PER_PIXEL - 1) * w * h + max(w, h) ** 2


class Problem(NamedTuple):
    sizes: list[PaddedSize]  # one for each sprite, in name order
    sprite_of_piece: list[int]
    same_page_groups: list[list[list[int]]]  # of pieces: the sets, if asked for, then the sequences
    page_rules: PageRules
    single_page: bool
    packer: str
    effort: int
    split_frames: Sequence[range] = ()  # the pieces of each, which must lie on one page


class Solution(NamedTuple):
    pages: list[Size]
    spots: list[Spot]  # one for each piece


class Claim(NamedTuple):
    """Where a piece of this size was in the last build."""

    piece: int
    spot: Spot
    is_unchanged: bool  # of two pieces that no longer share a sprite, the one that was not repainted stays


class PackedPage(NamedTuple):
    """One page, with a corner for each of the sprites that it was asked to hold."""

    size: Size
    corners: list[Corner]


# Puts as much of the sprites' area into the room as it can, within a number of placements.
# It gives the corner of each sprite that went in.
FillRoom = Callable[[Sequence[PaddedSize], Size, int], dict[int, Corner]]


def fits(size: PaddedSize, room: Size) -> bool:
    w, h, may_rotate = size
    return (w <= room.w and h <= room.h) or (may_rotate and h <= room.w and w <= room.h)


def area_of(sizes: Iterable[PaddedSize]) -> int:
    return sum([w * h for w, h, _ in sizes])


def page_around(sizes: Sequence[PaddedSize], corners: list[Corner], rules: PageRules) -> PackedPage:
    """The smallest page that holds the sprites where they are."""
    placed = list(zip(sizes, corners, strict=True))
    right = max([x + (h if rotated else w) for (w, h, _), (x, _, rotated) in placed])
    bottom = max([y + (w if rotated else h) for (w, h, _), (_, y, rotated) in placed])
    return PackedPage(rules.page_for(right, bottom), corners)
