"""The pixels of an atlas's frames."""

from pathlib import Path

from PIL import Image

from atlaspack.errors import AtlasError
from atlaspack.imaging.readers import read_steps
from atlaspack.imaging.stored_frames import restore, with_straight_alpha
from atlaspack.packed.metadata import check_page
from atlaspack.packed.reading.page_files import page_bytes
from atlaspack.packed.records import PackedPage
from atlaspack.records import PackedFrame
from atlaspack.util.geometry import Size


class Cutter:
    """It keeps only the last page that it has decoded, so ask for the frames page by page."""

    def __init__(self) -> None:
        self._file: Path | None = None

    def picture(self, page: PackedPage, frame: PackedFrame) -> Image.Image:
        """Whole and upright, with straight alpha."""
        if page.file != self._file:
            data = page_bytes(page)
            try:
                self._file, self._image = page.file, next(read_steps(data))
            except AtlasError as error:
                raise error.about(str(page.file)) from None
        check_page(page, Size(*self._image.size), [frame])
        picture = restore(self._image, frame.size, frame.pieces)
        return with_straight_alpha(picture) if page.premultiplied else picture
