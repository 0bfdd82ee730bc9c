"""Like frames, joined side by side into one wide cell.

Deflate only sees the last few rows of a page, so like frames compress well only at one height. Left alone,
a skyline stacks them. Bundles make real art's PNG about a tenth smaller, and leave fewer cells to place.
"""

from collections.abc import Sequence
from itertools import accumulate
from math import isqrt
from typing import NamedTuple

from atlaspack.pack.problem import Corner, PaddedSize, area_of

_REACH = 40  # cells this near in name order, of one height and about one width, are taken to be alike
_LOOSE_SHARE = 0.08  # the smallest cells stay single, to fill the gaps
_WIDEST_SHARE = 0.45  # of a square page's side


class Bundled(NamedTuple):
    cells: Sequence[PaddedSize]
    members: list[list[tuple[int, int]]] | None  # for each bundle: a cell's index, and its x in the bundle

    def unpacked(self, corners: dict[int, Corner]) -> list[Corner]:
        if self.members is not None:
            corners = {
                index: (corners[number][0] + shift, *corners[number][1:])
                for number, members in enumerate(self.members)
                for index, shift in members
            }
        return [corners[index] for index in range(len(corners))]


def bundled(cells: Sequence[PaddedSize], room_width: int) -> Bundled | None:
    """None where it would change little. Cells that may be turned stay single."""
    area = area_of(cells)
    areas = sorted([w * h for w, h, _ in cells])
    loose = next(a for a, total in zip(areas, accumulate(areas), strict=True) if total >= _LOOSE_SHARE * area)
    widest = int(min(isqrt(area), room_width) * _WIDEST_SHARE)
    joined: list[PaddedSize] = []
    members: list[list[tuple[int, int]]] = []
    open_at: dict[int, int] = {}  # for each height, its latest bundle
    for index, (w, h, may_turn) in enumerate(cells):
        may_join = w * h > loose and not may_turn
        if may_join and (number := open_at.get(h)) is not None:
            last, width = members[number][-1][0], joined[number][0]
            if index - last <= _REACH and width + w <= widest and 4 * abs(cells[last][0] - w) <= w:
                joined[number] = width + w, h, False
                members[number].append((index, width))
                continue
        if may_join:
            open_at[h] = len(joined)
        joined.append((w, h, may_turn))
        members.append([(index, 0)])
    return Bundled(joined, members) if len(joined) <= 0.97 * len(cells) else None
