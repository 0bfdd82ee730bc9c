"""The layers of a file, whatever its format, and those of them that a choice leaves to draw."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

from atlaspack.errors import MAX_PIXELS, AtlasError, raise_all
from atlaspack.imaging.readers import records
from atlaspack.imaging.readers.refusals import check_pixels_held, check_size
from atlaspack.records import LayerChoice
from atlaspack.util.geometry import Rect, Size

if TYPE_CHECKING:
    from PIL.Image import Image

NOWHERE = Rect(0, 0, 0, 0)


class Raster(NamedTuple):
    area: Rect  # on the canvas, which it may overhang
    decode: Callable[[], Image]


class Mask(NamedTuple):
    raster: Raster  # of mode L
    outside: int  # its value beyond the raster
    density: float = 1  # how much of its effect it has


class Layer(NamedTuple):
    name: str
    visible: bool  # a base that is not is still kept, for its shape, while a layer clipped to it is drawn
    opacity: float = 1
    blend_mode: str = "normal"
    raster: Raster | None = None  # of mode RGBA
    children: tuple[Layer, ...] | None = None  # a group's, from the bottom up
    passes_through: bool = False  # the children are drawn straight onto what is below the group
    mask: Mask | None = None
    clipped: bool = False  # to the shape of its base, which is the first unclipped layer below it
    undrawable: str = ""  # why not, as in 'has layer effects'


def walk_layers(layers: Sequence[Layer], prefix: str = "") -> Iterator[tuple[str, Layer]]:
    """Each layer with its path, a group before its children."""
    for layer in layers:
        yield prefix + layer.name, layer
        yield from walk_layers(layer.children or (), f"{prefix}{layer.name}/")


def clipping_runs(layers: Sequence[Layer]) -> list[list[Layer]]:
    """Each base, followed by the layers that are clipped to it."""
    runs: list[list[Layer]] = []
    for layer in layers:
        if layer.clipped and runs:
            runs[-1].append(layer)
        else:
            runs.append([layer])
    return runs


def listed(layers: Sequence[Layer]) -> tuple[records.Layer, ...]:
    """The tree as the header has it."""
    rows: list[records.Layer] = []

    def add(layers: Sequence[Layer], group: int | None) -> None:
        for layer in layers:
            path = layer.name if group is None else f"{rows[group].path}/{layer.name}"
            is_group = layer.children is not None
            rows.append(records.Layer(path=path, visible=layer.visible, is_group=is_group, group=group))
            add(layer.children or (), len(rows) - 1)

    add(layers, None)
    return tuple(rows)


def layers_to_draw(layers: Sequence[Layer], choice: LayerChoice | None) -> tuple[Layer, ...]:
    """The tree with only the chosen layers in it, or without a choice the visible ones."""
    return _shown(layers if choice is None else _with_choice(layers, choice, count()))


def _with_choice(layers: Sequence[Layer], choice: LayerChoice, positions: Iterator[int]) -> tuple[Layer, ...]:
    marked = []
    for layer in layers:
        is_chosen = next(positions) in choice
        children = layer.children and _with_choice(layer.children, choice, positions)
        # A group that is left out keeps its own children, as it may still lend its shape to a clipped layer.
        marked.append(layer._replace(visible=is_chosen, children=children if is_chosen else layer.children))
    return tuple(marked)


def _shown(layers: Sequence[Layer]) -> tuple[Layer, ...]:
    kept = []
    for base, *clipped in clipping_runs(layers):
        above = [layer for layer in clipped if layer.visible]
        if base.visible or above:
            kept += [base, *above]
    return tuple(layer._replace(children=layer.children and _shown(layer.children)) for layer in kept)


def drawn_area(layer: Layer, canvas: Rect) -> Rect:
    """The part of the canvas outside which the layer is transparent."""
    if layer.raster:
        return overlap(layer.raster.area, canvas)
    parts = [area.corners for child in layer.children or () if (area := drawn_area(child, canvas)).w]
    if not parts:
        return NOWHERE
    lefts, tops, rights, bottoms = zip(*parts, strict=True)
    return Rect(min(lefts), min(tops), max(rights) - min(lefts), max(bottoms) - min(tops))


def overlap(area: Rect, other: Rect) -> Rect:
    part = area._replace(x=area.x - other.x, y=area.y - other.y).clipped(other.size)
    return part._replace(x=part.x + other.x, y=part.y + other.y) if part.w > 0 and part.h > 0 else NOWHERE


def check_drawable(kind: str, layers: Sequence[Layer], size: Size) -> None:
    """Refuse layers that cannot be drawn exactly or within the limits, before any pixel is decoded."""
    raise_all(
        f'layer "{path}" {layer.undrawable}, which atlaspack does not draw; '
        "merge it into plain pixels, hide it, or leave it out with skip_layers"
        for path, layer in walk_layers(layers)
        if layer.undrawable
    )
    canvas, pixels = Rect(0, 0, *size), 0
    for path, layer in walk_layers(layers):
        for raster in (layer.raster, layer.mask and layer.mask.raster):
            if raster and raster.area.size.area:
                check_size(kind, *raster.area.size, f'layer "{path}"')
                pixels += raster.area.size.area
        if layer.children or layer.clipped or layer.blend_mode.startswith("dst"):
            pixels += (drawn_area(layer, canvas) if layer.children else canvas).size.area
    if pixels > MAX_PIXELS:
        raise AtlasError(
            f"its layers have {pixels:,} pixels, over the limit of {MAX_PIXELS:,}; merge or crop some"
        )
    check_pixels_held(size.area + _pixels_held(layers, canvas), "merge some groups, or crop the layers")


def _pixels_held(layers: Sequence[Layer], canvas: Rect) -> int:
    """A group keeps a picture of its own while its children are drawn, and a base while its run is."""

    def held(layer: Layer) -> int:
        if layer.raster:
            return layer.raster.area.size.area
        return drawn_area(layer, canvas).size.area + _pixels_held(layer.children or (), canvas)

    return max(
        (held(base) + max(map(held, clipped), default=0) for base, *clipped in clipping_runs(layers)),
        default=0,
    )
