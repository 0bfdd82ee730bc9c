"""Reading names together: what the built-in reading of one path gets wrong, its neighbours can show."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from atlaspack.plan.names.directions import inner_directions
from atlaspack.plan.names.groups import Groups, Readings, key_of
from atlaspack.plan.names.inner_numbers import inner_numbers
from atlaspack.plan.names.numbers import angles, counts_from_zero, joined_numbers, playing_cards
from atlaspack.records import Reading, SequenceKey
from atlaspack.util.globs import GlobIndex, matches

# Each proposes new readings for files that belong together, the likeliest first. It sees what the earlier
# schemes have made of the names, and may weigh only the files of one folder and of the folders beside it.
_SCHEMES: tuple[Callable[[Groups], Iterable[Readings]], ...] = (
    joined_numbers,
    angles,
    counts_from_zero,
    inner_numbers,
    inner_directions,
    playing_cards,
)


class Names(NamedTuple):
    """The files of one frame that no pattern reads, and all else that decides how they are read."""

    alone: Readings  # the built-in reading of each
    given: Mapping[str, Mapping[str, Any]]  # by file: the set, animation or orientation that rules give it
    taken: list[Reading]  # of all other files
    asked_for: list[str]  # the animations that sequence rules select, as globs

    def with_rules(self, file: str, reading: Reading) -> Reading:
        return reading._replace(**self.given[file]) if file in self.given else reading


def read_together(names: Names) -> Readings:
    """The final reading of each of the files."""
    current = dict(names.alone)
    groups: Groups = {}
    for file, reading in current.items():
        groups.setdefault(key_of(reading), {})[file] = reading
    judge = _Judge(names)
    for scheme in _SCHEMES:
        accepted: Readings = {}
        for proposal in scheme(groups):
            old = {file: current[file] for file in proposal}
            if old != proposal and accepted.keys().isdisjoint(proposal) and judge.accepts(old, proposal):
                accepted |= proposal
        for file, reading in accepted.items():
            del groups[key := key_of(current[file])][file]
            if not groups[key]:
                del groups[key]
            groups.setdefault(key_of(reading), {})[file] = reading
        current |= accepted
    return current | {file: names.with_rules(file, current[file]) for file in names.given}


class _Judge:
    """A scheme may neither add frames to a sequence of other files, nor take a sequence from a rule."""

    def __init__(self, names: Names) -> None:
        self._names, self._globs = names, GlobIndex(names.asked_for)
        self._sizes: Counter[SequenceKey] = Counter()

    def accepts(self, old: Readings, new: Readings) -> bool:
        if not self._sizes:  # most folders need no scheme
            self._sizes.update(map(_folded, [*self._names.taken, *self._final(self._names.alone)]))
        before, after = self._final(old), self._final(new)
        leaving, arriving = Counter(map(_folded, before)), Counter(map(_folded, after))
        if any(self._sizes[key] > leaving[key] for key in arriving):
            return False
        if len(set(after)) < len(set(before)):  # two files would have one number
            return False
        if not self._rules_of(before) <= self._rules_of(after):
            return False
        self._sizes.subtract(leaving)
        self._sizes.update(arriving)
        return True

    def _final(self, readings: Readings) -> list[Reading]:
        return [self._names.with_rules(file, reading) for file, reading in readings.items()]

    def _rules_of(self, readings: list[Reading]) -> set[str]:
        animations = {reading.animation for reading in readings}
        return {glob for name in animations for glob in self._globs.candidates(name) if matches(glob, name)}


def _folded(reading: Reading) -> SequenceKey:
    return reading.set.casefold(), reading.animation.casefold(), reading.orientation
