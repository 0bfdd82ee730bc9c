"""Mixing two RGBA pictures of one size. They stay at 8 bits, and only a band at a time is in floats."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from atlaspack.imaging.readers.layered.blend_modes import BLEND_MODES, OPERATORS, Shares, Values

Pixels = NDArray[np.uint8]

_PIXELS_AT_ONCE = 1 << 15


def _light_of(value: float) -> float:
    return value / 12.92 if value <= 0.04045 else float(((value + 0.055) / 1.055) ** 2.4)


_FRACTIONS = np.arange(256, dtype=np.float32) / 255
_LIGHT = np.array([_light_of(value / 255) for value in range(256)], np.float32)
_LIGHT_STEPS = np.array([_light_of((value + 0.5) / 255) for value in range(255)], np.float32)


def bands(pixels: Pixels) -> Iterator[slice]:
    height, width = pixels.shape[:2]
    rows = max(1, _PIXELS_AT_ONCE // max(1, width))
    return (slice(top, top + rows) for top in range(0, height, rows))


def blend(below: Pixels, above: Pixels, mode: str, opacity: float, in_linear_light: bool) -> None:
    """Draw `above` onto `below`."""
    for rows in bands(below):
        if not above[rows, :, 3].any() and mode not in ("dst in", "dst atop"):
            continue
        under, under_alpha = _values(below[rows], in_linear_light)
        over, over_alpha = _values(above[rows], in_linear_light)
        if formula := BLEND_MODES.get(mode):
            # A mode shows only as far as there is something below for it to act on.
            over = over + under_alpha * (formula(under, over) - over)
        shares = OPERATORS["normal" if formula else mode](under_alpha, over_alpha * opacity)
        _mix(below[rows], under, over, shares, in_linear_light)


def fade(below: Pixels, above: Pixels, opacity: float, mask: Pixels | None, in_linear_light: bool) -> None:
    """Move `below` towards `above`, alpha included."""
    for rows in bands(below):
        under, under_alpha = _values(below[rows], in_linear_light)
        over, over_alpha = _values(above[rows], in_linear_light)
        amount = opacity if mask is None else opacity * _FRACTIONS[mask[rows, :, None]]
        _mix(below[rows], under, over, (under_alpha * (1 - amount), over_alpha * amount), in_linear_light)


def apply_mask(pixels: Pixels, mask: Pixels) -> None:
    for rows in bands(pixels):
        pixels[rows, :, 3] = (pixels[rows, :, 3].astype(np.uint16) * mask[rows] + 127) // 255


def _values(pixels: Pixels, in_linear_light: bool) -> tuple[Values, Values]:
    return (_LIGHT if in_linear_light else _FRACTIONS)[pixels[..., :3]], _FRACTIONS[pixels[..., 3:]]


def _mix(pixels: Pixels, under: Values, over: Values, shares: Shares, in_linear_light: bool) -> None:
    alpha = shares[0] + shares[1]
    colors = np.clip((under * shares[0] + over * shares[1]) / np.clip(alpha, 1e-9, 1), 0, 1)
    pixels[..., :3] = np.searchsorted(_LIGHT_STEPS, colors) if in_linear_light else colors * 255 + 0.5
    pixels[..., 3:] = np.minimum(alpha, 1) * 255 + 0.5
