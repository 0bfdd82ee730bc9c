"""Reading the files of an atlas, which may be of any size and hold anything."""

import json
import os
import stat
from collections.abc import Iterable, Iterator
from pathlib import Path

from atlaspack.errors import AtlasError

_MAX_METADATA_MEGABYTES = 256  # room for the native XML of the most frames that an atlas can have
_MAX_PAGE_MEGABYTES = 1100  # the largest page, uncompressed


def read_metadata(path: Path) -> bytes:
    return _read(path, _MAX_METADATA_MEGABYTES)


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


def parsed_json(file: Path, data: bytes) -> object:
    try:
        return json.loads(data)
    except (ValueError, RecursionError) as error:
        raise damaged(file, error) from None


def text_of(data: bytes) -> str:
    """With LF line ends. Older tools write in the system's encoding, which is most often Latin-1."""
    try:
        text = data.decode("utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("latin-1")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def paths_beside(file: Path, endings: Iterable[str]) -> Iterator[Path]:
    """The files that may go with this one. Those of atlas.sdl.json are atlas.sdl.png and atlas.png."""
    stems = dict.fromkeys((file.stem, Path(file.stem).stem))
    return (file.parent / (stem + ending) for stem in stems for ending in endings)


def first_file(paths: Iterable[Path]) -> Path | None:
    return next(filter(os.path.isfile, paths), None)
