"""A sprite as it lies on the page: in its ring or its extrusion, and rotated."""

from typing import NamedTuple

from PIL import Image

from atlaspack import lazy
from atlaspack.config.settings import Settings
from atlaspack.imaging.drawing import Tile
from atlaspack.imaging.pixels import crop, pixels_of, view_of
from atlaspack.imaging.ring import with_ring
from atlaspack.records import Place, Spacing, Sprite
from atlaspack.util.geometry import Rect, Size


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
    """Without a ring that is all zero. A companion is data, so --alpha bleed only adds colours outside it."""
    margin = sprite.ring
    if not margin and (sprite.extrude or (style.ring and (sprite.frame_edges or sprite.surroundings))):
        margin = max(sprite.extrude, style.ring)
        pixels = with_ring(sprite, plane, pixels, margin)
    drawn = place.rectangle.grown(margin) if margin else place.rectangle
    if place.rotated or style.fills_room:
        image = view_of(pixels, "RGBA", Size(sprite.size.w + 2 * margin, sprite.size.h + 2 * margin))
        if place.rotated:
            image = image.transpose(Image.Transpose.ROTATE_270)
        if style.fills_room:
            area = tile_area(sprite, place, style)
            image = crop(image, area._replace(x=area.x - drawn.x, y=area.y - drawn.y))
            drawn = area
        if style.alpha == "bleed":
            data = place.rectangle.grown(sprite.ring or sprite.extrude or min(1, style.ring))
            data = data._replace(x=data.x - drawn.x, y=data.y - drawn.y).clipped(drawn.size)
            pixels = lazy.nearest.bled_everywhere(image, data.corners if plane else None)
        else:
            pixels = pixels_of(image)
    return Tile(x=drawn.x, y=drawn.y, size=drawn.size, pixels=pixels)
