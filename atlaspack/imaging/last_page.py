"""A page of the last build, as a source of pixels. Each band is decoded when it is first needed."""

import struct
import threading
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from PIL import Image
from zlib_ng import zlib_ng

from atlaspack.errors import AtlasError, UnusablePageError
from atlaspack.imaging.band_index import ZLIB_HEADER, BandIndex, read_band_index
from atlaspack.imaging.pixels import Paste, pasted_rows, view_of
from atlaspack.imaging.readers import read_steps
from atlaspack.imaging.signature import is_as_written
from atlaspack.util.geometry import Rect, Size
from atlaspack.util.parallel import map_in_threads

_LARGEST_WITHOUT_BANDS = 8192 * 8192  # pixels; such a page is decoded whole, which must not take a gigabyte
_LAST_BLOCK_WITH_A_ZERO = b"\x01\x01\x00\xfe\xff\x00"


class LastPage:
    """Threads may share it. Outside the page, all is transparent."""

    def __init__(self, read: Callable[[], bytes], size: Size, *, hidden_colors_matter: bool) -> None:
        self.size, self._read = size, read
        index = self._band_index(data := read())
        self.is_affordable = index is not None or size.area <= _LARGEST_WITHOUT_BANDS
        # An optimiser may have changed the colours under zero alpha.
        self._clears_hidden_colors = not (hidden_colors_matter or is_as_written(data))
        self._rows = index.rows if index else size.h
        self._locks = [threading.Lock() for _ in range(0, size.h, self._rows)]
        self._bands: dict[int, Image.Image | None] = {}  # None for an empty one, which then takes no memory

    @cached_property
    def _file(self) -> tuple[bytes, BandIndex | None]:
        return (data := self._read()), self._band_index(data)

    def _band_index(self, data: bytes) -> BandIndex | None:
        index = read_band_index(data)
        return index if index and not index.palette_chunks and index.size == self.size else None

    def forget(self) -> None:
        """Frees its memory. What is needed later is read again."""
        self._bands = {}
        vars(self).pop("_file", None)

    def band_numbers(self, top: int, bottom: int) -> range:
        """Of the bands that hold these rows."""
        return range(max(0, top) // self._rows, (min(bottom, self.size.h) - 1) // self._rows + 1)

    def band(self, number: int) -> Image.Image | None:
        if number not in self._bands:
            with self._locks[number]:
                if number not in self._bands:
                    image = self._decoded(number)
                    self._bands[number] = image if image.getbbox(alpha_only=False) else None
        return self._bands[number]

    def pixels_in(self, area: Rect) -> bytearray:
        """As RGBA rows."""
        x, y, w, h = area
        pastes = [
            (band, (-x, number * self._rows - y), None)
            for number in self.band_numbers(y, y + h)
            if (band := self.band(number))
        ]
        return pasted_rows("RGBA", (w, h), pastes)

    def pastes(self, area: Rect, corner: tuple[int, int]) -> Iterator[Paste]:
        """What puts this area, and nothing else, at that corner of an empty image."""
        x, y, w, h = area
        for number in self.band_numbers(y, y + h):
            if band := self.band(number):
                start = number * self._rows
                top, bottom = max(y, start), min(y + h, start + self._rows)
                part = band.crop((x, top - start, x + w, bottom - start))
                yield part, (corner[0], corner[1] + top - y), None

    def _decoded(self, number: int) -> Image.Image:
        data, index = self._file
        try:
            if index:
                top, bottom = index.rows_of(number)
                stream = (ZLIB_HEADER if number else b"") + index.bands[number].chunk[8:-4]
                size = Size(self.size.w, bottom - top)
                return _unfiltered_band(stream, size) or Image.frombytes("RGBA", size, stream, "zip", "RGBA")
            image = next(read_steps(data))
        except (AtlasError, ValueError, struct.error, zlib_ng.error):  # type: ignore[misc]
            raise UnusablePageError from None
        if image.size != self.size:
            raise UnusablePageError
        return (
            Image.alpha_composite(Image.new("RGBA", self.size), image)
            if self._clears_hidden_colors
            else image
        )


def _unfiltered_band(stream: bytes, size: Size) -> Image.Image | None:
    """None if a row has a filter. Pixel art has none, and this takes a third of the time that Pillow does."""
    if zlib_ng.decompressobj().decompress(stream, 1) != b"\0":
        return None
    stride = 1 + 4 * size.w
    stream = stream[len(ZLIB_HEADER) :] + _LAST_BLOCK_WITH_A_ZERO  # a view needs a whole stride for each row
    rows = zlib_ng.decompress(stream, -zlib_ng.MAX_WBITS, size.h * stride + 1)
    return None if any(rows[::stride]) else view_of(memoryview(rows)[1:], "RGBA", size, stride)


def decode_bands(spans: Iterable[tuple[LastPage, int, int]], workers: int) -> None:
    """Decodes on all cores, ahead of their use, the bands under each page's top and height."""
    bands = {(page, number): None for page, y, h in set(spans) for number in page.band_numbers(y, y + h)}
    map_in_threads(lambda band: band[0].band(band[1]), list(bands), workers)
