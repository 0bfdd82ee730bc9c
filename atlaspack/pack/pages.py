"""Several pages: fill each with whole groups, as full as it will go, then cut each to size."""

from bisect import bisect_right, insort
from collections.abc import Iterable
from functools import partial
from heapq import heapreplace
from typing import NamedTuple

from atlaspack.pack.budget import SECONDS_PER_PLACEMENT, is_worth_a_search, placements_for, placements_worth
from atlaspack.pack.fill import fill_with_all
from atlaspack.pack.groups import group_labels, split_by
from atlaspack.pack.page import PageSearch
from atlaspack.pack.problem import (
    BEST,
    NORMAL,
    Corner,
    FillRoom,
    PackedPage,
    PaddedSize,
    Problem,
    Solution,
    area_of,
    page_around,
)
from atlaspack.pack.rows import page_of_rows
from atlaspack.util.parallel import map_in_processes
from atlaspack.util.progress import Progress

_ATTEMPTS = (4, 8, 20)  # choices of groups for one page, by effort
_MOST_SHARES = (1, 4, 16)  # so many pages divide the work of one search among them, by effort
_SLICES = 8  # in a sample of the groups


class _Group(NamedTuple):
    area: int
    rank: int  # the lower its first piece, the higher: among equals, names that come first go first
    level: int  # of `group_labels`
    sprites: list[int]
    pieces: list[int]


class _Filling(NamedTuple):
    """A possible content of one page."""

    area: int
    groups: list[_Group]
    corners: dict[int, Corner]  # by sprite, in order


def many_pages(problem: Problem, fill: FillRoom, workers: int, progress: Progress) -> Solution | None:
    """None if the pieces of some frame find no room on one page."""
    filler = _PageFiller(problem, fill)
    while filler.add_page():
        progress.advance(len(filler.page_of), 2 * len(problem.sprite_of_piece))
    if len(filler.page_of) < len(problem.sprite_of_piece):
        return None
    share = min(len(filler.pages), _MOST_SHARES[problem.effort])
    seconds = sum(placements_for(len(page), problem.effort) for page in filler.pages) * SECONDS_PER_PLACEMENT
    cut_to_size = partial(_cut_to_size, problem, fill, share)
    packed = map_in_processes(cut_to_size, filler.pages, workers, seconds / share)
    return _solution(problem, filler.page_of, filler.pages, packed)


def _solution(
    problem: Problem, page_of: dict[int, int], sprites: Iterable[Iterable[int]], pages: list[PackedPage]
) -> Solution:
    corners = [dict(zip(own, page.corners, strict=True)) for own, page in zip(sprites, pages, strict=True)]
    spots = [(page_of[n], *corners[page_of[n]][sprite]) for n, sprite in enumerate(problem.sprite_of_piece)]
    return Solution([page.size for page in pages], spots)


def spread_evenly(problem: Problem, count: int) -> Solution | None:
    """So many pages of rows. None is full, so each can take the shape that suits its sprites."""
    members: list[list[_Group]] = [[] for _ in range(count)]
    emptiest = [(0, page) for page in range(count)]
    page_of: dict[int, int] = {}
    for group in reversed(_groups(problem, group_labels(problem), range(len(problem.sprite_of_piece)), 0)):
        area, page = emptiest[0]
        heapreplace(emptiest, (area + group.area, page))
        members[page].append(group)
        page_of.update(dict.fromkeys(group.pieces, page))
    sprites, pages = list(map(_sprites_of, members)), []
    placements = 2 * placements_for(len(problem.sizes), problem.effort) // count
    for own in sprites:
        sizes = [problem.sizes[sprite] for sprite in own]
        if not (sizes and (packed := page_of_rows(sizes, problem.page_rules, placements))):
            return None
        pages.append(packed)
    return _solution(problem, page_of, sprites, pages)


