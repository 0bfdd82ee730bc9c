"""From a problem to its solution."""

from functools import partial

from atlaspack.pack.budget import is_worth_a_search
from atlaspack.pack.bundles import file_size_cost
from atlaspack.pack.classic import fill_with_rectpack
from atlaspack.pack.fill import fill_with_skyline
from atlaspack.pack.grid import pack_grid
from atlaspack.pack.page import PageSearch
from atlaspack.pack.pages import many_pages, spread_evenly
from atlaspack.pack.problem import (
    BEST,
    COST_PER_PIXEL,
    FAST,
    Corner,
    PackedPage,
    Problem,
    Solution,
    area_of,
    fits,
)
from atlaspack.pack.rows import page_of_rows
from atlaspack.pack.shelves import shelf_page
from atlaspack.util.progress import Progress

_AREA_FOR_SHELVES = 0.012  # the most that is given up for them


def solve(problem: Problem, workers: int, progress: Progress) -> Solution | None:
    """Every sprite must fit the largest page. None if `single_page` cannot be met.

    More effort, or --rotate, never costs area. To keep that promise, each effort starts from what the effort
    below it gives, and with rotation also from what the same effort gives without.
    """
    if problem.packer == "grid":
        solution = pack_grid(problem)
        return None if problem.single_page and len(solution.pages) > 1 else solution
    upright = _without_rotation(problem)
    upright_search = upright and _Search(upright, workers, progress)
    search = _Search(problem, workers, progress)
    for effort in range(FAST, problem.effort + 1):
        if upright_search:
            upright_search.improve(effort)
            search.take_if_smaller(upright_search.best)
        search.improve(effort)
    return search.best


def _without_rotation(problem: Problem) -> Problem | None:
    """None if nothing may be rotated anyway, or if something must be."""
    if not any(may_rotate for _, _, may_rotate in problem.sizes):
        return None
    sizes = [(w, h, False) for w, h, _ in problem.sizes]
    room = problem.page_rules.room(problem.page_rules.largest)
    return problem._replace(sizes=sizes) if all(fits(size, room) for size in sizes) else None


class _Search:
    """Holds the best solution so far, whose area never grows."""

    def __init__(self, problem: Problem, workers: int, progress: Progress) -> None:
        self.best: Solution | None = None
        self._shelves: Solution | None = None
        self._problem, self._workers, self._progress = problem, workers, progress
        self._fill = (
            fill_with_skyline if problem.packer == "auto" else partial(fill_with_rectpack, problem.packer)
        )
        self._one_page = PageSearch(problem.sizes, problem.page_rules, self._fill)

    def take_if_smaller(self, other: Solution | None) -> None:
        if other and (self.best is None or _area(other) < _area(self.best)):
            self.best = other

    def improve(self, effort: int) -> None:
        problem = self._problem._replace(effort=effort)
        has_own_layouts = problem.packer == "auto" and problem.page_rules.is_free
        count = len(self.best.pages) if self.best else 0
        if has_own_layouts and count > 1 and effort != FAST and self._may_gain(effort):
            self._offer(spread_evenly(problem, count - 1) or spread_evenly(problem, count), effort)
        if self._may_gain(effort):
            self._offer(self._attempt(problem), effort)
        elif has_own_layouts and count == 1:  # a search would not pay, but one trial of rows costs little
            rows = page_of_rows(problem.sizes, problem.page_rules, placements=1)
            self._offer(rows and self._on_one_page(rows), effort)
        if has_own_layouts and effort == FAST:
            self._try_shelves()

    def _offer(self, new: Solution | None, effort: int) -> None:
        """Take a new layout if it is no larger, and has fewer pages or costs less."""
        old = self.best
        if new and (old is None or (_area(new) <= _area(old) and self._is_better(new, old, effort))):
            self.best = new

    def _try_shelves(self) -> None:
        """They may cost a little area, so they come at the lowest effort: a higher one never takes more."""
        sizes = self._problem.sizes
        if self.best is None or any(may_rotate for _, _, may_rotate in sizes):  # nor does --rotate
            return
        page = shelf_page(sizes, self._problem.page_rules)
        if page and not _is_far_tighter(self.best, shelves := self._on_one_page(page)):
            self.best = min(self.best, shelves, key=partial(self._rank, with_file_size=True))
            self._shelves = shelves

    def _is_better(self, new: Solution, old: Solution, effort: int) -> bool:
        """The little area that the best effort or leaving the shelves gains is not worth a larger file."""
        if old is self._shelves:
            return _is_far_tighter(new, old)
        return self._rank(new, effort == BEST) < self._rank(old, effort == BEST)

    def _on_one_page(self, page: PackedPage) -> Solution:
        return Solution([page.size], [(0, *page.corners[sprite]) for sprite in self._problem.sprite_of_piece])

    def _may_gain(self, effort: int) -> bool:
        if self.best is None or effort == FAST:
            return True
        sizes, rules, pages = self._problem.sizes, self._problem.page_rules, self.best.pages
        if rules.is_fixed and len(pages) == 1:
            return False
        area = sum(map(rules.cost, pages)) // COST_PER_PIXEL
        if self.best is self._shelves:  # only a far tighter layout would replace them
            area = max(area_of(sizes), int(_area(self.best) / (1 + _AREA_FOR_SHELVES)))
        return is_worth_a_search(len(sizes) // len(pages), area_of(sizes), area, effort)

    def _attempt(self, problem: Problem) -> Solution | None:
        if page := self._one_page.smallest(problem.effort, self._workers, self._progress):
            return self._on_one_page(page)
        return None if problem.single_page else many_pages(problem, self._fill, self._workers, self._progress)

    def _rank(self, solution: Solution, with_file_size: bool) -> tuple[int, int]:
        problem = self._problem
        cost = sum(map(problem.page_rules.cost, solution.pages))
        if not with_file_size:
            return len(solution.pages), cost
        on_page: list[dict[int, Corner]] = [{} for _ in solution.pages]
        for sprite, (page, x, y, rotated) in zip(problem.sprite_of_piece, solution.spots, strict=True):
            on_page[page][sprite] = x, y, rotated
        for corners in on_page:
            cost += file_size_cost([problem.sizes[sprite] for sprite in corners], corners.values())
        return len(solution.pages), cost


def _is_far_tighter(solution: Solution, shelves: Solution) -> bool:
    return _area(solution) * (1 + _AREA_FOR_SHELVES) < _area(shelves)


def _area(solution: Solution) -> int:
    return sum(page.area for page in solution.pages)
