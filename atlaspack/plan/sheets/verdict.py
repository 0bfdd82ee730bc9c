"""Joining columns with rows, and judging the grid.

A wrong cut is worse than none, so a guess is only sure where several signs agree.
"""

from collections.abc import Iterator

import numpy as np

from atlaspack.plan.sheets.axis import Axis
from atlaspack.plan.sheets.guesses import LEAST_ART, LEAST_CELL, MOST_GUESSES, Array, Cuts, cells_of, guess_of


def grids_along(columns: Axis, rows: Axis) -> Iterator[tuple[Cuts, Cuts, bool]]:
    """The columns, the rows, and whether they are sure."""
    art, ranked = columns.art, columns.all_cuts() if columns.length >= 2 * LEAST_CELL else []
    for across in ranked[:MOST_GUESSES]:
        down, rows_are_sure = _rows(art, rows, across)
        has_rivals = any(
            (cuts.drawn > across.drawn and not across.repeats)
            or (
                cuts.drawn == across.drawn
                and cuts.likeness > across.likeness + 0.02
                and across.worst_crossing > 0
            )
            for cuts in ranked
            if not cuts.worst_crossing
        )
        is_sure = across is ranked[0] and rows_are_sure and _is_sure(art, across, down, has_rivals)
        yield across, down, is_sure
        if is_sure:
            return


def _rows(art: Array, rows: Axis, across: Cuts) -> tuple[Cuts, bool]:
    """Rows are compared by their average cell and its mirror, as they may show other moves or sides."""
    height = len(art)
    whole = Cuts(cell=height - 2 * across.margin, cells=1, margin=across.margin)
    if height < 2 * LEAST_CELL:
        return whole, True
    strips = cells_of(art, guess_of(across, Cuts(cell=height, cells=1), False))[0]
    average = strips.sum(0, dtype=np.float32)
    axis = rows.beside(across, (average + average[:, ::-1]).transpose(1, 0, 2))
    for down in axis.all_cuts():
        if 4 * down.cell < across.cell or (whole.cell == across.cell and not down.repeats):
            continue
        if down.has_gutters and (down.is_square or down.peak > (0.3 if down.worst_crossing else 0.1)):
            is_spaced_alike = (down.margin, down.spacing) == (across.margin, across.spacing)
            is_even = down.is_plain or (is_spaced_alike and not down.slack)
            return down, (down.is_square and down.peak > 0 and (is_even or down.drawn > 2)) or (
                is_even and down.likeness > (0.5 if down.worst_crossing or down.drawn < 3 else 0.2)
            )
        if down.repeats and down.likeness > 0.6:
            return down, down.is_square or down.crossing < 0.6 or down.drawn > 2
        if down.has_seams and down.is_square:
            return down, down.drawn > 2
    # Rows of uneven heights make no grid, and a sheet that is far higher than its art may have blank rows.
    bands = sorted(np.diff(np.flatnonzero(np.diff(axis.ink > 0, prepend=False, append=False)))[::2])
    if across.is_square and whole.cell > across.cell >= axis.end - across.margin:
        count = (whole.cell + across.spacing) // across.pitch
        return whole._replace(cell=across.cell, cells=count, spacing=across.spacing), True
    return whole, not (len(bands) > 1 and 2 * bands[-2] > bands[-1] and height > across.cell)


def _is_sure(art: Array, across: Cuts, down: Cuts, has_rivals: bool) -> bool:
    frames = across.drawn * down.drawn
    is_square = across.cell == down.cell
    short, long = sorted((across.cell, down.cell))
    if long > max(2, frames) * short or short < LEAST_ART or (has_rivals and not is_square):
        return False
    if not is_square and across.likeness < 0.25:  # in a font or a row of icons, other cuts are as clean
        return False
    # Sprites that creep across odd cells, on a sheet with rows, point to a margin and a spacing.
    is_steady = across.is_in_step and (down.is_in_step or down.cells == 2)
    if down.cells > 1 and across.cell % 8 and not is_steady:
        return False
    cells = cells_of(art, guess_of(across, down, False))[: down.drawn, : across.drawn]
    if all(np.array_equal(cell, cells[0, 0]) for row in cells for cell in row):  # a fence or a wall
        return False
    if _holds_two(cells[..., 3]) or _holds_two(cells[..., 3].swapaxes(2, 3)):
        return False
    if across.worst_crossing > max(0.5, 3 * across.crossing) or (not is_square and _is_uneven(cells)):
        return False
    return _has_enough_signs(across, down)


def _has_enough_signs(across: Cuts, down: Cuts) -> bool:
    frames, is_square = across.drawn * down.drawn, across.cell == down.cell
    if across.has_gutters:
        if not across.is_plain:
            is_usual = across.cell % 8 == 0 if across.slack else across.margin or across.spacing < 3
            return across.repeats and bool(is_square or is_usual) and frames > (3 if across.slack else 2)
        if frames == 2:
            return (
                across.likeness > (0.5 if is_square else 0.8)
                and across.is_in_step
                and across.cell <= down.cell
            )
        if is_square or (frames > 3 and not across.worst_crossing and across.is_in_step):
            return across.peak > 0.1 or (frames > 4 and not across.worst_crossing)
        if across.worst_crossing > 0.2 and not across.is_in_step:  # the cuts run through uneven frames
            return False
        return across.peak > (0.1 if frames > 5 else 0.3 if across.is_in_step else 0.8)
    # Where the art runs on from cell to cell, only a long strip is more likely frames than a pattern.
    is_long = across.drawn * across.cell >= 3 * down.cell and down.cells == 1
    if across.has_seams and is_square and is_long and frames > 3:
        return True
    is_pattern = across.crossing > 0.8 and across.likeness > 0.97 and not across.has_seams
    if is_pattern or not across.repeats or frames < (4 if down.cells == 1 else 6):
        return False
    if across.crossing < 0.8 or across.has_seams:
        return across.likeness > 0.6 and (down.cells == 1 or down.has_gutters or across.crossing < 0.4)
    return (is_long and is_square) or (down.cells == 1 and frames > 7)


def _holds_two(alpha: Array) -> bool:
    """Whether the cells could be cut again, down their middle, into two sprites."""
    middle = alpha.shape[3] // 2
    if alpha[..., middle - 1].any() and alpha[..., middle].any():
        return False
    left, right = (half.sum((2, 3)) for half in (alpha[..., :middle], alpha[..., middle:]))
    return bool((8 * np.minimum(left, right) > np.maximum(left, right)).any())


def _is_uneven(cells: Array) -> bool:
    """Where one frame is wider than the others, they creep through equal cells, and jump back at that one."""
    ink = cells[0, :, :, :, 3].sum(1, dtype=np.float64)
    ink = ink[ink.any(1)]
    steps = np.diff(ink @ np.arange(ink.shape[1]) / ink.sum(1))
    usual = np.median(steps) if len(steps) > 2 else 0
    is_steady = 2 * np.count_nonzero(np.abs(steps - usual) < abs(usual) / 2) > len(steps)
    return bool(is_steady and usual <= -1 and steps.max() > -usual)
