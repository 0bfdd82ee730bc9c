"""An Aseprite file as records, with its pixels still compressed."""

from __future__ import annotations

from typing import NamedTuple

from atlaspack.imaging.readers import records
from atlaspack.util.geometry import Size

NAME = "Aseprite"

BLEND_MODES = (
    *("normal", "multiply", "screen", "overlay", "darken", "lighten", "color dodge", "color burn"),
    *("hard light", "soft light", "difference", "exclusion", "hue", "saturation", "color", "luminosity"),
    *("linear dodge", "subtract", "divide"),
)
INDEXED, GREY, RGBA = 1, 2, 4  # the colour modes, as bytes per pixel


class Layer(NamedTuple):
    listed: records.Layer  # as rules see it
    number: int  # from the bottom, groups included
    rank: int  # among the layers that a z-index moves it past
    shown: bool  # it is chosen; without a choice, it and all its groups are visible
    is_background: bool
    obstacle: str | None  # why it cannot be drawn
    blend_mode: str
    opacity: int
    tileset_id: int | None
    groups: tuple[Layer, ...]  # those around it, outermost first
    is_drawn_in_groups: bool  # each of them is drawn on its own first


class Raster(NamedTuple):
    """The pixels of a cel or a tileset, or the tiles of a cel."""

    what: str  # for messages
    size: Size
    stream: bytes
    compressed: bool = True


class Tileset(NamedTuple):
    tile_size: Size
    tile_count: int
    zero_is_empty: bool
    is_embedded: bool
    strip: Raster  # the tiles, one below the other


class TileFormat(NamedTuple):
    tileset: Tileset
    bytes_per_tile: int
    id_mask: int
    x_flip: int
    y_flip: int
    diagonal_flip: int


class Cel(NamedTuple):
    layer: Layer
    x: int
    y: int
    opacity: int
    z_index: int
    raster: Raster
    tile_format: TileFormat | None


class Frame(NamedTuple):
    duration: float | None
    cels: dict[int, Cel]  # by layer number; shown layers only
    palette: bytes  # 256 RGBA entries


class TagRange(NamedTuple):
    name: str
    first: int
    last: int
    direction: int
    repeat: int


class Document(NamedTuple):
    size: Size
    bytes_per_pixel: int
    transparent_index: int
    layers: list[Layer]
    tilesets: dict[int, Tileset]
    frames: list[Frame]
    tags: list[TagRange]
    slices: list[records.Slice]
    profile: bytes = b""

    @property
    def has_background(self) -> bool:
        """Over one, the transparent index is a colour like any other."""
        return any(layer.shown and layer.is_background for layer in self.layers)
