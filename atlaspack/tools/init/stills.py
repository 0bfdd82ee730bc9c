"""Telling numbered stills, such as tiles and bricks, from the frames of an animation."""

from collections import Counter
from enum import IntEnum
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

import numpy as np

from atlaspack.plan.names.built_in import read_name
from atlaspack.plan.names.groups import Readings, key_of
from atlaspack.records import Reading, SequenceKey
from atlaspack.tools.init.globs import Tree, globs_for
from atlaspack.tools.init.rule_text import Rule
from atlaspack.tools.init.thumbnails import SIDE, Thumbnail
from atlaspack.tools.toml_text import toml_value
from atlaspack.util.globs import folders_of
from atlaspack.util.text import counted

_MOST_COMPARED = 40  # files of one sequence
_LEAST_PIXELS = 64  # a spark of fewer pixels may change altogether from frame to frame
_SMOOTH = 0.75  # neighbours that differ this much less than other pairs are in the order of a movement
_ODD_JUMP = 1.1
_PLAIN_JUMP = 1.5  # frames that were saved trimmed differ in size too, but seldom by this much
_ODD_SHARE = 0.2
_ALIKE = 0.5  # a correlation of light and dark
_SAME_PICTURE = 0.9
_SAME_OUTLINE = 0.1
_OTHER_COLOR = 40  # of 255, in the average colour
_LONGEST_FLASH = 5  # in so few frames, the streak of a sword can change the colours of most
_COMPANY = 3  # so many sequences make a habit of their folder
_MOST_OF_A_FOLDER = 0.6


class Verdict(IntEnum):
    ANIMATION = 0
    PERHAPS_STILLS = 1
    STILLS = 2


class _Run(NamedTuple):
    """The files of a sequence, as they play."""

    files: list[str]
    numbers: list[int | None]
    thumbnails: list[Thumbnail]


class _Changes(NamedTuple):
    """How much a file usually differs from the next."""

    is_smooth: bool
    outline: float  # the share of the covered area that only one of them covers
    color: float
    likeness: float  # a correlation, where both are drawn


def stills_rules(readings: Readings, thumbnails: dict[str, Thumbnail], tree: Tree) -> list[Rule]:
    """`readings` are those of the files that no pattern or rule speaks of."""
    as_stills = {name: read_name(name.rpartition(".")[0], numbered=False) for name in readings}
    runs = _runs(readings, as_stills, thumbnails)
    odd = {run.files[0] for run in _with_unrelated_sizes(runs)}
    verdicts = _with_company(runs, [Verdict.STILLS if run.files[0] in odd else _verdict(run) for run in runs])
    # A rule may take a file that it does not change.
    harmless = {name for name, reading in readings.items() if reading == as_stills[name]}
    rules = []
    for verdict in (Verdict.STILLS, Verdict.PERHAPS_STILLS):
        chosen = [run.files for run, found in zip(runs, verdicts, strict=True) if found == verdict]
        names = {name for files in chosen for name in files if readings[name].number is not None}
        harmless |= names
        if globs := globs_for(names, tree, may_take=harmless):
            longest = max(chosen, key=len)
            rule = Rule(
                remark=f"The numbers in {counted(len(names), 'name')} count stills, and not frames.",
                example=f"{toml_value(longest[0])} and {toml_value(longest[1])} do not animate.",
                match=globs,
                values={"stills": True},
                is_sure=verdict == Verdict.STILLS,
            )
            rules.append(rule)
    return rules


def _runs(readings: Readings, as_stills: Readings, thumbnails: dict[str, Thumbnail]) -> list[_Run]:
    """The sequences that `stills = true` would take apart."""
    groups: dict[SequenceKey, list[str]] = {}
    for name in sorted(readings.keys() & thumbnails, key=lambda name: (_order(readings[name]), name)):
        groups.setdefault(key_of(readings[name]), []).append(name)
    return [
        _Run(files, [readings[name].number for name in files], [thumbnails[name] for name in files])
        for _, files in sorted(groups.items())
        if readings[files[0]].number != readings[files[-1]].number
        # As a still, brick1 would be read into the sequence of brick1_1 and brick1_2.
        and not any(readings[name].number is not None and key_of(as_stills[name]) in groups for name in files)
    ]


def _order(reading: Reading) -> int:
    return -1 if reading.number is None else reading.number


