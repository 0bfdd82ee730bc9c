"""JPEG: grey, colour and CMYK, with the EXIF orientation applied."""

import re
import struct
from collections.abc import Iterator
from itertools import product

from PIL import Image
from PIL.JpegImagePlugin import JpegImageFile

from atlaspack.imaging.readers.exif import make_upright, read_orientation, upright_size
from atlaspack.imaging.readers.raster.pillow import opened, picture_of, pillow_errors
from atlaspack.imaging.readers.records import Header, Picture, header_of
from atlaspack.imaging.readers.refusals import damaged
from atlaspack.util.geometry import Size

NAME = "JPEG"

_START_OF_SCAN, _END_OF_IMAGE = b"\xff\xda", b"\xff\xd9"
_COEFFICIENTS = 64
_RESTART_MARKER = re.compile(rb"\xff[\xd0-\xd7]")  # they count round and round in each scan
# Bits for several blocks, starting in every way: a few of them may be the code that changes nothing.
_FILLERS = [bytes([byte]) * 4096 for byte in range(0, 255, 36)]


def read_header(data: bytes) -> Header:
    file = opened(NAME, JpegImageFile, data)
    return header_of(upright_size(Size(*file.size), read_orientation(file.info.get("exif", b""))))


def read_pictures(data: bytes) -> Iterator[Picture]:
    file = opened(NAME, JpegImageFile, data)
    if not (file.fp and file.tile):
        raise damaged(NAME, "it ends before its pixel data")
    scan_at = data.rindex(_START_OF_SCAN, 0, file.fp.tell())  # a thumbnail before it has marks of its own
    head, scans = data[:scan_at], data[scan_at:]
    image = _loaded(file) if _END_OF_IMAGE in scans else _decode_without_end(head, scans)
    # Pillow only joins the parts of a profile that come before the frame header.
    parts = sorted(body[12:] for _, body in file.applist if body.startswith(b"ICC_PROFILE\0"))
    profile = b"".join(part[2:] for part in parts)  # each has its number, their count, and its bytes
    yield picture_of(make_upright(image, read_orientation(file.info.get("exif", b""))), profile)


def _loaded(file: JpegImageFile) -> Image.Image:
    with pillow_errors(NAME):
        file.load()
    return file


def _decode(data: bytes) -> Image.Image:
    return _loaded(opened(NAME, JpegImageFile, data))


def _decode_without_end(head: bytes, scans: bytes) -> Image.Image:
    """libjpeg makes up what a file lacks. Nothing is lacking if it makes no difference what follows."""
    scans = scans.rstrip(b"\xff")
    each_scan = scans.split(_START_OF_SCAN)[1:]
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
