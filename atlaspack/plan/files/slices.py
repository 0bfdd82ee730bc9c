"""Aseprite's slices: as marks on the whole canvas, or each as a frame of its own. Errors name no file."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from atlaspack.errors import MAX_SIDE, AtlasError
from atlaspack.imaging.readers import Header, Slice, SliceKey
from atlaspack.records import NO_MARKS, Marks
from atlaspack.util.geometry import FloatRect, Insets, Point, Rect, Size, tidy_number
from atlaspack.util.globs import matches
from atlaspack.util.text import nfc

MAX_MARKING_SLICES = 256  # each is repeated on every frame

ShownSlices = list[tuple[str, SliceKey]]  # the name and the key of each slice that one step shows


def canvas_marks(header: Header, rules: Mapping[str, Any]) -> Iterator[Marks]:
    """For each step, the anchor, points, boxes and nine-slice that the slices give the whole canvas."""
    anchor, as_boxes = anchor_name(header, rules), rules.get("slices") == "boxes"
    marking = sum(as_boxes or _marks_something(one, anchor) for one in header.slices)
    if marking > MAX_MARKING_SLICES:
        raise AtlasError(
            f"{marking:,} slices give a point, a box or a nine-slice, over the limit of "
            f'{MAX_MARKING_SLICES}; remove some, or make frames of them with slices = "frames"'
        )
    marks, previous = NO_MARKS, None
    for shown in _shown_by_step(header):
        if shown is not previous:
            marks, previous = _marks_of(shown, anchor, as_boxes, header.size), shown
        yield marks


def slice_frames(header: Header) -> Iterator[tuple[str, int, Rect, Marks]]:
    """The name, step, area and own marks of each slice, for each step that shows it."""
    for step, shown in enumerate(_shown_by_step(header)):
        _refuse_equal_names(shown)
        for name, key in shown:
            size = key.bounds.size
            if max(size) > MAX_SIDE:
                raise AtlasError(f"the slice '{name}' is {size}, over the limit of {MAX_SIDE:,} px a side")
            if max(abs(key.bounds.x), abs(key.bounds.y)) > MAX_SIDE:
                raise AtlasError(f"the slice '{name}' lies far outside the canvas; move or delete it")
            insets = key.center and _insets(key.center, size)
            yield name, step, key.bounds, Marks(anchor=key.pivot, nine_slice=insets)


def anchor_name(header: Header, rules: Mapping[str, Any]) -> str | None:
    """The name of the slice that gives the anchor: the rule's choice, or else one called "anchor"."""
    names = [nfc(one.name) for one in header.slices]
    chosen = [name for glob in rules.get("anchor_slice", ()) for name in names if matches(glob, name)]
    return next(iter(chosen or (name for name in names if name.strip().casefold() == "anchor")), None)


def has_unused_slices(header: Header, rules: Mapping[str, Any]) -> bool:
    """Whether a slice gives nothing, or has a centre that is not used."""
    anchor = anchor_name(header, rules)
    if "slices" in rules:
        return False
    if not all(_marks_something(one, anchor) for one in header.slices):
        return True
    marks = canvas_marks(header, rules)
    return any(key.center for one in header.slices for key in one.keys) and not any(
        m.nine_slice for m in marks
    )


def _marks_something(one: Slice, anchor: str | None) -> bool:
    return nfc(one.name) == anchor or any(key.pivot or key.center for key in one.keys)


def _shown_by_step(header: Header) -> Iterator[ShownSlices]:
    """Steps in which nothing changes share one list."""
    changes: dict[int, dict[int, SliceKey]] = defaultdict(dict)
    for number, one in enumerate(header.slices):
        for key in one.keys:
            changes[key.step][number] = key
    keys: dict[int, SliceKey] = {}
    shown: ShownSlices = []
    for step in range(header.steps):
        if step in changes:
            keys |= changes[step]
            shown = [
                (nfc(header.slices[n].name), key) for n, key in sorted(keys.items()) if key.bounds.size.area
            ]
        yield shown


def _marks_of(shown: ShownSlices, anchor_slice: str | None, as_boxes: bool, canvas: Size) -> Marks:
    """Where several slices give the same point, the first wins."""
    anchor = None
    points: dict[str, Point] = {}
    others = [(name, key) for name, key in shown if name != anchor_slice]
    for name, key in shown:
        bounds = key.bounds
        pivot = key.pivot or Point(bounds.w / 2, bounds.h / 2)
        point = Point(tidy_number(bounds.x + pivot.x), tidy_number(bounds.y + pivot.y))
        if name == anchor_slice:
            anchor = anchor or point
        elif key.pivot:
            points.setdefault(name, point)
    boxes = {}
    if as_boxes:
        _refuse_equal_names(others)
        boxes = {name: FloatRect(*key.bounds) for name, key in sorted(others)}
    plain = [] if as_boxes else [key.bounds for _, key in others if not (key.pivot or key.center)]
    nine_slice = _canvas_nine_slice([key for _, key in shown], plain, canvas)
    return Marks(anchor=anchor, points=points, nine_slice=nine_slice, boxes=boxes)


def _canvas_nine_slice(keys: list[SliceKey], plain: list[Rect], canvas: Size) -> Insets | None:
    """None for a canvas that holds several things: it has two centres, or a plain slice beside the one."""
    centers = {
        key.center._replace(x=key.bounds.x + key.center.x, y=key.bounds.y + key.center.y): key.bounds
        for key in keys
        if key.center
    }
    if len(centers) != 1:
        return None
    ((center, bounds),) = centers.items()
    return _insets(center, canvas) if all(_overlap(bounds, other) for other in plain) else None


def _overlap(a: Rect, b: Rect) -> bool:
    return a.x < b.x + b.w and b.x < a.x + a.w and a.y < b.y + b.h and b.y < a.y + a.h


def _insets(center: Rect, size: Size) -> Insets | None:
    inside = center.clipped(size)
    return inside.insets_in(size) if inside.w > 0 and inside.h > 0 else None


def _refuse_equal_names(shown: ShownSlices) -> None:
    for name, count in Counter(name for name, _ in shown).items():
        if count > 1 or not name:
            clash = f"{count} slices are named '{name}'" if name else "a slice has no name"
            raise AtlasError(f"{clash}; give each a name of its own")
