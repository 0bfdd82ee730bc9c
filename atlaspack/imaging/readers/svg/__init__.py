"""SVG files. resvg draws them, from a copy that has been checked and refers to nothing outside itself."""

import os
from collections.abc import Iterator
from xml.etree.ElementTree import tostring

from PIL.Image import Image
from resvg_py import svg_to_bytes

from atlaspack.errors import AtlasError
from atlaspack.imaging.readers import png
from atlaspack.imaging.readers.header import Header, header_of
from atlaspack.imaging.readers.svg.cost import check_cost
from atlaspack.imaging.readers.svg.document import NAME, read_document
from atlaspack.imaging.readers.svg.drawable import check_drawable
from atlaspack.imaging.readers.svg.images import embed_images
from atlaspack.imaging.readers.svg.viewport import DPI, natural_size, stretch
from atlaspack.util.geometry import Size


def read_header(data: bytes) -> Header:
    return header_of(natural_size(read_document(data).root))


def read_steps(data: bytes, size: Size | None = None) -> Iterator[Image]:
    document = read_document(data)
    size = size or natural_size(document.root)
    stretch(document.root, size)
    drawn = check_cost(document, size)
    check_drawable(drawn)
    embed_images(document.root, drawn)
    yield _draw(tostring(document.root, encoding="unicode"))


def _draw(text: str) -> Image:
    try:
        # No file can lie below the null device, should resvg ever take a reference for a file's name.
        drawn = svg_to_bytes(svg_string=text, dpi=DPI, skip_system_fonts=True, resources_dir=os.devnull)
    except BaseException as error:
        # A panic in Rust arrives as a BaseException whose class cannot be imported.
        if not isinstance(error, ValueError) and type(error).__name__ != "PanicException":
            raise
        raise AtlasError(f"this {NAME} file cannot be drawn ({error}); fix it, or export it as PNG") from None
    return next(png.read_steps(bytes(drawn)))
