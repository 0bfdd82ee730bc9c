"""Small operations on pictures that several readers need."""

from PIL import Image

Box = tuple[int, int, int, int]  # left, top, right, bottom

OPAQUE_BLACK = b"\0\0\0\xff"


def cut(picture: Image.Image, box: Box) -> Image.Image:
    """Like `crop`, which warns or fails on large pictures by a process-wide limit."""
    left, top, right, bottom = box
    part = Image.new(picture.mode, (right - left, bottom - top))
    part.paste(picture, (-left, -top))
    return part


def rgba_palette(entries: bytes, stride: int = 3, rgb_offsets: tuple[int, int, int] = (0, 1, 2)) -> bytearray:
    """256 opaque RGBA entries. Those that the file leaves out are black, as browsers show them."""
    count = min(len(entries) // stride, 256)
    palette = bytearray(OPAQUE_BLACK * 256)
    for channel, offset in enumerate(rgb_offsets):
        palette[channel : 4 * count : 4] = entries[offset : stride * count : stride]
    return palette


def apply_palette(indices: Image.Image, palette: bytes | bytearray) -> Image.Image:
    """A picture of mode P in the colours of an RGBA palette."""
    indices.putpalette(bytes(palette), "RGBA")
    return indices.convert("RGBA")
