"""A coarse grid over each sprite of a batch, with its lines where a cut is most likely to pay."""

import numpy as np

from atlaspack.decode.pieces.canvas import Array, spread
from atlaspack.decode.pieces.masks import NEEDED
from atlaspack.decode.pieces.offers import MOST_OFFERS

_BANDS = 32  # edges are looked for in so many bands of rows, not in each row
_REACHES = 1, 2, 4  # and in ever more bands together, as the side of a large piece is what matters most
_PLAIN_LINE = 16  # a line along no edge counts as one whose edge is 1 in so many of the sprite's length
_FAR = np.iinfo(np.int16).max


def cells_of(masks: Array, sizes: Array, side: int, step: int) -> tuple[Array, Array]:
    """By cell and sprite, the bits of all its pixels; by cell, edge and sprite, the box of the needed ones.

    Right and bottom are negative, so that `minimum` joins two boxes.
    """
    if (lacking := side * step - min(masks.shape[1:])) > 0:
        masks = np.pad(masks, [(0, 0), (0, lacking), (0, lacking)])
    (widths, heights), turned = sizes.T, _turned(masks)
    xs, ys = _lines(_edges(masks), widths, side, step), _lines(_edges(turned), heights, side, step)
    rows, columns = _turned(_joined(masks, ys, np.bitwise_or)), _turned(_joined(turned, xs, np.bitwise_or))
    left, right = (ends.swapaxes(1, 2) for ends in _ends(rows, xs))
    top, bottom = _ends(columns, ys)
    boxes = np.stack([left, top, right, bottom]).reshape(4, len(masks), -1).transpose(2, 0, 1)
    return _joined(columns, ys, np.bitwise_or).reshape(len(masks), -1).T, boxes


def _turned(stack: Array) -> Array:
    return np.ascontiguousarray(stack.swapaxes(1, 2))


def _edges(masks: Array) -> Array:
    """For the line before each column, along how much of it the outline runs, or the edge of a match."""
    thickness = -(-masks.shape[1] // _BANDS)
    bands = masks[:, ::thickness].copy()
    for start in range(1, thickness):
        rows = masks[:, start::thickness]
        bands[:, : rows.shape[1]] |= rows
    changes = np.zeros(bands.size, np.uint8)
    for reach in _REACHES:
        bands = spread(bands, reach, (1,))
        state = (bands * (bands >= NEEDED)).ravel()
        changes[1:] += (state[1:] != state[:-1]).view(np.uint8)
    shares: Array = changes.reshape(bands.shape).sum(axis=1, dtype=np.uint8) / bands.shape[1] / len(_REACHES)
    return shares


def _lines(edges: Array, lengths: Array, side: int, step: int) -> Array:
    """The lines around each sprite's cells. To lack one costs its weight times the distance to the next."""
    spots = np.arange(step, edges.shape[1], step)
    weights = (edges[:, spots] * _PLAIN_LINE + 1) ** 2
    distances = np.minimum(spots, np.maximum(lengths[:, None] - spots, 0))
    lines = np.zeros((len(lengths), side), np.intp)
    for number in range(1, side):
        # A line beyond a small sprite is useless, but no line may be taken twice.
        lines[:, number] = spots[(weights * distances).argmax(axis=1)]
        apart = np.abs(spots - lines[:, number, None])
        np.minimum(distances, np.where(apart, apart, -1), out=distances)
    # The last line is the sprite's end, so that no cell holds much of the filling.
    return np.sort(np.column_stack([lines, np.maximum(lengths, lines.max(axis=1) + step)]))


def _joined(stack: Array, lines: Array, combine: np.ufunc) -> Array:
    """Each sprite's rows, with those from one line to the next made one."""
    sprites, height, width = stack.shape
    counts = lines[:, 1:] - lines[:, :-1]
    rows = np.minimum(np.arange(counts.max())[:, None, None], counts - 1)  # a low strip repeats its last
    rows += lines[:, :-1] + height * np.arange(sprites)[:, None]
    joined: Array = combine.reduce(stack.reshape(-1, width).take(rows, axis=0))
    return joined


def _ends(strips: Array, lines: Array) -> tuple[Array, Array]:
    spots = np.arange(strips.shape[1], dtype=np.int16).repeat(strips.shape[2]).reshape(strips.shape[1:])
    needed = strips.view(np.int16) >> MOST_OFFERS  # all bits or none
    starts, stops = (_joined(needed & ends, lines, np.minimum) for ends in (spots - _FAR, -1 - spots))
    return starts + _FAR, stops
