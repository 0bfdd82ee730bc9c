"""The frozen records that flow between the stages, in the order in which they arise.

Most of them gain fields over time, so build and read them by keyword, and never unpack or slice one.
"""

from collections.abc import Callable, Hashable, Mapping
from typing import NamedTuple

from atlaspack.errors import AtlasError
from atlaspack.util.files import digest_of_art, read_bytes
from atlaspack.util.geometry import (
    FloatRect,
    Insets,
    Point,
    Rect,
    Size,
    Triangle,
    exact_number,
    rotated_size,
    round_half_up,
    round_up,
    tidy_number,
)
from atlaspack.util.text import file_word

DEFAULT = "Default"  # the name of a set, animation or orientation that the user did not name
FEATURES = (
    *("durations", "play-once", "next", "anchors", "points", "boxes", "outlines", "events", "data"),
    *("nine-slices", "content boxes", "tilesets"),
)
NINE_PATCH_ENDING = ".9.png"


# What `scan` finds.


class InputFile(NamedTuple):
    name: str  # the path below SOURCE, with "/", in NFC
    path: str
    digest: str
    data: bytes | None  # kept while there is room, so that most files are read once

    def read(self) -> bytes:
        """The same bytes that were hashed, so the lock never describes other art. Errors name no file."""
        if self.data is not None:
            return self.data
        try:
            data = read_bytes(self.path)
        except OSError as error:
            raise AtlasError(f"cannot be read ({error.strerror})") from None
        if digest_of_art(self.name, data) != self.digest:
            raise AtlasError("changed while it was being read; build again")
        return data


class Source(NamedTuple):
    """An image file and the files that belong to it."""

    file: InputFile
    marker: InputFile | None = None
    companions: tuple[InputFile | None, ...] = ()  # one for each companion suffix
    data: "SheetData | None" = None  # from its `frames_from` file


def is_normal_map(companion_suffix: str) -> bool:
    return "".join(filter(str.isalnum, companion_suffix)).lower() in ("n", "nrm", "norm", "normal", "normals")


# What `plan` makes of it.


class Reading(NamedTuple):
    """What a file's name says."""

    set: str
    animation: str
    orientation: str
    number: int | None


class Marks(NamedTuple):
    """All that is drawn on a frame, in pixels from the top-left corner of the untrimmed frame."""

    anchor: Point | None = None  # None where the user set none
    points: Mapping[str, Point] = {}
    nine_slice: Insets | None = None
    boxes: Mapping[str, FloatRect] = {}
    # A plan only asks for what depends on the pixels. It is measured at each scale, after mirroring.
    visible_boxes: tuple[str, ...] = ()  # the boxes that are the bounds of the visible pixels
    outline_corners: int = 0  # the most that the outline may have; 0 for no outline
    outline: tuple[Point, ...] = ()  # as measured, clockwise

    @property
    def content(self) -> FloatRect | None:
        """Where a nine-slice holds its text or other content."""
        return self.boxes.get("content") if self.nine_slice else None

    def mirrored(self, width: int) -> "Marks":
        def across(point: Point) -> Point:
            return Point(exact_number(width - point.x), point.y)

        def box_across(box: FloatRect) -> FloatRect:
            return box._replace(x=exact_number(width - box.x - box.w))

        insets = self.nine_slice
        return self._replace(
            anchor=self.anchor and across(self.anchor),
            points={name: across(point) for name, point in self.points.items()},
            nine_slice=insets and insets._replace(left=insets.right, right=insets.left),
            boxes={name: box_across(box) for name, box in self.boxes.items()},
        )

    def scaled(self, old: Size, new: Size, *, exact: bool = False) -> "Marks":
        """By the ratio of the rounded sizes, so that a point stays on its pixel, and an edge on the edge.

        `exact` is for marks that will be scaled again, and keeps the fractions of the insets.
        """
        across, down = new.w / old.w, new.h / old.h
        rounded = exact_number if exact else tidy_number

        def moved(point: Point) -> Point:
            return Point(rounded(point.x * across), rounded(point.y * down))

        def resized(box: FloatRect) -> FloatRect:
            return FloatRect(*moved(Point(box.x, box.y)), *moved(Point(box.w, box.h)))

        insets = self.nine_slice
        if insets:
            inset = rounded if exact else _nearest_pixel
            left, top = inset(insets.left * across), inset(insets.top * down)
            right = min(inset(insets.right * across), new.w - left)
            bottom = min(inset(insets.bottom * down), new.h - top)
            insets = Insets(left=left, top=top, right=right, bottom=bottom)
        return self._replace(
            anchor=self.anchor and moved(self.anchor),
            points={name: moved(point) for name, point in self.points.items()},
            nine_slice=insets,
            boxes={name: resized(box) for name, box in self.boxes.items()},
        )


