"""PCX. Pillow's plug-in lacks alpha, misreads some widths, and shows a file that has lost its palette."""

import re
import struct
from collections.abc import Iterator

from PIL import Image

from atlaspack.imaging.pixels import apply_palette
from atlaspack.imaging.readers.palettes import rgba_palette
from atlaspack.imaging.readers.records import Header, Picture, header_of
from atlaspack.imaging.readers.refusals import check_length, check_size, damaged, unsupported
from atlaspack.util.geometry import Size

NAME = "PCX"

_HEADER = struct.Struct("<2x?B4H4x48sxBHH58x")
_RUN = re.compile(rb"([\xc0-\xff])(.?)", re.DOTALL)
_PALETTE_MARK, _PALETTE_BYTES = b"\x0c", 768
_GREY = 2  # the kind of palette
_GREYS = bytes(value for value in range(256) for _ in "RGB")
_BLACK_AND_WHITE = b"\0\0\0\xff\xff\xff"
_BITS_AND_PLANES = ((1, 1), (1, 2), (1, 3), (1, 4), (2, 1), (4, 1), (8, 1), (8, 3), (8, 4))


def read_header(data: bytes) -> Header:
    _, bits, left, top, right, bottom, _, planes, _, _ = _HEADER.unpack_from(data)
    if (bits, planes) not in _BITS_AND_PLANES:
        raise unsupported(NAME, f"{planes} planes of {bits} bits")
    size = Size(right + 1 - left, bottom + 1 - top)
    check_size(NAME, *size)
    return header_of(size)


def read_pictures(data: bytes) -> Iterator[Picture]:
    size = read_header(data).size
    has_runs, bits, *_, colors, planes, stride, palette_kind = _HEADER.unpack_from(data)
    rows = data[_HEADER.size :]
    if (bits, planes) == (8, 1):
        rows, colors = _split_off_palette(rows, palette_kind)
    elif (bits, planes) == (1, 1) and colors[:3] == colors[3:6]:  # many writers leave it blank
        colors = _BLACK_AND_WHITE
    if has_runs:
        rows = _RUN.sub(lambda run: run[2] * (run[1][0] & 0x3F), rows)
    check_length(NAME, "a row", stride, (size.w * bits + 7) // 8)
    check_length(NAME, "its pixel data", len(rows), size.h * planes * stride)
    mode = "L" if bits == 8 and planes > 1 else "P"
    rawmode = mode if bits == 8 else f"P;{bits}"
    bands = [
        Image.frombytes(mode, size, rows[plane * stride :], "raw", rawmode, planes * stride)
        for plane in range(planes)
    ]
    if mode == "L":
        yield Picture(Image.merge("RGBA"[:planes], bands).convert("RGBA"))
    else:  # each plane holds one bit of every index, or the only plane holds them all
        indices = sum(int.from_bytes(band.tobytes()) << plane for plane, band in enumerate(bands))
        yield Picture(
            apply_palette(Image.frombytes("P", size, indices.to_bytes(size.area)), rgba_palette(colors))
        )


def _split_off_palette(body: bytes, palette_kind: int) -> tuple[bytes, bytes]:
    """256 colours come after the pixels."""
    if body[:-_PALETTE_BYTES].endswith(_PALETTE_MARK):
        return body[: -_PALETTE_BYTES - 1], body[-_PALETTE_BYTES:]
    if palette_kind != _GREY:
        raise damaged(NAME, "its palette is missing")
    return body, _GREYS
