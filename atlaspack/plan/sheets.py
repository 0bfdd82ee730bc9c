"""Cutting a sheet into cells. Errors name no file: the caller knows it."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from atlaspack.config.rules import Grid
from atlaspack.errors import MAX_FRAMES_IN_FILE, AtlasError
from atlaspack.imaging.readers import read_steps
from atlaspack.records import InputFile
from atlaspack.util.geometry import Rect, Size

STRIP = re.compile(r"_strip([1-9][0-9]{0,8})\Z", re.IGNORECASE)


class Sheet(NamedTuple):
    cells: list[Rect]
    open_ended: bool = False  # no count was given, so the empty cells at the end are dropped
    remainders: tuple[Rect, ...] = ()  # what a guessed number of columns or rows leaves over


def strip_cells(size: Size, count: int) -> Sheet:
    _require_few(count)
    if size.w % count:
        raise AtlasError(
            f"the name says {count} frames, but a width of {size.w} does not divide by {count}; "
            "rename the file, or give it a grid in a [[files]] rule"
        )
    width = size.w // count
    return Sheet([Rect(index * width, 0, width, size.h) for index in range(count)])


def grid_cells(size: Size, grid: Grid) -> Sheet:
    cell_w, cell_h = grid.cell or (None, None)
    w, columns, right = _axis(
        size.w, cell_w, grid.columns, grid.margin[0], grid.spacing[0], "columns", "wide"
    )
    h, rows, bottom = _axis(size.h, cell_h, grid.rows, grid.margin[1], grid.spacing[1], "rows", "high")
    count = grid.cells or columns * rows
    if count > columns * rows:
        raise AtlasError(
            f"the grid's count is {count}, but the {size} sheet holds {columns} x {rows} = {columns * rows} "
            f"cells of {w}x{h}; check count, cell, margin and spacing"
        )
    _require_few(count)
    (left, top), (across, down) = grid.margin, grid.spacing
    places = (divmod(index, columns) for index in range(count))
    cells = [Rect(left + column * (w + across), top + row * (h + down), w, h) for row, column in places]
    remainders = [Rect(size.w - right, 0, right, size.h)] if right else []
    if bottom and not grid.cells:
        remainders.append(Rect(0, size.h - bottom, size.w, bottom))
    return Sheet(cells, grid.cells is None, tuple(remainders))


def check_regions(size: Size, regions: Mapping[str, Rect]) -> None:
    _require_few(len(regions))
    outside = [
        f"the region {name} = {list(box)} ends at {box.x + box.w}, {box.y + box.h}, outside the {size} sheet"
        for name, box in regions.items()
        if box.x + box.w > size.w or box.y + box.h > size.h
    ]
    if outside:
        raise AtlasError(*outside)


def drawn_cells(file: InputFile, sheet: Sheet, color_key: str | None) -> list[Rect]:
    """The cells less the empty ones at the end. Art in a remainder would be lost, so that is an error."""
    from atlaspack.imaging.color_key import apply_key, key_color
    from atlaspack.imaging.readers.pictures import cut

    picture = next(read_steps(file.read()))
    apply_key(picture, key_color(picture, color_key, sheet.cells[0][:2]))
    for remainder in sheet.remainders:
        if cut(picture, remainder.corners).getbbox():
            raise AtlasError(
                f"cells of {sheet.cells[0].size} do not fit the {Size(*picture.size)} sheet: art is left "
                f"over in the {remainder.size} at {remainder.x}, {remainder.y}; check cell, margin and "
                "spacing, or give columns and rows"
            )
    cells = list(sheet.cells)
    while sheet.open_ended and len(cells) > 1 and not cut(picture, cells[-1].corners).getbbox():
        cells.pop()
    return cells


def _axis(
    length: int, cell: int | None, count: int | None, margin: int, spacing: int, lines: str, long: str
) -> tuple[int, int, int]:
    """The cell's length, the number of cells, and what a guessed number leaves beyond the far margin."""
    spaces = f"with a margin of {margin} and a spacing of {spacing}"
    if cell is None:
        assert count is not None
        room = length - 2 * margin - (count - 1) * spacing
        if room < count or room % count:
            raise AtlasError(
                f"the grid does not fit: the sheet is {length} px {long}, which {spaces} leaves {room} px, "
                f"and that does not divide into {count} {lines}; check the numbers, or give cell = [w, h]"
            )
        return room // count, count, 0
    fitting = count or max(1, (length - margin + spacing) // (cell + spacing))
    needed = margin + fitting * (cell + spacing) - spacing
    if needed > length:
        raise AtlasError(
            f"the grid does not fit: {fitting} {lines} of {cell} px {spaces} need {needed} px, "
            f"but the sheet is {length} px {long}"
        )
    return cell, fitting, 0 if count else max(0, length - needed - max(margin, spacing))


def _require_few(count: int) -> None:
    if count > MAX_FRAMES_IN_FILE:
        raise AtlasError(
            f"{count:,} cells, but the limit is {MAX_FRAMES_IN_FILE:,} frames in one file; split the sheet"
        )
