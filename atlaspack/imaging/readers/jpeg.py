"""JPEG: grey, colour and CMYK, turned upright."""

import struct
from collections.abc import Iterator
from io import BytesIO
from typing import NamedTuple

from PIL import Image

from atlaspack.imaging.readers.exif import UPRIGHT, read_orientation, turn_upright, upright_size
from atlaspack.imaging.readers.header import Header
from atlaspack.imaging.readers.refusals import check_size, damaged, unsupported

NAME = "JPEG"

_START_OF_SCAN, _EXIF = 0xDA, 0xE1
_END_OF_IMAGE = b"\xff\xd9"
_START_OF_FRAME = frozenset(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
# Huffman, arithmetic and quantisation tables, the restart interval, and JFIF's and Adobe's colour spaces.
_NEEDED_TO_DECODE = _START_OF_FRAME | {0xC4, 0xCC, 0xDB, 0xDD, 0xE0, 0xEE}


class _Layout(NamedTuple):
    size: tuple[int, int]
    orientation: int
    needed_segments: bytes
    scan_at: int


def read_header(data: bytes) -> Header:
    layout = _read_layout(data)
    return Header(*upright_size(*layout.size, layout.orientation))


def read_steps(data: bytes) -> Iterator[Image.Image]:
    from PIL.JpegImagePlugin import JpegImageFile

    layout = _read_layout(data)
    # Not left to Pillow, which a program around us may have told to fill in what is missing.
    if data.find(_END_OF_IMAGE, layout.scan_at) < 0:
        raise damaged(NAME, f"it ends inside its pixel data, after {len(data):,} bytes")
    # Pillow gets none of the metadata, so a flaw in that can make it neither warn nor fail.
    bare = BytesIO(data[:2] + layout.needed_segments + data[layout.scan_at :])
    try:
        picture = JpegImageFile(bare).convert("RGBA")
    except (OSError, SyntaxError, ValueError):
        raise damaged(NAME, "its pixel data cannot be decoded") from None
    yield turn_upright(picture, layout.orientation)


def _read_layout(data: bytes) -> _Layout:
    sizes, segments = [], []
    exif = b""
    at = 2
    while True:
        lead, marker, length = struct.unpack_from(">BBH", data, at)
        if lead != 0xFF or marker in (0x00, 0xFF):  # padding between segments
            at += 1
            continue
        if marker == _START_OF_SCAN:
            break
        if length < 2:
            raise damaged(NAME, f"the segment at byte {at:,} has the length {length}")
        segment = data[at : at + 2 + length]
        if marker in _START_OF_FRAME:
            sizes.append(_read_size(segment))
        if marker in _NEEDED_TO_DECODE:
            segments.append(segment)
        elif marker == _EXIF and not exif and segment.startswith(b"Exif\0", 4):
            exif = segment[10:]
        at += 2 + length
    if len(sizes) != 1:
        raise damaged(NAME, f"it has {len(sizes)} frame headers instead of one")
    return _Layout(sizes[0], read_orientation(exif) if exif else UPRIGHT, b"".join(segments), at)


def _read_size(segment: bytes) -> tuple[int, int]:
    bits, height, width, channels = struct.unpack_from(">BHHB", segment, 4)
    if bits != 8 or channels not in (1, 3, 4):
        raise unsupported(NAME, f"{channels} channels of {bits} bits")
    check_size(NAME, width, height)
    return width, height
