"""Refuse what resvg would leave out of the picture, or draw in another way, without saying so."""

import re
from collections.abc import Iterator

from atlaspack.errors import raise_all
from atlaspack.imaging.readers.svg.cost import URL
from atlaspack.imaging.readers.svg.document import GEOMETRY, Node, href_of

_TO_PNG = "remove it, or export the picture as PNG"
_SHAPES = ("rect", "circle", "ellipse", "path", "image")
_TEXT = ("text", "flowRoot")
_NOT_DRAWN = {
    "foreignObject",
    "script",
    "meshgradient",
    "mesh",
    "hatch",
    "solidcolor",
    "video",
    "canvas",
    "iframe",
}
_NOT_DRAWN |= {"animate", "animateColor", "animateMotion", "animateTransform", "set"}
_COLORS = ("fill", "stroke", "color", "stop-color", "flood-color", "lighting-color")
_NEWER_COLOR = r"(?<![\w-])(?:hwb|(?:ok)?lab|(?:ok)?lch|color|color-mix|icc-color|light-dark)\("
_NEWER_COLOR += r"|^(?:rgb|hsl)a?\([^)]*[/a-z]|^rebeccapurple"
_BACKGROUND = "^(?:Background(?:Image|Alpha)|(?:Fill|Stroke)Paint)$"
# By property, the values that resvg ignores.
_IGNORED = {
    **dict.fromkeys(_COLORS, _NEWER_COLOR),
    **dict.fromkeys(GEOMETRY - {"d"}, r"\d(?:rem|ch|vw|vh|vmin|vmax)"),
    "animation": "^(?!none)",
    "animation-name": "^(?!none)",
    "clip-path": r"(?:circle|ellipse|inset|path|polygon|rect|xywh)\(",
    "in": _BACKGROUND,
    "in2": _BACKGROUND,
    "mask-image": "^(?!none)",
    "numOctaves": r"\d{3}|e",  # not ignored, but it would never finish
    "transform": r"(?:3d|translate[XYZ]|scale[XYZ]|rotate[XYZ]|perspective|skew)\(|\d(?:px|deg|rad|turn|%)",
    "transform-box": "fill-box|stroke-box",
    "vector-effect": "non-scaling-stroke",
}
_COMPUTED = re.compile(r"(?<![\w-])(?:var|calc)\(")
_MAY_REFER = {
    "fill",
    "stroke",
    "filter",
    "mask",
    "clip-path",
    "marker",
    "marker-start",
    "marker-mid",
    "marker-end",
}
_LONGEST_QUOTE = 60


def check_drawable(drawn: list[Node]) -> None:
    raise_all(f"{node} {problem}" for node in drawn for problem in _problems(node))


def _problems(node: Node) -> Iterator[str]:
    if node.tag in _TEXT and "".join(node.element.itertext()).strip():
        yield "is text, which would depend on each machine's fonts; convert it to paths"
    if node.tag in _NOT_DRAWN:
        yield f"is an element that atlaspack does not draw; {_TO_PNG}"
    references = [] if node.tag == "a" else [href_of(node.element)]
    for name, value in node.properties:
        if name in _MAY_REFER:
            references += URL.findall(value)
        is_computed = _COMPUTED.search(value) and not name.startswith(("data-", "font", "{"))
        if is_computed or (name in _IGNORED and re.search(_IGNORED[name], value)):
            yield f"has {name}: {value[:_LONGEST_QUOTE]}, which atlaspack does not draw; {_TO_PNG}"
    for name in dict.fromkeys(name for name, _ in node.styles if name in GEOMETRY and node.tag in _SHAPES):
        if name not in node.element.attrib:
            yield f"has its {name} only in CSS, which atlaspack does not draw; make it an attribute"
    inside = {"image": ("data:",), "feImage": ("data:", "#")}.get(node.tag, ("#",))
    for reference in references:
        if reference and not reference.startswith(inside):
            other = reference[:_LONGEST_QUOTE]
            yield f"needs {other} from outside the file, which atlaspack never reads; embed it"
