"""What becomes one file: a frame, or the tiles of a tileset, joined into one sheet again."""

from collections.abc import Container
from typing import NamedTuple

from atlaspack.errors import MAX_FRAMES_IN_FILE, MAX_SIDE, AtlasError
from atlaspack.packed.records import PackedAtlas, PackedTileset
from atlaspack.records import PackedFrame
from atlaspack.util.geometry import Size


class Picture(NamedTuple):
    frame: PackedFrame
    indices: list[int]  # in the atlas: its own, or those of its tiles
    tileset: PackedTileset | None = None


def pictures_of(atlas: PackedAtlas, tilesets: list[PackedTileset]) -> list[Picture]:
    """The tiles of a damaged tileset stay frames."""
    unjoined = {frame.name: index for index, frame in enumerate(atlas.frames)}
    sheets = []
    for tileset in tilesets:
        with atlas.optional():
            found = [atlas.frames[unjoined[name]] for name in tileset.frames if name in unjoined]
            sheet = _joined(tileset, found, unjoined)
            sheets.append(Picture(sheet, list(map(unjoined.pop, tileset.frames)), tileset))
    tiles = {index for sheet in sheets for index in sheet.indices}
    return [
        Picture(frame, [index]) for index, frame in enumerate(atlas.frames) if index not in tiles
    ] + sheets


def _joined(tileset: PackedTileset, tiles: list[PackedFrame], unjoined: Container[str]) -> PackedFrame:
    count, columns = len(tileset.frames), tileset.columns
    name = tileset.frames[0].removesuffix("#0") if count else ""
    is_sound = (
        0 < count <= MAX_FRAMES_IN_FILE
        and columns > 0
        and name not in unjoined
        and [tile.name for tile in tiles] == [f"{name}#{number}" for number in range(count)]
        and len({(tile.page, tile.size) for tile in tiles}) == 1
        and max(columns * tiles[0].size.w, -(-count // columns) * tiles[0].size.h) <= MAX_SIDE
    )
    if not is_sound:
        raise AtlasError(f"the grid of the tileset {tileset.name!r}, which does not agree with its frames")
    (w, h), pieces = tiles[0].size, []
    for number, tile in enumerate(tiles):
        row, column = divmod(number, columns)
        pieces += [p._replace(offset=(column * w + p.offset[0], row * h + p.offset[1])) for p in tile.pieces]
    size = Size(columns * w, (row + 1) * h)
    return PackedFrame(name=name, page=tiles[0].page, size=size, pieces=tuple(pieces))
