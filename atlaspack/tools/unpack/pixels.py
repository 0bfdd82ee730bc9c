"""Pages to whole frames."""

import os

from PIL import Image, ImageMath

from atlaspack.errors import AtlasError, raise_all
from atlaspack.imaging.readers import read_steps
from atlaspack.tools.unpack.sheets import Cut, Sheet, read_bytes
from atlaspack.util.geometry import Size

_MOST_MEGABYTES = 1100  # the largest page, uncompressed


def read_page(sheet: Sheet) -> Image.Image:
    """The decoded page, once it is known to hold all the sheet's rectangles."""
    if not os.path.exists(sheet.page):
        raise AtlasError(
            f"{sheet.described_in}: its page {str(sheet.page)!r} is missing; put it there, or name a lone "
            "page with --image"
        )
    data = read_bytes(sheet.page, _MOST_MEGABYTES)
    try:
        page = next(read_steps(data))
    except AtlasError as error:
        raise AtlasError(f"{sheet.page}: {error}") from None
    size = Size(*page.size)
    if sheet.size not in (None, size):
        raise AtlasError(
            f"{sheet.page} is {size} px, and {sheet.described_in} says {sheet.size}; "
            "take both from the same build"
        )
    raise_all(
        f"{sheet.described_in}: frame {name!r}, {w}x{h} px at {x}, {y}, lies outside {sheet.page}, "
        f"which is {size}; take both from the same build"
        for name, (x, y, w, h), *_ in sheet.cuts
        if min(x, y) < 0 or x + w > size.w or y + h > size.h
    )
    return page


def restore(page: Image.Image, cut: Cut, *, premultiplied: bool) -> Image.Image:
    x, y, w, h = cut.rectangle
    # Not crop, which takes a large frame for a decompression bomb.
    kept = Image.new("RGBA", (w, h))
    kept.paste(page, (-x, -y))
    if cut.rotated:
        kept = kept.transpose(Image.Transpose.ROTATE_90)
    if cut.flipped:
        kept = kept.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    whole = Image.new("RGBA", cut.size)
    whole.paste(kept, cut.offset)
    return _with_straight_alpha(whole) if premultiplied else whole


def _with_straight_alpha(picture: Image.Image) -> Image.Image:
    """Rounds to the nearest, as Pillow's own conversion does not, so that packing again loses nothing."""
    *colors, alpha = picture.split()
    divided = (
        ImageMath.lambda_eval(
            lambda v: (v["color"] * 255 + v["alpha"] / 2) / v["alpha"], color=c, alpha=alpha
        )
        for c in colors
    )
    return Image.merge("RGBA", [*(band.convert("L") for band in divided), alpha])
