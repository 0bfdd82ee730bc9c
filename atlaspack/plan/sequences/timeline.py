"""A sequence's frames, and how they are played."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from atlaspack.config.rules import SequenceRule
from atlaspack.errors import MAX_FRAMES, AtlasError
from atlaspack.plan.records import with_events, with_marks
from atlaspack.records import ClipFrame, DataValue


class Timeline(NamedTuple):
    frames: list[ClipFrame]  # before `order`, `reverse`, `play` and `repeat`
    order: tuple[int, ...] | None = None
    order_rule: str = ""  # the label of the rule that gave `order`
    reverse: bool = False
    play: str = "loop"
    repeat: int = 0  # how often it plays before it ends; 0 leaves that to `play`
    next: str | None = None
    next_rule: str = ""  # the label of the rule that gave `next`
    data: Mapping[str, DataValue] = {}


def with_rules(timeline: Timeline, rules: Iterable[SequenceRule], label: str) -> Timeline:
    """`label` names the sequence in an error."""
    for rule in rules:
        frames = with_events(with_marks(timeline.frames, rule, label), rule, label)
        if rule.duration:
            durations = rule.duration.for_frames(len(frames), rule.origin, label)
            frames = [frame._replace(duration=ms) for frame, ms in zip(frames, durations, strict=True)]
        timeline = with_playback(timeline._replace(frames=frames, data={**timeline.data, **rule.data}), rule)
    return timeline


def with_playback(timeline: Timeline, rule: SequenceRule) -> Timeline:
    if rule.order:
        timeline = timeline._replace(order=rule.order, order_rule=rule.origin.label)
    if rule.reverse is not None:
        timeline = timeline._replace(reverse=rule.reverse)
    if rule.play:
        timeline = timeline._replace(play=rule.play, next=timeline.next if rule.play == "pingpong" else None)
    if rule.repeat is not None:
        timeline = timeline._replace(repeat=rule.repeat)
    if rule.next:
        timeline = timeline._replace(next=rule.next, next_rule=rule.origin.label)
    return timeline


def played_frames(timeline: Timeline, label: str) -> list[ClipFrame]:
    return [timeline.frames[position] for position in playing_order(timeline, label)]


def playing_order(timeline: Timeline, label: str) -> list[int]:
    """The frames' positions as they play: after `order`, `reverse`, ping-pong and `repeat`."""
    count = len(timeline.frames)
    if timeline.order and max(timeline.order) >= count:
        raise AtlasError(
            f"{timeline.order_rule}.order: there is no frame {max(timeline.order)}; "
            f"{label} has frames 0 to {count - 1}"
        )
    positions = list(timeline.order or range(count))
    if timeline.reverse:
        positions.reverse()
    if timeline.play == "pingpong":
        positions += positions[-2:0:-1]
    passes = timeline.repeat or 1
    if (steps := len(positions) * passes) > MAX_FRAMES:
        raise AtlasError(f"{label} plays {steps:,} frames, but the limit is {MAX_FRAMES:,}")
    return positions * passes