def _nearest_pixel(length: float) -> float:
    return round_half_up(tidy_number(length, 6))


NO_MARKS = Marks()


SequenceKey = tuple[str, str, str]
DataValue = str | float | bool


def sequence_label(key: SequenceKey) -> str:
    """Such as knight/walk, without the parts that the user did not name."""
    return "/".join(part for part in key if part != DEFAULT) or DEFAULT


# These five are what a data file says of an atlas that is already packed.


class PackedPiece(NamedTuple):
    """A rectangle of a page, and where it goes in its frame."""

    rectangle: Rect  # the area covered on the page
    offset: tuple[int, int] = (0, 0)
    rotation: int = 0  # the page holds it rotated clockwise by 0, 90, 180 or 270 degrees
    flipped: bool = False  # mirrored left to right, before it was rotated
    triangles: tuple[Triangle, ...] = ()  # in the frame; if there are any, only their pixels belong to it

    @property
    def size(self) -> Size:
        """In the frame, so upright."""
        return rotated_size(self.rectangle.size, self.rotation)


class PackedFrame(NamedTuple):
    name: str
    page: int
    size: Size  # untrimmed
    pieces: tuple[PackedPiece, ...]
    marks: Marks = NO_MARKS

    @property
    def place(self) -> Hashable:
        """Equal for frames that show the same pixels from the same part of a page."""
        return self.page, self.size, self.pieces


class PackedStep(NamedTuple):
    frame: int | str  # its index in the atlas, or its name until all files have been read
    duration: float | None = None  # milliseconds
    events: tuple[str, ...] = ()


class PackedSequence(NamedTuple):
    key: SequenceKey | str  # most formats have one name for the three parts
    steps: tuple[PackedStep, ...]
    loops: bool = True
    next: str | None = None  # another animation
    data: tuple[tuple[str, DataValue], ...] = ()

    @property
    def label(self) -> str:
        return self.key if isinstance(self.key, str) else "/".join(self.key)


class SheetData(NamedTuple):
    name: str  # the stem of the first page, which all pages share
    frames: list[PackedFrame]  # those on this sheet, with distinct names
    sequences: list[PackedSequence]  # their steps name frames, also those of other pages
    reads_names: bool  # the format holds no animations
    is_premultiplied: bool
    color_key: str | None


class CellsAndMarks(NamedTuple):
    """What planning has to decode a file for. The lock keeps it, so that a rebuild does not."""

    cells: list[int] | None = None  # those of a sheet that are frames
    painted: list[Marks] | None = None  # by its marker layer, on each frame


LayerChoice = frozenset[int]  # the layers and groups to draw, by their positions in the file's header


class TileNumber(NamedTuple):
    """Which tile of a tileset a frame is."""

    tileset: str
    number: int  # from 0, row by row
    columns: int


