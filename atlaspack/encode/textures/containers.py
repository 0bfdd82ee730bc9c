"""The files around a texture's levels: KTX 1, KTX 2 and DDS. Reading is only for files written here."""

import struct
from collections.abc import Sequence
from typing import NamedTuple

from atlaspack.encode.textures.table import CONTAINERS, ENCODINGS, level_sizes
from atlaspack.util.geometry import Size

_WRITER = b"atlaspack"


class Header(NamedTuple):
    encoding: str
    size: Size
    flip: bool  # whether the rows are stored bottom up
    premultiplied: bool


class _Codes(NamedTuple):
    """An encoding's numbers in OpenGL, in Vulkan, and in KTX 2's data format descriptor."""

    gl_format: int
    vk_format: int
    color_model: int
    channels: tuple[int, ...]  # these share a block's bits equally, in this order


_ALPHA_CHANNEL = 15
# Never the sRGB formats: 2D engines sample colours as they are stored, and refuse or darken those.
_CODES = {
    "bc3": _Codes(0x83F3, 137, 130, (_ALPHA_CHANNEL, 0)),
    "bc7": _Codes(0x8E8C, 145, 134, (0,)),
    "etc2": _Codes(0x9278, 151, 161, (_ALPHA_CHANNEL, 2)),
    "astc4x4": _Codes(0x93B0, 157, 162, (0,)),
    "astc6x6": _Codes(0x93B4, 165, 162, (0,)),
    "astc8x8": _Codes(0x93B7, 171, 162, (0,)),
    "rgba8": _Codes(0x8058, 37, 1, (0, 1, 2, _ALPHA_CHANNEL)),
}


def write_container(container: str, header: Header, levels: Sequence[bytes]) -> bytes:
    write = {"ktx": _write_ktx, "ktx2": _write_ktx2, "dds": _write_dds}[container]
    return b"".join(write(header, levels))


def read_container(data: bytes, mipmaps: bool = False) -> tuple[Header, list[bytes]]:
    """The header, and level 0 or all the levels."""
    container = next((name for name, known in CONTAINERS.items() if data.startswith(known.magic)), None)
    if container is None:
        raise ValueError("the data is not a KTX or DDS file")
    header, start = {"ktx": _read_ktx, "ktx2": _read_ktx2, "dds": _read_dds}[container](data)
    levels: list[bytes] = []
    for number, size in enumerate(level_sizes(header.size, mipmaps)):
        length = ENCODINGS[header.encoding].level_bytes(size)
        if container == "ktx2" and number:  # its smallest level comes first
            start -= len(levels[-1]) + length
        levels.append(data[start : start + length])
        start += length + (4 if container == "ktx" else 0)  # KTX 1 gives each level's length before it
    return header, levels


def _words(*numbers: int) -> bytes:
    return struct.pack(f"<{len(numbers)}I", *numbers)


def _entry(key: bytes, value: bytes) -> bytes:
    """One of the keys and values that both versions of KTX have."""
    text = key + b"\0" + value + b"\0"
    return _words(len(text)) + text + bytes(-len(text) % 4)


# KTX 1

_GL_UNSIGNED_BYTE, _GL_RGBA = 0x1401, 0x1908
_KTX_FLIPPED = _entry(b"KTXorientation", b"S=r,T=u")
_KTX_UPRIGHT = _entry(b"KTXorientation", b"S=r,T=d")
_KTX_PREMULTIPLIED = _entry(b"atlaspack.alpha", b"premultiplied")  # the format has no key for it


def _write_ktx(header: Header, levels: Sequence[bytes]) -> list[bytes]:
    entries = (_KTX_FLIPPED if header.flip else _KTX_UPRIGHT) + _entry(b"KTXwriter", _WRITER)
    if header.premultiplied:
        entries += _KTX_PREMULTIPLIED
    gl_type, pixel_format = (_GL_UNSIGNED_BYTE, _GL_RGBA) if header.encoding == "rgba8" else (0, 0)
    parts = [
        CONTAINERS["ktx"].magic,
        _words(0x04030201, gl_type, 1, pixel_format, _CODES[header.encoding].gl_format, _GL_RGBA),
        _words(*header.size, 0, 0, 1, len(levels), len(entries)),  # no depth, no array, one face
        entries,
    ]
    for level in levels:
        parts += _words(len(level)), level
    return parts


def _read_ktx(data: bytes) -> tuple[Header, int]:
    gl_format, _, w, h, *_, entries_length = struct.unpack_from("<9I", data, 28)
    entries = data[64 : 64 + entries_length]
    header = Header(
        encoding=next(name for name, codes in _CODES.items() if codes.gl_format == gl_format),
        size=Size(w, h),
        flip=_KTX_FLIPPED in entries,
        premultiplied=_KTX_PREMULTIPLIED in entries,
    )
    return header, 64 + entries_length + 4


# KTX 2

_KTX2_FLIPPED = _entry(b"KTXorientation", b"ru")
_KTX2_UPRIGHT = _entry(b"KTXorientation", b"rd")
_KTX2_HEADER_BYTES, _KTX2_LEVEL_BYTES = 80, 24
_PRIMARIES_UNSPECIFIED, _TRANSFER_LINEAR = 0, 1


