"""The search for the smallest page, where its width and height are both free.

It goes in rounds: some trials with new orders and widths, then new endings for the best layout so far.
The random numbers are seeded, so the result is the same on every machine.
"""

from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import NamedTuple

from atlaspack.pack.budget import TRIAL_OVERHEAD, placements_worth
from atlaspack.pack.bundles import Bundles, bundle, file_size_cost, no_bundles
from atlaspack.pack.fill import Attempt, try_other_endings, with_single_ending
from atlaspack.pack.problem import COST_PER_PIXEL, PackedPage, PaddedSize, PageRules, area_of
from atlaspack.pack.skyline import (
    ORDERS,
    SpriteIndex,
    begin,
    corners_of,
    extent_of,
    finish,
    index_sprites,
    with_slack,
)
from atlaspack.pack.widths import Widths
from atlaspack.util.geometry import Size

_FEW = 100  # sprites; with fewer, often none of them touches the right edge
_TRIALS_PER_ROUND = 6
_AREA_FOR_BYTES = 0.007  # the most that is given up, against the tightest layout, for a smaller file
_SAME_WIDTH_CHANCE = 0.35  # a width that suits the large sprites is good in other orders too
# Tallest first keeps frames that look alike level, so it comes first. Perimeter and area win most often.
_ORDER_OF_TRIAL = (0, 2, 1, 2, 4, 2, 1, 2, 0, 2, 1, 3)


class SearchBudget(NamedTuple):
    effort: int  # this sets what the empty part of the page is worth
    placements: int  # the most to spend
    patience: int  # the most to spend without finding a better layout
    rival_cost: int | None = None  # of a page that is at hand already, so that there is less to gain


class _Layout:
    """Most layouts are judged by their page's cost alone, so the rest is only worked out on demand."""

    def __init__(
        self,
        attempt: Attempt,
        size: Size,
        page_cost: int,
        sideways: bool,
        upright_sizes: Sequence[PaddedSize],
    ) -> None:
        self.attempt, self.page_cost = attempt, page_cost
        self.size = size  # as the search sees it, which may be sideways
        self._sideways, self._upright_sizes = sideways, upright_sizes

    @cached_property
    def page(self) -> PackedPage:
        size, corners = self.size, corners_of(self.attempt.sprites, self.attempt.trial)
        if self._sideways:
            size = Size(size.h, size.w)
            corners = {number: (y, x, rotated) for number, (x, y, rotated) in corners.items()}
        corners = self.attempt.bundles.unbundle(corners, self._upright_sizes)
        return PackedPage(size, [corners[sprite] for sprite in range(len(corners))])

    @cached_property
    def cost(self) -> int:
        return self.page_cost + file_size_cost(self._upright_sizes, self.page.corners)


