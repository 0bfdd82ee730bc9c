"""What a file says about itself before any pixel is decoded."""

from typing import NamedTuple


class Tag(NamedTuple):
    """A named animation inside a file."""

    name: str
    steps: tuple[int, ...]  # in playing order, with the direction and the repeats unrolled
    loops: bool


class StepMarks(NamedTuple):
    """What the artist marked on one step, in pixels from the canvas's top-left corner."""

    anchor: tuple[float, float] | None = None
    points: tuple[tuple[str, float, float], ...] = ()
    nine_slice: tuple[int, int, int, int] | None = None  # insets: left, top, right, bottom


class Header(NamedTuple):
    width: int  # upright: after EXIF orientation
    height: int
    steps: int = 1
    durations: tuple[float | None, ...] = ()  # ms for each step, None for the default; empty for a still
    tags: tuple[Tag, ...] = ()
    marks: tuple[StepMarks, ...] = ()  # one for each step, or empty
