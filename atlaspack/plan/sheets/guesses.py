"""A guess at a sheet's grid, and the signs that speak for it."""

from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from atlaspack.config.rules import Grid
from atlaspack.errors import MAX_FRAMES_IN_FILE
from atlaspack.util.geometry import Size

Array = NDArray[Any]

LEAST_CELL = 4  # px
LEAST_ART = 6  # px; in smaller cells, a texture looks like frames
MOST_GUESSES = 3


class Guess(NamedTuple):
    grid: Grid  # its cell, margin and spacing
    columns: int
    rows: int
    is_sure: bool = False
    is_likely: bool = False  # worth suggesting, even if it is not sure


class Cuts(NamedTuple):
    """One way to cut a sheet along one axis, and the signs that speak for it."""

    cell: int
    cells: int
    margin: int = 0
    spacing: int = 0
    slack: int = 0  # blank pixels after the last cell and its margin
    is_square: bool = False
    drawn: int = 1  # the cells up to the last that holds art
    likeness: float = 0  # the correlation of each cell with the next
    peak: float = 0  # how much more that is than at other distances
    is_in_step: bool = False  # a slightly longer or shorter cell fits no better
    crossing: float = 0  # the art on the usual cut, as a share of that on the usual line
    worst_crossing: float = 0
    seam: float = 0  # how much more the picture changes at the cuts than beside them

    @property
    def pitch(self) -> int:
        return self.cell + self.spacing

    @property
    def is_plain(self) -> bool:
        return not (self.margin or self.spacing or self.slack)

    @property
    def has_gutters(self) -> bool:
        """Frames may touch here and there."""
        return self.crossing < 0.15 and self.worst_crossing < 0.4

    @property
    def repeats(self) -> bool:
        return self.is_in_step and self.likeness > 0.4 and self.peak > 0.3

    @property
    def has_seams(self) -> bool:
        return self.seam > 2


def guess_of(across: Cuts, down: Cuts, is_sure: bool) -> Guess:
    grid = Grid(
        cell=Size(across.cell, down.cell),
        margin=(across.margin, down.margin),
        spacing=(across.spacing, down.spacing),
    )
    is_sure = bool(is_sure) and across.cells * down.cells <= MAX_FRAMES_IN_FILE
    frames, (short, long) = across.drawn * down.drawn, sorted((across.cell, down.cell))
    signs = [cuts.has_gutters or cuts.repeats for cuts in (across, down) if cuts.cells > 1]
    is_likely = (
        all(signs) and short >= LEAST_ART and long <= 3 * short and frames > (1 if long == short else 3)
    )
    return Guess(grid, across.cells, down.cells, is_sure=is_sure, is_likely=is_sure or bool(is_likely))


def cells_of(pixels: Array, guess: Guess) -> Array:
    """A view that is indexed by row, column, y and x, and then by any channel."""
    assert guess.grid.cell
    (w, h), (left, top), (across, down) = guess.grid.cell, guess.grid.margin, guess.grid.spacing
    windows = np.moveaxis(sliding_window_view(pixels, (h, w), (0, 1)), (-2, -1), (2, 3))
    return windows[top :: h + down, left :: w + across][: guess.rows, : guess.columns]


def colors_of(pixels: Array) -> Array:
    return pixels.view("<u4")[:, :, 0]


def commonest(colors: Array) -> tuple[int, float]:
    values, counts = np.unique(colors, return_counts=True)
    return int(values[counts.argmax()]), counts.max() / colors.size
