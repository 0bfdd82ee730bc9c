"""The sets that become a scene or a prefab, with the boxes and points that it needs nodes for."""

from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

from atlaspack.export.base import Target, distinct_names, loops
from atlaspack.records import DEFAULT, Atlas, Frame, Marks, Sequence
from atlaspack.util.geometry import FloatRect, Point
from atlaspack.util.text import file_word


class AnimatedSet(NamedTuple):
    word: str  # in the names of its files; empty for the Default set
    sequences: list[Sequence]  # the first is shown until the game plays one: idle, if the set has that
    boxes: list[str]  # those of any frame, sorted
    points: list[str]

    def file(self, target: Target, extension: str) -> str:
        target = target.with_extension(extension)
        return target.file_for(self.word) if self.word else target.file()


def animated_sets(atlas: Atlas) -> list[AnimatedSet]:
    """Those that have a sequence of several steps."""
    sets: dict[str, list[Sequence]] = {s.set: [] for s in atlas.sequences if len(s.steps) > 1}
    for sequence in atlas.sequences:
        if sequence.set in sets:
            sets[sequence.set].append(sequence)
    found, following = [], next_sequences(atlas.sequences)
    for name, word in file_words(sets, "sets").items():
        sequences = sorted(sets[name], key=lambda one: one.animation.casefold() != "idle")
        for sequence in sequences:  # `next` may lead to the Default set, and on from there
            if (then := following.get(sequence)) and then.set != name and then not in sequences:
                sequences.append(then)
        marks = [atlas.frames[step.frame].marks for sequence in sequences for step in sequence.steps]
        found.append(
            AnimatedSet(
                word="" if name == DEFAULT else word,
                sequences=sequences,
                boxes=sorted({name for one in marks for name in colliding_boxes(one)}),
                points=sorted({name for one in marks for name in one.points}),
            )
        )
    return found


def next_sequences(sequences: Iterable[Sequence]) -> dict[Sequence, Sequence]:
    """What follows each one that neither loops nor holds its last frame, found as the runtimes find it."""
    by_key, following = {sequence.key: sequence for sequence in sequences}, {}
    for one in by_key.values():
        if one.next and not loops(one):
            keys = product((one.set, DEFAULT), [one.next], (one.orientation, DEFAULT))
            if then := next(filter(None, map(by_key.get, keys)), None):
                following[one] = then
    return following


def colliding_boxes(marks: Marks) -> dict[str, FloatRect]:
    """All but the content box of a nine-slice."""
    return {name: box for name, box in marks.boxes.items() if name != "content" or not marks.content}


def anchor_of(frame: Frame) -> Point:
    """Godot and Unity centre a sprite unless they are told otherwise."""
    return frame.marks.anchor or Point(frame.size.w / 2, frame.size.h / 2)


def file_words(names: Iterable[str], what: str) -> dict[str, str]:
    """Letter case does not tell files apart on Windows and macOS."""
    return {name: file_word(name) for name in distinct_names(names, lambda n: file_word(n).casefold(), what)}
