"""Decoding a page."""

from collections.abc import Iterable

from PIL import Image

from atlaspack.errors import AtlasError, raise_all
from atlaspack.imaging.readers import read_steps
from atlaspack.packed.reading.page_files import page_bytes
from atlaspack.packed.records import PackedPage
from atlaspack.records import PackedFrame
from atlaspack.util.geometry import Size


def read_page(page: PackedPage, frames: Iterable[PackedFrame]) -> Image.Image:
    """The decoded page, once it is known to hold all the frames' rectangles."""
    data = page_bytes(page)
    try:
        image = next(read_steps(data))
    except AtlasError as error:
        raise error.about(str(page.file)) from None
    size = Size(*image.size)
    if page.size not in (None, size):
        raise AtlasError(
            f"{page.file} is {size} px, and {page.described_in} says {page.size}; "
            "take both from the same build"
        )
    raise_all(
        f"{page.described_in}: frame {frame.name!r}, {w}x{h} px at {x}, {y}, lies outside {page.file}, "
        f"which is {size}; take both from the same build"
        for frame in frames
        for x, y, w, h in (piece.rectangle for piece in frame.pieces)
        if min(x, y) < 0 or x + w > size.w or y + h > size.h
    )
    return image
