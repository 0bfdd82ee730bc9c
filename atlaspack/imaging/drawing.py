"""Pages, as tiles that can be drawn a band at a time."""

from typing import NamedTuple

from PIL import Image

from atlaspack.draw.tiles import Tile, tile_of
from atlaspack.imaging.pixels import canvas_on, view_of
from atlaspack.imaging.readers.pictures import apply_palette
from atlaspack.records import Layout, Piece, Sprite
from atlaspack.util.geometry import Size

_BAND_BYTES = 1 << 20  # small enough for the cache and to share out, large enough to compress well


class Band(NamedTuple):
    top: int
    bottom: int
    tiles: list[Tile]  # with those that reach into the row above, which PNG's filters need


class Drawing(NamedTuple):
    size: Size
    tiles: list[Tile]
    palette: bytes | None = None  # RGBA entries, where the tiles hold indices; the first is the background

    def bands(self) -> list[Band]:
        count = -(-self.size.area * 4 // _BAND_BYTES)
        rows = max(16, -(-self.size.h // count))
        bands = [Band(top, min(top + rows, self.size.h), []) for top in range(0, self.size.h, rows)]
        for tile in self.tiles:
            for band in bands[max(0, tile.y) // rows : (tile.y + tile.size[1]) // rows + 1]:
                band.tiles.append(tile)
        return bands

    def draw_rows(self, top: int, bottom: int, tiles: list[Tile], lead: int = 0) -> bytearray:
        """These rows, in the tiles' mode, each after `lead` zero bytes."""
        stride = lead + self.size.w * (1 if self.palette else 4)
        rows = bytearray(stride * (bottom - top) + lead)
        mode = "L" if self.palette else "RGBA"
        canvas = canvas_on(memoryview(rows)[lead:], mode, (self.size.w, bottom - top), stride)
        for x, y, size, pixels in tiles:
            canvas.paste(view_of(pixels, mode, size), (x, y - top))
        return rows

    def draw_rgba(self, band: Band) -> Image.Image:
        rows, size = self.draw_rows(*band), (self.size.w, band.bottom - band.top)
        if self.palette:
            return apply_palette(Image.frombytes("P", size, rows), self.palette)
        return view_of(rows, "RGBA", size)


def drawings(
    layout: Layout, sprites: list[Sprite], pieces: list[tuple[Piece, ...]], layer: int, bleed: int | None
) -> list[Drawing]:
    """One for each page. Layer 0 is the pictures, and the others are their companions."""
    pages = [Drawing(size, []) for size in layout.pages]
    placed = {
        place: piece.sprite
        for row in zip(layout.places, pieces, strict=True)
        for place, piece in zip(*row, strict=True)
    }
    for place, index in placed.items():
        sprite = sprites[index]
        if pixels := sprite.layers[layer] if layer < len(sprite.layers) else None:
            pages[place.page].tiles.append(tile_of(sprite, pixels, place, bleed))
    return pages
