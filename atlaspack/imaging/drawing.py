"""A page as tiles of pixels. It is drawn a band of rows at a time, so it is never in memory whole."""

from hashlib import sha256
from typing import NamedTuple

from PIL import Image

from atlaspack.imaging.pixels import apply_palette, pasted_rows, view_of
from atlaspack.util.files import digest_of
from atlaspack.util.geometry import Size

_BAND_BYTES = 1 << 20  # small enough to share among threads, large enough to compress well
_ENOUGH_BANDS = 16  # a page with more gets bands of up to twice the size, which cut through fewer tiles


class Tile(NamedTuple):
    """A sprite's pixels as they lie on the page."""

    x: int
    y: int
    size: tuple[int, int]
    pixels: bytes | bytearray


class Band(NamedTuple):
    top: int
    bottom: int
    tiles: list[Tile]  # with those that reach into the row above, which PNG's filters need


class Drawing(NamedTuple):
    size: Size
    tiles: list[Tile]
    palette: bytes | None = None  # RGBA entries, where the tiles hold indices
    hidden_colors_matter: bool = False  # whether the colour under zero alpha is part of the result
    is_data: bool = False  # a companion's page: its channels are not colours, and nothing may alter them
    background: int = 0  # the index where no tile lies
    palette_is_given: bool = False  # by the user, so that its order and unused entries are part of the result

    def digest(self) -> str:
        """A hash of all that is drawn."""
        state = sha256(repr((*self.size, self.palette)).encode())
        if self.background:
            state.update(repr(self.background).encode())
        for tile in sorted(self.tiles, key=lambda tile: (tile.y, tile.x)):
            state.update(repr((tile.x, tile.y, *tile.size)).encode())
            state.update(tile.pixels)
        return digest_of(state.digest())

    def bands(self) -> list[Band]:
        count = -(-self.size.area * 4 // _BAND_BYTES)
        count = min(count, max(_ENOUGH_BANDS, count // 2))
        rows = max(16, -(-self.size.h // count))
        bands = [Band(top, min(top + rows, self.size.h), []) for top in range(0, self.size.h, rows)]
        for tile in self.tiles:
            for band in bands[max(0, tile.y) // rows : (tile.y + tile.size[1]) // rows + 1]:
                band.tiles.append(tile)
        return bands

    def draw_rows(self, top: int, bottom: int, tiles: list[Tile], lead: int = 0) -> bytearray:
        """These rows, in the tiles' mode, each after `lead` zero bytes."""
        mode = "L" if self.palette else "RGBA"
        pastes = ((view_of(tile.pixels, mode, tile.size), (tile.x, tile.y - top), None) for tile in tiles)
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
