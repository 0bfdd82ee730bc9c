"""Checking a solution, whoever made it, before anything is drawn."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from heapq import heappop, heappush

from atlaspack.pack.problem import Corner, PaddedSize, Problem, Solution
from atlaspack.util.geometry import Box, Size


def box_at(size: PaddedSize, corner: Corner) -> Box:
    (w, h, _), (x, y, rotated) = size, corner
    return Box(y, x, y + w, x + h) if rotated else Box(y, x, y + h, x + w)


def is_inside(box: Box, room: Size) -> bool:
    return box.top >= 0 and box.left >= 0 and box.bottom <= room.h and box.right <= room.w


def fault_in(problem: Problem, solution: Solution) -> str | None:
    """What is wrong with the solution, if anything."""
    if len(solution.spots) != len(problem.sprite_of_piece):
        return f"it places {len(solution.spots)} of {len(problem.sprite_of_piece)} frames"
    has_too_many_pages = problem.single_page and len(solution.pages) > 1
    if has_too_many_pages or not all(map(problem.page_rules.allows, solution.pages)):
        return "its pages do not meet the settings"
    if any(len({solution.spots[piece][0] for piece in frame}) > 1 for frame in problem.split_frames):
        return "a frame's pieces lie on several pages"
    rooms = [problem.page_rules.room(page) for page in solution.pages]
    boxes: list[list[Box]] = [[] for _ in rooms]
    for sprite, (page, x, y, rotated) in set(zip(problem.sprite_of_piece, solution.spots, strict=True)):
        size = problem.sizes[sprite]
        box = box_at(size, (x, y, rotated))
        if not 0 <= page < len(rooms) or not is_inside(box, rooms[page]):
            return "a frame lies outside its page"
        if rotated and not size[2]:
            return "a frame that must stay upright is rotated"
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
