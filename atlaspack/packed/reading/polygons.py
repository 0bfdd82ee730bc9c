"""Frames that are stored as triangles: TexturePacker's polygons, and our own frames of several pieces."""

import math
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from atlaspack.errors import AtlasError
from atlaspack.records import PackedPiece
from atlaspack.util.geometry import Point, Rect, Size, Triangle

_TOLERANCE = 0.05  # in pixels: some formats store coordinates as 32-bit fractions of the page
_FARTHEST = 1e6


class _Placement(NamedTuple):
    """How a part of a frame lies on the page."""

    flipped: bool
    rotation: int
    shift: tuple[int, int] = (0, 0)

    def on_page(self, point: Point) -> Point:
        x, y = -point.x if self.flipped else point.x, point.y
        for _ in range(self.rotation // 90):
            x, y = -y, x
        return Point(x + self.shift[0], y + self.shift[1])


_ORIENTATIONS = [_Placement(*pair) for pair in product((False, True), (0, 90, 180, 270))]


def mesh_pieces(
    label: str, size: Size, *, vertices: Sequence[float], uvs: Sequence[float], indices: Sequence[float]
) -> tuple[PackedPiece, ...]:
    """One piece for each set of triangles that lie together on the page.

    `vertices` are x, y, x, y... in the untrimmed frame, and `uvs` the same points in pixels of the page.
    """
    count = len(vertices) // 2
    has_bad_index = any(index != int(index) or not 0 <= index < count for index in indices)
    if len(vertices) % 2 or len(uvs) != len(vertices) or len(indices) % 3 or has_bad_index:
        raise AtlasError(f"{label} is damaged: the vertices and triangles of its polygon do not match")
    if not all(abs(number) < _FARTHEST for number in (*vertices, *uvs)):
        raise AtlasError(f"{label} is damaged: its polygon lies far outside any page")
    groups: dict[_Placement, list[Triangle]] = {}
    for start in range(0, len(indices), 3):
        corners = indices[start : start + 3]
        a, b, c = triangle = _triangle(vertices, corners)
        if (b.x - a.x) * (c.y - a.y) != (c.x - a.x) * (b.y - a.y):  # it has an area
            groups.setdefault(_placement(label, triangle, _triangle(uvs, corners)), []).append(triangle)
    pieces = (_piece(placement, triangles, size) for placement, triangles in groups.items())
    return tuple(filter(None, pieces))


def in_pixels(fractions: Sequence[float], page: Size) -> list[float]:
    return [fraction * page[n % 2] for n, fraction in enumerate(fractions)]


def _triangle(coordinates: Sequence[float], corners: Sequence[float]) -> Triangle:
    a, b, c = (Point(*coordinates[2 * int(corner) : 2 * int(corner) + 2]) for corner in corners)
    return a, b, c


def _placement(label: str, in_frame: Triangle, on_page: Triangle) -> _Placement:
    for orientation in _ORIENTATIONS:
        first = orientation.on_page(in_frame[0])
        placement = orientation._replace(shift=(round(on_page[0].x - first.x), round(on_page[0].y - first.y)))
        if max(map(math.dist, map(placement.on_page, in_frame), on_page)) < _TOLERANCE:
            return placement
    raise AtlasError(
        f"{label} has a polygon that is stretched on the page, so its pixels cannot be copied; "
        "export the atlas again with rectangular trimming"
    )


def _piece(placement: _Placement, triangles: list[Triangle], size: Size) -> PackedPiece | None:
    area = _bounds([corner for triangle in triangles for corner in triangle]).clipped(size)
    if min(area.size) < 1:
        return None
    left, top, right, bottom = area.corners
    return PackedPiece(
        rectangle=_bounds([placement.on_page(Point(left, top)), placement.on_page(Point(right, bottom))]),
        offset=(left, top),
        rotation=placement.rotation,
        flipped=placement.flipped,
        triangles=tuple(triangles),
    )


def _bounds(points: list[Point]) -> Rect:
    xs, ys = zip(*points, strict=True)
    x, y = math.floor(min(xs) + _TOLERANCE), math.floor(min(ys) + _TOLERANCE)
    return Rect(x, y, math.ceil(max(xs) - _TOLERANCE) - x, math.ceil(max(ys) - _TOLERANCE) - y)
