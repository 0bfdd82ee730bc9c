"""All rectangles of a square grid, and the ways to cut each in two.

A table over them has one row for each rectangle and one column for each sprite of a batch.
"""

from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from atlaspack.decode.pieces.canvas import Array


class Tier(NamedTuple):
    """The rectangles with one sum of width and height. They all have as many ways to be cut."""

    rows: slice
    first: Array  # the upper or left half, by way and rectangle
    second: Array


class Rectangles(NamedTuple):
    """Numbered from small to large: first the cells, row by row, and last the whole grid."""

    side: int
    edges: Array  # left, top, right and bottom line, by rectangle
    numbers: Array  # the other way round
    tiers: list[Tier]
    halves: Array  # by half, rectangle and way; filled up by repeating a way

    @property
    def whole(self) -> int:
        return len(self.edges[0]) - 1

    def table_of(self, cells: Array, combine: np.ufunc) -> Array:
        """From a value for each cell, one for each rectangle."""
        table = np.empty((self.whole + 1, *cells.shape[1:]), cells.dtype)
        table[: len(cells)] = cells
        for rows, first, second in self.tiers:
            combine(table.take(first[0], axis=0), table.take(second[0], axis=0), out=table[rows])
        return table


@cache
def rectangles_of(side: int) -> Rectangles:
    lines = np.arange(side + 1)
    is_span = lines[:, None] < lines
    top, bottom, left, right = np.nonzero(is_span[:, :, None, None] & is_span)
    way_counts = (right - left - 1) + (bottom - top - 1)
    edges = np.stack([left, top, right, bottom])[:, np.argsort(way_counts, kind="stable")]
    numbers = np.zeros((side + 1,) * 4, np.intp)
    numbers[*edges] = np.arange(len(left))
    halves = np.zeros((2, len(left), 2 * side - 2), np.intp)
    tiers = []
    for ways, (start, stop) in enumerate(pairwise(np.bincount(way_counts).cumsum().tolist()), 1):
        left, top, right, bottom = edges[:, start:stop]
        y = top + np.arange(1, ways + 1)[:, None]  # first the cuts across, then those down
        x = left + 1 + y - bottom
        is_across = y < bottom
        first = numbers[left, top, np.where(is_across, right, x), np.where(is_across, y, bottom)]
        second = numbers[np.where(is_across, left, x), np.where(is_across, y, top), right, bottom]
        tiers.append(Tier(slice(start, stop), first, second))
        halves[:, start:stop] = first[:1].T, second[:1].T
        halves[:, start:stop, :ways] = first.T, second.T
    return Rectangles(side, edges, numbers, tiers, halves)
