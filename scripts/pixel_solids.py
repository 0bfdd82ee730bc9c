"""Renders balls, cylinders and boxes as outlined pixel art, so that one model gives every orientation.

A model's axes are x to its right, y forward and z up; a unit is a pixel.
"""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Literal

from PIL import Image, ImageColor, ImageDraw

Vector = tuple[float, float, float]
Ramp = tuple[str, str, str, str]  # shadow, shade, lit, highlight
Paint = Callable[[float, float, float], Ramp | None]  # by place on the unit shape; None is a hole
Shape = Literal["ball", "cylinder", "box"]

OUTLINE = "#1b1730"
SHADOW = (20, 16, 48, 72)
CAMERA_PITCH = math.radians(24)
LIGHT = (-0.48, -0.66, -0.58)  # towards the lamp: screen x, screen y, depth
RAMP_STEPS = (0.08, 0.55, 0.93)
CONTOUR_DEPTH = 3.0  # a part this far behind its neighbour is drawn in shadow there


def add(*vectors: Vector) -> Vector:
    x, y, z = map(math.fsum, zip(*vectors, strict=True))
    return x, y, z


def times(v: Vector, factor: float) -> Vector:
    return v[0] * factor, v[1] * factor, v[2] * factor


def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def unit(v: Vector) -> Vector:
    return times(v, 1 / math.sqrt(dot(v, v)))


def turn(v: Vector, *, pitch: float = 0, yaw: float = 0) -> Vector:
    """Tip backwards by `pitch`, then swing to the left by `yaw`, in degrees."""
    p, w = math.radians(pitch), math.radians(yaw)
    y, z = v[1] * math.cos(p) - v[2] * math.sin(p), v[1] * math.sin(p) + v[2] * math.cos(p)
    return v[0] * math.cos(w) - y * math.sin(w), v[0] * math.sin(w) + y * math.cos(w), z


@dataclass(frozen=True)
class Solid:
    """A unit shape stretched along three perpendicular half-axes. A cylinder runs along the third."""

    shape: Shape
    center: Vector
    axes: tuple[Vector, Vector, Vector]
    paint: Ramp | Paint
    glows: bool = False  # neither shaded nor outlined


def solid(shape: Shape, center: Vector, radii: Vector | float, paint: Ramp | Paint) -> Solid:
    x, y, z = radii if isinstance(radii, tuple) else (radii, radii, radii)
    return Solid(shape, center, ((x, 0, 0), (0, y, 0), (0, 0, z)), paint)


def rod(start: Vector, end: Vector, radius: float, paint: Ramp | Paint) -> Solid:
    half = times(add(end, times(start, -1)), 0.5)
    side = unit(cross(half, (0.3, 0.5, 0.7)))
    axes = times(side, radius), times(unit(cross(half, side)), radius), half
    return Solid("cylinder", add(start, half), axes, paint)


def glowing(part: Solid) -> Solid:
    return replace(part, glows=True)


def moved(parts: Iterable[Solid], to: Vector = (0, 0, 0), *, pitch: float = 0, yaw: float = 0) -> list[Solid]:
    """Turn parts about the origin, then carry that origin `to` a place."""
    result = []
    for part in parts:
        center, a, b, c = (turn(v, pitch=pitch, yaw=yaw) for v in (part.center, *part.axes))
        result.append(replace(part, center=add(center, to), axes=(a, b, c)))
    return result


def project(v: Vector, facing: float) -> Vector:
    """Screen x, screen y and depth, for a model facing that many degrees anticlockwise from east."""
    east, north, up = turn(v, yaw=facing - 90)
    sin, cos = math.sin(CAMERA_PITCH), math.cos(CAMERA_PITCH)
    return east, -north * sin - up * cos, north * cos - up * sin


