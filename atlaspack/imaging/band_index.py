"""The private PNG chunk that lets a later build read or keep one band of a page without the others.

Each band is an IDAT chunk, is deflated on its own, and has a first row that does not depend on the row above.
The index says how high the bands are, how they were encoded, and the two checksums of each.
Its name tells an editor to drop it when the image changes.
"""

import struct
from typing import NamedTuple

from atlaspack.imaging.signature import is_as_written
from atlaspack.util.geometry import Size

INDEX_CHUNK = b"atBD"
ZLIB_HEADER = b"\x78\x9c"  # the first band begins with it

_CHUNK_HEAD = struct.Struct(">I4s")
_INDEX_HEAD = struct.Struct(">HH")
_CHECKSUMS = struct.Struct(">II")
_FIRST_CHUNK, _SIZE_AT = 8, 16


class EncodedBand(NamedTuple):
    chunk: bytes | memoryview  # the whole IDAT chunk
    adler: int  # of its filtered rows
    crc: int  # of its pixels; see page_checksum.py


class BandIndex(NamedTuple):
    size: Size
    rows: int  # in each band but the last
    method: int  # the encoder's own code for its settings
    palette_chunks: bytes
    bands: list[EncodedBand]

    def rows_of(self, number: int) -> tuple[int, int]:
        """The band's top, and the row below it."""
        return number * self.rows, min((number + 1) * self.rows, self.size.h)


def index_body(rows: int, method: int, bands: list[EncodedBand]) -> bytes:
    return _INDEX_HEAD.pack(rows, method) + b"".join(_CHECKSUMS.pack(band.adler, band.crc) for band in bands)


def read_band_index(data: bytes) -> BandIndex | None:
    """For a file whose hash is in the lock. None if it has no index, or if another program rewrote it."""
    if not (data.startswith(b"\x89PNG") and is_as_written(data)):
        return None
    chunks: dict[bytes, list[memoryview]] = {}
    view, at = memoryview(data), _FIRST_CHUNK
    while at + _CHUNK_HEAD.size <= len(data):
        length, kind = _CHUNK_HEAD.unpack_from(data, at)
        chunks.setdefault(kind, []).append(view[at : at + length + 12])
        at += length + 12
    if INDEX_CHUNK not in chunks:
        return None
    body, bands = chunks[INDEX_CHUNK][0][8:-4], chunks.get(b"IDAT", [])[:-1]  # the last only ends the stream
    if len(body) != _INDEX_HEAD.size + _CHECKSUMS.size * len(bands):
        return None
    size, (rows, method) = Size(*struct.unpack_from(">II", data, _SIZE_AT)), _INDEX_HEAD.unpack_from(body)
    if not rows or len(bands) != -(-size.h // rows):
        return None
    checksums = _CHECKSUMS.iter_unpack(body[_INDEX_HEAD.size :])
    return BandIndex(
        size=size,
        rows=rows,
        method=method,
        palette_chunks=b"".join([*chunks.get(b"PLTE", ()), *chunks.get(b"tRNS", ())]),
        bands=[EncodedBand(band, *own) for band, own in zip(bands, checksums, strict=True)],
    )
