"""Between Pillow's images and plain rows of bytes.

`Image.tobytes` copies twice, and its first call imports enough to cost a twentieth of a small build. So the
rows are a bytearray from the start, and Pillow pastes straight into it.
"""

from collections.abc import Iterable

from PIL import Image

from atlaspack.util.geometry import Rect

Pixels = bytes | bytearray | memoryview
Paste = tuple[Image.Image, tuple[int, int], Image.Image | None]  # an image, its corner, and a mask


def view_of(pixels: Pixels, mode: str, size: tuple[int, int], stride: int = 0) -> Image.Image:
    return Image.frombuffer(mode, size, pixels, "raw", mode, stride, 1)  # type: ignore[arg-type]


def crop(image: Image.Image, area: Rect) -> Image.Image:
    """Like `Image.crop`, which warns or fails on large images because of a process-wide limit."""
    part = Image.new(image.mode, area.size)
    part.paste(image, (-area.x, -area.y))
    return part


def apply_palette(indices: Image.Image, palette: bytes | bytearray) -> Image.Image:
    """An image of mode P in the colours of an RGBA palette."""
    indices.putpalette(bytes(palette), "RGBA")
    return indices.convert("RGBA")


def pixels_of(image: Image.Image, area: Rect | None = None, mask: Image.Image | None = None) -> bytearray:
    """The rows of the area, for modes L and RGBA. Where a mask of mode 1 is off, they are zero."""
    x, y, w, h = area or (0, 0, *image.size)
    return pasted_rows(image.mode, (w, h), [(image, (-x, -y), mask)])


def visible_mask(image: Image.Image) -> Image.Image:
    """Of mode 1, and on wherever the alpha is not zero."""
    return mask_of(pixels_of(image.getchannel("A")), image.size)


def mask_of(alphas: bytearray, size: tuple[int, int]) -> Image.Image:
    return Image.frombytes("1", size, alphas, "raw", "1;8")


def pasted_rows(mode: str, size: tuple[int, int], pastes: Iterable[Paste], lead: int = 0) -> bytearray:
    """The images on a background of zeros. `lead` zero bytes come before each row, and after the last."""
    stride = lead + size[0] * len(mode)
    rows = bytearray(stride * size[1] + lead)
    canvas = view_of(memoryview(rows)[lead:], mode, size, stride)
    canvas.readonly = 0  # or the first paste would go to a private copy
    storage = canvas.im
    for image, corner, mask in pastes:
        canvas.paste(image, corner, mask)
    assert canvas.im is storage, "this Pillow does not paste in place"  # never a blank page instead
    return rows
