"""The palette of an indexed image, with the entries that no pixel uses."""

from io import BytesIO

from PIL import Image

from atlaspack.draw.palette.indexed import TRANSPARENT, Color, colors_in
from atlaspack.imaging.readers import aseprite, read_steps
from atlaspack.imaging.readers.aseprite.chunks import read_document
from atlaspack.imaging.readers.aseprite.document import INDEXED
from atlaspack.imaging.readers.formats import reader_for
from atlaspack.imaging.readers.png import chunks as png_chunks
from atlaspack.imaging.readers.refusals import damaged


def image_colors(data: bytes) -> list[Color] | None:
    """None if the image is not indexed."""
    next(read_steps(data))  # a damaged file gets the same error as it would as a frame
    kind, _ = reader_for(data)
    if kind == png_chunks.NAME:
        entries = png_chunks.read_palette(data)
        return None if entries is None else colors_in(entries)
    if kind == aseprite.NAME:
        return _aseprite_colors(data)
    return _pillow_colors(data, kind) if kind in ("BMP", "DIB", "GIF", "PCX", "TGA", "TIFF") else None


def _aseprite_colors(data: bytes) -> list[Color] | None:
    document = read_document(data)
    if document.bytes_per_pixel != INDEXED:
        return None
    colors = colors_in(document.frames[0].palette)
    while colors and colors[-1] == TRANSPARENT:  # the reader fills the palette up with these
        colors.pop()
    return colors if document.has_background else _with_transparent(colors, document.transparent_index)


def _pillow_colors(data: bytes, kind: str) -> list[Color] | None:
    try:
        with Image.open(BytesIO(data), formats=[kind]) as image:
            if image.mode != "P":
                return None
            colors = colors_in(bytes(image.getpalette("RGBA") or ()))
            return _with_transparent(colors, image.info.get("transparency"))
    except (OSError, ValueError, Image.DecompressionBombError):
        raise damaged(kind, "its palette cannot be read") from None


def _with_transparent(colors: list[Color], transparent_index: int | None) -> list[Color]:
    return [color[:3] + b"\0" if index == transparent_index else color for index, color in enumerate(colors)]
