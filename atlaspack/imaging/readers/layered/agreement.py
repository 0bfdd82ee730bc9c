"""What a file's merged picture tells about the way in which its program draws the layers.

OpenRaster records neither that GIMP and MyPaint blend in linear light, nor what a program drew that the
format has no words for.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image

from atlaspack.imaging.readers.layered.compose import compose
from atlaspack.imaging.readers.layered.mixing import bands
from atlaspack.imaging.readers.layered.tree import Layer, layers_to_draw, listed, walk_layers
from atlaspack.util.geometry import Size

_TOLERANCE = 8  # of 255. Programs round differently, and that adds up over many layers.


class Agreement(NamedTuple):
    in_linear_light: bool = False
    differing: frozenset[int] = frozenset()  # the positions of the layers that lie on top where it differs


def compare_with_merged(kind: str, layers: Sequence[Layer], merged: Image) -> Agreement:
    size, every = Size(*merged.size), [layer for _, layer in walk_layers(layers)]
    lineages = _visible_lineages(layers)
    drawable = [
        lineage for lineage in lineages if not any(every[position].undrawable for position in lineage)
    ]
    tree = layers_to_draw(layers, frozenset().union(*drawable))
    differences = _differences(compose(kind, tree, size), merged)
    if not differences.any():
        return Agreement()
    in_linear = _differences(compose(kind, tree, size, in_linear_light=True), merged)
    is_linear = bool(in_linear.sum() < differences.sum())
    if len(drawable) < len(lineages):  # then a difference is expected, and proves nothing
        return Agreement(in_linear_light=is_linear)
    remaining, differing = in_linear if is_linear else differences, set()
    for lineage in reversed(drawable):
        if remaining.any():
            covered = np.asarray(compose(kind, layers_to_draw(layers, lineage), size).getchannel("A")) > 0
            if (remaining & covered).any():
                differing.add(max(lineage))
            remaining &= ~covered
    return Agreement(in_linear_light=is_linear, differing=frozenset(differing))


def _visible_lineages(layers: Sequence[Layer]) -> list[frozenset[int]]:
    """For each visible layer from the bottom up, its position and those of its groups."""
    rows = listed(layers)
    lineages: dict[int | None, frozenset[int]] = {None: frozenset()}
    for position, row in enumerate(rows):
        if row.visible and row.group in lineages:
            lineages[position] = lineages[row.group] | {position}
    return [lineage for lineage in lineages.values() if lineage and not rows[max(lineage)].is_group]


def _differences(picture: Image, other: Image) -> NDArray[np.bool_]:
    first, second = np.asarray(picture.convert("RGBa")), np.asarray(other.convert("RGBa"))
    gaps = (np.abs(first[rows].astype(np.int16) - second[rows]).max(axis=-1) for rows in bands(first))
    return np.concatenate([gap > _TOLERANCE for gap in gaps])
