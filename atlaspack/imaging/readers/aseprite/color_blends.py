"""The blend modes that need all three channels at once, as the W3C's compositing specification defines them.

Aseprite works these out in doubles and cuts off the fraction, so the order of the operations matters: another
order gives a value that is lower by one here and there.
"""

from collections.abc import Callable, Sequence

Color = Sequence[float]  # red, green and blue, from 0 to 1


def _luminosity(color: Color) -> float:
    return 0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2]


def _saturation(color: Color) -> float:
    return max(color) - min(color)


def _with_luminosity_of(model: Color, color: Color) -> Color:
    change = _luminosity(model) - _luminosity(color)
    color = [value + change for value in color]
    # A channel that has left its range pulls all three towards grey.
    grey, lowest, highest = _luminosity(color), min(color), max(color)
    if lowest < 0 and grey != lowest:
        color = [grey + (value - grey) * grey / (grey - lowest) for value in color]
    if highest > 1 and grey != highest:
        color = [grey + (value - grey) * (1 - grey) / (highest - grey) for value in color]
    return color


def _with_saturation_of(model: Color, color: Color) -> Color:
    lowest, old, new = min(color), _saturation(color), _saturation(model)
    return [(value - lowest) * new / old if old else 0 for value in color]


# Each formula takes the colour below, then the one above.
COLOR_BLENDS: dict[str, Callable[[Color, Color], Color]] = {
    "hue": lambda below, above: _with_luminosity_of(below, _with_saturation_of(below, above)),
    "saturation": lambda below, above: _with_luminosity_of(below, _with_saturation_of(above, below)),
    "color": _with_luminosity_of,
    "luminosity": lambda below, above: _with_luminosity_of(above, below),
}


def mix_colors(below: bytes, above: bytes, mode: str) -> bytes:
    """For two runs of RGB pixels. Art has few colours, so each pair of them is worked out once."""
    formula = COLOR_BLENDS[mode]
    pairs = [(below[at : at + 3], above[at : at + 3]) for at in range(0, len(below), 3)]
    mixed = {}
    for pair in set(pairs):
        under, over = ([value / 255 for value in color] for color in pair)
        mixed[pair] = bytes([int(255 * value) for value in formula(under, over)])
    return b"".join([mixed[pair] for pair in pairs])
