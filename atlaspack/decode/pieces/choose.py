"""What each rectangle of a sprite would cost as a piece, and so the cuts of a batch of sprites."""

from math import isqrt

import numpy as np

from atlaspack.decode.pieces.canvas import Array
from atlaspack.decode.pieces.grid import cells_of
from atlaspack.decode.pieces.guillotine import cheapest_pieces
from atlaspack.decode.pieces.masks import NEEDED
from atlaspack.decode.pieces.rectangles import rectangles_of
from atlaspack.decode.pieces.rules import CutRules

# A piece is one more quad to draw, so it must save this many pixels, and one in so many of its sprite's.
_LEAST_SAVING = 28
_LEAST_SHARE = 200
_DEMAND_WEIGHT = 1.5  # how much more it must save for each later sprite that wants all these pixels
_COARSEST, _FINEST = 4, 16  # cells along a grid's side; the work grows with the fifth power


def prices_of(sizes: Array, demands: Array) -> Array:
    """A cut also goes through the pieces of all who share these pixels later, and uses up their caps."""
    areas = sizes.prod(axis=1)
    prices = np.maximum(_LEAST_SAVING, areas // _LEAST_SHARE)
    raised: Array = np.minimum(prices * (1 + _DEMAND_WEIGHT * demands), np.maximum(prices, areas))
    return raised.astype(np.int32)


def choose_cuts(masks: Array, sizes: Array, caps: Array, prices: Array, rules: CutRules) -> tuple[Array, ...]:
    """For each piece: its sprite, its box, and the first offer that supplies it, or else MOST_OFFERS.

    They are sorted by sprite, and then from the top. A sprite with no visible pixel has none.
    """
    steps = isqrt(int(sizes.prod(axis=1).mean())) // rules.step
    side = max(_COARSEST, min(steps, _COARSEST + isqrt(steps), _FINEST))
    (blocked, boxes), rectangles = cells_of(masks, sizes, side, rules.step), rectangles_of(side)
    blocked, boxes = rectangles.table_of(blocked, np.bitwise_or), rectangles.table_of(boxes, np.minimum)
    costs = _padded(boxes[:, 0], boxes[:, 2], rules) * _padded(boxes[:, 1], boxes[:, 3], rules)
    costs *= blocked == NEEDED | (NEEDED - 1)  # what an offer supplies takes no room
    costs += (blocked >= NEEDED) * prices
    slot, chosen = cheapest_pieces(costs, caps, rectangles)
    box, free = boxes[chosen, :, slot] * [1, 1, -1, -1], ~blocked[chosen, slot] | NEEDED
    order = np.lexsort((box[:, 0], box[:, 1], slot))
    return slot[order], box[order], np.frexp(free & -free)[1][order] - 1  # the lowest bit's number


def _padded(start: Array, minus_stop: Array, rules: CutRules) -> Array:
    length: Array = (rules.padding + rules.align - 1 - minus_stop - start).astype(np.int32)
    return length if rules.align == 1 else length // rules.align * rules.align
