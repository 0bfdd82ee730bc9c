"""Marks, events and data as the values of rules. What a rule could not hold is left out, with a note."""

from typing import Any

from atlaspack.config.values import MAX_DATA_NUMBER
from atlaspack.packed.records import PackedAtlas
from atlaspack.packed.usable import corners_of, is_in_range
from atlaspack.records import PackedFrame, PackedSequence
from atlaspack.util.geometry import tidy_number
from atlaspack.util.text import is_text


def mark_values(atlas: PackedAtlas, frame: PackedFrame) -> dict[str, Any]:
    marks, (w, h) = frame.marks, frame.size
    values: dict[str, Any] = {}

    def leave_out(key: str) -> None:
        atlas.left_out.append(f"frame {frame.name!r} has a damaged {key!r}")

    if marks.anchor and is_in_range(marks.anchor):
        values["anchor"] = list(map(tidy_number, marks.anchor))
    elif marks.anchor:
        leave_out("anchor")
    for key, named in (("points", marks.points), ("boxes", marks.boxes)):
        for name, numbers in named.items():
            if _is_name(name) and is_in_range(numbers) and all(length >= 0 for length in numbers[2:]):
                values.setdefault(key, {})[name] = list(map(tidy_number, numbers))
            else:
                leave_out(f"{key}.{name}")
    if corners := corners_of(marks):
        values["outline"] = corners
    elif marks.outline:
        leave_out("outline")
    if insets := marks.nine_slice:
        if min(insets) < 0 or insets.left + insets.right > w or insets.top + insets.bottom > h:
            leave_out("nine_slice")
        else:
            values["nine_slice"] = list(insets)
    return values


def tile_mark_values(atlas: PackedAtlas, tiles: list[PackedFrame]) -> dict[str, Any]:
    """For the one rule of a tileset, in which a list has a value for each tile."""
    marks = [mark_values(atlas, tile) for tile in tiles]
    values = {key: value for own in marks for key, value in own.items()}
    for key in values.keys() & {"points", "boxes"}:
        names = dict.fromkeys(name for own in marks for name in own.get(key, ()))
        values[key] = {name: one_or_all([own.get(key, {}).get(name, []) for own in marks]) for name in names}
    if "anchor" in values:
        values["anchor"] = one_or_all([own.get("anchor", [0, 0]) for own in marks])
    if "outline" in values:
        values["outline"] = max(own.get("outline", 0) for own in marks)
    return values


def one_or_all(values: list[Any]) -> Any:
    return values[0] if all(value == values[0] for value in values) else values


def events_and_data(atlas: PackedAtlas, sequence: PackedSequence) -> dict[str, Any]:
    values: dict[str, Any] = {}

    def leave_out(key: str) -> None:
        atlas.left_out.append(f"the animation {sequence.label!r} has a damaged {key!r}")

    for position, step in enumerate(sequence.steps):
        for name in dict.fromkeys(step.events):
            if _is_name(name):
                values.setdefault("events", {}).setdefault(name, []).append(position)
            else:
                leave_out(f"events.{name}")
    for name, value in sequence.data:
        if _is_name(name) and (is_text(value) if isinstance(value, str) else abs(value) <= MAX_DATA_NUMBER):
            values.setdefault("data", {})[name] = value
        else:
            leave_out(f"data.{name}")
    return values


def _is_name(name: str) -> bool:
    return bool(name) and is_text(name)
