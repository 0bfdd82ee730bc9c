"""A frame as it was read, and the ways in which rules change it."""

from collections.abc import Mapping
from typing import NamedTuple

from atlaspack.config.rules import FileRule, SequenceRule
from atlaspack.config.values import SPOTS, Anchor
from atlaspack.records import FrameSource
from atlaspack.util.geometry import Point, Size, tidy_number

NO_POINTS: Mapping[str, Point] = {}


class Cell(NamedTuple):
    picture: FrameSource
    duration: float | None = None
    anchor: Point | None = None  # None until something other than the default places it
    points: Mapping[str, Point] = NO_POINTS
    marked: Mapping[str, Point] = NO_POINTS  # from a marker layer, which wins over every rule


def anchor_in(size: Size, anchor: Anchor | None) -> Point | None:
    if not isinstance(anchor, str):
        return anchor
    across, down = SPOTS[anchor]
    return Point(size.w * across // 2, size.h * down // 2)


def with_marks(cells: list[Cell], rule: FileRule | SequenceRule, subject: str) -> list[Cell]:
    """The cells with the rule's anchor and points."""
    if rule.anchor:
        anchors = rule.anchor.spread(len(cells), rule.origin, subject)
        cells = [
            cell._replace(anchor=anchor_in(cell.picture.size, anchor))
            for cell, anchor in zip(cells, anchors, strict=True)
        ]
    for name, per_frame in rule.points.items():
        places = per_frame.spread(len(cells), rule.origin, subject)
        cells = [
            cell._replace(points={key: at for key, at in {**cell.points, name: place}.items() if at})
            for cell, place in zip(cells, places, strict=True)
        ]
    return cells


def mirrored(cell: Cell, orientation: str) -> Cell:
    picture = cell.picture

    def across(point: Point) -> Point:
        return Point(tidy_number(picture.size.w - point.x), point.y)

    insets = picture.nine_slice
    return Cell(
        picture._replace(
            part=f"{picture.part}#{orientation}",
            mirrored=not picture.mirrored,
            nine_slice=insets and insets._replace(left=insets.right, right=insets.left),
        ),
        cell.duration,
        cell.anchor and across(cell.anchor),
        {name: across(point) for name, point in cell.points.items()},
        {name: across(point) for name, point in cell.marked.items()},
    )
