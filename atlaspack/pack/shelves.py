"""A layout of shelves: rows across the whole page, of sprites that are about equally tall.

Tiles and their variants often share their top rows of pixels, however far apart their names are, and compress
well only when they lie level. Where many sprites have nearly one height, shelves cost next to no area.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from atlaspack.pack.budget import placements_for
from atlaspack.pack.fill import fill_with_all, fill_with_skyline
from atlaspack.pack.problem import NORMAL, Corner, PackedPage, PaddedSize, PageRules, area_of, page_around
from atlaspack.pack.widths import Widths
from atlaspack.util.geometry import Size

_MOST_WASTE = 0.025  # of a shelf
_LOOK_AHEAD = 200  # sprites, for one that fits the end of a shelf
_MOST_WIDTHS = 6
_WIDTH_STEPS = 30  # they go up from a square page's, since a longer shelf has more sprites lying level
_FEWEST_SPRITES = 100
_PLACEMENTS_A_SPRITE = 2  # what trying one width costs
# The sprites that suit no shelf go below them. These are guesses at the room that they need, by their area.
_ROOM_FOR_THE_REST = (1.02, 1.04, 1.06, 1.09, 1.15)


class _Shelves(NamedTuple):
    size: Size
    corners: dict[int, Corner]
    rest: list[int]
    rest_area: int

    @property
    def likely_area(self) -> float:
        return self.size.area + _ROOM_FOR_THE_REST[1] * self.rest_area


def shelf_page(sizes: Sequence[PaddedSize], rules: PageRules) -> PackedPage | None:
    """None unless most of the area suits shelves, and there are neither very few sprites nor very many."""
    count = min(_MOST_WIDTHS, placements_for(len(sizes), NORMAL) // (_PLACEMENTS_A_SPRITE * len(sizes)))
    if area_of(sizes) > rules.room(rules.largest).area:
        return None
    if count < 2 or len(sizes) < _FEWEST_SPRITES:
        return None
    order = sorted(range(len(sizes)), key=lambda sprite: (sizes[sprite][1], sizes[sprite][0], -sprite))
    widths, area = Widths(sizes, rules, Random(0)), area_of(sizes)
    options = []
    for number in range(count):
        width = widths.allowed(widths.first() * (_WIDTH_STEPS + number) // _WIDTH_STEPS)
        if (shelves := _shelve(sizes, list(order), width, area // 2)) is None:
            return None
        options.append(shelves)
    return _with_the_rest(min(options, key=lambda shelves: shelves.likely_area), sizes, rules)


def _shelve(sizes: Sequence[PaddedSize], waiting: list[int], width: int, most_rest: int) -> _Shelves | None:
    """The tallest sprites are at the end of `waiting`. None if more area than `most_rest` suits no shelf."""
    corners: dict[int, Corner] = {}
    rest, rest_area, y = [], 0, 0
    while waiting:
        height = sizes[waiting[-1]][1]
        shelf = _next_shelf(waiting, sizes, width, y)
        if area_of(sizes[sprite] for sprite in shelf) >= (1 - _MOST_WASTE) * width * height:
            corners |= shelf
            y += height
            nearby = len(shelf) + _LOOK_AHEAD
            waiting[-nearby:] = [sprite for sprite in waiting[-nearby:] if sprite not in shelf]
        else:
            while waiting and sizes[waiting[-1]][1] == height:
                rest_area += sizes[waiting[-1]][0] * height
                rest.append(waiting.pop())
            if rest_area > most_rest:
                return None
    return _Shelves(size=Size(width, y), corners=corners, rest=sorted(rest), rest_area=rest_area)


def _next_shelf(waiting: list[int], sizes: Sequence[PaddedSize], width: int, y: int) -> dict[int, Corner]:
    shelf, x, skipped = {}, 0, 0
    for sprite in reversed(waiting):
        if x + sizes[sprite][0] <= width:
            shelf[sprite] = x, y, False
            x += sizes[sprite][0]
        elif (skipped := skipped + 1) == _LOOK_AHEAD or x == width:
            break
    return shelf


def _with_the_rest(shelves: _Shelves, sizes: Sequence[PaddedSize], rules: PageRules) -> PackedPage | None:
    rest, (width, top) = [sizes[sprite] for sprite in shelves.rest], shelves.size
    least, tallest = shelves.rest_area // width + 1, max([h for _, h, _ in rest], default=0)
    for height in sorted(
        {least + tallest, *(max(tallest, int(share * least)) for share in _ROOM_FOR_THE_REST)}
    ):
        room = Size(width, height)
        below = fill_with_all(fill_with_skyline, rest, room, 2 * len(rest)) if rest else {}
        if len(below) == len(rest):
            corners = shelves.corners | {shelves.rest[n]: (x, top + y, r) for n, (x, y, r) in below.items()}
            page = page_around(sizes, [corners[sprite] for sprite in range(len(sizes))], rules)
            return page if rules.allows(page.size) else None
    return None
