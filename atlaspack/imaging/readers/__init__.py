"""Bytes to images. Formats are told apart by content, and each reader is imported when first needed.

Errors are `AtlasError`s that name no file: the caller knows it.
"""

from __future__ import annotations

import struct
from collections.abc import Iterator
from typing import TYPE_CHECKING

from atlaspack.errors import AtlasError
from atlaspack.imaging.readers.formats import is_vector, reader_for
from atlaspack.imaging.readers.header import Header, Layer, Slice, SliceKey, Tag
from atlaspack.imaging.readers.refusals import check_size, damaged
from atlaspack.records import LayerChoice
from atlaspack.util.geometry import Size

if TYPE_CHECKING:
    from PIL.Image import Image

__all__ = ["Header", "Layer", "Slice", "SliceKey", "Tag", "is_vector", "read_header", "read_steps"]

# The readers unpack fields without measuring first, so running out of bytes arrives as `struct.error`.
_TRUNCATED = "it ends in the middle of a record"


def read_header(data: bytes, file_name: str = "") -> Header:
    """What the file says about itself. Decodes no pixels, and refuses a file that is over a limit.

    A format that needs --read is only read under a `file_name` with that format's extension.
    """
    name, reader = reader_for(data, file_name)
    try:
        return reader.read_header(data)
    except struct.error:
        raise damaged(name, _TRUNCATED) from None


def read_steps(
    data: bytes, layers: LayerChoice | None = None, size: Size | None = None, file_name: str = ""
) -> Iterator[Image]:
    """One RGBA image of the header's size for each step, made on demand and the caller's to keep.

    `layers` is only for a file whose header lists layers, and `size` only for one that `is_vector`.
    """
    name, reader = reader_for(data, file_name)
    if size:  # a sheet is drawn whole, and may be over the limit although its cells are not
        check_size(name, *size, "at this scale, the image")
    options = {key: value for key, value in (("layers", layers), ("size", size)) if value is not None}
    try:
        yield from reader.read_steps(data, **options)
    except struct.error:
        raise damaged(name, _TRUNCATED) from None
    except MemoryError:
        raise AtlasError(
            f"there is not enough memory to decode this {name} file; lower --jobs or make it smaller"
        ) from None
