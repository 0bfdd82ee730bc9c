"""Signs that an opaque picture is a sprite on a key colour."""

from collections import Counter

from PIL import Image, ImageChops

MANY_FRAMES = 8  # so many numbered frames on one colour make it a key, even if art may use it too

_LEAST_EDGE = 0.7  # of the outermost pixels; a sprite may stand on the bottom edge
_LEAST_AREA = 0.15  # less is a tile with an outline
_NEAR = 24  # in any channel
_MOST_NEAR = 0.1  # of the sprite's pixels
_USUAL_KEYS = ((True, False, True), (False, True, False), (False, True, True), (False, False, True))


def edge_color(image: Image.Image) -> tuple[bytes, float]:
    """The commonest colour of the outermost pixels, as RGB, and its share of them."""
    w, h = image.size
    sides = (0, 0, w, 1), (0, h - 1, w, h), (0, 0, 1, h), (w - 1, 0, w, h)
    pixels = b"".join(image.crop(side).tobytes() for side in sides)
    counts = Counter(pixels[at : at + 3] for at in range(0, len(pixels), 4))
    color, count = counts.most_common(1)[0]
    return color, count / counts.total()


def is_on_key_color(image: Image.Image, color: bytes, edge_share: float) -> bool:
    """Art for a colour key has hard edges. A painted background blends into what stands on it."""
    if edge_share < _LEAST_EDGE:
        return False
    red, green, blue = ImageChops.difference(
        image.convert("RGB"), Image.new("RGB", image.size, (*color,))
    ).split()
    distances = ImageChops.lighter(ImageChops.lighter(red, green), blue).histogram()
    keyed, sprite = distances[0], sum(distances[1:])
    return keyed >= _LEAST_AREA * (keyed + sprite) and sum(distances[1:_NEAR]) < _MOST_NEAR * sprite


def is_usual_key(color: bytes) -> bool:
    """Pure magenta, green, cyan or blue, which are chosen because art does not use them."""
    return (
        all(not 8 < value < 247 for value in color) and tuple(value > 127 for value in color) in _USUAL_KEYS
    )


def is_grey(color: bytes) -> bool:
    """Black, white and grey are often real backgrounds, and outlines and highlights use them too."""
    return max(color) - min(color) < 16


def has_number(frame_name: str) -> bool:
    """Icons and buttons lie on a flat colour too, but unlike frames and cells they seldom have a number."""
    return any(map(str.isdigit, frame_name.rpartition("/")[2]))
