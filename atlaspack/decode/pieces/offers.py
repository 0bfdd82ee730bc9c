"""Which of the pieces so far are worth comparing with the next sprites.

A box is a left, top, right and bottom, and leaves the ring out. A shift is a dx, a dy and a sign: it takes
a pixel's corner (x, y) to (dx + sign * x, dy + y), so a sign of -1 flips.
"""

from typing import NamedTuple

import numpy as np

from atlaspack.decode.pieces.canvas import Array, mixed, numbered

MOST_OFFERS = 15
# Pieces are so many that they lie in arrays. The box is in the piece's sprite, and the shift leads from there
# to the canvas `source`. A `part` of that is stored for all pieces that name it, and stays within `limits`.
PIECE = np.dtype([("box", int, 4), ("shift", int, 3), ("source", int), ("part", int), ("limits", int, 4)])


class Offers(NamedTuple):
    """The largest pieces that the parts so far might give to the sprites of a batch."""

    slot: Array  # of the sprite in the batch
    number: Array  # among that sprite's offers, the likeliest first
    pieces: Array


def shifted(boxes: Array, shifts: Array) -> Array:
    (left, top, right, bottom), (dx, dy, sign) = boxes.T, shifts.T
    left, right = np.where(sign > 0, [left, right], [-right, -left])
    return np.array([dx + left, dy + top, dx + right, dy + bottom]).T


def offers_for(leads: Array, sizes: Array, pieces: Array) -> Offers:
    """The parts that supply the other sprites where the leads point. `pieces` is by sprite."""
    left, top, right, bottom = np.moveaxis(pieces["box"][leads["other"]], -1, 0)
    x0, y0, x1, y1 = np.moveaxis(leads["box"], -1, 0)[..., None]
    slot, lead, piece = np.nonzero((left < x1) & (x0 < right) & (top < y1) & (y0 < bottom) & (left < right))
    found = pieces[leads["other"][slot, lead], piece]
    (dx, dy, sign), (then_dx, then_dy, then_sign) = leads["shift"][slot, lead].T, found["shift"].T
    dx, dy, sign = then_dx + then_sign * dx, then_dy + dy, then_sign * sign
    boxes = shifted(found["limits"], np.array([-sign * dx, -dy, sign]).T).clip(0, np.tile(sizes, 2)[slot])
    found["shift"], found["box"] = np.array([dx, dy, sign]).T, boxes
    chosen = np.sort(np.unique(mixed([slot, found["part"], dx, dy, sign]), return_index=True)[1])
    chosen = chosen[(boxes[chosen, :2] < boxes[chosen, 2:]).all(axis=1)]
    chosen = chosen[numbered(slot[chosen]) < MOST_OFFERS]
    return Offers(slot[chosen], numbered(slot[chosen]), found[chosen])
