"""The one table of source formats: which are read, by which module, and how each is recognised.

Nothing here loads Pillow, so listing a folder stays cheap.
"""

from __future__ import annotations

from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Collection, Iterator
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple, Protocol, cast

from atlaspack.errors import AtlasError
from atlaspack.imaging.readers.header import Header
from atlaspack.imaging.readers.png_chunks import SIGNATURE
from atlaspack.util.extras import missing_extra

if TYPE_CHECKING:
    from PIL.Image import Image


class Reader(Protocol):
    """What the module of each format offers. Errors are `AtlasError`s that name no file.

    `read_header(data)` decodes no pixels, and refuses a file that is over a limit. A format with layers lists
    them all in `Header.layers`, the hidden ones too. It does not refuse a layer that it cannot draw, because
    a rule may leave that layer out.

    `read_steps(data)` yields a new RGBA image of the header's size for each step, as the program that made
    the file shows it. What cannot be drawn is an error that names the layer. Two more arguments are passed
    by keyword, and only to the readers that they concern:

    - `layers: LayerChoice | None = None`, if the header lists layers. Draw exactly the layers and groups at
      these positions in `Header.layers`, hidden or not. The groups around a chosen layer are always chosen.
    - `size: Size | None = None`, if the format's row has `is_vector`. Draw the picture afresh, stretched to
      exactly this size. Its sides have been checked against the limit.
    """

    read_header: Callable[[bytes], Header]
    read_steps: Callable[..., Iterator[Image]]


class SourceFormat(NamedTuple):
    name: str
    extensions: tuple[str, ...] = ()  # without any, the format is only named when a file has a wrong one
    magic: tuple[bytes, ...] = ()  # a file has one of these at `magic_at`
    magic_at: int = 0
    looks_like: Callable[[bytes], bool] | None = None  # for a format without a magic number
    module: str | None = None  # its reader in this package; None for a format that is not read
    opt_in: bool = False  # its files often lie beside their exports, so they are only packed on request
    is_vector: bool = False  # its reader draws at any size, so it is never resampled
    may_start_with: tuple[bytes, ...] = ()  # enough for a file with its extension that no row recognises
    package: str | None = None  # what its reader needs; the extra is named after the first extension

    def recognizes(self, data: bytes) -> bool:
        return self.looks_like(data) if self.looks_like else data.startswith(self.magic, self.magic_at)


def _looks_like_tga(data: bytes) -> bool:
    from atlaspack.imaging.readers.tga import has_sane_header  # loads Pillow

    return has_sane_header(data)


def _looks_like_svg(data: bytes) -> bool:
    opening = _opening_text(data)
    return opening.startswith(b"<") and b"<svg" in opening


_ZIP = b"PK"  # not all programs put the "mimetype" entry first

