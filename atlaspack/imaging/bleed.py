"""Giving transparent pixels the colour of visible ones, so that a filter mixes no black into an edge."""

from PIL import Image

from atlaspack.imaging.pixels import mask_of, pixels_of
from atlaspack.util.geometry import Rect


def with_bled_edges(image: Image.Image, walled: list[Rect]) -> Image.Image:
    """Each transparent pixel that touches a visible one takes its colour. None leaves a `walled` area.

    The colours go sideways and then up and down, which reaches the corners too.
    """
    alpha = image.getchannel("A")
    wider = _spread(image, alpha, (1, 0), walled)
    bled = _spread(wider, wider.getchannel("A"), (0, 1), walled)
    bled.putalpha(alpha)
    return bled


def _spread(image: Image.Image, alpha: Image.Image, step: tuple[int, int], walled: list[Rect]) -> Image.Image:
    """The visible pixels, over copies of them that lie one step back and one step on."""
    spread, visible = Image.new("RGBA", image.size), pixels_of(alpha)
    mask = mask_of(visible, image.size)
    for across, down in ((-step[0], -step[1]), step):
        moving = _inside_walls(visible, image.size, across, down, walled) if walled else mask
        spread.paste(image, (across, down), moving)
    spread.paste(image, (0, 0), mask)
    return spread


def _inside_walls(
    visible: bytearray, size: tuple[int, int], across: int, down: int, walled: list[Rect]
) -> Image.Image:
    """A mask without the pixels that this step would take out of their area."""
    (width, height), mask = size, visible.copy()
    for x, y, w, h in walled:
        left, top, right, bottom = max(x, 0), max(y, 0), min(x + w, width), min(y + h, height)
        if across:
            column = right - 1 if across > 0 else left
            mask[top * width + column : bottom * width : width] = bytes(bottom - top)
        else:
            start = (bottom - 1 if down > 0 else top) * width
            mask[start + left : start + right] = bytes(right - left)
    return mask_of(mask, size)
