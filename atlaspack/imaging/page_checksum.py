"""A checksum of a page's pixels, which tells a page that was recompressed from one that was painted on.

It is the CRC-32 of the RGBA rows. A CRC can be joined from those of the bands, so a rebuild does not read the
bands that it keeps.
"""

import struct
from collections.abc import Iterable

from PIL import Image
from zlib_ng import zlib_ng

from atlaspack.errors import AtlasError
from atlaspack.imaging.band_index import read_band_index
from atlaspack.imaging.drawing import Drawing
from atlaspack.imaging.pixels import pixels_of
from atlaspack.imaging.readers import read_header
from atlaspack.imaging.readers.png.bands import read_bands

_IS_VISIBLE = [0] + [255] * 255
_ROWS = 64  # that are decoded at a time


def band_crc(band: Image.Image, is_data: bool) -> int:
    """Optimisers change the colour under zero alpha, so that only counts where it is data."""
    mask = None if is_data else band.getchannel("A").point(_IS_VISIBLE, "1")
    return zlib_ng.crc32(pixels_of(band, mask=mask))


def checksum_of_encoded(data: bytes, page: Drawing) -> str:
    """For a page that has just been encoded without loss. A PNG's encoder has done the work already."""
    bands, index = page.bands(), read_band_index(data)
    crcs = (
        (band.crc for band in index.bands)
        if index
        else (band_crc(page.draw_rgba(band), page.is_data) for band in bands)
    )
    areas = (page.size.w * (band.bottom - band.top) for band in bands)
    return _joined(zip(crcs, areas, strict=True), page.is_data)


def checksum_of_file(data: bytes, is_data: bool) -> str:
    """Empty unless it is a still image that can be decoded."""
    try:
        header = read_header(data)
        if header.steps != 1:
            return ""
        heights = [min(_ROWS, header.height - top) for top in range(0, header.height, _ROWS)]
        bands = read_bands(data, heights)
        return _joined(((band_crc(band, is_data), band.width * band.height) for band in bands), is_data)
    except (AtlasError, struct.error):
        return ""


def _joined(bands: Iterable[tuple[int, int]], is_data: bool) -> str:
    """From each band's CRC and number of pixels. That of data ends in a `d`, so the two kinds never match."""
    whole = 0
    for crc, pixels in bands:
        whole = zlib_ng.crc32_combine(whole, crc, 4 * pixels)
    return f"{whole:08x}{'d' if is_data else ''}"
