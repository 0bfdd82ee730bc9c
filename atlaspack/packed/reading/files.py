"""Reading the files of an atlas, which may be of any size and hold anything."""

import json
import os
import stat
from collections.abc import Iterable, Iterator
from pathlib import Path

from atlaspack.errors import AtlasError
from atlaspack.util.files import decode_text

_MAX_METADATA_MEGABYTES = 256  # room for the native XML of the most frames that an atlas can have
_MAX_PAGE_MEGABYTES = 1100  # the largest page, uncompressed


def read_metadata(path: Path) -> bytes:
    return _read(path, _MAX_METADATA_MEGABYTES)


def read_text(path: Path) -> str:
    return decode_text(read_metadata(path), path)


def read_image(path: Path) -> bytes:
    return _read(path, _MAX_PAGE_MEGABYTES)


def _read(path: Path, max_megabytes: int) -> bytes:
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


def damaged(file: Path, reason: object) -> AtlasError:
    return AtlasError(f"{file}: the file is damaged or cut off: {reason}")


def unparsable(file: Path, data: bytes, reason: object) -> AtlasError:
    """For the parsers that take bytes. They report text in a Windows code page as a syntax error."""
    decode_text(data, file)
    return damaged(file, reason)


def parsed_json(file: Path, data: bytes) -> object:
    try:
        return json.loads(data)
    except (ValueError, RecursionError) as error:
        raise unparsable(file, data, error) from None


def paths_beside(file: Path, endings: Iterable[str]) -> Iterator[Path]:
    """The files that may go with this one. Those of atlas.sdl.json are atlas.sdl.png and atlas.png."""
    stems = dict.fromkeys((file.stem, Path(file.stem).stem))
    return (file.parent / (stem + ending) for stem in stems for ending in endings)


def first_file(paths: Iterable[Path]) -> Path | None:
    return next(filter(os.path.isfile, paths), None)
