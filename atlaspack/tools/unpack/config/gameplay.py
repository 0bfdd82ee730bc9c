"""Marks, events and data as the values of rules. What a rule could not hold is left out, with a note."""

import re
from collections.abc import Iterable
from typing import Any

from atlaspack.config.values import COORDINATE, MAX_CORNERS, MAX_DATA_NUMBER
from atlaspack.packed.records import PackedAtlas
from atlaspack.records import PackedFrame
from atlaspack.tools.unpack.config.sequences import NamedSequence
from atlaspack.util.geometry import tidy_number


def mark_values(atlas: PackedAtlas, frame: PackedFrame) -> dict[str, Any]:
    marks, (w, h) = frame.marks, frame.size
    values: dict[str, Any] = {}

    def leave_out(key: str) -> None:
        atlas.left_out.append(f"frame {frame.name!r} has a damaged {key!r}")

    if marks.anchor and _is_in_range(marks.anchor):
        values["anchor"] = list(map(tidy_number, marks.anchor))
    elif marks.anchor:
        leave_out("anchor")
    for key, named in (("points", marks.points), ("boxes", marks.boxes)):
        for name, numbers in named.items():
            if _is_name(name) and _is_in_range(numbers) and all(length >= 0 for length in numbers[2:]):
                values.setdefault(key, {})[name] = list(map(tidy_number, numbers))
            else:
                leave_out(f"{key}.{name}")
    if len(marks.outline) >= 3:  # a rule gives only the number of corners, and the build measures them again
        values["outline"] = min(len(marks.outline), MAX_CORNERS)
    elif marks.outline:
        leave_out("outline")
    if insets := marks.nine_slice:
        if min(insets) < 0 or insets.left + insets.right > w or insets.top + insets.bottom > h:
            atlas.left_out.append(f"frame {frame.name!r} has a nine-slice that does not fit it")
        else:
            values["nine_slice"] = list(insets)
    return values


def events_and_data(atlas: PackedAtlas, sequence: NamedSequence) -> dict[str, Any]:
    values: dict[str, Any] = {}

    def leave_out(key: str) -> None:
        atlas.left_out.append(f"the animation {'/'.join(sequence.key)!r} has a damaged {key!r}")

    for position, names in enumerate(sequence.events):
        for name in dict.fromkeys(names):
            if _is_name(name):
                values.setdefault("events", {}).setdefault(name, []).append(position)
            else:
                leave_out(f"events.{name}")
    for name, value in sequence.data:
        if _is_name(name) and (_is_text(value) if isinstance(value, str) else abs(value) <= MAX_DATA_NUMBER):
            values.setdefault("data", {})[name] = value
        else:
            leave_out(f"data.{name}")
    return values


def _is_in_range(numbers: Iterable[float]) -> bool:
    return all(abs(number) <= COORDINATE.schema["maximum"] for number in numbers)


def _is_name(name: str) -> bool:
    return bool(name) and _is_text(name)


def _is_text(text: str) -> bool:
    return not re.search("[\ud800-\udfff]", text)
