"""A Tiled tileset (.tsx) that is cut from one image."""

import re
from pathlib import Path
from xml.etree.ElementTree import Element

from atlaspack.errors import MAX_FRAMES_IN_FILE, AtlasError
from atlaspack.packed.reading.fields import Fields
from atlaspack.packed.reading.page_files import find_page, page_size
from atlaspack.packed.records import PackedAtlas, PackedTileset
from atlaspack.records import DEFAULT, PackedFrame, PackedPiece, PackedSequence, PackedStep, TileGrid
from atlaspack.util.geometry import Size

_NOT_RESTORED = {
    "tile/objectgroup": "the tiles' collision shapes",
    ".//properties": "the properties",
    "wangsets": "the terrains",
    "terraintypes": "the terrains",
}


def read(atlas: PackedAtlas, file: Path, root: Element) -> None:
    if (image := root.find("image")) is None:
        raise AtlasError(
            f"{file}: this tileset is a collection of image files, so there is nothing to unpack"
        )
    page = find_page(atlas, file, image.get("source"))
    with atlas.optional():
        page = page._replace(color_key=_color_key(file, image.get("trans")))
    number, name = atlas.add_page(page), root.get("name") or file.stem
    grid = _grid(Fields(str(file), {"margin": 0, "spacing": 0, **root.attrib}), page_size(page))
    names = tuple(f"{name}.png#{tile}" for tile in range(grid.columns * grid.rows))
    for tile, frame in enumerate(names):
        piece = PackedPiece(rectangle=grid.area_of(tile))
        atlas.add_frame(PackedFrame(name=frame, page=number, size=grid.tile, pieces=(piece,)))
    atlas.tilesets.append(PackedTileset(name=name, columns=grid.columns, frames=names))
    atlas.other_frames = "stills"
    atlas.left_out += [what for path, what in _NOT_RESTORED.items() if root.find(path) is not None]
    for animated in root.iterfind("tile[animation]"):
        with atlas.optional():
            atlas.add_sequence(_animation(file, name, animated))


def _color_key(file: Path, written: str | None) -> str | None:
    if written and not re.fullmatch("#?[0-9a-fA-F]{6}", written):
        raise AtlasError(f"{file}: the transparent colour {written!r}, which is not like ff00ff")
    return f"#{written[-6:]}" if written else None


def _grid(values: Fields, page: Size) -> TileGrid:
    """As in Tiled, there are as many tiles as fit the image."""
    w, h, margin, spacing = map(values.number, ("tilewidth", "tileheight", "margin", "spacing"))
    if min(w, h) < 1 or min(margin, spacing) < 0:
        raise AtlasError(f"{values.label}: is damaged: its tile size, margin or spacing is too small")
    columns = len(range(margin, page.w - w + 1, w + spacing))
    rows = len(range(margin, page.h - h + 1, h + spacing))
    if not 0 < columns * rows <= MAX_FRAMES_IN_FILE:
        raise AtlasError(
            f"{values.label}: its image holds {columns * rows:,} tiles, but a sheet must have from 1 to "
            f"{MAX_FRAMES_IN_FILE:,}"
        )
    return TileGrid(tile=Size(w, h), columns=columns, rows=rows, margin=margin, spacing=spacing, extrude=0)


def _animation(file: Path, name: str, tile: Element) -> PackedSequence:
    number = Fields(f"{file}: a tile", tile.attrib).number("id")
    frames = (Fields(f"{file}: tile {number}", frame.attrib) for frame in tile.iterfind("animation/frame"))
    steps = (
        PackedStep(frame=f"{name}.png#{f.number('tileid')}", duration=f.real("duration")) for f in frames
    )
    return PackedSequence(key=(name, f"animation{number}", DEFAULT), steps=tuple(steps))
