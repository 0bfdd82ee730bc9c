"""Which elements of an SVG file are drawn, and an estimate of the memory that resvg will take for them.

A few lines can ask for a great deal: a <use> of a group of <use>s, or a pattern with a huge tile. And when
resvg runs out of memory or stack, it ends the whole process.
"""

import math
import re
from typing import NamedTuple
from xml.etree.ElementTree import Element

from atlaspack.errors import AtlasError
from atlaspack.imaging.readers.refusals import check_pixels_held
from atlaspack.imaging.readers.svg.document import (
    GEOMETRY,
    Document,
    Node,
    Properties,
    href_of,
    node_of,
    numbers_in,
    tag_of,
)
from atlaspack.imaging.readers.svg.viewport import length, view_box
from atlaspack.imaging.readers.xml_tree import check_elements
from atlaspack.util.geometry import Size

URL = re.compile(r"""url\(\s*["']?([^"')\s]*)""")

_DRAWN_BY_REFERENCE = {"defs", "symbol", "clipPath", "mask", "marker", "pattern", "filter"}
_DRAWN_BY_REFERENCE |= {"linearGradient", "radialGradient", "meshgradient", "hatch", "solidcolor"}
_NEVER_DRAWN = {"metadata", "title", "desc", "style", "font"}
_TAKE_A_BUFFER = {"opacity": "1", "filter": "none", "mask": "none", "clip-path": "none"}  # unless it is this
_TAKE_A_BUFFER |= {"mix-blend-mode": "normal", "isolation": "auto"}
_TRANSFORM = re.compile(r"(matrix|scale|skewX|skewY)\s*\(([^()]*)")


class _Cost(NamedTuple):
    """Of an element with all that it holds and refers to. Lengths are in the units around the element."""

    elements: int = 0
    depth: int = 0
    buffers: int = 0  # pictures that are held at once, each taken to be as large as the canvas
    points: int = 0  # at which a marker may be drawn
    zoom: float = 0  # the most that anything in it is enlarged
    extent: float = 0  # of its largest shape
    tile: float = 0  # the longest side of a pattern's tile


def check_cost(document: Document, size: Size) -> tuple[list[Node], int]:
    """Refuse a picture that is over a limit at this size. Gives what is drawn, and the pixels held."""
    walk = _Walk(document)
    cost = walk.cost(document.root, depth=1)
    tile = round(min(cost.tile, 1e12))
    pixels = size.area * (1 + cost.buffers) + tile * tile
    check_pixels_held(pixels, "lower --scale, or simplify its patterns, filters and nested groups")
    return walk.drawn, pixels


