"""A kind of value knows how it is read and how a JSON Schema describes it. Larger kinds are built of small.

A parser raises ValueError or TypeError if the value as a whole is wrong. If only parts of it are, it raises
an AtlasError, whose problems begin with the way to each part, such as "[2].fps: ".
"""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple, NoReturn

from atlaspack.errors import AtlasError, raise_all
from atlaspack.util.text import did_you_mean

Schema = dict[str, Any]

_WRONG_VALUE = (ValueError, TypeError, OverflowError)


class Kind(NamedTuple):
    schema: Schema  # its "title" finishes the sentence "expected ..."
    parse: Callable[[Any], Any]  # from TOML or Python
    metavar: str = ""
    from_text: Callable[[str], Any] = str  # from a flag, to what `parse` takes
    repeats: bool = False

    @property
    def title(self) -> str:
        return str(self.schema["title"])

    def titled(self, title: str) -> "Kind":
        return self._replace(schema=self.schema | {"title": title})

    def then(self, convert: Callable[[Any], Any]) -> "Kind":
        return self._replace(parse=lambda value: convert(self.parse(value)))


def parse_each(items: Iterable[tuple[str, Kind, object]]) -> list[Any]:
    """Each item is a place to name in an error, a kind, and a value. One error has all the problems."""
    parsed, problems = [], list[str]()
    for place, kind, value in items:
        try:
            parsed.append(kind.parse(value))
        except AtlasError as error:
            problems += [place + problem for problem in error.problems]
        except _WRONG_VALUE:
            problems.append(f"{place}: {_complaint(kind, value)}")
    raise_all(problems)
    return parsed


def parse_keys(
    table: Mapping[str, object], kinds: Mapping[str, Kind], place: Callable[[str], str]
) -> dict[str, Any]:
    def unknown(key: str) -> Kind:
        return refused("unknown key" + (did_you_mean(key, kinds) or f"; the keys are {', '.join(kinds)}"))

    parsed = parse_each((place(key), kinds.get(key) or unknown(key), value) for key, value in table.items())
    return dict(zip(table, parsed, strict=True))


def _complaint(kind: Kind, value: object) -> str:
    """With the nearest word that would do."""
    words = [word for form in _forms(kind) for word in form.get("enum", ())]
    hint = did_you_mean(value.partition("=")[0], words) if isinstance(value, str) else ""
    shown = str(value).lower() if isinstance(value, bool) else repr(value)
    return f"expected {kind.title}, not {shown if len(shown) < 80 else shown[:76] + '...'}{hint}"


def _forms(*kinds: Kind) -> list[Schema]:
    return [form for kind in kinds for form in kind.schema.get("anyOf", [kind.schema])]


def require(condition: object) -> None:
    if not condition:
        raise ValueError


def refused(reason: str) -> Kind:
    def parse(value: object) -> NoReturn:
        raise AtlasError(f": {reason}")

    return Kind({}, parse)


def checked(schema: Schema, is_right: Callable[[Any], object], metavar: str = "") -> Kind:
    """The value stays as it is."""

    def parse(value: object) -> object:
        require(is_right(value))
        return value

    return Kind(schema, parse, metavar)


def one_line(value: object) -> str:
    if not isinstance(value, str) or re.search("[\0-\x1f\ud800-\udfff]", value):
        raise ValueError
    return value


def matching(title: str, pattern: str, metavar: str = "") -> Kind:
    schema = {"title": title, "type": "string", "pattern": pattern}
    return checked(schema, lambda value: re.match(pattern, one_line(value)), metavar)


def number(least: float, most: float) -> Kind:
    def parse(value: Any) -> float:
        require(not isinstance(value, bool) and least <= value <= most)
        return int(value) if value == int(value) else float(value)

    title = f"a number from {least:,} to {most:,}"
    return Kind({"title": title, "type": "number", "minimum": least, "maximum": most}, parse, "N", float)


def whole(least: int, most: int) -> Kind:
    def parse(value: Any) -> int:
        require(not isinstance(value, bool) and least <= value <= most and value == int(value))
        return int(value)

    title = f"a whole number from {least:,} to {most:,}"
    return Kind({"title": title, "type": "integer", "minimum": least, "maximum": most}, parse, "N", int)


def choice(*words: str) -> Kind:
    def parse(value: object) -> str:
        require((word := one_line(value).strip().lower()) in words)
        return word

    return Kind({"title": f"one of {', '.join(words)}", "enum": list(words)}, parse, "|".join(words))


def either(title: str, *kinds: Kind) -> Kind:
    """The first kind that takes the value as a whole."""

    def parse(value: object) -> Any:
        for kind in kinds:
            with suppress(*_WRONG_VALUE):
                return kind.parse(value)
        raise ValueError

    return Kind({"title": title, "anyOf": _forms(*kinds)}, parse)


def _parse_items(kinds: Iterable[Kind], values: Iterable[object]) -> tuple[Any, ...]:
    """Errors count the items from 1, as a reader would."""
    items = enumerate(zip(kinds, values, strict=True), 1)
    return tuple(parse_each((f"[{place}]", kind, value) for place, (kind, value) in items))


def fixed_list(title: str, *kinds: Kind) -> Kind:
    def parse(value: Any) -> tuple[Any, ...]:
        require(not isinstance(value, str | dict) and len(value) == len(kinds))
        return _parse_items(kinds, value)

    items = [kind.schema for kind in kinds]
    schema = {"title": title, "type": "array", "prefixItems": items, "minItems": len(items), "items": False}
    return Kind(schema, parse)


def list_of(title: str, kind: Kind, least: int = 1) -> Kind:
    def parse(value: Any) -> tuple[Any, ...]:
        require(isinstance(value, list | tuple) and len(value) >= least)
        return _parse_items([kind] * len(value), value)

    return Kind({"title": title, "type": "array", "items": kind.schema, "minItems": least}, parse)


def one_or_list(kind: Kind, least: int = 0) -> Kind:
    """One value stands for a list of one."""
    forms = kind.then(lambda value: (value,)), list_of("a list", kind, least)
    return either(f"{kind.title}, or a list of them", *forms)


def several(kind: Kind, least: int = 0) -> Kind:
    """For a flag that can be repeated. Repeats of a value are dropped."""
    distinct = one_or_list(kind, least).then(lambda values: tuple(dict.fromkeys(values)))
    return distinct._replace(metavar=kind.metavar, from_text=kind.from_text, repeats=True)
