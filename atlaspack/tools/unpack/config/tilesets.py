"""Joining the tiles of each tileset into one sheet again, and the rule that cuts it as it was."""

from typing import Any

from atlaspack.errors import MAX_FRAMES_IN_FILE, MAX_SIDE, AtlasError
from atlaspack.packed.records import PackedAtlas, PackedSheet, PackedTileset
from atlaspack.records import DEFAULT, PackedFrame, PackedSequence, PackedStep, SequenceKey
from atlaspack.tools.unpack.config.gameplay import mark_values
from atlaspack.util.geometry import Size


def join_tiles(atlas: PackedAtlas) -> None:
    """Only for atlases whose steps name their frames. The tiles of a damaged tileset stay frames."""
    if not atlas.tilesets:
        return
    frames = {frame.name: frame for frame in atlas.frames}
    joined = []
    stills: dict[SequenceKey | str, str] = {}
    for tileset in atlas.tilesets:
        with atlas.optional():
            sheet = _sheet(tileset, frames)
            joined.append(_as_one_frame(sheet))
            atlas.sheets[joined[-1].name] = sheet
            for number, name in enumerate(tileset.frames):
                stills[tileset.name, str(number), DEFAULT] = frames.pop(name).name
    atlas.frames = [*(frame for frame in atlas.frames if frame.name in frames), *joined]
    atlas.sequences = [s for s in atlas.sequences if not _is_still_of(s, stills.get(s.key))]


def sheet_rule(atlas: PackedAtlas, sheet: PackedSheet) -> dict[str, Any]:
    marks = [mark_values(atlas, tile) for tile in sheet.tiles]
    grid = {"cell": list(sheet.tiles[0].size), "columns": sheet.columns, "count": len(sheet.tiles)}
    rule = {"grid": grid, "tileset": True}
    for key, value in {key: value for own in marks for key, value in own.items()}.items():
        if isinstance(value, dict):
            names = dict.fromkeys(name for own in marks for name in own.get(key, ()))
            rule[key] = {name: _per_tile([own.get(key, {}).get(name, []) for own in marks]) for name in names}
        elif key == "outline":
            rule[key] = max(own.get(key, 0) for own in marks)
        else:
            rule[key] = _per_tile([own.get(key, [0, 0]) for own in marks]) if key == "anchor" else value
    return rule


def _per_tile(values: list[Any]) -> Any:
    return values[0] if all(value == values[0] for value in values) else values


def _sheet(tileset: PackedTileset, frames: dict[str, PackedFrame]) -> PackedSheet:
    count, columns = len(tileset.frames), tileset.columns
    file = tileset.frames[0].removesuffix("#0") if count else ""
    tiles = [frames[name] for name in tileset.frames if name in frames]
    is_sound = (
        0 < count <= MAX_FRAMES_IN_FILE
        and columns > 0
        and file not in frames
        and [tile.name for tile in tiles] == [f"{file}#{number}" for number in range(count)]
        and len({(tile.page, tile.size) for tile in tiles}) == 1
        and max(columns * tiles[0].size.w, -(-count // columns) * tiles[0].size.h) <= MAX_SIDE
    )
    if not is_sound:
        raise AtlasError(f"the grid of the tileset {tileset.name!r}, which does not agree with its frames")
    return PackedSheet(name=tileset.name, columns=columns, tiles=tiles)


def _as_one_frame(sheet: PackedSheet) -> PackedFrame:
    first, pieces = sheet.tiles[0], []
    (w, h), rows = first.size, -(-len(sheet.tiles) // sheet.columns)
    for number, tile in enumerate(sheet.tiles):
        row, column = divmod(number, sheet.columns)
        pieces += [p._replace(offset=(column * w + p.offset[0], row * h + p.offset[1])) for p in tile.pieces]
    size = Size(sheet.columns * w, rows * h)
    return PackedFrame(name=first.name.removesuffix("#0"), page=first.page, size=size, pieces=tuple(pieces))


def _is_still_of(sequence: PackedSequence, tile: str | None) -> bool:
    """Whether a build makes this sequence of the tile without being told."""
    if len(sequence.steps) != 1:
        return False
    step = PackedStep(frame=tile or "", duration=sequence.steps[0].duration)
    return tile is not None and sequence == PackedSequence(key=sequence.key, steps=(step,))
