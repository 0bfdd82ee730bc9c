"""The blend modes, rounded to 8 bits where Aseprite rounds them."""

import numpy as np
from PIL import Image

from atlaspack.imaging.readers.layered.blend_modes import BLEND_MODES, Values


def mixed_colors(below: Image.Image, above: Image.Image, mode: str) -> Image.Image:
    """In mode RGB, as if both images were opaque."""
    under, over = (np.asarray(image)[..., :3] / 255 for image in (below, above))
    if mode in ("hue", "saturation", "color", "luminosity"):
        mixed = 255 * BLEND_MODES[mode](under, over)  # the fraction is cut off
    elif mode == "color burn":
        mixed = 255 - _rounded(BLEND_MODES["divide"](1 - under, over))
    elif mode == "exclusion":
        mixed = _rounded(under + over) - 2 * _rounded(under * over)
    else:
        mixed = _rounded(BLEND_MODES[mode](under, over))
    return Image.fromarray(mixed.astype(np.uint8))


def _rounded(values: Values) -> Values:
    """Aseprite works in integers, so a half that a float has just missed still goes up."""
    return np.floor(255 * values + 0.5 + 1e-9)
