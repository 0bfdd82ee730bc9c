"""Flatten each frame of a document: order the cels, and draw the groups that are composed on their own."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, partial

from PIL import Image

from atlaspack.imaging.readers.aseprite import rasters
from atlaspack.imaging.readers.aseprite.blend import draw, scale
from atlaspack.imaging.readers.aseprite.document import INDEXED, Cel, Document, Layer, Tileset
from atlaspack.imaging.readers.aseprite.drawable import tileset_of
from atlaspack.util.geometry import Size


def compose(document: Document) -> Iterator[Image.Image]:
    tiles_of = cache(partial(rasters.inflate_tileset, bytes_per_pixel=document.bytes_per_pixel))
    # Over a background the transparent index is a colour like any other.
    is_filled = document.bytes_per_pixel == INDEXED and any(
        layer.shown and layer.is_background for layer in document.layers
    )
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
    return cel.layer.groups[depth] if depth < len(cel.layer.groups) else cel.layer


def _back_to_front(cel: Cel, depth: int) -> tuple[bool, int, int]:
    layer = _layer_at(cel, depth)
    z_index = cel.z_index if layer is cel.layer else 0
    return not layer.is_background, layer.rank + z_index, z_index


def _draw_cel(
    document: Document,
    to_rgba: rasters.ToRgba,
    tiles_of: Callable[[Tileset], bytes],
    canvas: Image.Image,
    cel: Cel,
) -> None:
    tile_format = cel.raster.tile_format
    tileset = tileset_of(cel, document) if tile_format else None
    part = rasters.visible_part(cel, tileset.tile_size if tileset else Size(1, 1), document.size)
    if part is None:
        return
    if tile_format and tileset:
        image = rasters.read_tilemap(cel, part, tile_format, tileset, tiles_of(tileset), to_rgba)
    else:
        image = to_rgba(rasters.read_part(cel, part, document.bytes_per_pixel), part.size)
    opacity = scale(cel.opacity, cel.layer.opacity)
    draw(canvas, image, max(cel.x, 0), max(cel.y, 0), opacity, cel.layer.blend_mode)
