"""The records that every format is read into, and reading the files that an atlas names."""

import os
import re
import stat
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from atlaspack.errors import AtlasError
from atlaspack.util.geometry import Rect, Size


class PackedFrame(NamedTuple):
    """Where a frame lies on its page, and how to restore it to its full size."""

    name: str
    rectangle: Rect  # the area covered: its sides are exchanged when rotated
    rotated: bool
    flipped: bool
    offset: tuple[int, int]
    size: Size


class PackedPage(NamedTuple):
    """A page of the atlas, and the frames on it."""

    described_in: Path
    file: Path
    frames: list[PackedFrame]
    premultiplied: bool = False
    size: Size | None = None  # None where the format does not state it reliably


def file_named_in(metadata: Path, name: str) -> Path:
    """An absolute path is that of the machine which packed the atlas, so only its last part counts."""
    name = name.replace("\\", "/")
    if re.match("/|[A-Za-z]:", name):
        name = re.split("[/:]", name)[-1]
    # The web engines' formats spell it as a URL.
    spellings = [metadata.parent / name, metadata.parent / unquote(name).lstrip("/\\")]
    return next(filter(os.path.isfile, spellings), spellings[0])


def read_bytes(path: Path, max_megabytes: int) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):  # reading a pipe or a device might never end
            raise AtlasError(f"{path}: this is not a file")
        if status.st_size > max_megabytes * 2**20:
            raise AtlasError(f"{path}: {status.st_size:,} bytes is over the limit of {max_megabytes:,} MB")
        return path.read_bytes()
    except OSError as error:
        raise AtlasError(f"{path}: cannot read it: {error.strerror}") from None
    except ValueError:
        raise AtlasError(f"{str(path)!r}: no file can have this name") from None
