"""Which frame each tile of a page shows, for errors and for dithering."""

from atlaspack.draw.palette.indexed import TileSource
from atlaspack.records import DecodedFrames, Layout, Place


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
