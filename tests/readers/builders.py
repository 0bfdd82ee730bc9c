"""Makers of small image files, written byte by byte so that they can hold any trap.

A picture is given as rows of pixels, and a pixel as a number or a tuple of samples.
"""

import struct
import zlib
from io import BytesIO
from itertools import accumulate

from PIL import Image

from atlaspack.imaging.readers import read_header, read_steps

CLEAR = (0, 0, 0, 0)
BLACK = (0, 0, 0, 255)
WHITE = (255, 255, 255, 255)
RED = (255, 0, 0, 255)
GREEN = (0, 255, 0, 255)
BLUE = (0, 0, 255, 255)


def rows_of(picture):
    return [[picture.getpixel((x, y)) for x in range(picture.width)] for y in range(picture.height)]


def picture_of(rows):
    return Image.frombytes("RGBA", size_of(rows), bytes(samples_of(rows)))


def size_of(rows):
    return len(rows[0]), len(rows)


def samples_of(nested):
    return [nested] if isinstance(nested, int) else [n for part in nested for n in samples_of(part)]


def read_rows(data):
    """The rows of every step, having checked that they agree with the header."""
    header, pictures = read_header(data), list(read_steps(data))
    assert [(p.mode, p.size) for p in pictures] == [("RGBA", (header.width, header.height))] * header.steps
    return [rows_of(picture) for picture in pictures]


def read_visible_rows(data):
    """The same, without the colour under zero alpha."""
    return [[[pixel if pixel[3] else CLEAR for pixel in row] for row in rows] for rows in read_rows(data)]


