"""What the search for schemes is given, and what it finds."""

from enum import Enum
from operator import attrgetter
from typing import NamedTuple

from atlaspack.plan.records import Clip
from atlaspack.records import Reading, SequenceKey

Span = tuple[int, int]  # a start and an end in a path
Groups = dict[SequenceKey, list[Clip]]  # files of one frame, by the sequence that they are read into

key_of = attrgetter("set", "animation", "orientation")


class Kind(Enum):
    """Each value says what the names hold."""

    ANGLE = "an angle as well as a frame number"
    SYMBOL = "a numbered symbol before a frame number of four digits"
    SUFFIX = "more text after the frame number"
    DIRECTION = "a direction in the middle"


class Rereading(NamedTuple):
    """How a file should be read, and where its path says so."""

    clip: Clip
    reading: Reading
    frame: Span | None
    orientation: Span | None = None  # None where the built-in reading gives it


class Scheme(NamedTuple):
    """Files that belong together, and are to be read in another way."""

    kind: Kind
    files: list[Rereading]
    is_sure: bool  # from the names alone


def path_of(clip: Clip) -> str:
    return clip.file_name.rpartition(".")[0]


def in_order(clips: list[Clip]) -> list[Clip]:
    """As they play."""
    return sorted(clips, key=lambda clip: -1 if clip.reading.number is None else clip.reading.number)
