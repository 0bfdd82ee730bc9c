"""PNG and APNG: the chunks of the file. No pixel is decoded here."""

import struct
import zlib
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from atlaspack.imaging.readers.exif import UPRIGHT, read_orientation
from atlaspack.imaging.readers.inflate import inflate_blocks
from atlaspack.imaging.readers.refusals import (
    check_size,
    check_step_count,
    damaged,
    unsupported,
)
from atlaspack.util.geometry import Size

NAME = "PNG"
SIGNATURE = b"\x89PNG\r\n\x1a\n"

GREY, RGB, INDEXED, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6
_DEPTHS = {GREY: (1, 2, 4, 8, 16), RGB: (8, 16), INDEXED: (1, 2, 4, 8), GREY_ALPHA: (8, 16), RGBA: (8, 16)}

# Damage in any other chunk is ignored, as viewers ignore it.
_CHUNKS_USED = frozenset((b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"eXIf", b"acTL", b"fcTL", b"fdAT"))
_AFTER_IHDR = 33
_MAX_PROFILE_BYTES = 1 << 24
_unpack_chunk_head = struct.Struct(">I4s").unpack_from
_unpack_ihdr = struct.Struct(">I4sIIBBHB").unpack_from

Chunk = tuple[bytes, bytes]  # type, body


class Encoding(NamedTuple):
    """What is needed to decode a compressed stream into pixels."""

    color_type: int
    depth: int
    interlaced: bool
    palette: bytes = b""
    transparency: bytes = b""


def read_ihdr(data: bytes) -> tuple[Size, Encoding]:
    """The palette and the transparency are in later chunks, so the encoding lacks them."""
    return _parse_ihdr(bytes(data[len(SIGNATURE) : _AFTER_IHDR]))


@lru_cache(maxsize=64)  # the frames of an animation mostly have the same header
def _parse_ihdr(chunk: bytes) -> tuple[Size, Encoding]:
    length, kind, width, height, depth, color_type, methods, interlace = _unpack_ihdr(chunk)
    if kind == b"CgBI":
        raise unsupported(NAME, "Apple's CgBI variant (Xcode writes it into apps)")
    if kind != b"IHDR" or length != 13:
        raise damaged(NAME, "it does not start with an IHDR chunk")
    if depth not in _DEPTHS.get(color_type, ()):
        raise damaged(NAME, f"there is no colour type {color_type} with {depth} bits")
    if methods or interlace > 1:
        raise damaged(NAME, "its compression, filter or interlace method is unknown")
    check_size(NAME, width, height)
    return Size(width, height), Encoding(color_type=color_type, depth=depth, interlaced=interlace == 1)


def read_preamble(data: bytes) -> tuple[int, bool, bytes]:
    """The EXIF orientation, whether this is an APNG, and the profile. They count only before the pixels."""
    orientation, animated, profile = UPRIGHT, False, b""
    at = _AFTER_IHDR
    while True:
        length, kind = _unpack_chunk_head(data, at)
        if kind == b"IDAT":
            return orientation, animated, profile
        if kind == b"eXIf":
            orientation = read_orientation(data[at + 8 : at + 8 + length])
        elif kind == b"iCCP":
            profile = _inflate_profile(bytes(data[at + 8 : at + 8 + length]))
        elif kind == b"acTL":
            check_step_count(NAME, struct.unpack_from(">I", data, at + 8)[0])
            animated = True
        elif kind == b"IEND":
            raise damaged(NAME, "it has no IDAT chunk")
        at += length + 12


@lru_cache(maxsize=16)  # all the files from one program have the same
def _inflate_profile(body: bytes) -> bytes:
    try:
        return b"".join(inflate_blocks(body.partition(b"\0")[2][1:], _MAX_PROFILE_BYTES))
    except zlib.error:
        return b""


def read_chunks(data: bytes) -> list[Chunk]:
    """The chunks that bear on the pixels, each checked against its CRC.

    The file may end anywhere: decoding shows whether all the pixels came before that.
    """
    chunks: list[Chunk] = []
    at = len(SIGNATURE)
    while at + 8 <= len(data):
        length, kind = _unpack_chunk_head(data, at)
        if kind == b"IEND":
            break
        end = at + length + 12
        if kind in _CHUNKS_USED:
            body = data[at + 8 : end - 4]
            if end <= len(data) and crc32(body, crc32(kind)) != int.from_bytes(data[end - 4 : end]):
                raise damaged(NAME, f"the checksum of its {kind.decode()} chunk at byte {at:,} is wrong")
            chunks.append((kind, body))
        elif not kind.isalpha():
            raise damaged(NAME, f"there is no chunk at byte {at:,}")
        elif kind[:1].isupper():
            raise damaged(NAME, f"its chunk {kind.decode()} is marked as critical but is unknown")
        at = end
    return chunks


def read_palette(data: bytes) -> bytes | None:
    """The RGBA entries of an indexed file, or None for any other."""
    if read_ihdr(data)[1].color_type != INDEXED:
        return None
    chunks = dict(read_chunks(data))
    colors = chunks.get(b"PLTE", b"")
    count = len(colors) // 3
    alphas = chunks.get(b"tRNS", b"").ljust(count, b"\xff")
    return b"".join(colors[3 * index : 3 * index + 3] + alphas[index : index + 1] for index in range(count))
