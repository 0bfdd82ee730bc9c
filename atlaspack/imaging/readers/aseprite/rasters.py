"""The pixels or tiles of a cel, as an RGBA image."""

import zlib
from collections.abc import Callable
from functools import lru_cache
from itertools import product

from PIL import Image

from atlaspack.imaging.pixels import apply_palette, crop, view_of
from atlaspack.imaging.readers.aseprite.document import GREY, INDEXED, NAME, Document, Raster, TileFormat
from atlaspack.imaging.readers.refusals import check_length, damaged
from atlaspack.util.geometry import Rect, Size

_CACHED_TILE_PIXELS = 1 << 22

ToRgba = Callable[[bytes, Size], Image.Image]


def color_reader(document: Document, palette: bytes) -> ToRgba:
    """A function that converts the file's stored pixels to RGBA."""
    keyed = bytearray(palette)
    keyed[4 * document.transparent_index + 3] = 0

    def to_rgba(pixels: bytes, size: Size) -> Image.Image:
        if document.bytes_per_pixel == INDEXED:
            return apply_palette(Image.frombytes("P", size, pixels), keyed)
        if document.bytes_per_pixel == GREY:
            return Image.frombytes("RGBA", size, pixels, "raw", "LA")
        return view_of(pixels, "RGBA", size)

    return to_rgba


def inflated(raster: Raster, unit: int) -> bytes:
    """Its pixels or tiles, each `unit` bytes long."""
    stored, needed = raster.stream, raster.size.area * unit
    if raster.compressed:
        try:
            # Asking for one byte more makes zlib go on to the checksum, the only one that the file has.
            stored = zlib.decompressobj().decompress(stored, needed + 1)
        except zlib.error:
            raise damaged(NAME, f"the pixels of {raster.what} cannot be inflated") from None
        if len(stored) > needed:
            raise damaged(NAME, f"{raster.what} has more than its {needed:,} bytes")
    check_length(NAME, raster.what, len(stored), needed)
    return stored


def read_tilemap(
    raster: Raster, part: Rect, tile_format: TileFormat, tiles: bytes, to_rgba: ToRgba
) -> Image.Image:
    """Only this part, in pixels from the cel's own corner, because the whole may be far too large."""
    tileset, unit = tile_format.tileset, tile_format.bytes_per_tile
    width, height = tileset.tile_size

    @lru_cache(maxsize=_CACHED_TILE_PIXELS // (width * height + 256))
    def tile_for(entry: int) -> Image.Image | None:
        number = entry & tile_format.id_mask
        if number >= tileset.tile_count or (number == 0 and tileset.zero_is_empty):
            return None
        length = len(tiles) // tileset.tile_count
        tile = to_rgba(tiles[number * length : (number + 1) * length], tileset.tile_size)
        return _flip(tile, entry, tile_format)

    image, entries = Image.new("RGBA", part.size), inflated(raster, unit)
    left, top, right, bottom = part.corners
    rows = range(top // height, (bottom - 1) // height + 1)
    columns = range(left // width, (right - 1) // width + 1)
    for row, column in product(rows, columns):
        at = (row * raster.size.w + column) * unit
        if tile := tile_for(int.from_bytes(entries[at : at + unit], "little")):
            image.paste(tile, (column * width - left, row * height - top))
    return image


def _flip(tile: Image.Image, entry: int, tile_format: TileFormat) -> Image.Image:
    if entry & tile_format.diagonal_flip:  # an oblong tile keeps its shape and loses what sticks out
        tile = crop(tile.transpose(Image.Transpose.TRANSPOSE), Rect(0, 0, *tile.size))
    if entry & tile_format.x_flip:
        tile = tile.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    if entry & tile_format.y_flip:
        tile = tile.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
    return tile
