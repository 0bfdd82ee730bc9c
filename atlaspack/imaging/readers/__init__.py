"""Bytes to images. Formats are told apart by content, and each reader is imported when first needed.

Errors are `AtlasError`s that name no file: the caller knows it.
"""

from __future__ import annotations

import struct
from collections.abc import Iterator
from typing import TYPE_CHECKING

from atlaspack.errors import AtlasError
from atlaspack.imaging.readers.formats import is_vector, reader_for
from atlaspack.imaging.readers.records import Header, Layer, Picture, Slice, SliceKey, Tag
from atlaspack.imaging.readers.refusals import damaged
from atlaspack.records import LayerChoice

if TYPE_CHECKING:
    from PIL.Image import Image

__all__ = ["Header", "Layer", "Slice", "SliceKey", "Tag", "is_vector", "read_header", "read_steps"]


def read_header(data: bytes, file_name: str = "") -> Header:
    """What the file says about itself. Refuses a file that is over a limit.

    A format that needs --read is only read under a `file_name` with that format's extension.
    """
    name, reader = reader_for(data, file_name)
    try:
        return reader.read_header(data)
    except (struct.error, MemoryError) as error:
        raise _explained(error, name) from None


def read_steps(data: bytes, layers: LayerChoice | None = None, file_name: str = "") -> Iterator[Image]:
    """One RGBA image of the header's size for each step, with the values that the file stores."""
    return (picture.image for picture in read_pictures(data, layers, file_name))


def read_pictures(
    data: bytes, layers: LayerChoice | None = None, file_name: str = "", **vector_options: object
) -> Iterator[Picture]:
    """The steps with their colour profiles, made on demand and the caller's to keep. See `Reader`."""
    name, reader = reader_for(data, file_name)
    options = vector_options if layers is None else {"layers": layers}
    try:
        yield from reader.read_pictures(data, **options)
    except (struct.error, MemoryError) as error:
        raise _explained(error, name) from None


def _explained(error: Exception, kind: str) -> AtlasError:
    if isinstance(error, MemoryError):
        return AtlasError(
            f"there is not enough memory to decode this {kind} file; lower --jobs or make it smaller"
        )
    return damaged(kind, "it ends in the middle of a record")  # the readers unpack fields without measuring
