"""Colour keys."""

from PIL import Image


def key_color(image: Image.Image, key: str | None, corner: tuple[int, int]) -> tuple[int, ...] | None:
    """The colour that a `color_key` setting means for this image."""
    if key != "corner":
        return tuple(bytes.fromhex(key[1:])) if key else None
    *color, alpha = image.crop((*corner, corner[0] + 1, corner[1] + 1)).tobytes()
    # The colour under a transparent corner is an accident, often black: keying it would erase the outlines.
    return tuple(color) if alpha else None


def apply_key(image: Image.Image, color: tuple[int, ...] | None) -> None:
    """Make the colour transparent, in place. It stays under its zero alpha."""
    if color:
        differs = [0 if value == wanted else 255 for wanted in (*color, -1) for value in range(256)]
        keyed = image.point(differs).convert("L").point([255] + [0] * 255)
        image.paste((*color, 0), mask=keyed)
