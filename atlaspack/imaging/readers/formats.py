"""The one table of source formats: which are read, by which module, and how each is recognised.

Nothing here loads Pillow, so listing a folder stays cheap.
"""

import re
from collections.abc import Callable, Collection, Iterator
from functools import cache
from importlib import import_module
from typing import NamedTuple, Protocol, cast

from atlaspack.errors import AtlasError
from atlaspack.imaging.readers.records import Header, Picture
from atlaspack.util.extras import missing_extra


class Reader(Protocol):
    """What the module of each format offers. Errors are `AtlasError`s that name no file.

    `read_header(data)` refuses a file that is over a limit, and decodes no pixels if it can help it. A format
    with layers lists them all in `Header.layers`, the hidden ones too. It does not refuse a layer that it
    cannot draw, because a rule may leave that layer out.

    `read_pictures(data)` yields a new picture of the header's size for each step, as the program that made
    the file shows it. What cannot be drawn is an error that names the layer. More arguments are passed by
    keyword, and only to the readers that they concern:

    - `layers: LayerChoice`, if the header lists layers. Draw exactly the layers and groups at these positions
      in `Header.layers`, hidden or not. The groups around a chosen layer are always chosen.
    - `size: Size` and `to_srgb: bool`, if the format's row has `is_vector`. Draw the picture afresh,
      stretched to exactly this size, and apply the colour profiles of the images in it.
    """

    read_header: Callable[[bytes], Header]
    read_pictures: Callable[..., Iterator[Picture]]


class SourceFormat(NamedTuple):
    name: str
    extensions: str  # with spaces between them; --read and the extra are named after the first
    magic: bytes  # a regular expression that matches the start of such a file
    module: str | None = None  # its reader in this package; None for a format that is not read
    opt_in: bool = False  # its files often lie beside their exports, so they are only packed on request
    gives_way: bool = False  # beside a file of the same name in a more usual format, it is not packed
    is_vector: bool = False  # its reader draws at any size, so it is never resampled
    weak_magic: bytes = rb"(?!)"  # enough for a file with its extension that no row recognises
    package: str | None = None  # what its reader needs

    @property
    def key(self) -> str:
        return self.extensions.partition(" ")[0]


_ZIP = b"PK"  # not all programs put the "mimetype" entry first
# TGA has no magic number, so its whole header must make sense.
_TGA = rb"""(?x) .
    (?: \x01 [\x01\x09] .. (?!\0\0).. [\x0f\x10\x18\x20] .{8} \x08  # a colour map, and 8-bit indices
      | [\0\x01] [\x02\x0a] .{13} [\x0f\x10\x18\x20]                # true colour of 15 to 32 bits
      | [\0\x01] [\x03\x0b] .{13} [\x08\x10]                        # grey, with or without alpha
    ) [\0-\x3f]                                                     # not interleaved
"""

