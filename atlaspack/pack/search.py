"""The search over skyline runs: fresh starts with other orders and widths, and new endings for the best.

Work is counted in placements and chance is seeded, so the result is the same on every machine.
"""

from collections.abc import Sequence
from itertools import count
from random import Random
from typing import NamedTuple

from atlaspack.pack.bundles import Bundled, bundled
from atlaspack.pack.problem import Corner, PackedPage, PaddedSize, PageRules, area_of
from atlaspack.pack.skyline import (
    ORDERS,
    Catalog,
    Run,
    begin,
    catalog_of,
    corners_of,
    extent_of,
    finish,
    pairing,
)
from atlaspack.pack.widths import Widths
from atlaspack.util.geometry import Size

SOME = 100  # cells; with fewer, a high fill is a matter of luck and says little
_RUN_OVERHEAD = 12  # what starting a run costs, in placements
_STARTS_A_ROUND = 6
# Tallest first keeps like frames side by side, so it opens; area and perimeter win most often after it.
_ORDER_ROTA = (0, 0, 2, 1, 2, 4, 3, 1, 2, 0, 1, 5)


class Allowance(NamedTuple):
    placements: int  # spend this much...
    at_most: int  # ...or up to this much while the fill is below `fair`
    fair: float
    ample: float  # stop at once at this fill


class _Found(NamedTuple):
    cost: int
    page: Size
    cells: Bundled
    catalog: Catalog
    run: Run


def fit(cells: Sequence[PaddedSize], room: Size, placements: int) -> dict[int, Corner]:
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


def smallest_strip(
    cells: Sequence[PaddedSize], shapes: PageRules, allowance: Allowance, seed: int
) -> PackedPage | None:
    """The smallest page found, for shapes that are free in both directions."""
    search = _StripSearch(cells, shapes, allowance, Random(seed))
    for number in count():
        search.start(
            number, is_first=seed == 0 == number, order=_ORDER_ROTA[(number + seed) % len(_ORDER_ROTA)]
        )
        if number % _STARTS_A_ROUND == _STARTS_A_ROUND - 1:
            search.lower_the_best(_STARTS_A_ROUND * (len(cells) + _RUN_OVERHEAD))
        if search.is_over():
            break
    if (best := search.best) is None:
        return None
    return PackedPage(best.page, best.cells.unpacked(corners_of(best.catalog, best.run)))


class _StripSearch:
    def __init__(
        self, cells: Sequence[PaddedSize], shapes: PageRules, allowance: Allowance, chance: Random
    ) -> None:
        self.best: _Found | None = None
        self._shapes, self._allowance, self._chance = shapes, allowance, chance
        self._area, self._room = area_of(cells), shapes.room(shapes.largest)
        self._is_few = len(cells) < SOME
        self._single = Bundled(cells, None)
        self._bundled = bundled(cells, self._room.w) or self._single
        self._catalogs: dict[tuple[bool, int], Catalog] = {}
        self._widths = Widths(cells, shapes, chance)
        self._spent = 0

    def is_over(self) -> bool:
        allowance, fill = self._allowance, 0.0
        if self.best:
            page, padding = self.best.page, self._shapes.padding
            fill = self._area / ((page.w + padding) * (page.h + padding))
            if fill >= allowance.ample and not (self._is_few and max(page) > 2 * min(page)):
                return True
        return self._spent >= (allowance.placements if fill >= allowance.fair else allowance.at_most)

    def start(self, number: int, is_first: bool, order: int) -> None:
        """Bundles compress better, so they have the first round. Then every third start is without."""
        is_single = number % 3 == 2 and (self._is_few or number >= _STARTS_A_ROUND)
        cells = self._single if is_single else self._bundled
        key = cells is self._single, order
        if key not in self._catalogs:
            self._catalogs[key] = catalog_of(cells.cells, ORDERS[order])
        catalog = self._catalogs[key]
        if number >= _STARTS_A_ROUND and self._chance.random() < 0.5:
            catalog = pairing(catalog)
        width = self._widths.first() if is_first else self._widths.another(catalog.widths)
        self._consider(cells, catalog, finish(catalog, begin(catalog, width), self._room.h))
        self._spent += len(cells.cells) + _RUN_OVERHEAD

    def lower_the_best(self, placements: int) -> None:
        """Ask for a page one step lower, keep the stages that fit it, and look for an ending."""
        until = self._spent + placements
        while self.best and self._spent < until and not self.is_over():
            _, page, cells, catalog, run = self.best
            height = self._shapes.room(Size(0, self._shapes.side_down(page.h - 1))).h
            if height * run[-1].xs[-1] < self._area or height < self._widths.tallest:
                return
            run = finish(catalog, [stage for stage in run if stage.top <= height], height)
            run, used = _mend(catalog, run, height, until - self._spent, self._chance)
            self._spent += used + catalog.stage_length + _RUN_OVERHEAD
            self._consider(cells, catalog, run)

    def _consider(self, cells: Bundled, catalog: Catalog, run: Run) -> None:
        if not run[-1].left:
            # Among many cells, one is bound to touch the right edge.
            extent = extent_of(catalog, run) if self._is_few else (run[-1].xs[-1], run[-1].top)
            page = self._shapes.page_for(*extent)
            if self.best is None or self._shapes.cost(page) < self.best.cost:
                self.best = _Found(self._shapes.cost(page), page, cells, catalog, run)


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
