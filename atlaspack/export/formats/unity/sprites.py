"""What both of Unity's formats say of a sprite. There, y runs up."""

from atlaspack.export.animated_sets import anchor_of
from atlaspack.records import Frame, Page
from atlaspack.util.geometry import Point, Rect, tidy_number

USUAL_MAX_SIZE = 2048


def rectangle_of(frame: Frame, page: Page) -> Rect:
    x, y, w, h = frame.only_piece.rectangle
    return Rect(x, page.size.h - y - h, w, h)


def pivot_of(frame: Frame) -> Point:
    """A sprite is only its trimmed rectangle, so the pivot has to undo the trim."""
    (left, top), (w, h), anchor = frame.only_piece.offset, frame.only_piece.size, anchor_of(frame)
    return Point(tidy_number((anchor.x - left) / w, 10), tidy_number((top + h - anchor.y) / h, 10))
