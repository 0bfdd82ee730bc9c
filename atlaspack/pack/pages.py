"""Several pages: fill each with whole groups, as full as they will go, then cut it to size."""

from bisect import bisect_right, insort
from typing import NamedTuple

from atlaspack.geometry import Size
from atlaspack.pack.groups import group_labels, split_by
from atlaspack.pack.page import placements_for, smallest_page
from atlaspack.pack.problem import (
    BEST,
    NORMAL,
    Cell,
    Corner,
    Fit,
    Problem,
    Sheet,
    Solution,
    Spot,
    area_of,
    sheet_around,
)
from atlaspack.progress import Progress

_FULL = 0.988  # of the page's area: no more is tried
_ATTEMPTS = (3, 8, 20)  # choices of groups for one page, by effort


class _Group(NamedTuple):
    area: int
    rank: int  # the lower its first picture, the higher: among equals, names that come first go first
    level: int
    sprites: list[int]
    pictures: list[int]


class _Filling(NamedTuple):
    area: int
    groups: list[_Group]
    corners: dict[int, Corner]  # by sprite


def many_pages(problem: Problem, fit: Fit, progress: Progress) -> Solution:
    return _Pager(problem, fit).solve(progress)


class _Pager:
    def __init__(self, problem: Problem, fit: Fit) -> None:
        self._problem, self._fit = problem, fit
        self._room = problem.shapes.room(problem.shapes.largest)
        self._labels = group_labels(problem)
        self._page_count = -(-area_of(problem.cells) // self._room.area)
        self._waiting = sorted(self._groups(list(range(len(problem.uses))), 0))  # the largest last
        self._waiting_area = sum(group.area for group in self._waiting)
        self._spots: dict[int, Spot] = {}  # by picture
        self._drawn: dict[int, Spot] = {}  # by sprite

    def solve(self, progress: Progress) -> Solution:
        pages: list[Size] = []
        while filling := self._next_page():
            sheet = self._cut_to_size(filling)
            corners = zip(sorted(filling.corners), sheet.corners, strict=True)
            here = {sprite: (len(pages), *corner) for sprite, corner in corners}
            pages.append(sheet.size)
            self._drawn.update(here)
            for group in filling.groups:
                self._settle(group, here)
            progress.advance(len(self._spots), len(self._problem.uses))
        return Solution(pages, [self._spots[picture] for picture in range(len(self._spots))])

    def _groups(self, pictures: list[int], level: int) -> list[_Group]:
        """Split down to the groups whose area could go on one page."""
        groups = []
        for part in split_by(self._labels[level], pictures):
            sprites = sorted({self._problem.uses[picture] for picture in part})
            area = area_of(self._problem.cells[sprite] for sprite in sprites)
            if area > self._room.area:
                groups += self._groups(part, level + 1)
            else:
                groups.append(_Group(area, -part[0], level, sprites, part))
        return groups

    def _remove(self, group: _Group) -> None:
        del self._waiting[bisect_right(self._waiting, group) - 1]
        self._waiting_area -= group.area

    def _settle(self, group: _Group, spots: dict[int, Spot]) -> None:
        self._spots.update((picture, spots[self._problem.uses[picture]]) for picture in group.pictures)
        self._remove(group)

    def _next_page(self) -> _Filling | None:
        while self._waiting:
            if self._settle_drawn(self._waiting[-1:]):
                continue
            largest = self._waiting[-1]
            if (alone := self._try([largest], NORMAL)).groups:
                return self._last_page() or self._full_page(alone)
            self._remove(largest)
            for part in self._groups(largest.pictures, largest.level + 1):
                insort(self._waiting, part)
                self._waiting_area += part.area
        return None

    def _settle_drawn(self, groups: list[_Group]) -> bool:
        """A lone sprite that an earlier page holds already is not drawn again."""
        lone = [group for group in groups if len(group.sprites) == 1 and group.sprites[0] in self._drawn]
        for group in lone:
            self._settle(group, self._drawn)
        return bool(lone)

    def _last_page(self) -> _Filling | None:
        if self._waiting_area > self._room.area:
            return None
        self._settle_drawn(self._waiting)
        filling = self._try(self._waiting, self._problem.effort)
        return filling if len(filling.groups) == len(self._waiting) else None

    def _full_page(self, best: _Filling) -> _Filling:
        """Choose groups by area, and learn from what did not fit how much to ask for next."""
        cells, capacity = self._problem.cells, self._room.area
        target = capacity * 995 // 1000
        too_big: list[Cell] = []
        kept: list[_Group] = best.groups
        for attempt in range(_ATTEMPTS[self._problem.effort]):
            chosen = self._choose(kept, target, too_big, with_spares=attempt == 0)
            if len(chosen) == len(kept):
                break
            filling, placed = self._attempt(chosen, self._problem.effort, self._page_count * 4)
            best = max(best, filling, key=lambda candidate: candidate.area)
            asked = area_of(cells[sprite] for sprite in _sprites_of(chosen))
            reached = area_of(cells[sprite] for sprite in placed)
            if best.area >= _FULL * capacity or (reached == asked and target - asked < capacity // 100):
                break
            left_out = [cells[sprite] for sprite in _sprites_of(chosen) if sprite not in placed]
            if left_out and area_of([largest := max(left_out, key=_area)]) > capacity // 25:
                # A big cell that finds no place is a matter of shape, not of area.
                too_big.append(largest)
                kept = filling.groups or kept
            elif left_out:
                target = min(reached, target) - capacity * (1 + attempt) // 400
            else:
                break
        return best

    def _choose(
        self, kept: list[_Group], target: int, too_big: list[Cell], with_spares: bool
    ) -> list[_Group]:
        """The kept groups, and then the largest ones that fit by area."""
        chosen = {group.rank: group for group in kept}
        room = target - sum(group.area for group in kept)
        cells, end = self._problem.cells, len(self._waiting)
        while (end := bisect_right(self._waiting, (room + 1,), hi=end) - 1) >= 0:
            group = self._waiting[end]
            if group.rank not in chosen and not any(
                cells[sprite][0] >= w and cells[sprite][1] >= h
                for w, h, _ in too_big
                for sprite in group.sprites
            ):
                chosen[group.rank] = group
                room -= group.area
        if with_spares and all(len(group.sprites) == 1 for group in chosen.values()):
            # Lone sprites need not all fit, so the skyline gets spares of every size to fill its gaps with.
            stride = max(
                1, min(self._waiting_area // self._room.area, len(self._waiting) // (2 * len(chosen)))
            )
            chosen |= {group.rank: group for group in self._waiting[::stride] if len(group.sprites) == 1}
        groups = list(chosen.values())
        if self._settle_drawn(groups):
            groups = [group for group in groups if group.pictures[0] not in self._spots]
        return groups

    def _try(self, groups: list[_Group], effort: int) -> _Filling:
        return self._attempt(groups, effort, 1)[0]

    def _attempt(self, groups: list[_Group], effort: int, share: int) -> tuple[_Filling, dict[int, Corner]]:
        """The groups that went in whole, and all that was placed."""
        sprites = _sprites_of(groups)
        cells = [self._problem.cells[sprite] for sprite in sprites]
        corners = self._fit(cells, self._room, placements_for(len(cells), effort) // share)
        placed = {sprites[index]: corner for index, corner in corners.items()}
        whole = [group for group in groups if all(sprite in placed for sprite in group.sprites)]
        kept = {sprite: placed[sprite] for sprite in _sprites_of(whole)}
        return _Filling(area_of(self._problem.cells[sprite] for sprite in kept), whole, kept), placed

    def _cut_to_size(self, filling: _Filling) -> Sheet:
        shapes, sprites = self._problem.shapes, sorted(filling.corners)
        cells = [self._problem.cells[sprite] for sprite in sprites]
        sheet = sheet_around(cells, [filling.corners[sprite] for sprite in sprites], shapes)
        if filling.area >= _FULL * shapes.room(sheet.size).area:
            return sheet
        is_last = len(filling.groups) == len(self._waiting)
        share = (
            1 if is_last and self._problem.effort != BEST else self._page_count * (1 + self._problem.effort)
        )
        other = smallest_page(cells, shapes, self._problem.effort, self._fit, share=share)
        return other if other and shapes.cost(other.size) < shapes.cost(sheet.size) else sheet


def _sprites_of(groups: list[_Group]) -> list[int]:
    return sorted({sprite for group in groups for sprite in group.sprites})


def _area(cell: Cell) -> int:
    return cell[0] * cell[1]
