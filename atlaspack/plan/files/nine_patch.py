"""Android's nine-patch files, whose outermost pixels are guides."""

from typing import NamedTuple

from atlaspack import lazy
from atlaspack.imaging.readers import Header, read_steps
from atlaspack.records import InputFile, Marks
from atlaspack.util.geometry import FloatRect, Rect

_GUIDE = b"\0\0\0\xff"
_OPTICAL_BOUND = b"\xff\0\0\xff"  # Android allows it at the bottom and on the right; it means nothing here


class NinePatch(NamedTuple):
    area: Rect  # the art inside the border
    marks: Marks
    has_gaps: bool  # a guide has several runs, which one nine-slice cannot express


def read_nine_patch(file: InputFile, header: Header) -> NinePatch | None:
    """None unless the border holds only guide pixels, with some at the top and some on the left."""
    w, h = header.size
    if header.steps > 1 or min(w, h) < 3:
        return None
    image = next(read_steps(file.read()))
    sides = []
    for side in (Rect(0, 0, w, 1), Rect(0, 0, 1, h), Rect(0, h - 1, w, 1), Rect(w - 1, 0, 1, h)):
        guide = _guide(lazy.pixels.pixels_of(image, side), allows_red=bool(side.x or side.y))
        if guide is None:
            return None
        sides.append(guide)
    top, left, bottom, right = sides
    if not (top and left):
        return None
    area = Rect(1, 1, w - 2, h - 2)
    center = _between(top, left)
    # As in Android, a missing content guide is the same as the stretching one.
    boxes = {"content": FloatRect(*_between(bottom or top, right or left))} if bottom or right else {}
    return NinePatch(
        area=area,
        marks=Marks(nine_slice=center.insets_in(area.size), boxes=boxes),
        has_gaps=center.size != (len(top), len(left)),
    )


def _guide(side: bytearray, allows_red: bool) -> list[int] | None:
    """The positions of the guide pixels, counted from the art's edge. None if the side holds other pixels."""
    first, *pixels, last = (bytes(side[at : at + 4]) for at in range(0, len(side), 4))
    allowed = (_GUIDE, _OPTICAL_BOUND) if allows_red else (_GUIDE,)
    if first[3] or last[3] or any(pixel[3] and pixel not in allowed for pixel in pixels):
        return None
    return [position for position, pixel in enumerate(pixels) if pixel == _GUIDE]


def _between(columns: list[int], rows: list[int]) -> Rect:
    return Rect(columns[0], rows[0], columns[-1] - columns[0] + 1, rows[-1] - rows[0] + 1)
