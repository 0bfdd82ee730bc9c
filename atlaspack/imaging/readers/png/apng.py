"""APNG: the chunks of the frames."""

import struct
from typing import NamedTuple

from atlaspack.imaging.readers.png.chunks import NAME, Chunk
from atlaspack.imaging.readers.refusals import damaged
from atlaspack.util.geometry import Rect, Size

DISPOSE_TO_TRANSPARENT, DISPOSE_TO_PREVIOUS = 1, 2


class Frame(NamedTuple):
    area: Rect
    duration: float | None
    disposal: int
    blends: bool
    stream_parts: list[bytes]


def read_frames(chunks: list[Chunk], size: Size) -> list[Frame]:
    """A default image with no fcTL chunk before it is only a poster, and is left out."""
    frames: list[Frame] = []
    announced = next_number = 0
    for kind, body in chunks:
        if kind in (b"fcTL", b"fdAT"):
            (number,) = struct.unpack_from(">I", body)
            if number != next_number:
                raise damaged(NAME, f"animation chunk {number} is where {next_number} belongs")
            next_number += 1
        if kind == b"acTL" and not announced:
            (announced,) = struct.unpack_from(">I", body)
        elif kind == b"fcTL":
            frames.append(_read_control(body, size))
        elif kind == b"fdAT" and frames:
            frames[-1].stream_parts.append(body[4:])
        elif kind == b"IDAT" and frames:
            if len(frames) > 1 or frames[0].area != Rect(0, 0, *size):
                raise damaged(NAME, "its default image is not a whole first frame")
            frames[0].stream_parts.append(body)
    if len(frames) != announced:
        raise damaged(NAME, f"it announces {announced} frames but holds {len(frames)}")
    return frames


def _read_control(body: bytes, canvas: Size) -> Frame:
    width, height, x, y, delay, per_second, disposal, blend = struct.unpack_from(">4xIIIIHHBB", body)
    if not (0 < width <= canvas.w - x and 0 < height <= canvas.h - y):
        raise damaged(NAME, f"a frame of {width}x{height} px at {x},{y} does not fit {canvas}")
    if disposal > DISPOSE_TO_PREVIOUS or blend > 1:
        raise damaged(NAME, f"a frame has the unknown dispose and blend operations {disposal} and {blend}")
    duration = delay * 1000 / (per_second or 100)
    return Frame(
        area=Rect(x, y, width, height),
        duration=duration or None,
        disposal=disposal,
        blends=blend == 1,
        stream_parts=[],
    )
