"""OpenRaster files, read from the published specification."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple
from xml.etree.ElementTree import Element

from PIL.Image import Image

from atlaspack.errors import raise_all
from atlaspack.imaging.pixels import crop
from atlaspack.imaging.readers.layered.agreement import Agreement, compare_with_merged
from atlaspack.imaging.readers.layered.archive import MERGED_IMAGE, Archive
from atlaspack.imaging.readers.layered.blend_modes import BLEND_MODES, OPERATORS
from atlaspack.imaging.readers.layered.compose import compose
from atlaspack.imaging.readers.layered.tree import Layer, Raster, drawn_area, layers_to_draw, listed
from atlaspack.imaging.readers.records import Header, Picture, header_of
from atlaspack.imaging.readers.refusals import check_group_depth, check_size, damaged
from atlaspack.records import LayerChoice
from atlaspack.util.geometry import Rect, Size

NAME = "OpenRaster"

_MODES = {f"svg:{mode.replace(' ', '-')}": mode for mode in (*BLEND_MODES, *OPERATORS)}
_MODES["svg:src-over"] = "normal"
_FARTHEST = 1 << 30


class _Document(NamedTuple):
    archive: Archive
    size: Size
    layers: tuple[Layer, ...]
    profile_source: str  # the format stores no profile of its own, but Krita puts one in each image

    def picture(self, image: Image) -> Picture:
        return Picture(image, self.archive.profile(self.profile_source) if self.profile_source else b"")

    def merged_picture(self) -> Image | None:
        """Files from before version 0.0.2 of the format have none."""
        if not self.archive.has(MERGED_IMAGE):
            return None
        size, canvas = self.archive.image_size(MERGED_IMAGE), Rect(0, 0, *self.size)
        if size == self.size:
            return self.archive.image(MERGED_IMAGE)
        # GIMP crops it to the bounds of the visible layers.
        area = drawn_area(Layer(name="", visible=True, children=layers_to_draw(self.layers, None)), canvas)
        if size == area.size:
            return crop(self.archive.image(MERGED_IMAGE), canvas._replace(x=-area.x, y=-area.y))
        return None


def read_header(data: bytes) -> Header:
    document = _read_document(data)
    return header_of(document.size)._replace(layers=listed(document.layers))


def read_pictures(data: bytes, layers: LayerChoice | None = None) -> Iterator[Picture]:
    document = _read_document(data)
    if layers is None:
        merged = document.merged_picture()
        yield document.picture(merged or compose(NAME, layers_to_draw(document.layers, None), document.size))
        return
    agreement = _agreement(data)
    raise_all(
        f'layer "{layer.path}" looks different in the picture that the program merged, so it has something '
        "that OpenRaster does not store; merge it into plain pixels, or leave it out with skip_layers"
        for position, layer in enumerate(listed(document.layers))
        if position in agreement.differing and position in layers
    )
    chosen = layers_to_draw(document.layers, layers)
    yield document.picture(compose(NAME, chosen, document.size, agreement.in_linear_light))


@lru_cache(maxsize=1)
def _agreement(data: bytes) -> Agreement:
    document = _read_document(data)
    merged = document.merged_picture()
    return compare_with_merged(NAME, document.layers, merged) if merged else Agreement()


@lru_cache(maxsize=1)  # with split_layers, one file is read once for each layer
def _read_document(data: bytes) -> _Document:
    archive = Archive(NAME, data)
    image = archive.xml("stack.xml")
    size = Size(int(_number(image, "w", 0)), int(_number(image, "h", 0)))
    check_size(NAME, *size)
    root = image.find("stack")
    if root is None:
        raise damaged(NAME, "it has no stack of layers")
    images = (MERGED_IMAGE, *(layer.get("src", "") for layer in root.iter("layer")))
    first = next((name for name in images if name.lower().endswith(".png") and archive.has(name)), "")
    return _Document(archive=archive, size=size, layers=_children(archive, root, 0), profile_source=first)


def _children(archive: Archive, stack: Element, depth: int) -> tuple[Layer, ...]:
    """The file lists them from the top down. Elements in a namespace are other programs' own data."""
    check_group_depth(depth)
    return tuple(_layer(archive, child, depth) for child in reversed(stack) if "}" not in child.tag)


def _layer(archive: Archive, element: Element, depth: int) -> Layer:
    operator, source = element.get("composite-op", "svg:src-over"), element.get("src", "")
    layer = Layer(
        name=element.get("name", ""),
        visible=element.get("visibility") != "hidden",
        opacity=min(max(_number(element, "opacity", 1), 0), 1),
        blend_mode=_MODES.get(operator, "normal"),
        undrawable="" if operator in _MODES else f"uses the blend mode {operator}",
    )
    if element.get("alpha-preserve") == "true":  # Krita's "inherit alpha"
        layer = layer._replace(blend_mode="src atop")
        if operator != "svg:src-over":
            layer = layer._replace(undrawable=f"inherits alpha in the blend mode {operator}")
    if element.tag == "stack":
        is_plain = layer.opacity == 1 and layer.blend_mode == "normal"
        return layer._replace(
            children=_children(archive, element, depth + 1),
            passes_through=is_plain and element.get("isolation") == "auto",
        )
    if element.tag != "layer" or not source.lower().endswith(".png"):
        return layer._replace(undrawable="is a filter, text or vector layer")
    area = Rect(int(_number(element, "x", 0)), int(_number(element, "y", 0)), *archive.image_size(source))
    return layer._replace(raster=Raster(area, partial(archive.image, source)))


def _number(element: Element, name: str, default: float) -> float:
    text = element.get(name, default)
    try:
        if abs(value := float(text)) < _FARTHEST:
            return value
    except ValueError:
        pass
    raise damaged(NAME, f'its stack.xml has {name}="{text}"')
