"""How much work a search may do. Work is counted in placements, not time, so every machine stops alike."""

from typing import NamedTuple

from atlaspack.pack.problem import BEST, FAST, NORMAL

SECONDS_PER_PLACEMENT = 3e-6  # only to judge whether more processes are worth starting
TRIAL_OVERHEAD = 12  # what starting a trial costs, in placements


class _Effort(NamedTuple):
    min_trials: int
    max_trials: int
    placements: int  # for one search, as long as that is between those numbers of trials
    per_percent: int  # the most that is spent on a page of which one percent is empty


_EFFORTS = {
    FAST: _Effort(min_trials=1, max_trials=12, placements=1_000, per_percent=100),
    NORMAL: _Effort(min_trials=3, max_trials=150, placements=12_000, per_percent=3_000),
    BEST: _Effort(min_trials=6, max_trials=2_500, placements=220_000, per_percent=20_000_000),
}


def placements_for(sprite_count: int, effort: int) -> int:
    """The work for one search, in proportion to the job. A few sprites have only so many layouts."""
    limits = _EFFORTS[effort]
    one_trial = min(sprite_count + TRIAL_OVERHEAD, 2 * sprite_count**2)
    return max(limits.min_trials * sprite_count, min(limits.max_trials * one_trial, limits.placements))


def placements_worth(used_area: int, page_area: int, effort: int) -> int:
    """The most work that the empty part of a page is worth.

    It goes by the square: on a fuller page there is less to gain, and also less chance of gaining it.
    """
    return _EFFORTS[effort].per_percent * (100 * (page_area - used_area)) ** 2 // page_area**2


def is_worth_a_search(sprite_count: int, used_area: int, page_area: int, effort: int) -> bool:
    return placements_worth(used_area, page_area, effort) >= _EFFORTS[effort].min_trials * sprite_count
