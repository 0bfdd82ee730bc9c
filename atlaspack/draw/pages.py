"""The pages of one scale, and those of each companion."""

from atlaspack.config.settings import Settings
from atlaspack.draw.old_tiles import NewPage, Origin, copied_tile, origin_of, vacated_areas
from atlaspack.draw.palette import TileSource
from atlaspack.draw.tiles import tile_area, tile_of
from atlaspack.imaging.drawing import Drawing
from atlaspack.imaging.old_page import OldPage
from atlaspack.imaging.old_pages import OldPages, layers_of
from atlaspack.records import DecodedFrames, Layout, Place, Spacing, Sprite
from atlaspack.util.geometry import Rect


def bleeds_of(layout: Layout, settings: Settings) -> list[Spacing | None]:
    """For each page, the room over which colours are spread."""
    return [layout.spacing_on(n) if settings.alpha == "bleed" else None for n in range(len(layout.pages))]


def draw_pages(
    decoded: DecodedFrames, layout: Layout, settings: Settings, old: OldPages | None, workers: int
) -> dict[str, list[Drawing]]:
    """By companion suffix. The art's own pages are under the empty one."""
    sprites_at: list[dict[Place, Sprite]] = [{} for _ in layout.pages]
    for places, pieces in zip(layout.places, decoded.pieces, strict=True):
        for place, piece in zip(places, pieces, strict=True):
            sprites_at[place.page][place] = decoded.sprites[piece.sprite]
    old_numbers = {label: number for number, label in enumerate(old.labels)} if old else {}
    layers: dict[str, list[Drawing]] = {suffix: [] for suffix in ("", *settings.companions)}
    for size, bleed, label, sprite_at in zip(
        layout.pages, bleeds_of(layout, settings), layout.page_labels, sprites_at, strict=True
    ):
        page = NewPage(
            size=size, bleed=bleed, old_number=old_numbers.get(label), is_hashed=settings.hashes_pages
        )
        for drawings, drawing in zip(
            layers.values(), _draw_page(page, sprite_at, settings, old, workers), strict=True
        ):
            drawings.append(drawing)
    return layers


def _draw_page(
    page: NewPage, sprite_at: dict[Place, Sprite], settings: Settings, old: OldPages | None, workers: int
) -> list[Drawing]:
    """The art's drawing, and then each companion's."""
    drawings = [
        Drawing(
            size=page.size, tiles=[], is_data=n > 0, hidden_colors_matter=n > 0 or settings.alpha != "clear"
        )
        for n in range(1 + len(settings.companions))
    ]
    origins: dict[Place, Origin] = {}
    stayed: set[Place] = set()  # places on the old page
    moved = []
    for place, sprite in sprite_at.items() if old else ():
        # A palette is made for the tiles themselves.
        if old and not settings.has_palette and (origin := origin_of(sprite, place, page, old)):
            origins[place] = origin
            if origin.place.rectangle == place.rectangle and origin.place.page == page.old_number:
                stayed.add(origin.place)
                continue
        moved.append(place)
    if old:
        sources = (sprite_at[place].old for place in moved if not sprite_at[place].layers)
        old.decode_bands((source.place for source in sources if source), workers)

    for place, sprite in sprite_at.items():
        if old and sprite.old and (origin := origins.get(place)):
            for layer, exists in enumerate((True, *sprite.old.companions)):
                if exists:
                    drawings[layer].tiles.append(copied_tile(origin, layer, old))
            continue
        for drawing, pixels in zip(drawings, layers_of(sprite, sprite.size, old), strict=False):
            if pixels:
                drawing.tiles.append(tile_of(sprite, pixels, place, page.bleed, drawing.is_data))
    if old is None or page.old_number is None:
        return drawings
    if settings.has_palette or any(sprite_at[place].ring for place in moved):
        changed = [Rect(0, 0, *page.size)]
    else:
        changed = [tile_area(place.rectangle, sprite_at[place].extrude, page.bleed) for place in moved]
        changed += vacated_areas(page, stayed, old)
    return [
        _compared(d, pages[page.old_number], changed) for d, pages in zip(drawings, old.layers, strict=True)
    ]


def _compared(drawing: Drawing, old: OldPage | None, changed: list[Rect]) -> Drawing:
    if old is None or old.size.w != drawing.size.w:
        return drawing
    if old.size != drawing.size:
        changed = [*changed, Rect(0, drawing.size.h - 1, drawing.size.w, 1)]
    return drawing._replace(old=old, changed=changed)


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
