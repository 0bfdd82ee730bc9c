"""What a reader gives: the header, before any pixel is decoded, and then a picture for each step."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from atlaspack.util.geometry import Point, Rect, Size

if TYPE_CHECKING:
    from PIL.Image import Image


class Tag(NamedTuple):
    """A named animation inside a file."""

    name: str
    steps: tuple[int, ...]  # in playing order, with the direction and the repeats unrolled
    loops: bool


class SliceKey(NamedTuple):
    step: int  # it holds from this step until the slice's next key
    bounds: Rect  # empty where the slice is hidden
    center: Rect | None  # from the corner of the bounds
    pivot: Point | None  # from the corner of the bounds


class Slice(NamedTuple):
    """A named rectangle on the canvas."""

    name: str
    keys: tuple[SliceKey, ...]


class Layer(NamedTuple):
    """A layer or a group of layers."""

    path: str  # the names of its groups and its own, joined with "/"
    visible: bool  # its own eye is on, whatever those of its groups say
    is_group: bool = False
    group: int | None = None  # the position in `Header.layers` of the group that it is directly in


class Header(NamedTuple):
    width: int  # after the EXIF orientation is applied
    height: int
    steps: int = 1  # how many images the file holds
    durations: tuple[float | None, ...] = ()  # ms for each step, None for the default; empty for a still
    tags: tuple[Tag, ...] = ()
    slices: tuple[Slice, ...] = ()
    layers: tuple[Layer, ...] = ()  # each group comes before the layers in it
    why_no_layer_rules: str = ""  # the error for such a rule, if the file has layers that are not read

    @property
    def size(self) -> Size:
        return Size(self.width, self.height)


class Picture(NamedTuple):
    image: "Image"  # RGBA, with the values that the file stores
    profile: bytes = b""  # the ICC profile that says which colours those values mean
    inks: "Image | None" = None  # the CMYK samples of a file for print; `image` has only their rough colours


def header_of(size: Size, durations: Sequence[float | None] = ()) -> Header:
    """`durations` has one entry for each step. An animation of one step is a still."""
    if len(durations) > 1:
        return Header(width=size.w, height=size.h, steps=len(durations), durations=tuple(durations))
    return Header(size.w, size.h)
