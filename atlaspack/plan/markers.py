"""Marker layers: one painted pixel for each anchor or point. Errors name no file."""

import re
from collections.abc import Mapping
from itertools import islice

from atlaspack.errors import AtlasError, raise_all
from atlaspack.imaging.readers import read_header, read_steps
from atlaspack.records import FrameSource, InputFile
from atlaspack.util.geometry import Point, Rect, Size

_MOST_PROBLEMS = 5  # a layer with a background has a wrong pixel everywhere


def read_markers(
    layer: InputFile, pictures: list[FrameSource], file_size: Size, names: Mapping[str, str]
) -> list[dict[str, Point]]:
    """The marks of each picture of one file. `names` gives the name of each "#rrggbb" colour."""
    data = layer.read()
    header = read_header(data)
    frame_file = pictures[0].source.file.name
    if (header.width, header.height) != file_size:
        raise AtlasError(
            f"the marker layer is {header.width}x{header.height}, but {frame_file} is {file_size}; "
            "give both the same size"
        )
    steps = max(picture.step for picture in pictures) + 1
    if header.steps not in (1, steps):
        raise AtlasError(f"the marker layer has {header.steps} frames, but {frame_file} has {steps}")
    marks: list[dict[str, Point]] = [{} for _ in pictures]
    problems: list[str] = []
    for step, image in enumerate(read_steps(data)):
        marked = [
            (picture.cut or Rect(0, 0, *file_size), found)
            for picture, found in zip(pictures, marks, strict=True)
            if header.steps == 1 or picture.step == step
        ]
        pixels = image.tobytes()
        most = len(marked) * len(names) + _MOST_PROBLEMS
        for painted in islice(re.finditer(rb"[^\0]", pixels[3::4]), most):
            y, x = divmod(painted.start(), file_size.w)
            color = f"#{pixels[painted.start() * 4 : painted.start() * 4 + 3].hex()}"
            if problem := _mark(x, y, color, names, marked):
                problems.append(f"the pixel at {x}, {y} is {color}, {problem}")
                if len(problems) == _MOST_PROBLEMS:
                    raise_all(problems)
    raise_all(problems)
    return marks


def _mark(
    x: int, y: int, color: str, names: Mapping[str, str], frames: list[tuple[Rect, dict[str, Point]]]
) -> str | None:
    """Note the pixel on each frame that it lies in, or say what is wrong with it."""
    if color not in names:
        known = ", ".join(f"{name} = {known}" for known, name in names.items()) or "it is empty"
        return f"which is not in [markers] ({known}); add it there, or erase the pixel"
    name = names[color]
    holders = [(box, marks) for box, marks in frames if 0 <= x - box.x < box.w and 0 <= y - box.y < box.h]
    for box, marks in holders:
        if first := marks.get(name):
            return f"a second {name} after the one at {first.x + box.x}, {first.y + box.y}; erase one"
        marks[name] = Point(x - box.x, y - box.y)
    return None if holders else "but lies in no frame of the sheet; move or erase it"
