"""The filters with which a template keeps names as text in the language that it writes."""

import json
import re
from collections.abc import Callable, Iterable
from typing import NoReturn

from atlaspack.errors import raise_all
from atlaspack.export.markup import escaped, refuse_control_characters

_STRING_SYNTAX = {ord("\\"): "\\\\", ord('"'): '\\"'}
# Three digits each, so that a digit that follows is never taken for part of the escape.
_LUA_ESCAPES = _STRING_SYNTAX | {code: f"\\{code:03d}" for code in (*range(32), 127)}
_C_ESCAPES = (
    _STRING_SYNTAX
    | {code: f"\\{code:03o}" for code in (*range(32), *range(127, 256))}
    | {ord("?"): "\\?"}  # "??/" is a trigraph
)


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=_no_literal)


def _lua(value: object) -> str:
    if isinstance(value, str):
        return f'"{value.translate(_LUA_ESCAPES)}"'
    if isinstance(value, dict):
        return "{" + ", ".join(f"[{_lua(key)}] = {_lua(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "{" + ", ".join(map(_lua, value)) + "}"
    return "nil" if value is None else _json(value)


def _c(text: object) -> str:
    """UTF-8 bytes spelled in ASCII, which every compiler reads alike."""
    return f'"{str(text).encode().decode("latin-1").translate(_C_ESCAPES)}"'


def _xml(text: object) -> str:
    refuse_control_characters([str(text)], "xml")
    return escaped(str(text))


def _identifier(text: object) -> str:
    in_ascii = re.sub(r"[^\x00-\x7f]", lambda found: f"u{ord(found[0]):04x}", str(text))
    return re.sub(r"\A(?=[0-9]|\Z)|[^0-9A-Za-z]", "_", in_ascii)


def _constants(names: Iterable[object]) -> dict[object, str]:
    """Each name's identifier in upper case. Two names with the same one are an error."""
    constants = {name: _identifier(name).upper() for name in names}
    owners: dict[str, object] = {}
    raise_all(
        f"{owners[constant]} and {name} are both {constant}; rename one"
        for name, constant in constants.items()
        if owners.setdefault(constant, name) != name
    )
    return constants


def _no_literal(value: object) -> NoReturn:
    str(value)  # an undefined value raises its own, better, error here
    raise TypeError(f"a {type(value).__name__} cannot be quoted; pass it through the list filter first")


FILTERS: dict[str, Callable[..., object]] = {
    "json": _json,
    "lua": _lua,
    "c": _c,
    "xml": _xml,
    "identifier": _identifier,
    "constants": _constants,
}
