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
from atlaspack.imaging.pixels import pixels_of, visible_mask
from atlaspack.imaging.readers import read_header
from atlaspack.imaging.readers.png.bands import read_bands

_ROWS = 64  # that are decoded at a time


def band_crc(band: Image.Image, is_data: bool, *, is_clear: bool = False) -> int:
    """Optimisers change the colour under zero alpha, so that only counts where it is data.

    A band that `is_clear` has no colour there.
    """
    return zlib_ng.crc32(pixels_of(band, mask=None if is_data or is_clear else visible_mask(band)))


def checksum_of_encoded(data: bytes, page: Drawing) -> str:
    """For a page that has just been encoded without loss. A PNG's encoder has done the work already."""
    if index := read_band_index(data):
        bands = [(band.crc, *index.rows_of(number)) for number, band in enumerate(index.bands)]
    else:
        bands = [
            (band_crc(page.draw_rgba(band), page.is_data), band.top, band.bottom) for band in page.bands()
        ]
    return _joined([(crc, page.size.w * (bottom - top)) for crc, top, bottom in bands], page.is_data)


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
