"""A layout of rows of equal length, in order of height.

It suits a few large sprites of uneven sizes, and thousands of tiny ones. Each row is a thin wedge. Every
other one runs backwards and settles onto the last, so the wedges cancel, and there is no ragged last row as
under a skyline.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate, product
from math import isqrt

from atlaspack.pack.bundles import cheapest
from atlaspack.pack.problem import Corner, PackedPage, PaddedSize, PageRules, area_of, page_around

_MORE_ROWS = (0, 1, -1, 2, -2, 3)  # than on a square page
# A row may miss its length by one part in so many.
_TOLERANCES = (300, 1000, 100, 500, 170, 60, 220, 130, 80, 700, 400, 45)


def page_of_rows(sizes: Sequence[PaddedSize], rules: PageRules, placements: int) -> PackedPage | None:
    """The best of some trials, of rows and of columns."""
    area, room = area_of(sizes), rules.room(rules.largest)
    pages = []
    for tolerance, more, is_columns in product(_TOLERANCES, _MORE_ROWS, (False, True)):
        # What may be rotated lies flat in its row.
        lying = [(h, w) if (h > w if may_rotate else is_columns) else (w, h) for w, h, may_rotate in sizes]
        total, (longest, deepest) = sum([w for w, _ in lying]), room[::-1] if is_columns else room
        count = round(total / isqrt(area)) + more
        if not (0 < count <= len(sizes) and total <= longest * count and area * count <= deepest * total):
            continue
        spots = _settled(_rows(lying, count, tolerance), lying)
        corners: list[Corner] = [
            (y, x, h != size[0]) if is_columns else (x, y, w != size[0])
            for (x, y), (w, h), size in zip(spots, lying, sizes, strict=True)
        ]
        pages.append(page_around(sizes, corners, rules))
        if len(pages) * len(sizes) >= placements:
            break
    return cheapest([page for page in pages if rules.allows(page.size)], sizes, rules)


def _rows(sizes: list[tuple[int, int]], count: int, tolerance: int) -> list[list[int]]:
    """Each row is of the tallest sprites whose widths add up to its share of what is left."""
    waiting = sorted(range(len(sizes)), key=lambda sprite: -sizes[sprite][1])
    rows, left = [], sum([w for w, _ in sizes])
    for rows_left in range(count, 1, -1):
        share = -(-left // rows_left)
        most, least = share + share // tolerance, share - share // tolerance
        sums, within = [1], (2 << most) - 1  # bit n is set if some of the sprites so far are n wide together
        for sprite in waiting:
            sums.append((sums[-1] | sums[-1] << sizes[sprite][0]) & within)
            if sums[-1] >> least:
                break
        length, row = sums[-1].bit_length() - 1, []
        left -= length
        for at in reversed(range(len(sums) - 1)):
            if not sums[at] >> length & 1:
                length -= sizes[waiting[at]][0]
                row.append(waiting.pop(at))
        rows.append(row[::-1])
    return [row for row in (*rows, waiting) if row]


def _settled(rows: list[list[int]], sizes: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Each sprite's corner. A row runs the way in which it ends up lower."""
    spots = [(0, 0)] * len(sizes)
    xs, ends = [0], [0]  # of the last row; its last sprite counts as reaching to the page's edge

    def settle(row: list[int]) -> tuple[int, list[int], list[int], list[int]]:
        *lefts, end = accumulate([sizes[sprite][0] for sprite in row], initial=0)
        bottoms = [
            max(ends[bisect_right(xs, x) - 1 : bisect_left(xs, right)]) + sizes[sprite][1]
            for sprite, x, right in zip(row, lefts, [*lefts[1:], xs[-1] + end], strict=True)
        ]
        return max(bottoms), row, lefts, bottoms

    for own in rows:
        _, row, xs, ends = min(settle(own), settle(own[::-1]))
        for sprite, x, end in zip(row, xs, ends, strict=True):
            spots[sprite] = x, end - sizes[sprite][1]
    return spots
