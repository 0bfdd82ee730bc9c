"""Where the tiles lie on a tileset's page. Tile engines know one margin and one spacing, for both directions.

Each tile is extruded into its half of the spacing, so that a filter or an encoder meets only its own colours:

    |a AAAA a|b BBBB b|        tiles of 4 px, a margin of 1 and a spacing of 2
"""

from collections.abc import Iterator
from typing import NamedTuple

from atlaspack.building.layout.page_rules import page_rules_of
from atlaspack.building.layout.spacing import alignment_of
from atlaspack.config.settings import Settings
from atlaspack.pack.problem import PageRules
from atlaspack.records import TileGrid
from atlaspack.util.geometry import Size, round_up


class TilePage(NamedTuple):
    grid: TileGrid
    size: Size


def tile_page(tile: Size, columns: int, rows: int, extrude: int, settings: Settings) -> TilePage:
    """The tightest grid, on the smallest page that the settings allow. That page may exceed the largest."""
    align, texel = alignment_of(settings), 1 << settings.mip_levels
    half = max(extrude, -(-settings.padding // 2))
    if settings.mip_levels:
        # Filtering reads one texel beyond the last one that holds a part of the tile.
        half = max(round_up(half, texel), 2 * texel if tile.w % texel or tile.h % texel else texel)
    if (tile.w - tile.h) % align:
        spacing = 2 * half + align  # no one spacing aligns both, so a whole block lies between two tiles
    else:
        spacing = round_up(tile.w + 2 * half, align) - tile.w
        half = spacing // 2 // texel * texel
    grid = TileGrid(
        tile=tile,
        columns=columns,
        rows=rows,
        margin=round_up(settings.border, align) + half,
        spacing=spacing,
        extrude=half if extrude else 0,
    )
    return _on_page(grid, grid.margin, _rules_of(settings))


def without_spare_columns(tight: TilePage, settings: Settings) -> TilePage | None:
    """Spreads the tiles over a page that is wider than they are. None if no page is then large enough.

    Tiled numbers the tiles by the columns that fit the page, so room for one more would change the numbers.
    """
    if tight.grid.columns_in(tight.size.w) == tight.grid.columns:
        return tight
    return min(_spread(tight.grid, settings), key=_preference, default=None)


def has_far_margin(page: TilePage) -> bool:
    """Some loaders take the margin off both sides before they count."""
    return all(
        length + page.grid.margin <= side for length, side in zip(page.grid.end, page.size, strict=True)
    )


def fits_largest_page(page: TilePage, settings: Settings) -> bool:
    return _holds(page_rules_of(settings).largest, page.size)


def _spread(tight: TileGrid, settings: Settings) -> Iterator[TilePage]:
    """For each spacing, the smallest margin that leaves no room for another column."""
    align, rules = alignment_of(settings), _rules_of(settings)
    for spacing in range(tight.spacing, rules.largest.w, align):
        grid = tight._replace(spacing=spacing)
        if not _holds(rules.largest, (size := _on_page(grid, tight.margin, rules).size)):
            return
        too_wide = size.w - grid.end.w - spacing - grid.tile.w + 1
        grid = grid._replace(margin=grid.margin + round_up(max(0, too_wide), align))
        for far_margin in (grid.margin, tight.margin):
            page = _on_page(grid, far_margin, rules)
            if _holds(rules.largest, page.size) and grid.columns_in(page.size.w) == grid.columns:
                yield page


def _preference(page: TilePage) -> tuple[int, bool, int]:
    return page.size.area, not has_far_margin(page), page.grid.spacing


def _on_page(grid: TileGrid, far_margin: int, rules: PageRules) -> TilePage:
    needed = Size(grid.end.w + far_margin, grid.end.h + far_margin)
    size = rules.page_for(*needed)
    return TilePage(grid=grid, size=size if _holds(size, needed) else needed)


def _rules_of(settings: Settings) -> PageRules:
    """The margin and the spacing already hold the border and the padding."""
    return page_rules_of(settings)._replace(padding=0, border=0)


def _holds(outer: Size, inner: Size) -> bool:
    return inner.w <= outer.w and inner.h <= outer.h
