"""GIF, composed as a browser shows it: what is not drawn, or is disposed of, is transparent."""

import struct
from collections.abc import Iterator
from typing import NamedTuple

from PIL import Image

from atlaspack.imaging.pixels import apply_palette
from atlaspack.imaging.readers.palettes import rgba_palette
from atlaspack.imaging.readers.records import Header, Picture, header_of
from atlaspack.imaging.readers.refusals import check_size, check_step_count, damaged
from atlaspack.util.geometry import Rect, Size

NAME = "GIF"

_EXTENSION, _IMAGE, _TRAILER, _STRAY_ZERO = b"!", b",", b";", b"\0"
_GRAPHIC_CONTROL = b"\xf9"
_PROFILE = b"ICCRGBG1012"  # the name of the extension that holds one
_HAS_COLOR_TABLE, _INTERLACED = 0x80, 0x40
_DISPOSE_TO_TRANSPARENT = 2
_DISPOSE_TO_PREVIOUS = (3, 4)  # browsers take 4 as well, which early encoders wrote


class _Control(NamedTuple):
    duration: float | None = None
    disposal: int = 0
    transparent_index: int | None = None


class _Frame(NamedTuple):
    area: Rect
    control: _Control
    colors: bytes
    interlaced: bool
    code_size: int
    blocks: list[bytes]  # the compressed pixels


def read_header(data: bytes) -> Header:
    size, frames, _ = _read_frames(data)
    return header_of(size, [frame.control.duration for frame in frames])


def read_pictures(data: bytes) -> Iterator[Picture]:
    size, frames, profile = _read_frames(data)
    canvas = Image.new("RGBA", size)
    for number, frame in enumerate(frames):
        patch = _decode(frame, number)
        image = canvas.copy()
        # The first frame needs no mask, and so keeps the colour of its transparent pixels.
        image.paste(patch, frame.area.corners, patch if number else None)
        if frame.control.disposal == _DISPOSE_TO_TRANSPARENT:
            canvas.paste(0, frame.area.corners)
        elif frame.control.disposal not in _DISPOSE_TO_PREVIOUS:
            canvas.paste(image)
        yield Picture(image, profile)


def _read_frames(data: bytes) -> tuple[Size, list[_Frame], bytes]:
    """Also gives the profile. The file may end anywhere: decoding shows whether a frame is whole."""
    width, height, flags = struct.unpack_from("<HHB", data, 6)
    global_colors = _color_table(data, 13, flags)
    at = 13 + len(global_colors)
    frames: list[_Frame] = []
    control, profile = None, b""
    while (introducer := data[at : at + 1]) not in (_TRAILER, b""):
        if introducer == _IMAGE:
            check_step_count(NAME, len(frames) + 1)
            frame, at = _read_frame(data, at + 1, control or _Control(), global_colors)
            frames.append(frame)
            control = None
        elif introducer == _EXTENSION:
            if data.startswith(_GRAPHIC_CONTROL, at + 1):
                flags, delay, index = struct.unpack_from("<BHB", data, at + 3)
                control = _Control(
                    duration=delay * 10 or None,
                    disposal=flags >> 2 & 7,
                    transparent_index=index if flags & 1 else None,
                )
            blocks, at = _read_blocks(data, at + 2)
            if blocks[:1] == [_PROFILE]:
                profile = b"".join(blocks[1:])
        elif introducer == _STRAY_ZERO:
            at += 1
        else:
            raise damaged(NAME, f"there is neither a block nor the trailer at byte {at:,} of {len(data):,}")
    if control and not introducer:
        raise damaged(NAME, f"it ends before the pixels of frame {len(frames)}")
    check_step_count(NAME, len(frames))
    # Browsers grow the canvas to hold the first frame, and clip the later ones.
    first = frames[0].area
    size = Size(max(width, first.x + first.w), max(height, first.y + first.h))
    check_size(NAME, *size)
    return size, frames, profile


def _read_frame(data: bytes, at: int, control: _Control, global_colors: bytes) -> tuple[_Frame, int]:
    """Also gives where it ends."""
    x, y, width, height, flags = struct.unpack_from("<HHHHB", data, at)
    if width and height:
        check_size(NAME, width, height, "a frame")
    local_colors = _color_table(data, at + 9, flags)
    at += 9 + len(local_colors)
    (code_size,) = struct.unpack_from("B", data, at)
    blocks, end = _read_blocks(data, at + 1)
    frame = _Frame(
        area=Rect(x, y, width, height),
        control=control,
        colors=local_colors or global_colors,
        interlaced=bool(flags & _INTERLACED),
        code_size=code_size,
        blocks=blocks,
    )
    return frame, end


def _color_table(data: bytes, at: int, flags: int) -> bytes:
    return data[at : at + 3 * (2 << (flags & 7))] if flags & _HAS_COLOR_TABLE else b""


def _read_blocks(data: bytes, at: int) -> tuple[list[bytes], int]:
    """The sub-blocks that start here, and where they end."""
    blocks = []
    while at < len(data) and (length := data[at]):
        blocks.append(data[at + 1 : at + 1 + length])
        at += 1 + length
    return blocks, at + 1


def _decode(frame: _Frame, number: int) -> Image.Image:
    if not frame.colors:
        raise damaged(NAME, f"frame {number} has no colour table")
    if not 1 <= frame.code_size <= 11:
        raise damaged(NAME, f"frame {number} has the impossible code size {frame.code_size}")
    indices = Image.new("P", frame.area.size, None)
    stream = b"".join([bytes([len(block)]) + block for block in frame.blocks])
    try:
        indices.frombytes(stream, "gif", frame.code_size, frame.interlaced, -1)
    except ValueError:
        raise damaged(NAME, f"the pixels of frame {number} cannot be decoded") from None
    palette = rgba_palette(frame.colors)
    if frame.control.transparent_index is not None:
        palette[4 * frame.control.transparent_index + 3] = 0
    return apply_palette(indices, palette)
