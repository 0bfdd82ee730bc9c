"""How far apart two colours look, and which entry of a palette is nearest to a colour.

A colour becomes a point with whole-number coordinates. They are held as floats for the speed of a matrix
product, but no sum reaches 2**53, so every result is exact in whatever order a machine adds it up.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Colors = NDArray[np.uint8]  # a row of RGBA for each
Points = NDArray[np.float64]  # a row of four coordinates for each
Indices = NDArray[np.intp]

# Colour counts in proportion to alpha plus this, because smooth filtering lends a faint pixel's colour to
# its stronger neighbours.
_COLOR_FLOOR = 8
LEVEL = 255 + _COLOR_FLOOR  # the distance between neighbouring values in one channel of an opaque colour

_ALPHAS = np.arange(256)
# The first few steps of alpha are stretched, because the eye finds the edge of a faint veil at once.
_STRETCH, _STRETCH_FADES_AT = 16, 8
_ALPHA_AXIS = LEVEL * _ALPHAS + LEVEL * _STRETCH * _ALPHAS // (_ALPHAS + _STRETCH_FADES_AT)

# So many distances stay in the cache, and their product is too small for BLAS to spread over threads.
_DISTANCES_AT_ONCE = 1 << 15


class Palette(NamedTuple):
    colors: Colors
    points: Points
    allowed: NDArray[np.bool_]  # for each alpha, the entries that a pixel with it may take


def color_weights(alphas: NDArray[np.uint8], premultiplied: bool) -> NDArray[np.float64]:
    if premultiplied:
        return np.full(len(alphas), float(LEVEL))
    return alphas.astype(np.float64) + _COLOR_FLOOR


def points_of(colors: Colors, premultiplied: bool) -> Points:
    points = colors * color_weights(colors[:, 3], premultiplied)[:, None]
    points[:, 3] = _ALPHA_AXIS[colors[:, 3]]
    return points


def palette_of(colors: Colors, premultiplied: bool) -> Palette:
    """Transparent stays transparent, opaque stays opaque, and no alpha grows to much over its double."""
    entry_alphas = colors[:, 3]
    allowed = entry_alphas <= np.maximum(2 * _ALPHAS + 1, entry_alphas.min())[:, None]
    allowed[0] = entry_alphas == entry_alphas.min()
    allowed[255] = entry_alphas == entry_alphas.max()
    return Palette(colors, points_of(colors, premultiplied), allowed)


def nearest(
    points: Points, alphas: NDArray[np.uint8], palette: Palette, skip: Indices | None = None
) -> Indices:
    """For each point, the nearest entry that its alpha allows. `skip` names one to avoid for each."""
    found = _search(points, palette, None, skip)
    again = np.flatnonzero(~palette.allowed[alphas, found])
    found[again] = _search(points[again], palette, alphas[again], None if skip is None else skip[again])
    return found


def dot(a: Points, b: Points) -> NDArray[np.float64]:
    """Row by row. The order of the sum is spelled out, so it is the same everywhere for fractions too."""
    products = a * b
    return (products[:, 0] + products[:, 1]) + (products[:, 2] + products[:, 3])


def _search(
    points: Points, palette: Palette, alphas: NDArray[np.uint8] | None, skip: Indices | None
) -> Indices:
    # The squared distance, less the point's own square, is (point, 1) times (-2 entry, entry squared).
    entries = np.vstack([-2 * palette.points.T, dot(palette.points, palette.points)])
    rows, found = np.column_stack([points, np.ones(len(points))]), np.empty(len(points), np.intp)
    step = _DISTANCES_AT_ONCE // len(palette.points)
    for start in range(0, len(points), step):
        part = slice(start, start + step)
        scores = rows[part] @ entries
        if skip is not None:
            scores[np.arange(len(scores)), skip[part]] = 2.0**53  # taken only if nothing else is allowed
        if alphas is not None:
            scores[~palette.allowed[alphas[part]]] = np.inf
        found[part] = scores.argmin(axis=1)
    return found
