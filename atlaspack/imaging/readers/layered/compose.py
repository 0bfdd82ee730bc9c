"""A tree of layers to one picture.

psd-tools can compose too, but it approximates what it does not know, and holds whole layers as floats.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image

from atlaspack.imaging.pixels import pixels_of
from atlaspack.imaging.readers.layered.mixing import Pixels, apply_mask, blend, fade
from atlaspack.imaging.readers.layered.tree import (
    Layer,
    Mask,
    Raster,
    check_drawable,
    clipping_runs,
    drawn_area,
    overlap,
)
from atlaspack.util.geometry import Rect, Size


class _Surface(NamedTuple):
    area: Rect  # on the canvas
    pixels: Pixels
    in_linear_light: bool

    def part(self, area: Rect) -> Pixels:
        x, y = area.x - self.area.x, area.y - self.area.y
        return self.pixels[y : y + area.h, x : x + area.w]


def compose(kind: str, layers: Sequence[Layer], size: Size, in_linear_light: bool = False) -> Image.Image:
    """`layers` are those that `layers_to_draw` has left."""
    check_drawable(kind, layers, size)
    canvas = _Surface(Rect(0, 0, *size), np.zeros((size.h, size.w, 4), np.uint8), in_linear_light)
    _draw_all(canvas, layers)
    return Image.fromarray(canvas.pixels)


def _draw_all(target: _Surface, layers: Sequence[Layer]) -> None:
    for base, *clipped in clipping_runs(layers):
        # Two operators erase what is below wherever the layer is transparent.
        area = target.area if base.blend_mode in ("dst in", "dst atop") else drawn_area(base, target.area)
        if not area.w:
            continue
        if not base.visible:
            shape = _picture(base, target, area).pixels[..., 3]
            for layer in clipped:
                picture = _picture(layer, target, area)
                apply_mask(picture.pixels, shape)
                _blend_onto(target, picture, layer.blend_mode, layer.opacity * base.opacity)
        elif base.passes_through and not clipped:
            _draw_through(target, base, area)
        else:
            _blend_onto(
                target, _with_clipped(_picture(base, target, area), clipped), base.blend_mode, base.opacity
            )


def _blend_onto(target: _Surface, picture: _Surface, mode: str, opacity: float) -> None:
    blend(target.part(picture.area), picture.pixels, mode, opacity, target.in_linear_light)


def _with_clipped(base: _Surface, clipped: list[Layer]) -> _Surface:
    """The clipped layers change the base's colours, and not its shape."""
    if clipped:
        shape = base.pixels[..., 3].copy()
        base.pixels[..., 3] = 255
        _draw_all(base, [layer._replace(clipped=False, passes_through=False) for layer in clipped])
        base.pixels[..., 3] = shape
    return base


def _draw_through(target: _Surface, group: Layer, area: Rect) -> None:
    if group.opacity == 1 and not group.mask:
        _draw_all(target, group.children or ())
        return
    changed = target._replace(area=area, pixels=target.part(area).copy())
    _draw_all(changed, group.children or ())
    mask = _mask_values(group.mask, area) if group.mask else None
    fade(target.part(area), changed.pixels, group.opacity, mask, target.in_linear_light)


def _picture(layer: Layer, target: _Surface, area: Rect) -> _Surface:
    """This area of the layer on its own, with its mask but without its opacity."""
    picture = target._replace(area=area, pixels=_decoded(layer.raster, area, "RGBA", 0))
    _draw_all(picture, layer.children or ())
    if layer.mask:
        apply_mask(picture.pixels, _mask_values(layer.mask, area))
    return picture


def _mask_values(mask: Mask, area: Rect) -> Pixels:
    weakened = np.array([round(255 - (255 - value) * mask.density) for value in range(256)], np.uint8)
    return weakened[_decoded(mask.raster, area, "L", mask.outside)[..., 0]]


def _decoded(raster: Raster | None, area: Rect, mode: str, outside: int) -> Pixels:
    values = np.full((area.h, area.w, len(mode)), outside, np.uint8)
    if raster and (part := overlap(raster.area, area)).w:
        rows = pixels_of(raster.decode(), part._replace(x=part.x - raster.area.x, y=part.y - raster.area.y))
        inside = _Surface(area, values, in_linear_light=False).part(part)
        inside[:] = np.frombuffer(rows, np.uint8).reshape(inside.shape)
    return values
