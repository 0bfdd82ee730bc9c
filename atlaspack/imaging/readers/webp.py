"""WebP, still and animated. libwebp composes the frames."""

import struct
from collections.abc import Iterator
from io import BytesIO
from threading import Lock
from typing import NamedTuple

from PIL import Image

from atlaspack.errors import AtlasError
from atlaspack.imaging.readers.exif import UPRIGHT, make_upright, read_orientation, upright_size
from atlaspack.imaging.readers.header import Header, header_of
from atlaspack.imaging.readers.refusals import check_length, check_size, check_step_count, damaged
from atlaspack.util.geometry import Size

NAME = "WebP"

_FIRST_CHUNK_AT, _FIRST_BODY_AT = 12, 20
_ANIMATED, _HAS_ALPHA = 0x02, 0x10
_pixel_limit_lock = Lock()


class _Structure(NamedTuple):
    size: Size
    orientation: int
    durations: tuple[float | None, ...]  # empty unless the file is marked as animated


def read_header(data: bytes) -> Header:
    structure = _read_structure(data)
    return header_of(upright_size(structure.size, structure.orientation), structure.durations)


def read_steps(data: bytes) -> Iterator[Image.Image]:
    structure = _read_structure(data)
    if structure.durations:
        # Without this flag Pillow paints black what no frame covers; browsers leave it transparent.
        data = data[:_FIRST_BODY_AT] + bytes([data[_FIRST_BODY_AT] | _HAS_ALPHA]) + data[_FIRST_BODY_AT + 1 :]
    try:
        file = _open(data)
        for step in range(len(structure.durations) or 1):
            file.seek(step)
            image = file.convert("RGBA")
            image.info.clear()  # or its profile would follow it into whatever it is saved as
            yield make_upright(image, structure.orientation)
    except (OSError, EOFError, SyntaxError, ValueError):
        raise damaged(NAME, f"its {structure.size} pixels cannot be decoded") from None


def _open(data: bytes) -> Image.Image:
    from PIL import WebPImagePlugin

    if not WebPImagePlugin.SUPPORTED:
        raise AtlasError("this Pillow was built without WebP; install Pillow from PyPI, or export it as PNG")
    # Pillow's pixel limit is lower than ours and cannot be set for one file.
    with _pixel_limit_lock:
        limit, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, None
        try:
            return WebPImagePlugin.WebPImageFile(BytesIO(data))
        finally:
            Image.MAX_IMAGE_PIXELS = limit


def _read_structure(data: bytes) -> _Structure:
    end = 8 + int.from_bytes(data[4:8], "little")
    check_length(NAME, "it", len(data), end)
    size, animated = _read_canvas(data)
    check_size(NAME, *size)
    orientation = UPRIGHT
    durations: list[float | None] = []
    at = _FIRST_CHUNK_AT
    while at + 8 <= end:
        kind, length = struct.unpack_from("<4sI", data, at)
        if kind == b"ANMF" and animated:
            check_step_count(NAME, len(durations) + 1)
            durations.append(int.from_bytes(data[at + 20 : at + 23], "little") or None)
        elif kind == b"EXIF":
            orientation = read_orientation(data[at + 8 : at + 8 + length])
        at += 8 + length + length % 2
    if animated:
        check_step_count(NAME, len(durations))
    return _Structure(size=size, orientation=orientation, durations=tuple(durations))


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
