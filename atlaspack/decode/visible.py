"""The marks that are measured on a frame's visible pixels: "visible" boxes and the outline.

They are measured at each scale, because scaling can spread a frame's pixels beyond its scaled outline.
"""

from functools import cache

from atlaspack.config.settings import Settings
from atlaspack.decode.outline import Corner, convex_hull, outline_around
from atlaspack.decode.sources import batches_of, load_planes
from atlaspack.imaging.last_pages import LastPages
from atlaspack.records import DecodedFrames, Marks, Plan, Planes
from atlaspack.util.geometry import FloatRect, Point, Size, tidy_number


def measure_visible(
    plan: Plan, whole: DecodedFrames, settings: Settings, old: LastPages | None, workers: int
) -> dict[str, Marks]:
    """The measured boxes and outline of each frame that asks for any, by name. No frame may be cut yet."""
    frames = [one for one in plan.frames.values() if one.marks.visible_boxes or one.marks.outline_corners]
    shown = sorted({whole.pieces[frame.source_index][0].sprite for frame in frames})
    hulls = {}
    for batch in batches_of([whole.sprites[number].size for number in shown], settings):
        sprites = [whole.sprites[shown[index]] for index in batch]
        loaded = load_planes(whole, settings, old, workers, sprites)
        for index, sprite, planes in zip(batch, sprites, loaded, strict=True):
            hulls[shown[index]] = _hull(planes, sprite.size)
    outline_of = cache(_outline)
    measured = {}
    for frame in frames:
        name, asked = frame.name, frame.marks
        source, (piece,) = plan.frame_sources[frame.source_index], whole.pieces[frame.source_index]
        (left, top), width = piece.offset, whole.sprites[piece.sprite].size.w
        hull = tuple((left + (width - x if piece.flipped else x), top + y) for x, y in hulls[piece.sprite])
        if hull:  # a blank frame has neither
            size, corners = source.size_at(whole.scale), asked.outline_corners
            measured[name] = Marks(
                boxes=dict.fromkeys(asked.visible_boxes, _bounds(hull)),
                outline=outline_of(hull, corners, size, source.mirrored) if corners else (),
            )
    return measured


def _hull(planes: Planes, size: Size) -> list[Corner]:
    pixels, width = planes[0], size.w
    assert pixels is not None
    alpha = pixels[3::4]
    corners: list[Corner] = []
    for y in range(size.h):
        row = alpha[y * width : (y + 1) * width].rstrip(b"\0")
        if right := len(row):
            left = right - len(row.lstrip(b"\0"))
            corners += ((left, y), (right, y), (left, y + 1), (right, y + 1))
    return convex_hull(corners)


def _bounds(hull: tuple[Corner, ...]) -> FloatRect:
    xs, ys = zip(*hull, strict=True)
    return FloatRect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def _outline(hull: tuple[Corner, ...], corners: int, size: Size, is_mirrored: bool) -> tuple[Point, ...]:
    """It begins at its top corner."""
    # A shape and its mirror image are measured facing the same way, so that their ties break alike.
    own, mirror = convex_hull(hull), convex_hull((size.w - x, y) for x, y in hull)
    outline = outline_around(min(own, mirror), corners, size)
    if mirror < own or (mirror == own and is_mirrored):
        outline = [Point(tidy_number(size.w - x), y) for x, y in reversed(outline)]
    first = outline.index(min(outline, key=lambda point: (point.y, point.x)))
    return (*outline[first:], *outline[:first])
