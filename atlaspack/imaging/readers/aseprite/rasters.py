"""The part of a cel that lies on the canvas, as an RGBA image. The rest is never held in memory."""

import zlib
from collections.abc import Callable, Iterator
from functools import lru_cache

from PIL import Image

from atlaspack.imaging.pixels import apply_palette, crop
from atlaspack.imaging.readers.aseprite.document import (
    GREY,
    INDEXED,
    NAME,
    Cel,
    Document,
    Raster,
    TileFormat,
    Tileset,
)
from atlaspack.imaging.readers.inflate import inflate_blocks
from atlaspack.imaging.readers.refusals import check_length, damaged
from atlaspack.util.geometry import Rect, Size

_BLOCK_BYTES = 1 << 22
_CACHED_TILE_PIXELS = 1 << 22

ToRgba = Callable[[bytes, tuple[int, int]], Image.Image]


def color_reader(document: Document, palette: bytes) -> ToRgba:
    """A function that converts the file's stored pixels to RGBA."""
    keyed = bytearray(palette)
    keyed[4 * document.transparent_index + 3] = 0

    def to_rgba(pixels: bytes, size: tuple[int, int]) -> Image.Image:
        if document.bytes_per_pixel == INDEXED:
            return apply_palette(Image.frombytes("P", size, pixels), keyed)
        return Image.frombytes(
            "RGBA", size, pixels, "raw", "LA" if document.bytes_per_pixel == GREY else "RGBA"
        )

    return to_rgba


def visible_part(cel: Cel, tile_size: Size, canvas: Size) -> Rect | None:
    """In pixels from the cel's own corner; None if the cel misses the canvas."""
    left, top = max(0, -cel.x), max(0, -cel.y)
    right = min(cel.raster.width * tile_size.w, canvas.w - cel.x)
    bottom = min(cel.raster.height * tile_size.h, canvas.h - cel.y)
    return Rect(left, top, right - left, bottom - top) if left < right and top < bottom else None


def inflate_tileset(tileset: Tileset, bytes_per_pixel: int) -> bytes:
    width, height = tileset.tile_size
    strip = Raster(width, height * tileset.tile_count, tileset.stream or b"")
    return b"".join(_read_blocks(strip, bytes_per_pixel, f'tileset "{tileset.name}"'))


def read_tilemap(
    cel: Cel, part: Rect, tile_format: TileFormat, tileset: Tileset, tiles: bytes, to_rgba: ToRgba
) -> Image.Image:
    left, top, right, bottom = part.corners
    width, height = tileset.tile_size
    columns = range(left // width, (right - 1) // width + 1)
    rows = range(top // height, (bottom - 1) // height + 1)
    stride = tile_format.bytes_per_tile
    entries = read_part(cel, Rect(columns.start, rows.start, len(columns), len(rows)), stride)

    @lru_cache(maxsize=_CACHED_TILE_PIXELS // (width * height + 256))
    def tile_for(entry_bytes: bytes) -> Image.Image | None:
        entry = int.from_bytes(entry_bytes, "little")
        number = entry & tile_format.id_mask
        if number >= tileset.tile_count or (number == 0 and tileset.zero_is_empty):
            return None
        length = len(tiles) // tileset.tile_count
        tile = to_rgba(tiles[number * length : (number + 1) * length], tileset.tile_size)
        return _flip(tile, entry, tile_format)

    image = Image.new("RGBA", part.size)
    corners = ((column * width - left, row * height - top) for row in rows for column in columns)
    for at, corner in zip(range(0, len(entries), stride), corners, strict=True):
        if tile := tile_for(entries[at : at + stride]):
            image.paste(tile, corner)
    return image


def _flip(tile: Image.Image, entry: int, tile_format: TileFormat) -> Image.Image:
    if entry & tile_format.diagonal_flip:  # an oblong tile keeps its shape and loses what sticks out
        tile = crop(tile.transpose(Image.Transpose.TRANSPOSE), Rect(0, 0, *tile.size))
    if entry & tile_format.x_flip:
        tile = tile.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    if entry & tile_format.y_flip:
        tile = tile.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
    return tile


def read_part(cel: Cel, part: Rect, unit: int) -> bytes:
    """A rectangle of the cel's pixels or tiles, each `unit` bytes long."""
    left, top, right, bottom = part.corners
    stride = cel.raster.width * unit
    blocks = _read_blocks(cel.raster, unit, f'a cel of layer "{cel.layer.name}"')
    rows = ((block, at) for block in blocks for at in range(0, len(block), stride))
    return b"".join(
        [
            block[at + left * unit : at + right * unit]
            for y, (block, at) in enumerate(rows)
            if top <= y < bottom
        ]
    )


def _read_blocks(raster: Raster, unit: int, what: str) -> Iterator[bytes]:
    """Runs of whole rows. Read to the end, for that is where a short or damaged stream shows."""
    stride = raster.width * unit
    needed = stride * raster.height
    if not raster.compressed:
        check_length(NAME, what, len(raster.stream), needed)
        yield raster.stream[:needed]
        return
    found = 0
    try:
        # Asking for one byte more makes zlib go on to the checksum, the only one that the file has.
        for block in inflate_blocks(raster.stream, needed + 1, _BLOCK_BYTES // stride * stride):
            found += len(block)
            yield block
    except zlib.error:
        raise damaged(NAME, f"the pixels of {what} cannot be inflated") from None
    if found > needed:
        raise damaged(NAME, f"{what} has more than its {needed:,} bytes")
    check_length(NAME, what, found, needed)
