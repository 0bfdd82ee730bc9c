"""Marker layers: one painted pixel for each anchor or point. Errors name no file."""

import re
from collections.abc import Mapping
from itertools import islice

from atlaspack.config.rules import MarkerColors
from atlaspack.errors import AtlasError, raise_all
from atlaspack.imaging.readers import Header, read_header, read_steps
from atlaspack.records import FrameSource, InputFile
from atlaspack.util.geometry import Point, Rect

_MAX_PROBLEMS = 5  # a layer with a background has a wrong pixel everywhere


def marker_names(file_name: str, tables: list[MarkerColors]) -> dict[str, str]:
    """The name of each colour for one file. A deeper folder's table wins, by colour and by name."""
    names: dict[str, str] = {}
    for table in tables:
        if file_name.startswith(table.folder):
            names = {color: name for color, name in names.items() if name not in table.names.values()}
            names |= table.names
    return names


def read_markers(
    layer: InputFile, frame_sources: list[FrameSource], frame_header: Header, names: Mapping[str, str]
) -> list[dict[str, Point]]:
    """The marks of each frame of one file. `names` gives the name of each "#rrggbb" colour."""
    data = layer.read()
    header = read_header(data)
    file_size, steps = frame_header.size, frame_header.steps
    frame_file = frame_sources[0].source.file.name
    if header.size != file_size:
        raise AtlasError(
            f"the marker layer is {header.size}, but {frame_file} is {file_size}; give both the same size"
        )
    if header.steps not in (1, steps):
        raise AtlasError(f"the marker layer has {header.steps} frames, but {frame_file} has {steps}")
    marks: list[dict[str, Point]] = [{} for _ in frame_sources]
    problems: list[str] = []
    for step, image in enumerate(read_steps(data)):
        marked = [
            (frame_source.cut or Rect(0, 0, *file_size), found)
            for frame_source, found in zip(frame_sources, marks, strict=True)
            if header.steps == 1 or frame_source.step == step
        ]
        pixels = image.tobytes()
        max_pixels = len(marked) * len(names) + _MAX_PROBLEMS
        for painted in islice(re.finditer(rb"[^\0]", pixels[3::4]), max_pixels):
            y, x = divmod(painted.start(), file_size.w)
            color = f"#{pixels[painted.start() * 4 : painted.start() * 4 + 3].hex()}"
            if problem := _add_mark(x, y, color, names, marked):
                problems.append(f"the pixel at {x}, {y} is {color}, {problem}")
                if len(problems) == _MAX_PROBLEMS:
                    raise_all(problems)
    raise_all(problems)
    return marks


def _add_mark(
    x: int, y: int, color: str, names: Mapping[str, str], frames: list[tuple[Rect, dict[str, Point]]]
) -> str | None:
    """Add the pixel to each frame that it lies in. Returns what is wrong with it, if anything."""
    if color not in names:
        known = ", ".join(f"{name} = {known}" for known, name in names.items()) or "it is empty"
        return f"which is not in [markers] ({known}); add it there, or erase the pixel"
    name = names[color]
    holders = [
        (area, marks) for area, marks in frames if 0 <= x - area.x < area.w and 0 <= y - area.y < area.h
    ]
    for area, marks in holders:
        if first := marks.get(name):
            return f"a second {name} after the one at {first.x + area.x}, {first.y + area.y}; erase one"
        marks[name] = Point(x - area.x, y - area.y)
    return None if holders else "but lies outside every frame of the sheet; move or erase it"
