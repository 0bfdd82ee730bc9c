"""A checksum of a page's pixels, which tells a page that was recompressed from one that was painted on.

It is the CRC-32 of the RGBA rows. A CRC can be joined from those of the bands, so a rebuild does not read the
bands that it keeps.
"""

from PIL import Image
from zlib_ng import zlib_ng

from atlaspack.imaging.pixels import pixels_of

_IS_VISIBLE = [0] + [255] * 255


def band_crc(band: Image.Image, is_data: bool) -> int:
    """Optimisers change the colour under zero alpha, so that only counts where it is data."""
    mask = None if is_data else band.getchannel("A").point(_IS_VISIBLE, "1")
    return zlib_ng.crc32(pixels_of(band, mask=mask))
