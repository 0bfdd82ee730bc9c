"""Writing a page as PNG. Each band picks its filter by trial and is deflated on its own thread."""

import struct
from collections.abc import Callable, Sequence
from itertools import repeat
from typing import NamedTuple

from PIL import Image, ImageChops
from zlib_ng import zlib_ng

from atlaspack.config.settings import Settings
from atlaspack.encode.deflating import deflate_quickly, deflate_tightly
from atlaspack.encode.records import Encoded, PageFile
from atlaspack.imaging.band_index import INDEX_CHUNK, ZLIB_HEADER, EncodedBand, index_body, read_band_index
from atlaspack.imaging.drawing import Band, Drawing
from atlaspack.imaging.page_checksum import band_crc
from atlaspack.imaging.pixels import Pixels, pasted_rows, view_of
from atlaspack.imaging.readers.png import INDEXED, RGBA, SIGNATURE
from atlaspack.imaging.signature import PNG_SIGNATURE
from atlaspack.util.parallel import map_in_threads
from atlaspack.util.progress import Progress

# From rows that each begin with a zero, and the length of one, to those rows filtered.
Filter = Callable[[memoryview, int], Pixels]

_ADLER_BASE = 65521
_EFFORTS = ("fast", "normal", "best")
_SAMPLE_ROWS = 4
_SMALL_PAGE = 6_000_000  # pixels
_COSTLY_ON_A_SMALL_PAGE, _COSTLY_ON_A_LARGE_PAGE = 0.75, 1.5  # bytes a pixel
_CLOSE = 1.04


class _Method(NamedTuple):
    """All that decides a band's bytes, apart from its pixels."""

    effort: str
    is_small: bool  # the page
    tight_level: int

    @property
    def code(self) -> int:
        return _EFFORTS.index(self.effort) << 8 | self.is_small << 7 | self.tight_level


def encode(files: list[PageFile], settings: Settings, workers: int, progress: Progress) -> list[Encoded]:
    pages, old = [file.drawing for file in files], [file.old_data for file in files]
    return list(map(Encoded, png_files(pages, settings.effort, workers, progress, old, files[0].all_pixels)))


def png_files(
    pages: list[Drawing],
    effort: str,
    workers: int,
    progress: Progress,
    old: Sequence[bytes | None] = (),
    all_pixels: int = 0,
) -> list[bytes]:
    """The bands of all pages share the threads. `old` has each page's last file, to keep bands of."""
    tight_level = _tight_level(all_pixels) if effort == "best" else 0
    methods = [_Method(effort, page.size.area <= _SMALL_PAGE, tight_level) for page in pages]
    banded = [page.bands() for page in pages]
    kept = list(map(_kept_bands, pages, banded, methods, old or repeat(None)))
    work = [
        (page, band, method)
        for page, bands, method, own in zip(pages, banded, methods, kept, strict=True)
        for band in bands
        if band.top not in own
    ]
    encoded = iter(map_in_threads(lambda task: _encode_band(*task), work, workers, progress))
    return [
        _file(page, bands, method, [own.get(band.top) or next(encoded) for band in bands])
        for page, bands, method, own in zip(pages, banded, methods, kept, strict=True)
    ]


def _kept_bands(
    page: Drawing, bands: list[Band], method: _Method, old: bytes | None
) -> dict[int, EncodedBand]:
    """By their top row: the old file's bands that encoding would only give again."""
    index = read_band_index(old) if old else None
    if index is None or page.changed is None:
        return {}
    if (index.size.w, index.method, index.palette_chunks) != (
        page.size.w,
        method.code,
        _palette_chunks(page),
    ):
        return {}
    return {
        band.top: encoded
        for number, (band, encoded) in enumerate(zip(bands, index.bands, strict=False))
        if index.rows_of(number) == (band.top, band.bottom)
        and not any(area.y < band.bottom and band.top < area.y + area.h for area in page.changed)
    }


def _file(page: Drawing, bands: list[Band], method: _Method, encoded: list[EncodedBand]) -> bytes:
    head = [
        SIGNATURE,
        _chunk(b"IHDR", struct.pack(">IIBB3x", *page.size, 8, INDEXED if page.palette else RGBA)),
        _chunk(b"tEXt", PNG_SIGNATURE),
        _palette_chunks(page),
        _chunk(INDEX_CHUNK, index_body(bands[0].bottom, method.code, encoded)),
    ]
    stride, low, high = 1 + page.size.w * (1 if page.palette else 4), 1, 0
    for band, (_, adler, _) in zip(bands, encoded, strict=True):  # the whole's Adler-32, from its parts'
        high = (high + (adler >> 16) + stride * (band.bottom - band.top) * (low - 1)) % _ADLER_BASE
        low = (low + (adler & 0xFFFF) - 1) % _ADLER_BASE
    ending = _chunk(b"IDAT", b"\x03\x00" + struct.pack(">HH", high, low))  # an empty last block
    return b"".join([*head, *(band.chunk for band in encoded), ending, _chunk(b"IEND", b"")])


