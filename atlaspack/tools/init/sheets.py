"""The rules that cut sheets: one for all those that have the same grid."""

from collections import Counter
from collections.abc import Iterator

from atlaspack.config.rules import AUTO, Grid
from atlaspack.plan.sheets.cells import grid_table, grid_text
from atlaspack.tools.init.globs import Tree, folder_of, globs_for
from atlaspack.tools.init.rule_text import Rule
from atlaspack.tools.init.thumbnails import Thumbnail
from atlaspack.tools.toml_text import toml_value
from atlaspack.util.geometry import Size
from atlaspack.util.globs import glob_for
from atlaspack.util.text import counted

_MOST_UNSURE_RULES = 10
_LEAST_BAND = 4  # cells
_ROW_REMARKS = {
    "orientations": " If the rows face the other way, swap left and right.",
    "animations": " Rename the rows, or remove their names if they are one animation.",
}

_Cut = tuple[Grid, bool]  # and whether it is a tileset


def sure_grids(whole: dict[str, Thumbnail]) -> dict[str, Grid]:
    """`whole` has the files that nothing cuts yet. A doubtful sheet takes the cell of those beside it."""
    sure = {name: one.sheet.sure for name, one in whole.items() if one.sheet and one.sheet.sure}
    cells_in: dict[str, Counter[Grid]] = {}
    for name, grid in sure.items():
        cells_in.setdefault(folder_of(name), Counter())[_unnamed(grid)] += 1
    doubtful: dict[tuple[str, Grid], dict[str, Grid]] = {}
    for name, one in whole.items():
        if one.sheet and name not in sure:
            usual = (grid for grid, _ in cells_in.get(folder_of(name), Counter()).most_common())
            if found := next(filter(None, (_like(grid, one) for grid in usual)), None):
                doubtful.setdefault((folder_of(name), _unnamed(found)), {})[name] = found
    for (folder, grid), grids in doubtful.items():
        if cells_in[folder][grid] >= min(2, len(grids)):
            sure |= grids
    return sure


def _unnamed(grid: Grid) -> Grid:
    return Grid(cell=grid.cell, margin=grid.margin, spacing=grid.spacing)


def _like(usual: Grid, file: Thumbnail) -> Grid | None:
    assert file.sheet and usual.cell
    (w, h), cell = file.size, usual.cell
    is_strip = w % cell.w == h % cell.h == 0 and (w == cell.w or h == cell.h) and usual == Grid(cell=cell)
    if is_strip and file.sheet.is_band and file.size.area >= _LEAST_BAND * cell.area:
        return usual
    return next((grid for grid in file.sheet.grids if _unnamed(grid) == usual), None)


def sheet_rules(
    sure: dict[str, Grid], doubtful: list[str], thumbnails: dict[str, Thumbnail], tree: Tree
) -> Iterator[Rule]:
    """The commonest grid comes first, so that it can take a whole folder, and later rules correct it."""
    signs = {name: sheet for name in (*sure, *doubtful) if (sheet := thumbnails[name].sheet)}
    guessed = {name: signs[name].grids[0] for name in doubtful if name in signs and signs[name].grids}
    for grids, is_sure in ((sure, True), (guessed, False)):
        groups: dict[_Cut, list[str]] = {}
        for name, grid in grids.items():
            groups.setdefault((grid, signs[name].is_tileset), []).append(name)
        ordered = sorted(groups.items(), key=lambda group: (group[0][1], -len(group[1])))
        later = set(sure) if is_sure else set()
        for (grid, is_tileset), names in ordered[: None if is_sure else _MOST_UNSURE_RULES]:
            if globs := globs_for(names, tree, may_take=() if is_tileset else later):
                others = [] if is_sure else signs[names[0]].grids[1:]
                yield Rule(
                    remark=_remark(grid, len(names), is_tileset),
                    example=_example(names[0], thumbnails[names[0]].size, others),
                    match=globs,
                    values={"grid": grid_table(grid), **({"tileset": True} if is_tileset else {})},
                    is_sure=is_sure,
                )
            later -= set(names)


def island_rules(doubtful: list[str], thumbnails: dict[str, Thumbnail], tree: Tree) -> Iterator[Rule]:
    """For the files that have no likely grid."""
    signs = {name: sheet for name in doubtful if (sheet := thumbnails[name].sheet)}
    for is_sure in (True, False):
        found = {
            name: s.scattered for name, s in signs.items() if s.scattered and s.scattered.is_sure == is_sure
        }
        if globs := list(map(glob_for, found)) if len(found) == 1 else globs_for(found, tree):
            name, example = next(iter(found.items()))
            yield Rule(
                remark=f"Sprites lie scattered on {counted(len(found), 'sheet')}.",
                example=f"{toml_value(name)} has {example.sprites:,}.",
                match=globs,
                values={"regions": AUTO},
                is_sure=is_sure,
            )


def _remark(grid: Grid, count: int, is_tileset: bool) -> str:
    files = counted(count, "tileset" if is_tileset else "sheet")
    rows = _ROW_REMARKS[grid.rows_are] if grid.row_names else ""
    return f"The cells of {files} are {grid.cell}.{rows}"


def _example(name: str, size: Size, others: list[Grid]) -> str:
    guesses = "".join(f" Or grid = {grid_text(_unnamed(grid))}." for grid in others)
    return f"{toml_value(name)} is {size}.{guesses}"
