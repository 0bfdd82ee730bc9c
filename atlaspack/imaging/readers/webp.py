"""WebP, still and animated. libwebp composes the frames."""

import struct
from collections.abc import Iterator
from io import BytesIO
from threading import Lock
from typing import NamedTuple

from PIL import Image

from atlaspack.errors import AtlasError
from atlaspack.imaging.readers.exif import UPRIGHT, read_orientation, turn_upright, upright_size
from atlaspack.imaging.readers.header import Header
from atlaspack.imaging.readers.refusals import check_length, check_size, check_step_count, damaged

NAME = "WebP"

_FIRST_CHUNK_AT, _FIRST_BODY_AT = 12, 20
_ANIMATED, _HAS_ALPHA = 0x02, 0x10
_pixel_limit_lock = Lock()


class _Layout(NamedTuple):
    size: tuple[int, int]
    orientation: int
    durations: tuple[float | None, ...]  # empty unless the file is marked as animated


def read_header(data: bytes) -> Header:
    size, orientation, durations = _read_layout(data)
    upright = upright_size(*size, orientation)
    return Header(*upright, len(durations), durations) if len(durations) > 1 else Header(*upright)


def read_steps(data: bytes) -> Iterator[Image.Image]:
    size, orientation, durations = _read_layout(data)
    if durations:
        # Without this flag Pillow paints black what no frame covers; browsers leave it clear.
        data = data[:_FIRST_BODY_AT] + bytes([data[_FIRST_BODY_AT] | _HAS_ALPHA]) + data[_FIRST_BODY_AT + 1 :]
    try:
        file = _open(data)
        for step in range(len(durations) or 1):
            file.seek(step)
            picture = file.convert("RGBA")
            picture.info.clear()  # or its profile would follow it into whatever it is saved as
            yield turn_upright(picture, orientation)
    except (OSError, EOFError, SyntaxError, ValueError):
        raise damaged(NAME, f"its {size[0]}x{size[1]} pixels cannot be decoded") from None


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


def _read_layout(data: bytes) -> _Layout:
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
    return _Layout(size, orientation, tuple(durations))


def _read_canvas(data: bytes) -> tuple[tuple[int, int], bool]:
    """The size, and whether the file is marked as animated."""
    if data.startswith(b"VP8X", _FIRST_CHUNK_AT):
        flags, *sides = struct.unpack_from("<B3x3s3s", data, _FIRST_BODY_AT)
        width, height = (int.from_bytes(side, "little") + 1 for side in sides)
        return (width, height), bool(flags & _ANIMATED)
    if data.startswith(b"VP8L", _FIRST_CHUNK_AT):
        (bits,) = struct.unpack_from("<xI", data, _FIRST_BODY_AT)
        return ((bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1), False
    if data.startswith(b"VP8 ", _FIRST_CHUNK_AT):
        width, height = struct.unpack_from("<6xHH", data, _FIRST_BODY_AT)
        return (width & 0x3FFF, height & 0x3FFF), False
    raise damaged(NAME, "it does not start with a VP8, VP8L or VP8X chunk")
