"""Flatten each frame of a document: order the cels, and draw the groups that are composed on their own."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, partial

from PIL import Image

from atlaspack.imaging.readers.aseprite import rasters
from atlaspack.imaging.readers.aseprite.blend import draw, scale
from atlaspack.imaging.readers.aseprite.document import INDEXED, Cel, Document, Layer, Raster
from atlaspack.util.geometry import Rect, Size


def compose(document: Document) -> Iterator[Image.Image]:
    tiles_of = cache(partial(rasters.inflated, unit=document.bytes_per_pixel))
    is_filled = document.bytes_per_pixel == INDEXED and document.has_background
    for frame in document.frames:
        fill = tuple(frame.palette[4 * document.transparent_index :][:4]) if is_filled else 0
        canvas = Image.new("RGBA", document.size, fill)
        to_rgba = rasters.color_reader(document, frame.palette)
        _draw_level(canvas, list(frame.cels.values()), 0, partial(_draw_cel, document, to_rgba, tiles_of))
        yield canvas


def _draw_level(
    canvas: Image.Image, cels: list[Cel], depth: int, draw_cel: Callable[[Image.Image, Cel], None]
) -> None:
    """Draw the cels that are inside one group, `depth` composed groups down."""
    by_layer: dict[int, list[Cel]] = defaultdict(list)
    for cel in cels:
        by_layer[_layer_at(cel, depth).number].append(cel)
    for members in sorted(by_layer.values(), key=lambda members: _back_to_front(members[0], depth)):
        layer = _layer_at(members[0], depth)
        if layer is members[0].layer:
            draw_cel(canvas, members[0])
        else:
            group = Image.new("RGBA", canvas.size)
            _draw_level(group, members, depth + 1, draw_cel)
            draw(canvas, group, 0, 0, layer.opacity, layer.blend_mode)


def _layer_at(cel: Cel, depth: int) -> Layer:
    """The group that holds the cel at this depth, or else its own layer."""
    layer = cel.layer
    return layer.groups[depth] if layer.is_drawn_in_groups and depth < len(layer.groups) else layer


def _back_to_front(cel: Cel, depth: int) -> tuple[bool, int, int]:
    layer = _layer_at(cel, depth)
    z_index = cel.z_index if layer is cel.layer else 0
    return not layer.is_background, layer.rank + z_index, z_index


def _draw_cel(
    document: Document,
    to_rgba: rasters.ToRgba,
    tiles_of: Callable[[Raster], bytes],
    canvas: Image.Image,
    cel: Cel,
) -> None:
    raster, tile_format = cel.raster, cel.tile_format
    across, down = tile_format.tileset.tile_size if tile_format else Size(1, 1)
    shown = Rect(cel.x, cel.y, raster.size.w * across, raster.size.h * down).clipped(document.size)
    if shown.w <= 0 or shown.h <= 0:
        return
    x, y = cel.x, cel.y
    if tile_format:
        part, x, y = Rect(shown.x - x, shown.y - y, shown.w, shown.h), shown.x, shown.y
        image = rasters.read_tilemap(raster, part, tile_format, tiles_of(tile_format.tileset.strip), to_rgba)
    else:
        image = to_rgba(rasters.inflated(raster, document.bytes_per_pixel), raster.size)
    draw(canvas, image, x, y, scale(cel.opacity, cel.layer.opacity), cel.layer.blend_mode)
