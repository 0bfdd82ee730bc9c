"""The pages of one scale, and those of each companion."""

from typing import NamedTuple

from atlaspack.config.settings import Settings
from atlaspack.draw.palette import with_palette
from atlaspack.draw.tiles import tile_of
from atlaspack.imaging.drawing import Drawing
from atlaspack.records import DecodedFrames, Layout, Place, Sprite


class DrawnPages(NamedTuple):
    layers: dict[str, list[Drawing]]  # by companion suffix; the art's own pages are under ""
    notes: list[str]


def draw_pages(decoded: DecodedFrames, layout: Layout, settings: Settings) -> DrawnPages:
    sprite_at = {
        place: decoded.sprites[piece.sprite]
        for places, pieces in zip(layout.places, decoded.pieces, strict=True)
        for place, piece in zip(places, pieces, strict=True)
    }
    layers = {
        suffix: _draw_layer(layer, sprite_at, layout, settings)
        for layer, suffix in enumerate(("", *settings.companions))
    }
    notes = []
    if settings.indexed or settings.colors:
        layers[""], note = with_palette(layers[""], settings.colors)
        notes.append(note)
    return DrawnPages(layers=layers, notes=notes)


def _draw_layer(
    layer: int, sprite_at: dict[Place, Sprite], layout: Layout, settings: Settings
) -> list[Drawing]:
    is_data = layer > 0
    bleed = layout.spacing if settings.alpha == "bleed" else None
    pages = [
        Drawing(
            size=size, tiles=[], is_data=is_data, hidden_colors_matter=is_data or settings.alpha != "clear"
        )
        for size in layout.pages
    ]
    for place, sprite in sprite_at.items():
        if pixels := sprite.layers[layer]:
            pages[place.page].tiles.append(tile_of(sprite, pixels, place, bleed, is_data))
    return pages
