"""Small operations on pictures that several readers need."""

from PIL import Image

Box = tuple[int, int, int, int]  # left, top, right, bottom


def cut(picture: Image.Image, box: Box) -> Image.Image:
    """Like `crop`, which warns or fails on large pictures by a process-wide limit."""
    left, top, right, bottom = box
    part = Image.new(picture.mode, (right - left, bottom - top))
    part.paste(picture, (-left, -top))
    return part


def apply_palette(indices: Image.Image, palette: bytes | bytearray) -> Image.Image:
    """A picture of mode P in the colours of an RGBA palette."""
    indices.putpalette(bytes(palette), "RGBA")
    return indices.convert("RGBA")
