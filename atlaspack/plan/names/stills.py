"""Numbered files whose names or sizes show that they are not an animation."""

from itertools import pairwise
from math import sqrt

from atlaspack.plan.names.records import Groups, in_order
from atlaspack.plan.records import Clip
from atlaspack.util.geometry import Size

# Frames that were trimmed before they were saved differ in size too, but seldom by this much.
_PLAIN_JUMP = 1.5
_ODD_SHARE = 0.2
_LEAST_LETTERS = 2


def numbered_sequences(groups: Groups) -> list[list[Clip]]:
    """Those that `stills = true` would take apart."""
    return [
        clips
        for clips in groups.values()
        if len(clips) > 1 and clips[0].reading.number != clips[-1].reading.number
    ]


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


def with_unrelated_sizes(numbered: list[list[Clip]]) -> list[list[Clip]]:
    """The sequences whose sizes jump about, unless they are only the extremes among trimmed animations."""
    varied = [clips for clips in numbered if not size_of(clips[0]) == size_of(clips[1]) == size_of(clips[-1])]
    odd = [clips for clips in varied if size_jump(clips) >= _PLAIN_JUMP and not _grows_or_shrinks(clips)]
    return odd if len(odd) >= _ODD_SHARE * len(varied) else []


def size_jump(clips: list[Clip]) -> float:
    """The usual ratio between the widths or the heights of neighbours, whichever differ more."""
    sizes = map(size_of, in_order(clips))
    ratios = sorted(max(_ratio(a.w, b.w), _ratio(a.h, b.h)) for a, b in pairwise(sizes))
    return sqrt(ratios[len(ratios) // 2] * ratios[(len(ratios) - 1) // 2])


def size_of(clip: Clip) -> Size:
    return clip.frames[0].frame_source.size


def _ratio(one: int, other: int) -> float:
    """A pixel or two is no difference, however small the frames are."""
    return max(1, (max(one, other) - 2) / min(one, other))


def _grows_or_shrinks(clips: list[Clip]) -> bool:
    """As an explosion does."""
    areas = [size_of(clip).area for clip in in_order(clips)]
    return len(areas) > 2 and sorted(areas) in (areas, areas[::-1])
