"""Plays atlaspack atlases. One file, standard library only; reads the `json` and `xml` formats.

Loading and drawing with pygame-ce, once the display is open:

    import math

    import pygame
    from atlaspack_runtime import Atlas, Sprite

    def cut_out(page, piece):
        picture = page.subsurface(piece.rectangle)
        if piece.rotated:
            picture = pygame.transform.rotate(picture, 90)
        if piece.flipped:
            picture = pygame.transform.flip(picture, True, False)
        return picture

    def load_pictures(atlas):
        pages = [pygame.image.load(page.file).convert_alpha() for page in atlas.pages]
        return {
            frame: [(cut_out(pages[frame.page], piece), piece.offset) for piece in frame.pieces]
            for frame in atlas.frames
        }

    def draw(screen, pictures, sprite):
        anchor = sprite.frame.anchor
        left, top = math.floor(sprite.x - anchor.x), math.floor(sprite.y - anchor.y)
        blend = pygame.BLEND_PREMULTIPLIED if sprite.atlas.premultiplied else 0
        for picture, offset in pictures[sprite.frame]:
            screen.blit(picture, (left + offset.x, top + offset.y), special_flags=blend)

Playing:

    atlas = Atlas.load("data/atlas.json")
    pictures = load_pictures(atlas)
    knight = Sprite(atlas, "knight/blaster", "idle", "S")
    beetle = Sprite(atlas, "beetle", "walk", "right")
    knight.x, knight.y, beetle.x, beetle.y = 160, 120, 150, 120
    knight.on_event = lambda sprite, event: play_sound(event)  # such as "footstep"

    # On every tick of the game:
    knight.play("walk")  # changes nothing if it is walking already
    knight.face(knight.nearest_orientation(dx, dy))
    knight.update(elapsed_ms)
    draw(screen, pictures, knight)
    muzzle = knight.point("muzzle")  # None if this frame has no such point
    if beetle.overlaps("hit", knight, "hurt"):
        health -= beetle.sequence.data.get("damage", 1)

A frame is one piece, unless `--pieces` has split it. To draw with triangles, use `frame.seamless_mesh`.

Coordinates are pixels with y down, and times are milliseconds. Names are case-sensitive. If a sequence
is missing, the orientation "Default" is tried, and then the set "Default". An atlas never changes, so any
number of sprites and threads can share it.
"""

import json
import math
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Self, cast
from xml.etree import ElementTree

__all__ = [
    "Atlas",
    "AtlasFormatError",
    "Box",
    "Frame",
    "FrameMesh",
    "FramePiece",
    "Insets",
    "Page",
    "PageTexture",
    "Point",
    "Rectangle",
    "Sequence",
    "Size",
    "Sprite",
]

_VERSION = 2
_MAX_PIECES = 64
_DEFAULT: Any = "Default"
_MAX_CALLBACKS = 100
_MAX_WHOLE = 2**31 - 1
_MAX_NUMBER = 1e15  # small enough that no sum of times overflows
_FILE_ROUNDING_MS = 0.0000501  # durations are written with four decimals
_MAX_DENOMINATOR = 100

# A step such as 1000/60 is not exact in a float. So that a game with a fixed step neither runs late nor
# drifts, a frame that ends within rounding error of an update is taken to end exactly on it.
_FLOAT_ERROR = 2.5e-7  # relative: a few roundings of a 32-bit float
_MIN_ERROR_MS = 1e-9  # covers the arithmetic on doubles
_MAX_ERROR_MS = 0.05

# The names that an atlas takes: any text, unless the type checker is given those of `-f names=FILE.py`.
if TYPE_CHECKING:
    from typing_extensions import TypeVar  # for `default`; type checkers have it built in

    _Set = TypeVar("_Set", bound=str, default=str)
    _Animation = TypeVar("_Animation", bound=str, default=str)
    _Orientation = TypeVar("_Orientation", bound=str, default=str)
    _Box = TypeVar("_Box", bound=str, default=str)
    _OtherBox = TypeVar("_OtherBox", bound=str)
    _Point = TypeVar("_Point", bound=str, default=str)
    _Event = TypeVar("_Event", bound=str, default=str)
    _Frame = TypeVar("_Frame", bound=str, default=str)
else:
    from typing import TypeVar

    _Set, _Animation, _Orientation, _Box, _Point, _Event, _Frame, _OtherBox = map(TypeVar, "SAOBPEFX")


class AtlasFormatError(ValueError):
    """The text is not an atlas, is damaged, or needs a newer runtime."""


