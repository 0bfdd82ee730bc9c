"""Pages in the user's own palette, whose order and unused entries are kept."""

from atlaspack.draw.palette.indexed import (
    MAX_COLORS,
    TRANSPARENT,
    Color,
    GivenPalette,
    IndexedPages,
    TileSource,
    color_of,
    colors_in,
    looked_up,
    shows_background,
    tiles_of,
    words_of,
)
from atlaspack.errors import AtlasError, raise_all
from atlaspack.imaging.drawing import Drawing
from atlaspack.imaging.pixels import view_of
from atlaspack.util.text import counted, some


def given_pages(
    pages: list[Drawing], sources: list[TileSource], given: GivenPalette, alpha: str | None
) -> IndexedPages:
    palette = _as_stored(given.colors, alpha)
    index_of = {color: palette.index(color) for color in palette}
    hidden: set[Color] = set()
    problems = []
    for tile, source in zip(tiles_of(pages), sources, strict=True):
        unlisted = set(map(color_of, set(words_of(tile)))) - index_of.keys()
        hidden.update(color for color in unlisted if color[3] == 0)
        if strays := {color for color in unlisted if color[3]}:
            problems.append(_stray_colors(source, strays, given, alpha))
    raise_all(problems)

    note = f"the pages use the {counted(len(palette), 'colour')} of {given.name}"
    background = next((index for index, color in enumerate(palette) if color[3] == 0), None)
    if background is None and (hidden or any(map(shows_background, pages))):
        if len(palette) == MAX_COLORS:
            raise AtlasError(
                f"{given.name}: has {MAX_COLORS} colours and none is transparent, but the pages have "
                "transparent pixels; remove an entry, or make one transparent"
            )
        background = len(palette)
        palette.append(TRANSPARENT)
        note += f", and a transparent entry at index {background}"
    if hidden - {TRANSPARENT}:
        note += "; colours under zero alpha that it lacks were dropped"
    background = background or 0
    indexed = looked_up(pages, palette, index_of | dict.fromkeys(hidden, background))
    return IndexedPages(
        [page._replace(background=background, palette_is_given=True) for page in indexed], note
    )


def _as_stored(colors: list[Color], alpha: str | None) -> list[Color]:
    """The entries after the same treatment that `--alpha` gave the pixels."""
    if alpha == "premultiply":
        return colors_in(view_of(b"".join(colors), "RGBA", (len(colors), 1)).convert("RGBa").tobytes())
    if alpha == "clear":
        return [color if color[3] else TRANSPARENT for color in colors]
    return list(colors)


def _stray_colors(source: TileSource, strays: set[Color], given: GivenPalette, alpha: str | None) -> str:
    names = [f"#{color.hex() if color[3] < 255 else color[:3].hex()}" for color in sorted(strays)]
    listed = some(names)
    if alpha == "premultiply" and any(color[3] < 255 for color in strays):
        listed += ", premultiplied"
    return (
        f"{source.frame}: has {counted(len(strays), 'colour')} that {given.name} lacks ({listed}); "
        "repaint the frame, or add to the palette"
    )
