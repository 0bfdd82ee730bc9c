"""The pages of one scale, and those of each companion."""

from atlaspack.config.settings import Settings
from atlaspack.draw.copied_tiles import NewPage, copied_tile, copying_of
from atlaspack.draw.tiles import tile_of
from atlaspack.imaging.drawing import Drawing, Tile
from atlaspack.imaging.last_page import LastPage
from atlaspack.imaging.last_pages import LastPages, layers_of
from atlaspack.records import DecodedFrames, Layout, Place, Spacing, Sprite
from atlaspack.util.geometry import Rect, Size


def bleeds_of(layout: Layout, settings: Settings) -> list[Spacing | None]:
    """For each page, the room over which colours are spread."""
    return [layout.spacing_on(n) if settings.alpha == "bleed" else None for n in range(len(layout.pages))]


def draw_pages(
    decoded: DecodedFrames, layout: Layout, settings: Settings, old: LastPages | None, workers: int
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


def draw_over(old: LastPages, sprite_at: dict[Place, Sprite], settings: Settings) -> dict[str, list[Drawing]]:
    """The old pages, all of which must be usable, with other sprites of the same size in some places."""
    layers: dict[str, list[Drawing]] = {}
    for layer, suffix in enumerate(("", *settings.companions)):
        layers[suffix] = []
        for number, page in enumerate(filter(None, old.layers[layer])):
            tiles = [
                tile_of(sprite, pixels, place, old.bleeds[number], layer > 0)
                for place, sprite in sprite_at.items()
                if place.page == number and (pixels := sprite.layers[layer])
            ]
            drawing = _empty_page(page.size, layer, settings)._replace(
                tiles=[Tile(x=0, y=0, size=page.size, pixels=b"", old=(page, 0, 0)), *tiles]
            )
            layers[suffix].append(_compared(drawing, page, [Rect(t.x, t.y, *t.size) for t in tiles]))
    return layers


def _empty_page(size: Size, layer: int, settings: Settings) -> Drawing:
    is_data = layer > 0
    return Drawing(
        size=size, tiles=[], is_data=is_data, hidden_colors_matter=is_data or settings.alpha != "clear"
    )


def _draw_page(
    page: NewPage, sprite_at: dict[Place, Sprite], settings: Settings, old: LastPages | None, workers: int
) -> list[Drawing]:
    """The art's drawing, and then each companion's."""
    drawings = [_empty_page(page.size, layer, settings) for layer in range(1 + len(settings.companions))]
    # A palette is made from the tiles' own pixels, so it has none copied.
    copying = copying_of(sprite_at, page, old, workers) if old and not settings.has_palette else None
    for place, sprite in sprite_at.items():
        if old and copying and sprite.old and (origin := copying.origins.get(place)):
            for layer, exists in enumerate((True, *sprite.old.companions)):
                if exists:
                    drawings[layer].tiles.append(copied_tile(origin, layer, old))
            continue
        for drawing, pixels in zip(drawings, layers_of(sprite, sprite.size, old), strict=False):
            if pixels:
                drawing.tiles.append(tile_of(sprite, pixels, place, page.bleed, drawing.is_data))
    if old is None or page.old_number is None:
        return drawings
    changed = copying.changed if copying else [Rect(0, 0, *page.size)]
    return [
        _compared(d, pages[page.old_number], changed) for d, pages in zip(drawings, old.layers, strict=True)
    ]


def _compared(drawing: Drawing, old: LastPage | None, changed: list[Rect]) -> Drawing:
    if old is None or old.size.w != drawing.size.w:
        return drawing
    if old.size != drawing.size:
        changed = [*changed, Rect(0, drawing.size.h - 1, drawing.size.w, 1)]
    return drawing._replace(old=old, changed=changed)
