"""Each tileset has a page of its own, after the packed pages. The packer sees only the other frames.

So a tileset's page depends on nothing but its own sheet and the settings, and the other pages not on it.
"""

import re

from atlaspack.building.layout.page_rules import page_rules_of, size_flag
from atlaspack.building.layout.tile_grid import (
    TilePage,
    fits_largest_page,
    has_far_margin,
    tile_page,
    without_spare_columns,
)
from atlaspack.building.records import Packed
from atlaspack.building.settings import find_obstacle
from atlaspack.config.settings import Settings
from atlaspack.errors import AtlasError, collecting
from atlaspack.export.formats import format_named
from atlaspack.export.targets import destinations
from atlaspack.records import DecodedFrames, Piece, Place, Plan, PlannedTileset, Sprite, Tileset
from atlaspack.store.lock import Lock
from atlaspack.util.files import read_if_present
from atlaspack.util.text import counted, file_word

# No XML parser reads a file that holds conflict markers.
_COLUMNS = re.compile(rb'<tileset\b(?:\s+\w+="[^"]*")*?\s+columns="(\d{1,6})"')


def tileset_pages(
    plan: Plan, scale: float, settings: Settings, lock: Lock | None, force: bool
) -> list[TilePage]:
    _check_page_count(plan, any(not frame.tile for frame in plan.frame_sources), settings)
    pages = []
    with collecting() as attempt:
        for tileset in plan.tilesets:
            with attempt(f"{_file_of(tileset, plan)}: "):
                pages.append(_page_of(tileset, plan, scale, settings))
                if not force:
                    _check_columns(tileset, scale, settings, lock)
    return pages


def without_tiles(whole: DecodedFrames, plan: Plan) -> tuple[DecodedFrames, Plan]:
    others = _not_tiles(whole)
    return _only(others, whole), _plan_of_only(others, plan)


def with_tileset_pages(
    packed: Packed, pages: list[TilePage], whole: DecodedFrames, plan: Plan, padding: int
) -> Packed:
    """`packed` holds the frames that are not tiles."""
    others, decoded = _not_tiles(whole), packed.frames
    pieces = dict(zip(others, decoded.pieces, strict=True))
    places = dict(zip(others, packed.layout.places, strict=True))
    sprites: list[Sprite] = [*decoded.sprites]
    tilesets = []
    for number, (tileset, page) in enumerate(
        zip(plan.tilesets, pages, strict=True), len(packed.layout.pages)
    ):
        tilesets.append(
            Tileset(name=tileset.name, image=number, grid=page.grid, frames=tuple(tileset.frames))
        )
        for tile, name in enumerate(tileset.frames):
            index = plan.frames[name].source_index
            pieces[index] = (Piece(sprite=len(sprites), offset=(0, 0), flipped=False),)
            places[index] = (Place(page=number, rectangle=page.grid.area_of(tile), rotated=False),)
            sprites.append(whole.sprites[whole.pieces[index][0].sprite]._replace(extrude=page.grid.extrude))
    in_order = range(len(whole.frame_sources))
    decoded = decoded._replace(
        frame_sources=whole.frame_sources, pieces=[pieces[index] for index in in_order], sprites=sprites
    )
    layout = packed.layout._replace(
        pages=[*packed.layout.pages, *(page.size for page in pages)],
        places=[places[index] for index in in_order],
        tilesets=tuple(tilesets),
    )
    used = sum(len(t.frames) * (t.grid.tile.w + padding) * (t.grid.tile.h + padding) for t in tilesets)
    area = sum((page.size.w + padding) * (page.size.h + padding) for page in pages)
    return packed._replace(
        frames=decoded,
        layout=layout,
        areas=packed.areas._replace(used=packed.areas.used + used, pages=packed.areas.pages + area),
        notes=packed.notes + _margin_notes(plan, pages),
    )


