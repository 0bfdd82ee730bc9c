"""The search over skyline runs: fresh starts with other orders and widths, and new endings for the best.

Work is counted in placements and chance is seeded, so the result is the same on every machine.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import count
from math import isqrt
from random import Random
from typing import NamedTuple

from atlaspack.geometry import Size
from atlaspack.pack.problem import Cell, Corner, Shapes, Sheet, area_of
from atlaspack.pack.skyline import ORDERS, Catalog, Run, begin, catalog_of, corners_of, extent_of, finish

_RUN_OVERHEAD = 12  # what starting a run costs, in placements
_STARTS_A_ROUND = 6
# Tallest first keeps like frames side by side, so it opens; area and perimeter win most often after it.
_ORDER_ROTA = (0, 0, 1, 2, 4, 3, 1, 2, 0, 1, 2, 5)


class Allowance(NamedTuple):
    placements: int  # spend this much...
    at_most: int  # ...or up to this much while the fill is below `fair`
    fair: float
    ample: float  # stop at once at this fill


class _Found(NamedTuple):
    cost: float
    page: Size
    catalog: Catalog
    run: Run


def fit(cells: Sequence[Cell], room: Size, placements: int) -> dict[int, Corner]:
    """As much of the cells' area as will go into the room."""
    best: tuple[Catalog, Run] | None = None
    spent = 0
    for order in ORDERS:
        catalog = catalog_of(cells, order)
        run = finish(catalog, begin(catalog, room.w), room.h)
        spent += len(cells) + _RUN_OVERHEAD
        if best is None or run[-1].area > best[1][-1].area:
            best = catalog, run
        if not run[-1].left or spent > placements:
            break
    assert best is not None
    catalog, run = best
    return corners_of(catalog, _mend(catalog, run, room.h, placements - spent, Random(0))[0])


def smallest_strip(cells: Sequence[Cell], shapes: Shapes, allowance: Allowance, seed: int) -> Sheet | None:
    """The smallest page found, for shapes that are free in both directions."""
    chance, area, room = Random(seed), area_of(cells), shapes.room(shapes.largest)
    catalog_for = cache(lambda order: catalog_of(cells, ORDERS[order]))
    widths = _Widths(cells, shapes, chance)
    best: _Found | None = None
    spent = 0

    def consider(catalog: Catalog, run: Run) -> None:
        nonlocal best
        if not run[-1].left:
            narrow = len(cells) < 100  # among more cells, one is bound to touch the right edge
            page = shapes.page_for(*(extent_of(catalog, run) if narrow else (run[-1].xs[-1], run[-1].top)))
            if best is None or shapes.cost(page) < best.cost:
                best = _Found(shapes.cost(page), page, catalog, run)

    def is_over() -> bool:
        fill = area / ((best.page.w + shapes.padding) * (best.page.h + shapes.padding)) if best else 0
        is_oblong = best is not None and len(cells) < 100 and max(best.page) > 2 * min(best.page)
        if fill >= allowance.ample and not is_oblong:
            return True
        return spent >= (allowance.placements if fill >= allowance.fair else allowance.at_most)

    for start in count():
        catalog = catalog_for(_ORDER_ROTA[(start + seed) % len(_ORDER_ROTA)])
        consider(catalog, finish(catalog, begin(catalog, widths.pick(catalog, start + seed)), room.h))
        spent += len(cells) + _RUN_OVERHEAD
        if is_over():
            break
        # New endings are wasted on an early leader, so they wait until half the allowance is gone.
        if best and start % _STARTS_A_ROUND == _STARTS_A_ROUND - 1 and 2 * spent >= allowance.placements:
            until = spent + 2 * _STARTS_A_ROUND * (len(cells) + _RUN_OVERHEAD)
            while spent < until and not is_over():
                lower = shapes.room(Size(0, shapes.side_down(best.page.h - 1))).h
                if lower * best.run[-1].xs[-1] < area or lower < widths.tallest:
                    break
                run = finish(best.catalog, [stage for stage in best.run if stage.top <= lower], lower)
                run, used = _mend(best.catalog, run, lower, until - spent, chance)
                spent += used + best.catalog.stage_length + _RUN_OVERHEAD
                consider(best.catalog, run)
    if best is None:
        return None
    corners = corners_of(best.catalog, best.run)
    return Sheet(best.page, [corners[index] for index in range(len(cells))])


def _mend(catalog: Catalog, run: Run, height: int, placements: int, chance: Random) -> tuple[Run, int]:
    """Try other endings until all cells are in. One that places as much area is kept, so as to drift."""
    spent = 0
    while run[-1].left and spent < placements:
        kept = 1 + int(max(1, len(run) - 1) * max(chance.random(), chance.random()))
        other = finish(catalog, run[:kept], height, chance)
        spent += (len(other) - kept) * catalog.stage_length + _RUN_OVERHEAD
        if other[-1].area >= run[-1].area:
            run = other
    return run, spent


class _Widths:
    """Widths worth trying: near a square's, and often ones that the first cells fill exactly."""

    def __init__(self, cells: Sequence[Cell], shapes: Shapes, chance: Random) -> None:
        self._shapes, self._chance, self._is_few = shapes, chance, len(cells) < 40
        room, area = shapes.room(shapes.largest), area_of(cells)
        widest = max(
            [
                min(w, h) if may_turn and max(w, h) <= room.h else w if not may_turn else max(w, h)
                for w, h, may_turn in cells
            ]
        )
        self.tallest = max([min(w, h) if may_turn else h for w, h, may_turn in cells])
        self._least, self._most = min(max(widest, -(-area // room.h)), room.w), room.w
        self._square = min(isqrt(area), area * 5 // (4 * self.tallest))
        areas: Counter[int] = Counter()
        for w, h, _ in cells:
            areas[w] += w * h
        self._commonest = max(areas, key=lambda w: (areas[w], w))

    def pick(self, catalog: Catalog, start: int) -> int:
        roll = self._chance.random
        spread = (
            1.0
            if start == 0
            else 0.3 + 2 * roll() * roll() + 0.4 * roll()
            if self._is_few
            else 0.66 + 0.44 * roll()
        )
        width = int(self._square * spread)
        if width < self._least:
            width = int(self._least * (1 + (0.02 if start == 0 else 0.25 * roll() * roll())))
        way = roll() if start else 0
        if way < 0.3:
            row = self._commonest * -(-width // self._commonest)
            width = row if self._is_few or row < 1.2 * width else width
        elif way < 0.7 or self._is_few:
            width = self._first_row(catalog, width)
        width = min(max(width, self._least), self._most)
        return self._shapes.room(self._shapes.page_for(width, 1)).w

    def _first_row(self, catalog: Catalog, width: int) -> int:
        total = 0
        for w in reversed(catalog.widths):
            if self._is_few and total and self._chance.random() < 0.3:
                continue
            if total + w // 2 > width:
                break
            total += w
        return total
