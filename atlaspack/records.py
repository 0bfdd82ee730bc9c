"""The frozen records that flow between the stages, in the order in which they arise."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from atlaspack.util.geometry import Insets, Point, Rect, Size

DEFAULT = "Default"  # the set, animation or orientation that nothing names


class InputFile(NamedTuple):
    name: str  # the path below SOURCE, with "/", in NFC
    path: str
    digest: str
    data: bytes | None  # held while there is room, so that most files are read once


class Source(NamedTuple):
    """An image file and the files that belong to it."""

    file: InputFile
    marker: InputFile | None = None
    companions: tuple[InputFile | None, ...] = ()  # one for each companion suffix


class Reading(NamedTuple):
    """What a name says."""

    set: str
    animation: str
    orientation: str
    number: int | None


class FrameSource(NamedTuple):
    """The recipe for some pixels. Frames that differ only in their anchor or points share one."""

    source: Source
    part: str  # what follows the file's name in the frame's: "", "#3", "#bullet", "#3#left"
    size: Size
    step: int = 0
    cut: Rect | None = None
    color_key: str | None = None
    key_corner: tuple[int, int] = (0, 0)
    mirrored: bool = False
    trim: bool = True
    extrude: int = 0
    nine_slice: Insets | None = None

    @property
    def name(self) -> str:
        return self.source.file.name + self.part

    @property
    def stays_upright(self) -> bool:
        return self.nine_slice is not None or any(self.source.companions)


class PlannedFrame(NamedTuple):
    name: str
    picture: int  # an index into the plan's pictures
    anchor: Point | None
    points: Mapping[str, Point]


class Step(NamedTuple):
    frame: str
    duration: float  # milliseconds


class Sequence(NamedTuple):
    set: str
    animation: str
    orientation: str
    next: str | None  # its own animation for a loop, None to hold the last frame
    steps: tuple[Step, ...]


class BaseFrame(NamedTuple):
    size: Size
    anchor: Point | None
    points: Mapping[str, Point]
    marked: Mapping[str, Point]  # from a marker layer, which wins over the two above


class Basis(NamedTuple):
    """A sequence as rules see it: before `order`, `reverse` and `play`."""

    frames: list[BaseFrame]
    played: list[int]  # for each step, an index into `frames`
    mirror_of: str | None  # an orientation
    files: list[str]  # a folder's rules reach the sequence if all of these lie below it


class Plan(NamedTuple):
    """The atlas without its pixels."""

    pictures: list[FrameSource]
    frames: dict[str, PlannedFrame]  # in natural name order
    sequences: list[Sequence]
    features: frozenset[str]  # which of FEATURES the user's files and rules make use of
    # By set, animation and orientation. Only the preview asks, so a build does not pay for them.
    bases: Callable[[], Mapping[tuple[str, str, str], Basis]] = dict


FEATURES = ("durations", "play-once", "next", "anchors", "points", "nine-slices")


class Sprite(NamedTuple):
    """Distinct trimmed pixels: what takes up room on a page."""

    size: Size
    layers: tuple[bytearray | None, ...]  # RGBA rows: the picture, then its companions
    extrude: int
    stays_upright: bool
    checksum: int  # of the first layer


class Cutout(NamedTuple):
    """How a picture is rebuilt from its sprite."""

    sprite: int
    offset: tuple[int, int]
    flipped: bool


class Place(NamedTuple):
    page: int
    rectangle: Rect  # the area covered, without the extrusion
    rotated: bool


class Layout(NamedTuple):
    pages: list[Size]
    places: list[Place]  # one for each picture


class Page(NamedTuple):
    """A row of the image table. Files are relative to the metadata file, with "/"."""

    file: str
    size: Size
    companions: Mapping[str, str]  # suffix to file


class Frame(NamedTuple):
    name: str
    image: int
    rectangle: Rect  # the area covered on the page: its sides are exchanged when rotated
    rotated: bool  # stored turned a quarter clockwise
    flipped: bool
    offset: tuple[int, int]  # of the trimmed pixels in the untrimmed frame
    size: Size  # untrimmed
    anchor: Point | None  # None where the user set none
    points: Mapping[str, Point]
    nine_slice: Insets | None

    @property
    def trimmed_size(self) -> Size:
        """The size of the kept pixels, upright."""
        _, _, w, h = self.rectangle
        return Size(h, w) if self.rotated else Size(w, h)


class Atlas(NamedTuple):
    """The finished atlas of one scale: all that an exporter sees."""

    name: str
    scale: float
    premultiplied: bool
    pages: list[Page]
    frames: dict[str, Frame]  # in natural name order
    sequences: list[Sequence]  # in natural order
