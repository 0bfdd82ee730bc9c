"""Reading input files, and their content hashes."""

import os
from contextlib import suppress
from hashlib import sha256

from atlaspack.errors import AtlasError
from atlaspack.records import InputFile

_FLAGS = os.O_RDONLY | getattr(os, "O_BINARY", 0)
_FIRST_READ = 1 << 16


def digest_of(data: bytes) -> str:
    """64 bits: the lock guards against accidents, and stays short."""
    return sha256(data).hexdigest()[:16]


def with_lf(data: bytes) -> bytes:
    """Text as it is whatever git or an editor did to its line ends."""
    return data.replace(b"\r\n", b"\n")


def read_bytes(path: str) -> bytes:
    """Most art is small, and for thousands of files this takes half the time that open() does."""
    descriptor = os.open(path, _FLAGS)
    try:
        data = os.read(descriptor, _FIRST_READ)
        if more := os.read(descriptor, _FIRST_READ):
            with open(descriptor, "rb", buffering=0, closefd=False) as rest:
                return b"".join((data, more, rest.read()))
        return data
    finally:
        os.close(descriptor)


def content_of(file: InputFile) -> bytes:
    """The very bytes that were hashed, so that the lock never vouches for other art. Names no file."""
    if file.data is not None:
        return file.data
    try:
        data = read_bytes(file.path)
    except OSError as error:
        raise AtlasError(f"cannot be read ({error.strerror})") from None
    if digest_of(data) != file.digest:
        raise AtlasError("changed while it was being read; build again")
    return data


def relative_path(path: str | os.PathLike[str], folder: str | os.PathLike[str]) -> str:
    """The way from the folder to the path, with "/"."""
    head, tail = os.path.split(path)
    real_head, real_folder = os.path.realpath(head), os.path.realpath(folder)
    # The way as it is spelled keeps a linked folder's target, which is this machine's, out of the atlas.
    # It may not get there, though, since ".." leaves the folder that a link leads to.
    ways = []
    for start, end in ((real_folder, real_head), (folder, head or ".")):
        with suppress(ValueError):
            ways.append(os.path.relpath(end, start))
    ways = [way for way in ways if os.path.realpath(os.path.join(real_folder, way)) == real_head]
    if not ways:
        raise AtlasError(f"{path} and {folder} are on different drives; keep an atlas on one")
    shortest = min(ways, key=lambda way: (way.split(os.sep).count(".."), way.count(os.sep)))
    return os.path.normpath(os.path.join(shortest, tail)).replace(os.sep, "/")