def _cut_to_size(problem: Problem, fill: FillRoom, share: int, page: dict[int, Corner]) -> PackedPage:
    """A page's own sprites get the search that a single page would, so it comes out as full."""
    rules, sizes = problem.page_rules, [problem.sizes[sprite] for sprite in page]
    packed = page_around(sizes, list(page.values()), rules)
    page_area = rules.room(packed.size).area
    if rules.is_fixed or not is_worth_a_search(len(sizes), area_of(sizes), page_area, problem.effort):
        return packed
    other = PageSearch(sizes, rules, fill).smallest(problem.effort, share=share)
    return other if other and rules.cost(other.size) < rules.cost(packed.size) else packed


class _PageFiller:
    """Decides which sprites go on which page, and proves each choice with a layout."""

    def __init__(self, problem: Problem, fill: FillRoom) -> None:
        self.pages: list[dict[int, Corner]] = []
        self.page_of: dict[int, int] = {}  # by piece
        self._problem, self._fill = problem, fill
        self._room = problem.page_rules.room(problem.page_rules.largest)
        self._labels = group_labels(problem)
        self._waiting = _groups(problem, self._labels, range(len(problem.sprite_of_piece)), 0)
        self._waiting_area = sum(group.area for group in self._waiting)
        self._page_count = -(-self._waiting_area // self._room.area)
        self._drawn_on: dict[int, int] = {}  # by sprite
        self._target = self._room.area * 995 // 1000  # what the last page took is a good guess for the next

    def add_page(self) -> bool:
        while self._waiting:
            if self._reuse_drawn(self._waiting[-1:]):
                continue
            largest = self._waiting[-1]
            alone, _ = self._attempt([largest], NORMAL, needs_all=True)
            if alone.groups:
                filling = self._last_page() or self._full_page(alone)
                for group in filling.groups:
                    self._assign(group, len(self.pages))
                self._drawn_on.update(dict.fromkeys(filling.corners, len(self.pages)))
                self.pages.append(filling.corners)
                return True
            if largest.level == len(self._labels) - 1:
                return False
            self._remove(largest)
            for part in _groups(self._problem, self._labels, largest.pieces, largest.level + 1):
                insort(self._waiting, part)
                self._waiting_area += part.area
        return False

    def _area(self, sprites: Iterable[int]) -> int:
        return area_of([self._problem.sizes[sprite] for sprite in sprites])

    def _remove(self, group: _Group) -> None:
        del self._waiting[bisect_right(self._waiting, group) - 1]
        self._waiting_area -= group.area

    def _assign(self, group: _Group, page: int) -> None:
        self.page_of.update(dict.fromkeys(group.pieces, page))
        self._remove(group)

    def _reuse_drawn(self, groups: list[_Group]) -> bool:
        """A lone sprite that an earlier page holds already is not drawn again."""
        lone = [group for group in groups if len(group.sprites) == 1 and group.sprites[0] in self._drawn_on]
        for group in lone:
            self._assign(group, self._drawn_on[group.sprites[0]])
        return bool(lone)

    def _last_page(self) -> _Filling | None:
        if self._waiting_area > self._room.area:
            return None
        self._reuse_drawn(self._waiting)
        filling, _ = self._attempt(self._waiting, self._problem.effort, needs_all=True)
        return filling if len(filling.groups) == len(self._waiting) else None

    def _full_page(self, best: _Filling) -> _Filling:
        """Choose groups by area, and learn from what did not fit how much to ask for next."""
        capacity, effort = self._room.area, self._problem.effort
        target = min(self._target + capacity // 200, capacity)
        too_big: list[PaddedSize] = []
        kept = best.groups
        share, spent = 4 * self._page_count if effort == BEST else 4, 0
        for attempt in range(_ATTEMPTS[effort]):
            chosen = self._choose(kept, target, too_big, with_spares=attempt == 0)
            filling, placed = self._attempt(chosen, effort, share)
            spent += max(len(placed), placements_for(len(placed), effort) // share)
            best = max(best, filling, key=lambda candidate: candidate.area)
            left_out = [self._problem.sizes[sprite] for sprite in _sprites_of(chosen) if sprite not in placed]
            if not left_out or spent >= placements_worth(best.area, capacity, effort):
                break
            largest = max(left_out, key=lambda size: size[0] * size[1])
            if area_of([largest]) > capacity // 25:
                # A big sprite that finds no place is a matter of shape, not of area.
                too_big.append(largest)
                kept = filling.groups or kept
            elif best is filling and filling.area == self._area(placed):
                break  # only whole groups were left out
            else:
                target = min(self._area(placed), target) - capacity * attempt // 200
        self._target = max(best.area, capacity * 97 // 100)
        return best

    def _choose(
        self, kept: list[_Group], target: int, too_big: list[PaddedSize], with_spares: bool
    ) -> list[_Group]:
        """The kept groups, an even sample of the others, and then the largest that still fit by area.

        Taking only the largest would leave the page nothing small to fill its gaps with.
        """
        chosen = {group.rank: group for group in kept}
        room, sizes = target - sum(group.area for group in kept), self._problem.sizes

        def offer(group: _Group) -> None:
            nonlocal room
            if group.area <= room and group.rank not in chosen:
                own = [sizes[sprite] for sprite in group.sprites] if too_big else ()
                if not any(w >= wide and h >= high for wide, high, _ in too_big for w, h, _ in own):
                    chosen[group.rank] = group
                    room -= group.area

        stride = 1 + self._waiting_area // self._room.area
        for group in _sample(self._waiting, stride, 0):
            offer(group)
        end = len(self._waiting)
        while (end := bisect_right(self._waiting, (room + 1,), hi=end) - 1) >= 0:
            offer(self._waiting[end])
        if with_spares and all(len(group.sprites) == 1 for group in chosen.values()):
            # Lone sprites need not all fill, so the skyline gets as many again to choose from.
            chosen |= {g.rank: g for g in _sample(self._waiting, stride, stride // 2) if len(g.sprites) == 1}
        groups = list(chosen.values())
        self._reuse_drawn(groups)
        return [group for group in groups if group.pieces[0] not in self.page_of]

    def _attempt(
        self, groups: list[_Group], effort: int, share: int = 1, needs_all: bool = False
    ) -> tuple[_Filling, dict[int, Corner]]:
        """The groups that went in whole, and all that was placed."""
        sprites = _sprites_of(groups)
        sizes = [self._problem.sizes[sprite] for sprite in sprites]
        fill = partial(fill_with_all, self._fill) if needs_all else self._fill
        corners = fill(sizes, self._room, placements_for(len(sizes), effort) // share)
        placed = {sprites[index]: corner for index, corner in corners.items()}
        whole = [group for group in groups if all(sprite in placed for sprite in group.sprites)]
        kept = {sprite: placed[sprite] for sprite in _sprites_of(whole)}
        return _Filling(self._area(kept), whole, kept), placed


def _groups(problem: Problem, labels: list[list[int]], pieces: Iterable[int], level: int) -> list[_Group]:
    """Split down to the groups whose area could go on one page. The largest is the last."""
    groups, room = [], problem.page_rules.room(problem.page_rules.largest)
    for part in split_by(labels[level], pieces):
        sprites = sorted({problem.sprite_of_piece[piece] for piece in part})
        area = area_of([problem.sizes[sprite] for sprite in sprites])
        if area > room.area and level < len(labels) - 1:
            groups += _groups(problem, labels, part, level + 1)
        else:
            groups.append(_Group(area, -part[0], level, sprites, part))
    return sorted(groups)


def _sample(groups: list[_Group], stride: int, phase: int) -> list[_Group]:
    """One in `stride` of the groups, from the largest down.

    They are taken in slices, since variants of one picture have one area, and compress well on one page.
    """
    length = 1 + len(groups) // (stride * _SLICES)
    ends = range(len(groups) - phase * length, 0, -stride * length)
    return [group for end in ends for group in reversed(groups[max(0, end - length) : end])]


def _sprites_of(groups: list[_Group]) -> list[int]:
    return sorted({sprite for group in groups for sprite in group.sprites})
