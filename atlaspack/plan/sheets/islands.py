"""The sprites that lie scattered on a sheet, for regions = "auto". Errors name no file."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from atlaspack.errors import MAX_FRAMES_IN_FILE, AtlasError
from atlaspack.plan.sheets.guesses import Array
from atlaspack.records import PackedPiece
from atlaspack.util.geometry import Rect

DEFAULT_GAP = 1


class Island(NamedTuple):
    area: Rect
    pieces: tuple[PackedPiece, ...]  # its own pixels, but only where its area shows some of another island


class _Runs(NamedTuple):
    """The stretches of visible pixels, row by row. Each ends at the index after its last pixel."""

    starts: Array
    ends: Array
    stride: int  # more than the width, so that the end of a row does not touch the start of the next


def islands_in(image: Image.Image, gap: int = DEFAULT_GAP) -> list[Island]:
    """In reading order. Pixels with at most `gap` clear ones between them are of one island."""
    visible = np.asarray(image.getchannel("A")) > 0
    own, grown = _runs(visible), _runs(_grown(_grown(visible, gap).T, gap).T)
    roots, labels = np.unique(_joined(grown), return_inverse=True)
    if len(roots) > MAX_FRAMES_IN_FILE:
        raise AtlasError(
            f'regions = "auto" finds {len(roots):,} islands, but the limit is {MAX_FRAMES_IN_FILE:,} frames '
            f"in one file; join them with a gap above {gap}, or split the sheet"
        )
    labels = labels[np.searchsorted(grown.starts, own.starts, "right") - 1]
    rows, lefts = np.divmod(own.starts, own.stride)
    lines = np.stack([lefts, rows, own.ends - own.starts], 1)[np.argsort(labels, kind="stable")]
    by_island = np.split(lines, np.bincount(labels).cumsum())[:-1]
    return _in_reading_order([_island(its_lines, visible) for its_lines in by_island])


def _grown(visible: Array, by: int) -> Array:
    """Downwards, in steps that double."""
    grown, reach = visible.copy(), 0
    while step := min(reach + 1, by - reach):
        grown[step:] |= grown[:-step]
        reach += step
    return grown


def _runs(visible: Array) -> _Runs:
    edges = np.flatnonzero(np.diff(np.pad(visible, ((0, 0), (0, 2))).ravel(), prepend=False))
    return _Runs(starts=edges[::2], ends=edges[1::2], stride=visible.shape[1] + 2)


def _joined(runs: _Runs) -> Array:
    """For each run, the first of all those that it is joined to, corners included."""
    first = np.searchsorted(runs.ends, runs.starts - runs.stride)
    counts = np.searchsorted(runs.starts, runs.ends - runs.stride, "right") - first
    roots = np.arange(len(first))
    lower = roots.repeat(counts)
    upper = np.arange(len(lower)) + (first - counts.cumsum() + counts).repeat(counts)
    while len(lower):  # union-find, on all the pairs that touch at once
        np.minimum.at(roots, np.maximum(lower, upper), np.minimum(lower, upper))
        while not np.array_equal(roots, further := roots[roots]):
            roots = further
        lower, upper = roots[lower], roots[upper]
        lower, upper = lower[lower != upper], upper[lower != upper]
    return roots


def _island(lines: Array, visible: Array) -> Island:
    """Each line is an x, a y and a length."""
    xs, ys, lengths = lines.T
    left, top, right, bottom = map(int, (xs.min(), ys[0], (xs + lengths).max(), ys[-1] + 1))
    is_alone = np.count_nonzero(visible[top:bottom, left:right]) == lengths.sum()
    own = () if is_alone else lines.tolist()
    pieces = tuple(PackedPiece(rectangle=Rect(x, y, w, 1), offset=(x - left, y - top)) for x, y, w in own)
    return Island(area=Rect(left, top, right - left, bottom - top), pieces=pieces)


def _in_reading_order(islands: list[Island]) -> list[Island]:
    """An island whose middle lies below all of a row begins the next."""
    placed, row, bottom = [], 0, 0
    for island in sorted(islands, key=lambda island: island.area.y):
        x, y, _, h = island.area
        row += y + h / 2 > bottom
        bottom = max(bottom, y + h)
        placed.append((row, x, y, island))
    return [island for *_, island in sorted(placed)]
