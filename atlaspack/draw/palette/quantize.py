"""Choosing the colours of a palette: split the colours where that helps most, then refine by k-means."""

from heapq import heappop, heappush
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from atlaspack.draw.palette.histogram import Histogram, means, pooled
from atlaspack.draw.palette.space import Colors, Indices, Points, dot, nearest, palette_of, points_of

_SAMPLES, _ROUNDS = 60_000, 24
_FEW_COLORS = 32  # up to here, other places for the colours are tried
_TRIALS, _TRIAL_SAMPLES, _TRIAL_ROUNDS = 40, 3_000, 6
_ENTRIES_FOR_EACH_HIDDEN = 16  # colours under zero alpha get one entry in so many
_FAINT = 64  # a pixel with less alpha may be better off transparent


class _Fit(NamedTuple):
    colors: Colors
    running_error: NDArray[np.float64]  # over the samples; unlike a plain sum, it adds up in a fixed order


class _Split(NamedTuple):
    """The best way to halve a group. These sort with the most useful first."""

    loss: float  # the change in the squared error
    group: int
    lower: Indices
    upper: Indices


def choose_colors(histogram: Histogram, max_colors: int, premultiplied: bool, has_background: bool) -> Colors:
    """At most `max_colors` colours, in no order, and perhaps with repeats."""
    alphas = histogram.colors[:, 3]
    hidden, visible = histogram.where(alphas == 0), histogram.where(alphas > 0)
    if len(hidden.colors):
        share = max(1, max_colors // _ENTRIES_FOR_EACH_HIDDEN)
        if len(visible.colors) < max_colors:
            share = max_colors - len(visible.colors)
        # Among themselves they are compared at full strength, which is how premultiplied colours are.
        transparent = _reduced(hidden, share, np.zeros((0, 4), np.uint8), premultiplied=True)
    else:
        transparent = np.zeros((1 if has_background or alphas.min() < _FAINT else 0, 4), np.uint8)
    return np.vstack(
        [transparent, _reduced(visible, max_colors - len(transparent), transparent, premultiplied)]
    )


def _reduced(histogram: Histogram, count: int, fixed: Colors, premultiplied: bool) -> Colors:
    """Up to `count` colours to go with the `fixed` ones."""
    if len(histogram.colors) <= count:
        return histogram.colors
    samples = pooled(histogram, _SAMPLES, premultiplied)
    groups = _split_into(count, points_of(samples.colors, premultiplied), samples.counts)
    colors = means(samples, groups, premultiplied).colors
    if 1 < count <= _FEW_COLORS:
        colors = _relocated(colors, fixed, pooled(samples, _TRIAL_SAMPLES, premultiplied), premultiplied)
    return _refined(colors, fixed, samples, premultiplied, _ROUNDS).colors


def _refined(colors: Colors, fixed: Colors, samples: Histogram, premultiplied: bool, rounds: int) -> _Fit:
    """K-means: each colour moves to the mean of the samples that are nearest to it."""
    points, alphas = points_of(samples.colors, premultiplied), samples.colors[:, 3]
    for _ in range(rounds):
        palette = palette_of(np.vstack([colors, fixed]), premultiplied)
        groups = nearest(points, alphas, palette)
        misses = points - palette.points[groups]
        errors = dot(misses, misses) * samples.counts
        is_free = groups < len(colors)
        moved = means(samples.where(is_free), groups[is_free], premultiplied).colors
        if unused := len(colors) - len(moved):  # these start again where the error is largest
            moved = np.vstack([moved, samples.colors[np.argsort(-errors, kind="stable")[:unused]]])
        if np.array_equal(moved, colors):
            break
        colors = moved
    return _Fit(colors=colors, running_error=np.cumsum(errors))


def _relocated(colors: Colors, fixed: Colors, samples: Histogram, premultiplied: bool) -> Colors:
    """K-means never moves a colour far, and one bad colour spoils a small palette. So others are tried."""
    best = _refined(colors, fixed, samples, premultiplied, _TRIAL_ROUNDS)
    for trial in range(1, _TRIALS + 1):
        # Multiples of the golden ratio spread the trials evenly over the error, with no random numbers.
        place = np.searchsorted(best.running_error, trial * 0.618034 % 1 * best.running_error[-1])
        changed = best.colors.copy()
        changed[trial % len(changed)] = samples.colors[place]
        fit = _refined(changed, fixed, samples, premultiplied, _TRIAL_ROUNDS)
        if fit.running_error[-1] < best.running_error[-1]:
            best = fit
    return best.colors


def _split_into(count: int, points: Points, weights: NDArray[np.int64]) -> Indices:
    """The group of each point."""
    groups = np.zeros(len(points), np.intp)
    splits = [_best_split(0, np.arange(len(points)), points, weights)]
    for new_group in range(1, count):
        split = heappop(splits)
        if split.loss == 0:
            break
        groups[split.upper] = new_group
        heappush(splits, _best_split(split.group, split.lower, points, weights))
        heappush(splits, _best_split(new_group, split.upper, points, weights))
    return groups


def _best_split(group: int, members: Indices, points: Points, weights: NDArray[np.int64]) -> _Split:
    """Tries every cut across each of the four axes."""
    best = _Split(0, group, members, members[:0])
    if len(members) < 2:
        return best
    for axis in range(4):
        order = members[np.argsort(points[members, axis], kind="stable")]
        sizes = np.cumsum(weights[order], dtype=np.float64)[:, None]
        sums = np.cumsum(points[order] * weights[order, None], axis=0)
        below, above = sizes[:-1], sizes[-1] - sizes[:-1]
        gaps = sums[:-1] / below - (sums[-1] - sums[:-1]) / above
        losses = -dot(gaps, gaps) * (below * above / sizes[-1]).ravel()
        last = int(losses.argmin())
        if losses[last] < best.loss:
            best = _Split(float(losses[last]), group, order[: last + 1], order[last + 1 :])
    return best
