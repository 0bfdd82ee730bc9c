"""PNG: a compressed stream to an RGBA image, without Pillow's PNG plugin."""

import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, reduce

import deflate
from PIL import Image, ImageChops

from atlaspack.imaging.pixels import apply_palette, crop
from atlaspack.imaging.readers.inflate import inflate_blocks
from atlaspack.imaging.readers.palettes import rgba_palette
from atlaspack.imaging.readers.png.apng import DISPOSE_TO_PREVIOUS, DISPOSE_TO_TRANSPARENT, Frame
from atlaspack.imaging.readers.png.chunks import GREY, GREY_ALPHA, INDEXED, NAME, RGB, RGBA, Encoding
from atlaspack.imaging.readers.refusals import check_length, damaged
from atlaspack.util.geometry import Size

_CHANNELS = {GREY: 1, RGB: 3, INDEXED: 1, GREY_ALPHA: 2, RGBA: 4}
# Left, top, and the steps across and down.
_ADAM7 = ((0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2))
_SMALL_BYTES = 6 << 20  # for a larger image, the copies cost more than they save
_UNLIKELY_PIXEL: dict[str, int | tuple[int, ...]] = {
    "P": 251,
    "L": 251,
    "RGB": (251, 3, 167),
    "RGBA": (251, 3, 167, 13),
}


def decode(stream: bytes, size: tuple[int, int], encoding: Encoding) -> Image.Image:
    if encoding.depth == 16:
        return _decode_16_bits(stream, size, encoding)
    if encoding.color_type == RGBA:
        return _unfilter(stream, size, encoding, "RGBA", "RGBA")
    if encoding.color_type == GREY_ALPHA:
        return _unfilter(stream, size, encoding, "RGBA", "LA")
    if encoding.color_type == RGB:
        image = _unfilter(stream, size, encoding, "RGB", "RGB")
        key = _color_key(encoding)
        image.putalpha(_alpha_from_key(image.split(), key[1::2]) if key else 255)
        return image
    palette = _indexed_palette(encoding) if encoding.color_type == INDEXED else _grey_palette(encoding)
    rawmode = "P" if encoding.depth == 8 else f"P;{encoding.depth}"
    return apply_palette(_unfilter(stream, size, encoding, "P", rawmode), palette)


def compose(frames: list[Frame], size: Size, encoding: Encoding) -> Iterator[Image.Image]:
    canvas = Image.new("RGBA", size)
    for frame in frames:
        patch = decode(b"".join(frame.stream_parts), frame.area.size, encoding)
        if frame.blends and frame is not frames[0]:
            patch = Image.alpha_composite(crop(canvas, frame.area), patch)
        image = canvas.copy()
        image.paste(patch, frame.area.corners)
        if frame.disposal == DISPOSE_TO_TRANSPARENT:
            canvas.paste(0, frame.area.corners)
        elif frame.disposal != DISPOSE_TO_PREVIOUS:
            canvas.paste(patch, frame.area.corners)
        yield image


def _unfilter(
    stream: bytes, size: tuple[int, int], encoding: Encoding, mode: str, rawmode: str
) -> Image.Image:
    length = _inflated_length(size, encoding)
    if length < _SMALL_BYTES:  # Pillow inflates row by row, which is slow
        with suppress(deflate.DeflateError):  # then Pillow may still cope, or says what is wrong
            rows, stride = deflate.zlib_decompress(stream, length), length // size[1]
            if len(rows) == length and not (encoding.interlaced or any(rows[::stride])):  # no filters
                rows.append(0)  # a view needs a whole stride for each row
                read = Image.frombuffer if mode == rawmode == "RGBA" else Image.frombytes
                return read(mode, size, memoryview(rows)[1:], "raw", rawmode, stride, 1)  # type: ignore[arg-type]
            stream = bytes(deflate.zlib_compress(rows, 0))  # only stored, for Pillow to undo the filters
    # Pillow reports success when a stream ends between two rows. A pixel planted in the last row shows
    # whether that row was reached, which spares nearly every file a second inflation.
    image = Image.new(mode, size, None)
    pixels = image.load()
    assert pixels is not None
    last_row = (0, size[1] - 1)
    pixels[last_row] = planted = _UNLIKELY_PIXEL[mode]
    try:
        image.frombytes(stream, "zip", rawmode, encoding.interlaced)
    except ValueError:
        _check_stream_length(stream, length)
        raise damaged(NAME, "its pixel data cannot be decoded") from None
    if encoding.interlaced or pixels[last_row] == planted:
        _check_stream_length(stream, length)
    return image


