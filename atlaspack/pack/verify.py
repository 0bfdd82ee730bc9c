"""Checking a solution, whoever made it, before anything is drawn."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from heapq import heappop, heappush

from atlaspack.pack.problem import Problem, Solution, Spot, footprint

Box = tuple[int, int, int, int]  # top, left, bottom, right: it sorts from the top down


def box_at(problem: Problem, sprite: int, spot: Spot) -> Box:
    _, x, y, turned = spot
    w, h = footprint(problem.sizes[sprite], turned)
    return y, x, y + h, x + w


def fault_in(problem: Problem, solution: Solution) -> str | None:
    if len(solution.spots) != len(problem.sprite_of_piece):
        return f"it places {len(solution.spots)} of {len(problem.sprite_of_piece)} frames"
    if not all(map(problem.page_rules.allows, solution.pages)) or (
        problem.single_page and len(solution.pages) > 1
    ):
        return "its pages do not meet the settings"
    rooms = [problem.page_rules.room(page) for page in solution.pages]
    boxes: list[list[Box]] = [[] for _ in rooms]
    for sprite, spot in set(zip(problem.sprite_of_piece, solution.spots, strict=True)):
        page, x, y, turned = spot
        box = box_at(problem, sprite, spot)
        if not 0 <= page < len(rooms) or x < 0 or y < 0 or box[3] > rooms[page].w or box[2] > rooms[page].h:
            return "a frame lies outside its page"
        if turned and not problem.sizes[sprite][2]:
            return "a frame that must stay upright is turned"
        boxes[page].append(box)
    return "two frames overlap" if any(any(overlapping(on_page)) for on_page in boxes) else None


def overlapping(boxes: Iterable[Box]) -> Iterator[Box]:
    """Sweeping down the page: each box that meets an earlier one. Without these, none overlap."""
    lefts: list[int] = []  # of the boxes that the sweep is in, from left to right
    rights: list[int] = []
    endings: list[tuple[int, int]] = []
    for box in sorted(boxes):
        top, left, bottom, right = box
        while endings and endings[0][0] <= top:
            at = bisect_left(lefts, heappop(endings)[1])
            del lefts[at], rights[at]
        at = bisect_left(lefts, right)
        if at and rights[at - 1] > left:
            yield box
        else:
            lefts.insert(at, left)
            rights.insert(at, right)
            heappush(endings, (bottom, left))
