"""Frames that look alike, joined side by side so that the packer places them as one wide sprite.

Deflate only sees the last few rows of a page, so such frames compress well only when they lie level. Left
alone, a skyline stacks them. Bundles make real art's PNG a tenth or more smaller, and leave less to place.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import accumulate
from math import isqrt
from typing import NamedTuple

from atlaspack.pack.problem import COST_PER_PIXEL, Corner, PackedPage, PaddedSize, PageRules

_NEAR_IN_NAME = 40  # sprites this near by name, of one height and about one width, are taken to be alike
_SINGLE_SHARE = 0.06  # of the area: the smallest sprites stay single, to fill the gaps
# A wide bundle is hard to place. These are shares of a square page's side: large sprites need the wider limit
# to be joined at all.
_WIDTH_LIMIT, _WIDTH_LIMIT_FOR_FEW, _FEW = 0.45, 0.7, 20
_COST_PER_COUNTED_PIXEL = COST_PER_PIXEL // 12  # area comes first: a PNG 12% smaller is worth 1% of it


class Bundles(NamedTuple):
    sizes: Sequence[PaddedSize]
    members: list[list[int]]  # the sprites of each bundle, from left to right

    def unbundle(self, corners: dict[int, Corner], sizes: Sequence[PaddedSize]) -> dict[int, Corner]:
        """From the corners of bundles to those of their sprites, which have these sizes."""
        unbundled = {}
        for number, (x, y, rotated) in corners.items():
            for sprite in self.members[number]:
                unbundled[sprite] = x, y, rotated
                x += sizes[sprite][0]
        return unbundled


def no_bundles(sizes: Sequence[PaddedSize]) -> Bundles:
    return Bundles(sizes, [[sprite] for sprite in range(len(sizes))])


def file_size_cost(sizes: Iterable[PaddedSize], corners: Iterable[Corner]) -> int:
    """A guess at how large the PNG will be, on the scale of `PageRules.cost`.

    Sprites of one height and about one width that lie level are counted once, as if they were alike.
    """
    level = {(y, h, w.bit_length()): w * h for (w, h, _), (_, y, _) in zip(sizes, corners, strict=True)}
    return _COST_PER_COUNTED_PIXEL * sum(level.values())


def cheapest(
    pages: Iterable[PackedPage | None], sizes: Sequence[PaddedSize], rules: PageRules
) -> PackedPage | None:
    def cost(page: PackedPage) -> int:
        return rules.cost(page.size) + file_size_cost(sizes, page.corners)

    return min(filter(None, pages), key=cost, default=None)


def bundle(sizes: Sequence[PaddedSize], room_width: int) -> Bundles:
    """Sprites that may be rotated stay single."""
    areas = sorted([w * h for w, h, _ in sizes])
    totals = list(accumulate(areas))
    small = areas[bisect_left(totals, _SINGLE_SHARE * totals[-1])]
    side = min(isqrt(totals[-1]), room_width)
    narrow, wide = int(side * _WIDTH_LIMIT), int(side * _WIDTH_LIMIT_FOR_FEW)
    width_limits: dict[PaddedSize, int] = {  # only for the sizes that may be joined
        (w, h, may_rotate): min(max(narrow, _FEW * w), wide)
        for w, h, may_rotate in set(sizes)
        if w * h > small and not may_rotate
    }
    members, widths = _join_equal_sizes(sizes, width_limits, *_join_neighbours(sizes, width_limits))
    joined = [(w, *sizes[sprites[0]][1:]) for sprites, w in zip(members, widths, strict=True)]
    return Bundles(joined, members)


def _join_neighbours(
    sizes: Sequence[PaddedSize], width_limits: dict[PaddedSize, int]
) -> tuple[list[list[int]], list[int]]:
    """These are mostly the frames of one animation. Gives each bundle's members, and its width."""
    members: list[list[int]] = []
    widths: list[int] = []
    latest_of_height: dict[int, int] = {}
    for sprite, size in enumerate(sizes):
        w, h, _ = size
        if limit := width_limits.get(size):
            if (number := latest_of_height.get(h)) is not None and widths[number] + w <= limit:
                last = members[number][-1]
                if sprite - last <= _NEAR_IN_NAME and 4 * abs(sizes[last][0] - w) <= w:
                    members[number].append(sprite)
                    widths[number] += w
                    continue
            latest_of_height[h] = len(members)
        members.append([sprite])
        widths.append(w)
    return members, widths


def _join_equal_sizes(
    sizes: Sequence[PaddedSize],
    width_limits: dict[PaddedSize, int],
    parts: list[list[int]],
    part_widths: list[int],
) -> tuple[list[list[int]], list[int]]:
    """Sprites of just one size are often variants of one picture, however far apart their names are."""
    members: list[list[int]] = []
    widths: list[int] = []
    latest_with_size: dict[PaddedSize, int] = {}
    for part, w in zip(parts, part_widths, strict=True):
        number = len(members)
        if limit := width_limits.get(sizes[part[0]]):
            for sprite in part:
                if (other := latest_with_size.get(sizes[sprite])) is not None and widths[other] + w <= limit:
                    number = other
                    break
            for sprite in part:
                latest_with_size[sizes[sprite]] = number
        if number == len(members):
            members.append(part)
            widths.append(w)
        else:
            members[number] += part
            widths[number] += w
    return members, widths