def _write_ktx2(header: Header, levels: Sequence[bytes]) -> list[bytes]:
    codes, descriptor = _CODES[header.encoding], _format_descriptor(header)
    entries = (_KTX2_FLIPPED if header.flip else _KTX2_UPRIGHT) + _entry(b"KTXwriter", _WRITER)
    descriptor_start = _KTX2_HEADER_BYTES + _KTX2_LEVEL_BYTES * len(levels)
    entries_start = descriptor_start + len(descriptor)
    padding = bytes(-(entries_start + len(entries)) % ENCODINGS[header.encoding].block_bytes)
    # The index starts with the largest level, and the data with the smallest.
    start, index = entries_start + len(entries) + len(padding), b""
    for level in reversed(levels):
        index = struct.pack("<3Q", start, len(level), len(level)) + index
        start += len(level)
    return [
        CONTAINERS["ktx2"].magic,
        _words(codes.vk_format, 1),
        _words(*header.size, 0, 0, 1, len(levels), 0),  # no depth, no array, one face, no supercompression
        _words(descriptor_start, len(descriptor), entries_start, len(entries), 0, 0, 0, 0),
        index,
        descriptor,
        entries,
        padding,
        *reversed(levels),
    ]


def _format_descriptor(header: Header) -> bytes:
    codes, encoding = _CODES[header.encoding], ENCODINGS[header.encoding]
    bits = 8 * encoding.block_bytes // len(codes.channels)
    samples = b""
    for number, channel in enumerate(codes.channels):
        samples += struct.pack("<HBB4xII", number * bits, bits - 1, channel, 0, 2 ** min(bits, 32) - 1)
    block = (
        struct.pack("<IHH", 0, 2, 24 + len(samples))  # Khronos's basic block, in version 2
        + bytes((codes.color_model, _PRIMARIES_UNSPECIFIED, _TRANSFER_LINEAR, header.premultiplied))
        + struct.pack("<BB2xB7x", encoding.block - 1, encoding.block - 1, encoding.block_bytes)
        + samples
    )
    return _words(4 + len(block)) + block


def _read_ktx2(data: bytes) -> tuple[Header, int]:
    vk_format, _, w, h = struct.unpack_from("<4I", data, 12)
    descriptor_start, _, entries_start, entries_length = struct.unpack_from("<4I", data, 48)
    name = next(name for name, codes in _CODES.items() if codes.vk_format == vk_format)
    header = Header(
        encoding=name,
        size=Size(w, h),
        flip=_KTX2_FLIPPED in data[entries_start : entries_start + entries_length],
        premultiplied=bool(data[descriptor_start + 15] & 1),
    )
    return header, struct.unpack_from("<Q", data, _KTX2_HEADER_BYTES)[0]


# DDS

_DDSD_REQUIRED, _DDSD_PITCH, _DDSD_MIPMAPCOUNT, _DDSD_LINEARSIZE = 0x1007, 0x8, 0x20000, 0x80000
_DDPF_FOURCC, _DDPF_RGBA = 0x4, 0x41
_DDSCAPS_TEXTURE, _DDSCAPS_COMPLEX_MIPMAP = 0x1000, 0x400008
_DXGI_BC7_UNORM, _DIMENSION_2D, _ALPHA_STRAIGHT, _ALPHA_PREMULTIPLIED = 98, 3, 1, 2
# Only BC7 gets the newer DX10 header, which some loaders do not know.
_FOURCC = {"bc3": b"DXT5", "bc7": b"DX10", "rgba8": bytes(4)}


def _write_dds(header: Header, levels: Sequence[bytes]) -> list[bytes]:
    w, h = header.size
    if header.encoding == "rgba8":
        flags, pitch = _DDSD_REQUIRED | _DDSD_PITCH, 4 * w
        pixel_format = _words(32, _DDPF_RGBA, 0, 32, 0xFF, 0xFF00, 0xFF0000, 0xFF000000)
    else:
        flags, pitch = _DDSD_REQUIRED | _DDSD_LINEARSIZE, len(levels[0])
        pixel_format = _words(32, _DDPF_FOURCC) + _FOURCC[header.encoding] + bytes(20)
    caps = _DDSCAPS_TEXTURE
    if len(levels) > 1:
        flags, caps = flags | _DDSD_MIPMAPCOUNT, caps | _DDSCAPS_COMPLEX_MIPMAP
    reserved = _WRITER  # writers sign in the reserved field, and DDS has no other place for these two facts
    if header.flip:
        reserved += b" flipped"
    if header.premultiplied:
        reserved += b" premultiplied"
    parts = [
        CONTAINERS["dds"].magic,
        _words(124, flags, h, w, pitch, 0, len(levels)),
        reserved.ljust(44, b"\0"),
        pixel_format,
        _words(caps, 0, 0, 0, 0),
    ]
    if header.encoding == "bc7":
        alpha = _ALPHA_PREMULTIPLIED if header.premultiplied else _ALPHA_STRAIGHT
        parts.append(_words(_DXGI_BC7_UNORM, _DIMENSION_2D, 0, 1, alpha))
    return [*parts, *levels]


def _read_dds(data: bytes) -> tuple[Header, int]:
    h, w = struct.unpack_from("<2I", data, 12)
    reserved = data[32:76]
    header = Header(
        encoding=next(name for name, fourcc in _FOURCC.items() if fourcc == data[84:88]),
        size=Size(w, h),
        flip=b"flipped" in reserved,
        premultiplied=b"premultiplied" in reserved,
    )
    return header, 148 if header.encoding == "bc7" else 128
