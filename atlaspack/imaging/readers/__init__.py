"""Bytes to images. Formats are told apart by content, and each reader is imported when first needed.

Errors are `AtlasError`s that name no file: the caller knows it.
"""

from __future__ import annotations

import struct
from collections.abc import Iterator
from typing import TYPE_CHECKING

from atlaspack.errors import AtlasError
from atlaspack.imaging.readers.formats import reader_for
from atlaspack.imaging.readers.header import Header, Tag
from atlaspack.imaging.readers.refusals import damaged

if TYPE_CHECKING:
    from PIL.Image import Image

__all__ = ["Header", "Tag", "read_header", "read_steps"]

# The readers unpack fields without measuring first, so running out of bytes arrives as `struct.error`.
_TRUNCATED = "it ends in the middle of a record"


def read_header(data: bytes) -> Header:
    """What the file says about itself. Decodes no pixels, and refuses a file that is over a limit."""
    name, reader = reader_for(data)
    try:
        return reader.read_header(data)
    except struct.error:
        raise damaged(name, _TRUNCATED) from None


def read_steps(data: bytes) -> Iterator[Image]:
    """One RGBA image of the header's size for each step, made on demand and the caller's to keep."""
    name, reader = reader_for(data)
    try:
        yield from reader.read_steps(data)
    except struct.error:
        raise damaged(name, _TRUNCATED) from None
    except MemoryError:
        raise AtlasError(
            f"there is not enough memory to decode this {name} file; lower --jobs or make it smaller"
        ) from None
