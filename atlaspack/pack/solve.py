"""From a problem to its solution."""

from functools import partial

from atlaspack.pack.budget import is_worth_a_search
from atlaspack.pack.bundles import file_size_cost
from atlaspack.pack.classic import fill_with_rectpack
from atlaspack.pack.fill import fill_with_skyline
from atlaspack.pack.grid import pack_grid
from atlaspack.pack.page import PageSearch
from atlaspack.pack.pages import many_pages
from atlaspack.pack.problem import BEST, COST_PER_PIXEL, FAST, Corner, Problem, Solution, area_of, fits
from atlaspack.util.progress import Progress


def solve(problem: Problem, workers: int, progress: Progress) -> Solution | None:
    """Every sprite must fit the largest page. None if `single_page` cannot be met.

    More effort, or --rotate, never costs area. To keep that promise, each effort starts from what the effort
    below it gives, and with rotation also from what the same effort gives without.
    """
    if problem.packer == "grid":
        solution = pack_grid(problem)
        return None if problem.single_page and len(solution.pages) > 1 else solution
    upright = _without_rotation(problem)
    upright_search, search = (
        upright and _Search(upright, workers, progress),
        _Search(problem, workers, progress),
    )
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
        self._problem, self._workers, self._progress = problem, workers, progress
        self._fill = (
            fill_with_skyline if problem.packer == "auto" else partial(fill_with_rectpack, problem.packer)
        )
        self._one_page = PageSearch(problem.sizes, problem.page_rules, self._fill)

    def take_if_smaller(self, other: Solution | None) -> None:
        if other and (self.best is None or _area(other) < _area(self.best)):
            self.best = other

    def improve(self, effort: int) -> None:
        """Take a new layout if it is no larger, and has fewer pages or costs less."""
        if not self._may_gain(effort) or (new := self._attempt(effort)) is None:
            return
        old = self.best
        if old is None or (_area(new) <= _area(old) and self._rank(new, effort) < self._rank(old, effort)):
            self.best = new

    def _may_gain(self, effort: int) -> bool:
        if self.best is None or effort == FAST:
            return True
        sizes, rules, pages = self._problem.sizes, self._problem.page_rules, self.best.pages
        if rules.is_fixed and len(pages) == 1:
            return False
        area = sum(map(rules.cost, pages)) // COST_PER_PIXEL
        return is_worth_a_search(len(sizes) // len(pages), area_of(sizes), area, effort)

    def _attempt(self, effort: int) -> Solution | None:
        problem = self._problem._replace(effort=effort)
        if page := self._one_page.smallest(effort, self._workers, self._progress):
            return Solution([page.size], [(0, *page.corners[sprite]) for sprite in problem.sprite_of_piece])
        return None if problem.single_page else many_pages(problem, self._fill, self._workers, self._progress)

    def _rank(self, solution: Solution, effort: int) -> tuple[int, int]:
        problem = self._problem
        cost = sum(map(problem.page_rules.cost, solution.pages))
        if effort != BEST:
            return len(solution.pages), cost
        # The best effort often gains only a little area, which is not worth a larger file.
        on_page: list[dict[int, Corner]] = [{} for _ in solution.pages]
        for sprite, (page, x, y, rotated) in zip(problem.sprite_of_piece, solution.spots, strict=True):
            on_page[page][sprite] = x, y, rotated
        for corners in on_page:
            cost += file_size_cost([problem.sizes[sprite] for sprite in corners], corners.values())
        return len(solution.pages), cost


def _area(solution: Solution) -> int:
    return sum(page.area for page in solution.pages)