# The first row that recognises a file wins. An Aseprite file starts with its size, which may spell "BM", and
# a TIFF file may have Aseprite's magic number as an offset.
SOURCE_FORMATS = (
    SourceFormat("PNG", "png apng", rb"\x89PNG\r\n\x1a\n", "png"),
    SourceFormat("GIF", "gif", rb"GIF8[79]a", "raster.gif"),
    SourceFormat("JPEG", "jpg jpeg", rb"\xff\xd8\xff", "raster.jpeg"),
    SourceFormat("WebP", "webp", rb".{8}WEBP", "raster.webp"),
    SourceFormat("TIFF", "tif tiff", rb"II[*+]\0|MM\0[*+]", "raster.tiff", gives_way=True),
    SourceFormat("Aseprite", "ase aseprite", rb".{4}\xe0\xa5", "aseprite"),
    SourceFormat("BMP", "bmp", rb"BM", "raster.bmp"),
    SourceFormat("TGA", "tga", _TGA, "raster.tga"),
    SourceFormat("AVIF", "avif avifs", rb".{4}ftyp(?:.{4}){,16}avi[fs]", "raster.avif", gives_way=True),
    SourceFormat("JFIF", "jfif jpe jif", rb"\xff\xd8\xff", "raster.jpeg", gives_way=True),
    SourceFormat("QOI", "qoi", rb"qoif", "raster.qoi_pnm", gives_way=True),
    SourceFormat("PNM", "pnm pbm pgm ppm", rb"P[1-6]\s", "raster.qoi_pnm", gives_way=True),
    SourceFormat("PCX", "pcx", rb"\x0a[\0-\x05][\0\x01][\x01\x02\x04\x08]", "raster.pcx", gives_way=True),
    SourceFormat("ICO", "ico cur", rb"\0\0[\x01\x02]\0[^\0]\0", "raster.ico", gives_way=True),
    SourceFormat(
        "DIB",
        "dib",
        rb"(?:\x0c\0{3}.{4}|[\x28\x34\x38\x40\x6c\x7c]\0{3}.{8})\x01\0",
        "raster.bmp",
        gives_way=True,
    ),
    SourceFormat("Photoshop (PSD)", "psd psb", rb"8BPS", "psd", opt_in=True, package="psd-tools"),
    SourceFormat(
        "OpenRaster",
        "ora",
        rb".{30}mimetypeimage/openraster",
        "layered.openraster",
        opt_in=True,
        weak_magic=_ZIP,
    ),
    SourceFormat(
        "Krita", "kra", rb".{30}mimetypeapplication/x-krita", "layered.krita", opt_in=True, weak_magic=_ZIP
    ),
    SourceFormat(
        "SVG",
        "svg",
        rb"(?:\xef\xbb\xbf)?\s*(?=<).{,4096}?<svg",
        "svg",
        opt_in=True,
        is_vector=True,
        weak_magic=rb"\s*<|\xef\xbb\xbf|\xff\xfe|\xfe\xff",
        package="resvg-py",
    ),
    SourceFormat("GIMP (XCF)", "xcf", rb"gimp xcf"),
    SourceFormat("HEIF", "heic heif hif", rb".{4}ftyp(?:hei.|hev.|mif1|msf1)"),
    SourceFormat("JPEG XL", "jxl", rb"\0\0\0\x0cJXL |\xff\x0a"),
    SourceFormat("JPEG 2000", "jp2 j2k j2c jpc jpf jpx", rb"\0\0\0\x0cjP  |\xff\x4f\xff\x51"),
    SourceFormat("DDS", "dds", rb"DDS \x7c"),
    SourceFormat("KTX", "ktx ktx2", rb"\xabKTX"),
)
_BY_EXTENSION = {extension: row for row in SOURCE_FORMATS for extension in row.extensions.split()}
# More images that are not read: rasters, textures, vectors, and the documents of editors.
_OTHER_EXTENSIONS = """
    blp bw dcx dpx exr flc fli hdr icns iff ilbm jng jxr lbm mng mpo msp pam pcd pct pfm pict pxr ras rgb
    rgba sgi wbmp wdp xbm xpm icb vda vst astc basis pkm pvr vtf ai cdr emf eps svgz wmf afdesign afphoto clip
    cpt gal gbr krz mdp pdn piskel procreate psp pspimage pxo pyxel sai sai2
"""
ART_EXTENSIONS = frozenset((*_BY_EXTENSION, *_OTHER_EXTENSIONS.split()))


def packed_extensions(opted_in: Collection[str] = ()) -> frozenset[str]:
    """The extensions of the files to pack. `opted_in` has the keys of opt-in formats."""
    return frozenset(
        extension
        for extension, row in _BY_EXTENSION.items()
        if row.module and (not row.opt_in or row.key in opted_in)
    )


def format_named(file_name: str) -> SourceFormat | None:
    """The format that the file's extension stands for."""
    return _BY_EXTENSION.get(file_name.rpartition(".")[2].lower())


def format_of(data: bytes, file_name: str = "") -> SourceFormat | None:
    """The content decides, whatever the extension says."""
    for row in SOURCE_FORMATS:
        if _pattern(row.magic).match(data):
            return row
    named = format_named(file_name)
    return named if named and _pattern(named.weak_magic).match(data) else None


def reader_for(data: bytes, file_name: str = "") -> tuple[str, Reader]:
    """The format's name and its reader.

    An opt-in format is only read under its own extension, since that is what the user has opted in to.
    """
    row = format_of(data, file_name)
    if row is None:
        raise AtlasError(_why_not_recognized(data))
    if row.module is None or (row.opt_in and row != format_named(file_name)):
        raise AtlasError(
            f"this file is in the {row.name} format, which atlaspack does not read; export it as PNG"
        )
    return row.name, _load_reader(row)


def is_vector(data: bytes, file_name: str) -> bool:
    row = format_of(data, file_name)
    return row is not None and row.is_vector


@cache
def _pattern(magic: bytes) -> re.Pattern[bytes]:
    return re.compile(magic, re.DOTALL)


@cache
def _load_reader(row: SourceFormat) -> Reader:
    try:
        return cast(Reader, import_module(f"{__package__}.{row.module}"))
    except ImportError:
        if row.package is None:
            raise
        raise missing_extra(f"{row.name} files", row.key, [row.package]) from None


def _why_not_recognized(data: bytes) -> str:
    if not data:
        return "the file is empty (0 bytes); save it again or remove it"
    if b"version https://git-lfs" in data[:64]:
        return "this is a Git LFS pointer, not the image itself; run `git lfs pull`"
    if data.startswith(b"PNG", 1):
        return (
            "this PNG file is cut off, or was changed as if it were text; "
            "restore it, and mark *.png as binary in .gitattributes"
        )
    return (
        f"this is not an image that atlaspack reads (it starts with {data[:8].hex(' ')}); "
        "export it as PNG, or leave it out with --exclude"
    )