class FrameSource(NamedTuple):
    """Where a frame's pixels come from. Frames that differ only in their anchor or points share one."""

    source: Source
    part: str  # what follows the file's name in the frame's name: "", "#3", "#bullet", "#3#left"
    size: Size
    step: int = 0  # in an animated file
    cut: Rect | None = None  # in a sheet
    stored_as: tuple[PackedPiece, ...] = ()  # its parts of the sheet, where a cut cannot describe them
    is_premultiplied: bool = False  # in its file
    layers: LayerChoice | None = None  # None without a rule about layers: the picture as it was saved
    color_key: str | None = None
    key_corner: tuple[int, int] = (0, 0)
    mirrored: bool = False
    is_pixel_art: bool = False  # only looked for where it is enlarged by a whole number
    stripped_extensions: int = 0  # from its name in the atlas: 2 for the .9.png of a nine-patch
    trim: bool = True
    extrude: int = 0
    is_nine_slice: bool = False
    # With --source-scale, the pixels come from one of these, and `size` is the size at scale 1.
    by_density: tuple["DensityFrame", ...] = ()  # from the smallest up
    most_pieces: int = 1
    tile: TileNumber | None = None

    @property
    def name(self) -> str:
        return self.source.file.name + self.part

    def best_for(self, scale: float) -> "DensityFrame":
        """The smallest drawing that is large enough, or else the largest."""
        return next((drawing for drawing in self.by_density if drawing.density >= scale), self.by_density[-1])

    def enlargement_at(self, scale: float) -> float:
        return scale / self.best_for(scale).density if self.by_density else scale

    def size_at(self, scale: float) -> Size:
        if self.by_density:
            drawing = self.best_for(scale)
            return drawing.frame.size.scaled(scale / drawing.density)
        return self.size if scale == 1 else self.size.scaled(scale)

    @property
    def stays_upright(self) -> bool:
        """Whether it may be neither rotated nor flipped on the page."""
        return self.is_nine_slice or self.tile is not None or any(self.source.companions)

    @property
    def may_be_split(self) -> bool:
        """The others are stretched or tiled, which takes one rectangle."""
        return self.trim and not (self.extrude or self.is_nine_slice)


class DensityFrame(NamedTuple):
    """A frame as one file shows it, in that file's own pixels."""

    density: float  # the scale at which it is drawn
    frame: FrameSource


class PlannedFrame(NamedTuple):
    name: str
    source_index: int  # in the plan's frame_sources
    marks: Marks


class Step(NamedTuple):
    frame: str
    duration: float  # milliseconds
    events: tuple[str, ...] = ()  # sorted


class Sequence(NamedTuple):
    set: str
    animation: str
    orientation: str
    next: str | None  # its own animation for a loop, None to hold the last frame
    steps: tuple[Step, ...]
    data: tuple[tuple[str, DataValue], ...] = ()  # the user's names and values, sorted by name

    @property
    def key(self) -> SequenceKey:
        return self.set, self.animation, self.orientation


class ClipFrame(NamedTuple):
    """A frame before it has its final name."""

    frame_source: FrameSource
    duration: float | None = None
    marks: Marks = NO_MARKS
    painted: Marks = NO_MARKS  # from a marker layer, which wins over every rule
    section: str | None = None  # the name of its region, its slice, or its row of a grid
    events: tuple[str, ...] = ()  # sorted
    mirror_of: FrameSource | None = None

    @property
    def file_name(self) -> str:
        return self.frame_source.source.file.name


class Parent(NamedTuple):
    """The sequence that another was made from, by `mirror`, `from` or `orientations`."""

    key: SequenceKey
    frames: list[int]  # for each base frame, an index into the parent's
    is_mirrored: bool
    replaced: list[str]  # the keys that rules set anew, such as "boxes.hit"; the others follow the parent


class EditableSequence(NamedTuple):
    """A sequence as rules see it: before `order`, `reverse`, `play` and `repeat`."""

    frames: list[ClipFrame]
    played: list[int]  # for each step, an index into `frames`
    parent: Parent | None
    files: list[str]  # a folder's rules apply to the sequence if all of these lie below it


class PlannedTileset(NamedTuple):
    name: str
    columns: int
    frames: list[str]  # by tile number


class Plan(NamedTuple):
    """The atlas without its pixels."""

    frame_sources: list[FrameSource]
    frames: dict[str, PlannedFrame]  # in natural name order
    sequences: list[Sequence]
    features: frozenset[str]  # which of FEATURES the user's files and rules use, and "visible boxes"
    # A function, because only the preview asks and a build should not pay for them.
    editable: Callable[[], Mapping[SequenceKey, EditableSequence]] = dict
    tilesets: tuple[PlannedTileset, ...] = ()
    pixels: int = 0  # as --max-pixels counts them

    @property
    def is_cut(self) -> bool:
        """Whether any frame may be stored in pieces."""
        return any(frame.most_pieces > 1 for frame in self.frame_sources)

    @property
    def measures_pixels(self) -> bool:
        return not self.features.isdisjoint(("visible boxes", "outlines"))


