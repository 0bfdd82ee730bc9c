"""From clips to the plan: every frame named, and every sequence resolved and checked."""

from functools import cache, partial

from atlaspack.config.rules import SequenceRule
from atlaspack.config.settings import DEFAULTS, Settings
from atlaspack.errors import AtlasError, AtlasWarning, raise_all
from atlaspack.plan.hints import Hints
from atlaspack.plan.limits import check_frame_count, checked_pixel_count
from atlaspack.plan.records import Clip
from atlaspack.plan.sequences.checks import check_repeats, next_animation, sequence_warnings
from atlaspack.plan.sequences.drafts import Draft
from atlaspack.plan.sequences.editable import editable_sequences
from atlaspack.plan.sequences.frame_names import FrameNames
from atlaspack.plan.sequences.grouping import group_clips
from atlaspack.plan.sequences.rules import apply_rules
from atlaspack.plan.sequences.selection import Drafts, FrameFinder
from atlaspack.plan.sequences.tilesets import planned_tilesets
from atlaspack.plan.sequences.timeline import played_frames
from atlaspack.records import NO_MARKS, FrameSource, Marks, Plan, PlannedFrame, Sequence, Step
from atlaspack.util.geometry import Point, tidy_number
from atlaspack.util.text import natural_key


def assemble(
    clips: list[Clip], rules: list[SequenceRule], settings: Settings
) -> tuple[Plan, list[AtlasWarning]]:
    names = FrameNames(
        prefix=settings.prefix or "",
        default_anchor=Point(0, 0) if settings.anchor == "top-left" else None,
    )
    all_frames = [frame for clip in clips for frame in clip.frames]
    grouped = [clip for clip in clips if not clip.only_listed]
    drafts = Drafts(group_clips(grouped), rules)
    warnings = apply_rules(drafts, rules, FrameFinder(all_frames, rules, names.plain_name))
    _resolve_all(drafts.all)

    # The sequence that a frame was read into comes first, so that it keeps the frame's plain name.
    final_drafts = sorted(drafts.current.values(), key=lambda draft: draft.is_made_by_rule)
    check_repeats(final_drafts)
    default_ms = tidy_number(1000 / settings.fps)
    sequences = _sequences(final_drafts, drafts, names, default_ms)
    if len(grouped) == len(clips):
        frame_sources, frames = names.finish(all_frames)
    else:
        frame_sources, frames = names.finish([frame for clip in grouped for frame in clip.frames])
        clips = _packed_clips(clips, frame_sources, warnings)
    pixels = checked_pixel_count(frame_sources, len(frames), settings.scales, settings.max_pixels)
    features = _features(list(frames.values()), sequences, rules, default_ms, settings.fps != DEFAULTS.fps)
    tilesets = planned_tilesets(frame_sources, names.plain_name)
    plan = Plan(
        frame_sources=frame_sources,
        frames=frames,
        sequences=sequences,
        features=features | {"tilesets"} if tilesets else features,
        editable=partial(editable_sequences, final_drafts, default_ms),
        tilesets=tilesets,
        pixels=pixels,
    )
    return plan, warnings + sequence_warnings(clips, final_drafts)


def _packed_clips(clips: list[Clip], packed: list[FrameSource], warnings: list[AtlasWarning]) -> list[Clip]:
    if not packed:
        raise AtlasError(
            *(warning.message for warning in warnings),
            f"{clips[0].frames[0].frame_source.source.file.path}: there is no frame to pack, because all "
            "files have only_listed = true and no [[sequences]] rule lists one in its frames",
        )
    files = {frame_source.source.file.name for frame_source in packed}
    return [clip for clip in clips if clip.file_name in files]


def _resolve_all(drafts: list[Draft]) -> None:
    problems: list[str] = []
    failed: set[Draft] = set()
    mirrored_frames = 0
    for draft in drafts:
        if draft.parent in failed:  # the parent's problem says it all
            failed.add(draft)
            continue
        try:
            draft.resolve()
        except AtlasError as error:
            problems += error.problems
            failed.add(draft)
            continue
        if draft.mirror_of and not draft.is_made_by_rule:
            mirrored_frames += len(draft.timeline.frames)
            check_frame_count(mirrored_frames)
    raise_all(problems)


def _sequences(
    final_drafts: list[Draft], drafts: Drafts, names: FrameNames, default_ms: float
) -> list[Sequence]:
    """In natural order. Their frames are added to `names`."""
    sequences = []
    problems: list[str] = []
    hints = Hints()
    for draft in final_drafts:
        try:
            if draft.timeline.order:  # a frame that `order` leaves out still takes the rules' anchor
                for frame in draft.timeline.frames:
                    names.add(frame, draft)
            steps = [
                Step(
                    frame=names.add(frame, draft), duration=frame.duration or default_ms, events=frame.events
                )
                for frame in played_frames(draft.timeline, draft.label)
            ]
            sequences.append(
                Sequence(
                    set=draft.set,
                    animation=draft.animation,
                    orientation=draft.orientation,
                    next=next_animation(draft, drafts, hints),
                    steps=tuple(steps),
                    data=tuple(sorted(draft.timeline.data.items())) if draft.timeline.data else (),
                )
            )
        except AtlasError as error:
            problems += error.problems
    raise_all(problems)
    sort_key = cache(natural_key)
    return sorted(sequences, key=lambda sequence: tuple(map(sort_key, sequence.key)))


def _features(
    frames: list[PlannedFrame],
    sequences: list[Sequence],
    rules: list[SequenceRule],
    default_ms: float,
    has_own_fps: bool,
) -> frozenset[str]:
    marked = [frame.marks for frame in frames if frame.marks is not NO_MARKS]
    boxed = [marks for marks in marked if marks.boxes or marks.visible_boxes]
    used = {
        "durations": has_own_fps or any(step.duration != default_ms for s in sequences for step in s.steps),
        "play-once": any(sequence.next is None for sequence in sequences),
        "next": any(sequence.next not in (None, sequence.animation) for sequence in sequences),
        "anchors": any(marks.anchor for marks in marked),
        "points": any(marks.points for marks in marked),
        "boxes": any(len(marks.boxes) + len(marks.visible_boxes) > _has_content(marks) for marks in boxed),
        "content boxes": any(map(_has_content, boxed)),
        "visible boxes": any(marks.visible_boxes for marks in boxed),
        "outlines": any(marks.outline_corners for marks in marked),
        "events": any(rule.events for rule in rules)
        and any(step.events for s in sequences for step in s.steps),
        "data": any(sequence.data for sequence in sequences),
        "nine-slices": any(marks.nine_slice for marks in marked),
    }
    return frozenset(feature for feature, is_used in used.items() if is_used)


def _has_content(marks: Marks) -> bool:
    return bool(marks.content or (marks.nine_slice and "content" in marks.visible_boxes))
