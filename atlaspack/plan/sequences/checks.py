"""Mistakes that only show when all sequences are known."""

from collections import Counter
from collections.abc import Iterator
from heapq import nsmallest

from atlaspack.errors import MAX_FRAMES, AtlasError, AtlasWarning
from atlaspack.plan.hints import Hints
from atlaspack.plan.records import Clip
from atlaspack.plan.sequences.drafts import Draft, DraftKey
from atlaspack.plan.sequences.selection import Drafts
from atlaspack.plan.sequences.timeline import playing_order
from atlaspack.records import DEFAULT
from atlaspack.util.text import counted

_SAME_ON_DISK = "differ only in case, which Windows and macOS do not tell apart"


def next_animation(draft: Draft, drafts: Drafts, hints: Hints) -> str | None:
    """The animation that plays after this one, as its set spells it. May add a warning to the draft."""
    timeline = draft.timeline
    if timeline.next is None:
        return None if timeline.play == "once" or timeline.repeat else draft.animation
    folded = timeline.next.casefold()
    sets = (draft.set, DEFAULT)  # where a runtime looks
    name = next(filter(None, (drafts.animations.get(set_name, {}).get(folded) for set_name in sets)), None)
    if name is None:
        known = drafts.animations[draft.set].values()
        hint = hints.did_you_mean(timeline.next, draft.set, lambda: sorted(known))
        hint = hint or f"; it has {', '.join(nsmallest(12, known))}"
        raise AtlasError(f"{timeline.next_rule}.next: the set {draft.set} has no '{timeline.next}'{hint}")
    playable = (
        DraftKey(set=set_name, animation=folded, orientation=orientation) in drafts.current
        for set_name in sets
        for orientation in (draft.orientation, DEFAULT)
    )
    if draft.orientation != DEFAULT and not any(playable):
        message = f"{draft.label} is followed by {name}, which has no orientation {draft.orientation}"
        draft.warnings.append(AtlasWarning("next", f"{timeline.next_rule}.next: {message}"))
    return name


def check_repeats(drafts: list[Draft]) -> None:
    """`repeat` is unrolled, so one short rule for many sequences could fill the memory."""
    steps = 0
    for draft in drafts:
        if draft.timeline.repeat:
            steps += len(playing_order(draft.timeline, draft.label))
            if steps > MAX_FRAMES:
                raise AtlasError(
                    f"with {draft.label}, the sequences that repeat play {steps:,} frames, but the limit "
                    f"is {MAX_FRAMES:,}; lower repeat, or let them loop"
                )


def sequence_warnings(clips: list[Clip], drafts: list[Draft]) -> list[AtlasWarning]:
    """The warnings of all drafts, without those that a rule allows."""
    _compare_frame_counts(drafts)
    warnings = [warning for draft in drafts for warning in draft.warnings if warning.code not in draft.allow]
    files = [clip.file_name for clip in clips if "case" not in clip.allow]
    warnings += [AtlasWarning("case", f"{a} and {b} {_SAME_ON_DISK}") for a, b in _case_twins(files)]
    file_of_set: dict[str, str] = {}
    for draft in drafts:
        if "case" not in draft.allow:
            file_of_set.setdefault(draft.set, draft.files[0])
    return warnings + [
        AtlasWarning(
            "case", f"the sets {a} and {b} {_SAME_ON_DISK}; see {file_of_set[a]} and {file_of_set[b]}"
        )
        for a, b in _case_twins(list(file_of_set))
    ]


def _compare_frame_counts(drafts: list[Draft]) -> None:
    animations: dict[tuple[str, str], list[Draft]] = {}
    for draft in drafts:
        if draft.orientation != DEFAULT:
            animations.setdefault((draft.set, draft.animation), []).append(draft)
    for orientations in animations.values():
        counts = [len(draft.timeline.frames) for draft in orientations]
        if len(set(counts)) > 1:
            tally = Counter(counts)
            usual = max(tally, key=lambda count: (tally[count], count))
            example = orientations[counts.index(usual)].orientation
            for draft, count in zip(orientations, counts, strict=True):
                if count != usual:
                    message = (
                        f"{draft.label} has {counted(count, 'frame')}, but {example} has {usual}; "
                        f"its last frame is from {draft.timeline.frames[-1].file_name}"
                    )
                    draft.warnings.append(AtlasWarning("frame-count", message))


def _case_twins(names: list[str]) -> Iterator[tuple[str, str]]:
    """The pairs of names that differ only in letter case."""
    first: dict[str, str] = {}
    for name in dict.fromkeys(names):
        if (twin := first.setdefault(name.casefold(), name)) != name:
            yield twin, name
