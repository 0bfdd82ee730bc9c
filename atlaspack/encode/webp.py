"""Writing a page as lossless WebP."""

from functools import partial
from io import BytesIO

from PIL import features

from atlaspack.draw.compose import Band, Drawing
from atlaspack.errors import AtlasError
from atlaspack.imaging.signature import WEBP_MARK
from atlaspack.util.parallel import map_in_threads
from atlaspack.util.progress import Progress

_METHOD_AND_QUALITY = {"fast": (0, 0), "normal": (2, 30), "best": (5, 90)}


def encode_webp(pages: list[Drawing], effort: str, jobs: int, progress: Progress) -> list[bytes]:
    if not features.check_module("webp"):
        raise AtlasError("this Pillow was built without WebP; install its wheel, or use --image-format png")
    return map_in_threads(partial(_encode, *_METHOD_AND_QUALITY[effort]), pages, jobs, progress)


def _encode(method: int, quality: int, page: Drawing) -> bytes:
    from PIL import WebPImagePlugin  # noqa: F401 (registers the one writer, so that Pillow loads no others)

    file = BytesIO()
    image = page.draw_rgba(Band(0, page.size.h, page.tiles))
    try:
        image.save(file, "WEBP", lossless=True, exact=True, method=method, quality=quality, xmp=WEBP_MARK)
    except (OSError, ValueError) as error:
        raise AtlasError(
            f"a {page.size} page cannot be written as WebP ({error}); lower --max-size"
        ) from None
    return file.getvalue()
