"""Colour keys."""

from PIL import Image


def key_color(picture: Image.Image, key: str | None, corner: tuple[int, int]) -> tuple[int, ...] | None:
    """The colour that a `color_key` setting means for this picture."""
    if key != "corner":
        return tuple(bytes.fromhex(key[1:])) if key else None
    *color, alpha = picture.crop((*corner, corner[0] + 1, corner[1] + 1)).tobytes()
    # The colour under a clear corner is an accident, often black: keying it would eat the outlines.
    return tuple(color) if alpha else None


def apply_key(picture: Image.Image, color: tuple[int, ...] | None) -> None:
    """Make the colour clear, in place. It stays under its zero alpha."""
    if color:
        differs = [255 * (value != wanted) for wanted in (*color, -1) for value in range(256)]
        keyed = picture.point(differs).convert("L").point([255] + [0] * 255)
        picture.paste((*color, 0), mask=keyed)
