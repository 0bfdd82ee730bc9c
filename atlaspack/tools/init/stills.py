"""Telling numbered stills, such as cards and bricks, from the frames of an animation."""

from collections import Counter
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from atlaspack.plan.names.built_in import read_name
from atlaspack.plan.names.records import Groups, in_order, key_of, path_of
from atlaspack.plan.names.stills import (
    has_lettered_siblings,
    numbered_sequences,
    size_jump,
    size_of,
    with_unrelated_sizes,
)
from atlaspack.plan.records import Clip
from atlaspack.records import Reading
from atlaspack.tools.init.looks import SIDE, Look
from atlaspack.tools.init.scope import Tree, folder_of, globs_for
from atlaspack.tools.init.toml_text import Rule, toml
from atlaspack.util.globs import folders_of
from atlaspack.util.text import counted

_MOST_COMPARED = 40  # files of one sequence
_LEAST_PIXELS = 64  # a spark of fewer pixels may change altogether from frame to frame
_SMOOTH = 0.75  # neighbours that differ this much less than other pairs are in the order of a movement
_ODD_JUMP = 1.1
_ALIKE = 0.5  # a correlation of light and dark
_SAME_PICTURE = 0.9
_SAME_OUTLINE = 0.1
_OTHER_COLOR = 40  # of 255, in the average colour
_LONGEST_FLASH = 5  # in so few frames, the streak of a sword can change the colours of most
_COMPANY = 3  # so many sequences make a habit of their folder
_MOST_OF_A_FOLDER = 0.6


class Verdict(IntEnum):
    MOVEMENT = 0  # each file leads on to the next
    ANIMATION = 1  # nothing speaks against it
    PERHAPS_STILLS = 2
    STILLS = 3


class _Changes(NamedTuple):
    """How much a file usually differs from the next."""

    is_smooth: bool
    outline: float  # the share of the covered area that only one of them covers
    color: float
    likeness: float  # a correlation, where both are drawn


def verdict_of(clips: list[Clip], looks: dict[str, Look]) -> Verdict:
    """From the files alone, which are in order, without the rest of their folder."""
    thumbnails = [
        looks[clip.file_name].thumbnail for clip in clips[:_MOST_COMPARED] if clip.file_name in looks
    ]
    if len(thumbnails) < 2 or max(size_of(clip).area for clip in clips) < _LEAST_PIXELS:
        return Verdict.ANIMATION
    changes = _changes(thumbnails)
    if changes.is_smooth:
        return Verdict.MOVEMENT
    is_recolored, is_unlike = changes.color > _OTHER_COLOR, changes.likeness < _ALIKE
    if is_recolored and is_unlike and len(clips) > _LONGEST_FLASH:
        return Verdict.STILLS
    signs = (
        _counts_like_variants(clips),
        size_jump(clips) > _ODD_JUMP,
        is_recolored and changes.likeness < _SAME_PICTURE,
        is_unlike and changes.outline < _SAME_OUTLINE and len(clips) > 2,
    )
    return Verdict.PERHAPS_STILLS if any(signs) else Verdict.ANIMATION


def stills_rules(
    groups: Groups, readings: dict[str, Reading], looks: dict[str, Look], tree: Tree
) -> list[Rule]:
    """`groups` are the sequences that no pattern is written for."""
    numbered = [in_order(clips) for clips in numbered_sequences(groups)]
    numbered = [clips for clips in numbered if not any(_would_join(clip, groups) for clip in clips)]
    odd = {clips[0].file_name for clips in with_unrelated_sizes(numbered)}
    verdicts = [
        Verdict.STILLS
        if clips[0].file_name in odd or has_lettered_siblings(clips, groups)
        else verdict_of(clips, looks)
        for clips in numbered
    ]
    verdicts = _with_company(numbered, verdicts)
    # A rule may take a file that has no number, as that changes nothing.
    harmed = {name for names in tree.files.values() for name in names}
    harmed -= {name for name, reading in readings.items() if reading.number is None}
    rules = []
    for verdict in (Verdict.STILLS, Verdict.PERHAPS_STILLS):
        chosen = [clips for clips, found in zip(numbered, verdicts, strict=True) if found == verdict]
        names = {clip.file_name for clips in chosen for clip in clips if clip.reading.number is not None}
        harmed -= names
        if globs := globs_for(names, harmed.__contains__, tree):
            longest = max(chosen, key=len)
            rule = Rule(
                remark=f"The numbers in {counted(len(names), 'name')} count stills, and not frames.",
                example=f"{toml(longest[0].file_name)} and {toml(longest[1].file_name)} do not animate.",
                match=globs,
                key="stills",
                value=True,
                is_sure=verdict == Verdict.STILLS,
            )
            rules.append(rule)
    return rules


def _would_join(clip: Clip, groups: Groups) -> bool:
    """Whether, as a still, it would be read into another sequence: brick1 beside brick1_1 and brick1_2."""
    return clip.reading.number is not None and key_of(read_name(path_of(clip), numbered=False)) in groups


def _counts_like_variants(clips: list[Clip]) -> bool:
    """rock, rock2, rock3: the first had no number, because nobody planned a second."""
    return clips[0].reading.number is None and (clips[1].reading.number or 0) > 1


def _with_company(numbered: list[list[Clip]], verdicts: list[Verdict]) -> list[Verdict]:
    """Doubtful files are stills in a folder of doubtful files, if several there have a stronger sign."""
    total: Counter[str] = Counter()
    doubtful: Counter[str] = Counter()
    strong: Counter[str] = Counter()
    for clips, verdict in zip(numbered, verdicts, strict=True):
        folders = folders_of(folder_of(clips[0].file_name))
        total.update(folders)
        if verdict > Verdict.ANIMATION:
            doubtful.update(folders)
            if verdict == Verdict.STILLS or _counts_like_variants(clips):
                strong.update(folders)
    of_stills = {
        folder
        for folder, count in strong.items()
        if count >= _COMPANY and 3 * count >= doubtful[folder] >= _MOST_OF_A_FOLDER * total[folder]
    }
    return [
        Verdict.STILLS
        if verdict == Verdict.PERHAPS_STILLS and of_stills.intersection(folders_of(clips[0].file_name))
        else verdict
        for clips, verdict in zip(numbered, verdicts, strict=True)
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
