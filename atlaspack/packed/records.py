"""What every format is read into."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar

from atlaspack.errors import MAX_FRAMES, AtlasError
from atlaspack.records import PackedFrame, PackedPiece, PackedSequence
from atlaspack.util.files import NotUtf8Error
from atlaspack.util.geometry import Rect, Size, rotated_size

_MAX_STEPS = 10 * MAX_FRAMES
# In rows of triangles, numbers and the like. Real polygon atlases take a few for each byte of their file.
_FREE_WORK, _WORK_PER_BYTE = 2_000_000, 50
_WORK_OF_A_TRIANGLE = 10  # besides its rows

# What becomes of the frames that no sequence plays: "by name" where the format holds no animations, and
# "unplayed" where it lists even the stills as animations.
OtherFrames = Literal["by name", "stills", "unplayed"]
Value = TypeVar("Value")


class PackedPage(NamedTuple):
    described_in: Path
    file: Path
    premultiplied: bool = False
    color_key: str | None = None  # "#rrggbb", which its engine draws as transparent
    size: Size | None = None  # None unless the file must have this size
    companions: Mapping[str, Path] = {}  # by suffix
    in_place_of: str = ""  # the missing image that the metadata names, where the file is only named like it


class PackedTileset(NamedTuple):
    name: str
    columns: int
    frames: tuple[str, ...]  # by tile number


class OverLimitError(Exception):
    """Not an AtlasError, because `optional` would make a note of that and go on."""


class PackedAtlas:
    """All that the metadata files say. The formats' readers fill it in."""

    def __init__(self, image: Path | None) -> None:
        self.image = image  # the page that the user named
        self.pages: list[PackedPage] = []
        self.frames: list[PackedFrame] = []
        self.sequences: list[PackedSequence] = []
        self.tilesets: list[PackedTileset] = []
        self.other_frames: OtherFrames = "by name"
        self.names_hold_folder = False  # the names begin with that of the folder they were packed from
        self.files: list[Path] = []  # the metadata files that were read
        self.notes: list[str] = []
        self.left_out: list[str] = []
        self._indices: dict[Hashable, int] = {}
        self._steps, self._work_left = 0, _FREE_WORK

    def add_file(self, file: Path, length: int) -> None:
        self.files.append(file)
        self._work_left += length * _WORK_PER_BYTE

    def add_page(self, page: PackedPage) -> int:
        self.pages.append(page)
        return len(self.pages) - 1

    def add_frame(self, frame: PackedFrame) -> int:
        """Returns its index. Some formats list a frame once for each time that it is played."""
        self.count_work(sum(map(_work_of, frame.pieces)))
        index = self._indices.setdefault((frame.name, frame.place), len(self.frames))
        if index == len(self.frames):
            if index == MAX_FRAMES:
                raise OverLimitError(f"the atlas has more than the limit of {MAX_FRAMES:,} frames")
            self.frames.append(frame)
        return index

    def add_frames_by_place(self, frames: Iterable[PackedFrame]) -> dict[Hashable, Iterator[int]]:
        """For the formats whose animations repeat a frame's rectangle rather than its name.

        Frames with the same pixels share a place, and their indices come in turn.
        """
        indices: dict[Hashable, list[int]] = {}
        for frame in frames:
            indices.setdefault(frame.place, []).append(self.add_frame(frame))
        return {place: cycle(alike) for place, alike in indices.items()}

    def add_sequence(self, sequence: PackedSequence) -> None:
        self._steps += len(sequence.steps)
        if self._steps > _MAX_STEPS:
            raise OverLimitError(f"its animations have more than the limit of {_MAX_STEPS:,} steps")
        if sequence.steps:
            self.sequences.append(sequence)

    def played(self, for_frames: Sequence[Value]) -> Iterator[tuple[PackedSequence, list[Value]]]:
        """Each sequence without the steps whose frames are missing, and each step's item of `for_frames`."""
        values: dict[int | str, Value] = dict(enumerate(for_frames))
        for frame, value in zip(self.frames, for_frames, strict=True):
            values.setdefault(frame.name, value)  # a name means the first frame to have it
        for sequence in dict.fromkeys(self.sequences):  # linked files may each list an animation
            steps = tuple(step for step in sequence.steps if step.frame in values)
            if len(steps) < len(sequence.steps):
                self.left_out.append(f"{self.files[0]}: {sequence.label!r} plays frames that are not there")
            if steps:
                yield sequence._replace(steps=steps), [values[step.frame] for step in steps]

    def count_work(self, amount: int) -> None:
        """A small file can use one large polygon for many frames, so the work has a limit of its own."""
        self._work_left -= amount
        if self._work_left < 0:
            raise OverLimitError("its polygons, slices or missing pages are too many or too large to unpack")

    @contextmanager
    def optional(self) -> Iterator[None]:
        """For data that the frame files can do without: if it is damaged, that is reported as a note."""
        try:
            yield
        except NotUtf8Error:
            raise
        except AtlasError as error:
            self.left_out += error.problems


def _work_of(piece: PackedPiece) -> int:
    if not piece.triangles:
        return 1
    heights = (max(a.y, b.y, c.y) - min(a.y, b.y, c.y) for a, b, c in piece.triangles)
    most_rows = max(0, piece.size.h)
    return 1 + sum(_WORK_OF_A_TRIANGLE + min(int(height), most_rows) for height in heights)


def upright_piece(area: Rect, offset: tuple[int, int], rotation: int) -> PackedPiece:
    """For the formats that give a rotated frame's corner on the page together with its upright size."""
    rectangle = Rect(area.x, area.y, *rotated_size(area.size, rotation))
    return PackedPiece(rectangle=rectangle, offset=offset, rotation=rotation)
