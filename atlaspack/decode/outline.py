"""A convex polygon of few corners around a convex hull. All polygons run clockwise, with y down.

The arithmetic that decides what lies inside is exact, so no rounding can cut off a pixel.
"""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import count, product
from math import ceil, floor, hypot
from operator import truediv
from typing import TypeVar

from atlaspack.util.geometry import Point, Size, tidy_number

Corner = tuple[int, int]
_Vertex = tuple[Fraction, Fraction]
_Estimate = tuple[float, float]  # good enough to compare costs, and much quicker
_Line = tuple[Corner, Corner]  # a point on it, and its direction
_Number = TypeVar("_Number", int, float, Fraction)

_STEPS = 16  # in a pixel. A sixteenth is exact both in a float and in four decimals


def convex_hull(points: Iterable[Corner]) -> list[Corner]:
    """Andrew's monotone chain. No corner lies on the line between its neighbours."""

    def chain(ordered: Iterable[Corner]) -> list[Corner]:
        kept: list[Corner] = []
        for point in ordered:
            while len(kept) > 1 and _turn(kept[-2], kept[-1], point) <= 0:
                kept.pop()
            kept.append(point)
        return kept[:-1]

    ordered = sorted(set(points))
    return chain(ordered) + chain(reversed(ordered))


def outline_around(hull: list[Corner], max_corners: int, frame: Size) -> list[Point]:
    """`hull` is that of whole pixels. With four corners or more, the outline stays inside the frame."""
    corners = [(x * _STEPS, y * _STEPS) for x, y in hull]
    if len(corners) > max_corners:
        width, height = frame.w * _STEPS, frame.h * _STEPS

        def is_allowed(vertex: _Estimate) -> bool:
            return max_corners == 3 or (0 <= vertex[0] <= width and 0 <= vertex[1] <= height)

        # A hull of pixels has an edge along each side of its bounds. With those kept, four corners always do.
        upright = _reduced(corners, max_corners, lambda edge, _: all(edge[1]))
        free = _reduced(corners, max_corners, lambda _, vertex: is_allowed(vertex))
        if max_corners == 3:
            upright, free = _triangle(upright), _triangle(free)
        choices = [_on_grid(polygon) for polygon in (upright, free) if len(polygon) <= max_corners]
        corners = min((polygon for polygon in choices if all(map(is_allowed, polygon))), key=_area)
    return [Point(tidy_number(x / _STEPS), tidy_number(y / _STEPS)) for x, y in corners]


def _reduced(hull: list[Corner], wanted: int, may_drop: Callable[[_Line, _Estimate], bool]) -> list[_Vertex]:
    """Drop one edge after another by extending its neighbours until they meet, the cheapest edge first.

    `may_drop` is given the edge and where they would meet. The result may have more corners than wanted.
    """
    lines = [(a, (b[0] - a[0], b[1] - a[1])) for a, b in zip(hull, hull[1:] + hull[:1], strict=True)]

    def added_area(index: int) -> float | None:
        before, edge, after = (lines[(index + shift) % len(lines)] for shift in (-1, 0, 1))
        if _turn((0, 0), before[1], after[1]) <= 0:
            return None
        tip: _Estimate = _crossing(before, after, truediv)
        if not may_drop(edge, tip):
            return None
        return _turn(_crossing(before, edge, truediv), tip, _crossing(edge, after, truediv))

    costs = list(map(added_area, range(len(lines))))
    while len(lines) > wanted and (choices := [(c, n) for n, c in enumerate(costs) if c is not None]):
        _, index = min(choices)
        del lines[index], costs[index]
        for neighbour in (index - 1, index % len(lines)):
            costs[neighbour] = added_area(neighbour)
    return [_crossing(lines[index - 1], line, Fraction) for index, line in enumerate(lines)]


def _triangle(polygon: list[_Vertex]) -> list[_Vertex]:
    """A parallelogram has no edge whose neighbours meet, so two of its sides are doubled instead."""
    if len(polygon) == 3:
        return polygon
    (x, y), second, _, fourth = polygon
    return [(x, y), *((2 * far_x - x, 2 * far_y - y) for far_x, far_y in (second, fourth))]


def _on_grid(polygon: list[_Vertex]) -> list[Corner]:
    """Each corner moves to a whole step that is outside both its edges, so that the polygon only grows."""
    corners = []
    for index, vertex in enumerate(polygon):
        corners.append(_step_beyond(polygon[index - 1], vertex, polygon[(index + 1) % len(polygon)]))
    return convex_hull(corners)


def _step_beyond(before: _Vertex, vertex: _Vertex, after: _Vertex) -> Corner:
    if vertex[0].denominator == vertex[1].denominator == 1:
        return int(vertex[0]), int(vertex[1])
    away = [(float(vertex[0] - x), float(vertex[1] - y)) for x, y in (before, after)]
    across, down = (sum(way[axis] / hypot(*way) for way in away) for axis in (0, 1))
    length = hypot(across, down) or 1
    spots = ((vertex[0] + round(n * across / length), vertex[1] + round(n * down / length)) for n in count())

    def is_outside(corner: Corner) -> bool:
        exact = Fraction(corner[0]), Fraction(corner[1])
        return _turn(before, vertex, exact) <= 0 and _turn(vertex, after, exact) <= 0

    near = (corner for x, y in spots for corner in product((floor(x), ceil(x)), (floor(y), ceil(y))))
    return next(filter(is_outside, near))


def _crossing(one: _Line, other: _Line, divide: Callable[[int, int], _Number]) -> tuple[_Number, _Number]:
    ((x, y), (dx, dy)), ((other_x, other_y), (other_dx, other_dy)) = one, other
    along, whole = (other_x - x) * other_dy - (other_y - y) * other_dx, dx * other_dy - dy * other_dx
    return divide(x * whole + dx * along, whole), divide(y * whole + dy * along, whole)


def _turn(a: tuple[_Number, _Number], b: tuple[_Number, _Number], c: tuple[_Number, _Number]) -> _Number:
    """Twice the triangle's area: positive if it runs clockwise."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def _area(polygon: Sequence[Corner]) -> int:
    return sum(_turn(polygon[0], polygon[n - 1], polygon[n]) for n in range(2, len(polygon)))
