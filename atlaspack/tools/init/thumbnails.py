"""The little that `init` keeps of each file's pixels."""

from typing import NamedTuple

from PIL import Image

from atlaspack.errors import AtlasError
from atlaspack.imaging.backdrop import edge_color, is_on_key_color
from atlaspack.imaging.pixels import crop
from atlaspack.imaging.readers import read_steps
from atlaspack.records import InputFile
from atlaspack.tools.init.sheet_signs import SheetSigns, sheet_signs
from atlaspack.util.geometry import Rect, Size
from atlaspack.util.parallel import map_in_processes

SIDE = 16  # of a thumbnail
_SECONDS_A_FILE = 0.0004
_LEAST_EDGE = 0.2


class Thumbnail(NamedTuple):
    size: Size  # of the file
    pixels: bytes  # RGBA, premultiplied
    edge_color: bytes | None = None  # of an opaque picture, where one colour has much of the edge
    is_on_key_color: bool = False
    sheet: SheetSigns | None = None


def thumbnails_of(files: list[InputFile], workers: int) -> dict[str, Thumbnail]:
    """A file that cannot be read has none; the build will say what is wrong with it."""
    thumbnails = map_in_processes(_thumbnail, files, workers, len(files) * _SECONDS_A_FILE)
    return {file.name: thumbnail for file, thumbnail in zip(files, thumbnails, strict=True) if thumbnail}


def _thumbnail(file: InputFile) -> Thumbnail | None:
    try:
        image = next(read_steps(file.read(), file_name=file.name))
        size = Size(*image.size)
        pixels = image.convert("RGBa").resize((SIDE, SIDE), Image.Resampling.BOX).tobytes()
        sheet = sheet_signs(image, file.name)
        if min(pixels[3::4]) < 255 or image.getchannel("A").getextrema() != (255, 255):
            return Thumbnail(size, pixels, sheet=sheet)
        if sheet and sheet.sure and sheet.sure.cell:  # the key lies inside the borders
            image = crop(image, Rect(*sheet.sure.margin, *sheet.sure.cell))
        color, share = edge_color(image)
        edge = color if share >= _LEAST_EDGE else None
        return Thumbnail(size, pixels, edge, is_on_key_color(image, color, share), sheet)
    except (AtlasError, MemoryError):
        return None
