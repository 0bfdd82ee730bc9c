"""The files around a texture's levels: KTX 1, KTX 2 and DDS. Reading is only for files written here."""

import struct
from collections.abc import Sequence
from typing import NamedTuple

from atlaspack.encode.textures.table import CONTAINERS, ENCODINGS, TextureOptions, level_sizes
from atlaspack.util.geometry import Size

_WRITER = b"atlaspack"


class _Codes(NamedTuple):
    """An encoding's numbers in OpenGL, in Vulkan, and in KTX 2's data format descriptor."""

    gl_format: int
    vk_format: int
    vk_srgb_format: int
    color_model: int
    channels: tuple[int, ...]  # these share a block's bits equally, in this order


_ALPHA_CHANNEL = 15
# Only KTX 2 gets the sRGB formats. The 2D engines that read the others would refuse or darken them.
_CODES = {
    "bc3": _Codes(0x83F3, 137, 138, 130, (_ALPHA_CHANNEL, 0)),
    "bc7": _Codes(0x8E8C, 145, 146, 134, (0,)),
    "etc2": _Codes(0x9278, 151, 152, 161, (_ALPHA_CHANNEL, 2)),
    "astc4x4": _Codes(0x93B0, 157, 158, 162, (0,)),
    "astc6x6": _Codes(0x93B4, 165, 166, 162, (0,)),
    "astc8x8": _Codes(0x93B7, 171, 172, 162, (0,)),
    "rgba8": _Codes(0x8058, 37, 43, 1, (0, 1, 2, _ALPHA_CHANNEL)),
}


def write_container(options: TextureOptions, size: Size, levels: Sequence[bytes]) -> bytes:
    write = {"ktx": _write_ktx, "ktx2": _write_ktx2, "dds": _write_dds}[options.container]
    return b"".join(write(options, size, levels))


def read_container(options: TextureOptions, data: bytes) -> tuple[Size, list[bytes]]:
    """The size and the levels of a file that was written with these options. The levels end the file."""
    container = options.container
    sides = struct.unpack_from("<2I", data, {"ktx": 36, "ktx2": 20, "dds": 12}[container])
    size = Size(*reversed(sides)) if container == "dds" else Size(*sides)
    lengths = [ENCODINGS[options.encoding].level_bytes(level) for level in level_sizes(size, options.mipmaps)]
    step = 1 if container == "ktx2" else -1  # KTX 2 ends with the largest level
    levels, end = [], len(data)
    for length in lengths[::step]:
        levels.append(data[end - length : end])
        end -= length + (4 if container == "ktx" else 0)  # KTX 1 gives each level's length before it
    if container == "dds" and data.startswith(_BGRA_MASKS, _MASKS_START):
        levels = [_swap_red_and_blue(level) for level in levels]
    return size, levels[::step]


def _words(*numbers: int) -> bytes:
    return struct.pack(f"<{len(numbers)}I", *numbers)


def _entry(key: bytes, value: bytes) -> bytes:
    """One of the keys and values that both versions of KTX have."""
    text = key + b"\0" + value + b"\0"
    return _words(len(text)) + text + bytes(-len(text) % 4)


def _entries(orientation: bytes) -> bytes:
    return _entry(b"KTXorientation", orientation) + _entry(b"KTXwriter", _WRITER)


# KTX 1

_GL_UNSIGNED_BYTE, _GL_RGBA = 0x1401, 0x1908


def _write_ktx(options: TextureOptions, size: Size, levels: Sequence[bytes]) -> list[bytes]:
    entries = _entries(b"S=r,T=u" if options.flip else b"S=r,T=d")
    if options.premultiplied:
        entries += _entry(b"atlaspack.alpha", b"premultiplied")  # the format has no key for it
    gl_type, pixel_format = (_GL_UNSIGNED_BYTE, _GL_RGBA) if options.encoding == "rgba8" else (0, 0)
    parts = [
        CONTAINERS["ktx"].magic,
        _words(0x04030201, gl_type, 1, pixel_format, _CODES[options.encoding].gl_format, _GL_RGBA),
        _words(*size, 0, 0, 1, len(levels), len(entries)),  # no depth, no array, one face
        entries,
    ]
    for level in levels:
        parts += _words(len(level)), level
    return parts


# KTX 2

_KTX2_HEADER_BYTES, _KTX2_LEVEL_BYTES = 80, 24
_SRGB, _LINEAR = (1, 2), (0, 1)  # the primaries (BT.709, or unspecified) and the transfer function
_SAMPLE_IS_LINEAR = 0x10


