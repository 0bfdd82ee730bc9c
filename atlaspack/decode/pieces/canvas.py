"""Sprites as arrays of whole pixels, and batches of them that numpy handles in one call."""

from collections.abc import Iterable, Iterator, Sequence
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
_BATCH_PIXELS = 300_000  # a batch stays in the processor's cache
_BATCH_SPRITES = 64


def kind_of(sprite: Sprite) -> tuple[bool, ...]:
    """Only sprites of one kind can share pixels."""
    return sprite.stays_upright, *[plane is None for plane in sprite.planes]


def pixels_in(sprite: Sprite) -> list[Array]:
    """The planes that the sprite has, by y and x. They are not copied."""
    shape = sprite.size.h + 2 * sprite.ring, sprite.size.w + 2 * sprite.ring
    return [np.ndarray(shape, PIXEL, plane) for plane in sprite.planes if plane is not None]


def canvas_of(sprite: Sprite, rules: CutRules) -> Canvas:
    """A whole sprite in its ring, filled up to whole steps."""
    (w, h), ring, filling = sprite.size, rules.ring, rules.step - 1
    if not (sprite.frame_edges or sprite.surroundings or sprite.extrude):  # the ring is empty
        own = pixels_in(sprite)
        canvas = np.zeros(
            (len(own), round_up(h, rules.step) + 2 * ring, round_up(w, rules.step) + 2 * ring), PIXEL
        )
        canvas[:, ring : ring + h, ring : ring + w] = own
        return canvas
    shape, margin = (h + 2 * (ring + filling), w + 2 * (ring + filling)), ring + filling
    planes = [
        np.ndarray(shape, PIXEL, with_ring(sprite, plane, pixels, margin))
        for plane, pixels in enumerate(sprite.planes)
        if pixels is not None
    ]
    bottom, right = (filling + round_up(side, rules.step) + 2 * ring for side in (h, w))
    return np.stack(planes)[:, filling:bottom, filling:right]


def inner_size(canvas: Canvas, ring: int) -> Size:
    return Size(canvas.shape[2] - 2 * ring, canvas.shape[1] - 2 * ring)


def sprite_from(canvas: Canvas, like: Sprite, ring: int) -> Sprite:
    """A sprite to store. It has the planes that `like` has."""
    rows = [bytearray(plane.tobytes()) for plane in canvas]
    checksum = crc32(rows[0])
    planes = tuple([None if plane is None else rows.pop(0) for plane in like.planes])
    size = inner_size(canvas, ring)
    return Sprite(
        size=size, planes=planes, extrude=0, stays_upright=like.stays_upright, checksum=checksum, ring=ring
    )


def batches(indices: Iterable[int], sizes: Sequence[Size]) -> Iterator[list[int]]:
    """Sprites of like size together, so that little of a stack is filling."""
    batch: list[int] = []
    width = height = 0
    # By classes of height, three to each doubling, and then by width.
    for index in sorted(indices, key=lambda index: ((sizes[index].h ** 3).bit_length(), sizes[index].w)):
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