def saved(picture, kind, **options):
    file = BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def pack_bits(values, depth):
    bits = "".join(f"{value:0{depth}b}" for value in values)
    bits += "0" * (-len(bits) % 8)
    return int(bits, 2).to_bytes(len(bits) // 8)


def exif(orientation, order=">"):
    magic = b"MM" if order == ">" else b"II"
    return magic + struct.pack(order + "HIHHHIH2xI", 42, 8, 1, 0x0112, 3, 1, orientation, 0)


# PNG and APNG


def png_chunk(kind, body=b""):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def png_stream(rows, depth=8):
    return zlib.compress(b"".join(b"\0" + pack_bits(samples_of(row), depth) for row in rows))


def png_file(size, *chunks, color_type=6, depth=8, interlace=0):
    ihdr = png_chunk(b"IHDR", struct.pack(">IIBBxxB", *size, depth, color_type, interlace))
    return b"\x89PNG\r\n\x1a\n" + ihdr + b"".join(chunks) + png_chunk(b"IEND")


def png(rows, *chunks, color_type=6, depth=8):
    idat = png_chunk(b"IDAT", png_stream(rows, depth))
    return png_file(size_of(rows), *chunks, idat, color_type=color_type, depth=depth)


def apng_frame(rows, at=(0, 0), delay=(100, 1000), dispose="none", blend=False):
    disposal = ("none", "background", "previous").index(dispose)
    return struct.pack(">IIIIHHBB", *size_of(rows), *at, *delay, disposal, blend), png_stream(rows)


def apng(size, frames, poster=None, announced=None):
    chunks = [png_chunk(b"acTL", struct.pack(">II", announced or len(frames), 0))]
    if poster:
        chunks.append(png_chunk(b"IDAT", png_stream(poster)))
    numbers = (struct.pack(">I", number) for number in range(2 * len(frames)))
    for position, (control, stream) in enumerate(frames):
        chunks.append(png_chunk(b"fcTL", next(numbers) + control))
        is_default = position == 0 and not poster
        chunks.append(
            png_chunk(b"IDAT", stream) if is_default else png_chunk(b"fdAT", next(numbers) + stream)
        )
    return png_file(size, *chunks)


# GIF


def gif_color_table(colors):
    """The flag bits and the table."""
    if not colors:
        return 0, b""
    bits = max(1, (len(colors) - 1).bit_length())
    return 0x80 | bits - 1, b"".join(bytes(color[:3]) for color in colors).ljust(3 << bits, b"\0")


def gif_frame(rows, at=(0, 0), delay=10, dispose=0, clear_index=None, colors=(), interlace=False, size=None):
    """`delay` is in hundredths of a second. Indices are below 128."""
    flags = dispose << 2 | (clear_index is not None)
    control = b"!\xf9" + struct.pack("<BBHBx", 4, flags, delay, clear_index or 0)
    table_flags, table = gif_color_table(colors)
    descriptor = b"," + struct.pack("<HHHHB", *at, *(size or size_of(rows)), table_flags | interlace << 6)
    if interlace:
        rows = rows[::8] + rows[4::8] + rows[2::4] + rows[1::2]
    # With a code size of 7 and a clear code before every pixel, each code is one byte.
    blocks = b"".join(bytes([2, 128, index]) for index in samples_of(rows))
    return control + descriptor + table + b"\x07" + blocks + b"\x01\x81\0"


def gif(size, frames, colors=(RED, GREEN, BLUE, WHITE)):
    flags, table = gif_color_table(colors)
    return b"GIF89a" + struct.pack("<HHBxx", *size, flags) + table + b"".join(frames) + b";"


# BMP, TGA and WebP


def bmp(size, depth, pixels, compression=0, masks=(), colors=(), header_size=40):
    """`pixels` are as stored: padded rows from the bottom up, or from the top if the height is negative."""
    if header_size == 12:
        header = struct.pack("<IHHHH", 12, *size, 1, depth)
    else:
        header = struct.pack("<IiiHHI12xI4x", header_size, *size, 1, depth, compression, len(colors))
    header = (header + struct.pack(f"<{len(masks)}I", *masks)).ljust(header_size, b"\0")
    header += b"".join(bytes(color[2::-1]) + b"\0" * (header_size != 12) for color in colors)
    return b"BM" + struct.pack("<I4xI", 14 + len(header) + len(pixels), 14 + len(header)) + header + pixels


def tga(size, depth, pixels, image_type=2, descriptor=0x20, color_map=(0, 0, b""), alpha_meaning=None):
    """`color_map` is the first index, the bits of an entry, and the entries."""
    first, map_depth, entries = color_map
    count = len(entries) * 8 // map_depth if entries else 0
    fields = (2, bool(entries), image_type, first, count, map_depth, *size, depth, descriptor)
    data = struct.pack("<BBBHHB4xHHBB", *fields) + b"id" + entries + pixels
    if alpha_meaning is None:
        return data
    return data + struct.pack("<H492xBI4x", 495, alpha_meaning, len(data)) + b"TRUEVISION-XFILE.\0"


def riff_chunk(kind, body):
    return kind + struct.pack("<I", len(body)) + body + b"\0" * (len(body) % 2)


def _24_bits(*numbers):
    return b"".join(number.to_bytes(3, "little") for number in numbers)


def webp_frame(rows, at=(0, 0), duration=100, dispose=False, blend=True):
    """`at` must be even."""
    width, height = size_of(rows)
    fields = _24_bits(at[0] // 2, at[1] // 2, width - 1, height - 1, duration)
    still = saved(picture_of(rows), "WEBP", lossless=True)
    return riff_chunk(b"ANMF", fields + bytes([dispose | (not blend) << 1]) + still[12:])


def animated_webp(size, frames, has_alpha=True):
    canvas = riff_chunk(b"VP8X", bytes([2 | has_alpha << 4, 0, 0, 0]) + _24_bits(size[0] - 1, size[1] - 1))
    white_background = riff_chunk(b"ANIM", b"\xff\xff\xff\xff\0\0")
    return riff_chunk(b"RIFF", b"WEBP" + canvas + white_background + b"".join(frames))


# Aseprite


def ase_chunk(kind, body):
    return struct.pack("<IH", len(body) + 6, kind) + body


def _ase_text(text):
    return struct.pack("<H", len(text.encode())) + text.encode()


def ase_layer(name="Layer", *, flags=1, group=False, depth=0, blend=0, opacity=255, tileset=None):
    """`flags`: 1 visible, 8 background, 64 reference. `blend` is the number of the mode."""
    kind = 2 if tileset is not None else int(group)
    body = struct.pack("<HHH4xHB3x", flags, kind, depth, blend, opacity) + _ase_text(name)
    return ase_chunk(0x2004, body + (struct.pack("<I", tileset) if kind == 2 else b""))


def ase_cel_chunk(kind, body, layer=0, at=(0, 0), opacity=255, z_index=0):
    return ase_chunk(0x2005, struct.pack("<HhhBHh5x", layer, *at, opacity, kind, z_index) + body)


def ase_cel(rows, compressed=True, **placement):
    pixels = bytes(samples_of(rows))
    body = struct.pack("<HH", *size_of(rows)) + (zlib.compress(pixels) if compressed else pixels)
    return ase_cel_chunk(2 if compressed else 0, body, **placement)


def ase_link(frame, **placement):
    return ase_cel_chunk(1, struct.pack("<H", frame), **placement)


X_FLIP, Y_FLIP, DIAGONAL_FLIP = 1 << 31, 1 << 30, 1 << 29


def ase_tilemap(rows, size=None, **placement):
    tiles = samples_of(rows)
    masks = (DIAGONAL_FLIP - 1, X_FLIP, Y_FLIP, DIAGONAL_FLIP)
    body = struct.pack("<HHHIIII10x", *(size or size_of(rows)), 32, *masks)
    return ase_cel_chunk(3, body + zlib.compress(struct.pack(f"<{len(tiles)}I", *tiles)), **placement)


def ase_tileset(tiles, tileset_id=0, flags=6, count=None):
    """`flags`: 1 links to a file, 2 holds its tiles, 4 tile 0 is empty."""
    body = struct.pack("<IIIHH16x", tileset_id, flags, count or len(tiles), *size_of(tiles[0]))
    stream = zlib.compress(bytes(samples_of(tiles)))
    body += _ase_text("Tiles") + bytes(8 * (flags & 1))
    return ase_chunk(0x2023, body + (struct.pack("<I", len(stream)) + stream if flags & 2 else b""))


def ase_palette(colors, first=0):
    entries = b"".join(b"\1\0" + bytes(color) + _ase_text("named") for color in colors)
    return ase_chunk(0x2019, struct.pack("<III8x", 256, first, first + len(colors) - 1) + entries)


def ase_old_palette(colors, six_bits=False):
    entries = b"".join(bytes(color[:3]) for color in colors)
    return ase_chunk(0x0011 if six_bits else 0x0004, struct.pack("<HBB", 1, 0, len(colors)) + entries)


def ase_tag(name, first, last, direction="forward", repeat=0):
    number = ("forward", "reverse", "pingpong", "pingpong_reverse").index(direction)
    return struct.pack("<HHBH10x", first, last, number, repeat) + _ase_text(name)


def ase_tags(*tags):
    return ase_chunk(0x2018, struct.pack("<H8x", len(tags)) + b"".join(tags))


def ase_slice(name, bounds, center=None, pivot=None):
    """`bounds` is (x, y, width, height), or a dict of those by the frame from which they hold."""
    keys = bounds if isinstance(bounds, dict) else {0: bounds}
    body = struct.pack("<II4x", len(keys), bool(center) | bool(pivot) << 1) + _ase_text(name)
    for frame, box in keys.items():
        numbers = (frame, *box, *(center or ()), *(pivot or ()))
        body += struct.pack(f"<{len(numbers)}i", *numbers)
    return ase_chunk(0x2022, body)


def aseprite(size, frames, durations=None, depth=32, flags=1, clear_index=0, speed=100):
    """`frames` holds a list of chunks for each frame. `flags`: 1 layers have opacity, 2 groups do too."""
    body = b""
    for chunks, duration in zip(frames, durations or [100] * len(frames), strict=True):
        joined = b"".join(chunks)
        body += struct.pack("<IHHH2xI", 16 + len(joined), 0xF1FA, len(chunks), duration, len(chunks)) + joined
    fields = (128 + len(body), 0xA5E0, len(frames), *size, depth, flags, speed, clear_index)
    return struct.pack("<IHHHHHIH8xB99x", *fields) + body


# TIFF, PCX and ICO


def tiff(rows, photometric=2, depth=8, extra=None, order="<", planes=False, tags=()):
    """One page that is not compressed. `extra`: 0 is no alpha, 1 premultiplied alpha, 2 straight alpha."""
    samples, channels = samples_of(rows), len(samples_of(rows[0][0]))
    strips = [samples[n::channels] for n in range(channels)] if planes else [samples]
    strips = [struct.pack(f"{order}{len(strip)}{'H' if depth == 16 else 'B'}", *strip) for strip in strips]
    width, height = size_of(rows)
    fields = {256: [width], 257: [height], 258: [depth] * channels, 262: [photometric], 277: [channels]}
    fields |= {273: [8 + n * len(strips[0]) for n in range(len(strips))], 279: list(map(len, strips))}
    fields |= {284: [1 + planes], **({} if extra is None else {338: [extra]}), **dict(tags)}
    body, entries = b"".join(strips), b""
    for tag, values in sorted(fields.items()):
        value = struct.pack(f"{order}{len(values)}H", *values)
        if len(value) > 4:
            body, value = body + value, struct.pack(order + "I", 8 + len(body))
        entries += struct.pack(order + "HHI4s", tag, 3, len(values), value)
    head = (b"II" if order == "<" else b"MM") + struct.pack(order + "HI", 42, 8 + len(body))
    return head + body + struct.pack(order + "H", len(fields)) + entries + bytes(4)


def pcx(size, depth, planes, stride, runs, colors=()):
    table = b"".join(bytes(color[:3]) for color in colors)
    fields = (10, 5, 1, depth, size[0] - 1, size[1] - 1, table, planes, stride, 1)
    return struct.pack("<4B4x2H4x48sxBHH58x", *fields) + runs


def icon_bitmap(size, depth, pixels, mask, colors=()):
    return bmp((size[0], 2 * size[1]), depth, pixels + mask, colors=colors)[14:]


def ico(*entries, kind=1):
    """Its directory says nothing about the entries but where they are. Kind 2 is a cursor."""
    starts = accumulate(map(len, entries), initial=6 + 16 * len(entries))
    directory = (struct.pack("<8xII", len(entry), at) for entry, at in zip(entries, starts, strict=False))
    return struct.pack("<HHH", 0, kind, len(entries)) + b"".join(directory) + b"".join(entries)
