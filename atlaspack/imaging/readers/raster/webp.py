"""WebP, still and animated. libwebp composes the frames."""

import struct
from collections.abc import Iterator
from io import BytesIO
from typing import NamedTuple

from PIL.WebPImagePlugin import WebPImageFile

from atlaspack.imaging.readers.exif import UPRIGHT, make_upright, read_orientation, upright_size
from atlaspack.imaging.readers.raster.pillow import check_codec, our_settings, picture_of, pillow_errors
from atlaspack.imaging.readers.records import Header, Picture, header_of
from atlaspack.imaging.readers.refusals import check_length, check_size, check_step_count, damaged
from atlaspack.util.geometry import Size

NAME = "WebP"

_FIRST_CHUNK_AT, _FIRST_BODY_AT = 12, 20
_ANIMATED, _HAS_ALPHA = 0x02, 0x10


class _Structure(NamedTuple):
    size: Size
    orientation: int
    durations: tuple[float | None, ...]  # empty unless the file is marked as animated
    end: int  # of the chunks that count


def read_header(data: bytes) -> Header:
    structure = _read_structure(data)
    return header_of(upright_size(structure.size, structure.orientation), structure.durations)


def read_pictures(data: bytes) -> Iterator[Picture]:
    check_codec(NAME)
    structure = _read_structure(data)
    whole = bytearray(data).ljust(structure.end, b"\0")
    struct.pack_into("<I", whole, 4, structure.end - 8)
    if structure.durations:
        # Without this flag Pillow paints black what no frame covers; browsers leave it transparent.
        whole[_FIRST_BODY_AT] |= _HAS_ALPHA
    with pillow_errors(NAME), our_settings():
        file = WebPImageFile(BytesIO(whole))
    for step in range(len(structure.durations) or 1):
        with pillow_errors(NAME):
            file.seek(step)
            file.load()
        yield picture_of(make_upright(file, structure.orientation), file.info.get("icc_profile", b""))


def _read_structure(data: bytes) -> _Structure:
    end = 8 + int.from_bytes(data[4:8], "little")
    size, animated = _read_canvas(data)
    check_size(NAME, *size)
    orientation = UPRIGHT
    durations: list[float | None] = []
    at = _FIRST_CHUNK_AT
    while at + 8 <= end:
        kind, length = struct.unpack_from("<4sI", data, at)
        # The file may be cut off in its XMP, which comes last, or lack the byte that pads a chunk.
        if kind == b"XMP " and len(data) < end <= at + 9 + length:
            end = at
            break
        check_length(NAME, "it", len(data), min(end, at + 8 + length))
        if kind == b"ANMF" and animated:
            check_step_count(NAME, len(durations) + 1)
            durations.append(int.from_bytes(data[at + 20 : at + 23], "little") or None)
        elif kind == b"EXIF":
            orientation = read_orientation(data[at + 8 : at + 8 + length])
        at += 8 + length + length % 2
    if animated:
        check_step_count(NAME, len(durations))
    return _Structure(size=size, orientation=orientation, durations=tuple(durations), end=end)


def _read_canvas(data: bytes) -> tuple[Size, bool]:
    """The size, and whether the file is marked as animated."""
    if data.startswith(b"VP8X", _FIRST_CHUNK_AT):
        flags, *sides = struct.unpack_from("<B3x3s3s", data, _FIRST_BODY_AT)
        width, height = (int.from_bytes(side, "little") + 1 for side in sides)
        return Size(width, height), bool(flags & _ANIMATED)
    if data.startswith(b"VP8L", _FIRST_CHUNK_AT):
        (bits,) = struct.unpack_from("<xI", data, _FIRST_BODY_AT)
        return Size((bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1), False
    if data.startswith(b"VP8 ", _FIRST_CHUNK_AT):
        width, height = struct.unpack_from("<6xHH", data, _FIRST_BODY_AT)
        return Size(width & 0x3FFF, height & 0x3FFF), False
    raise damaged(NAME, "it does not start with a VP8, VP8L or VP8X chunk")
