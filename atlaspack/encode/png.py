"""Writing a page as PNG. Each band picks its filter by trial and is deflated on its own thread."""

import struct
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PIL import Image, ImageChops
from zlib_ng import zlib_ng

from atlaspack.config.settings import Settings
from atlaspack.encode.deflating import deflate_quickly, deflate_tightly
from atlaspack.encode.records import Encoded, PageFile
from atlaspack.imaging.drawing import Band, Drawing
from atlaspack.imaging.pixels import Pixels, pixels_of, view_of
from atlaspack.imaging.readers.png import INDEXED, RGBA, SIGNATURE
from atlaspack.imaging.signature import PNG_SIGNATURE
from atlaspack.util.parallel import map_in_threads
from atlaspack.util.progress import Progress

# From rows that each begin with a zero, and the length of one, to all but the first of them filtered.
Filter = Callable[[memoryview, int], Pixels]

_ADLER_BASE = 65521
_LEVELS_ON_A_SMALL_PAGE = {"fast": 2, "normal": 5, "best": 5}  # zlib's; at best, this only picks the filter
_LEVELS_ON_A_LARGE_PAGE = _LEVELS_ON_A_SMALL_PAGE | {"normal": 4}
_SAMPLE_ROWS = 4
_SMALL_PAGE = 6_000_000  # pixels
_COSTLY_ON_A_SMALL_PAGE, _COSTLY_ON_A_LARGE_PAGE = 0.75, 1.5  # bytes a pixel
_CLOSE = 1.04


class _EncodedBand(NamedTuple):
    chunk: bytes
    adler: int
    length: int


def encode(files: list[PageFile], settings: Settings, workers: int, progress: Progress) -> list[Encoded]:
    pages = [file.drawing for file in files]
    return [Encoded(data) for data in png_files(pages, settings.effort, workers, progress)]


def png_files(pages: list[Drawing], effort: str, workers: int, progress: Progress) -> list[bytes]:
    """The bands of all pages share the threads. Where they are cut depends on the page's size alone."""
    banded = [page.bands() for page in pages]
    work = [(page, band) for page, bands in zip(pages, banded, strict=True) for band in bands]
    encode_band = partial(_encode_band, effort, _tight_level(sum(page.size.area for page in pages)))
    encoded = iter(map_in_threads(encode_band, work, workers, progress))
    return [_file(page, [next(encoded) for _ in bands]) for page, bands in zip(pages, banded, strict=True)]


def _file(page: Drawing, encoded: list[_EncodedBand]) -> bytes:
    parts = [
        SIGNATURE,
        _chunk(b"IHDR", struct.pack(">IIBB3x", *page.size, 8, INDEXED if page.palette else RGBA)),
    ]
    parts.append(_chunk(b"tEXt", PNG_SIGNATURE))
    if page.palette:
        colors = bytearray(page.palette)
        del colors[3::4]
        parts.append(_chunk(b"PLTE", bytes(colors)))
        if alphas := page.palette[3::4].rstrip(b"\xff"):
            parts.append(_chunk(b"tRNS", alphas))
    low, high = 1, 0
    for _, adler, length in encoded:  # the Adler-32 of the whole, from those of its parts
        high = (high + (adler >> 16) + length * (low - 1)) % _ADLER_BASE
        low = (low + (adler & 0xFFFF) - 1) % _ADLER_BASE
    parts += [band.chunk for band in encoded]
    last_block = b"\x03\x00"
    return b"".join(
        [*parts, _chunk(b"IDAT", last_block + struct.pack(">HH", high, low)), _chunk(b"IEND", b"")]
    )


def _chunk(kind: bytes, body: bytes) -> bytes:
    return b"".join((len(body).to_bytes(4), kind, body, zlib_ng.crc32(body, zlib_ng.crc32(kind)).to_bytes(4)))


def _tight_level(pixels: int) -> int:
    """Each level takes about twice as long as the one below, so only a small atlas gets the highest."""
    return 12 if pixels <= 1 << 21 else 11 if pixels <= 1 << 22 else 10


