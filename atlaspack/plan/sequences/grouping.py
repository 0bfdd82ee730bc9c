"""Joining the clips that share a set, an animation and an orientation into one draft each."""

from collections.abc import Iterator
from itertools import pairwise

from atlaspack.errors import AtlasWarning
from atlaspack.plan.records import Clip
from atlaspack.plan.sequences.drafts import Draft
from atlaspack.plan.sequences.timeline import Timeline
from atlaspack.util.text import natural_key, some


def group_clips(clips: list[Clip]) -> list[Draft]:
    """Animations that differ only in letter case are one, spelled as in the set's first file."""
    groups: dict[tuple[str, str, str], list[Clip]] = {}
    spellings: dict[tuple[str, str], str] = {}
    for clip in clips:
        reading = clip.reading
        animation = spellings.setdefault((reading.set, reading.animation.casefold()), reading.animation)
        groups.setdefault((reading.set, animation, reading.orientation), []).append(clip)
    return [_draft_of(*names, group) for names, group in groups.items()]


def _draft_of(set_name: str, animation: str, orientation: str, clips: list[Clip]) -> Draft:
    numbers = {clip.reading.number for clip in clips}
    duplicates = []
    if len(clips) > 1:
        clips.sort(key=_number)
    if len(numbers) < len(clips):
        duplicates = [(a, b) for a, b in pairwise(clips) if a.reading.number == b.reading.number]
        clips.sort(key=lambda clip: (_number(clip), natural_key(_name(clip))))
    frames = [frame for clip in clips for frame in clip.frames]
    timeline = Timeline(frames=frames, play="loop" if clips[-1].loops else "once")
    draft = Draft(set_name, animation, orientation, timeline)
    draft.allow = frozenset().union(*[clip.allow for clip in clips])
    if len(clips) > 1 or clips[0].reading.animation != animation:
        draft.warnings += _warnings(draft, clips, duplicates)
    return draft


def _warnings(draft: Draft, clips: list[Clip], duplicates: list[tuple[Clip, Clip]]) -> Iterator[AtlasWarning]:
    for first, second in duplicates:
        number = "no number" if first.reading.number is None else f"the number {first.reading.number}"
        message = f"{_name(first)} and {_name(second)} both have {number} in {draft.label}; both are kept"
        yield AtlasWarning("duplicate-number", message)
    if other := next((clip for clip in clips if clip.reading.animation != draft.animation), None):
        spelling = f"{_name(other)} spells '{draft.animation}' as '{other.reading.animation}'"
        yield AtlasWarning("case", f"{spelling}; they are one animation")
    if len(clips) > 2 and (holes := _holes(clips)):
        missing = some(
            [str(hole[0]) if hole[0] == hole[-1] else f"{hole[0]} to {hole[-1]}" for hole in holes]
        )
        before = next(clip for clip in clips if clip.reading.number == holes[0].start - 1)
        yield AtlasWarning("hole", f"{draft.label} has no frame {missing} after {before.file_name}")


def _holes(clips: list[Clip]) -> list[range]:
    """The numbers missing from a sequence that mostly counts by one. 10, 20, 30 has no holes."""
    numbers = sorted({number for clip in clips if (number := clip.reading.number) is not None})
    holes = [range(low + 1, high) for low, high in pairwise(numbers) if high - low > 1]
    return holes if 2 * len(holes) < len(numbers) else []


def _number(clip: Clip) -> int:
    return -1 if clip.reading.number is None else clip.reading.number


def _name(clip: Clip) -> str:
    return clip.frames[0].frame_source.name
