"""Which tiles of a page are on the last build's pages already, rotated, extruded and bled as they must be."""

from typing import NamedTuple

from atlaspack.draw.tiles import tile_area
from atlaspack.imaging.drawing import Tile
from atlaspack.imaging.last_pages import LastPages, LastTile
from atlaspack.records import Place, Spacing, Sprite
from atlaspack.util.geometry import Rect, Size


class NewPage(NamedTuple):
    size: Size
    bleed: Spacing | None
    old_number: int | None  # of the last build's page of the same name
    is_hashed: bool  # its digest takes in the parts of tiles that hang over its edge, which no page holds


class Origin(NamedTuple):
    """Where a tile is copied from."""

    area: Rect  # of the tile, on its new page
    place: Place  # of its sprite, on an old page
    x: int  # of the tile, there
    y: int


class Copying(NamedTuple):
    origins: dict[Place, Origin]  # of the tiles that can be copied
    changed: list[Rect]  # where a tile has come or gone


def copying_of(sprite_at: dict[Place, Sprite], page: NewPage, old: LastPages, workers: int) -> Copying:
    """This also decodes the old bands that the tiles in new places need."""
    origins: dict[Place, Origin] = {}
    stayed: set[Place] = set()  # on the old page
    arrived: list[tuple[Place, Sprite]] = []
    for place, sprite in sprite_at.items():
        if origin := _origin_of(sprite, place, page, old):
            origins[place] = origin
        if origin and origin.place.rectangle == place.rectangle and origin.place.page == page.old_number:
            stayed.add(origin.place)
        else:
            arrived.append((place, sprite))
    old.decode_bands((sprite.old.place for _, sprite in arrived if sprite.old), workers)
    if any(sprite.ring for _, sprite in arrived):
        return Copying(origins=origins, changed=[Rect(0, 0, *page.size)])
    changed = [tile_area(place.rectangle, sprite.extrude, page.bleed) for place, sprite in arrived]
    return Copying(origins=origins, changed=changed + _vacated_areas(page, stayed, old))


def _origin_of(sprite: Sprite, place: Place, page: NewPage, old: LastPages) -> Origin | None:
    """From the same place if it can be, because then nothing changes there."""
    if not sprite.old or sprite.old.flipped or sprite.old.pieces:
        return None
    wanted, source = LastTile(sprite.old.place, sprite.extrude), sprite.old.place
    if page.old_number is not None:
        same = place if place.page == page.old_number else place._replace(page=page.old_number)
        if same != source and old.tiles.get(same) == wanted and all(pages[same.page] for pages in old.layers):
            source = same
    if source.rotated != place.rotated or old.tiles[source] != wanted:
        return None
    if not (sprite.extrude or page.bleed):
        return Origin(place.rectangle, source, source.rectangle.x, source.rectangle.y)
    area = tile_area(place.rectangle, sprite.extrude, page.bleed)
    before = tile_area(source.rectangle, sprite.extrude, old.bleeds[source.page])
    if page.bleed and not _shows_as_much(before, source, area, place, page, old):
        return None
    return Origin(area, source, before.x, before.y)


def copied_tile(origin: Origin, layer: int, old: LastPages) -> Tile:
    page, (x, y, w, h) = old.layers[layer][origin.place.page], origin.area
    assert page is not None
    return Tile(x=x, y=y, size=(w, h), pixels=b"", old=(page, origin.x, origin.y))


def _vacated_areas(page: NewPage, stayed: set[Place], old: LastPages) -> list[Rect]:
    """Where the old page had a tile that has not stayed. The ring around a piece may reach any way."""
    gone = [(p, tile) for p, tile in old.tiles.items() if p.page == page.old_number and p not in stayed]
    if any(tile.sprite is None for _, tile in gone):
        return [Rect(0, 0, *page.size)]
    return [tile_area(place.rectangle, tile.extrude, old.bleeds[place.page]) for place, tile in gone]


def _shows_as_much(
    before: Rect, source: Place, area: Rect, place: Place, page: NewPage, old: LastPages
) -> bool:
    """Whether the colours were bled as far, and the old page's edge cut off nothing that is needed now."""
    across, down = source.rectangle.x - place.rectangle.x, source.rectangle.y - place.rectangle.y
    if before != Rect(area.x + across, area.y + down, area.w, area.h):
        return False
    x, y, w, h = area if page.is_hashed else area.clipped(page.size)
    needed, old_page = Rect(x + across, y + down, w, h), old.layers[0][source.page]
    return old_page is not None and needed.clipped(old_page.size) == needed
