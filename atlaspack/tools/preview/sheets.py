"""Each sheet with its cuts, as the payload holds it."""

from typing import Any

from atlaspack.building.records import RunOptions
from atlaspack.encode.formats import PNG, image_format_of
from atlaspack.imaging.readers import read_steps
from atlaspack.records import FrameSource, Plan
from atlaspack.tools.preview.images import data_url, png_url
from atlaspack.util.geometry import Rect


def sheets_of(plan: Plan, scale: float, run: RunOptions) -> list[dict[str, Any]]:
    """Of several densities, the one that this scale takes. A cut is a frame's name and a rectangle."""
    sheets: dict[str, dict[str, Any]] = {}
    for name, planned in plan.frames.items():
        frame = plan.frame_sources[planned.source_index]
        drawn = frame.best_for(scale).frame if frame.by_density else frame
        if frame.part and not (frame.mirrored or frame.step) and (areas := _areas(drawn)):
            file = drawn.source.file
            if file.name not in sheets:
                data = file.read()
                is_png = image_format_of(data) == PNG
                url = data_url(data) if is_png else png_url(next(read_steps(data, None, file.name)), run)
                sheets[file.name] = {"name": file.name, "url": url, "cuts": []}
            sheets[file.name]["cuts"] += ([name, *area] for area in areas)
    return list(sheets.values())


def _areas(frame: FrameSource) -> list[Rect]:
    return [frame.cut] if frame.cut else [piece.rectangle for piece in frame.stored_as]
