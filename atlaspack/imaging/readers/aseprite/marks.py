"""Slices as an anchor, points and nine-slice insets."""

from collections import defaultdict

from atlaspack.errors import AtlasError
from atlaspack.imaging.readers.aseprite.document import Document, Slice, SliceKey
from atlaspack.records import NO_MARKS, Marks
from atlaspack.util.geometry import Insets, Point, Size, tidy_number
from atlaspack.util.text import nfc

MAX_MARKING_SLICES = 256  # each is repeated on every frame


def marks_from_slices(document: Document) -> tuple[Marks, ...]:
    slices = list(filter(_marks_something, document.slices))
    if len(slices) > MAX_MARKING_SLICES:
        raise AtlasError(
            f"{len(slices):,} slices have a pivot or a centre, over the limit of {MAX_MARKING_SLICES}; "
            "remove some"
        )
    changes: dict[int, dict[int, SliceKey]] = defaultdict(dict)
    for number, marking in enumerate(slices):
        for key in marking.keys:
            changes[key.frame][number] = key
    active_keys: dict[int, SliceKey] = {}
    current = NO_MARKS
    marks = []
    for frame in range(len(document.frames)):
        if frame in changes:
            active_keys |= changes[frame]
            current = _read_keys(
                [(slices[n].name, key) for n, key in sorted(active_keys.items())], document.size
            )
        marks.append(current)
    return tuple(marks) if any(step != NO_MARKS for step in marks) else ()


def _is_anchor(name: str) -> bool:
    return name.strip().casefold() == "anchor"


def _marks_something(candidate: Slice) -> bool:
    return _is_anchor(candidate.name) or any(key.pivot or key.center for key in candidate.keys)


def _read_keys(keys: list[tuple[str, SliceKey]], canvas: Size) -> Marks:
    """Where several slices give the same mark, the first wins."""
    anchor = nine_slice = None
    points: dict[str, Point] = {}
    for name, key in keys:
        bounds = key.bounds
        if not bounds.size.area:  # the slice is hidden from this frame on
            continue
        pivot = key.pivot or Point(bounds.w / 2, bounds.h / 2)
        point = Point(tidy_number(bounds.x + pivot.x), tidy_number(bounds.y + pivot.y))
        if _is_anchor(name):
            anchor = anchor or point
        elif key.pivot:
            points.setdefault(nfc(name), point)
        nine_slice = nine_slice or _insets(key, canvas)
    return Marks(anchor=anchor, points=points, nine_slice=nine_slice)


def _insets(key: SliceKey, canvas: Size) -> Insets | None:
    if key.center is None:
        return None
    x, y = key.bounds.x + key.center.x, key.bounds.y + key.center.y
    left, right = max(x, 0), min(x + key.center.w, canvas.w)
    top, bottom = max(y, 0), min(y + key.center.h, canvas.h)
    if left >= right or top >= bottom:
        return None
    return Insets(left=left, top=top, right=canvas.w - right, bottom=canvas.h - bottom)
