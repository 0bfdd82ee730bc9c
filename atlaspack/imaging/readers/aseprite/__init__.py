"""Aseprite files, read from the published specification."""

from collections.abc import Iterator

from atlaspack import lazy
from atlaspack.imaging.readers.aseprite.chunks import read_document
from atlaspack.imaging.readers.aseprite.document import NAME
from atlaspack.imaging.readers.aseprite.drawable import check_drawable, check_limits
from atlaspack.imaging.readers.aseprite.tags import unroll_tags
from atlaspack.imaging.readers.records import Header, Picture, header_of
from atlaspack.records import LayerChoice

__all__ = ["NAME", "read_header", "read_pictures"]


def read_header(data: bytes) -> Header:
    document = read_document(data)
    check_limits(document)
    header = header_of(document.size, [frame.duration for frame in document.frames])
    return header._replace(
        tags=unroll_tags(document.tags, header.steps),
        slices=tuple(document.slices),
        layers=tuple(layer.listed for layer in document.layers),
    )


def read_pictures(data: bytes, layers: LayerChoice | None = None) -> Iterator[Picture]:
    document = read_document(data, layers)
    check_limits(document)
    check_drawable(document)
    for image in lazy.aseprite_compose.compose(document):
        yield Picture(image, document.profile)
