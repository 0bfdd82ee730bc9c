"""Reads texture files from their specifications, with a decoder that shares nothing with the encoders."""

import struct
from typing import NamedTuple

import numpy as np
import texture2ddecoder

GL = {
    0x83F3: "bc3",
    0x8E8C: "bc7",
    0x9278: "etc2",
    0x93B0: "astc4x4",
    0x93B4: "astc6x6",
    0x93B7: "astc8x8",
    0x8058: "rgba8",
}
VULKAN = {
    137: "bc3",
    145: "bc7",
    151: "etc2",
    157: "astc4x4",
    165: "astc6x6",
    171: "astc8x8",
    37: "rgba8",
}
VULKAN_SRGB = {43 if name == "rgba8" else number + 1: name for number, name in VULKAN.items()}


class Texture(NamedTuple):
    encoding: str
    levels: list  # arrays of rows, columns and RGBA, as stored
    facts: dict


def read_texture(data):
    read = {b"\xabKTX 11": _ktx, b"\xabKTX 20": _ktx2, b"DDS |\0\0": _dds}[data[:7]]
    encoding, (w, h), levels, facts = read(data)
    decoded = [_decode(encoding, level, max(1, w >> n), max(1, h >> n)) for n, level in enumerate(levels)]
    return Texture(encoding, decoded, facts)


def _side(encoding):
    return int(encoding[-1]) if encoding.startswith("astc") else 4


def _length(encoding, w, h):
    side = _side(encoding)
    return 4 * w * h if encoding == "rgba8" else 16 * -(-w // side) * -(-h // side)


def _decode(encoding, blocks, w, h):
    assert len(blocks) == _length(encoding, w, h)
    if encoding == "rgba8":
        return np.frombuffer(blocks, np.uint8).reshape(h, w, 4)
    if encoding.startswith("astc"):
        bgra = texture2ddecoder.decode_astc(blocks, w, h, _side(encoding), _side(encoding))
    else:
        bgra = getattr(texture2ddecoder, "decode_" + encoding.replace("etc2", "etc2a8"))(blocks, w, h)
    return np.frombuffer(bgra, np.uint8).reshape(h, w, 4)[..., [2, 1, 0, 3]]


def _entries(data):
    found = {}
    while data:
        length = int.from_bytes(data[:4], "little")
        key, value, rest = data[4 : 4 + length].decode().split("\0")
        assert not rest
        found[key] = value
        data = data[4 + length + -length % 4 :]
    return found


def _ktx(data):
    order, gl_type, type_size, gl_format, internal, base, w, h, *rest = struct.unpack_from("<13I", data, 12)
    depth, layers, faces, count, length = rest
    assert (order, type_size, base, depth, layers, faces) == (0x04030201, 1, 0x1908, 0, 0, 1)
    assert (gl_type, gl_format) == ((0x1401, 0x1908) if GL[internal] == "rgba8" else (0, 0))
    levels, at = [], 64 + length
    for _ in range(count):
        end = at + 4 + int.from_bytes(data[at : at + 4], "little")
        levels.append(data[at + 4 : end])
        at = end
    assert at == len(data)
    return GL[internal], (w, h), levels, _entries(data[64 : 64 + length])


def _ktx2(data):
    vulkan, type_size, w, h, depth, layers, faces, count, scheme = struct.unpack_from("<9I", data, 12)
    dfd_at, dfd_length, entries_at, entries_length, *global_data = struct.unpack_from("<4I2Q", data, 48)
    assert (type_size, depth, layers, faces, scheme, global_data) == (1, 0, 0, 1, 0, [0, 0])
    assert (dfd_at, entries_at) == (80 + 24 * count, dfd_at + dfd_length)
    encoding, is_srgb = (VULKAN | VULKAN_SRGB)[vulkan], vulkan in VULKAN_SRGB
    total, kind, version, size, _, primaries, transfer, flags, side, _, plane = struct.unpack_from(
        "<IIHH6B2xB", data, dfd_at
    )
    assert (total, kind, version, size) == (dfd_length, 0, 2, dfd_length - 4)
    assert (side + 1, plane) == ((1, 4) if encoding == "rgba8" else (_side(encoding), 16))
    assert sum(data[at + 2] + 1 for at in range(dfd_at + 28, entries_at, 16)) == 8 * plane
    assert (primaries, transfer) == ((1, 2) if is_srgb else (0, 1))
    for kind in data[dfd_at + 31 : entries_at : 16]:
        assert kind >> 4 == (is_srgb and kind & 15 == 15), "alpha is linear even where colours are not"
    levels, end = [], len(data)
    for at, length, plain_length in struct.iter_unpack("<3Q", data[80:dfd_at]):
        assert (at % plane, at + length, plain_length) == (0, end, length)
        levels.append(data[at:end])
        end = at
    entries = _entries(data[entries_at : entries_at + entries_length])
    assert list(entries) == sorted(entries)
    return encoding, (w, h), levels, entries | {"premultiplied": flags == 1, "srgb": is_srgb}


def _dds(data):
    flags, h, w, pitch, _, count = struct.unpack_from("<6I", data, 8)
    encoding = {b"DXT5": "bc3", b"DX10": "bc7", bytes(4): "rgba8"}[data[84:88]]
    at, levels, facts = 128, [], {}
    if encoding == "rgba8":
        bits, *masks = struct.unpack_from("<5I", data, 88)
        order = [(0xFF, 0xFF00, 0xFF0000, 0xFF000000).index(mask) for mask in masks]
        assert bits == 32
        data = data[:at] + np.frombuffer(data[at:], np.uint8).reshape(-1, 4)[:, order].tobytes()
        facts = {"bgra": order == [2, 1, 0, 3]}
    if encoding == "bc7":
        *rest, alpha_mode = struct.unpack_from("<5I", data, at)
        assert rest == [98, 3, 0, 1]
        at, facts = 148, {"premultiplied": alpha_mode == 2}
    assert pitch == (4 * w if encoding == "rgba8" else _length(encoding, w, h))
    for n in range(count if flags & 0x20000 else 1):
        end = at + _length(encoding, max(1, w >> n), max(1, h >> n))
        levels.append(data[at:end])
        at = end
    assert at == len(data)
    return encoding, (w, h), levels, facts
