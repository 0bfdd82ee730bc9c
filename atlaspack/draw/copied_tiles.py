"""Which tiles of a page are on the last build's pages already, rotated, extruded and bled as they must be."""

from typing import NamedTuple

from atlaspack.draw.tiles import TileStyle, tile_area
from atlaspack.imaging.drawing import Tile
from atlaspack.imaging.last_pages import LastPages, LastTile
from atlaspack.records import Place, Sprite
from atlaspack.util.geometry import Rect, Size


class NewPage(NamedTuple):
    size: Size
    style: TileStyle
    old_number: int | None  # of the last build's page of the same name


class Copying(NamedTuple):
    tiles: dict[Place, Tile]  # those that can be copied
    changed: list[Rect]  # where a tile has come or gone


def copying_of(sprite_at: dict[Place, Sprite], page: NewPage, old: LastPages, workers: int) -> Copying:
    """This also decodes the old bands that the copies in new places need."""
    tiles: dict[Place, Tile] = {}
    stayed: set[Place] = set()  # on the old page
    moved: list[Place] = []  # the old places of the others
    arrived: list[tuple[Place, Sprite]] = []
    for place, sprite in sprite_at.items():
        source = _source_of(sprite, place, page, old)
        if source and (tile := _copied(sprite, source, place, page, old)):
            tiles[place] = tile
            if source.rectangle == place.rectangle and source.page == page.old_number:
                stayed.add(source)
                continue
            moved.append(source)
        arrived.append((place, sprite))
    old.decode_bands(moved, workers)
    changed = [tile_area(sprite, place, page.style) for place, sprite in arrived]
    return Copying(tiles=tiles, changed=changed + _vacated_areas(page, stayed, old))


def _source_of(sprite: Sprite, place: Place, page: NewPage, old: LastPages) -> Place | None:
    """An old place that has the same tile: the same place if it can be, as nothing changes there."""
    if not sprite.old or sprite.old.flipped or sprite.old.pieces:
        return None
    wanted, source = LastTile(sprite.old.place, sprite.extrude, sprite.frame_edges), sprite.old.place
    if page.old_number is not None:
        same = place if place.page == page.old_number else place._replace(page=page.old_number)
        if (
            same != source
            and old.tiles.get(same) == wanted
            and all(pages[same.page] for pages in old.by_companion)
        ):
            source = same
    if not (old.fit_in_memory or source.page == page.old_number):
        return None
    return source if source.rotated == place.rotated and old.tiles[source] == wanted else None


def _copied(sprite: Sprite, source: Place, place: Place, page: NewPage, old: LastPages) -> Tile | None:
    """None if the sprite had other room there, or the old page's edge cut off what is needed now."""
    old_page, area = old.by_companion[0][source.page], tile_area(sprite, place, page.style)
    assert old_page is not None
    across, down = source.rectangle.x - place.rectangle.x, source.rectangle.y - place.rectangle.y
    if page.style.fills_room:
        before = tile_area(sprite, source, page.style._replace(spacing=old.spacings[source.page]))
        if before != Rect(area.x + across, area.y + down, area.w, area.h):
            return None
    if across or down or page.size != old_page.size:
        x, y, w, h = area.clipped(page.size)
        if (needed := Rect(x + across, y + down, w, h)).clipped(old_page.size) != needed:
            return None
    return Tile(
        x=area.x, y=area.y, size=area.size, pixels=b"", old=(old_page, area.x + across, area.y + down)
    )


def _vacated_areas(page: NewPage, stayed: set[Place], old: LastPages) -> list[Rect]:
    """Where the old page had a tile that has not stayed. The ring around a piece may reach any way."""
    gone = [(p, tile) for p, tile in old.tiles.items() if p.page == page.old_number and p not in stayed]
    if not gone:
        return []
    if any(tile.sprite is None for _, tile in gone):
        return [Rect(0, 0, *page.size)]
    style = page.style._replace(spacing=old.spacings[gone[0][0].page])
    return [style.area_of(place.rectangle, tile.extrude) for place, tile in gone]
