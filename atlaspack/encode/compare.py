"""Whether a file on disk shows a drawn page, whatever has recompressed it."""

import struct

from PIL import Image

from atlaspack.encode.records import PageFile
from atlaspack.errors import AtlasError
from atlaspack.imaging.pixels import pixels_of
from atlaspack.imaging.readers import read_header
from atlaspack.imaging.readers.png.bands import read_bands
from atlaspack.imaging.readers.png.chunks import read_palette
from atlaspack.imaging.signature import is_as_written

_COLOR_TYPE_AT = 25  # in a PNG file
_TRUE_COLOR_TYPES = (2, 6)


def shows_page(data: bytes, file: PageFile) -> bool:
    """An optimiser may change the colours under zero alpha, or add a palette. Our own file must be exact."""
    page, is_exact = file.drawing, is_as_written(data)
    if page.changed is not None and not page.palette:  # it has been compared with this very file
        return not page.changed
    if not data.startswith(file.format.magic) or _is_cut_off(data):
        return False
    try:
        header = read_header(data)
        if (header.width, header.height) != page.size or header.steps != 1:
            return False
        if file.format.holds_palette:
            is_indexed = data[_COLOR_TYPE_AT] not in _TRUE_COLOR_TYPES
            if is_indexed != bool(page.palette) and (is_exact or page.palette):
                return False
        if page.palette_is_given and read_palette(data) != page.palette:
            return False
        bands = page.bands()
        heights = [band.bottom - band.top for band in bands]
        for band, found in zip(bands, read_bands(data, heights), strict=True):
            if not (is_exact or page.hidden_colors_matter):
                found = Image.alpha_composite(Image.new("RGBA", found.size), found)
            if pixels_of(found) != pixels_of(page.draw_rgba(band)):
                return False
    except (AtlasError, struct.error):
        return False
    return True


def _is_cut_off(data: bytes) -> bool:
    """Our readers do without the end of a file, but an engine's loader may not."""
    if data.startswith(b"RIFF"):
        return len(data) < 8 + int.from_bytes(data[4:8], "little")
    return data.rfind(b"IEND\xaeB`\x82") < 0
