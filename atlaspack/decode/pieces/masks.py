"""For each pixel of a batch of sprites: whether a piece must cover it, and which offers could supply it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from atlaspack.decode.pieces.canvas import LEAST_VISIBLE, Array, Canvas, pixels_in, spread
from atlaspack.decode.pieces.rules import CutRules
from atlaspack.records import Sprite

# A mask has one bit for each offer, and one more.
MOST_OFFERS = 15
NEEDED = 1 << MOST_OFFERS
_BITS = [np.array(1 << number, np.uint16) for number in range(MOST_OFFERS)]


class Offer(NamedTuple):
    """A stored sprite, laid over the sprite that is being cut."""

    stored: int
    x: int
    y: int
    flipped: bool


class Masks(NamedTuple):
    """By sprite, y and x, without the ring."""

    blocked: Array  # NEEDED, and the offers that cannot supply a piece with this pixel in it
    matching: Array  # the offers that have this pixel and its ring


def masks_of(
    canvases: Sequence[Canvas],
    offers: Sequence[Sequence[Offer]],
    stored: Sequence[Sprite],
    least_side: int,
    rules: CutRules,
) -> Masks:
    ring = rules.ring
    height, width = (max(least_side + 2 * ring, *(c.shape[axis] for c in canvases)) for axis in (1, 2))
    shape = len(canvases), height, width
    differing, covering = _compare(canvases, offers, stored, shape, ring)
    inner = np.s_[:, ring : height - ring, ring : width - ring]
    differing, covering = spread(differing, ring)[inner], covering[inner]
    needed = needed_pixels(canvases, shape, rules)
    return Masks(blocked=(differing & covering) | (~covering * needed), matching=covering & ~differing)


def needed_pixels(canvases: Sequence[Canvas], shape: tuple[int, int, int], rules: CutRules) -> Array:
    """The visible pixels and their margin, in whole steps. Only `shape` counts the ring."""
    ring, step = rules.ring, rules.step
    visible = np.zeros((shape[0], shape[1] - 2 * ring, shape[2] - 2 * ring), bool)
    inside = np.zeros_like(visible)
    for slot, canvas in enumerate(canvases):
        h, w = canvas.shape[1] - 2 * ring, canvas.shape[2] - 2 * ring
        np.greater_equal(
            canvas[0, ring : ring + h, ring : ring + w], LEAST_VISIBLE, out=visible[slot, :h, :w]
        )
        inside[slot, :h, :w] = True
    needed: Array = spread(visible, rules.margin) & inside
    if step == 1:
        return needed
    blocks = needed.reshape(len(needed), -1, step, needed.shape[2] // step, step).any(axis=(2, 4))
    return np.repeat(np.repeat(blocks, step, axis=1), step, axis=2)


def _compare(
    canvases: Sequence[Canvas],
    offers: Sequence[Sequence[Offer]],
    stored: Sequence[Sprite],
    shape: tuple[int, int, int],
    ring: int,
) -> tuple[Array, Array]:
    """The offers that differ at each pixel, in any plane, and those that cover it, their ring not counted."""
    differing = np.zeros(shape, np.uint16)
    rows, columns = np.zeros(shape[:2], np.uint16), np.zeros(shape[::2], np.uint16)
    for slot, ours in enumerate(canvases):
        _, height, width = ours.shape
        for bit, (index, x, y, flipped) in zip(_BITS, offers[slot], strict=False):
            planes = pixels_in(stored[index])
            left, right = max(x, 0), min(width, x + planes[0].shape[1])
            top, bottom = max(y, 0), min(height, y + planes[0].shape[0])
            overlap = differing[slot, top:bottom, left:right]
            for plane, theirs in enumerate(planes):
                same_spot = (theirs[:, ::-1] if flipped else theirs)[
                    top - y : bottom - y, left - x : right - x
                ]
                overlap |= (ours[plane, top:bottom, left:right] != same_spot) * bit
            rows[slot, top + ring : bottom - ring] |= bit
            columns[slot, left + ring : right - ring] |= bit
    return differing, rows[:, :, None] & columns[:, None, :]
