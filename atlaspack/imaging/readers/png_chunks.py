"""PNG and APNG: the chunks. Pillow is imported only once pixels are asked for."""

from __future__ import annotations

import struct
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple
from zlib import crc32

from atlaspack.imaging.readers.exif import UPRIGHT, read_orientation, turn_upright, upright_size
from atlaspack.imaging.readers.header import Header
from atlaspack.imaging.readers.refusals import (
    check_length,
    check_size,
    check_step_count,
    damaged,
    unsupported,
)

if TYPE_CHECKING:
    from PIL.Image import Image

NAME = "PNG"
SIGNATURE = b"\x89PNG\r\n\x1a\n"

GREY, RGB, INDEXED, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6
_DEPTHS = {GREY: (1, 2, 4, 8, 16), RGB: (8, 16), INDEXED: (1, 2, 4, 8), GREY_ALPHA: (8, 16), RGBA: (8, 16)}

# Damage in any other chunk cannot reach the pixels, so it is let pass, as viewers do.
_CHUNKS_USED = frozenset((b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"eXIf", b"acTL", b"fcTL", b"fdAT"))
_AFTER_IHDR = 33
_unpack_chunk_head = struct.Struct(">I4s").unpack_from
_unpack_ihdr = struct.Struct(">I4sIIBBHB").unpack_from

Chunk = tuple[bytes, bytes]  # type, body


class Encoding(NamedTuple):
    """All that it takes to turn a compressed stream into pixels."""

    color_type: int
    depth: int
    interlaced: bool
    palette: bytes
    transparency: bytes


def read_header(data: bytes) -> Header:
    width, height, _, _, _ = read_ihdr(data)
    orientation, animated = read_preamble(data)
    size = upright_size(width, height, orientation)
    if not animated:
        return Header(*size)
    from atlaspack.imaging.readers import apng

    frames = apng.read_frames(read_chunks(data), width, height)
    return Header(*size, len(frames), tuple(frame.duration for frame in frames) if len(frames) > 1 else ())


def read_steps(data: bytes) -> Iterator[Image]:
    from atlaspack.imaging.readers.png_pixels import decode

    width, height, color_type, depth, interlaced = read_ihdr(data)
    orientation, animated = read_preamble(data)
    chunks = read_chunks(data)
    bodies = dict(chunks)
    encoding = Encoding(color_type, depth, interlaced, bodies.get(b"PLTE", b""), bodies.get(b"tRNS", b""))
    if animated:
        from atlaspack.imaging.readers import apng

        for picture in apng.compose(apng.read_frames(chunks, width, height), (width, height), encoding):
            yield turn_upright(picture, orientation)
    else:
        stream = b"".join([body for kind, body in chunks if kind == b"IDAT"])
        yield turn_upright(decode(stream, (width, height), encoding), orientation)


def read_ihdr(data: bytes) -> tuple[int, int, int, int, bool]:
    length, kind, width, height, depth, color_type, methods, interlace = _unpack_ihdr(data, len(SIGNATURE))
    if kind == b"CgBI":
        raise unsupported(NAME, "Apple's CgBI variant (Xcode writes it into apps)")
    if kind != b"IHDR" or length != 13:
        raise damaged(NAME, "it does not start with an IHDR chunk")
    if depth not in _DEPTHS.get(color_type, ()):
        raise damaged(NAME, f"there is no colour type {color_type} with {depth} bits")
    if methods or interlace > 1:
        raise damaged(NAME, "its compression, filter or interlace method is unknown")
    check_size(NAME, width, height)
    return width, height, color_type, depth, interlace == 1


def read_preamble(data: bytes) -> tuple[int, bool]:
    """The EXIF orientation, and whether this is an APNG. Both count only before the pixel data."""
    orientation, animated = UPRIGHT, False
    at = _AFTER_IHDR
    while True:
        length, kind = _unpack_chunk_head(data, at)
        if kind == b"IDAT":
            return orientation, animated
        if kind == b"eXIf":
            orientation = read_orientation(data[at + 8 : at + 8 + length])
        elif kind == b"acTL":
            check_step_count(NAME, struct.unpack_from(">I", data, at + 8)[0])
            animated = True
        elif kind == b"IEND":
            raise damaged(NAME, "it has no IDAT chunk")
        at += length + 12


def read_chunks(data: bytes) -> list[Chunk]:
    """The chunks that bear on the pixels, each checked against its CRC."""
    chunks: list[Chunk] = []
    at = len(SIGNATURE)
    while True:
        length, kind = _unpack_chunk_head(data, at)
        if kind == b"IEND":
            return chunks
        end = at + length + 12
        if kind in _CHUNKS_USED:
            body = data[at + 8 : end - 4]
            if crc32(body, crc32(kind)) != int.from_bytes(data[end - 4 : end]) or end > len(data):
                check_length(NAME, f"its {kind.decode()} chunk", len(data) - at, end - at)
                raise damaged(NAME, f"the checksum of its {kind.decode()} chunk at byte {at:,} is wrong")
            chunks.append((kind, body))
        elif not kind.isalpha():
            raise damaged(NAME, f"there is no chunk at byte {at:,}")
        elif kind[:1].isupper():
            raise damaged(NAME, f"its chunk {kind.decode()} is marked as critical but is unknown")
        at = end