class StripSearch:
    """A `sideways` search swaps the axes. A skyline treats them differently, so it finds other layouts."""

    def __init__(
        self, sizes: Sequence[PaddedSize], rules: PageRules, seed: int = 0, sideways: bool = False
    ) -> None:
        self._upright_sizes = sizes
        self._bundles = bundle(sizes, rules.room(rules.largest).w)
        if sideways:
            sizes = _swap_axes(sizes)
            self._bundles = self._bundles._replace(sizes=_swap_axes(self._bundles.sizes))
            rules = rules._replace(largest=Size(rules.largest.h, rules.largest.w))
        self._sizes, self._rules, self._sideways = sizes, rules, sideways
        self._seed, self._rng = seed, Random(seed)
        self._area, self._room = area_of(self._bundles.sizes), rules.room(rules.largest)
        self._is_few = len(sizes) < _FEW
        self._has_bundles = len(self._bundles.sizes) < len(sizes)
        self._indexes: dict[tuple[bool, int], tuple[Bundles, SpriteIndex]] = {}
        self._widths = Widths(sizes, rules, self._rng)
        self._best: _Layout | None = None
        self._trials = self._spent = self._spent_at_best = self._least_page_cost = 0

    def run(self, budget: SearchBudget) -> None:
        """Called again with a larger budget, it goes on from where it stopped."""
        while not self._trials or not self._is_over(budget):
            self._new_trial()
            if self._trials % _TRIALS_PER_ROUND == 0:
                self._unbundle_the_ending(budget)
                self._lower_the_best(budget)

    def best_page(self) -> PackedPage | None:
        return self._best.page if self._best else None

    def _is_over(self, budget: SearchBudget) -> bool:
        if self._spent >= budget.placements or self._spent - self._spent_at_best >= budget.patience:
            return True
        if self._best is None:
            return False
        # The cost counts a long page as larger, so a full but long one still leaves something to gain.
        cost = min(self._best.page_cost, budget.rival_cost or self._best.page_cost)
        worth = placements_worth(self._area, cost // COST_PER_PIXEL, budget.effort)
        return self._spent + len(self._bundles.sizes) > worth

    def _new_trial(self) -> None:
        """Bundles compress better, so they have the first round. After it every third trial is without."""
        number = self._trials
        self._trials += 1
        is_first_round = number < _TRIALS_PER_ROUND
        is_bundled = self._has_bundles and (number % 3 != 2 or (is_first_round and not self._is_few))
        order = _ORDER_OF_TRIAL[(number + self._seed) % len(_ORDER_OF_TRIAL)]
        if (is_bundled, order) not in self._indexes:
            bundles = self._bundles if is_bundled else no_bundles(self._sizes)
            self._indexes[is_bundled, order] = bundles, index_sprites(bundles.sizes, ORDERS[order])
        bundles, sprites = self._indexes[is_bundled, order]
        if not is_first_round and self._rng.random() < 0.5:
            sprites = with_slack(sprites)
        if number < 2 and self._seed == 0:
            width = self._widths.first()
        elif self._best and not is_first_round and self._rng.random() < _SAME_WIDTH_CHANCE:
            width = self._best.attempt.trial[-1].width
        else:
            width = self._widths.random(sprites.widths)
        width = self._widths.allowed(max(width, max(sprites.widths)) if is_bundled else width)
        most_waste = self._room.area
        if self._best and not self._is_few:  # give up as soon as this trial is unlikely to win
            most_waste = self._best.page_cost // COST_PER_PIXEL - self._area
        trial = finish(sprites, begin(sprites, width), self._room.h, most_waste=most_waste)
        self._spent += (len(trial) - 1) * sprites.checkpoint_every + TRIAL_OVERHEAD
        self._consider(Attempt(bundles, sprites, trial))

    def _unbundle_the_ending(self, budget: SearchBudget) -> None:
        if (
            self._best
            and len(self._best.attempt.bundles.sizes) < len(self._sizes)
            and not self._is_over(budget)
        ):
            order = ORDERS[self._rng.choice(_ORDER_OF_TRIAL)]
            attempt = with_single_ending(self._best.attempt, self._sizes, order, self._room.h)
            self._spent += len(attempt.bundles.sizes) + TRIAL_OVERHEAD
            self._consider(attempt)

    def _lower_the_best(self, budget: SearchBudget) -> None:
        """Ask for a page one step lower, keep the checkpoints that fit it, and look for an ending."""
        until = self._spent + _TRIALS_PER_ROUND * (len(self._bundles.sizes) + TRIAL_OVERHEAD)
        while (best := self._best) and self._spent < until and not self._is_over(budget):
            bundles, sprites, trial = best.attempt
            height = self._rules.room(Size(0, self._rules.side_down(best.size.h - 1))).h
            if height * trial[-1].width < self._area or height < max(self._widths.tallest, trial[0].top):
                return
            trial = finish(sprites, [checkpoint for checkpoint in trial if checkpoint.top <= height], height)
            trial, spent = try_other_endings(sprites, trial, height, until - self._spent, self._rng)
            self._spent += spent + sprites.checkpoint_every + TRIAL_OVERHEAD
            self._consider(Attempt(bundles, sprites, trial))

    def _consider(self, attempt: Attempt) -> None:
        end = attempt.trial[-1]
        if end.waiting:
            return
        extent = extent_of(attempt.sprites, attempt.trial) if self._is_few else (end.width, end.top)
        size = self._rules.page_for(*extent)
        page_cost = self._rules.cost(size)
        self._least_page_cost = min(page_cost, self._least_page_cost or page_cost)
        limit = self._least_page_cost * (1 + _AREA_FOR_BYTES)
        if page_cost > limit:
            return
        layout = _Layout(attempt, size, page_cost, self._sideways, self._upright_sizes)
        if self._best is None or self._best.page_cost > limit or layout.cost < self._best.cost:
            self._best, self._spent_at_best = layout, self._spent


def _swap_axes(sizes: Sequence[PaddedSize]) -> list[PaddedSize]:
    return [(h, w, may_rotate) for w, h, may_rotate in sizes]
