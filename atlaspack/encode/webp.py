"""Writing a page as lossless WebP."""

from functools import partial
from io import BytesIO

from PIL import WebPImagePlugin

from atlaspack.config.settings import Settings
from atlaspack.errors import AtlasError
from atlaspack.imaging.drawing import Drawing
from atlaspack.imaging.signature import WEBP_SIGNATURE
from atlaspack.util.parallel import affordable_workers, map_in_threads
from atlaspack.util.progress import Progress

_BYTES_A_PIXEL = 16  # that libwebp takes while it encodes a page
_METHOD_AND_QUALITY = {"fast": (0, 0), "normal": (2, 30), "best": (5, 90)}


def encode(pages: list[Drawing], settings: Settings, workers: int, progress: Progress) -> list[bytes]:
    if not WebPImagePlugin.SUPPORTED:  # importing the one plugin keeps Pillow from loading them all
        raise AtlasError("this Pillow was built without WebP; install its wheel, or use --image-format png")
    areas = [page.size.area for page in pages]
    workers = affordable_workers(workers, 4 * sum(areas), _BYTES_A_PIXEL * max(areas))
    return map_in_threads(partial(_encode, *_METHOD_AND_QUALITY[settings.effort]), pages, workers, progress)


def _encode(method: int, quality: int, page: Drawing) -> bytes:
    file = BytesIO()
    image = page.draw_rgba()
    try:
        image.save(
            file, "WEBP", lossless=True, exact=True, method=method, quality=quality, xmp=WEBP_SIGNATURE
        )
    except (OSError, ValueError) as error:
        raise AtlasError(
            f"a {page.size} page cannot be written as WebP ({error}); lower --max-size"
        ) from None
    return file.getvalue()
