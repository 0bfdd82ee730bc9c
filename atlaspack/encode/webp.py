"""Writing a page as WebP."""

from functools import partial
from io import BytesIO
from typing import Any

from PIL import WebPImagePlugin

from atlaspack.config.settings import Settings
from atlaspack.encode.records import Encoded, PageFile
from atlaspack.errors import AtlasError
from atlaspack.imaging.signature import WEBP_SIGNATURE
from atlaspack.util.parallel import affordable_workers, map_in_threads
from atlaspack.util.progress import Progress

_BYTES_A_PIXEL = 16  # that libwebp takes while it encodes a page
# In lossless WebP, the quality only says how hard the encoder tries.
_METHOD_AND_QUALITY = {"fast": (0, 0), "normal": (2, 30), "best": (5, 90)}
_LOSSY_METHODS = {"fast": 2, "normal": 4, "best": 5}


def encode(files: list[PageFile], settings: Settings, workers: int, progress: Progress) -> list[Encoded]:
    if not WebPImagePlugin.SUPPORTED:  # importing the one plugin keeps Pillow from loading them all
        raise AtlasError("this Pillow was built without WebP; install its wheel, or use --image-format png")
    areas = [file.drawing.size.area for file in files]
    workers = affordable_workers(workers, 4 * sum(areas), _BYTES_A_PIXEL * max(areas))
    return map_in_threads(partial(_encode, settings), files, workers, progress)


def _encode(settings: Settings, file: PageFile) -> Encoded:
    page, output = file.drawing, BytesIO()
    options: dict[str, Any]
    if file.format.is_lossy:
        # Unless they matter, libwebp replaces the hidden colours by ones that keep the edges clean and cheap.
        method, exact = _LOSSY_METHODS[settings.effort], page.hidden_colors_matter
        options = {"method": method, "quality": settings.quality, "alpha_quality": 100, "exact": exact}
    else:
        method, quality = _METHOD_AND_QUALITY[settings.effort]
        options = {"method": method, "quality": quality, "lossless": True, "exact": True}
    try:
        page.draw_rgba().save(output, "WEBP", xmp=WEBP_SIGNATURE, **options)
    except (OSError, ValueError) as error:
        raise AtlasError(
            f"a {page.size} page cannot be written as WebP ({error}); lower --max-size"
        ) from None
    return Encoded(data=output.getvalue())
