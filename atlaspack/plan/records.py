"""Frames as they are read from the source files, and the ways in which rules change them."""

from typing import NamedTuple

from atlaspack.config.rules import VISIBLE, FileRule, SequenceRule
from atlaspack.config.values import SPOTS, Anchor
from atlaspack.errors import AtlasError
from atlaspack.records import ClipFrame, Reading
from atlaspack.util.geometry import FloatRect, Point, Size


class Clip(NamedTuple):
    """The frames that one name puts into a sequence: a still, a sheet's cells, an animated file or a tag."""

    reading: Reading
    frames: list[ClipFrame]
    allow: frozenset[str]  # the warning codes that the file's rules silence
    loops: bool = True
    only_listed: bool = False  # it makes no sequence, and is only there for `frames` rules to list

    @property
    def file_name(self) -> str:
        return self.frames[0].frame_source.source.file.name


def anchor_in(size: Size, anchor: Anchor | None) -> Point | None:
    """The position of an anchor, which may be a word such as "center"."""
    if not isinstance(anchor, str):
        return anchor
    across, down = SPOTS[anchor]
    return Point(size.w * across // 2, size.h * down // 2)


def with_anchor(frame: ClipFrame, anchor: Anchor | None) -> ClipFrame:
    return frame._replace(marks=frame.marks._replace(anchor=anchor_in(frame.frame_source.size, anchor)))


def with_marks(frames: list[ClipFrame], rule: FileRule | SequenceRule, subject: str) -> list[ClipFrame]:
    """The frames with the rule's marks. `subject` names the frames in an error."""
    if rule.anchor:
        frames = list(map(with_anchor, frames, rule.anchor.for_frames(len(frames), rule.origin, subject)))
    for name, per_frame in rule.points.items():
        points = per_frame.for_frames(len(frames), rule.origin, subject)
        frames = [_with_point(frame, name, point) for frame, point in zip(frames, points, strict=True)]
    for name, per_frame in rule.boxes.items():
        boxes = per_frame.for_frames(len(frames), rule.origin, subject)
        frames = [_with_box(frame, name, box) for frame, box in zip(frames, boxes, strict=True)]
    if rule.outline is not None:
        frames = [
            frame._replace(marks=frame.marks._replace(outline_corners=rule.outline)) for frame in frames
        ]
    return frames


def with_events(frames: list[ClipFrame], rule: SequenceRule, subject: str) -> list[ClipFrame]:
    """Each of the rule's events fires on the frames that it lists, and on no others."""
    for name, positions in rule.events.items():
        if positions and max(positions) >= len(frames):
            raise AtlasError(
                f"{rule.origin.label}.events.{name}: there is no frame {max(positions)}; "
                f"{subject} has frames 0 to {len(frames) - 1}"
            )
        firing = set(positions)
        frames = [
            frame._replace(events=_with_name(frame.events, name, is_in=position in firing))
            for position, frame in enumerate(frames)
        ]
    return frames


def _with_name(names: tuple[str, ...], name: str, *, is_in: bool) -> tuple[str, ...]:
    return tuple(sorted({*names, name} if is_in else {*names} - {name}))


def _with_box(frame: ClipFrame, name: str, box: FloatRect | str | None) -> ClipFrame:
    """None removes the box."""
    boxes = {key: at for key, at in {**frame.marks.boxes, name: box}.items() if isinstance(at, FloatRect)}
    visible = _with_name(frame.marks.visible_boxes, name, is_in=box == VISIBLE)
    return frame._replace(
        marks=frame.marks._replace(boxes=dict(sorted(boxes.items())), visible_boxes=visible)
    )


def _with_point(frame: ClipFrame, name: str, point: Point | None) -> ClipFrame:
    """None removes the point."""
    points = {key: at for key, at in {**frame.marks.points, name: point}.items() if at}
    return frame._replace(marks=frame.marks._replace(points=points))


def mirrored(frame: ClipFrame, orientation: str) -> ClipFrame:
    """The mirror of a mirror is the first frame again, so names do not grow along a chain of rules."""
    original = frame.frame_source
    return frame._replace(
        frame_source=frame.mirror_of
        or original._replace(part=f"{original.part}#{orientation}", mirrored=True, tile=None),
        mirror_of=None if frame.mirror_of else original,
        marks=frame.marks.mirrored(original.size.w),
        painted=frame.painted.mirrored(original.size.w),
    )
