"""The records and helpers that all three ways of indexing pages share."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from atlaspack.imaging.drawing import Drawing, Tile
from atlaspack.records import DecodedFrames, Layout, Place
from atlaspack.util.geometry import Rect

Color = bytes  # RGBA
TRANSPARENT = bytes(4)
MAX_COLORS = 256


class IndexedPages(NamedTuple):
    pages: list[Drawing]
    note: str


class GivenPalette(NamedTuple):
    name: str  # of its file, for messages
    colors: list[Color]


class TileSource(NamedTuple):
    """The frame that a tile shows. If several frames share the tile, this is the first."""

    frame: str
    rectangle: Rect  # on the page, with a piece's ring but without the extrusion
    rotated: bool
    offset: tuple[int, int]  # in the untrimmed frame


def tiles_of(pages: list[Drawing]) -> Iterator[Tile]:
    return (tile for page in pages for tile in page.tiles)


def tile_sources(decoded: DecodedFrames, layout: Layout) -> list[TileSource]:
    """For errors and for dithering, in the order of `tiles_of`."""
    sources: dict[Place, TileSource] = {}
    for frame, places, pieces in zip(decoded.frame_sources, layout.places, decoded.pieces, strict=True):
        for place, piece in zip(places, pieces, strict=True):
            ring = decoded.sprites[piece.sprite].ring
            left, top = (piece.crop.x, piece.crop.y) if piece.crop else (0, 0)  # the tile is the whole sprite
            source = TileSource(
                frame=frame.name,
                rectangle=place.rectangle.grown(ring),
                rotated=place.rotated,
                offset=(piece.offset[0] - left - ring, piece.offset[1] - top - ring),
            )
            sources.setdefault(place, source)
    return [sources[place] for place in sorted(sources, key=lambda place: place.page)]


def words_of(tile: Tile) -> "memoryview[int]":
    """Each pixel as one number."""
    return memoryview(tile.pixels).cast("I")


def color_of(word: int) -> Color:
    return word.to_bytes(4, sys.byteorder)


def colors_in(entries: bytes) -> list[Color]:
    return [entries[at : at + 4] for at in range(0, len(entries), 4)]


def in_palette_order(colors: set[Color]) -> list[Color]:
    """Transparent comes first, to be the background. Opaque comes last, to keep a PNG's alpha table short."""
    return sorted(colors, key=lambda color: (color[3], color))


def shows_background(page: Drawing) -> bool:
    """Whether any pixel of the page lies under no tile."""
    if sum(tile.size[0] * tile.size[1] for tile in page.tiles) < page.size.area:
        return True
    bare = [(1 << page.size.w) - 1] * page.size.h  # a bit for each pixel
    for tile in page.tiles:
        columns = (1 << tile.x + tile.size[0]) - (1 << max(0, tile.x))
        for row in range(max(0, tile.y), min(page.size.h, tile.y + tile.size[1])):
            bare[row] &= ~columns
    return any(bare)


def looked_up(pages: list[Drawing], palette: Sequence[Color], index_of: Mapping[Color, int]) -> list[Drawing]:
    """The pages with each pixel replaced by its index."""
    index_of_word = {int.from_bytes(color, sys.byteorder): index for color, index in index_of.items()}

    def indexed(tile: Tile) -> Tile:
        return tile._replace(pixels=bytes(map(index_of_word.__getitem__, words_of(tile))))

    return [page._replace(tiles=list(map(indexed, page.tiles)), palette=b"".join(palette)) for page in pages]
