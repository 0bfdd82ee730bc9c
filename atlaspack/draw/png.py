"""Writing a page as PNG. Each band picks its filter by trial and is deflated on its own thread."""

import struct
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PIL import Image, ImageChops
from zlib_ng import zlib_ng

from atlaspack.draw.compose import Band, Drawing
from atlaspack.marks import PNG_MARK
from atlaspack.progress import Progress
from atlaspack.readers.png import INDEXED, RGBA, SIGNATURE
from atlaspack.workers import map_in_threads

Rows = bytes | bytearray | memoryview
Filter = Callable[[Image.Image], Rows]  # from rows with the one above them, to filtered rows without it

_ADLER_BASE = 65521
_LEVELS = {"fast": 2, "normal": 5, "best": 9}
_SAMPLE_ROWS = 4


class _Piece(NamedTuple):
    chunk: bytes
    adler: int
    length: int


def encode_png(pages: list[Drawing], effort: str, jobs: int, progress: Progress) -> list[bytes]:
    """The bands of all pages share the threads. Where they are cut depends on the page's size alone."""
    banded = [page.bands() for page in pages]
    work = [(page, band) for page, bands in zip(pages, banded, strict=True) for band in bands]
    pieces = iter(map_in_threads(partial(_encode_band, effort), work, jobs, progress))
    return [_file(page, [next(pieces) for _ in bands]) for page, bands in zip(pages, banded, strict=True)]


def _file(page: Drawing, pieces: list[_Piece]) -> bytes:
    parts = [
        SIGNATURE,
        _chunk(b"IHDR", struct.pack(">IIBB3x", *page.size, 8, INDEXED if page.palette else RGBA)),
    ]
    parts.append(_chunk(b"tEXt", PNG_MARK))
    if page.palette:
        colors = bytearray(page.palette)
        del colors[3::4]
        parts.append(_chunk(b"PLTE", bytes(colors)))
        if alphas := page.palette[3::4].rstrip(b"\xff"):
            parts.append(_chunk(b"tRNS", alphas))
    low, high = 1, 0
    for _, adler, length in pieces:  # the Adler-32 of the whole, from those of its parts
        high = (high + (adler >> 16) + length * (low - 1)) % _ADLER_BASE
        low = (low + (adler & 0xFFFF) - 1) % _ADLER_BASE
    parts += [piece.chunk for piece in pieces]
    last_block = b"\x03\x00"
    return b"".join(
        [*parts, _chunk(b"IDAT", last_block + struct.pack(">HH", high, low)), _chunk(b"IEND", b"")]
    )


def _chunk(kind: bytes, body: bytes) -> bytes:
    return b"".join((len(body).to_bytes(4), kind, body, zlib_ng.crc32(body, zlib_ng.crc32(kind)).to_bytes(4)))


def _encode_band(effort: str, work: tuple[Drawing, Band]) -> _Piece:
    page, band = work
    image = page.draw(band.top - 1, band.bottom, band.tiles)
    if band.top == 0:
        image.paste(0, (0, 0, image.width, 1))  # bled colour may reach above the page; PNG sees zeros there
    level = _LEVELS[effort]
    if page.palette:
        candidates: list[Filter] = [_unfiltered]
    elif effort == "best":
        candidates = [_unfiltered, _up, _adaptive]
    else:
        candidates = [_by_trial(image, effort)]
    trials = [(_deflate(rows, level, way), rows) for way in candidates for rows in [way(image)]]
    deflated, rows = min(trials, key=lambda trial: len(trial[0]))
    header = b"\x78\x9c" if band.top == 0 else b""
    return _Piece(_chunk(b"IDAT", header + deflated), zlib_ng.adler32(rows), len(rows))


def _by_trial(image: Image.Image, effort: str) -> Filter:
    """Pixel art compresses best as it is, and painted art as differences. A few rows tell which this is."""
    top = max(0, (image.height - _SAMPLE_ROWS - 1) // 2)
    sample = image.crop((0, top, image.width, min(image.height, top + _SAMPLE_ROWS + 1)))
    plain, up = (len(_deflate(way(sample), 2, way)) for way in (_unfiltered, _up))
    if plain <= up:
        return _unfiltered
    return _up if effort == "fast" else _adaptive


def _deflate(rows: Rows, level: int, way: Filter) -> bytes:
    """Ends on a byte and in no final block, so that the pieces join into one stream."""
    deflater = zlib_ng.compressobj(level, zlib_ng.DEFLATED, -15, 9)
    return deflater.compress(rows) + deflater.flush(zlib_ng.Z_SYNC_FLUSH)


def _rows(image: Image.Image, filter_type: bytes) -> Rows:
    pixels = memoryview(image.tobytes())
    stride = len(pixels) // image.height
    return filter_type.join([b"", *(pixels[at : at + stride] for at in range(stride, len(pixels), stride))])


def _unfiltered(image: Image.Image) -> Rows:
    return _rows(image, b"\0")


def _up(image: Image.Image) -> Rows:
    above = Image.new(image.mode, image.size)
    above.paste(image, (0, 1))
    return _rows(ImageChops.subtract_modulo(image, above), b"\2")


def _adaptive(image: Image.Image) -> Rows:
    """Pillow's encoder picks a filter for each row. Told not to compress, that is all that it does."""
    stride = image.width * 4 + 1
    stored = image.tobytes("zip", "RGBA", False, 0)
    return memoryview(zlib_ng.decompress(stored, bufsize=stride * image.height))[stride:]
