"""What each rectangle of a sprite would cost as a piece, and so the cuts of a batch of sprites."""

from collections.abc import Sequence
from math import isqrt
from typing import NamedTuple

import numpy as np

from atlaspack.decode.pieces.canvas import Array, Canvas
from atlaspack.decode.pieces.grid import cells_of
from atlaspack.decode.pieces.guillotine import cheapest_pieces
from atlaspack.decode.pieces.masks import MOST_OFFERS, NEEDED, Offer, masks_of
from atlaspack.decode.pieces.rectangles import rectangles_of
from atlaspack.decode.pieces.rules import CutRules
from atlaspack.records import Sprite
from atlaspack.util.geometry import Rect, Size

# A piece is one more quad to draw, so it must save this many pixels, and one in so many of its sprite's.
_LEAST_SAVING = 28
_LEAST_SHARE = 200
_DEMAND_WEIGHT = 1.5  # how much more it must save for each later sprite that wants all these pixels
_COARSEST, _FINEST = 4, 16  # cells along a grid's side; the work grows with the fifth power


class Task(NamedTuple):
    canvas: Canvas
    size: Size  # in whole steps, without the ring
    cap: int
    offers: list[Offer]
    demand: float  # how many times over later sprites want its pixels


class Choice(NamedTuple):
    area: Rect  # in the sprite
    offer: Offer | None  # None where the pixels must be stored


def choose_cuts(tasks: Sequence[Task], stored: Sequence[Sprite], rules: CutRules) -> list[list[Choice]]:
    """Each sprite's pieces, from the top. A sprite with no visible pixel has none."""
    sizes = [task.size for task in tasks]
    side = _grid_side(sizes, rules.step)
    canvases, offers = [task.canvas for task in tasks], [task.offers for task in tasks]
    cells = cells_of(masks_of(canvases, offers, stored, side * rules.step, rules), sizes, side, rules.step)
    rectangles = rectangles_of(side)
    boxes = rectangles.table_of(cells.boxes, np.minimum)
    blocked = rectangles.table_of(cells.blocked, np.bitwise_or)
    costs = _padded(boxes[:, 0], boxes[:, 2], rules) * _padded(boxes[:, 1], boxes[:, 3], rules)
    costs *= blocked == NEEDED | (NEEDED - 1)  # what an offer supplies takes no room
    costs += (blocked >= NEEDED) * np.array([_price(task) for task in tasks], np.int32)
    slots, chosen = cheapest_pieces(costs, np.array([task.cap for task in tasks]), rectangles)
    choices: list[list[Choice]] = [[] for _ in tasks]
    found = zip(
        slots.tolist(), boxes[chosen, :, slots].tolist(), blocked[chosen, slots].tolist(), strict=True
    )
    for slot, (left, top, right, bottom), bits in sorted(found, key=lambda row: (row[1][1], row[1][0])):
        first_free = (~bits & (bits + 1)).bit_length() - 1
        offer = offers[slot][first_free] if first_free < MOST_OFFERS else None
        choices[slot].append(Choice(Rect(left, top, -right - left, -bottom - top), offer))
    return choices


def _grid_side(sizes: Sequence[Size], step: int) -> int:
    steps = isqrt(sum(size.area for size in sizes) // len(sizes)) // step
    return max(_COARSEST, min(steps, _COARSEST + isqrt(steps), _FINEST))


def _padded(start: Array, minus_stop: Array, rules: CutRules) -> Array:
    length: Array = (rules.padding + rules.align - 1 - minus_stop - start).astype(np.int32)
    return length if rules.align == 1 else length // rules.align * rules.align


def _price(task: Task) -> int:
    """A cut also goes through the pieces of all who share these pixels later, and uses up their caps."""
    price = max(_LEAST_SAVING, task.size.area // _LEAST_SHARE)
    return min(int(price * (1 + _DEMAND_WEIGHT * task.demand)), max(price, task.size.area))
