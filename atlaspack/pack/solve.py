"""From a problem to its solution."""

from functools import partial

from atlaspack.pack import search
from atlaspack.pack.classic import classic_fit
from atlaspack.pack.page import AMPLE, smallest_page
from atlaspack.pack.problem import FAST, NORMAL, Fit, Problem, Solution, area_of, fits
from atlaspack.util.progress import Progress


def solve(problem: Problem, jobs: int, progress: Progress) -> Solution | None:
    """Every cell must fit the largest page. None if `single_page` cannot be met.

    The search goes through each lower effort, and through the layouts without turns, and keeps what it has
    unless the next is no larger. That is why more effort, or --rotate, never costs area.
    """
    if problem.packer == "grid":
        from atlaspack.pack.grid import pack_grid

        solution = pack_grid(problem)
        return None if problem.single_page and len(solution.pages) > 1 else solution
    fit = search.fit if problem.packer == "auto" else partial(classic_fit, problem.packer)
    room = problem.page_rules.room(problem.page_rules.largest)
    variants = [problem]
    if any(may_turn for _, _, may_turn in problem.sizes):
        upright = [(w, h, False) for w, h, _ in problem.sizes]
        if all(fits(cell, room) for cell in upright):
            variants.insert(0, problem._replace(sizes=upright))
    best = None
    for variant in variants:
        own = None
        for effort in range(FAST, problem.effort + 1):
            if effort != NORMAL or not _is_ample(own, variant):
                own = _better(own, _attempt(variant._replace(effort=effort), fit, jobs, progress), problem)
        best = _better(best, own, problem)
    return best


def _attempt(problem: Problem, fit: Fit, jobs: int, progress: Progress) -> Solution | None:
    if sheet := smallest_page(problem.sizes, problem.page_rules, problem.effort, fit, jobs, progress):
        return Solution([sheet.size], [(0, *sheet.corners[sprite]) for sprite in problem.sprite_of_piece])
    if problem.single_page:
        return None
    from atlaspack.pack.pages import many_pages

    return many_pages(problem, fit, jobs, progress)


def _is_ample(solution: Solution | None, problem: Problem) -> bool:
    """Whether the normal effort could gain too little to be worth its time."""
    if solution is None:
        return False
    taken = sum(problem.page_rules.room(page).area for page in solution.pages)
    is_settled = problem.page_rules.is_fixed and len(solution.pages) == 1
    return is_settled or (len(problem.sizes) >= search.SOME and area_of(problem.sizes) >= AMPLE * taken)


def _better(held: Solution | None, other: Solution | None, problem: Problem) -> Solution | None:
    if held is None or other is None:
        return held or other
    old, new = ((len(s.pages), sum(page.area for page in s.pages)) for s in (held, other))
    old_cost, new_cost = (sum(map(problem.page_rules.cost, s.pages)) for s in (held, other))
    is_no_larger = new[0] <= old[0] and new[1] <= old[1]
    return other if is_no_larger and (new[0], new_cost) < (old[0], old_cost) else held
