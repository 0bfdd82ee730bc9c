"""Finding a sheet's grid from its pixels: by drawn borders, or else by gutters, seams and repetition."""

import numpy as np
from PIL import Image

from atlaspack.config.rules import Grid
from atlaspack.errors import AtlasError
from atlaspack.plan.sheets.axis import Axis
from atlaspack.plan.sheets.borders import ruled_grid
from atlaspack.plan.sheets.cells import grid_text
from atlaspack.plan.sheets.guesses import (
    LEAST_CELL,
    MOST_GUESSES,
    Array,
    Guess,
    colors_of,
    commonest,
    guess_of,
)
from atlaspack.plan.sheets.verdict import grids_along

_LEAST_TILE = 16  # px


def sure_grid(image: Image.Image) -> Grid:
    """For grid = "auto". The error names no file."""
    guesses = guess_grids(image, art_of(image))
    if guesses and guesses[0].is_sure:
        return guesses[0].grid
    best = ", or ".join(f"grid = {grid_text(guess.grid)}" for guess in guesses)
    advice = (
        f"is not sure of the cell; try {best}" if best else "finds no cells; give grid = { cell = [w, h] }"
    )
    raise AtlasError(f'grid = "auto" {advice}, or keep the file whole with grid = false')


def may_be_sheet(image: Image.Image) -> bool:
    """A quick test that most single sprites fail: they are not long, and are in one piece."""
    left, top, right, bottom = box = image.getbbox() or (0, 0, 0, 0)
    short, long = sorted((right - left, bottom - top))
    if long < 2 * LEAST_CELL:
        return False
    alpha = image.getchannel("A").crop(box)
    if long >= 1.8 * short and max(image.size) >= 1.8 * min(image.size):
        return True
    for line in alpha.getprojection():
        parts = sorted(map(len, filter(None, bytes(line).split(b"\0"))))
        if len(parts) > 3 or (len(parts) > 1 and 3 * parts[-2] > parts[-1]):
            return True
    # It fills its canvas, so it may have borders, a colour key, or many frames that touch.
    return (right - left, bottom - top) == image.size and (
        long >= 256 or 0 not in alpha.crop((0, 0, alpha.width, 1)).tobytes()
    )


def guess_grids(image: Image.Image, art: Array) -> list[Guess]:
    """The best comes first, and only that one can be sure. `art` is what `art_of` gives."""
    # A drawn line runs from edge to edge, so it crosses the top row or the left column.
    edges = (image.crop(box).getchannel("A") for box in ((0, 0, image.width, 1), (0, 0, 1, image.height)))
    if any(255 in edge.tobytes() for edge in edges) and (ruled := ruled_grid(np.asarray(image))):
        return [ruled]
    if min(image.size) < LEAST_CELL or not art[:, :, 3].any():
        return []
    axes, guesses = [Axis(art), Axis(art.transpose(1, 0, 2))], []
    for is_upright in sorted((False, True), key=lambda upright: upright != (image.height > image.width)):
        found = list(grids_along(axes[is_upright], axes[not is_upright]))
        guesses += [guess_of(*((b, a) if is_upright else (a, b)), is_sure) for a, b, is_sure in found]
        if found and found[0][2]:
            break
    if is_opaque(image) and (art[:, :, 3] > 0).mean() > 0.6:  # its rows may be those of a wall
        guesses = [_doubted(guess) if min(guess.columns, guess.rows) > 1 else guess for guess in guesses]
    guesses.sort(key=lambda guess: not guess.is_sure)
    distinct = {guess.grid: guess for guess in reversed(guesses)}
    return [distinct[grid] for grid in dict.fromkeys(guess.grid for guess in guesses)][:MOST_GUESSES]


def _doubted(guess: Guess) -> Guess:
    is_large = min(guess.grid.cell or [0]) >= _LEAST_TILE
    return guess._replace(is_sure=False, is_likely=guess.is_likely and is_large)


def is_opaque(image: Image.Image) -> bool:
    return image.crop((0, 0, 1, 1)).tobytes()[3] == 255 and image.getchannel("A").getextrema() == (255, 255)


def art_of(image: Image.Image) -> Array:
    """Premultiplied RGBA. In an opaque picture, a colour that has most of the edge is the background."""
    if not is_opaque(image):
        return np.asarray(image.convert("RGBa"))
    art = np.array(image)
    colors = colors_of(art)
    color, share = commonest(np.concatenate([colors[0], colors[-1], colors[:, 0], colors[:, -1]]))
    if share > 0.4:
        colors[colors == color] = 0
    return art
