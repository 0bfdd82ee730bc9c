"""A frame as it was read, and the ways in which rules change it."""

from typing import NamedTuple

from atlaspack.config.rules import FileRule, SequenceRule
from atlaspack.config.values import SPOTS, Anchor
from atlaspack.records import NO_MARKS, FrameSource, Marks
from atlaspack.util.geometry import Point, Size


class Cell(NamedTuple):
    picture: FrameSource
    duration: float | None = None
    marks: Marks = NO_MARKS
    painted: Marks = NO_MARKS  # from a marker layer, which wins over every rule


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
            cell._replace(marks=cell.marks._replace(anchor=anchor_in(cell.picture.size, anchor)))
            for cell, anchor in zip(cells, anchors, strict=True)
        ]
    for name, per_frame in rule.points.items():
        places = per_frame.spread(len(cells), rule.origin, subject)
        cells = [
            cell._replace(
                marks=cell.marks._replace(
                    points={key: at for key, at in {**cell.marks.points, name: place}.items() if at}
                )
            )
            for cell, place in zip(cells, places, strict=True)
        ]
    return cells


def mirrored(cell: Cell, orientation: str) -> Cell:
    picture = cell.picture
    return cell._replace(
        picture=picture._replace(part=f"{picture.part}#{orientation}", mirrored=not picture.mirrored),
        marks=cell.marks.mirrored(picture.size.w),
        painted=cell.painted.mirrored(picture.size.w),
    )
