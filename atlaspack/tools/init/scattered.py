"""Telling a sheet of scattered sprites from one picture in several parts, such as a logo or a burst."""

import re
from typing import NamedTuple

import numpy as np
from PIL import Image

from atlaspack.errors import AtlasError
from atlaspack.plan.sheets.guesses import Array
from atlaspack.plan.sheets.islands import islands_in

_LEAST_SPRITE, _MOST_SPRITE = 6, 256  # px a side
_FEW, _MANY = 4, 6  # sprites
_OTHER_COLORS = 30  # of 255: how far the sprites' colours usually lie from their average
_NAMED_AS_SHEET = re.compile(r"sheet|atlas|sprites|items|icons|objects|props", re.IGNORECASE)


class Scattered(NamedTuple):
    sprites: int
    is_sure: bool


def scattered(art: Array, name: str) -> Scattered | None:
    """`art` is premultiplied RGBA."""
    try:
        areas = [island.area for island in islands_in(Image.fromarray(art))]
    except AtlasError:
        return None
    sprites = [area for area in areas if min(area.size) >= _LEAST_SPRITE]
    if len(sprites) < max(_FEW, 0.7 * len(areas)):
        return None
    sums = np.array([art[y : y + h, x : x + w].sum((0, 1), dtype=np.float64) for x, y, w, h in sprites])
    inks = sums[:, 3]
    if inks.max() > 0.6 * inks.sum():
        return None
    # Letters and sparks share their colours. In one line, they may be a word or the frames of a strip.
    colors = 255 * sums[:, :3] / inks[:, None]
    is_varied = np.median(np.abs(colors - colors.mean(0)).max(1)) > _OTHER_COLORS
    is_spread = all(
        max(area[axis] for area in sprites) >= min(area[axis] + area[axis + 2] for area in sprites)
        for axis in (0, 1)
    )
    is_named = bool(_NAMED_AS_SHEET.search(name.rpartition("/")[2]))
    is_clean = len(sprites) >= max(_FEW if is_named else _MANY, 0.9 * len(areas))
    # The parts of a scene are large, or lie far apart.
    is_packed = max(max(area.size) for area in sprites) <= _MOST_SPRITE and (
        4 * sum(area.size.area for area in sprites) > art.shape[0] * art.shape[1]
    )
    is_sure = is_clean and is_spread and (is_named or bool(is_varied and is_packed))
    return Scattered(sprites=len(areas), is_sure=is_sure)
