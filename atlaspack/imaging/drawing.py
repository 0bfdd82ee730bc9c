"""A page as tiles of pixels. It is drawn a band of rows at a time, so it is never in memory whole."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from PIL import Image

from atlaspack.imaging.bleed import with_bled_edges
from atlaspack.imaging.last_page import LastPage, decode_bands
from atlaspack.imaging.pixels import Paste, Pixels, apply_palette, pasted_rows, pixels_of, view_of
from atlaspack.util.files import digest_of
from atlaspack.util.geometry import Rect, Size
from atlaspack.util.parallel import map_in_threads

_BAND_BYTES = 1 << 20  # small enough to share among threads, large enough to compress well
_ENOUGH_BANDS = 24  # a page with more gets bands of twice the size, which cut through fewer tiles
_FEWEST_ROWS = 16


class Tile(NamedTuple):
    """A sprite's pixels as they lie on the page."""

    x: int
    y: int
    size: tuple[int, int]
    pixels: Pixels  # empty if they are on an old page
    old: tuple[LastPage, int, int] | None = None  # that page, and the tile's corner on it
    margin: int = 0  # so many pixels on each side are not in `pixels`, and are left for the bleed

    def loaded(self) -> "Tile":
        if not self.old:
            return self
        page, x, y = self.old
        return Tile(x=self.x, y=self.y, size=self.size, pixels=page.pixels_in(Rect(x, y, *self.size)))


class Band(NamedTuple):
    top: int
    bottom: int
    tiles: list[Tile]


class Drawing(NamedTuple):
    size: Size
    tiles: list[Tile]
    palette: bytes | None = None  # RGBA entries, where the tiles hold indices
    hidden_colors_matter: bool = False  # whether the colour under zero alpha is part of the result
    is_data: bool = False  # a companion's page: its channels are not colours, and nothing may alter them
    bleeds: bool = False  # whether drawing gives each tile's edge colours to the transparent pixels beside it
    background: int = 0  # the index where no tile lies
    palette_is_given: bool = False  # by the user, so that its order and unused entries are part of the result
    old: LastPage | None = None  # the last build's page of the same name and width
    changed: list[Rect] | None = None  # with that: all the areas where this one may differ from it

    def loaded(self, workers: int) -> "Drawing":
        """With pixels in every tile."""
        decode_bands([(tile.old[0], tile.old[2], tile.size[1]) for tile in self.tiles if tile.old], workers)
        return self._replace(tiles=[tile.loaded() for tile in self.tiles])

    def with_bled_tiles(self) -> "Drawing":
        """For those who work on the tiles' pixels, and not on the drawn page."""
        if not (self.bleeds and self.tiles):
            return self
        left, top = min(tile.x for tile in self.tiles), min(tile.y for tile in self.tiles)
        moved = [tile._replace(x=tile.x - left, y=tile.y - top) for tile in self.tiles]
        areas = [Rect(tile.x, tile.y, *tile.size) for tile in moved]
        size = Size(max(x + w for x, _, w, _ in areas), max(y + h for _, y, _, h in areas))
        image = _bled(moved, size, 0)  # with what hangs over the page's edges
        tiles = [Tile(t.x, t.y, t.size, pixels_of(image, a)) for t, a in zip(self.tiles, areas, strict=True)]
        return self._replace(tiles=tiles, bleeds=False)

    def digest(self, workers: int) -> str:
        """A hash of all that is drawn, and of where the tiles lie."""
        bands = map_in_threads(lambda band: digest_of(self.draw_rows(*band)), self.bands(), workers)
        areas = sorted([(tile.y, tile.x, *tile.size) for tile in self.tiles])
        return digest_of(repr((*self.size, self.palette, areas, bands)).encode())

    def bands(self) -> list[Band]:
        """Their height follows from the width, so a page that grows downwards keeps its bands."""
        is_large = 4 * self.size.area > _ENOUGH_BANDS * _BAND_BYTES
        rows = min(self.size.h, max(_FEWEST_ROWS, (_BAND_BYTES << is_large) // (4 * self.size.w)))
        bands = [Band(top, min(top + rows, self.size.h), []) for top in range(0, self.size.h, rows)]
        for tile in self.tiles:
            for band in bands[max(0, tile.y) // rows : (tile.y + tile.size[1] - 1) // rows + 1]:
                band.tiles.append(tile)
        return bands

    def draw_rows(self, top: int, bottom: int, tiles: list[Tile], lead: int = 0) -> bytearray:
        """These rows, in the tiles' mode, each after `lead` zero bytes."""
        mode = "L" if self.palette else "RGBA"
        size, under = (self.size.w, bottom - top), list[Paste]()
        if self.background:
            under.append((Image.new(mode, size, self.background), (0, 0), None))
        if self.bleeds and (new := [tile for tile in tiles if not tile.old]):  # old ones are bled already
            above = max(0, top - 1)
            rows = Size(self.size.w, min(bottom + 1, self.size.h) - above)
            under.append((_bled(new, rows, above), (0, above - top), None))
            tiles = [tile for tile in tiles if tile.old]
        return pasted_rows(mode, size, chain(under, _pastes(tiles, mode, top, bottom)), lead)

    def draw_rgba(self, band: Band | None = None) -> Image.Image:
        """The band, or else the whole page."""
        top, bottom, tiles = band or Band(0, self.size.h, self.tiles)
        rows, size = self.draw_rows(top, bottom, tiles), (self.size.w, bottom - top)
        if self.palette:
            return apply_palette(Image.frombytes("P", size, rows), self.palette)
        return view_of(rows, "RGBA", size)


def _bled(tiles: list[Tile], size: Size, top: int) -> Image.Image:
    """A tile without a margin is walled in, so that no tile ever takes a colour from the next."""
    image = Image.new("RGBA", size)
    for paste in _pastes(tiles, "RGBA", top, top + size.h):
        image.paste(*paste)
    return with_bled_edges(image, [Rect(t.x, t.y - top, *t.size) for t in tiles if not t.margin])


def _pastes(tiles: list[Tile], mode: str, top: int, bottom: int) -> Iterator[Paste]:
    for tile in tiles:
        if tile.old:  # only these rows of it, so that the old page's other bands need not be decoded
            (page, x, y), (w, h) = tile.old, tile.size
            start, end = max(top, tile.y), min(bottom, tile.y + h)
            yield from page.pastes(Rect(x, y + start - tile.y, w, end - start), (tile.x, start - top))
        else:
            (w, h), margin = tile.size, tile.margin
            image = view_of(tile.pixels, mode, (w - 2 * margin, h - 2 * margin))
            yield image, (tile.x + margin, tile.y + margin - top), None
