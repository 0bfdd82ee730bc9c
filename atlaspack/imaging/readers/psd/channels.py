"""The planes of a PSD file, which stores each channel on its own."""

import struct
import zlib
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from PIL import Image
from psd_tools.compression import decode_prediction, decode_rle
from psd_tools.constants import Compression
from psd_tools.psd.header import FileHeader

from atlaspack.errors import AtlasError
from atlaspack.imaging.readers.inflate import inflate_blocks
from atlaspack.imaging.readers.refusals import check_length, damaged
from atlaspack.util.geometry import Size

NAME = "PSD"

_ROUNDED = ((np.arange(1 << 16) + 128) // 257).astype(np.uint8)  # 16 bits to 8, as in a PNG file


class Planes(NamedTuple):
    """Channels of one size that are compressed together."""

    what: str  # for messages
    header: FileHeader
    size: Size
    compression: Compression
    data: bytes
    stored: int = 1  # how many there are


def decode_plane(planes: Planes, index: int = 0) -> Image.Image:
    """In mode L. psd-tools' own `decompress` is not used, because it gives black for a damaged channel."""
    try:
        rows = _rows(planes, index)
    except (ValueError, OSError, zlib.error, struct.error):
        raise damaged(NAME, f"{planes.what} cannot be decompressed") from None
    if planes.header.depth == 16:
        return Image.fromarray(_ROUNDED[np.frombuffer(rows, ">u2")].reshape(planes.size.h, planes.size.w))
    return Image.frombytes("L", planes.size, rows)


def _rows(planes: Planes, index: int) -> bytes:
    (width, height), depth = planes.size, planes.header.depth
    length = width * height * depth // 8
    if planes.compression == Compression.RLE:
        return decode_rle(_runs(planes, index), width, height, depth, planes.header.version)
    if planes.compression == Compression.RAW:
        rows = planes.data[index * length : (index + 1) * length]
    else:
        rows = next(islice(inflate_blocks(planes.data, (index + 1) * length, length), index, None), b"")
    check_length(NAME, planes.what, len(rows), length)
    if planes.compression == Compression.ZIP_WITH_PREDICTION:
        return decode_prediction(rows, width, height, depth)
    return rows


def _runs(planes: Planes, index: int) -> bytes:
    """One plane's part of the table of row lengths, and then its rows."""
    height, code = planes.size.h, "H" if planes.header.version == 1 else "I"
    table_size = height * struct.calcsize(code)
    lengths = struct.unpack_from(f">{height * (index + 1)}{code}", planes.data)
    start = planes.stored * table_size + sum(lengths[:-height])
    end = start + sum(lengths[-height:])
    check_length(NAME, planes.what, len(planes.data), end)
    # Two bytes give at most 128, and psd-tools would fill a shorter row with zeros.
    if min(lengths[-height:]) * 64 < planes.size.w * planes.header.depth // 8:
        raise damaged(NAME, f"{planes.what} has a row that is too short")
    return planes.data[index * table_size : (index + 1) * table_size] + planes.data[start:end]


def rgba_of(colors: Sequence[Image.Image], alpha: Image.Image | None) -> Image.Image:
    """From one plane of grey, or three of colour."""
    red, green, blue = colors if len(colors) == 3 else (colors[0],) * 3
    return Image.merge("RGBA", (red, green, blue, alpha or Image.new("L", red.size, 255)))


def color_channels(header: FileHeader) -> int:
    """How many channels hold the colour."""
    mode = header.color_mode.name
    count = {"RGB": 3, "GRAYSCALE": 1, "INDEXED": 1, "CMYK": 4}.get(mode)
    if count is None or header.depth not in (8, 16):
        raise AtlasError(
            f"this PSD file is in the {header.depth}-bit {mode} colour mode, which atlaspack does not read; "
            "convert it to RGB with 8 or 16 bits a channel, or export it as PNG"
        )
    if header.channels < count:
        raise damaged(NAME, f"it has {header.channels} of its {count} colour channels")
    return count