# What `decode` makes of that, at one scale.


Planes = tuple[bytearray | None, ...]  # RGBA rows: the art, then its companions
ON_OLD_PAGE: Planes = ()  # the pixels are not in memory; `old` says where the last build's pages show them
IN_ITS_FILE: Planes = ()  # they found no room in memory, and are decoded again when their page is drawn
LEFT, TOP, RIGHT, BOTTOM = SIDES = (1, 2, 4, 8)  # the bits of `Sprite.frame_edges`


class LastSprite(NamedTuple):
    """Where the last build's pages show some pixels. Two that are equal show the same pixels."""

    place: "Place"
    flipped: bool = False
    pieces: tuple[tuple["Place", "Piece"], ...] = ()  # if they were cut; offsets are in the trimmed frame


class PlaneHashes(NamedTuple):
    """What stands for planes that are IN_ITS_FILE."""

    digest: bytes
    mirror_digest: bytes  # where flips are allowed
    checksum: int  # of the art and its companions


class Trimmed(NamedTuple):
    """A frame source, decoded or found in the lock."""

    area: Rect  # in the scaled frame
    planes: Planes  # or ON_OLD_PAGE, or IN_ITS_FILE
    checksum: int
    old: LastSprite | None = None
    mirror_checksum: int | None = None  # where flips are allowed
    backdrop: bytes | None = None  # the corner colour of an opaque frame that has other colours too
    surroundings: Planes = ()  # the pixels just outside `area`, where they are not simply zero
    hashes: PlaneHashes | None = None


class Sprite(NamedTuple):
    """Distinct pixels that take up room on a page."""

    size: Size
    planes: Planes  # or ON_OLD_PAGE, or IN_ITS_FILE
    extrude: int
    stays_upright: bool
    checksum: int  # of the art
    frame_edges: int = 0  # the sides on which a frame that shows it ends, so that its ring repeats its edge
    surroundings: Planes = ()  # what its ring shows on the other sides; see imaging/ring.py
    ring: int = 0  # a piece's planes hold its ring already: so many more pixels on each side
    old: LastSprite | None = None
    hashes: PlaneHashes | None = None
    source_index: int = -1  # the first frame source that shows it; a piece has none


class Piece(NamedTuple):
    """A rectangle of a frame, and the sprite that holds its pixels."""

    sprite: int
    offset: tuple[int, int]  # in the untrimmed frame
    flipped: bool
    crop: Rect | None = None  # of the sprite, where the frame was cut; otherwise it shows all of the sprite


class DecodedFrames(NamedTuple):
    scale: float
    frame_sources: list[FrameSource]
    pieces: list[tuple[Piece, ...]]  # for each frame source
    sprites: list[Sprite]
    duplicates: int  # frame sources that equal an earlier one


# Where `pack` puts it.


class Place(NamedTuple):
    """Where a sprite lies."""

    page: int
    rectangle: Rect  # the area covered, without the extrusion or the ring
    rotated: bool

    @property
    def size(self) -> Size:
        """The sprite's, so upright."""
        _, _, w, h = self.rectangle
        return Size(h, w) if self.rotated else Size(w, h)

    def area_of(self, crop: Rect) -> Rect:
        """Where that part of the sprite lies on the page."""
        (left, top, width, _), (x, y, w, h) = self.rectangle, crop
        return Rect(left + width - y - h, top + x, h, w) if self.rotated else Rect(left + x, top + y, w, h)


