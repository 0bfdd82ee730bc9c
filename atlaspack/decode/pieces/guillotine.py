"""The cheapest way to cut a grid into rectangles, each cut running right through what it divides.

This is dynamic programming over all rectangles of the grid, for a batch of grids at once. `costs` says, by
rectangle and grid, what a rectangle costs as one piece. One that costs nothing is empty, and is not a piece.
"""

import numpy as np

from atlaspack.decode.pieces.canvas import Array
from atlaspack.decode.pieces.rectangles import Rectangles, rectangles_of

_IMPOSSIBLE = (1 << 15) - 1  # two of them still fit 16 bits
_SMALL = 4  # cells along a side; a grid this small is quick as it is


def cheapest_pieces(costs: Array, caps: Array, rectangles: Rectangles) -> Array:
    """The grid and the rectangle of every piece, as two rows. No grid has more pieces than its cap."""
    # Half the bits take half the time. Costs are rounded up, so that none becomes nothing.
    shift = max(0, int(costs.max()).bit_length() - 14)
    costs = (-(-costs >> shift) if shift else costs).astype(np.uint16)
    pieces = _without_cap(costs, rectangles)
    is_over = np.bincount(pieces[0], minlength=len(caps)) > caps
    if not is_over.any():
        return pieces
    # Counting pieces is many times slower, so it is done on a coarser grid, of the lines that proved useful.
    over = np.flatnonzero(is_over)
    side = max(_SMALL, (rectangles.side + int(caps[over].max())) // 2 - 2)
    coarse = rectangles_of(min(rectangles.side, side))
    originals = _coarsened(pieces, over, rectangles, coarse)
    grid, rectangle = _within_cap(costs[originals, over], caps[over], coarse)
    return np.hstack([pieces[:, ~is_over[pieces[0]]], [over[grid], originals[rectangle, grid]]])


def _without_cap(costs: Array, rectangles: Rectangles) -> Array:
    least = costs.copy()
    for rows, first, second in rectangles.tiers:
        both = least.take(first, axis=0)
        both += least.take(second, axis=0)
        np.minimum(least[rows], both.min(axis=0), out=least[rows])
    grid = np.arange(costs.shape[1])
    rectangle = np.full_like(grid, rectangles.whole)
    pieces = []
    while len(grid):
        cost = least[rectangle, grid]
        is_cut = cost < costs[rectangle, grid]
        pieces.append(np.stack([grid, rectangle])[:, ~is_cut & (cost > 0)])
        grid, halves = grid[is_cut], rectangles.halves[:, rectangle[is_cut]]
        way = np.add(*least.take(halves * least.shape[1] + grid[:, None])).argmin(axis=1)
        grid, rectangle = np.tile(grid, 2), halves[:, np.arange(len(way)), way].ravel()
    return np.hstack(pieces)


def _coarsened(pieces: Array, grids: Array, fine: Rectangles, coarse: Rectangles) -> Array:
    """For each rectangle of the coarse grids, its number in the fine ones."""
    left, top, right, bottom = fine.edges[:, pieces[1]]
    kept = []
    for starts, ends, length in ((left, right, bottom - top), (top, bottom, right - left)):
        use = np.zeros((pieces[0].max() + 1, fine.side + 1), np.intp)
        np.add.at(use, (pieces[0], starts), length)
        np.add.at(use, (pieces[0], ends), length)
        use[:, [0, -1]] = use.max() + 1
        kept.append(np.sort(np.argsort(-use[grids], kind="stable")[:, : coarse.side + 1]).T)
    xs, ys = kept
    left, top, right, bottom = coarse.edges
    originals: Array = fine.numbers[xs[left], ys[top], xs[right], ys[bottom]]
    return originals


def _within_cap(costs: Array, caps: Array, rectangles: Rectangles) -> Array:
    counts = np.arange(caps.max() + 1)
    least = np.stack([costs] * len(counts))  # with at most so many pieces
    least[0, costs > 0] = _IMPOSSIBLE
    for rows, first, second in rectangles.tiers:
        firsts, seconds = least.take(first, axis=1), least.take(second, axis=1)
        both = firsts[0] + seconds
        for count in range(1, len(counts)):
            np.minimum(both[count:], firsts[count] + seconds[:-count], out=both[count:])
        np.minimum(least[:, rows], both.min(axis=1), out=least[:, rows])
    grid, allowed = np.arange(len(caps)), caps
    rectangle = np.full_like(grid, rectangles.whole)
    pieces = []
    while len(grid):
        cost = least[allowed, rectangle, grid]
        is_cut = cost < costs[rectangle, grid]
        pieces.append(np.stack([grid, rectangle])[:, ~is_cut & (cost > 0)])
        grid, allowed, halves = grid[is_cut], allowed[is_cut], rectangles.halves[:, rectangle[is_cut]]
        share = np.minimum(counts[:, None], allowed)  # of the first half, by choice and grid
        both = least[share[..., None], halves[0], grid[:, None]]
        both += least[(allowed - share)[..., None], halves[1], grid[:, None]]
        choice, each = both.min(axis=2).argmin(axis=0), np.arange(len(grid))
        rectangle, taken = halves[:, each, both[choice, each].argmin(axis=1)].ravel(), share[choice, each]
        grid, allowed = np.tile(grid, 2), np.concatenate([taken, allowed - taken])
    return np.hstack(pieces)
