"""Numbered files whose names or sizes show that they are not an animation."""

from itertools import pairwise
from math import sqrt

from atlaspack.plan.input_frames import Clip
from atlaspack.plan.schemes.records import Groups, in_order
from atlaspack.util.geometry import Size

# Frames that were trimmed before they were saved differ in size too, but seldom by this much.
_PLAIN_JUMP = 1.6
_LEAST_LETTERS = 2


def has_lettered_siblings(clips: list[Clip], groups: Groups) -> bool:
    """Whether the count starts late and letters go on with it, as in the cards 2 to 10, J, Q and K."""
    reading = clips[0].reading
    if (reading.number or 0) < 2 or len(clips) < 3 or any((clip.reading.number or 0) < 2 for clip in clips):
        return False
    siblings = [
        groups.get((reading.set, f"{reading.animation}{separator}{letter}", reading.orientation))
        for separator in ("", "_", "-", " ")
        for letter in "ABCDFGHIJKLMOPQRTUVXYZabcdfghijklmopqrtuvxyz"  # without the compass points
    ]
    return (
        sum(bool(sibling and size_of(sibling[0]) == size_of(clips[0])) for sibling in siblings)
        >= _LEAST_LETTERS
    )


def has_unrelated_sizes(clips: list[Clip]) -> bool:
    """Whether the sizes jump about. Those of an explosion only grow, or only shrink."""
    if size_of(clips[0]) == size_of(clips[1]) == size_of(clips[-1]) or size_jump(clips) < _PLAIN_JUMP:
        return False
    areas = [size_of(clip).area for clip in in_order(clips)]
    return len(areas) < 4 or sorted(areas) not in (areas, areas[::-1])


def size_jump(clips: list[Clip]) -> float:
    """The usual ratio between the widths or the heights of neighbours, whichever differ more."""
    sizes = map(size_of, in_order(clips))
    ratios = sorted(max(a.w / b.w, b.w / a.w, a.h / b.h, b.h / a.h) for a, b in pairwise(sizes))
    return sqrt(ratios[len(ratios) // 2] * ratios[(len(ratios) - 1) // 2])


def size_of(clip: Clip) -> Size:
    return clip.frames[0].frame_source.size
