"""Ordered dithering, with the pattern fixed to each frame.

A pixel's entry depends only on its colour and its place in the untrimmed frame. So nothing spreads from one
frame to another, and what stands still in an animation does not shimmer, however it is trimmed or packed.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from atlaspack.draw.palette.indexed import TileSource
from atlaspack.draw.palette.space import LEVEL, Colors, Indices, Palette, Points, dot, nearest
from atlaspack.imaging.drawing import Tile

_SIDE = 8
_STEPS = _SIDE * _SIDE
# What grain costs, against an error of the same size that does not average out. It keeps dots of a far colour
# out of flat areas.
_GRAIN_COST = 1 / 8
_REACH = 2  # the second entry is sought this many times the error beyond the colour


def _bayer_matrix() -> NDArray[np.uint8]:
    matrix = np.zeros((1, 1), np.uint8)
    while len(matrix) < _SIDE:
        matrix = np.block([[4 * matrix, 4 * matrix + 2], [4 * matrix + 3, 4 * matrix + 1]])
    return matrix


_PATTERN = _bayer_matrix()


class Mixes(NamedTuple):
    """For each colour, two entries, and at how many of the pattern's steps the darker one is used."""

    darker: NDArray[np.uint8]
    lighter: NDArray[np.uint8]
    darker_steps: NDArray[np.uint8]


def thresholds(tile: Tile, source: TileSource) -> NDArray[np.uint8]:
    """The pattern's step at each pixel of the tile. Extruded pixels take the step of the edge."""
    area, (left, top) = source.rectangle, source.offset
    columns = np.clip(np.arange(tile.size[0]) + tile.x - area.x, 0, area.w - 1)
    rows = np.clip(np.arange(tile.size[1]) + tile.y - area.y, 0, area.h - 1)
    if source.rotated:  # clockwise, so the frame's top row is the last column
        return _PATTERN.T[(left + rows) % _SIDE][:, (top + area.w - 1 - columns) % _SIDE].ravel()
    return _PATTERN[(top + rows) % _SIDE][:, (left + columns) % _SIDE].ravel()


def mixes_for(colors: Colors, points: Points, first: Indices, palette: Palette) -> Mixes:
    """Mixes the nearest entry, `first`, with one that lies on the other side of the colour."""
    alphas = colors[:, 3]
    beyond = points + _REACH * (points - palette.points[first])
    second = nearest(beyond, alphas, palette, skip=first)
    entries = _with_plain_alpha(palette.points, palette.colors)
    error, way = _with_plain_alpha(points, colors) - entries[first], entries[second] - entries[first]
    # The share of the second entry at which the error that is left, plus the cost of the grain, is least.
    along = dot(error, way) / np.maximum(1, dot(way, way))
    share = np.clip((along - _GRAIN_COST / 2) / (1 - _GRAIN_COST), 0, 1)
    steps = np.where(alphas > 0, np.floor(share * _STEPS + 0.5), 0)
    # The darker entry always takes the low steps, or the pattern would jump where the nearest entry changes.
    lightness = palette.points.sum(axis=1)
    swap = lightness[second] < lightness[first]
    return Mixes(
        darker=np.where(swap, second, first).astype(np.uint8),
        lighter=np.where(swap, first, second).astype(np.uint8),
        darker_steps=np.where(swap, steps, _STEPS - steps).astype(np.uint8),
    )


def _with_plain_alpha(points: Points, colors: Colors) -> Points:
    """The eye averages alpha as it is, not as the search for the nearest entry stretches it."""
    return np.column_stack([points[:, :3], colors[:, 3] * float(LEVEL)])