class _Walk:
    def __init__(self, document: Document) -> None:
        self.drawn: list[Node] = []
        self._document = document
        self._costs: dict[Element, _Cost | None] = {}  # None while it is being worked out
        images = [href_of(element) for element in document.root.iter() if tag_of(element) == "feImage"]
        self._filter_images = set(self._targets(images))
        box = view_box(document.root)
        self._viewport = max(box.w, box.h) if box else 1
        self._measures_shapes = any(
            tag_of(element) in ("pattern", "marker") for element in document.root.iter()
        )

    def cost(self, element: Element, depth: int) -> _Cost:
        check_elements(0, depth)
        if element not in self._costs:
            self._costs[element] = None
            self._costs[element] = self._new_cost(node_of(element, self._document), depth)
        if (cost := self._costs[element]) is None:
            raise AtlasError(f"{node_of(element, self._document)} refers to itself; remove that reference")
        check_elements(cost.elements, depth + cost.depth - 1)
        return cost

    def _new_cost(self, node: Node, depth: int) -> _Cost:
        if (
            node.tag in _NEVER_DRAWN
            or "}" in node.tag
            or (node.is_hidden and node.tag not in _DRAWN_BY_REFERENCE)
        ):
            return _Cost()
        self.drawn.append(node)
        inside = [child for child in node.element if tag_of(child) not in _DRAWN_BY_REFERENCE]
        if node.tag != "a":
            inside += self._targets([href_of(node.element)])
        cost = _together([self._own_cost(node), *[self.cost(element, depth + 1) for element in inside]])
        for name, value in node.properties + self._inherited_paints(node):
            for target in self._targets(URL.findall(value)):
                cost = _with_reference(cost, name, target, self.cost(target, depth + 1))
        if node.tag == "pattern":
            cost = cost._replace(extent=0, tile=max(cost.tile, self._tile(node.element)))
        zoom = self._zoom(node)
        takes_buffer = any(_TAKE_A_BUFFER.get(name, value) != value for name, value in node.properties)
        return cost._replace(
            depth=cost.depth + 1,
            buffers=cost.buffers + (len(inside) if node.tag == "filter" else int(takes_buffer)),
            zoom=cost.zoom * zoom,
            extent=cost.extent * zoom,
            tile=cost.tile * (_transform_zoom(node) if node.tag == "pattern" else zoom),
        )

    def _inherited_paints(self, node: Node) -> Properties:
        """A pattern inherits from the groups that it is defined in, and they may be filled with it."""
        paints: Properties = []
        element = node.element
        is_drawn_in_place = node.tag in ("pattern", "mask", "marker") or element in self._filter_images
        while is_drawn_in_place and element in self._document.parents:
            element = self._document.parents[element]
            paints += [
                pair for pair in node_of(element, self._document).properties if pair[0] in ("fill", "stroke")
            ]
        return paints

    def _targets(self, references: list[str]) -> list[Element]:
        by_id = self._document.by_id
        return [by_id[text[1:]] for text in references if text.startswith("#") and text[1:] in by_id]

    def _own_cost(self, node: Node) -> _Cost:
        if not self._measures_shapes:
            return _Cost(elements=1)
        numbers = [
            number for name, value in node.element.items() if name in GEOMETRY for number in numbers_in(value)
        ]
        extent = 2 * max(map(abs, numbers), default=0)
        return _Cost(elements=1, points=len(numbers) // 2, zoom=1, extent=extent)

    def _tile(self, pattern: Element) -> float:
        """In user units, or else as a fraction of the shape that it fills."""
        whole = 1 if _is_relative(pattern) else self._viewport
        return max(self._side(pattern.get(name, "0"), whole) for name in ("width", "height"))

    def _zoom(self, node: Node) -> float:
        zoom = _transform_zoom(node)
        if box := view_box(node.element):
            width, height = (
                self._side(node.element.get(name, "100%"), self._viewport) for name in ("width", "height")
            )
            zoom *= max(width / box.w, height / box.h)
        return zoom

    @staticmethod
    def _side(text: str, whole: float) -> float:
        return length(text) or max(numbers_in(text), default=100) / 100 * whole


def _together(costs: list[_Cost]) -> _Cost:
    largest = _Cost(*map(max, zip(*costs, strict=True)))
    return largest._replace(
        elements=sum(cost.elements for cost in costs), points=sum(cost.points for cost in costs)
    )


def _with_reference(cost: _Cost, name: str, target: Element, added: _Cost) -> _Cost:
    """A reference on a group counts for all that is in it, because fills and markers are inherited."""
    copies = max(1, cost.points) if name in ("marker", "marker-mid") else 1
    is_relative = tag_of(target) == "pattern" and _is_relative(target)
    return cost._replace(
        elements=cost.elements + added.elements * copies,
        depth=max(cost.depth, added.depth),
        buffers=cost.buffers + added.buffers,
        tile=max(cost.tile, added.tile * (cost.extent if is_relative else cost.zoom)),
    )


def _is_relative(pattern: Element) -> bool:
    """Inkscape's patterns take their size and units from another, which then holds both."""
    return "width" in pattern.attrib and pattern.get("patternUnits") != "userSpaceOnUse"


def _transform_zoom(node: Node) -> float:
    zoom = 1.0
    for text in (value for name, value in node.properties if name in ("transform", "patternTransform")):
        for function, arguments in _TRANSFORM.findall(text):
            numbers = [abs(number) for number in numbers_in(arguments)[:4]] or [1]
            if function.startswith("skew"):
                zoom *= 1 + abs(math.tan(math.radians(min(numbers[0], 1e9))))
            else:
                zoom *= max(numbers)
    return zoom
