"""Sprites as arrays of whole pixels, and batches of them that numpy handles in one call."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray
from zlib_ng.zlib_ng import crc32

from atlaspack.decode.pieces.rules import CutRules
from atlaspack.imaging.ring import with_ring
from atlaspack.records import Sprite
from atlaspack.util.geometry import Size, round_up

Array = NDArray[Any]
Canvas = NDArray[np.uint32]  # plane, y, x; with the ring on all sides

PIXEL = np.dtype("<u4")  # RGBA, so alpha is the highest byte
LEAST_VISIBLE = 1 << 24
MIXERS = np.array([0x9E3779B1, 0x85EBCA77, 0xC2B2AE3D, 0x27D4EB2F, 0xCC9E2D51], np.uint32)  # large and odd
_BATCH_PIXELS = 300_000  # a batch stays in the processor's cache
_BATCH_SPRITES = 128


def kind_of(sprite: Sprite) -> tuple[bool, ...]:
    """Only sprites of one kind can share pixels."""
    return sprite.stays_upright, *[plane is None for plane in sprite.planes]


def pixels_in(sprite: Sprite) -> list[Array]:
    """The planes that the sprite has, by y and x. They are not copied."""
    shape = sprite.size.h + 2 * sprite.ring, sprite.size.w + 2 * sprite.ring
    return [np.ndarray(shape, PIXEL, plane) for plane in sprite.planes if plane is not None]


def canvas_of(sprite: Sprite, rules: CutRules, fringe: int = 0) -> Canvas:
    """A whole sprite in its ring, filled up to whole steps, and with a transparent `fringe` around that."""
    (w, h), planes = sprite.size, pixels_in(sprite)
    across, down = (round_up(side, rules.step) + 2 * rules.ring for side in (w, h))
    canvas = np.zeros((len(planes), down + 2 * fringe, across + 2 * fringe), PIXEL)
    start, filling = fringe + rules.ring, rules.step - 1
    if not (sprite.frame_edges or sprite.surroundings or sprite.extrude):  # the ring is empty
        for plane, pixels in enumerate(planes):
            canvas[plane, start : start + h, start : start + w] = pixels
        return canvas
    margin = rules.ring + filling
    ringed = (with_ring(sprite, n, own, margin) for n, own in enumerate(sprite.planes) if own is not None)
    for plane, rows in enumerate(ringed):
        pixels = np.ndarray((h + 2 * margin, w + 2 * margin), PIXEL, rows)[filling:, filling:]
        canvas[plane, fringe : fringe + down, fringe : fringe + across] = pixels[:down, :across]
    return canvas


def sprite_from(canvas: Canvas, like: Sprite, ring: int) -> Sprite:
    """A sprite to store. It has the planes that `like` has."""
    rows = [bytearray(plane.tobytes()) for plane in canvas]
    size, checksum = Size(canvas.shape[2] - 2 * ring, canvas.shape[1] - 2 * ring), crc32(rows[0])
    planes = tuple([None if plane is None else rows.pop(0) for plane in like.planes])
    return Sprite(size, planes, extrude=0, stays_upright=like.stays_upright, checksum=checksum, ring=ring)


def mixed(rows: Iterable[Array]) -> Array:
    """A hash of each column. Where two collide, a chance to share is missed, and no more."""
    return reduce(lambda hashes, row: hashes * MIXERS[0] + row, (row.astype(np.uint32) for row in rows))


def numbered(labels: Array) -> Array:
    """For each of the sorted labels, how many equal ones come before it."""
    return np.arange(len(labels)) - np.searchsorted(labels, labels)


def batches(indices: Iterable[int], sizes: Sequence[Size]) -> Iterator[list[int]]:
    """Sprites of like size together, so that little of a stack is filling."""
    batch: list[int] = []
    width = height = 0
    for index in sorted(indices, key=lambda index: max(sizes[index])):
        w, h = sizes[index]
        width, height = max(width, w), max(height, h)
        if batch and (len(batch) == _BATCH_SPRITES or (len(batch) + 1) * width * height > _BATCH_PIXELS):
            yield batch
            batch, width, height = [], w, h
        batch.append(index)
    if batch:
        yield batch


def spread(bits: Array, reach: int, axes: tuple[int, ...] = (1, 2)) -> Array:
    """Each pixel of a stack ORed with those within `reach` of it."""
    for axis in axes:
        done = 0
        while done < reach:
            shift = min(done + 1, reach - done)
            source = bits.swapaxes(1, axis)
            bits = bits.copy()
            target = bits.swapaxes(1, axis)
            target[:, shift:] |= source[:, :-shift]
            target[:, :-shift] |= source[:, shift:]
            done += shift
    return bits