def _encode_band(effort: str, tight_level: int, work: tuple[Drawing, Band]) -> _EncodedBand:
    page, band = work
    drawn = page.draw_rows(band.top - 1, band.bottom, band.tiles, lead=1)
    stride = len(drawn) // (band.bottom - band.top + 1)
    if band.top == 0:
        drawn[:stride] = bytes(stride)  # bled colour may reach above the page, where PNG sees zeros
    rows = memoryview(drawn)[:-1]
    is_small = page.size.area <= _SMALL_PAGE
    filters: Sequence[Filter]
    if page.palette:
        filters = [_unfiltered]
    elif effort == "best":
        filters = [_unfiltered, _up, _adaptive]
    else:
        filters = _likely_filters(rows, stride, effort, is_small)
    level = (_LEVELS_ON_A_SMALL_PAGE if is_small else _LEVELS_ON_A_LARGE_PAGE)[effort]
    trials = [
        (deflate_quickly(filtered, level), filtered)
        for row_filter in filters
        for filtered in [row_filter(rows, stride)]
    ]
    deflated, filtered = min(trials, key=lambda trial: len(trial[0]))
    if effort == "best":
        deflated = min(deflated, deflate_tightly(filtered, tight_level), key=len)
    header = b"\x78\x9c" if band.top == 0 else b""
    return _EncodedBand(_chunk(b"IDAT", header + deflated), zlib_ng.adler32(filtered), len(filtered))


def _likely_filters(rows: memoryview, stride: int, effort: str, is_small: bool) -> list[Filter]:
    """Pixel art compresses best as it is, and painted art as differences. A few rows tell which this is."""
    top = max(0, (len(rows) // stride - _SAMPLE_ROWS - 1) // 2)
    sample = rows[top * stride : (top + _SAMPLE_ROWS + 1) * stride]

    def cost(row_filter: Filter) -> int:
        # The first half only fills the window: without the rows above, unfiltered ones look worse.
        filtered = row_filter(sample, stride)
        half = len(filtered) // 2
        deflater = zlib_ng.compressobj(4, zlib_ng.DEFLATED, -15, zdict=filtered[:half])
        return len(deflater.compress(filtered[half:]) + deflater.flush())

    plain, up = cost(_unfiltered), cost(_up)
    # A filter for each row takes as long as deflating, and so does a second try. Both only pay where a band
    # takes many bytes, and a large page has less time to spare.
    costly = _COSTLY_ON_A_SMALL_PAGE if is_small else _COSTLY_ON_A_LARGE_PAGE
    if effort == "fast" or up < costly * (_SAMPLE_ROWS // 2) * (stride // 4) or _CLOSE * plain < up:
        return [_unfiltered if plain <= up else _up]
    costs = {_unfiltered: plain, _up: up, _adaptive: cost(_adaptive)}
    best, second, _ = sorted(costs, key=costs.__getitem__)
    return [best, second] if is_small and _CLOSE * costs[best] > costs[second] else [best]


def _unfiltered(rows: memoryview, stride: int) -> Pixels:
    return rows[stride:]


def _up(rows: memoryview, stride: int) -> Pixels:
    size = stride, len(rows) // stride - 1
    filtered = pixels_of(
        ImageChops.subtract_modulo(view_of(rows[stride:], "L", size), view_of(rows, "L", size))
    )
    filtered[::stride] = b"\2" * size[1]
    return filtered


def _adaptive(rows: memoryview, stride: int) -> Pixels:
    """Pillow's encoder picks a filter for each row. Told not to compress, that is all that it does."""
    image = Image.frombytes("RGBA", (stride // 4, len(rows) // stride), rows[1:], "raw", "RGBA", stride)
    return memoryview(zlib_ng.decompress(image.tobytes("zip", "RGBA", False, 0), bufsize=len(rows)))[stride:]
