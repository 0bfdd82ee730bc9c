"""Cutting a sheet into cells. Errors name no file: the caller knows it."""

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from atlaspack import lazy
from atlaspack.config.rules import Grid
from atlaspack.errors import MAX_FRAMES_IN_FILE, AtlasError, raise_all
from atlaspack.imaging.readers import read_steps
from atlaspack.records import FrameSource
from atlaspack.util.geometry import Rect, Size
from atlaspack.util.text import counted

if TYPE_CHECKING:
    from PIL.Image import Image


class SheetCells(NamedTuple):
    cells: list[Rect]
    open_ended: bool = False  # no count was given, so the empty cells at the end are dropped
    remainders: tuple[Rect, ...] = ()  # what a guessed number of columns or rows leaves over
    columns: int = 1
    row_names: tuple[str, ...] = ()  # as in a Grid
    rows_are: str = "animations"
    is_tileset: bool = False

    def row_name_of(self, number: int) -> str | None:
        return self.row_names[number // self.columns] if self.row_names else None


def grid_table(grid: Grid) -> dict[str, object]:
    """As a rule spells it."""
    pairs = {"cell": grid.cell or (0, 0), "margin": grid.margin, "spacing": grid.spacing}
    table: dict[str, object] = {key: x if x == y else [x, y] for key, (x, y) in pairs.items() if x or y}
    others = {"columns": grid.columns, "rows": grid.rows, grid.rows_are: list(grid.row_names)}
    return table | {key: value for key, value in others.items() if value}


def grid_text(grid: Grid) -> str:
    return "{ " + ", ".join(f"{key} = {json.dumps(value)}" for key, value in grid_table(grid).items()) + " }"


def strip_cells(size: Size, count: int) -> SheetCells:
    _check_cell_count(count)
    if size.w % count:
        raise AtlasError(
            f"the name says {count} frames, but a width of {size.w} does not divide by {count}; "
            "rename the file, or give it a grid in a [[files]] rule"
        )
    width = size.w // count
    return SheetCells(cells=[Rect(index * width, 0, width, size.h) for index in range(count)], columns=count)


def grid_cells(size: Size, grid: Grid) -> SheetCells:
    w, columns, right = _fit_axis(size, grid, axis=0)
    h, rows, bottom = _fit_axis(size, grid, axis=1)
    count = grid.cell_count or columns * rows
    if count > columns * rows:
        raise AtlasError(
            f"the grid's count is {count}, but the {size} sheet holds {columns} x {rows} = {columns * rows} "
            f"cells of {w}x{h}; check count, cell, margin and spacing"
        )
    _check_cell_count(count)
    (left, top), (across, down) = grid.margin, grid.spacing
    places = (divmod(index, columns) for index in range(count))
    cells = [Rect(left + column * (w + across), top + row * (h + down), w, h) for row, column in places]
    remainders = [Rect(size.w - right, 0, right, size.h)] if right else []
    if bottom and not grid.cell_count:
        remainders.append(Rect(0, size.h - bottom, size.w, bottom))
    if len(grid.row_names) > (used_rows := -(-count // columns)):
        raise AtlasError(
            f"the grid names {len(grid.row_names)} {grid.rows_are}, but its cells of {w}x{h} make "
            f"{counted(used_rows, 'row')}; give one name for each row"
        )
    return SheetCells(
        cells=cells,
        open_ended=grid.cell_count is None,
        remainders=tuple(remainders),
        columns=columns,
        row_names=grid.row_names,
        rows_are=grid.rows_are,
    )


def as_tileset(sheet: SheetCells | None) -> SheetCells:
    """It keeps its blank cells, so that a map can use a tile before it is drawn."""
    if not (sheet and sheet.cells):
        raise AtlasError("tileset = true needs a grid; add one to the rule, such as grid = { cell = 16 }")
    if sheet.row_names:
        raise AtlasError(
            f"tiles are stills, so grid.{sheet.rows_are} cannot name the rows of a tileset; list the frames "
            "of an animated tile in a [[sequences]] rule"
        )
    return sheet._replace(open_ended=False, is_tileset=True)


def check_regions(size: Size, regions: Mapping[str, Rect]) -> None:
    _check_cell_count(len(regions))
    raise_all(
        f"the region {name} = {list(area)} ends at {area.x + area.w}, {area.y + area.h}, "
        f"outside the {size} sheet"
        for name, area in regions.items()
        if area.clipped(size) != area
    )


def keyed_picture(whole: FrameSource) -> "Image":
    file = whole.source.file
    image = next(read_steps(file.read(), whole.layers, file_name=file.name))
    lazy.color_key.apply_key(image, lazy.color_key.key_color(image, whole.color_key, whole.key_corner))
    return image


def drawn_cells(whole: FrameSource, sheet: SheetCells) -> list[int]:
    """The cells' numbers, without the empty ones at the end of the sheet, or at the end of each named row.

    Art in a remainder or in a row without a name would be lost, so that is an error.
    """
    numbers = range(len(sheet.cells))
    if not (sheet.open_ended or sheet.remainders or sheet.row_names):
        return list(numbers)
    image = keyed_picture(whole)
    for remainder in sheet.remainders:
        if lazy.pixels.crop(image, remainder).getbbox():
            raise AtlasError(
                f"cells of {sheet.cells[0].size} do not fit the {Size(*image.size)} sheet: art is left "
                f"over in the {remainder.size} at {remainder.x}, {remainder.y}; check cell, margin and "
                "spacing, or give columns and rows"
            )

    def is_drawn(number: int) -> bool:
        return lazy.pixels.crop(image, sheet.cells[number]).getbbox() is not None

    def up_to_the_last_drawn(run: range) -> range:
        return range(run.start, next(filter(is_drawn, reversed(run)), run.start) + 1)

    if not sheet.row_names:
        return list(up_to_the_last_drawn(numbers) if sheet.open_ended else numbers)
    rows = [numbers[start : start + sheet.columns] for start in numbers[:: sheet.columns]]
    named = len(sheet.row_names)
    if any(is_drawn(number) for row in rows[named:] for number in row):
        raise AtlasError(
            f"the grid names {counted(named, sheet.rows_are[:-1])}, but the sheet has {len(rows)} rows; "
            f"give one name for each row, or leave out the others with rows = {named}"
        )
    return [number for row in rows[:named] for number in up_to_the_last_drawn(row)]


def _fit_axis(size: Size, grid: Grid, axis: int) -> tuple[int, int, int]:
    """The cell's length, the number of cells, and what a guessed number leaves beyond the far margin."""
    length, margin, spacing = size[axis], grid.margin[axis], grid.spacing[axis]
    count, line_word, length_word = (grid.rows, "rows", "high") if axis else (grid.columns, "columns", "wide")
    spaces = f"with a margin of {margin} and a spacing of {spacing}"
    if grid.cell is None:
        assert count is not None
        room = length - 2 * margin - (count - 1) * spacing
        if room < count or room % count:
            raise AtlasError(
                f"the grid does not fit: the sheet is {length} px {length_word}, which {spaces} leaves "
                f"{room} px, and that does not divide into {count} {line_word}; "
                "check the numbers, or give cell = [w, h]"
            )
        return room // count, count, 0
    cell = grid.cell[axis]
    fitting = count or max(1, (length - margin + spacing) // (cell + spacing))
    needed = margin + fitting * (cell + spacing) - spacing
    if needed > length:
        raise AtlasError(
            f"the grid does not fit: {fitting} {line_word} of {cell} px {spaces} need {needed} px, "
            f"but the sheet is {length} px {length_word}; check the numbers, or write grid = false"
        )
    return cell, fitting, 0 if count else max(0, length - needed - max(margin, spacing))


def _check_cell_count(count: int) -> None:
    if count > MAX_FRAMES_IN_FILE:
        raise AtlasError(
            f"{count:,} cells, but the limit is {MAX_FRAMES_IN_FILE:,} frames in one file; split the sheet"
        )
