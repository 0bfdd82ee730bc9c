"""Directions that are not the last word before the number: archer-se-shoot-1 and bobJPLeft1."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from atlaspack.plan.names.built_in import SEPARATORS, read_tag, spelled_orientation
from atlaspack.plan.names.groups import Groups, Readings, in_subset, path_of
from atlaspack.records import DEFAULT

# A word also ends where capitals give way to a capitalised word, as in JPLeft.
_WORDS = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^ _.\-A-Z]+")
_MAYBE = re.compile(r"(?<![a-z])[nsew]{1,3}[ _.\-]|left|right|up|down|front|back|north|south|east|west")


class _Split(NamedTuple):
    """An animation's name, split at a direction."""

    before: str
    orientation: str
    after: str
    density: str
    files: Readings


def inner_directions(groups: Groups) -> Iterator[Readings]:
    """The sign of a direction is that another takes its place."""
    subjects: dict[tuple[str, str], list[_Split]] = {}  # by set, and by the words before the direction
    letters = set()
    for (set_name, animation, orientation), files in groups.items():
        if orientation == DEFAULT and _MAYBE.search(animation.lower()):
            path, density = path_of(next(iter(files)))
            name = animation.removesuffix(density)
            if name in path.rpartition("/")[2] and (found := _direction_in(name)):  # and not a folder's name
                start, end, facing = found
                before, after = name[:start].rstrip(SEPARATORS), name[end:].lstrip(SEPARATORS)
                if (before or after) and not after.isdigit():
                    split = _Split(before, facing, after, density, files)
                    subjects.setdefault((set_name, before), []).append(split)
                    # In key_s_press beside key_a_press, the s is only a letter.
                    others = (animation[:start] + letter + animation[end:] for letter in "adAD")
                    if end - start == 1 and any((set_name, other, DEFAULT) in groups for other in others):
                        letters.add((set_name, before))
    proven: set[tuple[str, str]] = set()
    unproven: list[_Split] = []
    for subject, splits in subjects.items():
        if subject in letters:
            continue
        if facings := _alternatives(splits):
            proven |= {(_neighbourhood(splits[0]), facing) for facing in facings}
            # With no words before it, a still such as back_button has nothing to do with the others.
            actions = {split.after for split in splits if len(split.files) > 1}
            actions |= {split.after for split in splits if split.before or split.orientation in facings}
            yield from (_reread(split) for split in splits if split.after in actions)
        else:
            unproven += splits
    # Where others prove the habit, a character that is drawn from one side only follows it too. Only a
    # compass point does, as an English word may mean something else there: back-pack.
    for split in unproven:
        is_compass = split.orientation.isupper() and len(split.orientation) > 1
        if is_compass and len(split.files) > 1 and (_neighbourhood(split), split.orientation) in proven:
            yield _reread(split)


def _direction_in(name: str) -> tuple[int, int, str] | None:
    """Its start, its end and its usual spelling. None unless the name has exactly one direction."""
    spans, previous = [], ""
    for found in _WORDS.finditer(name):
        word, start = found[0], found.start()
        is_joined_letter = len(word) == 1 and start > 0 and name[start - 1] not in SEPARATORS
        is_direction = word.isalpha() and spelled_orientation(word) and not is_joined_letter
        if is_direction and read_tag(f"{previous} {word}")[1] != DEFAULT:  # not so in "power up"
            spans.append(found.span())
        previous = word
    if not spans:
        return None
    start, end = spans[0][0], spans[-1][1]
    orientation = spelled_orientation(name[start:end])
    if not orientation or (len(spans) > 1 and end - start < 2 * len(spans) + 2):  # "s-e" is two directions
        return None
    return start, end, orientation


def _alternatives(splits: list[_Split]) -> set[str]:
    """The directions that take each other's place in an animation. Stills (wall_left_end) prove none."""
    facings: dict[str, set[str]] = {}
    for split in splits:
        if len(split.files) > 1:
            facings.setdefault(split.after, set()).add(split.orientation)
    return {facing for group in facings.values() if len(group) > 1 for facing in group}


def _neighbourhood(split: _Split) -> str:
    """The same for a folder and those beside it."""
    folder = next(iter(split.files)).rpartition("/")[0]
    return folder and folder.rpartition("/")[0] + "/"


def _reread(split: _Split) -> Readings:
    """With words on both sides of the direction, the first are the set and the others the animation."""
    animation = (split.after or split.before) + split.density
    return {
        file: (in_subset(old, split.before) if split.before and split.after else old)._replace(
            animation=animation, orientation=split.orientation
        )
        for file, old in split.files.items()
    }
