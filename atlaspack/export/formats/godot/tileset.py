"""Godot 4 TileSet resources: one for each tile size, with an atlas source for each tileset of that size.

A scene holds the resource's path, and for each cell a source id, a column and a row. None of those may depend
on which other tilesets there are, so the path comes from the tile size, and the id from the tileset's name.
"""

import re
from collections.abc import Iterator
from zlib import crc32

from atlaspack.errors import raise_all
from atlaspack.export.base import Target, text_of
from atlaspack.export.formats.godot.resources import atlas_metadata, page_texture, quoted
from atlaspack.records import Atlas, Tileset
from atlaspack.util.geometry import Size, tidy_number

_SOURCE_IDS = 1 << 15  # a map stores an id in 16 bits, with a sign
_SECTION = re.compile(r'^\[(ext|sub)_resource (.*\bid="([^"]*)".*)\]\n((?:(?!\[).*\n)*)', re.MULTILINE)
_SOURCE = re.compile(r'^sources/(\d+) = SubResource\("(.*)"\)$', re.MULTILINE)
_TEXTURE = re.compile(r'^(?:diffuse_)?texture = (Ext|Sub)Resource\("(.*)"\)$', re.MULTILINE)
_GRID_DEFAULTS = {"margins": "0, 0", "separation": "0, 0", "texture_region_size": "16, 16"}


def tile_set_files(atlas: Atlas, target: Target) -> dict[str, str]:
    by_size: dict[Size, list[Tileset]] = {}
    for tileset in atlas.tilesets:
        by_size.setdefault(tileset.grid.tile, []).append(tileset)
    return {
        target.file_for(str(size)): text_of(_document(atlas, size, _by_source_id(tilesets)))
        for size, tilesets in by_size.items()
    }


def _by_source_id(tilesets: list[Tileset]) -> dict[int, Tileset]:
    """Users' scenes hold these ids, so the hash can never change, and no id may give way to another."""
    sources: dict[int, Tileset] = {}
    raise_all(
        f"the tilesets {first.name} and {tileset.name} would have the same source id in Godot, which comes "
        "from the name; rename the newer one, or give it another set in its rule"
        for tileset in tilesets
        if (first := sources.setdefault(crc32(tileset.name.encode()) % _SOURCE_IDS, tileset)) is not tileset
    )
    return sources


def _document(atlas: Atlas, size: Size, sources: dict[int, Tileset]) -> Iterator[str]:
    yield '[gd_resource type="TileSet" format=3]\n'
    pages = {number: page_texture(atlas.pages[tileset.image], number) for number, tileset in sources.items()}
    yield from (line for page in pages.values() for line in page.files)
    for number, tileset in sources.items():
        yield from pages[number].sections
        yield f'\n[sub_resource type="TileSetAtlasSource" id="source_{number}"]'
        yield from _source(atlas, tileset, pages[number].reference)
    yield "\n[resource]"
    yield f"tile_size = Vector2i({size.w}, {size.h})"
    if any(atlas.frames[name].marks.outline for tileset in sources.values() for name in tileset.frames):
        yield "physics_layer_0/collision_layer = 1"
    yield from (f'sources/{number} = SubResource("source_{number}")' for number in sources)
    ids = ", ".join(f"{quoted(tileset.name)}: {number}" for number, tileset in sources.items())
    yield f"metadata/source_ids = {{{ids}}}"
    yield from atlas_metadata(atlas)


def _source(atlas: Atlas, tileset: Tileset, texture: str) -> Iterator[str]:
    grid = tileset.grid
    yield f"resource_name = {quoted(tileset.name)}"
    yield f"texture = {texture}"
    yield f"margins = Vector2i({grid.margin}, {grid.margin})"
    yield f"separation = Vector2i({grid.spacing}, {grid.spacing})"
    yield f"texture_region_size = Vector2i({grid.tile.w}, {grid.tile.h})"
    if grid.extrude:  # otherwise Godot makes an extruded copy, uncompressed and without mip levels
        yield "use_texture_padding = false"
    for number, name in enumerate(tileset.frames):
        row, column = divmod(number, grid.columns)
        yield f"{column}:{row}/0 = 0"
        if outline := atlas.frames[name].marks.outline:
            from_centre = ((x - grid.tile.w / 2, y - grid.tile.h / 2) for x, y in outline)
            numbers = ", ".join(str(tidy_number(length)) for corner in from_centre for length in corner)
            yield f"{column}:{row}/0/physics_layer_0/polygon_0/points = PackedVector2Array({numbers})"


def is_edited_tile_set(saved: str, written: str) -> bool:
    """Godot gives each key of a dictionary a line, so a file without that is from some other build."""
    is_from_godot = 'metadata/source_ids = {"' not in saved
    has_conflict = "\n<<<<<<< " in f"\n{saved}"
    return is_from_godot and not has_conflict and set() < _grids(written) <= _grids(saved)


def _grids(text: str) -> set[object]:
    """Each source's id, page and grid. When Godot saves, it changes ids and paths and leaves out defaults."""
    sections = {(kind, key): f"{head}\n{body}" for kind, head, key, body in _SECTION.findall(text)}

    def texture_of(section: str) -> str:
        found = _TEXTURE.search(section)
        return sections.get((found[1].lower(), found[2]), "") if found else ""

    grids = set[object]()
    for number, key in _SOURCE.findall(text):
        source = sections.get(("sub", key), "")
        texture = texture_of(source)
        page = re.findall(r'\bpath="(?:[^"]*/)?([^"]*)"', texture_of(texture) or texture)
        vectors = _GRID_DEFAULTS | dict(re.findall(r"^(\w+) = Vector2i\((.*)\)$", source, re.MULTILINE))
        grids.add((number, *page, *(vectors[name] for name in _GRID_DEFAULTS)))
    return grids
