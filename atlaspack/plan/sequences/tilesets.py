"""The tilesets of a plan: sheets whose cells keep their numbers and columns."""

from collections.abc import Callable

from atlaspack.errors import raise_all
from atlaspack.records import FrameSource, PlannedTileset
from atlaspack.util.text import file_word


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
