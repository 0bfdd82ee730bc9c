"""What has changed in each animation. Where a frame lies, and how it is stored there, makes no difference."""

from collections.abc import Callable, Hashable
from hashlib import sha256
from typing import NamedTuple

from atlaspack.records import PackedFrame, SequenceKey, sequence_label
from atlaspack.tools.diff.built import Animation, Built, Step
from atlaspack.util.text import natural_key

_OF_A_STEP: dict[str, Callable[[Step], Hashable]] = {
    "retimed": lambda step: step.duration,
    "anchors": lambda step: step.frame.marks.anchor,
    "points": lambda step: frozenset(step.frame.marks.points.items()),
    "boxes": lambda step: frozenset(step.frame.marks.boxes.items()),
    "outlines": lambda step: step.frame.marks.outline,
    "nine-slices": lambda step: step.frame.marks.nine_slice,
    "events": lambda step: frozenset(step.events),
}


class ChangedAnimation(NamedTuple):
    key: SequenceKey
    before: Animation | None
    after: Animation | None
    changes: tuple[str, ...]
    repainted: tuple[int, ...] = ()  # the steps, from 0, whose pictures are not those that it had

    @property
    def name(self) -> str:
        return sequence_label(self.key)

    @property
    def new_or_gone(self) -> list[Step]:
        if self.before and self.after:
            return [self.after.steps[number] for number in self.repainted]
        return [step for side in (self.before, self.after) if side for step in side.steps]


def changed_animations(before: Built | None, after: Built | None) -> list[ChangedAnimation]:
    old, new = (built.animations if built else {} for built in (before, after))
    found = [ChangedAnimation(key, old[key], None, ("removed",)) for key in old.keys() - new.keys()]
    found += [ChangedAnimation(key, None, new[key], ("added",)) for key in new.keys() - old.keys()]
    if before and after:
        old_looks, new_looks = _looks(before, after), _looks(after, before)
        compared = (_compared(key, old[key], new[key], old_looks[key], new_looks[key]) for key in old_looks)
        found += [one for one in compared if one.changes]
    return sorted(found, key=lambda changed: list(map(natural_key, changed.key)))


def _compared(
    key: SequenceKey, old: Animation, new: Animation, old_looks: list[Hashable], new_looks: list[Hashable]
) -> ChangedAnimation:
    has_same_length = len(old.steps) == len(new.steps)

    def values(animation: Animation, of: Callable[[Step], Hashable]) -> object:
        """A frame that is added or removed changes only what no other frame has."""
        found = list(map(of, animation.steps))
        return found if has_same_length else set(filter(None, found))

    is_repainted = set(old_looks) != set(new_looks)
    differs = {
        "repainted": is_repainted,
        **{word: values(old, of) != values(new, of) for word, of in _OF_A_STEP.items()},
        "next": (old.loops, old.next) != (new.loops, new.next),
        "data": dict(old.data) != dict(new.data),
    }
    differs["retimed"] |= old_looks != new_looks and not is_repainted  # the same pictures in another order
    repainted = [
        number
        for number, look in enumerate(new_looks if is_repainted else ())
        if (look != old_looks[number] if has_same_length else look not in old_looks)
    ]
    return ChangedAnimation(key, old, new, tuple(word for word in differs if differs[word]), tuple(repainted))


def _looks(built: Built, other: Built) -> dict[SequenceKey, list[Hashable]]:
    """For the animations of both: a value for each step, which is equal where the pictures are.

    Pages are only decoded for the frames that the two locks do not vouch for, and for companions.
    """

    def digests(frames: list[PackedFrame], companion: str = "") -> dict[Hashable, Hashable]:
        pictures = built.pictures(frames, companion)
        return {frame.place: (frame.size, sha256(image.tobytes()).digest()) for frame, image in pictures}

    steps = []
    for key in built.animations.keys() & other.animations.keys():
        known = {other.checksum(step.frame) for step in other.animations[key].steps}
        for frame, *_ in built.animations[key].steps:
            steps.append((key, frame, checksum if (checksum := built.checksum(frame)) in known else None))
    art = digests([frame for _, frame, checksum in steps if not checksum])
    companions = sorted({*built.files.settings.companions} & {*other.files.settings.companions})
    maps = [digests([frame for _, frame, _ in steps], suffix) for suffix in companions]
    looks: dict[SequenceKey, list[Hashable]] = {}
    for key, frame, checksum in steps:
        looks.setdefault(key, []).append((checksum or art[frame.place], *(one[frame.place] for one in maps)))
    return looks
