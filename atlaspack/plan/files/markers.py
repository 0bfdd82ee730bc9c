"""Marker layers: one pixel for each anchor or point, and any number for a box. Errors name no file."""

import re
from collections.abc import Mapping
from itertools import islice

from PIL import Image, ImageChops

from atlaspack.config.rules import Marker, MarkerColors
from atlaspack.errors import AtlasError, raise_all
from atlaspack.imaging.readers import Header, read_header, read_steps
from atlaspack.records import FrameSource, InputFile, Marks
from atlaspack.util.geometry import FloatRect, Point, Rect

_MAX_PROBLEMS = 5  # a layer with a background has a wrong pixel everywhere


def marker_names(file_name: str, tables: list[MarkerColors]) -> dict[str, Marker]:
    """The name of each colour for one file. A deeper folder's table wins, by colour and by name."""
    names: dict[str, Marker] = {}
    for table in tables:
        if file_name.startswith(table.folder):
            names = {color: name for color, name in names.items() if name not in table.names.values()}
            names |= table.names
    return names


def read_markers(
    layer: InputFile, frame_sources: list[FrameSource], frame_header: Header, names: Mapping[str, Marker]
) -> list[Marks]:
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
    points: list[dict[str, Point]] = [{} for _ in frame_sources]
    boxes: list[dict[str, FloatRect]] = [{} for _ in frame_sources]
    problems: list[str] = []
    for step, image in enumerate(read_steps(data)):
        areas = {
            index: frame_source.cut or Rect(0, 0, *file_size)
            for index, frame_source in enumerate(frame_sources)
            if header.steps == 1 or frame_source.step == step
        }
        unread = _read_boxes(image, names, [(area, boxes[index]) for index, area in areas.items()])
        marked = [(area, points[index]) for index, area in areas.items()]
        pixels = image.tobytes()
        max_pixels = len(marked) * len(names) + _MAX_PROBLEMS
        for painted in islice(re.finditer(rb"[^\0]", unread.tobytes()), max_pixels):
            y, x = divmod(painted.start(), file_size.w)
            color = f"#{pixels[painted.start() * 4 : painted.start() * 4 + 3].hex()}"
            if problem := _add_mark(x, y, color, names, marked):
                problems.append(f"the pixel at {x}, {y} is {color}, {problem}")
                if len(problems) == _MAX_PROBLEMS:
                    raise_all(problems)
    raise_all(problems)
    return [
        Marks(anchor=own.pop("anchor", None), points=own, boxes=own_boxes)
        for own, own_boxes in zip(points, boxes, strict=True)
    ]


def _read_boxes(
    image: Image.Image, names: Mapping[str, Marker], frames: list[tuple[Rect, dict[str, FloatRect]]]
) -> Image.Image:
    """Add its boxes to each frame. Returns the layer's alpha without the pixels that made them."""
    unread = image.getchannel("A")
    for color, marker in names.items():
        if marker.is_box:
            mask = _pixels_of_color(image, color)
            for area, boxes in frames:
                part = mask.crop(area.corners)
                if bounds := part.getbbox():
                    left, top, right, bottom = bounds
                    boxes[marker.name] = FloatRect(left, top, right - left, bottom - top)
                    unread.paste(0, area.corners, part)
    return unread


def _pixels_of_color(image: Image.Image, color: str) -> Image.Image:
    """A mask of the painted pixels that have this colour, whatever their alpha."""
    *bands, alpha = image.split()
    mask = alpha.point([0] + [255] * 255)
    for band, wanted in zip(bands, bytes.fromhex(color[1:]), strict=True):
        mask = ImageChops.darker(mask, band.point([255 * (value == wanted) for value in range(256)]))
    return mask


def _add_mark(
    x: int, y: int, color: str, names: Mapping[str, Marker], frames: list[tuple[Rect, dict[str, Point]]]
) -> str | None:
    """Add the pixel to each frame that it lies in. Returns what is wrong with it, if anything."""
    if color not in names:
        known = ", ".join(f"{name} = {known}" for known, name in names.items()) or "it is empty"
        return f"which is not in [markers] ({known}); add it there, or erase the pixel"
    name = names[color].name  # a box's pixel is only left if no frame holds it
    holders = [
        (area, marks) for area, marks in frames if 0 <= x - area.x < area.w and 0 <= y - area.y < area.h
    ]
    for area, marks in holders:
        if first := marks.get(name):
            return f"a second {name} after the one at {first.x + area.x}, {first.y + area.y}; erase one"
        marks[name] = Point(x - area.x, y - area.y)
    return None if holders else "but lies outside every frame of the sheet; move or erase it"
