"""A page as tiles of pixels. It is drawn a band of rows at a time, so it is never in memory whole."""

from collections.abc import Iterator
from hashlib import sha256
from typing import NamedTuple

from PIL import Image

from atlaspack.imaging.last_page import LastPage, decode_bands
from atlaspack.imaging.pixels import Paste, Pixels, apply_palette, pasted_rows, view_of
from atlaspack.util.files import digest_of
from atlaspack.util.geometry import Rect, Size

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
    background: int = 0  # the index where no tile lies
    palette_is_given: bool = False  # by the user, so that its order and unused entries are part of the result
    old: LastPage | None = None  # the last build's page of the same name and width
    changed: list[Rect] | None = None  # with that: all the areas where this one may differ from it

    def loaded(self, workers: int) -> "Drawing":
        """With pixels in every tile."""
        decode_bands([(tile.old[0], tile.old[2], tile.size[1]) for tile in self.tiles if tile.old], workers)
        return self._replace(tiles=[tile.loaded() for tile in self.tiles])

    def digest(self) -> str:
        """A hash of all that is drawn."""
        state = sha256(repr((*self.size, self.palette)).encode())
        if self.background:
            state.update(repr(self.background).encode())
        for tile in sorted(self.tiles, key=lambda tile: (tile.y, tile.x)):
            state.update(repr((tile.x, tile.y, *tile.size)).encode())
            state.update(tile.loaded().pixels)
        return digest_of(state.digest())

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
        pastes = _pastes(tiles, mode, top, bottom)
        size = (self.size.w, bottom - top)
        if self.background:
            return pasted_rows(
                mode, size, [(Image.new(mode, size, self.background), (0, 0), None), *pastes], lead
            )
        return pasted_rows(mode, size, pastes, lead)

    def draw_rgba(self, band: Band | None = None) -> Image.Image:
        """The band, or else the whole page."""
        top, bottom, tiles = band or Band(0, self.size.h, self.tiles)
        rows, size = self.draw_rows(top, bottom, tiles), (self.size.w, bottom - top)
        if self.palette:
            return apply_palette(Image.frombytes("P", size, rows), self.palette)
        return view_of(rows, "RGBA", size)


def _pastes(tiles: list[Tile], mode: str, top: int, bottom: int) -> Iterator[Paste]:
    for tile in tiles:
        if tile.old:  # only these rows of it, so that the old page's other bands need not be decoded
            (page, x, y), (w, h) = tile.old, tile.size
            start, end = max(top, tile.y), min(bottom, tile.y + h)
            yield from page.pastes(Rect(x, y + start - tile.y, w, end - start), (tile.x, start - top))
        else:
            yield view_of(tile.pixels, mode, tile.size), (tile.x, tile.y - top), None
