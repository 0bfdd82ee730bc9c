"""The pages of one scale, and those of each companion."""

from atlaspack.config.settings import Settings
from atlaspack.draw.palette import TileSource
from atlaspack.draw.tiles import tile_of
from atlaspack.imaging.drawing import Drawing
from atlaspack.records import DecodedFrames, Layout, Place, Sprite


def draw_pages(decoded: DecodedFrames, layout: Layout, settings: Settings) -> dict[str, list[Drawing]]:
    """By companion suffix. The art's own pages are under the empty one."""
    sprite_at = {
        place: decoded.sprites[piece.sprite]
        for places, pieces in zip(layout.places, decoded.pieces, strict=True)
        for place, piece in zip(places, pieces, strict=True)
    }
    return {
        suffix: _draw_layer(layer, sprite_at, layout, settings)
        for layer, suffix in enumerate(("", *settings.companions))
    }


def _draw_layer(
    layer: int, sprite_at: dict[Place, Sprite], layout: Layout, settings: Settings
) -> list[Drawing]:
    is_data = layer > 0
    bleeds = [layout.spacing_on(n) if settings.alpha == "bleed" else None for n in range(len(layout.pages))]
    pages = [
        Drawing(
            size=size, tiles=[], is_data=is_data, hidden_colors_matter=is_data or settings.alpha != "clear"
        )
        for size in layout.pages
    ]
    for place, sprite in sprite_at.items():
        if pixels := sprite.layers[layer]:
            pages[place.page].tiles.append(tile_of(sprite, pixels, place, bleeds[place.page], is_data))
    return pages


def tile_sources(decoded: DecodedFrames, layout: Layout) -> list[list[TileSource]]:
    """For each of the art's pages, in the order of its tiles."""
    pages: list[dict[Place, TileSource]] = [{} for _ in layout.pages]
    for frame, places, pieces in zip(decoded.frame_sources, layout.places, decoded.pieces, strict=True):
        for place, piece in zip(places, pieces, strict=True):
            ring = decoded.sprites[piece.sprite].ring
            left, top = (piece.crop.x, piece.crop.y) if piece.crop else (0, 0)  # the tile is the whole sprite
            source = TileSource(
                frame=frame.name,
                rectangle=place.rectangle.grown(ring),
                rotated=place.rotated,
                offset=(piece.offset[0] - left - ring, piece.offset[1] - top - ring),
            )
            pages[place.page].setdefault(place, source)
    return [list(page.values()) for page in pages]
