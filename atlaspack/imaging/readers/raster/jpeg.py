"""JPEG: grey, colour and CMYK, with the EXIF orientation applied."""

import re
import struct
from collections.abc import Iterator
from io import BytesIO
from itertools import product
from typing import NamedTuple

from PIL import Image
from PIL.JpegImagePlugin import JpegImageFile

from atlaspack.imaging.readers.exif import make_upright, read_orientation, upright_size
from atlaspack.imaging.readers.header import Header, header_of
from atlaspack.imaging.readers.picture import Picture
from atlaspack.imaging.readers.raster.pillow import picture_of, pillow_errors
from atlaspack.imaging.readers.refusals import check_size, damaged, unsupported
from atlaspack.util.geometry import Size

NAME = "JPEG"

_START_OF_SCAN, _EXIF, _PROFILE = 0xDA, 0xE1, 0xE2
_END_OF_IMAGE = b"\xff\xd9"
_START_OF_FRAME = frozenset(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
# Huffman, arithmetic and quantisation tables, the restart interval, and JFIF's and Adobe's colour spaces.
_NEEDED_TO_DECODE = _START_OF_FRAME | {0xC4, 0xCC, 0xDB, 0xDD, 0xE0, 0xEE}
_COEFFICIENTS = 64
_RESTART_MARKER = re.compile(rb"\xff[\xd0-\xd7]")  # they count round and round in each scan
# Bits for several blocks, starting in every way: a few of them may be the code that changes nothing.
_FILLERS = [bytes([byte]) * 4096 for byte in range(0, 255, 36)]


class _Structure(NamedTuple):
    size: Size
    orientation: int
    profile: bytes
    needed_segments: bytes
    scan_at: int


def read_header(data: bytes) -> Header:
    structure = _read_structure(data)
    return header_of(upright_size(structure.size, structure.orientation))


def read_pictures(data: bytes) -> Iterator[Picture]:
    structure = _read_structure(data)
    # Pillow gets none of the metadata, so a flaw in that can make it neither warn nor fail.
    head, scans = data[:2] + structure.needed_segments, data[structure.scan_at :]
    image = _decode(head + scans) if _END_OF_IMAGE in scans else _decode_without_end(head, scans)
    yield picture_of(make_upright(image, structure.orientation), structure.profile)


def _decode(data: bytes) -> Image.Image:
    with pillow_errors(NAME):
        image = JpegImageFile(BytesIO(data))
        image.load()
    return image


def _decode_without_end(head: bytes, scans: bytes) -> Image.Image:
    """libjpeg makes up what a file lacks. Nothing is lacking if it makes no difference what follows."""
    scans = scans.rstrip(b"\xff")
    each_scan = scans.split(bytes([0xFF, _START_OF_SCAN]))[1:]
    next_restart = bytes([0xFF, 0xD0 + len(_RESTART_MARKER.findall(each_scan[-1])) % 8])
    image = _decode(head + scans + _END_OF_IMAGE)
    filled = (_decode(head + scans + bits + next_restart + bits + _END_OF_IMAGE) for bits in _FILLERS)
    if not _has_all_scans(each_scan, image) or any(other.tobytes() != image.tobytes() for other in filled):
        raise damaged(NAME, "it ends inside its pixel data")
    return image


def _has_all_scans(scans: list[bytes], image: Image.Image) -> bool:
    """A progressive file that lacks some shows a blurred picture. Each coefficient needs its last bit."""
    finished: set[tuple[int, int]] = set()
    for scan in scans:
        (count,) = struct.unpack_from("2xB", scan)
        channels, first, last, bits = struct.unpack_from(f"3x{2 * count}sBBB", scan)
        if bits & 0x0F == 0:
            finished.update(product(channels[::2], range(first, last + 1)))
    return len(finished) == _COEFFICIENTS * len(image.getbands())


def _read_structure(data: bytes) -> _Structure:
    sizes, segments, profile_parts = [], [], []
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
        elif marker == _PROFILE and segment.startswith(b"ICC_PROFILE\0", 4):
            profile_parts.append(segment[16:])  # its number, their count, and its bytes
        at += 2 + length
    if len(sizes) != 1:
        raise damaged(NAME, f"it has {len(sizes)} frame headers instead of one")
    return _Structure(
        size=sizes[0],
        orientation=read_orientation(exif),
        profile=b"".join(part[2:] for part in sorted(profile_parts)),
        needed_segments=b"".join(segments),
        scan_at=at,
    )


def _read_size(segment: bytes) -> Size:
    bits, height, width, channels = struct.unpack_from(">BHHB", segment, 4)
    if bits != 8 or channels not in (1, 3, 4):
        raise unsupported(NAME, f"{channels} channels of {bits} bits")
    check_size(NAME, width, height)
    return Size(width, height)
