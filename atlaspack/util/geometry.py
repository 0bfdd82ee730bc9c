"""Sizes, points and rectangles, in pixels. The origin is the top-left corner and y runs down."""

from typing import NamedTuple


class Size(NamedTuple):
    w: int
    h: int

    def __str__(self) -> str:
        return f"{self.w}x{self.h}"

    @property
    def area(self) -> int:
        return self.w * self.h

    def scaled(self, scale: float) -> "Size":
        return Size(max(1, round_half_up(self.w * scale)), max(1, round_half_up(self.h * scale)))


class Point(NamedTuple):
    x: float
    y: float


class Rect(NamedTuple):
    x: int
    y: int
    w: int
    h: int

    @property
    def size(self) -> Size:
        return Size(self.w, self.h)

    def grown(self, margin: int) -> "Rect":
        return Rect(self.x - margin, self.y - margin, self.w + 2 * margin, self.h + 2 * margin)

    def clipped(self, size: Size) -> "Rect":
        """The part of it that lies in an image of this size."""
        x, y = max(self.x, 0), max(self.y, 0)
        return Rect(x, y, min(self.x + self.w, size.w) - x, min(self.y + self.h, size.h) - y)

    def insets_in(self, size: Size) -> "Insets":
        """Its distances from the edges of an image of this size."""
        return Insets(
            left=self.x, top=self.y, right=size.w - self.x - self.w, bottom=size.h - self.y - self.h
        )

    @property
    def corners(self) -> tuple[int, int, int, int]:
        """Left, top, right and bottom, as Pillow takes a box."""
        return self.x, self.y, self.x + self.w, self.y + self.h


class FloatRect(NamedTuple):
    """A rectangle that is measured like a point, so its edges may lie between pixels."""

    x: float
    y: float
    w: float
    h: float


class Box(NamedTuple):
    """A rectangle by its edges, in an order that sorts from the top down. Bottom and right lie outside it."""

    top: int
    left: int
    bottom: int
    right: int


class Insets(NamedTuple):
    """Whole numbers in a finished atlas. In a plan, art of a higher density gives fractions."""

    left: float
    top: float
    right: float
    bottom: float


def round_up(value: int, multiple: int) -> int:
    return -(-value // multiple) * multiple


def round_half_up(value: float) -> int:
    # The small excess keeps a product such as 45 * 0.7 = 31.499999999999996 on the half that it means.
    return int(value + 0.5 + 1e-9)


def tidy_number(value: float, decimals: int = 4) -> float:
    """The value rounded, and an int where it is whole, so that it prints without noise."""
    value = round(value, decimals)
    return int(value) if value == int(value) else value


def exact_number(value: float) -> float:
    """For marks that are not at their last scale yet, so that a third times three is whole again."""
    return tidy_number(value, 9)


Triangle = tuple[Point, Point, Point]


def rotated_size(size: Size, rotation: int) -> Size:
    return Size(size.h, size.w) if rotation % 180 else size
