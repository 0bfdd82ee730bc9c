"""--alpha bleed: every transparent pixel takes the colour of the nearest visible one."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from atlaspack.imaging.pixels import pixels_of

_COLOR = 0xFFFFFF
# The length of a step. The first one across is shorter, so that the pixel which touches a corner is nearer
# than one that is two steps away.
_ACROSS, _FIRST_ACROSS, _DOWN = 5 << 24, 3 << 24, 4 << 24
_FAR = np.int64(-1 << 60)


def bled_everywhere(image: Image.Image, data: tuple[int, int, int, int] | None) -> bytearray:
    """The image's rows. If it has an area of `data`, that area counts as what is visible.

    A pixel is held as its colour minus how far that has come, so the nearest colour is the largest number.
    """
    rows = pixels_of(image)
    pixels = np.ndarray((image.height, image.width), "<u4", rows)
    if data:
        left, top, right, bottom = data
        is_known = np.zeros(pixels.shape, bool)
        is_known[top:bottom, left:right] = True
    else:
        is_known = pixels > _COLOR
    if is_known.any():
        found = np.where(is_known, pixels & _COLOR, _FAR)
        _spread_in_columns(found.T, _ACROSS)
        found += ~is_known * np.int64(_ACROSS - _FIRST_ACROSS)
        _spread_in_columns(found, _DOWN)
        pixels ^= (pixels ^ found.astype(np.uint32)) & _COLOR
    return rows


def _spread_in_columns(found: NDArray[np.int64], step: int) -> None:
    """Down and then up. With the way added, the best so far is a plain running maximum."""
    way = np.arange(0, len(found) * step, step, dtype=np.int64)[:, None]
    found += way
    np.maximum.accumulate(found, out=found)
    found -= 2 * way
    np.maximum.accumulate(found[::-1], out=found[::-1])
    found += way
