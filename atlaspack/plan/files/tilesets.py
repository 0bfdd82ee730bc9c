"""`tileset = true`: a sheet whose cells are stills, and keep their numbers and columns."""

from collections.abc import Callable

from atlaspack.errors import AtlasError, raise_all
from atlaspack.plan.files.opened import OpenedFile
from atlaspack.plan.files.sheets import SheetCells
from atlaspack.plan.records import InputFrame
from atlaspack.records import FrameSource, PlannedTileset, TileNumber
from atlaspack.util.text import file_word


def as_tiles(cells: list[InputFrame], sheet: SheetCells, file: OpenedFile) -> list[InputFrame]:
    """`cells` are all those of the sheet. Only a file rule can turn their extrusion off."""
    if file.rules.values.get("only_listed"):
        raise AtlasError("a tileset keeps all its cells, so only_listed cannot apply; keep one of them")
    extrude = file.rules.values.get("extrude", max(1, cells[0].frame_source.extrude))

    def tile(number: int, cell: InputFrame) -> InputFrame:
        place = TileNumber(tileset=file.own_set, number=number, columns=sheet.columns)
        source = cell.frame_source._replace(tile=place, trim=False, extrude=extrude, most_pieces=1)
        return cell._replace(frame_source=source, section=str(number))

    return [tile(number, cell) for number, cell in enumerate(cells)]


def planned_tilesets(
    frame_sources: list[FrameSource], name_of: Callable[[FrameSource], str]
) -> tuple[PlannedTileset, ...]:
    """`frame_sources` are in natural name order, and so each tileset's are in the order of their numbers."""
    firsts: dict[str, FrameSource] = {}
    tilesets: dict[tuple[str, str], PlannedTileset] = {}
    problems = []
    for source in frame_sources:
        if not (tile := source.tile):
            continue
        key = source.source.file.name, tile.tileset
        if key not in tilesets:
            tilesets[key] = PlannedTileset(name=tile.tileset, columns=tile.columns, frames=[])
            # A name never gives way to another, since the maps that use it would break.
            if (first := firsts.setdefault(file_word(tile.tileset).casefold(), source)) is not source:
                problems.append(
                    f"{first.source.file.path} and {source.source.file.path} are both the tileset "
                    f"{file_word(tile.tileset)}; rename the newer one, or give it another set in its rule"
                )
        tilesets[key].frames.append(name_of(source))
    raise_all(problems)
    return tuple(tilesets.values())
