"""JPEG: grey, colour and CMYK, with the EXIF orientation applied."""

import struct
from collections.abc import Iterator
from io import BytesIO
from typing import NamedTuple

from PIL import Image

from atlaspack.imaging.readers.exif import UPRIGHT, make_upright, read_orientation, upright_size
from atlaspack.imaging.readers.header import Header, header_of
from atlaspack.imaging.readers.refusals import check_size, damaged, unsupported
from atlaspack.util.geometry import Size

NAME = "JPEG"

_START_OF_SCAN, _EXIF = 0xDA, 0xE1
_END_OF_IMAGE = b"\xff\xd9"
_START_OF_FRAME = frozenset(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
# Huffman, arithmetic and quantisation tables, the restart interval, and JFIF's and Adobe's colour spaces.
_NEEDED_TO_DECODE = _START_OF_FRAME | {0xC4, 0xCC, 0xDB, 0xDD, 0xE0, 0xEE}


class _Structure(NamedTuple):
    size: Size
    orientation: int
    needed_segments: bytes
    scan_at: int


def read_header(data: bytes) -> Header:
    structure = _read_structure(data)
    return header_of(upright_size(structure.size, structure.orientation))


def read_steps(data: bytes) -> Iterator[Image.Image]:
    from PIL.JpegImagePlugin import JpegImageFile

    structure = _read_structure(data)
    # Not left to Pillow, which a program around us may have told to fill in what is missing.
    if data.find(_END_OF_IMAGE, structure.scan_at) < 0:
        raise damaged(NAME, f"it ends inside its pixel data, after {len(data):,} bytes")
    # Pillow gets none of the metadata, so a flaw in that can make it neither warn nor fail.
    bare = BytesIO(data[:2] + structure.needed_segments + data[structure.scan_at :])
    try:
        image = JpegImageFile(bare).convert("RGBA")
    except (OSError, SyntaxError, ValueError):
        raise damaged(NAME, "its pixel data cannot be decoded") from None
    yield make_upright(image, structure.orientation)


def _read_structure(data: bytes) -> _Structure:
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
    return _Structure(
        size=sizes[0],
        orientation=read_orientation(exif) if exif else UPRIGHT,
        needed_segments=b"".join(segments),
        scan_at=at,
    )


def _read_size(segment: bytes) -> Size:
    bits, height, width, channels = struct.unpack_from(">BHHB", segment, 4)
    if bits != 8 or channels not in (1, 3, 4):
        raise unsupported(NAME, f"{channels} channels of {bits} bits")
    check_size(NAME, width, height)
    return Size(width, height)
