"""Frame numbers that are not at the end of the name: 02_Dying, idle0001 copy, walk_1_outline, L1E."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from atlaspack.plan.names.built_in import SEPARATORS, spelled_orientation, without_separators
from atlaspack.plan.names.groups import (
    DIGITS,
    Groups,
    Readings,
    counts_up,
    in_subset,
    is_padded,
    key_of,
    names_an_action,
    path_of,
    read_without_number,
)
from atlaspack.records import DEFAULT, Reading

_EXPORTED_DIGITS = 3  # a number that is padded to this length comes from a program that counts frames
# After these, the number is a size or an amount: 2x, 3x1, 1st, 2_of_clubs, 3_stars.
_AMOUNT = re.compile(
    r"(?:x|px|st|nd|rd|th|[ _-]*(?:of|stars|players|clubs|diamonds|hearts|spades))(?![a-z])",
    re.IGNORECASE,
)
_SIZE = re.compile("[0-9][xX]")
_SHEET = re.compile("sheet|strip|[0-9]x[0-9]", re.IGNORECASE)
_REMARK = re.compile(r"\(|(?:copy|delay|layer)(?![a-z])", re.IGNORECASE)  # of a file manager or an exporter


class _Around(NamedTuple):
    """What the paths of a run have in common."""

    folder: str  # with its "/"
    before: str
    after: str
    density: str


class _Member(NamedTuple):
    file: str
    reading: Reading
    digits: str
    after: str


def inner_numbers(groups: Groups) -> Iterator[Readings]:
    """Files that are each a sequence of their own, and differ in a number that counts."""
    candidates = _candidates(groups)
    runs = {around: members for around, members in candidates.items() if _is_a_run(around, members, groups)}
    # Where a longer run shows the habit, a short one follows it: hurt0001 copy beside idle0001 copy.
    habits = {(around.folder, around.after) for around in runs if around.before}
    for around, members in candidates.items():
        if (around.folder, around.after) in habits and _follows_habit(around, members):
            runs[around] = members
    suffixes = Counter(around._replace(after="") for around in runs)
    others = {around._replace(after="") for around in runs if not _direction(around)}
    # Of two numbers in a name, the later is the likelier to count frames.
    for around, members in sorted(runs.items(), key=lambda run: -len(run[0].before)):
        start, numbers = around._replace(after=""), _frame_numbers(members)
        for named in _names(around, is_alone=suffixes[start] == 1, are_directions=start not in others):
            yield {m.file: named._replace(number=n) for m, n in zip(members, numbers, strict=True)}


def _candidates(groups: Groups) -> dict[_Around, list[_Member]]:
    """The files that differ in one number, by what is around it."""
    subjects = set()  # as p1 is in p1_walk01
    by_start: dict[tuple[str, str], list[tuple[str, Reading, re.Match[str]]]] = {}
    for (_, animation, _), files in groups.items():
        if DIGITS.search(animation):
            name, reading = next(iter(files.items()))
            path, density = path_of(name)
            numbers = list(DIGITS.finditer(path, path.rfind("/") + 1))
            for number in numbers if reading.number is None else numbers[:-1]:
                if len(files) > 1:
                    subjects.add(path[: number.end()])
                else:
                    by_start.setdefault((path[: number.start()], density), []).append((name, reading, number))
    candidates: dict[_Around, list[_Member]] = {}
    for (start, density), found in by_start.items():
        if (len(found) == 1 and found[0][2][0].lstrip("0") not in ("", "1")) or _SIZE.search(start[-2:]):
            continue
        alike: dict[str, list[_Member]] = {}
        for name, reading, number in found:
            if not _AMOUNT.match(after := number.string[number.end() :]):
                member = _Member(name, reading, number[0], after)
                alike.setdefault(DIGITS.sub("0", after).casefold(), []).append(member)
        folder, slash, before = start.rpartition("/")
        for shape, members in alike.items():
            digits = {member.digits for member in members}
            if any(start + number in subjects for number in digits):
                continue
            # Exporters add numbers of their own, as in frame_01_delay-0.08s and hero_0001_Layer-7.
            is_one = len(digits) == len(members) and ("0" not in shape or any(map(is_padded, digits)))
            afters = {member.after.casefold() for member in members}
            shared = members[0].after if len(afters) == 1 else DIGITS.split(members[0].after)[0]
            for member in members:
                after = shared if is_one else member.after
                candidates.setdefault(_Around(folder + slash, before, after, density), []).append(member)
    return candidates


def _is_a_run(around: _Around, members: list[_Member], groups: Groups) -> bool:
    """The less the names look like frames, the more of them it takes: ship1_red to ship3_red are stills."""
    if len(members) < 2:
        return False
    numbers = [int(member.digits) for member in members]
    padding = max(len(member.digits) * is_padded(member.digits) for member in members)
    if padding > _EXPORTED_DIGITS and len(numbers) > 2:
        return True  # a renderer may skip frames
    if not counts_up(numbers):
        return False
    if padding >= _EXPORTED_DIGITS:
        return True
    if len(numbers) < 5 and _SHEET.search(around.after):
        return False  # Attack1-Sheet and Attack2-Sheet are two animations
    is_joined = around.before[-1:].isalnum()
    if members[0].reading.number is not None and not padding:
        # enemy1_idle_0 has a frame number already. In fall-1-0 and fall-2-0, the 0 is an exporter's.
        return len(numbers) > 2 and not is_joined and around.after.strip(SEPARATORS).isdigit()
    before = around.before.strip(SEPARATORS)
    is_action = names_an_action(before or around.folder[:-1].rpartition("/")[2] + " " + around.after)
    if min(numbers) > 1:
        return len(numbers) > 2 and bool(padding or is_action)  # ruin2-left is a variant of ruin-left
    if is_action:
        return True
    if padding or not is_joined:
        return len(numbers) > 2
    if names_an_action(around.after):
        return False  # enemy1_idle is an enemy
    twin = groups.get(key_of(read_without_number(around.folder + around.before, around.density)), ())
    if len(twin) > 2:  # L1E is more of what L1 is
        return len(numbers) > (2 if len(around.after) == 1 else 3)
    return len(numbers) > 5


def _follows_habit(around: _Around, members: list[_Member]) -> bool:
    numbers = sorted(int(member.digits) for member in members)
    is_whole = numbers[0] <= 1 and numbers == [*range(numbers[0], numbers[0] + len(numbers))]
    return is_whole and (is_padded(members[0].digits) or names_an_action(around.before))


def _frame_numbers(members: list[_Member]) -> list[int]:
    """Photoshop counts the layers that it exports from the top down, so their own numbers come first."""
    own = [member.reading.number for member in members if member.reading.number is not None]
    return own if len(own) == len(members) and counts_up(own) else [int(member.digits) for member in members]


def _direction(around: _Around) -> str | None:
    suffix = around.after.strip(SEPARATORS)
    return None if suffix.isdigit() else spelled_orientation(suffix)


def _names(around: _Around, *, is_alone: bool, are_directions: bool) -> Iterator[Reading]:
    """The best first. The text after the number is left out, unless only that tells two runs apart."""
    folder, before, after, density = around
    suffix = after.strip(SEPARATORS)
    named, bare = read_without_number(folder + before, density), read_without_number(folder, density)
    if named == bare:  # the name says nothing before the number that the folders do not say
        repeats_folder = without_separators(suffix) == without_separators(folder[:-1].rpartition("/")[2])
        is_remark = _REMARK.match(suffix) or (before.strip(SEPARATORS) and not names_an_action(suffix))
        if repeats_folder or (is_remark and is_alone):
            yield bare
        yield read_without_number(folder + suffix, density)
        if suffix:
            yield Reading(set=folder + suffix, animation=DEFAULT + density, orientation=DEFAULT, number=None)
        return
    if named.orientation == DEFAULT and are_directions and not is_alone:
        yield named._replace(orientation=_direction(around) or DEFAULT)
    if names_an_action(suffix) and not names_an_action(before):  # hero_01_walk
        action = read_without_number(suffix, density)
        yield in_subset(action._replace(set=folder[:-1] or DEFAULT), before.strip(SEPARATORS))
    if is_alone:
        yield named
    if suffix:
        yield in_subset(named, suffix)
