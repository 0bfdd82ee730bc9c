"""For each pixel of a batch of sprites: whether a piece must cover it, and which offers could supply it."""

import numpy as np

from atlaspack.decode.pieces.canvas import LEAST_VISIBLE, Array, Canvas, spread
from atlaspack.decode.pieces.offers import MOST_OFFERS, Offers, shifted
from atlaspack.decode.pieces.rules import CutRules

NEEDED = 1 << MOST_OFFERS  # a mask has one bit for each offer, and this one
_BITS = [np.array(1 << number, np.uint16) for number in range(MOST_OFFERS)]


def masks_of(canvases: list[Canvas], offers: Offers, sources: dict[int, Canvas], rules: CutRules) -> Array:
    """By sprite, y and x: NEEDED, and the offers that cannot supply a piece with this pixel in it."""
    height, width = (max(canvas.shape[axis] for canvas in canvases) for axis in (1, 2))
    shape, ring = (len(canvases), height, width), rules.ring
    needed = needed_pixels(canvases, shape, rules)
    differing = spread(_differing(canvases, offers, sources, shape, ring), ring)
    covering = _spanning(offers, 1, needed.shape)[:, :, None] & _spanning(offers, 0, needed.shape)[:, None]
    blocked: Array = ~covering * needed
    blocked |= differing[:, ring : height - ring, ring : width - ring] & covering
    return blocked


def needed_pixels(canvases: list[Canvas], shape: tuple[int, int, int], rules: CutRules) -> Array:
    """The visible pixels and their margin, in whole steps. Only `shape` counts the ring."""
    ring, step = rules.ring, rules.step
    visible = np.zeros((shape[0], shape[1] - 2 * ring, shape[2] - 2 * ring), bool)
    inside = np.zeros_like(visible)
    for slot, canvas in enumerate(canvases):
        h, w = canvas.shape[1] - 2 * ring, canvas.shape[2] - 2 * ring
        np.greater_equal(canvas[0, ring : ring + h, ring : ring + w], LEAST_VISIBLE, visible[slot, :h, :w])
        inside[slot, :h, :w] = True
    needed: Array = spread(visible, rules.margin) & inside
    if step == 1:
        return needed
    blocks = needed.reshape(len(needed), -1, step, needed.shape[2] // step, step).any(axis=(2, 4))
    return np.repeat(np.repeat(blocks, step, axis=1), step, axis=2)


def _spanning(offers: Offers, axis: int, shape: tuple[int, ...]) -> Array:
    """The offers that cover each column of each sprite, or each row."""
    changes = np.zeros((shape[0], shape[2 - axis] + 1), np.uint16)
    for edge in offers.pieces["box"].T[axis::2]:
        np.add.at(changes, (offers.slot, edge), (1 << offers.number).astype(np.uint16))
    return np.bitwise_xor.accumulate(changes[:, :-1], axis=1)


def _differing(
    canvases: list[Canvas], offers: Offers, sources: dict[int, Canvas], shape: tuple[int, ...], ring: int
) -> Array:
    """The offers that differ at each pixel, in any plane."""
    differing = np.zeros(shape, np.uint16)
    boxes, shifts = offers.pieces["box"], offers.pieces["shift"]
    areas = boxes[:, :2], shifted(boxes, shifts)[:, :2], boxes[:, 2:] - boxes[:, :2] + 2 * ring
    rows = np.column_stack([offers.slot, offers.number, offers.pieces["source"], shifts[:, 2], *areas])
    for slot, number, source, sign, x, y, u, v, w, h in rows.tolist():
        overlap = differing[slot, y : y + h, x : x + w]
        for plane in range(len(canvases[slot])):
            theirs = sources[source][plane, v : v + h, u : u + w]
            ours = canvases[slot][plane, y : y + h, x : x + w]
            overlap |= (ours != (theirs if sign > 0 else theirs[:, ::-1])) * _BITS[number]
    return differing
