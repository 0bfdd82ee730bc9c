"""Lay one image over another with Aseprite's rounding, which differs from Pillow's."""

from typing import Any

from PIL import Image, ImageMath

from atlaspack import lazy
from atlaspack.imaging.pixels import crop
from atlaspack.util.geometry import Rect, Size

_PIXELS_AT_ONCE = 1 << 18  # the arithmetic holds some twenty planes of 32-bit integers


def scale(value: Any, factor: Any) -> Any:
    """value * factor / 255, rounded: for two numbers, or for two whole planes of them."""
    product = value * factor + 128
    return (product + (product >> 8)) >> 8


def draw(canvas: Image.Image, image: Image.Image, x: int, y: int, opacity: int, mode: str) -> None:
    """Draw an RGBA image, of which at least a part lies on the canvas, at x, y."""
    left, top, right, bottom = Rect(x, y, *image.size).clipped(Size(*canvas.size)).corners
    rows = max(1, _PIXELS_AT_ONCE // (right - left))
    for row in range(top, bottom, rows):
        band = Rect(left, row, right - left, min(rows, bottom - row))
        above = crop(image, Rect(left - x, row - y, band.w, band.h))
        canvas.paste(_blend(crop(canvas, band), above, opacity, mode), band.corners)


def _blend(below: Image.Image, above: Image.Image, opacity: int, mode: str) -> Image.Image:
    """May change either image, and return it."""
    if opacity < 255:
        above.putalpha(above.getchannel("A").point([scale(alpha, opacity) for alpha in range(256)]))
    if below.getbbox(alpha_only=True) is None:
        return above
    if mode == "normal" and not any(above.getchannel("A").histogram()[1:255]):
        below.paste(above, mask=above)
        return below
    planes = dict(zip("rgbaRGBA", below.split() + above.split(), strict=True))
    if mode != "normal":
        mixed = lazy.aseprite_modes.mixed_colors(below, above, mode)
        planes |= {f"mixed {band}": mixed.getchannel(band.upper()) for band in "rgb"}
    # One evaluation for all four bands, which share their alpha terms.
    bands: list[Image.Image] = ImageMath.lambda_eval(_composite, **planes)
    return Image.merge("RGBA", bands)


def _composite(planes: dict[str, Any]) -> list[Image.Image]:
    """Bands below are named in lower case and those above in upper case. Division cuts towards zero."""
    alpha_below, alpha_above = planes["a"], planes["A"]
    overlap = scale(alpha_below, alpha_above)
    alpha = alpha_below + alpha_above - overlap
    results = []
    for band in "rgb":
        below = planes[band]
        color = below + (planes[band.upper()] - below) * alpha_above / alpha
        if (mixed := planes.get(f"mixed {band}")) is not None:
            # A mode shows only as far as there is something below for it to act on.
            blended = below + (mixed - below) * alpha_above / alpha
            color += scale(blended - color, alpha_below)
            color += scale(blended - color, overlap)
        results.append(color)
    return [plane.im.convert("L") for plane in (*results, alpha)]
