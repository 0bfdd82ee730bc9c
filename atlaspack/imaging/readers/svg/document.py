"""An SVG file's elements, each with the properties that its attributes and the style sheets give it."""

import re
from typing import NamedTuple
from xml.etree.ElementTree import Element

from atlaspack.imaging.readers.refusals import damaged, unsupported
from atlaspack.imaging.readers.xml_tree import parse_xml, refers_outside

NAME = "SVG"
GEOMETRY = {"d", "points", "x", "y", "width", "height", "cx", "cy", "r", "rx", "ry", "x1", "y1", "x2", "y2"}

_NAMESPACE = "{http://www.w3.org/2000/svg}"
_XLINK_HREF = "{http://www.w3.org/1999/xlink}href"
_INKSCAPE_LABEL = "{http://www.inkscape.org/namespaces/inkscape}label"
_COMMENT = re.compile(r"/\*.*?(?:\*/|$)", re.DOTALL)
_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")
_SIMPLE_SELECTOR = re.compile(r"[.#]?[\w-]+")
_NEVER_MATCHES = re.compile(r":(?:hover|active|focus|visited|link|target)")  # in a still picture
_UNKNOWN_SELECTOR = re.compile(r":(?!first-child)|~(?!=)|[*^$]=")  # resvg skips the rule

Properties = list[tuple[str, str]]  # names and values; a name may come several times


class _Rule(NamedTuple):
    properties: Properties
    is_certain: bool  # its selector is only a tag, a class or an id, so it applies to all that have it


class Document(NamedTuple):
    root: Element
    by_id: dict[str, Element]
    parents: dict[Element, Element]
    rules: dict[str, list[_Rule]]  # by the "tag", ".class" or "#id" that an element needs, or by "*"


class Node(NamedTuple):
    element: Element
    tag: str  # with its "{namespace}" only if that is not SVG's
    properties: Properties  # all that may apply to it
    styles: Properties  # those of them that are not attributes
    is_hidden: bool

    def __str__(self) -> str:
        name = self.element.get(_INKSCAPE_LABEL) or self.element.get("id")
        return f'<{self.tag}> "{name}"' if name else f"<{self.tag}>"


def read_document(data: bytes) -> Document:
    root = parse_xml(NAME, data)
    if tag_of(root) != "svg":
        raise damaged(NAME, "its outermost element is not <svg>")
    document = Document(root=root, by_id={}, parents={}, rules={})
    for element in root.iter():
        if not element.tag.startswith("{"):
            element.tag = _NAMESPACE + element.tag
        document.parents.update(dict.fromkeys(element, element))
        if identifier := element.get("id"):
            document.by_id.setdefault(identifier, element)
        if tag_of(element) == "style":
            _add_rules("".join(element.itertext()), document.rules)
    return document


def node_of(element: Element, document: Document) -> Node:
    tag = tag_of(element)
    keys = ["*", tag, f"#{element.get('id')}", *(f".{name}" for name in element.get("class", "").split())]
    rules = [rule for key in dict.fromkeys(keys) for rule in document.rules.get(key, ())]
    attributes = [(name, value) for name, value in element.items() if name != "style"]
    inline = _declarations(_COMMENT.sub("", element.get("style", "")))
    styles = [*(pair for rule in rules for pair in rule.properties), *inline]
    properties = attributes + styles
    certain = [*attributes, *(pair for rule in rules if rule.is_certain for pair in rule.properties), *inline]
    displays = {value for name, value in properties if name == "display"}
    # resvg has no extensions, so it takes the next child of a <switch>, as Illustrator's files expect.
    is_hidden = (
        displays == {"none"} and ("display", "none") in certain
    ) or "requiredExtensions" in element.attrib
    return Node(element=element, tag=tag, properties=properties, styles=styles, is_hidden=is_hidden)


def tag_of(element: Element) -> str:
    return element.tag.removeprefix(_NAMESPACE)


def href_of(element: Element) -> str:
    return element.get("href", element.get(_XLINK_HREF, "")).strip()


def numbers_in(text: str) -> list[float]:
    return list(map(float, _NUMBER.findall(text)))


def _add_rules(sheet: str, rules: dict[str, list[_Rule]]) -> None:
    sheet = _COMMENT.sub("", sheet)
    if "@import" in sheet.lower():
        raise refers_outside("a style sheet")
    for block in sheet.split("}"):
        selectors, _, body = block.partition("{")
        if selectors.strip().startswith("@"):
            continue  # such as a font, or rules for print or a dark theme, which resvg skips too
        properties = _declarations(body)
        for selector in filter(None, map(str.strip, selectors.split(","))):
            if _NEVER_MATCHES.search(selector):
                continue
            if properties and _UNKNOWN_SELECTOR.search(selector):
                raise unsupported(NAME, f"the CSS selector {selector}")
            subject = _SIMPLE_SELECTOR.match(re.split(r"[\s>+~]", selector)[-1])
            key = subject[0] if subject else "*"
            rules.setdefault(key, []).append(_Rule(properties, is_certain=key == selector))


def _declarations(text: str) -> Properties:
    parts = (declaration.partition(":") for declaration in text.split(";"))
    return [(name.strip(), value.strip()) for name, _, value in parts if value and "--" not in name]
