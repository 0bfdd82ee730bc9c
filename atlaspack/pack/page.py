"""The smallest single page for some sprites."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import isqrt

from atlaspack.pack.budget import SECONDS_PER_PLACEMENT, placements_for
from atlaspack.pack.bundles import cheapest
from atlaspack.pack.fill import fill_with_all, fill_with_skyline
from atlaspack.pack.problem import (
    BEST,
    FAST,
    NORMAL,
    FillRoom,
    PackedPage,
    PaddedSize,
    PageRules,
    area_of,
    fits,
    page_around,
)
from atlaspack.pack.rows import page_of_rows
from atlaspack.pack.search import SearchBudget, StripSearch
from atlaspack.util.geometry import Size
from atlaspack.util.parallel import map_in_processes
from atlaspack.util.progress import SILENT, Progress

_SEARCHES_AT_BEST = 12
_EXTRA_WHILE_IMPROVING = 4  # a search that keeps finding better layouts may take this many times as long


class PageSearch:
    """Asked again at a higher effort, it builds on the work that it has done."""

    def __init__(self, sizes: Sequence[PaddedSize], rules: PageRules, fill: FillRoom) -> None:
        self._sizes, self._rules, self._fill = sizes, rules, fill
        self._strip_search: StripSearch | None = None

    def smallest(
        self, effort: int, workers: int = 1, progress: Progress = SILENT, share: int = 1
    ) -> PackedPage | None:
        """None if no way onto one page is found. The work is divided by `share`, for one of many pages."""
        sizes, rules, fill = self._sizes, self._rules, self._fill
        if area_of(sizes) > rules.room(rules.largest).area:
            return None
        placements = placements_for(len(sizes), effort) // share
        if fill is fill_with_skyline and rules.is_free:
            rows = None if effort == FAST else page_of_rows(sizes, rules, placements // 2)
            found = cheapest(
                [*self._searched(effort, placements, rows, workers, progress), rows], sizes, rules
            )
            return found or _pack_on(rules.largest, sizes, rules, fill, placements)
        if fill is fill_with_skyline and rules.square and not (rules.power_of_two or rules.is_fixed):
            return _smallest_square(sizes, rules, fill, placements // 4)
        pages = _pages_to_try(sizes, rules, effort)
        return next(
            filter(None, (_pack_on(page, sizes, rules, fill, placements // 2) for page in pages)), None
        )

    def _searched(
        self, effort: int, placements: int, rival: PackedPage | None, workers: int, progress: Progress
    ) -> list[PackedPage | None]:
        sizes, rules = self._sizes, self._rules
        if effort == BEST:
            search = partial(_search, sizes, rules, SearchBudget(BEST, placements, patience=placements // 2))
            seeds = range(2, 2 + (_SEARCHES_AT_BEST if len(sizes) >= 20 else 2))
            seconds = len(seeds) * placements * SECONDS_PER_PLACEMENT
            return map_in_processes(search, seeds, workers, seconds, progress)
        self._strip_search = self._strip_search or StripSearch(sizes, rules)
        most, rival_cost = _EXTRA_WHILE_IMPROVING * placements, rival and rules.cost(rival.size)
        self._strip_search.run(SearchBudget(effort, most, patience=placements, rival_cost=rival_cost))
        return [self._strip_search.best_page()]


def _search(
    sizes: Sequence[PaddedSize], rules: PageRules, budget: SearchBudget, seed: int
) -> PackedPage | None:
    search = StripSearch(sizes, rules, seed, sideways=seed % 2 == 1)
    search.run(budget)
    return search.best_page()


def _pack_on(
    page: Size, sizes: Sequence[PaddedSize], rules: PageRules, fill: FillRoom, placements: int
) -> PackedPage | None:
    room = rules.room(page)
    if min(room) < 1 or room.area < area_of(sizes) or not all(fits(size, room) for size in sizes):
        return None
    corners = fill_with_all(fill, sizes, room, placements)
    if len(corners) < len(sizes):
        return None
    return page_around(sizes, [corners[index] for index in range(len(sizes))], rules)


def _smallest_square(
    sizes: Sequence[PaddedSize], rules: PageRules, fill: FillRoom, placements: int
) -> PackedPage | None:
    too_small = rules.page_for(isqrt(area_of(sizes)), 1).w - rules.multiple
    best, stride = None, max(1, too_small // 50)
    while best is None or best.size.w - too_small > max(rules.multiple, best.size.w // 500):
        side = (too_small + best.size.w) // 2 if best else too_small + stride
        side = min(rules.side_up(max(side, too_small + 1)), rules.largest.w)
        if side <= too_small or (best and side >= best.size.w):
            break
        if packed := _pack_on(Size(side, side), sizes, rules, fill, placements):
            best = packed
        else:
            too_small, stride = side, 2 * stride
    return best


def _pages_to_try(sizes: Sequence[PaddedSize], rules: PageRules, effort: int) -> Iterator[Size]:
    """From the smallest up, and last of all the largest."""
    pages = set()
    if rules.power_of_two:
        pages = {Size(1 << across, 1 << down) for across in range(15) for down in range(15)}
    elif not rules.is_fixed:
        area, room = area_of(sizes), rules.room(rules.largest)
        widest = max(min(w, h) if may_rotate else w for w, h, may_rotate in sizes)
        tallest = max(min(w, h) if may_rotate else h for w, h, may_rotate in sizes)
        first_steps = {FAST: (), NORMAL: (1.06,), BEST: (1.02, 1.04, 1.06, 1.09)}[effort]
        for slack in (*first_steps, 1.15, 1.3, 1.6, 2, 3, 5):
            wanted = int(area * slack)
            width = min(max(min(isqrt(wanted), wanted // tallest), widest, wanted // room.h), room.w)
            pages.add(rules.page_for(width, min(max(wanted // width, tallest), room.h)))
    allowed = {page for page in pages if rules.allows(page)} - {rules.largest}
    yield from sorted(allowed, key=lambda page: (page.area, max(page), page.h))
    yield rules.largest
