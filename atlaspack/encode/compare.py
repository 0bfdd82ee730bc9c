"""Whether a file on disk shows a page, whatever has recompressed it."""

import struct
from collections.abc import Iterator

from PIL import Image

from atlaspack.draw.compose import Band, Drawing
from atlaspack.errors import AtlasError
from atlaspack.imaging.pixels import pixels_of
from atlaspack.imaging.readers import read_header, read_steps
from atlaspack.imaging.readers.pictures import cut
from atlaspack.imaging.readers.png import RGB, RGBA, SIGNATURE
from atlaspack.imaging.readers.png_bands import can_stream, read_bands

_COLOR_TYPE_AT = 25


def shows(data: bytes, page: Drawing, as_png: bool, hidden_colors_count: bool) -> bool:
    if not data.startswith(SIGNATURE if as_png else b"RIFF"):
        return False
    try:
        header = read_header(data)
        if header[:3] != (*page.size, 1) or (as_png and page.palette and data[_COLOR_TYPE_AT] in (RGB, RGBA)):
            return False
        bands = page.bands()
        for band, found in zip(bands, _bands_of(data, bands), strict=True):
            wanted = page.draw_rgba(band)
            if not hidden_colors_count:
                found = Image.alpha_composite(Image.new("RGBA", found.size), found)
            if pixels_of(found) != pixels_of(wanted):
                return False
    except (AtlasError, struct.error):
        return False
    return True


def _bands_of(data: bytes, bands: list[Band]) -> Iterator[Image.Image]:
    if can_stream(data):
        return read_bands(data, [band.bottom - band.top for band in bands])
    whole = next(read_steps(data))
    return (cut(whole, (0, band.top, whole.width, band.bottom)) for band in bands)
