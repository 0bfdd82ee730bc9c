"""Lower mip levels. Each is the mean of the level above before rounding, so errors do not add up."""

import numpy as np
from numpy.typing import NDArray

from atlaspack.encode.textures.codecs import Pixels

# Planes of rows and columns. Four planes are plain RGBA. With five, the colours have been multiplied by a
# weight, which is the fifth.
Means = NDArray[np.float32]

# Bled colour counts for so little that it only shows in a texel with no visible pixel at all.
_BLED_WEIGHT = np.float32(2.0**-60)


def means_of(pixels: Pixels, weigh_by_alpha: bool) -> Means:
    means = np.empty((5 if weigh_by_alpha else 4, *pixels.shape[:2]), np.float32)
    means[:4] = pixels.transpose(2, 0, 1)
    if weigh_by_alpha:
        is_painted = pixels.view(np.uint32)[..., 0] != 0  # the page's empty background must not darken it
        np.maximum(means[3], is_painted * _BLED_WEIGHT, out=means[4])
        means[:3] *= means[4]
    return means


def pixels_from(means: Means) -> Pixels:
    pixels = np.empty((*means.shape[1:], 4), np.uint8)
    weight = np.where(means[4] > 0, means[4], 1) if len(means) == 5 else 1
    for channel in range(3):
        pixels[..., channel] = means[channel] / weight + 0.5
    pixels[..., 3] = means[3] + 0.5
    return pixels


def halved(means: Means) -> Means:
    shorter = _halved_rows(means)
    return _halved_rows(shorter.swapaxes(1, 2)).swapaxes(1, 2)


def _halved_rows(means: Means) -> Means:
    count = means.shape[1]
    if count == 1:
        return means
    if count % 2 == 0:
        return (means[:, 0::2] + means[:, 1::2]) * np.float32(0.5)
    # The GPU stretches every level over the whole page, so here a texel covers parts of three rows.
    half = count // 2
    row = np.arange(half, dtype=np.float32)[:, None]
    sums: Means = means[:, :-1:2] * (half - row) + means[:, 1::2] * half + means[:, 2::2] * (row + 1)
    return sums / np.float32(count)