def _verdict(run: _Run) -> Verdict:
    """From the files alone, without the rest of their folder."""
    if max(thumbnail.size.area for thumbnail in run.thumbnails) < _LEAST_PIXELS:
        return Verdict.ANIMATION
    changes = _changes([thumbnail.pixels for thumbnail in run.thumbnails[:_MOST_COMPARED]])
    if changes.is_smooth:
        return Verdict.ANIMATION
    is_recolored, is_unlike = changes.color > _OTHER_COLOR, changes.likeness < _ALIKE
    if is_recolored and is_unlike and len(run.files) > _LONGEST_FLASH:
        return Verdict.STILLS
    signs = (
        _counts_like_variants(run),
        _size_jump(run) > _ODD_JUMP,
        is_recolored and changes.likeness < _SAME_PICTURE,
        is_unlike and changes.outline < _SAME_OUTLINE and len(run.files) > 2,
    )
    return Verdict.PERHAPS_STILLS if any(signs) else Verdict.ANIMATION


def _with_unrelated_sizes(runs: list[_Run]) -> list[_Run]:
    """The runs whose sizes jump about, unless they are only the extremes among trimmed animations."""
    varied = [
        run for run in runs if not run.thumbnails[0].size == run.thumbnails[1].size == run.thumbnails[-1].size
    ]
    odd = [run for run in varied if _size_jump(run) >= _PLAIN_JUMP and not _grows_or_shrinks(run)]
    return odd if len(odd) >= _ODD_SHARE * len(varied) else []


def _size_jump(run: _Run) -> float:
    """The usual ratio between the widths or the heights of neighbours, whichever differ more."""
    ratios = sorted(max(map(_ratio, one.size, other.size)) for one, other in pairwise(run.thumbnails))
    return sqrt(ratios[len(ratios) // 2] * ratios[(len(ratios) - 1) // 2])


def _ratio(one: int, other: int) -> float:
    """A pixel or two is no difference, however small the frames are."""
    return max(1, (max(one, other) - 2) / min(one, other))


def _grows_or_shrinks(run: _Run) -> bool:
    """As an explosion does."""
    areas = [thumbnail.size.area for thumbnail in run.thumbnails]
    return len(areas) > 2 and sorted(areas) in (areas, areas[::-1])


def _counts_like_variants(run: _Run) -> bool:
    """rock, rock2, rock3: the first had no number, because nobody planned a second."""
    return run.numbers[0] is None and (run.numbers[1] or 0) > 1


def _with_company(runs: list[_Run], verdicts: list[Verdict]) -> list[Verdict]:
    """Doubtful files are stills in a folder of doubtful files, if several there have a stronger sign."""
    total: Counter[str] = Counter()
    doubtful: Counter[str] = Counter()
    strong: Counter[str] = Counter()
    for run, verdict in zip(runs, verdicts, strict=True):
        folders = folders_of(run.files[0])
        total.update(folders)
        if verdict > Verdict.ANIMATION:
            doubtful.update(folders)
            if verdict == Verdict.STILLS or _counts_like_variants(run):
                strong.update(folders)
    of_stills = {
        folder
        for folder, count in strong.items()
        if count >= _COMPANY and 3 * count >= doubtful[folder] >= _MOST_OF_A_FOLDER * total[folder]
    }
    return [
        Verdict.STILLS
        if verdict == Verdict.PERHAPS_STILLS and of_stills.intersection(folders_of(run.files[0]))
        else verdict
        for run, verdict in zip(runs, verdicts, strict=True)
    ]


def _changes(thumbnails: list[bytes]) -> _Changes:
    count = len(thumbnails)
    pixels = np.frombuffer(b"".join(thumbnails), np.uint8).reshape(count, SIDE * SIDE, 4).astype(np.float32)
    colors, alpha = pixels[:, :, :3], pixels[:, :, 3] / 255
    is_smooth = False
    if count > 3:
        distances = np.abs(pixels[:, None] - pixels[None]).mean((2, 3))
        is_smooth = np.diag(distances, 1).mean() <= _SMOOTH * distances[np.triu_indices(count, 2)].mean()
    tiny = 1e-3  # keeps an empty or flat picture from dividing by zero
    average = colors.sum(1) / (alpha.sum(1)[:, None] + tiny)
    light = colors.mean(2) / (alpha + tiny) - average.mean(1)[:, None]
    shared = np.minimum(alpha[1:], alpha[:-1])
    spread = np.sqrt((shared * light[1:] ** 2).sum(1) * (shared * light[:-1] ** 2).sum(1))
    outline = 1 - (shared.sum(1) + tiny) / (np.maximum(alpha[1:], alpha[:-1]).sum(1) + tiny)
    return _Changes(
        is_smooth=bool(is_smooth),
        outline=float(np.median(outline)),
        color=float(np.median(np.abs(average[1:] - average[:-1]).max(1))),
        likeness=float(np.median(((shared * light[1:] * light[:-1]).sum(1) + tiny) / (spread + tiny))),
    )
