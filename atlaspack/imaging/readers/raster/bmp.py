"""BMP and DIB: every header from OS/2 to version 5, palettes, bit fields and run lengths."""

import struct
from collections.abc import Iterator
from typing import NamedTuple

from PIL import Image

from atlaspack.imaging.pixels import apply_palette
from atlaspack.imaging.readers.palettes import rgba_palette
from atlaspack.imaging.readers.raster.bitfields import (
    BGR_555,
    BGRA_8888,
    Masks,
    decode_bitfields,
    opaque_if_alpha_unused,
)
from atlaspack.imaging.readers.records import Header, Picture, header_of
from atlaspack.imaging.readers.refusals import check_length, check_size, damaged, unsupported
from atlaspack.util.geometry import Size

NAME = "BMP"

_FILE_HEADER_SIZE = 14
_CORE_HEADER_SIZE, _V5_HEADER_SIZE = 12, 124
_EMBEDDED_PROFILE = b"DEBM"
_INFO_HEADER_SIZES = (40, 52, 56, 64, 108, 124)
_MASKS_AT = 54  # inside the longer headers, and right after the one of 40 bytes
_PLAIN, _RLE8, _RLE4, _BITFIELDS, _ALPHA_BITFIELDS = 0, 1, 2, 3, 6
_DEPTHS = {
    _PLAIN: (1, 2, 4, 8, 16, 24, 32),
    _RLE8: (8,),
    _RLE4: (4,),
    _BITFIELDS: (16, 24, 32),
    _ALPHA_BITFIELDS: (16, 32),
}
_END_OF_ROW, _END_OF_IMAGE, _JUMP = 0, 1, 2


class _Structure(NamedTuple):
    size: Size
    row_step: int  # -1 where the bottom row comes first
    depth: int
    compression: int
    masks: Masks
    palette: bytes
    pixels: bytes  # and all that comes after them
    profile: bytes

    @property
    def stride(self) -> int:
        return (self.size.w * self.depth + 31) // 32 * 4


def read_header(data: bytes) -> Header:
    return header_of(_read_structure(data).size)


def read_pictures(data: bytes) -> Iterator[Picture]:
    structure = _read_structure(data)
    if structure.compression in (_RLE8, _RLE4):
        yield Picture(_decode_runs(structure), structure.profile)
    else:
        yield Picture(opaque_if_alpha_unused(_decode_rows(structure)), structure.profile)


def decode_icon(data: bytes) -> tuple[Image.Image, bytes]:
    """The bitmap in an icon, with the alpha that it stores, and the bytes that come after its rows."""
    structure = _read_structure(data)
    return _decode_rows(structure), structure.pixels[structure.stride * structure.size.h :]


def _read_structure(data: bytes) -> _Structure:
    if not data.startswith(b"BM"):  # a DIB has no file header
        data = bytes(_FILE_HEADER_SIZE) + data
    pixels_at, header_size = struct.unpack_from("<II", data, 10)
    if header_size == _CORE_HEADER_SIZE:
        width, height, depth = struct.unpack_from("<HH2xH", data, 18)
        compression, color_count, entry_size = _PLAIN, 0, 3
    elif header_size in _INFO_HEADER_SIZES:
        width, height, depth, compression, color_count = struct.unpack_from("<ii2xHI12xI", data, 18)
        entry_size = 4
    else:
        raise unsupported(NAME, f"a header of {header_size} bytes")
    check_size(NAME, width, abs(height))
    if depth not in _DEPTHS.get(compression, ()):
        raise unsupported(NAME, f"compression {compression} with {depth} bits a pixel")
    masks = _read_masks(data, header_size, depth, compression)
    if depth == 24 and masks[:3] != BGRA_8888[:3]:
        raise unsupported(NAME, "bit fields with 24 bits a pixel")

    palette_at = _FILE_HEADER_SIZE + header_size
    if header_size == 40:
        palette_at += {_BITFIELDS: 12, _ALPHA_BITFIELDS: 16}.get(compression, 0)
    palette_end = palette_at + entry_size * (color_count or (1 << depth if depth <= 8 else 0))
    if pixels_at <= palette_at:  # some writers leave the offset at zero, or forget the palette in it
        pixels_at = palette_end if depth <= 8 or not pixels_at else palette_at
    palette = rgba_palette(data[palette_at : min(palette_end, pixels_at)], entry_size, (2, 1, 0))
    row_step = 1 if height < 0 else -1
    return _Structure(
        size=Size(width, abs(height)),
        row_step=row_step,
        depth=depth,
        compression=compression,
        masks=masks,
        palette=bytes(palette),
        pixels=data[pixels_at:],
        profile=_read_profile(data) if header_size == _V5_HEADER_SIZE else b"",
    )


