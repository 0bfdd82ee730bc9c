"""Directions that the built-in reading misses, because they are not the last word before the number."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from atlaspack.plan.names.built_in import SEPARATORS, read_tag, spelled_orientation
from atlaspack.plan.names.records import Groups, Kind, Rereading, Scheme, path_of
from atlaspack.plan.records import Clip
from atlaspack.records import DEFAULT, Reading

# A word also ends where capitals give way to a capitalised word, as in JPLeft.
_WORDS = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^ _.\-A-Z]+")
_MAYBE = re.compile(r"(?<![a-z])[nsew]{1,3}[ _.\-]|left|right|up|down|front|back|north|south|east|west")
_LAST_NUMBER = re.compile(r"[0-9]+(?=[^0-9]*\Z)")


class _Found(NamedTuple):
    """An animation's name, split at a direction."""

    before: str
    orientation: str
    after: str
    start: int
    end: int
    clips: list[Clip]


def direction_schemes(groups: Groups) -> Iterator[Scheme]:
    """archer-se-shoot-1 and bobJPLeft1. The sign of a direction is that another takes its place."""
    candidates: dict[str, list[tuple[str, list[Clip]]]] = {}
    for (set_name, animation, orientation), clips in groups.items():
        if orientation == DEFAULT:
            candidates.setdefault(set_name, []).append((animation, clips))
    proven: set[str] = set()
    unproven: list[_Found] = []
    for set_name, animations in candidates.items():
        subjects: dict[str, list[_Found]] = {}
        for animation, clips in animations:
            if _MAYBE.search(animation.lower()) and (found := _split(animation, clips)):
                subjects.setdefault(found.before, []).append(found)
        for subject in subjects.values():
            if any(_is_a_letter(found, set_name, groups) for found in subject):
                continue
            if facings := _alternatives(subject):
                proven |= facings
                yield from (_scheme(found, is_sure=True) for found in subject)
            else:
                unproven += subject
    # Where others prove the habit, a character that is drawn from one side only follows it too. An English
    # word may mean something else there, as in "back-pack".
    for found in unproven:
        if found.orientation in proven and len(found.clips) > 1:
            yield _scheme(found, is_sure=found.orientation.isupper() and len(found.orientation) > 1)


def _split(animation: str, clips: list[Clip]) -> _Found | None:
    """None unless the name has exactly one direction."""
    words = [word.span() for word in _WORDS.finditer(animation)]
    spans = []
    for index, (start, end) in enumerate(words):
        word = animation[start:end]
        if not word.isalpha() or not spelled_orientation(word):
            continue
        is_joined = start > 0 and animation[start - 1] not in SEPARATORS
        if is_joined and len(word) == 1:
            continue
        previous = animation[slice(*words[index - 1])] if index else ""
        if read_tag(f"{previous} {word}")[1] != DEFAULT:  # not so in "power up"
            spans.append((start, end))
    if not spans:
        return None
    start, end = spans[0][0], spans[-1][1]
    orientation = spelled_orientation(animation[start:end])
    if not orientation or (len(spans) > 1 and end - start < 2 * len(spans) + 2):  # "s-e" is two directions
        return None
    before, after = animation[:start].rstrip(SEPARATORS), animation[end:].lstrip(SEPARATORS)
    if not (before or after) or after.isdigit():  # a number is not an animation's name
        return None
    if animation not in path_of(clips[0]).rpartition("/")[2]:  # it is the name of a folder
        return None
    return _Found(before=before, orientation=orientation, after=after, start=start, end=end, clips=clips)


def _is_a_letter(found: _Found, set_name: str, groups: Groups) -> bool:
    """Whether e or s is only part of the alphabet here, as in key_s_press beside key_a_press."""
    if found.end - found.start > 1:
        return False
    name = found.clips[0].reading.animation
    others = (f"{name[: found.start]}{letter}{name[found.end :]}" for letter in "adAD")
    return any((set_name, other, DEFAULT) in groups for other in others)


def _alternatives(subject: list[_Found]) -> set[str]:
    """The directions that take each other's place in an animation. Stills (wall_left_end) prove none."""
    facings: dict[str, set[str]] = {}
    for found in subject:
        if len(found.clips) > 1:
            facings.setdefault(found.after, set()).add(found.orientation)
    return {facing for group in facings.values() if len(group) > 1 for facing in group}


def _scheme(found: _Found, *, is_sure: bool) -> Scheme:
    """With words on both sides of the direction, the first are the set and the others the animation."""
    files = []
    for clip in found.clips:
        path, old = path_of(clip), clip.reading
        offset = path.lower().rfind(old.animation.lower())
        set_name = old.set
        if found.before and found.after:
            set_name = found.before if old.set == DEFAULT else f"{old.set}/{found.before}"
        reading = Reading(
            set=set_name,
            animation=found.after or found.before,
            orientation=found.orientation,
            number=old.number,
        )
        number = None if old.number is None else _LAST_NUMBER.search(path)
        orientation = offset + found.start, offset + found.end
        files.append(
            Rereading(clip, reading, frame=number.span() if number else None, orientation=orientation)
        )
    return Scheme(Kind.DIRECTION, files, is_sure)
