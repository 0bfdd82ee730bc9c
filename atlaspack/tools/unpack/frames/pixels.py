"""Pages to whole frames."""

from collections.abc import Iterable

from PIL import Image, ImageMath

from atlaspack.errors import AtlasError, raise_all
from atlaspack.imaging.pixels import crop
from atlaspack.imaging.readers import read_steps
from atlaspack.tools.unpack.reading.page_files import page_bytes
from atlaspack.tools.unpack.reading.polygons import mask_of
from atlaspack.tools.unpack.records import PackedFrame, PackedPage
from atlaspack.util.geometry import Size

# Pillow counts anticlockwise, so each of these undoes that many degrees clockwise.
_BACK_UPRIGHT = {
    90: Image.Transpose.ROTATE_90,
    180: Image.Transpose.ROTATE_180,
    270: Image.Transpose.ROTATE_270,
}


def read_page(page: PackedPage, frames: Iterable[PackedFrame]) -> Image.Image:
    """The decoded page, once it is known to hold all the frames' rectangles."""
    data = page_bytes(page)
    try:
        image = next(read_steps(data))
    except AtlasError as error:
        raise error.about(str(page.file)) from None
    size = Size(*image.size)
    if page.size not in (None, size):
        raise AtlasError(
            f"{page.file} is {size} px, and {page.described_in} says {page.size}; "
            "take both from the same build"
        )
    raise_all(
        f"{page.described_in}: frame {frame.name!r}, {w}x{h} px at {x}, {y}, lies outside {page.file}, "
        f"which is {size}; take both from the same build"
        for frame in frames
        for x, y, w, h in (piece.rectangle for piece in frame.pieces)
        if min(x, y) < 0 or x + w > size.w or y + h > size.h
    )
    return image


def restore(page_image: Image.Image, frame: PackedFrame, *, premultiplied: bool) -> Image.Image:
    whole = Image.new("RGBA", frame.size)
    for piece in frame.pieces:
        kept = crop(page_image, piece.rectangle)
        if piece.rotation:
            kept = kept.transpose(_BACK_UPRIGHT[piece.rotation])
        if piece.flipped:
            kept = kept.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        whole.paste(kept, piece.offset, mask_of(piece) if piece.triangles else None)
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
