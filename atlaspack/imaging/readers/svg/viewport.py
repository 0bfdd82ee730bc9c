"""The size of an SVG picture, and drawing it at another."""

import math
import re
from xml.etree.ElementTree import Element

from atlaspack.errors import AtlasError
from atlaspack.imaging.readers.refusals import check_size
from atlaspack.imaging.readers.svg.document import NAME, numbers_in
from atlaspack.util.geometry import FloatRect, Size, round_half_up

DPI = 96  # as in CSS
_PIXELS_IN = {"": 1, "px": 1, "in": DPI, "cm": DPI / 2.54, "mm": DPI / 25.4, "pt": DPI / 72, "pc": DPI / 6}
_PIXELS_IN |= {"em": 16, "ex": 8}
_UNIT = re.compile(r"[a-z%]*", re.IGNORECASE)


def natural_size(root: Element) -> Size:
    size = Size(*(max(1, round_half_up(side)) for side in _exact_size(root)))
    check_size(NAME, *size)
    return size


def stretch(root: Element, size: Size) -> None:
    """Change the outermost element so that the picture fills exactly this size."""
    width, height = _exact_size(root)
    box = view_box(root)
    if box is None:
        root.set("viewBox", f"0 0 {width} {height}")
    # A view box of another shape than the picture keeps its margins.
    if box is None or math.isclose(box.w * height, box.h * width, rel_tol=1e-4):
        root.set("preserveAspectRatio", "none")
    root.set("width", str(size.w))
    root.set("height", str(size.h))


def view_box(element: Element) -> FloatRect | None:
    numbers = numbers_in(element.get("viewBox", ""))
    return FloatRect(*numbers) if len(numbers) == 4 and min(numbers[2:]) > 0 else None


def length(text: str) -> float | None:
    """In pixels. None for a percentage, and for what is not a length."""
    numbers = numbers_in(text)
    unit = _UNIT.findall(text.strip()[::-1])[0][::-1].lower()
    return numbers[0] * _PIXELS_IN[unit] if len(numbers) == 1 and unit in _PIXELS_IN else None


def _exact_size(root: Element) -> tuple[float, float]:
    width, height = length(root.get("width", "")), length(root.get("height", ""))
    if box := view_box(root):
        if width is None:
            width = box.w if height is None else height * box.w / box.h
        if height is None:
            height = width * box.h / box.w
    if width is None or height is None or not (0 < width < math.inf and 0 < height < math.inf):
        raise AtlasError(f"this {NAME} file has no size; give its <svg> a width and a height, or a viewBox")
    return width, height
