"""rectpack's algorithms, as ways to fill one page."""

from collections.abc import Sequence

from atlaspack.pack.problem import Corner, PaddedSize
from atlaspack.util.geometry import Size

_ALGORITHMS = {"maxrects": "MaxRectsBssf", "skyline": "SkylineBl", "guillotine": "GuillotineBssfSas"}
# From about this many sprites on, a build takes minutes.
SLOW_FROM = {"maxrects": 800, "skyline": 15000, "guillotine": 8000}


def classic_fit(packer: str, cells: Sequence[PaddedSize], room: Size, _placements: int) -> dict[int, Corner]:
    import rectpack

    page = getattr(rectpack, _ALGORITHMS[packer])(room.w, room.h)
    corners = {}
    for index in sorted(range(len(cells)), key=lambda i: (-max(cells[i][:2]), -min(cells[i][:2]))):
        w, h, page.rot = cells[index]  # it turns everything unless told, each time, not to
        if placed := page.add_rect(w, h):
            corners[index] = placed.x, placed.y, placed.width != w
    return corners
