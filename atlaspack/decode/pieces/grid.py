"""A coarse grid over each sprite of a batch, with its lines where a cut is most likely to pay."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from atlaspack.decode.pieces.canvas import Array, spread
from atlaspack.decode.pieces.masks import NEEDED, Masks
from atlaspack.util.geometry import Size

_RUN = 3  # a gap of up to twice so many pixels is not an edge to cut along
_PLAIN_LINE = 32  # a line along no edge counts as one whose edge is 1 in so many of the sprite's length
_FAR = np.iinfo(np.int16).max


class Cells(NamedTuple):
    """By cell and sprite."""

    blocked: Array  # the bits of all its pixels
    # Around its needed pixels: left, top, minus right and minus bottom, so that `minimum` joins two boxes.
    boxes: Array  # by cell, side and sprite


def cells_of(masks: Masks, sizes: Sequence[Size], side: int, step: int) -> Cells:
    widths, heights = np.array(sizes).T
    xs = _lines(_edge_lengths(masks, along=1), widths, side, step)
    ys = _lines(_edge_lengths(masks, along=2), heights, side, step)
    columns = _joined(masks.blocked, xs, np.bitwise_or).swapaxes(1, 2)
    rows = _joined(masks.blocked.swapaxes(1, 2), ys, np.bitwise_or).swapaxes(1, 2)
    left, right = _ends(rows, xs)
    top, bottom = (ends.swapaxes(1, 2) for ends in _ends(columns, ys))
    return Cells(
        blocked=_joined(rows, xs, np.bitwise_or).reshape(len(sizes), -1).T,
        boxes=np.stack([left, top, right, bottom]).reshape(4, len(sizes), -1).transpose(2, 0, 1),
    )


def _edge_lengths(masks: Masks, along: int) -> Array:
    """For each line between pixels, how far the outline, or the edge of a match, runs along it."""
    blocked = spread(masks.blocked, _RUN, (along,))
    needed = blocked >= NEEDED
    state = ((masks.matching & ~blocked) | NEEDED) * needed
    changes = state[:, 1:] != state[:, :-1] if along == 2 else state[:, :, 1:] != state[:, :, :-1]
    lengths: Array = changes.sum(axis=along, dtype=np.uint16)
    return lengths


def _lines(edge_lengths: Array, lengths: Array, side: int, step: int) -> Array:
    """Where each sprite's cells begin. To lack a line costs its edge times the distance to the next line."""
    spots = np.arange(step, edge_lengths.shape[1] + 1, step)
    weights = edge_lengths[:, spots - 1].astype(np.intp) * _PLAIN_LINE + lengths[:, None]
    distances = np.minimum(spots, np.maximum(lengths[:, None] - spots, 0))
    lines = np.zeros((len(lengths), side), np.intp)
    for number in range(1, side):
        # A line beyond a small sprite is useless, but no line may be taken twice.
        lines[:, number] = spots[(weights * distances).argmax(axis=1)]
        apart = np.abs(spots - lines[:, number, None])
        np.minimum(distances, np.where(apart, apart, -1), out=distances)
    return np.sort(lines)


def _joined(values: Array, lines: Array, combine: np.ufunc) -> Array:
    """Each row of each sprite, with the values from one line to the next made one."""
    sprites, rows, length = values.shape
    starts = np.arange(0, values.size, length).reshape(sprites, rows, 1) + lines[:, None]
    joined: Array = combine.reduceat(values.ravel(), starts.ravel())
    return joined.reshape(sprites, rows, -1)


def _ends(strips: Array, lines: Array) -> tuple[Array, Array]:
    spots = np.arange(strips.shape[2], dtype=np.int16)
    needed = strips >= NEEDED
    starts, stops = np.where(needed, spots, _FAR), np.where(needed, -1 - spots, _FAR)
    return _joined(starts, lines, np.minimum), _joined(stops, lines, np.minimum)
