"""The little that `init` keeps of each file's pixels."""

from typing import NamedTuple

from PIL import Image

from atlaspack.errors import AtlasError
from atlaspack.imaging.backdrop import edge_color, is_on_key_color
from atlaspack.imaging.readers import read_steps
from atlaspack.records import InputFile
from atlaspack.util.geometry import Size
from atlaspack.util.parallel import map_in_processes

SIDE = 16  # of a thumbnail
_SECONDS_A_FILE = 0.0004
_LEAST_EDGE = 0.2


class Look(NamedTuple):
    size: Size
    thumbnail: bytes  # RGBA, premultiplied
    edge_color: bytes | None = None  # of an opaque picture, where one colour has much of the edge
    is_on_key_color: bool = False


def looks_of(files: list[InputFile], workers: int) -> dict[str, Look]:
    """A file that cannot be read has none; the build will say what is wrong with it."""
    looks = map_in_processes(_look, files, workers, len(files) * _SECONDS_A_FILE)
    return {file.name: look for file, look in zip(files, looks, strict=True) if look}


def _look(file: InputFile) -> Look | None:
    try:
        image = next(read_steps(file.read(), file_name=file.name))
        size = Size(*image.size)
        thumbnail = image.convert("RGBa").resize((SIDE, SIDE), Image.Resampling.BOX).tobytes()
        if min(thumbnail[3::4]) < 255 or image.getchannel("A").getextrema() != (255, 255):
            return Look(size, thumbnail)
        color, share = edge_color(image)
        return Look(
            size, thumbnail, color if share >= _LEAST_EDGE else None, is_on_key_color(image, color, share)
        )
    except (AtlasError, MemoryError):
        return None
