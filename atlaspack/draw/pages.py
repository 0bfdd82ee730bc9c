"""The pages of one scale, and those of each companion."""

from collections.abc import Callable, Iterator

from atlaspack.config.settings import Settings
from atlaspack.draw.copied_tiles import NewPage, copying_of
from atlaspack.draw.tiles import tile_of, tile_style
from atlaspack.imaging.drawing import Drawing
from atlaspack.imaging.last_page import LastPage
from atlaspack.imaging.last_pages import LastPages
from atlaspack.records import DecodedFrames, Layout, Place, Planes, Sprite
from atlaspack.util.geometry import Rect, Size

LoadPlanes = Callable[[list[Sprite]], list[Planes]]


def draw_pages(
    decoded: DecodedFrames,
    layout: Layout,
    load: LoadPlanes,
    settings: Settings,
    old: LastPages | None,
    workers: int,
) -> Iterator[list[Drawing]]:
    """For each page, the art's drawing and then each companion's. Pixels are only loaded in its turn."""
    sprites_at: list[dict[Place, Sprite]] = [{} for _ in layout.pages]
    for places, pieces in zip(layout.places, decoded.pieces, strict=True):
        for place, piece in zip(places, pieces, strict=True):
            sprites_at[place.page][place] = decoded.sprites[piece.sprite]
    old_numbers = {label: number for number, label in enumerate(old.labels)} if old else {}
    for number, (label, sprite_at) in enumerate(zip(layout.page_labels, sprites_at, strict=True)):
        page = NewPage(
            size=layout.pages[number],
            style=tile_style(layout.spacing_on(number), settings),
            old_number=old_numbers.get(label),
        )
        yield _draw_page(page, sprite_at, load, settings, old, workers)


def _empty_page(size: Size, plane: int, settings: Settings) -> Drawing:
    is_data = plane > 0
    return Drawing(
        size=size,
        tiles=[],
        is_data=is_data,
        hidden_colors_matter=is_data or settings.alpha != "clear",
        bleeds=settings.alpha == "bleed-edges" and not is_data,
    )


def _draw_page(
    page: NewPage,
    sprite_at: dict[Place, Sprite],
    load: LoadPlanes,
    settings: Settings,
    old: LastPages | None,
    workers: int,
) -> list[Drawing]:
    drawings = [_empty_page(page.size, plane, settings) for plane in range(1 + len(settings.companions))]
    # A palette is made from the tiles' own pixels, so it has none copied.
    copying = copying_of(sprite_at, page, old, workers) if old and not settings.has_palette else None
    copied = copying.tiles if copying else {}
    loaded = iter(load([sprite for place, sprite in sprite_at.items() if place not in copied]))
    for place, sprite in sprite_at.items():
        if copied and (tile := copied.get(place)):
            drawings[0].tiles.append(tile)
            continue
        for plane, pixels in enumerate(next(loaded)):
            if pixels:
                drawings[plane].tiles.append(tile_of(sprite, plane, pixels, place, page.style))
    if old is None or page.old_number is None:
        return drawings
    changed = copying.changed if copying else [Rect(0, 0, *page.size)]
    return [
        _compared(d, last[page.old_number], changed)
        for d, last in zip(drawings, old.by_companion, strict=True)
    ]


def _compared(drawing: Drawing, old: LastPage | None, changed: list[Rect]) -> Drawing:
    if old is None or old.size.w != drawing.size.w:
        return drawing
    if old.size != drawing.size:
        changed = [*changed, Rect(0, drawing.size.h - 1, drawing.size.w, 1)]
    return drawing._replace(old=old, changed=changed)
