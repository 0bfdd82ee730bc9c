"""Page widths worth trying: near a square's, and often ones that some sprites fill exactly."""

from collections import Counter
from collections.abc import Sequence
from math import isqrt
from random import Random

from atlaspack.pack.problem import PaddedSize, PageRules, area_of

_FEW = 40  # sprites; with fewer, the best page is often far from square


class Widths:
    def __init__(self, sizes: Sequence[PaddedSize], rules: PageRules, rng: Random) -> None:
        self._rules, self._random, self._is_few = rules, rng.random, len(sizes) < _FEW
        room, area = rules.room(rules.largest), area_of(sizes)
        widest = max([_min_width(size, room.h) if size[2] else size[0] for size in sizes])
        self.tallest = max([min(w, h) if may_rotate else h for w, h, may_rotate in sizes])
        self._min, self._max = min(max(widest, -(-area // room.h)), room.w), room.w
        # One very tall sprite sets the height, and then a square page would be mostly empty.
        self._square_side = min(isqrt(area), area * 5 // (4 * self.tallest))
        areas: Counter[int] = Counter()
        for w, h, _ in sizes:
            areas[w] += w * h
        self._commonest = max(areas, key=lambda w: (areas[w], w))

    def first(self) -> int:
        return self._whole_columns(max(self._square_side, self._min * 51 // 50))

    def random(self, widths_by_priority: list[int]) -> int:
        random = self._random
        # A narrower page has a shorter ragged edge at the bottom, so the range leans that way.
        spread = 0.3 + 2 * random() * random() + 0.4 * random() if self._is_few else 0.66 + 0.44 * random()
        width = int(self._square_side * spread)
        if width < self._min:
            width = int(self._min * (1 + 0.25 * random() * random()))
        way = random()
        if way < 0.3:
            width = self._whole_columns(width)
        elif way < 0.7 or self._is_few:
            width = self._first_row(widths_by_priority, width)
        return width

    def _whole_columns(self, width: int) -> int:
        columns = self._commonest * -(-width // self._commonest)
        return columns if self._is_few or columns < 1.2 * width else width

    def _first_row(self, widths_by_priority: list[int], width: int) -> int:
        total = 0
        for w in reversed(widths_by_priority):
            if self._is_few and total and self._random() < 0.3:
                continue
            if total + w // 2 > width:
                break
            total += w
        return total

    def allowed(self, width: int) -> int:
        """The nearest width of room that makes an allowed page."""
        return self._rules.room(self._rules.page_for(min(max(width, self._min), self._max), 1)).w


def _min_width(size: PaddedSize, height: int) -> int:
    long, short = max(size[:2]), min(size[:2])
    return short if long <= height else long