def _entry(shape: Shape, origin: Vector, ray: Vector) -> tuple[float, Vector] | None:
    """How far along a ray it enters the unit shape, and the normal there."""
    round_axes = {"ball": 3, "cylinder": 2, "box": 0}[shape]
    near, far, normal = -math.inf, math.inf, [0.0, 0.0, 0.0]
    if round_axes:
        o, d = (origin, ray) if round_axes == 3 else ((*origin[:2], 0.0), (*ray[:2], 0.0))
        a, b = dot(d, d) + 1e-18, dot(o, d)
        discriminant = b * b - a * (dot(o, o) - 1)
        if discriminant < 0:
            return None
        near, far = (-b - math.sqrt(discriminant)) / a, (-b + math.sqrt(discriminant)) / a
        normal = [o[i] + near * d[i] for i in range(3)]
    for axis in range(round_axes, 3):
        step = ray[axis] or 1e-18
        first, second = sorted(((-1 - origin[axis]) / step, (1 - origin[axis]) / step))
        if first > near:
            near, normal = first, [-math.copysign(i == axis, step) for i in range(3)]
        far = min(far, second)
    return (near, (normal[0], normal[1], normal[2])) if near <= far else None


@dataclass(frozen=True)
class _Sample:
    depth: float
    part: Solid
    ramp: Ramp
    shade: int


def _trace(part: Solid, facing: float, samples: dict[tuple[int, int], _Sample]) -> None:
    center = project(part.center, facing)
    axes = [project(axis, facing) for axis in part.axes]
    a, b, c = (times(axis, 1 / dot(axis, axis)) for axis in axes)  # screen space to the unit shape
    ray = a[2], b[2], c[2]
    reach_x, reach_y = (sum(abs(axis[i]) for axis in axes) for i in range(2))
    for y in range(math.floor(center[1] - reach_y), math.ceil(center[1] + reach_y)):
        for x in range(math.floor(center[0] - reach_x), math.ceil(center[0] + reach_x)):
            # Just off the pixel's centre, so that no edge hangs on the last digit of a sine.
            start = x + 0.5003 - center[0], y + 0.5007 - center[1], -center[2]
            origin = dot(start, a), dot(start, b), dot(start, c)
            if not (hit := _entry(part.shape, origin, ray)):
                continue
            depth, normal = hit
            if (x, y) in samples and samples[x, y].depth <= depth + 1e-6:
                continue
            if ramp := part.paint(*add(origin, times(ray, depth))) if callable(part.paint) else part.paint:
                outward = unit(add(times(a, normal[0]), times(b, normal[1]), times(c, normal[2])))
                light = -outward[2] if part.glows else dot(outward, LIGHT)
                samples[x, y] = _Sample(depth, part, ramp, sum(light > step for step in RAMP_STEPS))


def render(
    parts: Iterable[Solid], size: tuple[int, int], anchor: tuple[int, int], facing: float, shadow: int = 0
) -> Image.Image:
    """The model with its origin at `anchor`, on a ground shadow of the given radius."""
    samples: dict[tuple[int, int], _Sample] = {}
    for part in parts:
        _trace(part, facing, samples)
    colors = {}
    for (x, y), sample in samples.items():
        shade = sample.shade
        for place in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)) if not sample.part.glows else ():
            if (other := samples.get(place)) is None:
                colors[place] = OUTLINE
            elif other.part is not sample.part and other.depth < sample.depth - CONTOUR_DEPTH:
                shade = shade if other.part.glows else 0
        colors[x, y] = sample.ramp[shade]
    image = Image.new("RGBA", size)
    left, top = anchor
    if shadow:
        box = left - shadow, top - shadow * 2 // 5, left + shadow - 1, top + shadow * 2 // 5
        ImageDraw.Draw(image).ellipse(box, SHADOW)
    for (x, y), color in colors.items():
        if not (0 <= left + x < size[0] and 0 <= top + y < size[1]):
            raise ValueError(f"the model leaves its {size[0]}x{size[1]} frame at {left + x}, {top + y}")
        image.putpixel((left + x, top + y), ImageColor.getrgb(color))
    return image