def _read_profile(data: bytes) -> bytes:
    color_space, start, length = struct.unpack_from("<56x4s52xII", data, _FILE_HEADER_SIZE)
    return data[_FILE_HEADER_SIZE + start :][:length] if color_space == _EMBEDDED_PROFILE else b""


def _read_masks(data: bytes, header_size: int, depth: int, compression: int) -> Masks:
    if compression not in (_BITFIELDS, _ALPHA_BITFIELDS):
        return BGR_555 if depth == 16 else BGRA_8888
    red, green, blue = struct.unpack_from("<III", data, _MASKS_AT)
    has_alpha_mask = header_size >= 56 or compression == _ALPHA_BITFIELDS
    alpha = struct.unpack_from("<I", data, _MASKS_AT + 12)[0] if has_alpha_mask else 0
    spare = 0xFFFFFFFF & ~(red | green | blue)
    if spare == 0xFFFFFFFF:
        return BGR_555 if depth == 16 else BGRA_8888
    if depth == 32 and not alpha and spare in (0xFF, 0xFF000000):
        alpha = spare
    return red, green, blue, alpha


def _decode_rows(structure: _Structure) -> Image.Image:
    width, height = size = structure.size
    pixels, stride = structure.pixels, structure.stride
    last_row = (width * structure.depth + 7) // 8  # some writers leave out its padding
    check_length(NAME, "its pixel data", len(pixels), stride * (height - 1) + last_row)
    if structure.depth <= 8:
        rawmode = "P" if structure.depth == 8 else f"P;{structure.depth}"
        indices = Image.frombytes("P", size, pixels, "raw", rawmode, stride, structure.row_step)
        return apply_palette(indices, structure.palette)
    if structure.depth == 24:
        return Image.frombytes("RGB", size, pixels, "raw", "BGR", stride, structure.row_step).convert("RGBA")
    return decode_bitfields(pixels, size, structure.depth, structure.masks, stride, structure.row_step)


def _decode_runs(structure: _Structure) -> Image.Image:
    """Pixels that the codes jump over are transparent, as browsers show them."""
    width, height = structure.size
    indices, alphas = bytearray(width * height), bytearray(width * height)
    for x, y, run in _read_runs(structure.pixels, structure.depth, structure.size):
        start = y * width + x
        count = max(0, min(len(run), width - x))
        indices[start : start + count] = run[:count]
        alphas[start : start + count] = b"\xff" * count
    as_stored = Image.frombytes("P", structure.size, indices, "raw", "P", 0, structure.row_step)
    image = apply_palette(as_stored, structure.palette)
    image.putalpha(Image.frombytes("L", structure.size, alphas, "raw", "L", 0, structure.row_step))
    return image


def _read_runs(codes: bytes, depth: int, size: Size) -> Iterator[tuple[int, int, bytes]]:
    """The column, stored row and palette indices of each run."""
    at = x = y = 0
    while y < size.h and (y < size.h - 1 or x < size.w):  # once the last row is full, no end mark is needed
        if at + 2 > len(codes):
            raise damaged(NAME, f"its pixel data ends in row {y + 1} of {size.h}")
        count, code = codes[at : at + 2]
        at += 2
        if count:
            packed = bytes([code]) * count
        elif code == _END_OF_IMAGE:
            return
        elif code == _END_OF_ROW:
            x, y = 0, y + 1
            continue
        elif code == _JUMP:
            across, down = struct.unpack_from("BB", codes, at)
            at, x, y = at + 2, x + across, y + down
            continue
        else:
            count, padded_length = code, (code * depth + 15) // 16 * 2
            packed = codes[at : at + padded_length]
            at += padded_length
        run = packed if depth == 8 else bytes(half for byte in packed for half in divmod(byte, 16))
        check_length(NAME, "a run of its pixels", len(run), count)
        yield x, y, run[:count]
        x += count
