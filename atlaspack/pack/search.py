"""The search for the smallest page, where its width and height are both free.

It goes in rounds: some trials with new orders and widths, then new endings for the best layout so far.
The random numbers are seeded, so the result is the same on every machine.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from atlaspack.pack.budget import TRIAL_OVERHEAD, placements_worth
from atlaspack.pack.bundles import Bundles, bundle, no_bundles
from atlaspack.pack.fill import try_other_endings
from atlaspack.pack.problem import COST_PER_PIXEL, PackedPage, PaddedSize, PageRules, area_of
from atlaspack.pack.skyline import (
    ORDERS,
    SpriteIndex,
    Trial,
    begin,
    corners_of,
    extent_of,
    finish,
    index_sprites,
    with_pairs,
)
from atlaspack.pack.widths import Widths
from atlaspack.util.geometry import Size

_FEW = 100  # sprites; with fewer, often none of them touches the right edge
_TRIALS_PER_ROUND = 6
_SAME_WIDTH_CHANCE = 0.35  # a width that suits the large sprites is good in other orders too
# Tallest first keeps frames that look alike level, so it comes first. Perimeter and area win most often.
_ORDER_OF_TRIAL = (0, 2, 1, 2, 4, 2, 1, 2, 5, 2, 1, 3)


class SearchBudget(NamedTuple):
    effort: int  # this sets what the empty part of the page is worth
    placements: int  # the most to spend
    patience: int  # the most to spend without finding a better layout


class _Layout(NamedTuple):
    cost: int
    page: Size
    bundles: Bundles
    sprites: SpriteIndex
    trial: Trial


class StripSearch:
    """A `sideways` search swaps the axes. A skyline treats them differently, so it finds other layouts."""

    def __init__(
        self, sizes: Sequence[PaddedSize], rules: PageRules, seed: int = 0, sideways: bool = False
    ) -> None:
        self._sizes = sizes
        self._singles, self._bundles = no_bundles(sizes), bundle(sizes, rules.room(rules.largest).w)
        if sideways:
            self._singles, self._bundles = _swap_axes(self._singles), _swap_axes(self._bundles)
            rules = rules._replace(largest=Size(rules.largest.h, rules.largest.w))
        self._rules, self._seed, self._rng, self._sideways = rules, seed, Random(seed), sideways
        self._area, self._room = area_of(self._bundles.sizes), rules.room(rules.largest)
        self._is_few = len(sizes) < _FEW
        self._indexes: dict[tuple[bool, int], SpriteIndex] = {}
        self._widths = Widths(self._singles.sizes, rules, self._rng)
        self._best: _Layout | None = None
        self._trials = self._spent = self._spent_at_best = 0

    def run(self, budget: SearchBudget) -> None:
        """Called again with a larger budget, it goes on from where it stopped."""
        while not self._trials or not self._is_over(budget):
            self._new_trial()
            if self._trials % _TRIALS_PER_ROUND == 0:
                self._lower_the_best(budget)

    def best_page(self) -> PackedPage | None:
        if (best := self._best) is None:
            return None
        page, corners = best.page, corners_of(best.sprites, best.trial)
        if self._sideways:
            page = Size(page.h, page.w)
            corners = {number: (y, x, rotated) for number, (x, y, rotated) in corners.items()}
        corners = best.bundles.unbundle(corners, self._sizes)
        return PackedPage(page, [corners[sprite] for sprite in range(len(corners))])

    def _is_over(self, budget: SearchBudget) -> bool:
        if self._spent >= budget.placements or self._spent - self._spent_at_best >= budget.patience:
            return True
        if self._best is None:
            return False
        # The cost counts a long page as larger, so a full but long one still leaves something to gain.
        worth = placements_worth(self._area, self._best.cost // COST_PER_PIXEL, budget.effort)
        return self._spent + len(self._bundles.sizes) > worth

    def _new_trial(self) -> None:
        """Bundles compress better, so they have the first round. After it every third trial is without."""
        number = self._trials
        self._trials += 1
        is_first_round = number < _TRIALS_PER_ROUND
        bundles = self._singles if number % 3 == 2 and (self._is_few or not is_first_round) else self._bundles
        order = _ORDER_OF_TRIAL[(number + self._seed) % len(_ORDER_OF_TRIAL)]
        key = bundles.members is None, order
        if key not in self._indexes:
            self._indexes[key] = index_sprites(bundles.sizes, ORDERS[order])
        sprites = self._indexes[key]
        if not is_first_round and self._rng.random() < 0.5:
            sprites = with_pairs(sprites)
        if number == self._seed == 0:
            width = self._widths.first()
        elif self._best and not is_first_round and self._rng.random() < _SAME_WIDTH_CHANCE:
            width = self._best.trial[-1].width
        else:
            width = self._widths.random(sprites.widths)
        width = self._widths.allowed(max(width, max(sprites.widths)) if bundles.members else width)
        most_waste = self._room.area
        if self._best and not self._is_few:  # give up as soon as this trial cannot win
            most_waste = self._best.cost // COST_PER_PIXEL - self._area
        trial = finish(sprites, begin(sprites, width), self._room.h, most_waste=most_waste)
        self._spent += (len(trial) - 1) * sprites.checkpoint_every + TRIAL_OVERHEAD
        self._consider(bundles, sprites, trial)

    def _lower_the_best(self, budget: SearchBudget) -> None:
        """Ask for a page one step lower, keep the checkpoints that fit it, and look for an ending."""
        until = self._spent + _TRIALS_PER_ROUND * (len(self._bundles.sizes) + TRIAL_OVERHEAD)
        while (best := self._best) and self._spent < until and not self._is_over(budget):
            sprites = best.sprites
            height = self._rules.room(Size(0, self._rules.side_down(best.page.h - 1))).h
            if height * best.trial[-1].width < self._area or height < self._widths.tallest:
                return
            trial = finish(sprites, [point for point in best.trial if point.top <= height], height)
            trial, spent = try_other_endings(sprites, trial, height, until - self._spent, self._rng)
            self._spent += spent + sprites.checkpoint_every + TRIAL_OVERHEAD
            self._consider(best.bundles, sprites, trial)

    def _consider(self, bundles: Bundles, sprites: SpriteIndex, trial: Trial) -> None:
        end = trial[-1]
        if not end.waiting:
            extent = extent_of(sprites, trial) if self._is_few else (end.width, end.top)
            page = self._rules.page_for(*extent)
            cost = self._rules.cost(page)
            if bundles is self._singles:
                # Without bundles the PNG is larger, so the page must be smaller, by up to a percent.
                cost += cost * (len(self._sizes) - len(self._bundles.sizes)) // (100 * len(self._sizes))
            if self._best is None or cost < self._best.cost:
                self._best = _Layout(cost, page, bundles, sprites, trial)
                self._spent_at_best = self._spent


def _swap_axes(bundles: Bundles) -> Bundles:
    return bundles._replace(sizes=[(h, w, may_rotate) for w, h, may_rotate in bundles.sizes])
