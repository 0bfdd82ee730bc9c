"""APNG: the frames, and how they are laid over each other."""

from __future__ import annotations

import struct
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from atlaspack.imaging.readers.png import NAME, Chunk, Encoding
from atlaspack.imaging.readers.refusals import damaged

if TYPE_CHECKING:
    from PIL.Image import Image

_DISPOSE_TO_CLEAR, _DISPOSE_TO_PREVIOUS = 1, 2


class Frame(NamedTuple):
    box: tuple[int, int, int, int]
    duration: float | None
    disposal: int
    blends: bool
    stream_parts: list[bytes]


def read_frames(chunks: list[Chunk], width: int, height: int) -> list[Frame]:
    """A default image with no fcTL chunk before it is only a poster, and is left out."""
    frames: list[Frame] = []
    announced = next_number = 0
    for kind, body in chunks:
        if kind in (b"fcTL", b"fdAT"):
            (number,) = struct.unpack_from(">I", body)
            if number != next_number:
                raise damaged(NAME, f"animation chunk {number} stands where {next_number} belongs")
            next_number += 1
        if kind == b"acTL" and not announced:
            (announced,) = struct.unpack_from(">I", body)
        elif kind == b"fcTL":
            frames.append(_read_control(body, width, height))
        elif kind == b"fdAT" and frames:
            frames[-1].stream_parts.append(body[4:])
        elif kind == b"IDAT" and frames:
            if len(frames) > 1 or frames[0].box != (0, 0, width, height):
                raise damaged(NAME, "its default image is not a whole first frame")
            frames[0].stream_parts.append(body)
    if len(frames) != announced:
        raise damaged(NAME, f"it announces {announced} frames but holds {len(frames)}")
    return frames


def _read_control(body: bytes, canvas_width: int, canvas_height: int) -> Frame:
    width, height, x, y, delay, per_second, disposal, blend = struct.unpack_from(">4xIIIIHHBB", body)
    if not (0 < width <= canvas_width - x and 0 < height <= canvas_height - y):
        raise damaged(
            NAME, f"a frame of {width}x{height} px at {x},{y} does not fit {canvas_width}x{canvas_height}"
        )
    if disposal > _DISPOSE_TO_PREVIOUS or blend > 1:
        raise damaged(NAME, f"a frame has the unknown dispose and blend operations {disposal} and {blend}")
    duration = delay * 1000 / (per_second or 100)
    return Frame((x, y, x + width, y + height), duration or None, disposal, blend == 1, [])


def compose(frames: list[Frame], size: tuple[int, int], encoding: Encoding) -> Iterator[Image]:
    from PIL.Image import alpha_composite, new

    from atlaspack.imaging.readers.pictures import cut
    from atlaspack.imaging.readers.png_pixels import decode

    canvas = new("RGBA", size)
    for frame in frames:
        left, top, right, bottom = frame.box
        patch = decode(b"".join(frame.stream_parts), (right - left, bottom - top), encoding)
        if frame.blends and frame is not frames[0]:
            patch = alpha_composite(cut(canvas, frame.box), patch)
        picture = canvas.copy()
        picture.paste(patch, frame.box)
        if frame.disposal == _DISPOSE_TO_CLEAR:
            canvas.paste(0, frame.box)
        elif frame.disposal != _DISPOSE_TO_PREVIOUS:
            canvas.paste(patch, frame.box)
        yield picture
