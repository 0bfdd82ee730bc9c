"""Read the little-endian fields of an Aseprite record one after another."""

import struct
from typing import Any

from atlaspack.imaging.readers.aseprite.document import NAME
from atlaspack.imaging.readers.refusals import check_length


class Cursor:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._at = 0

    def fields(self, layout: str) -> tuple[Any, ...]:
        values = struct.unpack_from("<" + layout, self._data, self._at)
        self._at += struct.calcsize("<" + layout)
        return values

    def take(self, length: int, what: str) -> bytes:
        check_length(NAME, what, len(self._data) - self._at, length)
        self._at += length
        return self._data[self._at - length : self._at]

    def text(self) -> str:
        (length,) = self.fields("H")
        return self.take(length, "a name").decode(errors="replace")

    def rest(self) -> bytes:
        return self._data[self._at :]
