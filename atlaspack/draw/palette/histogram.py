"""The colours of the pages with their counts, and a summary of them that is small enough to work on."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from atlaspack.draw.palette.indexed import tiles_of
from atlaspack.draw.palette.space import LEVEL, Colors, Indices, color_weights, points_of
from atlaspack.imaging.drawing import Drawing

Words = NDArray[np.uint32]  # each is the four bytes of a colour

COLORS_AT_ONCE = 1 << 14  # their points stay in the cache
_BATCH_PIXELS = 1 << 21


class Histogram(NamedTuple):
    colors: Colors
    counts: NDArray[np.int64]

    def where(self, chosen: NDArray[np.bool_]) -> "Histogram":
        return Histogram(self.colors[chosen], self.counts[chosen])


def batches_of(pages: list[Drawing]) -> Iterator[Words]:
    """The pixels of all tiles in order, in runs that are long enough to be quick and yet bound the memory."""
    held: list[Words] = []
    count = 0
    for tile in tiles_of(pages):
        words = np.frombuffer(tile.pixels, np.uint32)
        for start in range(0, len(words), _BATCH_PIXELS):
            held.append(words[start : start + _BATCH_PIXELS])
            count += len(held[-1])
            if count >= _BATCH_PIXELS:
                yield np.concatenate(held)
                held, count = [], 0
    if held:
        yield np.concatenate(held)


def as_colors(words: Words) -> Colors:
    return words.view(np.uint8).reshape(-1, 4)


def grouped(keys: Words) -> tuple[Words, Indices]:
    """As `np.unique` with the inverse, which is several times slower because it sorts indirectly."""
    tagged = keys.astype(np.uint64) << np.uint64(32) | np.arange(len(keys), dtype=np.uint64)
    tagged.sort()
    in_order = (tagged >> np.uint64(32)).astype(np.uint32)
    is_first = np.ones(len(keys), np.bool_)
    is_first[1:] = in_order[1:] != in_order[:-1]
    groups = np.empty(len(keys), np.intp)
    groups[tagged.astype(np.uint32)] = np.cumsum(is_first) - 1
    return in_order[is_first], groups


def histogram_of(batches: Iterable[Words]) -> Histogram:
    parts = [np.unique(batch, return_counts=True) for batch in batches]
    words, groups = grouped(np.concatenate([words for words, _ in parts]))
    counts = np.bincount(groups, np.concatenate([counts for _, counts in parts]))
    return Histogram(as_colors(words), counts.astype(np.int64))


def means(histogram: Histogram, groups: Indices, premultiplied: bool) -> Histogram:
    """The mean colour of each group that has members. A group with an opaque member is opaque."""
    colors, counts = histogram.colors, histogram.counts
    alphas = colors[:, 3]

    def total(values: NDArray[np.float64] | NDArray[np.int64]) -> NDArray[np.int64]:
        return np.bincount(groups, values).astype(np.int64)

    sizes = total(counts)
    used = sizes > 0
    weights = counts * color_weights(alphas, premultiplied)
    sums = [*(total(weights * colors[:, channel]) for channel in range(3)), total(counts * alphas)]
    divisors = np.column_stack([*[total(weights)] * 3, sizes])[used]
    rounded = ((2 * np.column_stack(sums)[used] + divisors) // (2 * divisors)).astype(np.uint8)
    rounded[total(counts * (alphas == 255))[used] > 0, 3] = 255
    return Histogram(rounded, sizes[used])


def pooled(histogram: Histogram, limit: int, premultiplied: bool) -> Histogram:
    """Near colours merged, on the finest grid that leaves few enough. A rare colour far from all survives."""
    for spacing in (2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64):
        colors = histogram.colors
        if len(colors) <= limit:
            break
        # A part of the colours is enough to show that a grid is too fine.
        some = colors[:: max(1, len(colors) // (2 * limit))]
        if len(grouped(_grid_keys(some, spacing, premultiplied))[0]) <= limit:
            parts = np.array_split(colors, 1 + len(colors) // COLORS_AT_ONCE)
            keys = np.concatenate([_grid_keys(part, spacing, premultiplied) for part in parts])
            histogram = means(histogram, grouped(keys)[1], premultiplied)
    return histogram


def _grid_keys(colors: Colors, spacing: int, premultiplied: bool) -> Words:
    keys = (points_of(colors, premultiplied).astype(np.int32) // (LEVEL * spacing)).astype(np.uint8)
    keys[colors[:, 3] == 255, 3] = 255  # opaque colours are pooled only with each other
    return keys.view(np.uint32).ravel()
