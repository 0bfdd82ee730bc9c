"""The blend modes, as the W3C's "Compositing and Blending" and Photoshop define them.

Each formula takes the colours below, then those above, from 0 to 1. They use only arithmetic that rounds
alike on every machine. Aseprite cuts off the fraction in the last four modes, so there the order of the
operations is Aseprite's: another gives a value that is lower by one here and there.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.floating[Any]]
Shares = tuple[Values, Values]  # of the pictures below and above

_TINY = 1e-9


def _screen(below: Values, above: Values) -> Values:
    return below + above - below * above


def _divide(below: Values, above: Values) -> Values:
    return np.minimum(below / np.maximum(above, _TINY), 1)


def _hard_light(below: Values, above: Values) -> Values:
    return np.where(above <= 0.5, below * 2 * above, _screen(below, 2 * above - 1))


def _soft_light(below: Values, above: Values) -> Values:
    brightest = np.where(below <= 0.25, ((16 * below - 12) * below + 4) * below, np.sqrt(below))
    return below + (2 * above - 1) * np.where(above <= 0.5, below * (1 - below), brightest - below)


def _luminosity(colors: Values) -> Values:
    weighted: Values = 0.3 * colors[..., :1] + 0.59 * colors[..., 1:2] + 0.11 * colors[..., 2:]
    return weighted


def _extremes(colors: Values) -> tuple[Values, Values]:
    return colors.min(axis=-1, keepdims=True), colors.max(axis=-1, keepdims=True)


def _with_luminosity(colors: Values, of: Values) -> Values:
    colors = colors + (_luminosity(of) - _luminosity(colors))
    grey, (low, high) = _luminosity(colors), _extremes(colors)
    # A channel that has left its range pulls all three towards grey.
    colors = np.where(low < 0, grey + (colors - grey) * grey / _not_zero(grey - low), colors)
    return np.where(high > 1, grey + (colors - grey) * (1 - grey) / _not_zero(high - grey), colors)


def _with_saturation(colors: Values, of: Values) -> Values:
    (low, high), (wanted_low, wanted_high) = _extremes(colors), _extremes(of)
    return (colors - low) * (wanted_high - wanted_low) / _not_zero(high - low)


def _not_zero(divisors: Values) -> Values:
    return np.where(divisors == 0, 1, divisors)


BLEND_MODES: dict[str, Callable[[Values, Values], Values]] = {
    "multiply": np.multiply,
    "screen": _screen,
    "overlay": lambda below, above: _hard_light(above, below),
    "darken": np.minimum,
    "lighten": np.maximum,
    "color dodge": lambda below, above: _divide(below, 1 - above),
    "color burn": lambda below, above: 1 - _divide(1 - below, above),
    "linear dodge": lambda below, above: np.minimum(below + above, 1),
    "linear burn": lambda below, above: np.maximum(below + above - 1, 0),
    "hard light": _hard_light,
    "soft light": _soft_light,
    "linear light": lambda below, above: np.clip(below + 2 * above - 1, 0, 1),
    "pin light": lambda below, above: np.clip(below, 2 * above - 1, 2 * above),
    "difference": lambda below, above: np.abs(below - above),
    "exclusion": lambda below, above: below + above - 2 * below * above,
    "subtract": lambda below, above: np.maximum(below - above, 0),
    "divide": _divide,
    "hue": lambda below, above: _with_luminosity(_with_saturation(above, of=below), of=below),
    "saturation": lambda below, above: _with_luminosity(_with_saturation(below, of=above), of=below),
    "color": lambda below, above: _with_luminosity(above, of=below),
    "luminosity": lambda below, above: _with_luminosity(below, of=above),
}

# Porter and Duff's operators: from the alphas below and above, how much of each picture stays.
OPERATORS: dict[str, Callable[[Values, Values], Shares]] = {
    "normal": lambda below, above: (below * (1 - above), above),
    "plus": lambda below, above: (below, above),
    "src atop": lambda below, above: (below * (1 - above), above * below),
    "dst out": lambda below, above: (below * (1 - above), 0 * above),
    "dst in": lambda below, above: (below * above, 0 * above),
    "dst atop": lambda below, above: (below * above, above * (1 - below)),
}
