"""Where a drawn page differs from the same page of the last build."""

import re
from functools import partial

from PIL import ImageChops

from atlaspack.imaging.drawing import Band, Drawing, Tile
from atlaspack.imaging.last_page import LastPage
from atlaspack.imaging.pixels import view_of
from atlaspack.util.geometry import Rect
from atlaspack.util.parallel import map_in_threads

_RUN = re.compile(rb"\x01(?:\x00{0,16}\x01)*")  # small gaps are bridged, to keep the areas few


def with_exact_changes(page: Drawing, workers: int) -> Drawing:
    """Narrows `changed` from where tiles came and went to where the pixels differ.

    So a sheet with one repainted cell, or a file that was only saved again, costs no more than it must.
    """
    if page.old is None or not page.changed:
        return page
    spans = {(area.y, area.y + area.h) for area in page.changed}
    bands = [b for b in page.bands() if any(top < b.bottom and b.top < bottom for top, bottom in spans)]
    repacked = _repacked_rows(page, page.old, bands)
    bands = [band for band in bands if band.top not in repacked]
    found = map_in_threads(partial(_differences, page, page.old), bands, workers)
    changed = [*repacked.values(), *(area for areas in found for area in areas)]
    if page.size != page.old.size:
        last = min(page.size.h, page.old.size.h) - 1
        changed.append(Rect(0, last, page.size.w, page.size.h - last))
    return page._replace(changed=changed)


def _repacked_rows(page: Drawing, old: LastPage, bands: list[Band]) -> dict[int, Rect]:
    """The bands in which most tiles have moved, by their top. Comparing them would find nothing to keep."""

    def count_moved(tiles: list[Tile]) -> int:
        return sum(tile.old not in (None, (old, tile.x, tile.y)) for tile in tiles)

    repacked = [band for band in bands if 2 * count_moved(band.tiles) > len(band.tiles)]
    # Equal frames may only have changed places, so one band must prove that the page differs.
    if len(repacked) < 2 or (page.size == old.size and not _differences(page, old, repacked[-1])):
        return {}
    return {top: Rect(0, top, page.size.w, bottom - top) for top, bottom, _ in repacked}


def _differences(page: Drawing, old: LastPage, band: Band) -> list[Rect]:
    new = page.draw_rgba(band)
    before = view_of(old.pixels_in(Rect(0, band.top, *new.size)), "RGBA", new.size)
    difference = ImageChops.difference(new, before)
    if not (bounds := difference.getbbox(alpha_only=False)):
        return []
    _, top, _, bottom = bounds
    columns = bytes(difference.getprojection()[0])
    return [Rect(run.start(), band.top + top, len(run[0]), bottom - top) for run in _RUN.finditer(columns)]
