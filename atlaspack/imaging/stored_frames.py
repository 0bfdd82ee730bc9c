"""A whole, upright frame from the pieces in which a sheet stores it."""

import math
from collections.abc import Iterable

from PIL import Image, ImageMath

from atlaspack.imaging.pixels import crop
from atlaspack.records import PackedPiece
from atlaspack.util.geometry import Size

_ON_THE_EDGE = 1e-6
# Pillow counts anticlockwise, so each of these undoes that many degrees clockwise.
_BACK_UPRIGHT = {
    90: Image.Transpose.ROTATE_90,
    180: Image.Transpose.ROTATE_180,
    270: Image.Transpose.ROTATE_270,
}


def restore(sheet: Image.Image, size: Size, pieces: Iterable[PackedPiece]) -> Image.Image:
    whole = Image.new("RGBA", size)
    for piece in pieces:
        kept = crop(sheet, piece.rectangle)
        if piece.rotation:
            kept = kept.transpose(_BACK_UPRIGHT[piece.rotation])
        if piece.flipped:
            kept = kept.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        whole.paste(kept, piece.offset, _mask_of(piece) if piece.triangles else None)
    return whole


def with_straight_alpha(image: Image.Image) -> Image.Image:
    """Rounds to the nearest, as Pillow's own conversion does not, so that packing again loses nothing."""
    *colors, alpha = image.split()
    divided = (
        ImageMath.lambda_eval(
            lambda v: (v["color"] * 255 + v["alpha"] / 2) / v["alpha"], color=c, alpha=alpha
        )
        for c in colors
    )
    return Image.merge("RGBA", [*(band.convert("L") for band in divided), alpha])


def _mask_of(piece: PackedPiece) -> Image.Image:
    """The pixels whose centres lie in a triangle, as a GPU draws them. Pillow's polygons are wider."""
    (w, h), (left, top) = piece.size, piece.offset
    mask, full_row = bytearray(w * h), memoryview(b"\xff" * w)
    for triangle in piece.triangles:
        # Moved so that the centres of the piece's pixels have whole coordinates.
        high, middle, low = sorted((y - top - 0.5, x - left - 0.5) for x, y in triangle)
        for row in range(max(0, math.ceil(high[0])), min(h, math.floor(low[0]) + 1)):
            short_edge = (high, middle) if row < middle[0] else (middle, low)
            ends = _crossing(high, low, row), _crossing(*short_edge, row)
            first = max(0, math.ceil(min(ends) - _ON_THE_EDGE))
            end = min(w, math.floor(max(ends) + _ON_THE_EDGE) + 1)
            if first < end:
                mask[row * w + first : row * w + end] = full_row[first:end]
    return Image.frombytes("L", (w, h), bytes(mask))


def _crossing(upper: tuple[float, float], lower: tuple[float, float], row: int) -> float:
    """The x at which an edge between two (y, x) points meets a row."""
    (y0, x0), (y1, x1) = upper, lower
    return x0 if y0 == y1 else x0 + (x1 - x0) * (row - y0) / (y1 - y0)
