"""Decoding a page."""

from collections.abc import Iterable

from PIL import Image

from atlaspack.errors import AtlasError
from atlaspack.imaging.readers import read_steps
from atlaspack.packed.metadata import check_page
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
    check_page(page, Size(*image.size), frames)
    return image