class Point(NamedTuple):
    x: float
    y: float


class Size(NamedTuple):
    w: int
    h: int


class Rectangle(NamedTuple):
    x: int
    y: int
    w: int
    h: int


class Box(NamedTuple):
    x: float
    y: float
    w: float
    h: float


class Insets(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int


@dataclass(frozen=True)
class PageTexture:
    """A page, encoded for the GPU."""

    encoding: str  # such as "bc7" or "astc4x4"
    file: str


@dataclass(frozen=True, eq=False)
class Page:
    """One image. `Atlas.load` gives paths that are ready to open. `Atlas.parse` leaves them as written."""

    file: str
    size: Size
    companions: Mapping[str, str]  # maps a suffix to its file
    textures: tuple[PageTexture, ...]
    companion_textures: Mapping[str, tuple[PageTexture, ...]]  # for each suffix of `companions`


@dataclass(frozen=True)
class FramePiece:
    """A rectangle of a page, and where it goes in its frame."""

    rectangle: Rectangle  # the area covered on the page
    rotated: bool  # to draw, rotate it 90 degrees anticlockwise,
    flipped: bool  # then mirror it left to right
    offset: Point  # from the untrimmed frame's top-left corner

    @property
    def size(self) -> Size:
        """As it is drawn."""
        _, _, w, h = self.rectangle
        return Size(h, w) if self.rotated else Size(w, h)

    def _corners(self) -> list[Point]:
        """In the frame, clockwise from its top left."""
        (x, y), (w, h) = self.offset, self.size
        return [Point(x, y), Point(x + w, y), Point(x + w, y + h), Point(x, y + h)]

    def _uv(self, vertex: Point, page: Size) -> Point:
        across, down, (w, h) = vertex.x - self.offset.x, vertex.y - self.offset.y, self.size
        if self.flipped:
            across = w - across
        u, v = (h - down, across) if self.rotated else (across, down)
        return Point((self.rectangle.x + u) / page.w, (self.rectangle.y + v) / page.h)


@dataclass(frozen=True)
class FrameMesh:
    """A frame as triangles."""

    vertices: tuple[Point, ...]  # in pixels from the anchor
    uvs: tuple[Point, ...]  # one for each vertex: (0, 0) is the page's top left, and (1, 1) its bottom right
    triangles: tuple[tuple[int, int, int], ...]  # indices of vertices, clockwise on the screen


@dataclass(frozen=True, eq=False)
class Frame:
    """One picture. Its positions are measured from the untrimmed frame's top-left corner."""

    name: str
    page: int  # index into Atlas.pages
    pieces: tuple[FramePiece, ...]  # at least one. They all lie on that page, and do not overlap in the frame
    size: Size  # before trimming
    anchor: Point
    points: Mapping[str, Point]
    nine_slice: Insets | None
    page_size: Size  # what the mesh's UVs are divided by
    boxes: Mapping[str, Box]
    outline: tuple[Point, ...]  # a convex polygon, clockwise, or empty

    @property
    def rectangle(self) -> Rectangle:
        """That of a whole frame's only piece, as are `rotated` and `flipped`."""
        if len(self.pieces) > 1:
            raise ValueError(
                f'frame "{self.name}" is split, so it has no one rectangle; draw its pieces or mesh'
            )
        return self.pieces[0].rectangle

    @property
    def rotated(self) -> bool:
        return len(self.pieces) == 1 and self.pieces[0].rotated

    @property
    def flipped(self) -> bool:
        return len(self.pieces) == 1 and self.pieces[0].flipped

    @cached_property
    def offset(self) -> Point:
        """The top-left corner of the box around the pieces."""
        return Point(*map(min, zip(*(piece.offset for piece in self.pieces), strict=True)))

    @cached_property
    def mesh(self) -> FrameMesh:
        """Four vertices for each piece, clockwise from its top left, and two triangles."""
        return self._mesh_of((piece._corners(), [(0, 1, 2), (0, 2, 3)]) for piece in self.pieces)

    @cached_property
    def seamless_mesh(self) -> FrameMesh:
        """Like `mesh`, but where a piece's corner lies on another piece's edge, that edge has a vertex too.

        Without it, a GPU rounds the two sides differently, and the background shows through a rotated frame.
        """
        corners = {corner for piece in self.pieces for corner in piece._corners()}
        parts = []
        for piece in self.pieces:
            (left, top), _, (right, bottom), _ = piece._corners()
            rim = [at for at in corners if left <= at.x <= right and top <= at.y <= bottom]
            rim.sort(key=lambda at: (at.x + at.y, at.x))
            parts.append((rim, _strip([at.y == top or at.x == right for at in rim])))
        return self._mesh_of(parts)

    def _mesh_of(self, parts: Iterable[tuple[list[Point], Iterable[tuple[int, int, int]]]]) -> FrameMesh:
        """Joins each piece's own vertices and triangles."""
        vertices: list[Point] = []
        uvs: list[Point] = []
        triangles: list[tuple[int, int, int]] = []
        for piece, (rim, own_triangles) in zip(self.pieces, parts, strict=True):
            first = len(vertices)
            triangles += ((first + a, first + b, first + c) for a, b, c in own_triangles)
            vertices += (Point(x - self.anchor.x, y - self.anchor.y) for x, y in rim)
            uvs += (piece._uv(vertex, self.page_size) for vertex in rim)
        return FrameMesh(tuple(vertices), tuple(uvs), tuple(triangles))

    def draw_position(self, x: float, y: float) -> Point:
        """Where the picture's top-left corner goes, for its anchor to be at (x, y)."""
        return Point(x - self.anchor.x + self.offset.x, y - self.anchor.y + self.offset.y)


@dataclass(frozen=True, eq=False)
class Sequence:
    """The frames of one set, animation and orientation. It has at least one frame."""

    set: str
    animation: str
    orientation: str
    next: str | None  # the animation that follows; None stays on the last frame
    frames: tuple[Frame, ...]
    durations: tuple[float, ...]
    events: tuple[tuple[str, ...], ...]  # the names of each frame's
    data: Mapping[str, Any]  # text, numbers and booleans


class Atlas(Generic[_Set, _Animation, _Orientation, _Box, _Point, _Event, _Frame]):
    """The metadata of an atlas. Make one with `load` or `parse`."""

    def __init__(self, text: str | bytes, folder: str) -> None:
        with _reading("the atlas"):
            document = _parse_document(text)
            version = _read_version(document)
            self.scale: float = _positive(document, "scale", 1)
            self.premultiplied: bool = _field(document, "premultiplied", bool, False)
            images, frames = _field(document, "images", list), _field(document, "frames", dict)
            sequences = _field(document, "sequences", list, [])
        self.pages: tuple[Page, ...] = tuple(_read_page(i, image, folder) for i, image in enumerate(images))
        self._frames = {name: _read_frame(name, frame, self.pages, version) for name, frame in frames.items()}
        self.frames: tuple[Frame, ...] = tuple(self._frames.values())
        self.sequences: tuple[Sequence, ...] = tuple(
            _read_sequence(i, sequence, self._frames) for i, sequence in enumerate(sequences)
        )
        self._animations = _group_by_animation(self.sequences)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Read a JSON or XML file. Raises OSError or AtlasFormatError."""
        with open(path, "rb") as file, _reading(os.fspath(path)):
            return cls(file.read(), os.path.dirname(path))

    @classmethod
    def parse(cls, text: str | bytes) -> Self:
        """Read JSON or XML from memory. Raises AtlasFormatError."""
        return cls(text, "")

    def find_frame(self, name: _Frame) -> Frame | None:
        return self._frames.get(name)

    def find_sequence(
        self, set: _Set, animation: _Animation, orientation: _Orientation = _DEFAULT
    ) -> Sequence | None:
        for candidate in (set, _DEFAULT):
            orientations = self._animations.get((candidate, animation))
            if orientations and (sequence := orientations.get(orientation) or orientations.get(_DEFAULT)):
                return sequence
        return None

    def __getitem__(self, key: tuple[_Set, _Animation, _Orientation, int]) -> Frame:
        """`atlas[set, animation, orientation, number]`, counting from 0. Raises KeyError."""
        set, animation, orientation, number = key
        sequence = self.find_sequence(set, animation, orientation)
        if sequence is None or not 0 <= number < len(sequence.frames):
            raise KeyError(key)
        return sequence.frames[number]


class Sprite(Generic[_Set, _Animation, _Orientation, _Box, _Point, _Event, _Frame]):
    """The animation state of one game object.

    Set `x`, `y`, `on_completed` and `on_event` freely; the other attributes are read-only. `select`, `play`,
    `face` and `change_set` return False, and change nothing, when the atlas has no such sequence.
    """

    def __init__(
        self,
        atlas: Atlas[_Set, _Animation, _Orientation, _Box, _Point, _Event, _Frame],
        set: _Set,
        animation: _Animation,
        orientation: _Orientation = _DEFAULT,
    ) -> None:
        """Raises KeyError if the atlas has no such sequence."""
        sequence = atlas.find_sequence(set, animation, orientation)
        if sequence is None:
            raise KeyError((set, animation, orientation))
        self.x: float = 0.0
        self.y: float = 0.0
        # Called with the sprite and the name of the animation that ended. The sprite has already gone on
        # to its next animation, and the callback may play a different one.
        self.on_completed: (
            Callable[
                [Sprite[_Set, _Animation, _Orientation, _Box, _Point, _Event, _Frame], _Animation], object
            ]
            | None
        ) = None
        # Called with the sprite and the name of each event, while the sprite is on that event's frame. The
        # callback may play another animation.
        self.on_event: (
            Callable[[Sprite[_Set, _Animation, _Orientation, _Box, _Point, _Event, _Frame], _Event], object]
            | None
        ) = None
        self.atlas = atlas
        self.set: _Set = set  # as you asked for it; `sequence.set` may be "Default" instead
        self.orientation: _Orientation = orientation  # likewise
        self.sequence: Sequence = sequence
        self.frame_number: int = 0
        self.just_completed: bool = False  # an animation ended during the last update
        self.finished: bool = False  # the animation ended with no next one, and stays on its last frame
        self._time_in_frame = 0.0
        self._error_ms = 0.0  # how far off _time_in_frame may be, from the rounding of steps
        self._events_are_due = True

    @property
    def animation(self) -> _Animation:
        return cast("_Animation", self.sequence.animation)

    @property
    def frame(self) -> Frame:
        return self.sequence.frames[self.frame_number]

    def select(self, set: _Set, animation: _Animation, orientation: _Orientation) -> bool:
        """Change all three at once. Another animation starts at frame 0; the same one carries on."""
        sequence = self.atlas.find_sequence(set, animation, orientation)
        if sequence is None:
            return False
        if animation != self.animation:
            self._rewind()
        self.set, self.orientation, self.sequence = set, orientation, sequence
        last = len(sequence.frames) - 1
        self.frame_number = last if self.finished else min(self.frame_number, last)
        return True

    def play(self, animation: _Animation, *, restart: bool = False) -> bool:
        """Start an animation. The current one, even if finished, starts again only with `restart`."""
        found = self.select(self.set, animation, self.orientation)
        if found and restart:
            self._rewind()
        return found

    def face(self, orientation: _Orientation) -> bool:
        """Change the orientation, keeping the frame number and the time spent in it."""
        return self.select(self.set, self.animation, orientation)

    def change_set(self, set: _Set) -> bool:
        """Change the set, keeping the frame number and the time spent in it."""
        return self.select(set, self.animation, self.orientation)

    def update(self, elapsed_ms: float) -> None:
        """Advance the animation. A negative, infinite or NaN step counts as 0.

        One update calls `on_event` and `on_completed` at most 100 times each. After 100 completions it
        gives no more events either, and skips whole loops at once.
        """
        self.just_completed = False
        step = elapsed_ms if 0 <= elapsed_ms < math.inf else 0
        remaining, error_ms = self._time_in_frame + step, self._error_ms
        if step % 1:  # whole milliseconds are exact
            error_ms = min(error_ms + step * _FLOAT_ERROR, _MAX_ERROR_MS)
        completions, checkpoint, events_left = 0, _MAX_CALLBACKS, _MAX_CALLBACKS
        loop_start, loop_ms = None, 0.0
        while not self.finished:
            if self._events_are_due:
                events_left = self._give_events(events_left)
                self.just_completed = completions > 0  # even if the callback has played something
                continue
            written = self.sequence.durations[self.frame_number]
            if remaining < written - _MAX_ERROR_MS:
                break
            duration = _unrounded(written)
            # Even the shortest frame takes some time, and a step of the written duration is always enough.
            tolerance = min(error_ms + _MIN_ERROR_MS, duration / 2) + abs(duration - written)
            if remaining < duration - tolerance:
                break
            if remaining <= duration + tolerance:
                remaining = error_ms = 0.0
            else:
                remaining -= duration
            loop_ms += duration
            if self.frame_number + 1 < len(self.sequence.frames):
                self.frame_number += 1
                self._events_are_due = True
                continue
            completions += 1
            self._complete(notify=completions <= _MAX_CALLBACKS)
            # Skip whole loops. Brent's cycle detection finds the loop, even after a long chain of `next`.
            if self.sequence is loop_start:
                remaining %= loop_ms
            if completions == checkpoint:
                loop_start, loop_ms, checkpoint = self.sequence, 0.0, checkpoint * 2
                events_left = 0
        self._time_in_frame = 0.0 if self.finished else remaining
        self._error_ms = error_ms

    def draw_position(self) -> Point:
        """Where the top-left corner of the current picture goes."""
        return self.frame.draw_position(self.x, self.y)

    def point(self, name: _Point) -> Point | None:
        """Where a named point of the current frame is in the world."""
        point, anchor = self.frame.points.get(name), self.frame.anchor
        return None if point is None else Point(self.x - anchor.x + point.x, self.y - anchor.y + point.y)

    def box(self, name: _Box) -> Box | None:
        """Where a named box of the current frame is in the world."""
        frame = self.frame
        if (box := frame.boxes.get(name)) is None:
            return None
        return Box(self.x - frame.anchor.x + box.x, self.y - frame.anchor.y + box.y, box.w, box.h)

    def outline(self) -> tuple[Point, ...]:
        """The corners of the current frame's outline in the world, clockwise; empty if it has none."""
        left, top = self.x - self.frame.anchor.x, self.y - self.frame.anchor.y
        return tuple(Point(left + x, top + y) for x, y in self.frame.outline)

    def overlaps(
        self, box: _Box, other: "Sprite[Any, Any, Any, _OtherBox, Any, Any, Any]", other_box: _OtherBox
    ) -> bool:
        """Whether a box of this sprite and one of another share some area. Boxes that only touch do not."""
        mine = self.box(box)
        return mine is not None and (theirs := other.box(other_box)) is not None and _share_area(mine, theirs)

    def nearest_orientation(self, dx: float, dy: float) -> _Orientation:
        """The orientation of the current animation that is nearest to a direction, with y down.

        The current one wins a tie, and is also returned for (0, 0) or if no orientation is a direction.
        """
        nearest, least_difference = self.orientation, math.inf
        if dx == 0 and dy == 0:
            return nearest
        wanted = math.degrees(math.atan2(-dy, dx))
        for orientation in self.atlas._animations[self.sequence.set, self.animation]:
            if (angle := _angle_of(orientation)) is not None:
                difference = abs(math.remainder(angle - wanted, 360))
                tolerance = 1e-9 if orientation == self.orientation else -1e-9
                if difference < least_difference + tolerance:
                    nearest, least_difference = cast("_Orientation", orientation), difference
        return nearest

    def _rewind(self) -> None:
        self.frame_number, self._time_in_frame, self._error_ms = 0, 0.0, 0.0
        self.just_completed = self.finished = False
        self._events_are_due = True

    def _give_events(self, calls_left: int) -> int:
        self._events_are_due = False
        for event in self.sequence.events[self.frame_number]:
            calls_left -= 1
            if calls_left >= 0 and self.on_event is not None:
                self.on_event(self, cast("_Event", event))
        return calls_left

    def _complete(self, *, notify: bool) -> None:
        ended = self.sequence
        self.finished = ended.next is None or not self.play(cast("_Animation", ended.next), restart=True)
        self.just_completed = True
        if notify and self.on_completed is not None:
            self.on_completed(self, cast("_Animation", ended.animation))
            self.just_completed = True  # the callback may have played something


def _share_area(a: Box, b: Box) -> bool:
    return max(a.x, b.x) < min(a.x + a.w, b.x + b.w) and max(a.y, b.y) < min(a.y + a.h, b.y + b.h)


def _strip(is_upper: list[bool]) -> Iterator[tuple[int, int, int]]:
    """Triangles from a piece's top left to its bottom right, between the upper and the lower way around."""
    upper, lower = is_upper.index(True, 1), is_upper.index(False)
    yield 0, upper, lower
    for number in range(1, len(is_upper)):
        if number > (upper if is_upper[number] else lower):
            yield upper, number, lower
            upper, lower = (number, lower) if is_upper[number] else (upper, number)


@lru_cache(maxsize=1024)
def _unrounded(written: float) -> float:
    """The fraction that a duration was rounded from, such as 200/3 for 66.6667, or else the duration."""
    if written < 1:
        return written
    from_fps = 1000 / max(1, round(1000 / written))
    if abs(from_fps - written) <= _FILE_ROUNDING_MS:
        return from_fps
    if round(written * 10_000) % 10 == 0:  # fewer than four decimals
        return written
    for denominator in range(2, _MAX_DENOMINATOR + 1):
        fraction = round(written * denominator) / denominator
        if abs(fraction - written) <= _FILE_ROUNDING_MS:
            return fraction
    return written


_COMPASS = (
    "e",
    "ene",
    "ne",
    "nne",
    "n",
    "nnw",
    "nw",
    "wnw",
    "w",
    "wsw",
    "sw",
    "ssw",
    "s",
    "sse",
    "se",
    "ese",
)
_WORDS = {"right": (1, 0), "up": (0, 1), "back": (0, 1), "left": (-1, 0), "down": (0, -1), "front": (0, -1)}


@lru_cache(maxsize=1024)
def _angle_of(orientation: str) -> float | None:
    """Degrees anticlockwise from east for `NE`, `135`, `left` or `up-left`."""
    name = orientation.lower()
    if name in _COMPASS:
        return 22.5 * _COMPASS.index(name)
    if re.fullmatch("[0-9]{1,3}", name):
        return int(name)
    x = y = 0
    for word in name.split("-"):
        if word not in _WORDS:
            return None
        x, y = x + _WORDS[word][0], y + _WORDS[word][1]
    return math.degrees(math.atan2(y, x)) if x or y else None


# Reading. XML is first converted to the JSON's structure, so that both go through the same checks.

_ORIGIN = {"x": 0, "y": 0}
_KINDS = {dict: "an object", list: "a list", str: "text", bool: "true or false"}


@contextmanager
def _reading(what: str) -> Iterator[None]:
    try:
        yield
    except AtlasFormatError as error:
        raise AtlasFormatError(f"{what}: {error}") from error.__cause__


def _lookup(owner: Any, key: str, default: Any) -> Any:
    value = owner.get(key) if isinstance(owner, dict) else None
    return default if value is None else value


def _field(owner: Any, key: str, kind: type, default: Any = None) -> Any:
    value = _lookup(owner, key, default)
    if not isinstance(value, kind):
        raise AtlasFormatError(f'"{key}" must be {_KINDS[kind]}')
    return value


def _number(owner: Any, key: str, default: float | None = None) -> float:
    value = _lookup(owner, key, default)
    if type(value) not in (int, float) or not abs(value) <= _MAX_NUMBER:
        raise AtlasFormatError(f'"{key}" must be a number from -1e15 to 1e15')
    return float(value)


def _positive(owner: Any, key: str, default: float | None = None) -> float:
    value = _number(owner, key, default)
    if value <= 0:
        raise AtlasFormatError(f'"{key}" must be above 0')
    return value


def _whole(owner: Any, key: str, least: int = 0, default: int | None = None) -> int:
    value = _number(owner, key, default)
    if not value.is_integer() or not least <= value <= _MAX_WHOLE:
        raise AtlasFormatError(f'"{key}" must be a whole number from {least} to {_MAX_WHOLE}')
    return int(value)


def _point(owner: Any) -> Point:
    return Point(_number(owner, "x"), _number(owner, "y"))


def _box(owner: Any) -> Box:
    box = Box(*(_number(owner, key) for key in Box._fields))
    if box.w < 0 or box.h < 0:
        raise AtlasFormatError("a box cannot have a negative size")
    return box


def _size(owner: Any) -> Size:
    return Size(_whole(owner, "w", 1), _whole(owner, "h", 1))


def _parse_document(source: str | bytes) -> Any:
    try:
        text = (source if isinstance(source, str) else source.decode()).lstrip("\ufeff \t\r\n")
        document = _parse_xml(text) if text.startswith("<") else json.loads(text)
    except (ValueError, RecursionError, ElementTree.ParseError) as error:
        raise AtlasFormatError(f"cannot be parsed: {error}") from error
    if _lookup(document, "format", None) != "atlaspack":
        raise AtlasFormatError("not in atlaspack's json or xml format")
    return document


def _read_version(document: Any) -> int:
    if (version := _whole(document, "version", 1)) > _VERSION:
        raise AtlasFormatError(f"version {version} is newer than this runtime, which reads up to {_VERSION}")
    return version


def _read_page(position: int, image: Any, folder: str) -> Page:
    with _reading(f"image {position}"):
        if _whole(image, "id", default=position) != position:
            raise AtlasFormatError('"id" must be its position in the list of images')
        companions = _field(image, "companions", dict, {})
        by_suffix = _field(image, "companion_textures", dict, {})
        return Page(
            file=os.path.join(folder, _field(image, "file", str)),
            size=_size(image),
            companions={key: os.path.join(folder, _field(companions, key, str)) for key in companions},
            textures=_read_textures(image, "textures", folder),
            companion_textures={key: _read_textures(by_suffix, key, folder) for key in companions},
        )


def _read_textures(owner: Any, key: str, folder: str) -> tuple[PageTexture, ...]:
    return tuple(
        PageTexture(_field(texture, "encoding", str), os.path.join(folder, _field(texture, "file", str)))
        for texture in _field(owner, key, list, [])
    )


def _read_frame(name: str, frame: Any, pages: tuple[Page, ...], version: int) -> Frame:
    with _reading(f'frame "{name}"'):
        page = _whole(frame, "image")
        if page >= len(pages):
            raise AtlasFormatError(f"there is no image {page}")
        page_size, insets = pages[page].size, _lookup(frame, "nine_slice", None)
        if version > 1 and _lookup(frame, "pieces", None) is not None:
            size = _size(_field(frame, "size", dict))
            pieces = _read_pieces(frame, size, page_size)
        else:
            pieces = (_read_piece(frame, page_size),)
            size = _size(_field(frame, "size", dict, pieces[0].size._asdict()))
        return Frame(
            name=name,
            page=page,
            pieces=pieces,
            size=size,
            anchor=_point(_field(frame, "anchor", dict, _ORIGIN)),
            points={key: _point(point) for key, point in _field(frame, "points", dict, {}).items()},
            nine_slice=None if insets is None else Insets(*(_whole(insets, key) for key in Insets._fields)),
            page_size=page_size,
            boxes={key: _box(box) for key, box in _field(frame, "boxes", dict, {}).items()},
            outline=tuple(map(_point, _field(frame, "outline", list, []))),
        )


def _read_piece(owner: Any, page_size: Size) -> FramePiece:
    area = _field(owner, "rectangle", dict)
    x, y, (w, h) = _whole(area, "x"), _whole(area, "y"), _size(area)
    if x + w > page_size.w or y + h > page_size.h:
        raise AtlasFormatError("its rectangle runs off the page")
    return FramePiece(
        rectangle=Rectangle(x, y, w, h),
        rotated=_field(owner, "rotated", bool, False),
        flipped=_field(owner, "flipped", bool, False),
        offset=_point(_field(owner, "offset", dict, _ORIGIN)),
    )


def _read_pieces(frame: Any, size: Size, page_size: Size) -> tuple[FramePiece, ...]:
    listed = _field(frame, "pieces", list)
    if _lookup(frame, "rectangle", None) is not None:
        raise AtlasFormatError("it has both a rectangle and pieces")
    if not 2 <= len(listed) <= _MAX_PIECES:
        raise AtlasFormatError(f"a split frame must have from 2 to {_MAX_PIECES} pieces")
    pieces, boxes = [], list[Box]()
    for position, item in enumerate(listed):
        with _reading(f"piece {position}"):
            piece, offset = _read_piece(item, page_size), _field(item, "offset", dict)
            x, y, (w, h) = _whole(offset, "x"), _whole(offset, "y"), piece.size
            if x + w > size.w or y + h > size.h:
                raise AtlasFormatError("it runs off the frame")
            for other, box in enumerate(boxes):
                if _share_area(box, Box(x, y, w, h)):
                    raise AtlasFormatError(f"it overlaps piece {other} in the frame")
        pieces.append(piece)
        boxes.append(Box(x, y, w, h))
    return tuple(pieces)


def _read_sequence(position: int, sequence: Any, frames: Mapping[str, Frame]) -> Sequence:
    with _reading(f"sequence {position}"):
        steps = _field(sequence, "frames", list)
        if not steps:
            raise AtlasFormatError("it has no frames")
        names = [_field(step, "frame", str) for step in steps]
        for name in names:
            if name not in frames:
                raise AtlasFormatError(f'there is no frame "{name}"')
        return Sequence(
            set=_field(sequence, "set", str, _DEFAULT),
            animation=_field(sequence, "animation", str, _DEFAULT),
            orientation=_field(sequence, "orientation", str, _DEFAULT),
            next=None if sequence.get("next") is None else _field(sequence, "next", str),
            frames=tuple(frames[name] for name in names),
            durations=tuple(_positive(step, "duration") for step in steps),
            events=tuple(map(_read_events, steps)),
            data=_read_data(sequence),
        )


def _read_events(step: Any) -> tuple[str, ...]:
    events = tuple(_field(step, "events", list, []))
    if not all(isinstance(event, str) for event in events):
        raise AtlasFormatError("an event must be text")
    return events


def _read_data(sequence: Any) -> Mapping[str, Any]:
    data: dict[str, Any] = _field(sequence, "data", dict, {})
    for name, value in data.items():
        if not isinstance(value, str | int) and not (isinstance(value, float) and math.isfinite(value)):
            raise AtlasFormatError(f'data "{name}" must be text, a number, true or false')
    return data


def _group_by_animation(sequences: Iterable[Sequence]) -> dict[tuple[str, str], dict[str, Sequence]]:
    animations: dict[tuple[str, str], dict[str, Sequence]] = {}
    for position, sequence in enumerate(sequences):
        orientations = animations.setdefault((sequence.set, sequence.animation), {})
        if orientations.setdefault(sequence.orientation, sequence) is not sequence:
            raise AtlasFormatError(
                f"sequence {position}: it repeats the set, animation and orientation of an earlier one"
            )
    return animations


def _typed_attributes(element: ElementTree.Element) -> dict[str, Any]:
    """Converts numbers and booleans. Anything else stays text, and a later check reports it if wrong."""
    values: dict[str, Any] = {}
    for key, text in element.items():
        try:
            values[key] = text if key in ("name", "file") else float(text)
        except ValueError:
            values[key] = {"true": True, "false": False}.get(text, text)
    return values


def _parts_from_xml(element: ElementTree.Element) -> dict[str, Any]:
    return {part.tag: _typed_attributes(part) for part in element} | _typed_attributes(element)


def _frame_from_xml(element: ElementTree.Element) -> dict[str, Any]:
    points = {_field(p.attrib, "name", str): _typed_attributes(p) for p in element.findall("point")}
    pieces = [_parts_from_xml(piece) for piece in element.findall("piece")]
    return {
        **_parts_from_xml(element),
        "points": points,
        "boxes": {_field(box.attrib, "name", str): _typed_attributes(box) for box in element.findall("box")},
        "outline": [_typed_attributes(vertex) for vertex in element.findall("outline/vertex")],
        "pieces": pieces or None,
    }


def _value_from_xml(element: ElementTree.Element) -> Any:
    """None if the value is not of its type."""
    kind, text = element.get("type"), element.get("value")
    if kind == "boolean":
        return {"true": True, "false": False}.get(text or "")
    if kind == "number":
        for convert in (int, float):
            with suppress(ValueError):
                return convert(text or "")
    return text if kind == "text" else None


def _sequence_from_xml(element: ElementTree.Element) -> dict[str, Any]:
    steps = [
        {
            **_typed_attributes(step),
            "frame": step.get("name"),
            "events": [event.get("name") for event in step.findall("event")],
        }
        for step in element.findall("frame")
    ]
    data = {_field(value.attrib, "name", str): _value_from_xml(value) for value in element.findall("data")}
    return {**element.attrib, "frames": steps, "data": data}


def _textures_from_xml(element: ElementTree.Element) -> list[dict[str, str]]:
    return [texture.attrib for texture in element.findall("texture")]


def _image_from_xml(element: ElementTree.Element) -> dict[str, Any]:
    companions = {_field(c.attrib, "suffix", str): c for c in element.findall("companion")}
    return {
        **_typed_attributes(element),
        "companions": {suffix: companion.get("file") for suffix, companion in companions.items()},
        "textures": _textures_from_xml(element),
        "companion_textures": {suffix: _textures_from_xml(c) for suffix, c in companions.items()},
    }


def _parse_xml(text: str) -> dict[str, Any]:
    if "<!DOCTYPE" in text:  # its entities could expand without bound
        raise ValueError("an atlas has no DOCTYPE")
    return document_from_xml(ElementTree.fromstring(text))


def document_from_xml(root: ElementTree.Element) -> dict[str, Any]:
    """The structure of the JSON, still unchecked. `atlaspack unpack` uses it too."""
    frames: dict[str, Any] = {}
    for element in (*root.findall("sequence/frame"), *root.findall("frame")):
        if (name := _field(element.attrib, "name", str)) not in frames:
            frames[name] = _frame_from_xml(element)
    return {
        **_typed_attributes(root),
        "format": "atlaspack" if root.tag == "atlas" else None,
        "images": [_image_from_xml(image) for image in root.findall("images/image")],
        "frames": frames,
        "sequences": [_sequence_from_xml(element) for element in root.findall("sequence")],
    }
