"""Slices as an anchor, points and nine-slice insets."""

from collections import defaultdict

from atlaspack.errors import AtlasError
from atlaspack.imaging.readers.aseprite.sprite import Slice, SliceKey, Sprite
from atlaspack.imaging.readers.header import StepMarks

MAX_MARKING_SLICES = 256  # each is repeated on every frame


def marks_from_slices(sprite: Sprite) -> tuple[StepMarks, ...]:
    slices = list(filter(_marks_something, sprite.slices))
    if len(slices) > MAX_MARKING_SLICES:
        raise AtlasError(
            f"{len(slices):,} slices have a pivot or a centre, over the limit of {MAX_MARKING_SLICES}; "
            "remove some"
        )
    changes: dict[int, dict[int, SliceKey]] = defaultdict(dict)
    for number, marking in enumerate(slices):
        for key in marking.keys:
            changes[key.frame][number] = key
    in_force: dict[int, SliceKey] = {}
    current = StepMarks()
    marks = []
    for frame in range(len(sprite.frames)):
        if frame in changes:
            in_force |= changes[frame]
            current = _read_keys([(slices[n].name, key) for n, key in sorted(in_force.items())], sprite.size)
        marks.append(current)
    return tuple(marks) if any(step != StepMarks() for step in marks) else ()


def _is_anchor(name: str) -> bool:
    return name.strip().casefold() == "anchor"


def _marks_something(candidate: Slice) -> bool:
    return _is_anchor(candidate.name) or any(key.pivot or key.center for key in candidate.keys)


def _read_keys(keys: list[tuple[str, SliceKey]], canvas_size: tuple[int, int]) -> StepMarks:
    """Where several slices give the same mark, the first wins."""
    anchor = nine_slice = None
    points: dict[str, tuple[str, float, float]] = {}
    for name, key in keys:
        x, y, width, height = key.bounds
        if not (width and height):  # hidden from this frame on
            continue
        across, down = key.pivot or (width / 2, height / 2)
        if _is_anchor(name):
            anchor = anchor or (x + across, y + down)
        elif key.pivot:
            points.setdefault(name, (name, x + across, y + down))
        nine_slice = nine_slice or _insets(key, canvas_size)
    return StepMarks(anchor, tuple(points.values()), nine_slice)


def _insets(key: SliceKey, canvas_size: tuple[int, int]) -> tuple[int, int, int, int] | None:
    if key.center is None:
        return None
    x, y = key.bounds[0] + key.center[0], key.bounds[1] + key.center[1]
    left, right = max(x, 0), min(x + key.center[2], canvas_size[0])
    top, bottom = max(y, 0), min(y + key.center[3], canvas_size[1])
    if left >= right or top >= bottom:
        return None
    return left, top, canvas_size[0] - right, canvas_size[1] - bottom
