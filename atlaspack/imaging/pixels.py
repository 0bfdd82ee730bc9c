"""Pictures that live in a bytearray, so that what is pasted into them needs no copying out.

`Image.tobytes` copies twice, and its first call imports enough to cost a twentieth of a small build.
"""

from PIL import Image

from atlaspack.errors import AtlasError
from atlaspack.util.geometry import Rect

Pixels = bytes | bytearray | memoryview


def view_of(pixels: Pixels, mode: str, size: tuple[int, int], stride: int = 0) -> Image.Image:
    return Image.frombuffer(mode, size, pixels, "raw", mode, stride, 1)  # type: ignore[arg-type]


def canvas_on(
    pixels: bytearray | memoryview, mode: str, size: tuple[int, int], stride: int = 0
) -> Image.Image:
    canvas = view_of(pixels, mode, size, stride)
    canvas.readonly = 0  # or the first paste would go to a private copy
    return canvas


def crop(image: Image.Image, area: Rect) -> Image.Image:
    """Like `Image.crop`, which warns or fails on large images because of a process-wide limit."""
    part = Image.new(image.mode, area.size)
    part.paste(image, (-area.x, -area.y))
    return part


def apply_palette(indices: Image.Image, palette: bytes | bytearray) -> Image.Image:
    """An image of mode P in the colours of an RGBA palette."""
    indices.putpalette(bytes(palette), "RGBA")
    return indices.convert("RGBA")


def pixels_of(
    image: Image.Image, box: tuple[int, int, int, int] | None = None, mask: Image.Image | None = None
) -> bytearray:
    """The rows of the box, for modes L and RGBA. Where a mask of mode 1 is off, they are zero."""
    left, top, right, bottom = box or (0, 0, *image.size)
    pixels = bytearray((right - left) * (bottom - top) * len(image.mode))
    canvas_on(pixels, image.mode, (right - left, bottom - top)).paste(image, (-left, -top), mask)
    return pixels


# Once a large block has been freed, glibc reuses the memory of buffers, instead of mapping each anew.
bytes(30 << 20)

# If Pillow ever stopped writing through, every page would come out blank.
if pixels_of(Image.new("L", (1, 1), 7)) != b"\7":
    raise AtlasError("atlaspack does not work with this version of Pillow; upgrade atlaspack")
