"""Tell formats apart by content, and name the ones that are not read."""

from __future__ import annotations

from collections.abc import Iterator
from importlib import import_module
from typing import TYPE_CHECKING, Protocol, cast

from atlaspack.errors import AtlasError
from atlaspack.imaging.readers import png
from atlaspack.imaging.readers.header import Header

if TYPE_CHECKING:
    from PIL.Image import Image


class Reader(Protocol):
    """What the module of each format offers."""

    NAME: str

    def read_header(self, data: bytes) -> Header: ...

    def read_steps(self, data: bytes) -> Iterator[Image]: ...


# Module, offset, magic. Aseprite goes before BMP: its file starts with its size, which may spell "BM".
_READ = (
    ("gif", 0, (b"GIF87a", b"GIF89a")),
    ("jpeg", 0, (b"\xff\xd8\xff",)),
    ("webp", 8, (b"WEBP",)),
    ("aseprite", 4, (b"\xe0\xa5",)),
    ("bmp", 0, (b"BM",)),
)
_NOT_READ = (
    ("a Photoshop (PSD)", 0, (b"8BPS",)),
    ("a GIMP (XCF)", 0, (b"gimp xcf",)),
    ("a TIFF", 0, (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")),
    ("an AVIF or HEIF", 4, (b"ftyp",)),
    ("a DDS", 0, (b"DDS ",)),
    ("a QOI", 0, (b"qoif",)),
)


def reader_for(data: bytes) -> Reader:
    if data.startswith(png.SIGNATURE):
        return png
    for module, offset, magics in _READ:
        if data.startswith(magics, offset):
            return cast(Reader, import_module(f"{__package__}.{module}"))
    from atlaspack.imaging.readers import tga

    if tga.has_sane_header(data):
        return tga
    raise AtlasError(_why_not_read(data))


def _why_not_read(data: bytes) -> str:
    if not data:
        return "the file is empty (0 bytes); save it again or remove it"
    opening = data[:4096].removeprefix(b"\xef\xbb\xbf").lstrip()
    if opening.startswith(b"version https://git-lfs"):
        return "this is a Git LFS pointer, not the image itself; run `git lfs pull`"
    if data.startswith(b"PNG", 1):
        return (
            "this PNG file is cut off, or was changed as if it were text; "
            "restore it, and mark *.png as binary in .gitattributes"
        )
    kinds = [kind for kind, offset, magics in _NOT_READ if data.startswith(magics, offset)]
    if opening.startswith(b"<") and b"<svg" in opening:
        kinds.append("an SVG")
    if kinds:
        return f"this is {kinds[0]} file, which atlaspack does not read; export it as PNG"
    return (
        "this is not a PNG, BMP, GIF, JPEG, TGA, WebP or Aseprite file "
        f"(it starts with {data[:8].hex(' ')}); export it as PNG, or leave it out with --exclude"
    )