@lru_cache(maxsize=64)  # the frames of an animation mostly have the same header
def _inflated_length(size: tuple[int, int], encoding: Encoding) -> int:
    width, height = size
    pixel_bits = encoding.depth * _CHANNELS[encoding.color_type]
    length = 0
    for left, top, across, down in _ADAM7 if encoding.interlaced else ((0, 0, 1, 1),):
        if columns := len(range(left, width, across)):
            length += len(range(top, height, down)) * (1 + (columns * pixel_bits + 7) // 8)
    return length


def _check_stream_length(stream: bytes, needed: int) -> None:
    try:
        found = sum(map(len, inflate_blocks(stream, needed)))
    except zlib.error:
        raise damaged(NAME, "its pixel data cannot be inflated") from None
    check_length(NAME, "its pixel data", found, needed)


def _indexed_palette(encoding: Encoding) -> bytearray:
    if not encoding.palette or len(encoding.palette) % 3:
        raise damaged(NAME, f"it needs a palette, but has {len(encoding.palette)} bytes of one")
    palette = rgba_palette(encoding.palette)
    alphas = encoding.transparency[: min(len(encoding.palette) // 3, 256)]
    palette[3 : 4 * len(alphas) : 4] = alphas
    return palette


def _grey_palette(encoding: Encoding) -> bytearray:
    white = (1 << encoding.depth) - 1
    palette = rgba_palette(bytes(range(0, 256, 255 // white)), stride=1, rgb_offsets=(0, 0, 0))
    if key := _color_key(encoding):
        palette[4 * (key[1] & white) + 3] = 0
    return palette


def _color_key(encoding: Encoding) -> bytes:
    """The transparent colour, as a high and a low byte for each channel; empty if there is none."""
    key_length = {GREY: 2, RGB: 6}.get(encoding.color_type)
    return encoding.transparency if len(encoding.transparency) == key_length else b""


def _alpha_from_key(bands: tuple[Image.Image, ...], key: bytes) -> Image.Image:
    """Opaque wherever any band differs from its byte of the key."""
    differences = (
        band.point([0 if value == byte else 255 for value in range(256)])
        for band, byte in zip(bands, key, strict=True)
    )
    return reduce(ImageChops.lighter, differences)


def _decode_16_bits(stream: bytes, size: tuple[int, int], encoding: Encoding) -> Image.Image:
    if encoding.color_type == GREY_ALPHA:
        planes = _unfilter(stream, size, encoding, "RGBA", "RGBA").split()
        highs, lows = planes[::2], planes[1::2]
    else:
        # Pillow keeps one byte of each sample; told the wrong byte order, it keeps the other.
        mode = {GREY: "L", RGB: "RGB", RGBA: "RGBA"}[encoding.color_type]
        highs = _unfilter(stream, size, encoding, mode, f"{mode};16B").split()
        lows = _unfilter(stream, size, encoding, mode, "L;16" if mode == "L" else f"{mode};16L").split()
    bands = list(map(_round_to_8_bits, highs, lows))
    if key := _color_key(encoding):
        bands.append(_alpha_from_key(highs + lows, key[::2] + key[1::2]))
    return Image.merge(("L", "LA", "RGB", "RGBA")[len(bands) - 1], bands).convert("RGBA")


def _round_to_8_bits(high: Image.Image, low: Image.Image) -> Image.Image:
    """sample / 257 is high + (low - high) / 257, so it rounds to high unless the two are far apart."""
    is_far = [0] * 129 + [1] * 127
    up = ImageChops.subtract(low, high).point(is_far)
    down = ImageChops.subtract(high, low).point(is_far)
    return ImageChops.subtract(ImageChops.add(high, up), down)