def _palette_chunks(page: Drawing) -> bytes:
    if not page.palette:
        return b""
    colors, alphas = bytearray(page.palette), page.palette[3::4].rstrip(b"\xff")
    del colors[3::4]
    return _chunk(b"PLTE", bytes(colors)) + (_chunk(b"tRNS", alphas) if alphas else b"")


def _chunk(kind: bytes, body: bytes) -> bytes:
    return b"".join((len(body).to_bytes(4), kind, body, zlib_ng.crc32(body, zlib_ng.crc32(kind)).to_bytes(4)))


def _tight_level(pixels: int) -> int:
    """Each level takes about twice as long as the one below, so only a small atlas gets the highest."""
    return 12 if pixels <= 1 << 21 else 11 if pixels <= 1 << 22 else 10


def _encode_band(page: Drawing, band: Band, method: _Method) -> EncodedBand:
    drawn = page.draw_rows(band.top, band.bottom, band.tiles, lead=1)
    rows, stride = memoryview(drawn)[:-1], (len(drawn) - 1) // (band.bottom - band.top)
    filters, level = _trials_for(rows, stride, method, is_indexed=bool(page.palette))
    trials = [(deflate_quickly(f, level), f) for f in (row_filter(rows, stride) for row_filter in filters)]
    deflated, filtered = min(trials, key=lambda trial: len(trial[0]))
    if method.effort == "best":
        deflated = min(deflated, deflate_tightly(filtered, method.tight_level), key=len)
    header = ZLIB_HEADER if band.top == 0 else b""
    size = (page.size.w, band.bottom - band.top)
    image = page.draw_rgba(band) if page.palette else view_of(memoryview(drawn)[1:], "RGBA", size, stride)
    return EncodedBand(
        chunk=_chunk(b"IDAT", header + deflated),
        adler=zlib_ng.adler32(filtered),
        crc=band_crc(image, page.is_data, is_clear=not (page.hidden_colors_matter or page.palette)),
    )


def _trials_for(rows: memoryview, stride: int, method: _Method, is_indexed: bool) -> tuple[list[Filter], int]:
    """The filters to try, and zlib's level.

    Pixel art compresses best as it is, and painted art as differences. A few rows tell which this is.
    """
    level = 2 if method.effort == "fast" else 5 if method.is_small else 4
    if is_indexed or method.effort == "best":
        return [_unfiltered] if is_indexed else [_unfiltered, _up, _adaptive], level
    top = max(0, (len(rows) // stride - _SAMPLE_ROWS - 1) // 2)
    sample = rows[top * stride : (top + _SAMPLE_ROWS + 1) * stride]

    def cost(row_filter: Filter) -> int:
        # The first half only fills the window: without the rows above, unfiltered ones look worse.
        filtered = row_filter(sample, stride)[stride:]
        half = len(filtered) // 2
        deflater = zlib_ng.compressobj(4, zlib_ng.DEFLATED, -15, zdict=filtered[:half])
        return len(deflater.compress(filtered[half:]) + deflater.flush())

    plain, up = cost(_unfiltered), cost(_up)
    # A filter for each row takes as long as deflating. It only pays where a band takes many bytes, and a
    # large page has less time to spare.
    costly = _COSTLY_ON_A_SMALL_PAGE if method.is_small else _COSTLY_ON_A_LARGE_PAGE
    if method.effort == "fast" or up < costly * (_SAMPLE_ROWS // 2) * (stride // 4) or _CLOSE * plain < up:
        return [_unfiltered if plain <= up else _up], level
    adaptive = cost(_adaptive)
    best = _adaptive if adaptive < _CLOSE * up else _up  # a sample underrates it
    if method.is_small:
        return [best, _unfiltered] if plain < _CLOSE * min(up, adaptive) else [best], level + 1
    return [_unfiltered if plain <= min(up, adaptive) else best], level


def _unfiltered(rows: memoryview, stride: int) -> Pixels:
    return rows


def _up(rows: memoryview, stride: int) -> Pixels:
    """The first row has none above it, so it takes the differences to the left."""
    height = len(rows) // stride
    parts: list[tuple[Pixels, Pixels, tuple[int, int], tuple[int, int]]] = [
        (rows[1:5], bytes(4), (4, 1), (1, 0)),
        (rows[5:], rows[1:], (stride - 5, 1), (5, 0)),
        (rows[stride:], rows, (stride, height - 1), (0, 1)),
    ]
    pastes = [
        (ImageChops.subtract_modulo(view_of(these, "L", size), view_of(those, "L", size)), corner, None)
        for these, those, size, corner in parts
        if min(size)
    ]
    filtered = pasted_rows("L", (stride, height), pastes)
    filtered[::stride] = b"\1" + b"\2" * (height - 1)
    return filtered


def _adaptive(rows: memoryview, stride: int) -> Pixels:
    """Pillow's encoder picks a filter for each row. Told not to compress, that is all that it does."""
    image = Image.frombytes("RGBA", (stride // 4, len(rows) // stride), rows[1:], "raw", "RGBA", stride)
    filtered = zlib_ng.decompress(image.tobytes("zip", "RGBA", False, 0), bufsize=len(rows))
    # Its first row counts on zeros above it, so the band could not follow another.
    return b"".join((_up(rows[:stride], stride), memoryview(filtered)[stride:]))
