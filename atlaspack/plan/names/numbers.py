"""Names whose last digits are not simply the frame number."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import pairwise

from atlaspack.plan.names.built_in import SEPARATORS, read_name
from atlaspack.plan.names.records import Groups, Kind, Rereading, Scheme, key_of, path_of
from atlaspack.plan.records import Clip
from atlaspack.records import DEFAULT, Reading

_DIGITS = re.compile("[0-9]+")
_SYMBOL_DIGITS = 4  # Adobe Animate puts a frame number of this length straight after a symbol's name
_SYMBOL_STEP = 10**_SYMBOL_DIGITS
_SMALLEST_STEP = 5  # degrees
_LEAST_FRAMES = 3
_EXPORTED_DIGITS = 3  # a number that is padded to this length comes from a program that counts frames


def symbol_schemes(groups: Groups) -> Iterator[Scheme]:
    """crab10000, crab10001, crab20000"""
    for clips in groups.values():
        if (clips[-1].reading.number or 0) < _SYMBOL_STEP:
            continue
        symbols: dict[str, list[Rereading]] = {}
        for clip in clips:
            path = path_of(clip)
            name, digits = path[:-_SYMBOL_DIGITS], path[-_SYMBOL_DIGITS:]
            if _DIGITS.fullmatch(digits):
                reading = _named(name)._replace(number=int(digits))
                symbols.setdefault(name, []).append(Rereading(clip, reading, (len(name), len(path))))
        runs = [[file.reading.number or 0 for file in files] for files in symbols.values()]
        # A run that reaches 9999 is one long count.
        if any(len(run) > 1 for run in runs) and all(min(run) <= 1 and max(run) < 9999 for run in runs):
            files = [file for files in symbols.values() for file in files]
            yield Scheme(Kind.SYMBOL, files, is_sure=len(symbols) > 1)


def angle_schemes(groups: Groups) -> Iterator[Scheme]:
    """walk0001_rot_045 and tank_030_0001: of the last two numbers, one is an angle and the other counts."""
    families: dict[tuple[str, str, str], list[tuple[Clip, re.Match[str], re.Match[str]]]] = {}
    for clip in _with_more_digits(groups):
        path = path_of(clip)
        if len(numbers := list(_DIGITS.finditer(path))) > 1:
            first, last = numbers[-2:]
            around = path[: first.start()], path[first.end() : last.start()], path[last.end() :]
            families.setdefault(around, []).append((clip, first, last))
    for (before, between, after), members in families.items():
        if "/" in after:
            continue
        name = before + between.rpartition("/")[2] if "/" in between else before
        for rows in (members, [(clip, last, first) for clip, first, last in members]):
            angles = {int(angle[0]) for _, angle, _ in rows}
            step = _even_step(angles)
            is_short = all(len(angle[0]) <= 3 for _, angle, _ in rows)
            if not (step and is_short and _counts({int(frame[0]) for *_, frame in rows}, least=2)):
                continue
            named = _named(name)
            files = [
                Rereading(
                    clip,
                    named._replace(orientation=str(int(angle[0])), number=int(frame[0])),
                    frame=frame.span(),
                    orientation=angle.span(),
                )
                for clip, angle, frame in rows
            ]
            if named.orientation == DEFAULT and any(file.reading != file.clip.reading for file in files):
                # Frames are sometimes numbered in fives or tens, but those seldom close a circle.
                yield Scheme(Kind.ANGLE, files, is_sure=step > 10 or step * len(angles) > 359)
            break


def suffix_schemes(groups: Groups) -> Iterator[Scheme]:
    """idle0001 copy: files that are each a sequence of their own, and differ only in a number that counts."""
    families: dict[tuple[str, str], list[tuple[Clip, re.Match[str]]]] = {}
    for (_, animation, _), clips in groups.items():
        if len(clips) == 1 and _DIGITS.search(animation):
            path = path_of(clips[0])
            for number in _DIGITS.finditer(path, path.rfind("/") + 1):
                around = path[: number.start()], path[number.end() :]
                families.setdefault(around, []).append((clips[0], number))
    counting = {
        around: members
        for around, members in families.items()
        if _counts([int(number[0]) for _, number in members], _LEAST_FRAMES)
    }
    suffixes = Counter(before for before, _ in counting)
    for (before, after), members in counting.items():
        is_exported = all(len(number[0]) >= _EXPORTED_DIGITS for _, number in members)
        if not is_exported and min(int(number[0]) for _, number in members) > 1:
            continue  # ruin2-left and ruin3-left are variants of ruin-left
        named, facing = _named(before), members[0][0].reading.orientation
        if facing != DEFAULT:
            named = named._replace(orientation=facing)
        elif suffixes[before] > 1 or key_of(named) in groups:  # only the suffix tells these apart
            suffix = after.strip(SEPARATORS)
            named = named._replace(set=suffix if named.set == DEFAULT else f"{named.set}/{suffix}")
        files = [Rereading(clip, named._replace(number=int(n[0])), n.span()) for clip, n in members]
        yield Scheme(Kind.SUFFIX, files, is_sure=is_exported)


def _with_more_digits(groups: Groups) -> Iterator[Clip]:
    """The files that have digits besides their frame number."""
    sets = {name for name in {key[0] for key in groups} if _DIGITS.search(name)}
    for (set_name, animation, orientation), clips in groups.items():
        if set_name in sets or orientation.isdigit() or _DIGITS.search(animation):
            yield from clips


def _named(path: str) -> Reading:
    """The built-in reading of a path that has lost its frame number."""
    return read_name(f"{path}_0")


def _counts(numbers: Collection[int], least: int) -> bool:
    """Whether there are enough of them, and they mostly go up by one."""
    if len(numbers) < least or len(set(numbers)) < len(numbers):
        return False
    return 2 * sum(high - low == 1 for low, high in pairwise(sorted(numbers))) >= len(numbers)


def _even_step(numbers: set[int]) -> float | None:
    """The step between angles that divide a circle evenly from 0. Names round 22.5 either way."""
    angles = sorted(numbers)
    if len(angles) < 3 or angles[0] != 0 or not _SMALLEST_STEP * (len(angles) - 1) <= angles[-1] <= 360:
        return None
    step = 360 / round(360 * (len(angles) - 1) / angles[-1])
    return step if all(abs(angle - index * step) < 1 for index, angle in enumerate(angles)) else None
