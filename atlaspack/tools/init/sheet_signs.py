"""What one file's pixels and name say about how to cut it."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from atlaspack.config.rules import Grid
from atlaspack.errors import MAX_FRAMES_IN_FILE
from atlaspack.plan.sheets.cells import grid_cells
from atlaspack.plan.sheets.find_grid import art_of, guess_grids, is_opaque, may_be_sheet
from atlaspack.plan.sheets.guesses import Array, Guess, cells_of
from atlaspack.plan.sheets.names import cell_in_name, is_named_as_tiles
from atlaspack.tools.init.scattered import Scattered, scattered
from atlaspack.util.geometry import Size

_LEAST_NAMED_CELL = 8  # px; smaller numbers count tiles or frames, as in door_2x3
_MOST_LINES = 32  # of a cell, that are compared
_MIRROR = 0.7  # a mirrored row differs this much less from the flipped row than from the row itself
# By the number of rows and the two that mirror each other. Four rows are as in RPG Maker, or as in LPC.
_FACINGS = {
    (2, 0, 1): ("left", "right"),
    (4, 1, 2): ("down", "left", "right", "up"),
    (4, 1, 3): ("up", "left", "down", "right"),
}


class SheetSigns(NamedTuple):
    grids: list[Grid]  # the likely ones, from the best down
    frames: int  # by the best
    is_sure: bool  # of the best
    is_tileset: bool = False
    is_band: bool = False  # art runs through it from end to end, as in a strip of water
    scattered: Scattered | None = None  # only looked for where no grid is likely

    @property
    def sure(self) -> Grid | None:
        return self.grids[0] if self.is_sure else None


def sheet_signs(image: Image.Image, name: str) -> SheetSigns | None:
    """None for most single pictures."""
    size = Size(*image.size)
    cell = cell_in_name(name, size)
    if not (cell or may_be_sheet(image)):
        return None
    art, has_tile_name, is_tileset = art_of(image), is_named_as_tiles(name), False
    guesses = guess_grids(image, art)
    if cell and min(cell) >= _LEAST_NAMED_CELL and size.area // cell.area <= MAX_FRAMES_IN_FILE:
        named = Guess(Grid(cell=cell), size.w // cell.w, size.h // cell.h, is_likely=True)
        # With as many columns as rows, it may be one picture that was enlarged.
        is_sure = named.columns != named.rows or any(guess.grid == named.grid for guess in guesses)
        fills_cells = (cells_of(np.asarray(image), named)[..., 3] == 255).all((2, 3)).mean() > 0.5
        is_tileset = has_tile_name or bool(fills_cells and (art[:, :, 3] > 0).mean() > 0.8)
        is_sure = is_sure or (has_tile_name and named.columns > 2)
        if is_sure or not (guesses and guesses[0].is_sure):
            guesses = [named._replace(is_sure=is_sure)]
    likely = [guess for guess in guesses if guess.is_likely]
    if likely and has_tile_name:
        is_tileset = True
    thickness = art[:, :, 3].sum(int(size.h > size.w), dtype=np.int32)
    return SheetSigns(
        grids=[guess.grid if is_tileset else _with_rows_named(guess, art, image) for guess in likely],
        frames=likely[0].columns * likely[0].rows if likely else 1,
        is_sure=bool(likely) and likely[0].is_sure,
        scattered=None if likely or has_tile_name else scattered(art, name),
        is_tileset=is_tileset,
        is_band=bool(2 * thickness.min() > thickness.mean()),
    )


def _with_rows_named(guess: Guess, art: Array, image: Image.Image) -> Grid:
    grid = guess.grid
    needs_key = is_opaque(image)
    if needs_key and grid_cells(Size(*image.size), grid).remainders:  # without a key, that would be lost art
        grid = grid._replace(columns=guess.columns, rows=guess.rows)
    if guess.rows == 1 or guess.columns == 1:
        return grid
    cells = cells_of(art, guess)
    rows = int(np.flatnonzero(cells[..., 3].any((1, 2, 3))).max(initial=0)) + 1
    for (count, one, other), facings in _FACINGS.items():
        if count == rows and _mirror_each_other(cells[one], cells[other]):
            return grid._replace(row_names=facings, rows_are="orientations")
    if needs_key:  # its blank rows are only blank with the key
        rows = guess.rows
    return grid._replace(row_names=tuple(f"row{n + 1}" for n in range(rows))) if rows > 1 else grid


def _mirror_each_other(one: Array, other: Array) -> bool:
    """Rendered sprites are lit from one side, and may be a few pixels off, so this is not exact."""
    step = -(-one.shape[1] // _MOST_LINES)
    first, second = (row[:, ::step].mean(0, dtype=np.float32) for row in (one, other))
    reach = first.shape[1] // 8
    shifts = {round(reach * n / 4) for n in range(-4, 5)}

    def distance(picture: Array) -> float:
        return min(float(np.abs(first - np.roll(picture, x, 1)).sum()) for x in shifts)

    flipped = distance(second[:, ::-1])
    return flipped < _MIRROR * distance(second) and flipped < first.sum() / 2
