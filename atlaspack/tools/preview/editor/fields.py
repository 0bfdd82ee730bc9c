"""A frame's values by the keys of the rules that set them, such as "anchor" and "boxes.hit"."""

from atlaspack.config.rules import VISIBLE
from atlaspack.records import ClipFrame, Marks


def frame_fields(frame: ClipFrame) -> dict[str, object]:
    """Without what a marker layer sets."""
    events = {f"events.{name}": True for name in frame.events}
    return {"duration": frame.duration, **mark_fields(frame.marks), **events}


def mark_fields(marks: Marks) -> dict[str, object]:
    return {
        **({"anchor": marks.anchor} if marks.anchor else {}),
        **{f"points.{name}": point for name, point in marks.points.items()},
        **{f"boxes.{name}": box for name, box in marks.boxes.items()},
        **{f"boxes.{name}": VISIBLE for name in marks.visible_boxes},
    }
