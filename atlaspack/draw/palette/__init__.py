"""One palette for all pages: the exact one, a given one, or the nearest with a given number of colours."""

from atlaspack import lazy
from atlaspack.config.settings import Settings
from atlaspack.draw.palette.exact import colors_of, exact_pages, too_many_colors
from atlaspack.draw.palette.files import parse_palette
from atlaspack.draw.palette.given import given_pages
from atlaspack.draw.palette.indexed import MAX_COLORS, IndexedPages, tile_sources
from atlaspack.imaging.drawing import Drawing
from atlaspack.records import DecodedFrames, InputFile, Layout


def index_pages(
    pages: list[Drawing],
    frames: DecodedFrames,
    layout: Layout,
    settings: Settings,
    palette_file: InputFile | None,
) -> IndexedPages:
    sources = tile_sources(frames, layout)
    if palette_file:
        return given_pages(pages, sources, parse_palette(palette_file), settings.alpha)
    if colors := colors_of(pages, settings.colors or MAX_COLORS):
        return exact_pages(pages, colors)
    if settings.colors is None:
        raise too_many_colors(pages)
    premultiplied = settings.alpha == "premultiply"
    return lazy.reduced.reduced_pages(
        pages, sources, settings.colors, premultiplied=premultiplied, dither=settings.dither
    )
