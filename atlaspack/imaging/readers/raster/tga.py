"""TGA: true colour, grey and colour-mapped, plain or run-length encoded."""

import struct
from collections.abc import Iterator
from typing import NamedTuple

from PIL import Image

from atlaspack.imaging.pixels import apply_palette
from atlaspack.imaging.readers.palettes import OPAQUE_BLACK
from atlaspack.imaging.readers.raster.bitfields import (
    BGR_555,
    BGRA_8888,
    decode_bitfields,
    opaque_if_alpha_unused,
)
from atlaspack.imaging.readers.records import Header, Picture
from atlaspack.imaging.readers.refusals import check_length, check_size

NAME = "TGA"

_FIELDS = struct.Struct("<BBBHHB4xHHBB")
_TRUE_COLOR, _GREY, _RUN_LENGTH = 2, 3, 8
_ALPHA_BITS, _RIGHT_TO_LEFT, _TOP_DOWN = 0x0F, 0x10, 0x20
# What the extension area may say about the alpha channel.
_NO_ALPHA, _PREMULTIPLIED = (b"\0", b"\1", b"\2"), b"\4"


class _Fields(NamedTuple):
    id_length: int
    has_map: int
    image_type: int
    map_first: int
    map_length: int
    map_depth: int
    width: int
    height: int
    depth: int
    descriptor: int

    @property
    def kind(self) -> int:
        return self.image_type & ~_RUN_LENGTH


def read_header(data: bytes) -> Header:
    fields = _Fields(*_FIELDS.unpack_from(data))
    check_size(NAME, fields.width, fields.height)
    return Header(width=fields.width, height=fields.height)


def read_pictures(data: bytes) -> Iterator[Picture]:
    read_header(data)
    fields = _Fields(*_FIELDS.unpack_from(data))
    image = _with_straight_alpha(_decode(data, fields), fields, _alpha_meaning(data))
    if not fields.descriptor & _TOP_DOWN:
        image = image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
    if fields.descriptor & _RIGHT_TO_LEFT:
        image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    yield Picture(image)


def _decode(data: bytes, fields: _Fields) -> Image.Image:
    size = (fields.width, fields.height)
    map_at = _FIELDS.size + fields.id_length
    pixels_at = map_at + fields.has_map * fields.map_length * ((fields.map_depth + 7) // 8)
    pixel_bytes = (fields.depth + 7) // 8
    needed = fields.width * fields.height * pixel_bytes
    pixels = data[pixels_at:]
    if fields.image_type & _RUN_LENGTH:
        pixels = _expand_runs(pixels, pixel_bytes, needed)
    check_length(NAME, "its pixel data", len(pixels), needed)
    if fields.kind == _TRUE_COLOR:
        return _decode_colors(pixels, size, fields.depth, fields.descriptor)
    if fields.kind == _GREY:
        return Image.frombytes("L" if fields.depth == 8 else "LA", size, pixels).convert("RGBA")
    colors = _decode_colors(
        data[map_at:pixels_at], (fields.map_length, 1), fields.map_depth, fields.descriptor
    )
    palette = OPAQUE_BLACK * fields.map_first + colors.tobytes() + OPAQUE_BLACK * 256
    return apply_palette(Image.frombytes("P", size, pixels), palette[: 4 * 256])


def _expand_runs(packets: bytes, pixel_bytes: int, needed: int) -> bytes:
    """Pillow's decoder cannot be used: it refuses runs that cross rows, which many writers make."""
    pixels = bytearray()
    at = 0
    while len(pixels) < needed and at < len(packets):
        count = (packets[at] & 0x7F) + 1
        stored, repeats = (1, count) if packets[at] & 0x80 else (count, 1)
        end = at + 1 + stored * pixel_bytes
        if end > len(packets):
            break
        pixels += packets[at + 1 : end] * repeats
        at = end
    return bytes(pixels)


def _decode_colors(pixels: bytes, size: tuple[int, int], depth: int, descriptor: int) -> Image.Image:
    if depth == 32:
        return decode_bitfields(pixels, size, 32, BGRA_8888)
    if depth == 24:
        return Image.frombytes("RGB", size, pixels, "raw", "BGR").convert("RGBA")
    alpha_mask = 0x8000 if depth == 16 and descriptor & _ALPHA_BITS else 0
    return opaque_if_alpha_unused(decode_bitfields(pixels, size, 16, (*BGR_555[:3], alpha_mask)))


def _alpha_meaning(data: bytes) -> bytes:
    """The attributes type in the extension area; empty if the file has no such area."""
    extension_at = int.from_bytes(data[-26:-22], "little") if data.endswith(b"TRUEVISION-XFILE.\0") else 0
    return data[extension_at + 494 : extension_at + 495] if extension_at else b""


def _with_straight_alpha(image: Image.Image, fields: _Fields, meaning: bytes) -> Image.Image:
    if meaning == _PREMULTIPLIED:
        return Image.merge("RGBa", image.split()).convert("RGBA")
    if meaning in _NO_ALPHA:
        image.putalpha(255)
    # Some writers store real alpha and still declare no alpha bits.
    return image if fields.descriptor & _ALPHA_BITS else opaque_if_alpha_unused(image)
