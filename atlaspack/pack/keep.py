"""--keep-layout: every place that still meets the settings stays, and new cells go into the gaps."""

from typing import NamedTuple

from atlaspack.pack.gaps import corners_for, gaps_among, without
from atlaspack.pack.groups import group_labels, split_by
from atlaspack.pack.problem import Claim, Problem, Solution, Spot
from atlaspack.pack.verify import Box, box_at, overlapping
from atlaspack.util.geometry import Size


class _Page(NamedTuple):
    size: Size
    gaps: list[Box]  # up to the largest size that the page may grow to


def keep_layout(problem: Problem, old_pages: list[Size], claims: list[Claim]) -> Solution | None:
    """None if nothing can be kept. It starts a new page where it must, even if only one is allowed."""
    spots = _honour(problem, claims, len(old_pages))
    if not spots:
        return None
    shapes = problem.page_rules
    drawn = {(problem.sprite_of_piece[picture], spot[0]): spot for picture, spot in spots.items()}
    boxes: list[list[Box]] = [[] for _ in range(1 + max(page for _, page in drawn))]
    for picture, spot in spots.items():
        boxes[spot[0]].append(box_at(problem, problem.sprite_of_piece[picture], spot))
    new = [picture for picture in range(len(problem.sprite_of_piece)) if picture not in spots]
    least = min((min(problem.sizes[problem.sprite_of_piece[picture]][:2]) for picture in new), default=0)
    room = shapes.room(shapes.largest)
    pages = [
        _Page(_size_of(problem, old, taken), gaps_among(set(taken), room, least) if new else [])
        for old, taken in zip(old_pages, boxes, strict=False)
    ]
    if new:
        _Filler(problem, pages, spots, drawn, least).place_all(new)
    return Solution([page.size for page in pages], [spots[picture] for picture in range(len(spots))])


def _honour(problem: Problem, claims: list[Claim], page_count: int) -> dict[int, Spot]:
    room = problem.page_rules.room(problem.page_rules.largest)
    owners: dict[tuple[int, Box], tuple[int, Spot]] = {}
    housed: dict[int, set[int]] = {}  # for each sprite, its pages
    granted = {}
    for picture, spot, is_unchanged in sorted(claims, key=lambda claim: not claim.is_unchanged):
        sprite = problem.sprite_of_piece[picture]
        page, x, y, turned = spot
        box = box_at(problem, sprite, spot)
        is_inside = 0 <= page < (1 if problem.single_page else page_count) and min(x, y) >= 0
        if not is_inside or box[3] > room.w or box[2] > room.h or (turned and not problem.sizes[sprite][2]):
            continue
        # A sprite has one place on a page, and a repainted frame joins the one that it now equals.
        has_home = sprite in housed and (page in housed[sprite] or not is_unchanged)
        if (page, box) not in owners and not has_home:
            owners[page, box] = sprite, spot
            housed.setdefault(sprite, set()).add(page)
        if owners.get((page, box)) == (sprite, spot):
            granted[picture] = page, box
    on_page: dict[int, list[Box]] = {}
    for page, box in owners:
        on_page.setdefault(page, []).append(box)
    evicted = {(page, box) for page, boxes in on_page.items() for box in overlapping(boxes)}
    return {picture: owners[place][1] for picture, place in granted.items() if place not in evicted}


def _size_of(problem: Problem, old: Size, taken: list[Box]) -> Size:
    """The old size where it is still allowed, so that texture coordinates stay too."""
    shapes = problem.page_rules
    right, bottom = max((box[3] for box in taken), default=1), max((box[2] for box in taken), default=1)
    if not taken or not shapes.allows(old):
        return shapes.page_for(right, bottom)
    return _grown(problem, old, (0, 0, bottom, right))


def _grown(problem: Problem, size: Size, box: Box) -> Size:
    room = problem.page_rules.room(size)
    return problem.page_rules.page_for(max(room.w, box[3]), max(room.h, box[2]))


class _Filler:
    """Puts new pictures on the pages, changing `pages` and `spots`."""

    def __init__(
        self,
        problem: Problem,
        pages: list[_Page],
        spots: dict[int, Spot],
        drawn: dict[tuple[int, int], Spot],
        least: int,
    ) -> None:
        self._problem, self._pages, self._spots, self._drawn, self._least = (
            problem,
            pages,
            spots,
            drawn,
            least,
        )
        levels = group_labels(problem)
        self._levels = levels[1:] or levels  # sharing a sprite is no reason to share a page here
        self._homes = [
            {labels[picture]: spot[0] for picture, spot in spots.items()} for labels in self._levels
        ]

    def place_all(self, pictures: list[int], level: int = 0) -> None:
        labels, is_lone = self._levels[level], level == len(self._levels) - 1
        groups = split_by(labels, pictures)
        for group in sorted(groups, key=lambda group: -max(map(self._extent, group))):
            home = self._homes[level].get(labels[group[0]])
            numbers = range(len(self._pages)) if home is None else [home]
            if not (self._place(group, numbers) or (home is None and self._place(group, [len(self._pages)]))):
                assert not is_lone, "one cell always fits an empty page"
                self.place_all(group, level + 1)

    def _extent(self, picture: int) -> int:
        return sum(self._problem.sizes[self._problem.sprite_of_piece[picture]][:2])

    def _place(self, group: list[int], numbers: range | list[int]) -> bool:
        """Put the whole group on the one of these pages that needs to grow least, if any can take it."""
        trials = [(trial, number) for number in numbers if (trial := self._trial(group, number))]
        if not trials:
            return False
        (_, page, placed), number = min(trials, key=lambda pair: (pair[0][0], pair[1]))
        self._pages[number : number + 1] = [page]
        self._drawn.update(((sprite, number), spot) for sprite, spot in placed.items())
        for picture in group:
            self._spots[picture] = self._drawn[self._problem.sprite_of_piece[picture], number]
            for homes, labels in zip(self._homes, self._levels, strict=True):
                homes.setdefault(labels[picture], number)
        return True

    def _trial(self, group: list[int], number: int) -> tuple[tuple[int, int], _Page, dict[int, Spot]] | None:
        problem, shapes = self._problem, self._problem.page_rules
        blank = _Page(shapes.page_for(1, 1), gaps_among([], shapes.room(shapes.largest), 1))
        size, gaps = before = self._pages[number] if number < len(self._pages) else blank
        placed: dict[int, Spot] = {}
        for picture in sorted(group, key=lambda picture: -self._extent(picture)):
            sprite = problem.sprite_of_piece[picture]
            if sprite in placed or (sprite, number) in self._drawn:
                continue
            options = [
                (shapes.cost(_grown(problem, size, box)), slack, box, corner)
                for corner, box, slack in corners_for(problem.sizes[sprite], gaps)
            ]
            if not options:
                return None
            _, _, box, corner = min(options)
            size, gaps = _grown(problem, size, box), without(gaps, box, self._least)
            placed[sprite] = number, *corner
        return (size.area - before.size.area, len(placed)), _Page(size, gaps), placed
