"""Names whose last digits are more than a frame number, or are something else."""

import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from atlaspack.plan.names.built_in import SEPARATORS, read_name
from atlaspack.plan.names.groups import (
    DIGITS,
    Groups,
    Readings,
    counts_up,
    is_padded,
    key_of,
    names_an_action,
    path_of,
    read_without_number,
)
from atlaspack.records import DEFAULT, Reading

_ANIMATE_DIGITS = 4  # Adobe Animate puts a frame number of this length straight after a symbol's name
_SMALLEST_STEP = 5  # degrees
_TWO_NUMBERS = re.compile(r"(.*?)(?<![0-9])([0-9]+)([^0-9/]*/[^0-9/]*|[^0-9/]+)([0-9]+)([^0-9/]*)", re.DOTALL)
_ANGLE_WORD = re.compile("rot|ang|deg|dir", re.IGNORECASE)
_ZERO = re.compile(r"(?<![0-9])(0*)0(?=[^0-9]+[0-9]+[^0-9]*\Z)")
_COURT_CARDS = ("j", "q", "k", "jack", "queen", "king")


def joined_numbers(groups: Groups) -> Iterator[Readings]:
    """crab10000, crab20000; hit101, hit201: the count starts again, so the first digits are a name."""
    for files in groups.values():
        numbers = [reading.number for reading in files.values() if reading.number is not None]
        if len(numbers) < 2 or max(numbers) - min(numbers) <= len(numbers):
            continue
        for width in range(_ANIMATE_DIGITS, 0, -1):
            if split := _split_numbers(files, width):
                yield split
                break


def _split_numbers(files: Readings, width: int) -> Readings | None:
    runs: dict[tuple[str, str], dict[str, int]] = {}
    for name, reading in files.items():
        path, density = path_of(name)
        if reading.number is not None:
            if not DIGITS.fullmatch(path[-width:]) or len(path) < width:
                return None
            runs.setdefault((path[:-width], density), {})[name] = int(path[-width:])
    counts = [sorted(run.values()) for run in runs.values()]
    first, longest = counts[0][0], max(map(len, counts))
    if len(counts) < 2 or any(count[-1] >= 10**width - 2 for count in counts):
        return None
    if width == _ANIMATE_DIGITS:
        fits = all(count[0] <= 1 and count[-1] <= 2 * len(count) for count in counts)
    else:  # it could be one count with frames missing, so the runs must be whole and alike
        least = max(longest, 2) if width == 1 else 2
        fits = first <= 1 and len({len(path) for path, _ in runs}) == 1
        fits &= all(len(count) >= least and count == [*range(first, first + len(count))] for count in counts)
    if not fits:
        return None
    split: Readings = {}
    for (path, density), run in runs.items():
        named = read_without_number(path, density)
        if named.orientation == "0" and (one := (f"{path[:-1]}1", density)) in runs:
            named = _kind_zero(read_without_number(*one), density)
        split |= {name: named._replace(number=number) for name, number in run.items()}
    return split


def _kind_zero(kind_one: Reading, density: str) -> Reading:
    """attack_0, from attack_1."""
    return kind_one._replace(animation=f"{kind_one.animation.removesuffix(density)[:-1]}0{density}")


class _Shot(NamedTuple):
    file: str
    angle: str
    frame: str


def angles(groups: Groups) -> Iterator[Readings]:
    """tank_030_0001 and walk0001_rot_045: of the last two numbers, one is an angle and the other counts."""
    families: dict[tuple[str, str, str, str], list[_Shot]] = {}
    for key, files in groups.items():
        for name in files if DIGITS.search("".join(key)) else ():
            path, density = path_of(name)
            if found := _TWO_NUMBERS.fullmatch(path):
                before, first, between, last, after = found.groups()
                families.setdefault((before, between, after, density), []).append(_Shot(name, first, last))
    for (before, between, after, density), shots in families.items():
        if not _is_turntable(shots, is_named=True):
            # The angle comes last. That regroups the files, so ship1_045 and bar1_20 are not enough.
            shots = [_Shot(shot.file, angle=shot.frame, frame=shot.angle) for shot in shots]
            is_named = bool(_ANGLE_WORD.search(between + after))
            stem = before.rpartition("/")[2]
            is_frame = is_named or names_an_action(stem) or any(is_padded(shot.frame) for shot in shots)
            if "/" in between or not (is_frame and _is_turntable(shots, is_named=is_named)):
                continue
        named = read_without_number(before + between.partition("/")[2], density)
        if named.orientation == DEFAULT:
            yield {
                shot.file: named._replace(orientation=str(int(shot.angle)), number=int(shot.frame))
                for shot in shots
            }


def _is_turntable(shots: list[_Shot], *, is_named: bool) -> bool:
    """Whether the angles divide a circle evenly. Unless `is_named`, they must cover half of it."""
    if any(len(shot.angle) > 3 for shot in shots) or not counts_up({int(shot.frame) for shot in shots}):
        return False
    degrees = sorted({int(shot.angle) for shot in shots})
    steps, last = len(degrees) - 1, degrees[-1]
    if len(shots) == len(degrees):  # no angle has a second frame
        return False
    if steps and last < 360 and all(angle % 45 == 0 for angle in degrees):
        return True
    if steps < 2 or not _SMALLEST_STEP * steps <= last <= 360:
        return False
    step = 360 / round(360 * steps / last)
    is_even = all(abs(angle - index * step) < 1 for index, angle in enumerate(degrees))  # 22.5 is 22 or 23
    # Frames are sometimes numbered in fives or tens, but those seldom close a circle.
    return is_even and (last + step > 359 or (step > 10 and (is_named or last >= 180)))


def counts_from_zero(groups: Groups) -> Iterator[Readings]:
    """attack_0_001 beside attack_1_001: that 0 is not an angle."""
    for (set_name, animation, orientation), files in groups.items():
        if orientation != "0" or any((set_name, animation, other) in groups for other in ("45", "90", "180")):
            continue
        path, density = path_of(next(iter(files)))
        following = read_name(_ZERO.sub(r"\g<1>1", path) + density)
        if key_of(following) in groups and following.animation.endswith(f"1{density}"):
            named = _kind_zero(following, density)
            yield {file: named._replace(number=reading.number) for file, reading in files.items()}


def playing_cards(groups: Groups) -> Iterator[Readings]:
    """clubs2 to clubs10 beside clubsJ, clubsQ and clubsK are stills."""
    stills = {(key[0], key[1].casefold()) for key, files in groups.items() if len(files) == 1}
    endings = ["".join(pair) for pair in product(("", *SEPARATORS), _COURT_CARDS)]
    with_court = {name for name in stills if name[1].endswith(_COURT_CARDS)}
    sets = {set_name for set_name, _ in with_court}
    for (set_name, animation, _), files in groups.items():
        if set_name in sets and len(files) > 2:
            suit = "" if animation == DEFAULT else animation.casefold()
            if sum((set_name, suit + ending) in with_court for ending in endings) >= 3:
                yield {name: read_name(name.rpartition(".")[0], numbered=False) for name in files}