class Spacing(NamedTuple):
    """The room around each sprite and its extrusion, the same across and down."""

    align: int  # each sprite's room begins and ends on a multiple of this
    before: int  # to the left and above
    after: int  # to the right and below, at least

    def padded(self, length: int) -> int:
        return round_up(self.before + length + self.after, self.align)

    def surroundings(self, area: Rect) -> Rect:
        """The part of the page that a sprite in this area has to itself, and may bleed into."""
        if self.align == 1:
            return area.grown(self.after // 2)  # half of the padding on each side
        x, y = area.x - self.before, area.y - self.before
        right, bottom = (
            round_up(edge + self.after, self.align) for edge in (area.x + area.w, area.y + area.h)
        )
        return Rect(x, y, right - x, bottom - y)


class TileGrid(NamedTuple):
    """How the tiles lie on a tileset's page."""

    tile: Size
    columns: int
    rows: int
    margin: int  # to the left of the first tile, and above it
    spacing: int  # between two tiles, with the extrusion of both
    extrude: int

    def area_of(self, number: int) -> Rect:
        (row, column), (w, h) = divmod(number, self.columns), self.tile
        return Rect(self.margin + column * (w + self.spacing), self.margin + row * (h + self.spacing), w, h)

    @property
    def end(self) -> Size:
        """From the page's corner to the far edges of the last column and row."""
        return Size(*self.area_of(self.columns * self.rows - 1).corners[2:])

    def columns_in(self, width: int) -> int:
        """As Tiled counts them in a page of this width."""
        return (width - self.margin + self.spacing) // (self.tile.w + self.spacing)


class Tileset(NamedTuple):
    name: str
    image: int  # its page, which holds nothing else
    grid: TileGrid
    frames: tuple[str, ...]  # by tile number


class Layout(NamedTuple):
    pages: list[Size]
    spacing: Spacing
    places: list[tuple[Place, ...]]  # for each frame source, the place of each piece's sprite
    tilesets: tuple[Tileset, ...] = ()  # their pages are the last

    @property
    def page_labels(self) -> list[int | str]:
        """What each page's files are named after: its number, or the word for its tileset."""
        return [*range(len(self.pages) - len(self.tilesets)), *(file_word(t.name) for t in self.tilesets)]

    def spacing_on(self, page: int) -> Spacing:
        tileset = page - len(self.pages) + len(self.tilesets)
        if tileset < 0:
            return self.spacing
        grid = self.tilesets[tileset].grid
        return Spacing(align=1, before=0, after=grid.spacing - 2 * grid.extrude)


# What `encode` reports.


class Loss(NamedTuple):
    """How far a texture is from its page, as the PSNR of the visible pixels in dB. None means exact."""

    psnr: float | None
    worst: tuple[tuple[Rect, float], ...]  # the parts of the page that lost most, each holding one sprite


# What `export` is given.


class Texture(NamedTuple):
    """A page, encoded for the GPU."""

    encoding: str
    container: str
    file: str


class Page(NamedTuple):
    """A row of the image table. Files are named as --image-url says, and escaped as the format needs."""

    file: str
    size: Size
    companions: Mapping[str, str]  # suffix to file
    textures: tuple[Texture, ...] = ()
    companion_textures: Mapping[str, tuple[Texture, ...]] = {}  # by suffix


class PlacedPiece(NamedTuple):
    rectangle: Rect  # the area covered on the page: its sides are exchanged when rotated
    rotated: bool  # stored rotated by 90 degrees clockwise
    flipped: bool
    offset: tuple[int, int]  # in the untrimmed frame

    @property
    def size(self) -> Size:
        """In the frame, so upright."""
        _, _, w, h = self.rectangle
        return Size(h, w) if self.rotated else Size(w, h)


class Frame(NamedTuple):
    name: str
    image: int
    pieces: tuple[PlacedPiece, ...]
    size: Size  # untrimmed
    marks: Marks

    @property
    def only_piece(self) -> PlacedPiece:
        """For the formats that hold one rectangle for each frame."""
        (piece,) = self.pieces
        return piece


class Atlas(NamedTuple):
    """The finished atlas of one scale: all that an exporter sees."""

    name: str
    scale: float
    alpha: str  # the setting, as resolved
    pages: list[Page]
    frames: dict[str, Frame]  # in natural name order
    sequences: list[Sequence]  # in natural order
    densities: tuple[float, ...] = ()  # with --source-scale, all the scales, for a screen to choose from
    filter: str = "nearest"
    has_mipmaps: bool = False  # this and the next two are about the textures
    premultiplied_textures: bool = False
    flipped_textures: bool = False
    tilesets: tuple[Tileset, ...] = ()

    @property
    def premultiplied(self) -> bool:
        return self.alpha == "premultiply"

    @property
    def has_split_frames(self) -> bool:
        return any(len(frame.pieces) > 1 for frame in self.frames.values())
