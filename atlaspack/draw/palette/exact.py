"""A palette of just the colours that the pages have."""

from atlaspack.draw.palette.indexed import (
    MAX_COLORS,
    TRANSPARENT,
    Color,
    IndexedPages,
    color_of,
    in_palette_order,
    looked_up,
    shows_background,
    tiles_of,
    words_of,
)
from atlaspack.errors import AtlasError
from atlaspack.imaging.drawing import Drawing
from atlaspack.imaging.pixels import view_of


def colors_of(pages: list[Drawing], limit: int) -> set[Color] | None:
    """The colours of the pages, or None as soon as they exceed the limit."""
    colors = {TRANSPARENT} if any(map(shows_background, pages)) else set()
    for tile in tiles_of(pages):
        counted = view_of(tile.pixels, "RGBA", tile.size).getcolors(limit)
        if counted is None:
            return None
        colors.update(bytes(color) for _, color in counted)  # type: ignore[arg-type]
        if len(colors) > limit:
            return None
    return colors


def exact_pages(pages: list[Drawing], colors: set[Color]) -> IndexedPages:
    palette = in_palette_order(colors)
    index_of = {color: index for index, color in enumerate(palette)}
    return IndexedPages(looked_up(pages, palette, index_of), f"one exact palette of {len(palette)} colours")


def too_many_colors(pages: list[Drawing]) -> AtlasError:
    words = {0} if any(map(shows_background, pages)) else set()
    for tile in tiles_of(pages):
        words.update(words_of(tile))
    problem = (
        f"the frames have {len(words):,} colours, transparent included, but a palette holds {MAX_COLORS}"
    )
    hidden = sum(color_of(word)[3] == 0 for word in words) - 1
    if hidden > 0:
        problem += f"; {hidden:,} lie under zero alpha, and --alpha clear drops those"
    return AtlasError(f"--indexed: {problem}; use --colors {MAX_COLORS} to reduce them, which is lossy")