def _page_of(tileset: PlannedTileset, plan: Plan, scale: float, settings: Settings) -> TilePage:
    first = plan.frame_sources[plan.frames[tileset.frames[0]].source_index]
    tile, columns, rows = first.size_at(scale), tileset.columns, -(-len(tileset.frames) // tileset.columns)
    page = tile_page(tile, columns, rows, first.extrude, settings)
    tiles = f"{columns} x {rows} tiles of {tile}" + (f" at scale {scale}" if scale != 1 else "")
    if not fits_largest_page(page, settings):
        raise AtlasError(
            f"its {tiles} need a page of {page.size}, but pages are at most "
            f"{page_rules_of(settings).largest}; raise {size_flag(settings)}, or split the sheet"
        )
    numbering = next((f.name for f in settings.formats if format_named(f.name).numbers_tiles), None)
    if not numbering:
        return page
    if spread := without_spare_columns(page, settings):
        return spread
    raise AtlasError(
        f"its {tiles} cannot be spread over the width of a page of {page.size}, and the {numbering} format "
        "would count the spare room as more columns; leave out --size, --square or --power-of-two"
    )


def _check_columns(tileset: PlannedTileset, scale: float, settings: Settings, lock: Lock | None) -> None:
    """The maps go by the file on disk, or by either side of its conflict. Without it, the lock tells."""
    word, numbering = file_word(tileset.name), [d for d in destinations(settings) if d.format.numbers_tiles]
    files = (read_if_present(d.folder / d.target_at(scale).file_for(word)) for d in numbering)
    columns = [int(number) for data in files for number in _COLUMNS.findall(data or b"")]
    if lock and numbering and not columns:
        columns = [layout.tilesets[word] for layout in lock.layouts.values() if word in layout.tilesets]
    for before in columns:
        if before != tileset.columns:
            raise AtlasError(
                f"the tileset had {counted(before, 'column')} and now has {tileset.columns}, so its tiles "
                "would get other numbers, and maps would show the wrong ones; keep the width and add rows "
                "below, or accept the new numbers with --force"
            )


def _check_page_count(plan: Plan, has_other_frames: bool, settings: Settings) -> None:
    if settings.single_page and len(plan.tilesets) + has_other_frames > 1:
        obstacle = find_obstacle(settings, "many_pages")
        reason = f"{obstacle} holds only one" if obstacle else "--single-page allows only one"
        raise AtlasError(
            f"{_file_of(plan.tilesets[-1], plan)}: a tileset takes a page of its own, and {reason}; "
            "build it as an atlas of its own"
        )


def _margin_notes(plan: Plan, pages: list[TilePage]) -> list[str]:
    return [
        f"the tileset {tileset.name} has a smaller margin on the right or below, to fit a page of "
        f"{page.size}; Tiled reads it correctly, but a loader that expects equal margins does not"
        for tileset, page in zip(plan.tilesets, pages, strict=True)
        if not has_far_margin(page)
    ]


def _file_of(tileset: PlannedTileset, plan: Plan) -> str:
    return plan.frame_sources[plan.frames[tileset.frames[0]].source_index].source.file.path


def _only(indices: list[int], whole: DecodedFrames) -> DecodedFrames:
    """These frame sources, and the sprites that they use."""
    numbers: dict[int, int] = {}
    pieces = [
        tuple(p._replace(sprite=numbers.setdefault(p.sprite, len(numbers))) for p in whole.pieces[index])
        for index in indices
    ]
    return whole._replace(
        frame_sources=[whole.frame_sources[index] for index in indices],
        pieces=pieces,
        sprites=[whole.sprites[sprite] for sprite in numbers],
        duplicates=len(indices) - len(numbers),
    )


def _plan_of_only(indices: list[int], plan: Plan) -> Plan:
    numbers = {index: number for number, index in enumerate(indices)}
    frames = {
        name: frame._replace(source_index=numbers[frame.source_index])
        for name, frame in plan.frames.items()
        if frame.source_index in numbers
    }
    sequences = [
        sequence._replace(steps=steps)
        for sequence in plan.sequences
        if (steps := tuple(step for step in sequence.steps if step.frame in frames))
    ]
    return plan._replace(
        frame_sources=[plan.frame_sources[index] for index in indices],
        frames=frames,
        sequences=sequences,
        tilesets=(),
    )


def _not_tiles(whole: DecodedFrames) -> list[int]:
    return [index for index, frame in enumerate(whole.frame_sources) if not frame.tile]
