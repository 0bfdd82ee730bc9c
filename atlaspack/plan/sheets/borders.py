"""The grid of a sheet that has lines drawn between its cells."""

import numpy as np

from atlaspack.plan.sheets.guesses import (
    LEAST_CELL,
    Array,
    Cuts,
    Guess,
    cells_of,
    colors_of,
    commonest,
    guess_of,
)

_MOST_COLORS = 64  # that are tried as the colour of the lines


def ruled_grid(pixels: Array) -> Guess | None:
    """Lines of one opaque colour lie between cells of one size."""
    colors = colors_of(pixels)
    plain = [(lines == lines[0]).all(0) & (lines[0] >> 24 == 255) for lines in (colors, colors.T)]
    line_colors = np.concatenate([colors[0][plain[0]], colors[:, 0][plain[1]]])
    for color in np.unique(line_colors)[:_MOST_COLORS]:
        across = _between_lines(plain[0] & (colors[0] == color))
        down = _between_lines(plain[1] & (colors[:, 0] == color))
        if not (across and down and across.cells * down.cells > 1):
            continue
        guess = guess_of(across, down, is_sure=True)
        cells = cells_of(colors, guess).reshape(-1, down.cell, across.cell)
        edges = np.concatenate([cells[:, 0], cells[:, -1], cells[:, :, 0], cells[:, :, -1]], axis=1)
        is_blank = (cells == color).all((1, 2))
        edges = np.where(edges >> 24, edges, 0)[~is_blank]
        if (edges == color).mean() < 0.3:  # or else it is the colour key, around sprites of one width
            background, share = commonest(edges)
            # The panes of a window or the tiles of a floor are all alike, or have nothing on a background.
            shows_sprites = share > 0.5 and (np.where(cells >> 24, cells, 0) != background).mean() > 0.02
            is_varied = (cells != cells[0]).mean() > 0.002
            least = 3 if background >> 24 == 0 or 1 in (across.cells, down.cells) else 5
            is_sure = is_varied and shows_sprites and len(cells) >= least
            return guess._replace(
                is_sure=guess.is_sure and bool(is_sure), is_likely=len(cells) > 4 or bool(is_sure)
            )
    return None


def _between_lines(is_line: Array) -> Cuts | None:
    starts, ends = np.flatnonzero(np.diff(is_line, prepend=True, append=True)).reshape(-1, 2).T
    cells, spacings = set((ends - starts).tolist()), set((starts[1:] - ends[:-1]).tolist())
    if len(cells) != 1 or len(spacings) > 1:
        return None
    cell, spacing, margin = cells.pop(), max(spacings, default=0), int(starts[0])
    if cell < 2 * LEAST_CELL or 2 * max(spacing, margin) > cell:
        return None
    if len(is_line) - ends[-1] > max(margin, spacing):
        return None
    return Cuts(cell=cell, cells=len(starts), margin=margin, spacing=spacing, drawn=len(starts))
