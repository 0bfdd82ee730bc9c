"""Joining the plan, the cutouts and the layout into the atlas that exporters see."""

from atlaspack.config.settings import Settings
from atlaspack.records import Atlas, Cutout, Frame, Layout, Page, Plan
from atlaspack.util.geometry import Insets, Point, Size, round_half_up, tidy_number


def finished_atlas(
    plan: Plan, cutouts: list[Cutout], layout: Layout, pages: list[Page], settings: Settings, scale: float
) -> Atlas:
    frames = {}
    for name, index, anchor, points in plan.frames.values():
        picture, (_, offset, flipped), place = plan.pictures[index], cutouts[index], layout.places[index]
        frame = Frame(name, *place, flipped, offset, picture.size, anchor, points, picture.nine_slice)
        frames[name] = frame if scale == 1 else _scaled(frame, picture.size.scaled(scale))
    return Atlas(settings.name, scale, settings.alpha == "premultiply", pages, frames, plan.sequences)


def _scaled(frame: Frame, size: Size) -> Frame:
    """By the ratio of the rounded sizes, so that a point stays on its pixel, and an edge on the edge."""
    across, down = size.w / frame.size.w, size.h / frame.size.h

    def moved(point: Point) -> Point:
        return Point(tidy_number(point.x * across), tidy_number(point.y * down))

    insets = frame.nine_slice
    if insets:
        left, top = round_half_up(insets.left * across), round_half_up(insets.top * down)
        right = min(round_half_up(insets.right * across), size.w - left)
        insets = Insets(left, top, right, min(round_half_up(insets.bottom * down), size.h - top))
    points = {name: moved(point) for name, point in frame.points.items()}
    return frame._replace(
        size=size, anchor=frame.anchor and moved(frame.anchor), points=points, nine_slice=insets
    )