# The first row that recognises a file wins. Aseprite goes before BMP, because its file starts with its
# size, which may spell "BM".
SOURCE_FORMATS = (
    SourceFormat(name="PNG", extensions=("png", "apng"), magic=(SIGNATURE,), module="png"),
    SourceFormat(name="GIF", extensions=("gif",), magic=(b"GIF87a", b"GIF89a"), module="gif"),
    SourceFormat(name="JPEG", extensions=("jpg", "jpeg"), magic=(b"\xff\xd8\xff",), module="jpeg"),
    SourceFormat(name="WebP", extensions=("webp",), magic=(b"WEBP",), magic_at=8, module="webp"),
    SourceFormat(
        name="Aseprite", extensions=("ase", "aseprite"), magic=(b"\xe0\xa5",), magic_at=4, module="aseprite"
    ),
    SourceFormat(name="BMP", extensions=("bmp",), magic=(b"BM",), module="bmp"),
    SourceFormat(name="TGA", extensions=("tga",), looks_like=_looks_like_tga, module="tga"),
    SourceFormat(
        name="Photoshop (PSD)",
        extensions=("psd", "psb"),
        magic=(b"8BPS",),
        module="psd",
        opt_in=True,
        package="psd-tools",
    ),
    SourceFormat(name="GIMP (XCF)", extensions=("xcf",), magic=(b"gimp xcf",)),
    SourceFormat(name="TIFF", extensions=("tif", "tiff"), magic=(b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")),
    SourceFormat(
        name="OpenRaster",
        extensions=("ora",),
        magic=(b"mimetypeimage/openraster",),
        magic_at=30,
        may_start_with=(_ZIP,),
        module="openraster",
        opt_in=True,
    ),
    SourceFormat(
        name="Krita",
        extensions=("kra",),
        magic=(b"mimetypeapplication/x-krita",),
        magic_at=30,
        may_start_with=(_ZIP,),
        module="krita",
        opt_in=True,
    ),
    SourceFormat(name="AVIF or HEIF", magic=(b"ftyp",), magic_at=4),
    SourceFormat(name="DDS", magic=(b"DDS ",)),
    SourceFormat(name="QOI", magic=(b"qoif",)),
    SourceFormat(
        name="SVG",
        extensions=("svg",),
        looks_like=_looks_like_svg,
        may_start_with=(b"<", BOM_UTF8, BOM_UTF16_LE, BOM_UTF16_BE),
        module="svg",
        opt_in=True,
        is_vector=True,
        package="resvg-py",
    ),
)
ART_EXTENSIONS = frozenset(extension for row in SOURCE_FORMATS for extension in row.extensions)
_OPT_IN_BY_EXTENSION = {
    extension: row for row in SOURCE_FORMATS if row.opt_in for extension in row.extensions
}


def packed_extensions(opted_in: Collection[str] = ()) -> frozenset[str]:
    """The extensions of the files to pack. `opted_in` names opt-in formats by their first extension."""
    return frozenset(
        extension
        for row in SOURCE_FORMATS
        if row.module and (not row.opt_in or row.extensions[0] in opted_in)
        for extension in row.extensions
    )


def opt_in_format(file_name: str) -> SourceFormat | None:
    """The format that the file's extension stands for, if that is only packed on request."""
    return _OPT_IN_BY_EXTENSION.get(file_name.rpartition(".")[2].lower())


def reader_for(data: bytes, file_name: str = "") -> tuple[str, Reader]:
    """The format's name and its reader.

    The content decides, whatever the extension says. But an opt-in format is only read under its own
    extension, since that is what the user has opted in to.
    """
    row = _format_of(data, file_name)
    if row is None:
        raise AtlasError(_why_not_recognized(data))
    if row.module is None or (row.opt_in and row != opt_in_format(file_name)):
        raise AtlasError(
            f"this file is in the {row.name} format, which atlaspack does not read; export it as PNG"
        )
    return row.name, _load_reader(row)


def is_vector(data: bytes, file_name: str) -> bool:
    row = _format_of(data, file_name)
    return row is not None and row.is_vector


def _format_of(data: bytes, file_name: str) -> SourceFormat | None:
    for row in SOURCE_FORMATS:
        if row.recognizes(data):
            return row
    named = opt_in_format(file_name)
    return named if named and data.lstrip().startswith(named.may_start_with) else None


@cache
def _load_reader(row: SourceFormat) -> Reader:
    try:
        return cast(Reader, import_module(f"{__package__}.{row.module}"))
    except ImportError:
        if row.package is None:
            raise
        raise missing_extra(f"{row.name} files", row.extensions[0], [row.package]) from None


def _opening_text(data: bytes) -> bytes:
    return data[:4096].removeprefix(BOM_UTF8).lstrip()


def _why_not_recognized(data: bytes) -> str:
    if not data:
        return "the file is empty (0 bytes); save it again or remove it"
    if _opening_text(data).startswith(b"version https://git-lfs"):
        return "this is a Git LFS pointer, not the image itself; run `git lfs pull`"
    if data.startswith(b"PNG", 1):
        return (
            "this PNG file is cut off, or was changed as if it were text; "
            "restore it, and mark *.png as binary in .gitattributes"
        )
    *others, last = (row.name for row in SOURCE_FORMATS if row.module and not row.opt_in)
    return (
        f"this is not a {', '.join(others)} or {last} file (it starts with {data[:8].hex(' ')}); "
        "export it as PNG, or leave it out with --exclude"
    )
