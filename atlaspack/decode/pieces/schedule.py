"""In what order sprites are cut, and which can be cut side by side.

A sprite can only share what is stored already, so it is cut after the sprites that its leads name. That
sorts them into waves. A large atlas is first split into shards, which share nothing and go to the workers.
None of this depends on the number of workers.
"""

from collections.abc import Iterable, Sequence
from itertools import accumulate

import numpy as np

from atlaspack.decode.pieces.canvas import Array
from atlaspack.util.geometry import Size

# Guesses at the work on one core. They are constants, so the shards are the same on every machine.
_SECONDS_A_SPRITE = 250e-6
_SECONDS_A_PIXEL = 40e-9
_SECONDS_A_SHARD = 0.1  # times their number, as each further shard costs a little area
_CLOSE_LIKENESS = 0.2  # of a sprite's landmarks; then it joins the other's shard
_LIKELY_LEADS = 3  # a sprite seldom takes much from its other leads
# Many waves make small batches. So a sprite waits beyond the early waves only for a strong lead, and only if
# it is not in high demand, as those who want its pixels need waves after it.
_LAST_EARLY_WAVE, _LAST_WAVE = 4, 16
_HIGH_DEMAND = 8


def seconds_for(size: Size) -> float:
    return _SECONDS_A_SPRITE + size.area * _SECONDS_A_PIXEL


def shards_of(seconds: Sequence[float], leads: Array, order: Sequence[int]) -> list[list[int]]:
    """Neighbours by name stay together, and a sprite that is much like an earlier one follows it."""
    *starts, total = accumulate(seconds, initial=0.0)
    count = 1
    while total >= 2 * count**2 * _SECONDS_A_SHARD:  # a power of two shares out evenly among most cores
        count *= 2
    shard_of: dict[int, int] = {}
    others, shares = leads["other"][:, 0].tolist(), leads["shares"][:, 0, 0].tolist()
    for index in order:
        follows = shares[index] >= _CLOSE_LIKENESS
        shard_of[index] = shard_of[others[index]] if follows else int(starts[index] / total * count)
    return _members(shard_of.items())


def demands_of(leads: Array) -> Array:
    """How many times over later sprites are likely to want each sprite's pixels."""
    likely = leads[:, :_LIKELY_LEADS].ravel()
    return np.bincount(likely["other"], likely["shares"][:, 1], len(leads))


def waves_of(leads: Array, demands: Array) -> list[list[int]]:
    """A lead that is not waited for is only followed if its sprite happens to be cut by then."""
    shares = leads["shares"][..., 0]
    may_be_late = (2 * shares >= shares[:, :1]) & (demands[:, None] < _HIGH_DEMAND)
    limits = np.where(may_be_late, _LAST_WAVE, _LAST_EARLY_WAVE) * (shares > 0)
    wave_of = [0] * len(demands)
    for index, own in enumerate(map(zip, leads["other"].tolist(), limits.tolist())):
        wave_of[index] = max([wave_of[other] + 1 for other, last in own if wave_of[other] < last], default=0)
    return _members(enumerate(wave_of))


def _members(labels: Iterable[tuple[int, int]]) -> list[list[int]]:
    members: dict[int, list[int]] = {}
    for index, label in labels:
        members.setdefault(label, []).append(index)
    return [members[label] for label in sorted(members)]
