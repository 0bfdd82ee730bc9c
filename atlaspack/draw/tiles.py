"""A sprite as it lies on the page: in its ring or its extrusion, and rotated."""

from typing import NamedTuple

from PIL import Image

from atlaspack import lazy
from atlaspack.config.settings import Settings
from atlaspack.imaging.drawing import Tile
from atlaspack.imaging.pixels import crop, pixels_of, view_of
from atlaspack.imaging.ring import with_ring
from atlaspack.records import Place, Spacing, Sprite
from atlaspack.util.geometry import Rect


class TileStyle(NamedTuple):
    """What is drawn around the sprites of one page."""

    spacing: Spacing
    ring: int  # how far a frame's edge is repeated
    alpha: str | None
    fills_room: bool  # a tile covers all that `spacing` gives its sprite

    def area_of(self, rectangle: Rect, extrude: int, needs_ring: bool = True) -> Rect:
        if self.fills_room:
            return self.spacing.surroundings(rectangle.grown(extrude))
        margin = extrude or (self.ring if needs_ring or self.alpha == "bleed-edges" else 0)
        return rectangle.grown(margin) if margin else rectangle


def tile_style(spacing: Spacing, settings: Settings) -> TileStyle:
    # A mip level mixes in all of a frame's room, so the edge is repeated across all of it.
    has_wide_ring = settings.has_rings and settings.mip_levels > 0
    return TileStyle(
        spacing=spacing,
        ring=spacing.before + spacing.after + spacing.align if has_wide_ring else int(settings.has_rings),
        alpha=settings.alpha,
        fills_room=has_wide_ring or settings.alpha == "bleed",
    )


def tile_area(sprite: Sprite, place: Place, style: TileStyle) -> Rect:
    """What the finished tile covers."""
    if sprite.ring and not style.fills_room:
        return place.rectangle.grown(sprite.ring)
    return style.area_of(place.rectangle, sprite.extrude, bool(sprite.frame_edges or sprite.surroundings))


def tile_of(sprite: Sprite, plane: int, pixels: bytearray, place: Place, style: TileStyle) -> Tile:
    """Without a ring that is all zero."""
    (x, y, w, h), ring, margin = place.rectangle, sprite.ring, 0
    if not ring and (sprite.extrude or (style.ring and (sprite.frame_edges or sprite.surroundings))):
        ring = max(sprite.extrude, style.ring)
        pixels = with_ring(sprite, plane, pixels, ring)
    elif style.alpha == "bleed-edges" and not (ring or plane or style.fills_room):
        margin = style.ring
    if place.rotated:
        upright = view_of(pixels, "RGBA", (h + 2 * ring, w + 2 * ring))
        pixels = pixels_of(upright.transpose(Image.Transpose.ROTATE_270))
    more = ring + margin
    tile = Tile(x - more, y - more, (w + 2 * more, h + 2 * more), pixels, None, margin)
    return _filling_its_room(tile, sprite, plane, place, style) if style.fills_room else tile


def _filling_its_room(tile: Tile, sprite: Sprite, plane: int, place: Place, style: TileStyle) -> Tile:
    """A companion is data, so --alpha bleed only adds colours outside it."""
    area = tile_area(sprite, place, style)
    image = crop(view_of(tile.pixels, "RGBA", tile.size), area._replace(x=area.x - tile.x, y=area.y - tile.y))
    if style.alpha != "bleed":
        return Tile(area.x, area.y, area.size, pixels_of(image))
    data = place.rectangle.grown(sprite.ring or sprite.extrude or min(1, style.ring))
    data = data._replace(x=data.x - area.x, y=data.y - area.y).clipped(area.size)
    pixels = lazy.nearest.bled_everywhere(image, data.corners if plane else None)
    return Tile(area.x, area.y, area.size, pixels)
