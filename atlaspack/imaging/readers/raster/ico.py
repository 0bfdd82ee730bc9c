"""Windows icons and cursors. Such a file holds one picture at several sizes, and the best one is read."""

import struct
from collections.abc import Iterator

from PIL import Image

from atlaspack.imaging.readers import png
from atlaspack.imaging.readers.raster import bmp
from atlaspack.imaging.readers.records import Header, Picture
from atlaspack.imaging.readers.refusals import check_length

NAME = "ICO"

_DIRECTORY_AT, _ENTRY_SIZE = 6, 16
_DEPTH_WITH_ALPHA = 32


def read_header(data: bytes) -> Header:
    return _header(_best_entry(data))


def read_pictures(data: bytes) -> Iterator[Picture]:
    entry = _best_entry(data)
    yield from png.read_pictures(entry) if entry.startswith(png.SIGNATURE) else [Picture(_masked(entry))]


def _best_entry(data: bytes) -> bytes:
    """The largest, and of those the deepest. The entries are asked, because the directory is often wrong."""
    (count,) = struct.unpack_from("<H", data, 4)
    starts = {struct.unpack_from("<12xI", data, _DIRECTORY_AT + _ENTRY_SIZE * n)[0] for n in range(count)}
    entries = (data[start:] for start in sorted(starts))
    return max(entries, key=lambda entry: (_header(entry).size.area, _depth(entry)))


def _header(entry: bytes) -> Header:
    return png.read_header(entry) if entry.startswith(png.SIGNATURE) else bmp.read_header(_colors(entry))


def _depth(entry: bytes) -> int:
    return _DEPTH_WITH_ALPHA if entry.startswith(png.SIGNATURE) else struct.unpack_from("<14xH", entry)[0]


def _colors(entry: bytes) -> bytes:
    """A bitmap's height counts the rows of its mask too."""
    (height,) = struct.unpack_from("<8xi", entry)
    return entry[:8] + struct.pack("<i", height // 2) + entry[12:]


def _masked(entry: bytes) -> Image.Image:
    """The mask comes after the colours, and counts unless those have alpha."""
    image, rest = bmp.decode_icon(_colors(entry))
    if _depth(entry) != _DEPTH_WITH_ALPHA or image.getbbox(alpha_only=True) is None:
        stride = (image.width + 31) // 32 * 4
        check_length(NAME, "its mask", len(rest), stride * image.height)
        image.putalpha(Image.frombytes("1", image.size, rest, "raw", "1;I", stride, -1))
    return image
