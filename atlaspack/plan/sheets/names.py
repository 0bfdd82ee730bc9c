"""What the names of a sheet and of its frames say."""

import re

from atlaspack.imaging.readers.formats import ART_EXTENSIONS
from atlaspack.util.densities import split_density
from atlaspack.util.geometry import Size

_LEAST_CELL = 4  # px; smaller numbers count tiles or frames, as in door_2x3
STRIP = re.compile(r"_strip([1-9][0-9]{0,8})\Z", re.IGNORECASE)
_SIZE = re.compile(
    r"[ _.-]*[(\[]?(?<![0-9])([1-9][0-9]{0,4})x([1-9][0-9]{0,4})(?:px)?(?![0-9a-z])[)\]]?", re.IGNORECASE
)


def cell_in_name(name: str, size: Size) -> Size | None:
    """The size in a file's name, as in Run (32x32).png, if the picture is several such cells."""
    if not (found := _SIZE.search(name, name.rfind("/") + 1)):
        return None
    written = Size(int(found[1]), int(found[2]))
    # The size in run_32x32@2x.png may be that of either density.
    for cell in (written.scaled(split_density(name)[1] or 1), written):
        if cell == size or min(cell) < _LEAST_CELL:
            break
        if not (size.w % cell.w or size.h % cell.h):
            return cell
    return None


def without_size(stem: str) -> str:
    folder, slash, own = stem.rpartition("/")
    return folder + slash + _SIZE.sub("", own, count=1).lstrip(" _.-")


def is_named_as_tiles(name: str) -> bool:
    return re.search(r"(?:(?<![a-zA-Z])[tT]|(?<![A-Z])T)(?:ile|ILE)", name.rpartition("/")[2]) is not None


def without_extension(frame_name: str) -> str:
    """A data file may name its frames walk_1.png, walk_1 or walk.1."""
    stem, _, extension = frame_name.rpartition(".")
    return stem if stem and extension.lower() in ART_EXTENSIONS else frame_name
