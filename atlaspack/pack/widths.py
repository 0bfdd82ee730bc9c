"""Page widths worth trying: near a square's, and often ones that some cells fill exactly."""

from collections import Counter
from collections.abc import Sequence
from math import isqrt
from random import Random

from atlaspack.pack.problem import PaddedSize, PageRules, area_of

_FEW = 40  # cells; with fewer, the best page is often far from square


class Widths:
    def __init__(self, cells: Sequence[PaddedSize], shapes: PageRules, chance: Random) -> None:
        self._shapes, self._roll, self._is_few = shapes, chance.random, len(cells) < _FEW
        room, area = shapes.room(shapes.largest), area_of(cells)
        widest = max([_least_width(cell, room.h) if cell[2] else cell[0] for cell in cells])
        self.tallest = max([min(w, h) if may_turn else h for w, h, may_turn in cells])
        self._least, self._most = min(max(widest, -(-area // room.h)), room.w), room.w
        # One very tall cell sets the height, and then a square page would be mostly empty.
        self._square = min(isqrt(area), area * 5 // (4 * self.tallest))
        areas: Counter[int] = Counter()
        for w, h, _ in cells:
            areas[w] += w * h
        self._commonest = max(areas, key=lambda w: (areas[w], w))

    def first(self) -> int:
        return self._allowed(self._whole_columns(max(self._square, self._least * 51 // 50)))

    def another(self, widths_by_priority: list[int]) -> int:
        roll = self._roll
        # A narrower page has a shorter ragged edge at the bottom, so the range leans that way.
        spread = 0.3 + 2 * roll() * roll() + 0.4 * roll() if self._is_few else 0.66 + 0.44 * roll()
        width = int(self._square * spread)
        if width < self._least:
            width = int(self._least * (1 + 0.25 * roll() * roll()))
        way = roll()
        if way < 0.3:
            width = self._whole_columns(width)
        elif way < 0.7 or self._is_few:
            width = self._first_row(widths_by_priority, width)
        return self._allowed(width)

    def _whole_columns(self, width: int) -> int:
        columns = self._commonest * -(-width // self._commonest)
        return columns if self._is_few or columns < 1.2 * width else width

    def _first_row(self, widths_by_priority: list[int], width: int) -> int:
        total = 0
        for w in reversed(widths_by_priority):
            if self._is_few and total and self._roll() < 0.3:
                continue
            if total + w // 2 > width:
                break
            total += w
        return total

    def _allowed(self, width: int) -> int:
        return self._shapes.room(self._shapes.page_for(min(max(width, self._least), self._most), 1)).w


def _least_width(cell: PaddedSize, height: int) -> int:
    long, short = max(cell[:2]), min(cell[:2])
    return short if long <= height else long
