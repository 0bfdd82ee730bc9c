"""rectpack's algorithms, as ways to fill one page."""

from collections.abc import Sequence

from atlaspack import lazy
from atlaspack.pack.problem import Corner, PaddedSize
from atlaspack.util.geometry import Size

_ALGORITHMS = {"maxrects": "MaxRectsBssf", "skyline": "SkylineBl", "guillotine": "GuillotineBssfSas"}
# From about this many sprites on, a build takes minutes.
SLOW_FROM = {"maxrects": 800, "skyline": 15000, "guillotine": 8000}


def fill_with_rectpack(
    packer: str, sizes: Sequence[PaddedSize], room: Size, _placements: int
) -> dict[int, Corner]:
    page = getattr(lazy.rectpack, _ALGORITHMS[packer])(room.w, room.h)
    corners = {}
    for index in sorted(range(len(sizes)), key=lambda i: (-max(sizes[i][:2]), -min(sizes[i][:2]))):
        w, h, page.rot = sizes[index]  # rectpack rotates everything unless told, each time, not to
        if placed := page.add_rect(w, h):
            corners[index] = placed.x, placed.y, placed.width != w
    return corners
