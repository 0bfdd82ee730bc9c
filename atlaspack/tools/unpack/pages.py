"""What every format is read into, and the reading of the files that an atlas names."""

import os
import re
import stat
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from atlaspack.errors import AtlasError
from atlaspack.util.geometry import Rect, Size


class Cut(NamedTuple):
    """Where a frame lies on its page, and how it is made whole."""

    name: str
    rectangle: Rect  # the area covered: its sides are exchanged when rotated
    rotated: bool
    flipped: bool
    offset: tuple[int, int]
    size: Size


class Sheet(NamedTuple):
    described_in: Path
    page: Path
    cuts: list[Cut]
    premultiplied: bool = False
    size: Size | None = None  # where the format can be trusted to know it


def file_named_in(metadata: Path, name: str) -> Path:
    """An absolute path is that of the machine which packed the atlas, so only its last part counts."""
    name = name.replace("\\", "/")
    if re.match("/|[A-Za-z]:", name):
        name = re.split("[/:]", name)[-1]
    # The web engines' formats spell it as a URL.
    spellings = [metadata.parent / name, metadata.parent / unquote(name).lstrip("/\\")]
    return next(filter(os.path.isfile, spellings), spellings[0])


def read_bytes(path: Path, most_megabytes: int) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):  # reading a pipe or a device might never end
            raise AtlasError(f"{path}: this is not a file")
        if status.st_size > most_megabytes * 2**20:
            raise AtlasError(f"{path}: {status.st_size:,} bytes is over the limit of {most_megabytes:,} MB")
        return path.read_bytes()
    except OSError as error:
        raise AtlasError(f"{path}: cannot read it: {error.strerror}") from None
    except ValueError:
        raise AtlasError(f"{str(path)!r}: no file can have this name") from None
