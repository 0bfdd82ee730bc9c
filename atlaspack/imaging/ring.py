"""The ring: the pixels just outside a rectangle, which a filter reads when it draws the rectangle's edge.

A loose file has its own pixels there, and where it ends the GPU repeats its edge. The ring shows the same.
"""

from PIL import Image

from atlaspack.imaging.pixels import pasted_rows, pixels_of, view_of
from atlaspack.records import SIDES, Sprite
from atlaspack.util.geometry import Rect


def surroundings_of(frame: Image.Image, area: Rect) -> bytearray:
    """The rows above and below the area, with the corners, and then the columns on its left and right."""
    x, y, w, h = area
    lines = (
        Rect(x - 1, y - 1, w + 2, 1),
        Rect(x - 1, y + h, w + 2, 1),
        Rect(x - 1, y, 1, h),
        Rect(x + w, y, 1, h),
    )
    return bytearray().join([pixels_of(frame, line) for line in lines])


def with_ring(sprite: Sprite, plane: int, pixels: bytearray, width: int) -> bytearray:
    """The plane's pixels with so many more on each side. An extruded sprite repeats its edge on all sides."""
    (w, h), across = sprite.size, sprite.size.w + 2 * width
    rows = pasted_rows(
        "RGBA", (across, h + 2 * width), [(view_of(pixels, "RGBA", (w, h)), (width, width), None)]
    )
    if not width:
        return rows
    grid = memoryview(rows).cast("I")
    if sprite.surroundings and (around := sprite.surroundings[plane]):
        line, above = memoryview(around).cast("I"), (width - 1) * across + width - 1
        below = above + (h + 1) * across
        grid[above : above + w + 2], grid[below : below + w + 2] = line[: w + 2], line[w + 2 : 2 * w + 4]
        grid[above + across : below : across] = line[2 * w + 4 : -h]
        grid[above + across + w + 1 : below : across] = line[-h:]
    left, top, right, bottom = (width if sprite.frame_edges & side else sprite.extrude for side in SIDES)
    for edge, count, step in ((width, left, -1), (width + w - 1, right, 1)):
        for n in range(1, count + 1):
            grid[edge + n * step :: across] = grid[edge::across]
    for edge, count, step in ((width, top, -1), (width + h - 1, bottom, 1)):
        for n in range(1, count + 1):
            row = edge + n * step
            grid[row * across : (row + 1) * across] = grid[edge * across : (edge + 1) * across]
    return rows
