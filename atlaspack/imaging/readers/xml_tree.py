"""XML inside art files, parsed so that a small file can neither reach outside itself nor grow large."""

from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from atlaspack.errors import AtlasError
from atlaspack.imaging.readers.refusals import damaged

MAX_ELEMENTS = 500_000
MAX_DEPTH = 200
_MAX_ENTITY_TEXT = 1 << 24  # characters that entities may add


def parse_xml(kind: str, data: bytes) -> Element:
    """Names in a namespace come as "{namespace}name". Comments and the DTD are dropped."""
    parser, builder = expat.ParserCreate(namespace_separator="}"), _Builder()
    references = data.count(b"&")

    def check_entity(name: str, is_parameter: bool, value: str | None, *_: object) -> None:
        # Illustrator names its namespaces and styles with plain entities, so those have to work.
        if value is None or is_parameter:
            raise refers_outside(f"the entity {name}")
        if "&" in value or len(value) * references > _MAX_ENTITY_TEXT:
            raise AtlasError(f"the entity {name} could grow too large; write its text in its place")

    def refuse_unknown_entity(name: str, _: bool) -> None:
        raise refers_outside(f"the entity {name}")

    def check_instruction(target: str, _: str) -> None:
        if target == "xml-stylesheet":
            raise refers_outside("a style sheet")

    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler = builder.tree.data
    parser.EntityDeclHandler, parser.SkippedEntityHandler = check_entity, refuse_unknown_entity
    parser.ProcessingInstructionHandler = check_instruction
    parser.buffer_text = parser.specified_attributes = True
    try:
        parser.Parse(data, True)
    except (expat.ExpatError, LookupError, ValueError) as error:  # the last two are for unknown encodings
        raise damaged(kind, f"its XML is not valid ({error})") from None
    return builder.tree.close()


def refers_outside(what: str) -> AtlasError:
    return AtlasError(f"it needs {what} from outside the file, which atlaspack never reads; embed it")


def check_elements(count: int, depth: int) -> None:
    if count > MAX_ELEMENTS:
        raise AtlasError(f"it has more elements than the limit of {MAX_ELEMENTS:,}; simplify or split it")
    if depth > MAX_DEPTH:
        raise AtlasError(f"its elements are nested over the limit of {MAX_DEPTH} deep; ungroup some")


class _Builder:
    def __init__(self) -> None:
        self.tree = TreeBuilder()
        self._count = self._depth = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._count += 1
        self._depth += 1
        check_elements(self._count, self._depth)
        self.tree.start(_full_name(tag), {_full_name(name): value for name, value in attributes.items()})

    def end(self, tag: str) -> None:
        self._depth -= 1
        self.tree.end(_full_name(tag))


def _full_name(name: str) -> str:
    return "{" + name if "}" in name else name
