"""EXIF orientation: the one tag that changes an image."""

from __future__ import annotations

import struct
from typing import TYPE_CHECKING

from atlaspack import lazy
from atlaspack.util.geometry import Size

if TYPE_CHECKING:
    from PIL.Image import Image

UPRIGHT = 1
_ORIENTATION_TAG = 0x0112
_SHORT, _LONG = 3, 4
_TO_UPRIGHT = {
    2: "FLIP_LEFT_RIGHT",
    3: "ROTATE_180",
    4: "FLIP_TOP_BOTTOM",
    5: "TRANSPOSE",
    6: "ROTATE_270",
    7: "TRANSVERSE",
    8: "ROTATE_90",
}


def read_orientation(exif: bytes) -> int:
    """1 to 8. Viewers show an image whose EXIF is broken as it is stored, so that is not an error."""
    tiff = exif.removeprefix(b"Exif\0\0")
    order = "<" if tiff.startswith(b"II") else ">"
    try:
        (directory,) = struct.unpack_from(order + "I", tiff, 4)
        (count,) = struct.unpack_from(order + "H", tiff, directory)
        for entry in range(directory + 2, directory + 2 + 12 * count, 12):
            tag, kind = struct.unpack_from(order + "HH", tiff, entry)
            if tag == _ORIENTATION_TAG and kind in (_SHORT, _LONG):
                (value,) = struct.unpack_from(order + ("H" if kind == _SHORT else "I"), tiff, entry + 8)
                return int(value) if 1 <= value <= 8 else UPRIGHT
    except struct.error:
        pass
    return UPRIGHT


def upright_size(size: Size, orientation: int) -> Size:
    return Size(size.h, size.w) if orientation >= 5 else size


def make_upright(image: Image, orientation: int) -> Image:
    return (
        image if orientation == UPRIGHT else image.transpose(lazy.Image.Transpose[_TO_UPRIGHT[orientation]])
    )
