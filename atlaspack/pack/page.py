"""The smallest single page for some cells."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import isqrt

from atlaspack.pack import search
from atlaspack.pack.problem import (
    BEST,
    FAST,
    NORMAL,
    Fit,
    PackedPage,
    PaddedSize,
    PageRules,
    area_of,
    fits,
    sheet_around,
)
from atlaspack.pack.search import SOME, Allowance, smallest_strip
from atlaspack.util.geometry import Size
from atlaspack.util.parallel import map_in_processes
from atlaspack.util.progress import SILENT, Progress

AMPLE = 0.987  # a fill at which the normal effort stops
SECONDS_A_PLACEMENT = 3e-6
_SEARCHES_AT_BEST = 12
# Below these fills the normal effort goes on for much longer. Many cells pack fuller, and in fewer runs.
_FAIR, _FAIR_FOR_MANY, _MANY = 0.9752, 0.9852, 700


def placements_for(count: int, effort: int) -> int:
    """How much one search may spend. A few cells have only so many layouts."""
    runs_at_least, runs_at_most, placements = ((1, 12, 1_000), (3, 250, 12_000), (6, 2_500, 220_000))[effort]
    return max(runs_at_least * count, min(runs_at_most * min(count + 12, 2 * count**2), placements))


def smallest_page(
    cells: Sequence[PaddedSize],
    shapes: PageRules,
    effort: int,
    fit: Fit,
    jobs: int = 1,
    progress: Progress = SILENT,
    share: int = 1,
) -> PackedPage | None:
    """None if no way onto one page is found. The effort is divided by `share`, for one of many pages."""
    room = shapes.room(shapes.largest)
    if area_of(cells) > room.area:
        return None
    placements = placements_for(len(cells), effort) // share
    if shapes.is_free and fit is search.fit:
        sheets = _strips(cells, shapes, effort, placements, jobs, progress)
        found = min(filter(None, sheets), key=lambda sheet: shapes.cost(sheet.size), default=None)
        return found or _on(shapes.largest, cells, shapes, fit, placements)
    if shapes.square and fit is search.fit and not (shapes.power_of_two or shapes.is_fixed):
        return _smallest_square(cells, shapes, fit, placements // 4)
    tried = (_on(page, cells, shapes, fit, placements // 2) for page in _pages_to_try(cells, shapes, effort))
    return next(filter(None, tried), None)


def _strips(
    cells: Sequence[PaddedSize],
    shapes: PageRules,
    effort: int,
    placements: int,
    jobs: int,
    progress: Progress,
) -> list[PackedPage | None]:
    fair = _FAIR_FOR_MANY if len(cells) >= _MANY else _FAIR
    ample = AMPLE if len(cells) >= SOME else 1
    if effort == FAST:
        return [smallest_strip(cells, shapes, Allowance(placements, 3 * placements, 0.9, ample), 0)]
    if effort == NORMAL:
        # Where the fill says how good a layout is, stop early on a fair one and try long on a poor one.
        least, most = (placements // 6, placements * 10) if len(cells) >= SOME else (placements, placements)
        return [smallest_strip(cells, shapes, Allowance(least, most, fair, ample), 1)]
    one = partial(_long_search, cells, shapes, Allowance(placements, placements, 0, 0.9995))
    seeds = range(2, 2 + (_SEARCHES_AT_BEST if len(cells) >= 20 else 2))
    return map_in_processes(one, seeds, jobs, len(seeds) * placements * SECONDS_A_PLACEMENT, progress)


def _long_search(
    cells: Sequence[PaddedSize], shapes: PageRules, allowance: Allowance, seed: int
) -> PackedPage | None:
    """Every other search packs the cells on their sides, since a skyline treats the two axes differently."""
    if seed % 2 == 0:
        return smallest_strip(cells, shapes, allowance, seed)
    across = shapes._replace(largest=Size(shapes.largest.h, shapes.largest.w))
    sheet = smallest_strip([(h, w, may_turn) for w, h, may_turn in cells], across, allowance, seed)
    return sheet and PackedPage(
        Size(sheet.size.h, sheet.size.w), [(y, x, turned) for x, y, turned in sheet.corners]
    )


def _on(
    page: Size, cells: Sequence[PaddedSize], shapes: PageRules, fit: Fit, placements: int
) -> PackedPage | None:
    room = shapes.room(page)
    if min(room) < 1 or room.area < area_of(cells) or not all(fits(cell, room) for cell in cells):
        return None
    corners = fit(cells, room, placements)
    if len(corners) < len(cells):
        return None
    return sheet_around(cells, [corners[index] for index in range(len(cells))], shapes)


def _smallest_square(
    cells: Sequence[PaddedSize], shapes: PageRules, fit: Fit, placements: int
) -> PackedPage | None:
    too_small = shapes.page_for(isqrt(area_of(cells)), 1).w - shapes.multiple
    best, stride = None, max(1, too_small // 50)
    while best is None or best.size.w - too_small > max(shapes.multiple, best.size.w // 500):
        side = (too_small + best.size.w) // 2 if best else too_small + stride
        side = min(shapes.side_up(max(side, too_small + 1)), shapes.largest.w)
        if side <= too_small or (best and side >= best.size.w):
            break
        if sheet := _on(Size(side, side), cells, shapes, fit, placements):
            best = sheet
        else:
            too_small, stride = side, 2 * stride
    return best


def _pages_to_try(cells: Sequence[PaddedSize], shapes: PageRules, effort: int) -> Iterator[Size]:
    """From the smallest up, and last of all the largest."""
    pages = set()
    if shapes.power_of_two:
        pages = {Size(1 << across, 1 << down) for across in range(15) for down in range(15)}
    elif not shapes.is_fixed:
        area, room = area_of(cells), shapes.room(shapes.largest)
        widest = max(min(w, h) if may_turn else w for w, h, may_turn in cells)
        tallest = max(min(w, h) if may_turn else h for w, h, may_turn in cells)
        first_steps = {FAST: (), NORMAL: (1.06,), BEST: (1.02, 1.04, 1.06, 1.09)}[effort]
        for slack in (*first_steps, 1.15, 1.3, 1.6, 2, 3, 5):
            wanted = int(area * slack)
            width = min(max(min(isqrt(wanted), wanted // tallest), widest, wanted // room.h), room.w)
            pages.add(shapes.page_for(width, min(max(wanted // width, tallest), room.h)))
    allowed = {page for page in pages if shapes.allows(page)} - {shapes.largest}
    yield from sorted(allowed, key=lambda page: (page.area, max(page), page.h))
    yield shapes.largest
