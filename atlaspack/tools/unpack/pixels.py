"""Pages to whole frames."""

import os

from PIL import Image, ImageMath

from atlaspack.errors import AtlasError, raise_all
from atlaspack.imaging.pixels import crop
from atlaspack.imaging.readers import read_steps
from atlaspack.tools.unpack.pages import PackedFrame, PackedPage, read_bytes
from atlaspack.util.geometry import Size

_MAX_MEGABYTES = 1100  # the largest page, uncompressed


def read_page(page: PackedPage) -> Image.Image:
    """The decoded page, once it is known to hold all the frames' rectangles."""
    if not os.path.exists(page.file):
        raise AtlasError(
            f"{page.described_in}: its page {str(page.file)!r} is missing; put it there, or, if the atlas "
            "has only one page, name it with --image"
        )
    data = read_bytes(page.file, _MAX_MEGABYTES)
    try:
        image = next(read_steps(data))
    except AtlasError as error:
        raise AtlasError(f"{page.file}: {error}") from None
    size = Size(*image.size)
    if page.size not in (None, size):
        raise AtlasError(
            f"{page.file} is {size} px, and {page.described_in} says {page.size}; "
            "take both from the same build"
        )
    raise_all(
        f"{page.described_in}: frame {frame.name!r}, {w}x{h} px at {x}, {y}, lies outside {page.file}, "
        f"which is {size}; take both from the same build"
        for frame in page.frames
        for x, y, w, h in [frame.rectangle]
        if min(x, y) < 0 or x + w > size.w or y + h > size.h
    )
    return image


def restore(page_image: Image.Image, frame: PackedFrame, *, premultiplied: bool) -> Image.Image:
    kept = crop(page_image, frame.rectangle)
    if frame.rotated:
        kept = kept.transpose(Image.Transpose.ROTATE_90)
    if frame.flipped:
        kept = kept.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    whole = Image.new("RGBA", frame.size)
    whole.paste(kept, frame.offset)
    return _with_straight_alpha(whole) if premultiplied else whole


def _with_straight_alpha(image: Image.Image) -> Image.Image:
    """Rounds to the nearest, as Pillow's own conversion does not, so that packing again loses nothing."""
    *colors, alpha = image.split()
    divided = (
        ImageMath.lambda_eval(
            lambda v: (v["color"] * 255 + v["alpha"] / 2) / v["alpha"], color=c, alpha=alpha
        )
        for c in colors
    )
    return Image.merge("RGBA", [*(band.convert("L") for band in divided), alpha])
