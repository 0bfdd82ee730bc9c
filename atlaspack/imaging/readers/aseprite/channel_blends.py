"""The blend modes that treat each channel on its own, in the 8-bit arithmetic that Aseprite uses.

Each formula takes the value below, then the one above.
"""

from collections.abc import Callable
from math import sqrt
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from PIL.ImageMath import _Operand as Plane

Values = TypeVar("Values", int, "Plane")


def scale(value: Values, factor: Values) -> Values:
    """value * factor / 255, rounded: for two numbers, or for two whole planes of them."""
    product = value * factor + 128
    return (product + (product >> 8)) >> 8


def _divide(below: int, above: int) -> int:
    if below >= above:
        return 255 if below else 0
    return (below * 255 + above // 2) // above


def _screen(below: int, above: int) -> int:
    return below + above - scale(below, above)


def _hard_light(below: int, above: int) -> int:
    return scale(below, 2 * above) if above < 128 else _screen(below, 2 * above - 255)


def _soft_light(below: int, above: int) -> int:
    base, light = below / 255, above / 255
    if light <= 0.5:
        mixed = base - (1 - 2 * light) * base * (1 - base)
    else:
        brightest = ((16 * base - 12) * base + 4) * base if base <= 0.25 else sqrt(base)
        mixed = base + (2 * light - 1) * (brightest - base)
    return int(mixed * 255 + 0.5)


CHANNEL_BLENDS: dict[str, Callable[[int, int], int]] = {
    "multiply": scale,
    "screen": _screen,
    "overlay": lambda below, above: _hard_light(above, below),
    "darken": min,
    "lighten": max,
    "color dodge": lambda below, above: _divide(below, 255 - above),
    "color burn": lambda below, above: 255 - _divide(255 - below, above),
    "hard light": _hard_light,
    "soft light": _soft_light,
    "difference": lambda below, above: abs(below - above),
    "exclusion": lambda below, above: below + above - 2 * scale(below, above),
    "addition": lambda below, above: min(below + above, 255),
    "subtract": lambda below, above: max(below - above, 0),
    "divide": _divide,
}
