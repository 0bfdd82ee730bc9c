"""In what order sprites are cut, and which can be cut side by side.

A sprite can only share what is stored already, so it is cut after the sprites that its leads name. That
sorts them into waves. A large atlas is first split into shards, which share nothing and go to the workers.
None of this depends on the number of workers.
"""

from collections.abc import Sequence
from itertools import accumulate

from atlaspack.decode.pieces.likeness import Lead
from atlaspack.util.geometry import Size

# Guesses at the work on one core. They are constants, so the shards are the same on every machine.
_SECONDS_A_SPRITE = 250e-6
_SECONDS_A_PIXEL = 40e-9
_SECONDS_A_SHARD = 0.1  # times their number, as each further shard costs a little area
_CLOSE_LIKENESS = 0.2  # of a sprite's landmarks; then it joins the other's shard
_LIKELY_LEADS = 2  # a sprite seldom takes much from its other leads
# Many waves make small batches. So a sprite waits beyond the early waves only for a strong lead, and only if
# it is not in high demand, as those who want its pixels need waves after it.
_LAST_EARLY_WAVE, _LAST_WAVE = 4, 16
_HIGH_DEMAND = 8


def seconds_for(size: Size) -> float:
    return _SECONDS_A_SPRITE + size.area * _SECONDS_A_PIXEL


def shards_of(sizes: Sequence[Size], leads: Sequence[list[Lead]]) -> list[list[int]]:
    """Neighbours by name stay together, and a sprite that is much like an earlier one follows it."""
    *starts, total = accumulate(map(seconds_for, sizes), initial=0.0)
    count = 1
    while total >= 2 * count**2 * _SECONDS_A_SHARD:  # a power of two shares out evenly among most cores
        count *= 2
    shard_of: list[int] = []
    for start, own in zip(starts, leads, strict=True):
        follows = own and own[0].own_share >= _CLOSE_LIKENESS
        shard_of.append(shard_of[own[0].other] if follows else int(start / total * count))
    return _members(shard_of)


def demands_of(leads: Sequence[list[Lead]]) -> list[float]:
    """How many times over later sprites are likely to want each sprite's pixels."""
    demands = [0.0] * len(leads)
    for own in leads:
        for lead in own[:_LIKELY_LEADS]:
            demands[lead.other] += lead.other_share
    return demands


def waves_of(leads: Sequence[list[Lead]], demands: Sequence[float]) -> list[list[int]]:
    """A lead that is not waited for is only followed if its sprite happens to be cut by then."""
    wave_of: list[int] = []
    for own, demand in zip(leads, demands, strict=True):
        earliest = []
        for lead in own:
            may_be_late = 2 * lead.own_share >= own[0].own_share and demand < _HIGH_DEMAND
            if wave_of[lead.other] < (_LAST_WAVE if may_be_late else _LAST_EARLY_WAVE):
                earliest.append(wave_of[lead.other] + 1)
        wave_of.append(max(earliest, default=0))
    return _members(wave_of)


def _members(labels: list[int]) -> list[list[int]]:
    members: dict[int, list[int]] = {}
    for index, label in enumerate(labels):
        members.setdefault(label, []).append(index)
    return [members[label] for label in sorted(members)]