def _write_ktx2(options: TextureOptions, size: Size, levels: Sequence[bytes]) -> list[bytes]:
    is_srgb = not (options.is_data or options.is_plain)
    codes, descriptor = _CODES[options.encoding], _format_descriptor(options, is_srgb)
    entries = _entries(b"ru" if options.flip else b"rd")
    descriptor_start = _KTX2_HEADER_BYTES + _KTX2_LEVEL_BYTES * len(levels)
    entries_start = descriptor_start + len(descriptor)
    padding = bytes(-(entries_start + len(entries)) % ENCODINGS[options.encoding].block_bytes)
    # The index starts with the largest level, and the data with the smallest.
    start, index = entries_start + len(entries) + len(padding), b""
    for level in reversed(levels):
        index = struct.pack("<3Q", start, len(level), len(level)) + index
        start += len(level)
    return [
        CONTAINERS["ktx2"].magic,
        _words(codes.vk_srgb_format if is_srgb else codes.vk_format, 1),
        _words(*size, 0, 0, 1, len(levels), 0),  # no depth, no array, one face, no supercompression
        _words(descriptor_start, len(descriptor), entries_start, len(entries), 0, 0, 0, 0),
        index,
        descriptor,
        entries,
        padding,
        *reversed(levels),
    ]


def _format_descriptor(options: TextureOptions, is_srgb: bool) -> bytes:
    codes, encoding = _CODES[options.encoding], ENCODINGS[options.encoding]
    bits = 8 * encoding.block_bytes // len(codes.channels)
    samples = b""
    for number, channel in enumerate(codes.channels):
        kind = channel | (_SAMPLE_IS_LINEAR if is_srgb and channel == _ALPHA_CHANNEL else 0)
        samples += struct.pack("<HBB4xII", number * bits, bits - 1, kind, 0, 2 ** min(bits, 32) - 1)
    block = (
        struct.pack("<IHH", 0, 2, 24 + len(samples))  # Khronos's basic block, in version 2
        + bytes((codes.color_model, *(_SRGB if is_srgb else _LINEAR), options.premultiplied))
        + struct.pack("<BB2xB7x", encoding.block - 1, encoding.block - 1, encoding.block_bytes)
        + samples
    )
    return _words(4 + len(block)) + block


# DDS

_DDSD_REQUIRED, _DDSD_PITCH, _DDSD_MIPMAPCOUNT, _DDSD_LINEARSIZE = 0x1007, 0x8, 0x20000, 0x80000
_DDPF_FOURCC, _DDPF_RGBA = 0x4, 0x41
_DDSCAPS_TEXTURE, _DDSCAPS_COMPLEX_MIPMAP = 0x1000, 0x400008
_DXGI_BC7_UNORM, _DIMENSION_2D, _ALPHA_STRAIGHT, _ALPHA_PREMULTIPLIED = 98, 3, 1, 2
# Only BC7 gets the newer DX10 header, which some loaders do not know.
_FOURCC = {"bc3": b"DXT5", "bc7": b"DX10", "rgba8": bytes(4)}
_MASKS_START = 92
_RGBA_MASKS = _words(0xFF, 0xFF00, 0xFF0000, 0xFF000000)
_BGRA_MASKS = _words(0xFF0000, 0xFF00, 0xFF, 0xFF000000)  # the usual order, which raylib takes for granted


def _swap_red_and_blue(pixels: bytes) -> bytes:
    swapped = bytearray(pixels)
    swapped[0::4], swapped[2::4] = pixels[2::4], pixels[0::4]
    return bytes(swapped)


def _write_dds(options: TextureOptions, size: Size, levels: Sequence[bytes]) -> list[bytes]:
    w, h = size
    if options.encoding == "rgba8":
        flags, pitch = _DDSD_REQUIRED | _DDSD_PITCH, 4 * w
        pixel_format = _words(32, _DDPF_RGBA, 0, 32) + (_RGBA_MASKS if options.is_plain else _BGRA_MASKS)
        if not options.is_plain:
            levels = [_swap_red_and_blue(level) for level in levels]
    else:
        flags, pitch = _DDSD_REQUIRED | _DDSD_LINEARSIZE, len(levels[0])
        pixel_format = _words(32, _DDPF_FOURCC) + _FOURCC[options.encoding] + bytes(20)
    caps = _DDSCAPS_TEXTURE
    if len(levels) > 1:
        flags, caps = flags | _DDSD_MIPMAPCOUNT, caps | _DDSCAPS_COMPLEX_MIPMAP
    reserved = _WRITER  # writers sign in the reserved field, and DDS has no other place for these two facts
    if options.flip:
        reserved += b" flipped"
    if options.premultiplied:
        reserved += b" premultiplied"
    parts = [
        CONTAINERS["dds"].magic,
        _words(124, flags, h, w, pitch, 0, len(levels)),
        reserved.ljust(44, b"\0"),
        pixel_format,
        _words(caps, 0, 0, 0, 0),
    ]
    if options.encoding == "bc7":
        alpha = _ALPHA_PREMULTIPLIED if options.premultiplied else _ALPHA_STRAIGHT
        parts.append(_words(_DXGI_BC7_UNORM, _DIMENSION_2D, 0, 1, alpha))
    return [*parts, *levels]
