"""Reading files and text, hashing their content, and relative paths."""

import io
import os
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from atlaspack.errors import AtlasError

_FLAGS = os.O_RDONLY | getattr(os, "O_BINARY", 0)
_FIRST_READ = 1 << 16


class NotUtf8Error(AtlasError):
    """A text file has another encoding. None is ever guessed, since a wrong guess garbles names."""


def decode_text(data: bytes, file: str | Path, *, keep_line_ends: bool = False) -> str:
    """UTF-8, with or without a byte order mark. Line ends become LF."""
    try:
        text = io.TextIOWrapper(io.BytesIO(data), "utf-8-sig", newline="" if keep_line_ends else None).read()
        if "\0" not in text:  # no text holds one, but English in UTF-16 would pass for UTF-8
            return text
        before = data.partition(b"\0")[0]
    except UnicodeDecodeError as error:
        before = error.object[: error.start]
    line = before.count(b"\n") + 1
    raise NotUtf8Error(f"{file}: line {line} is not UTF-8; save the file as UTF-8")


def digest_of(data: bytes | bytearray) -> str:
    """64 bits: the lock guards against accidents, and stays short."""
    return sha256(data).hexdigest()[:16]


def digest_of_art(name: str, data: bytes) -> str:
    """SVG is text, so git may change its line ends, which makes no difference to the picture."""
    return digest_of(with_lf(data) if name[-4:].lower() == ".svg" else data)


def with_lf(data: bytes) -> bytes:
    """The text with LF line ends, whatever git or an editor did to them."""
    return data.replace(b"\r\n", b"\n") if b"\r" in data else data  # one byte is far quicker to look for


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


def read_if_present(path: Path) -> bytes | None:
    """None unless it is a regular file: reading a pipe or a device might never end."""
    try:
        return path.read_bytes() if os.path.isfile(path) else None
    except OSError as error:
        raise AtlasError(f"{path}: cannot be read ({error.strerror}); check its permissions") from None


def names_in(folder: Path) -> list[str]:
    """Sorted. A folder that cannot be listed has none."""
    with suppress(OSError):
        return sorted(os.listdir(folder))
    return []


def real_path(path: Path) -> Path:
    """Links to folders are followed, but a link that is the file itself is not."""
    return Path(os.path.realpath(path.parent), path.name)


def file_key(path: str | Path) -> str:
    """Equal for paths that are the same file on some system: letter case and linked folders are ignored."""
    head, tail = os.path.split(path)
    return os.path.join(os.path.realpath(head), tail).casefold()


def by_file_key(paths: Iterable[Path]) -> dict[str, Path]:
    return {file_key(path): path for path in paths}


def folder_key(folder: str | Path) -> str:
    return os.path.realpath(folder).casefold()


def relative_path(path: str | os.PathLike[str], folder: str | os.PathLike[str]) -> str:
    """The path relative to the folder, with "/"."""
    head, tail = os.path.split(path)
    real_head, real_folder = os.path.realpath(head), os.path.realpath(folder)
    # The path as the user spelled it keeps a linked folder's target, which only exists on this machine, out
    # of the atlas. It can be wrong, though, because ".." leaves the folder that a link leads to.
    candidates = []
    for start, end in ((real_folder, real_head), (folder, head or ".")):
        with suppress(ValueError):
            candidates.append(os.path.relpath(end, start))
    candidates = [
        candidate
        for candidate in candidates
        if os.path.realpath(os.path.join(real_folder, candidate)) == real_head
    ]
    if not candidates:
        raise AtlasError(f"{path} and {folder} are on different drives; keep an atlas on one")
    shortest = min(
        candidates, key=lambda candidate: (candidate.split(os.sep).count(".."), candidate.count(os.sep))
    )
    return os.path.normpath(os.path.join(shortest, tail)).replace(os.sep, "/")
