"""How the lock writes what planning found in a file's pixels.

"hero.png": {"cells": [[0, 6], [8, 12]], "painted": [{"anchor": [4, 9], "boxes": {"hit": [1, 1, 3, 2]}}]}

The cells are runs, each from its first number to the one after its last.
"""

from itertools import groupby
from typing import Any

from atlaspack.errors import MAX_FRAMES_IN_FILE
from atlaspack.records import CellsAndMarks, Marks
from atlaspack.util.geometry import FloatRect, Point


def cells_and_marks_entry(cells_and_marks: CellsAndMarks) -> dict[str, Any]:
    entry: dict[str, Any] = {}
    if cells_and_marks.cells is not None:
        runs = (
            list(run) for _, run in groupby(enumerate(cells_and_marks.cells), lambda pair: pair[1] - pair[0])
        )
        entry["cells"] = [[run[0][1], run[-1][1] + 1] for run in runs]
    if cells_and_marks.painted is not None:
        fields = ({"anchor": m.anchor, "points": m.points, "boxes": m.boxes} for m in cells_and_marks.painted)
        entry["painted"] = [{key: value for key, value in marks.items() if value} for marks in fields]
    return entry


def read_cells_and_marks(entry: Any) -> CellsAndMarks | None:
    """None if the entry makes no sense."""
    try:
        cells = painted = None
        if "cells" in entry:
            runs = (range(MAX_FRAMES_IN_FILE)[first:end] for first, end in entry["cells"])
            cells = [number for run in runs for number in run]
        if "painted" in entry:
            painted = list(map(_marks, entry["painted"]))
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError):
        return None
    return CellsAndMarks(cells=cells, painted=painted)


def _marks(written: dict[str, Any]) -> Marks:
    return Marks(
        anchor=Point(*map(int, written["anchor"])) if "anchor" in written else None,
        points={name: Point(*map(int, point)) for name, point in written.get("points", {}).items()},
        boxes={name: FloatRect(*map(int, box)) for name, box in written.get("boxes", {}).items()},
    )
