"""Keeping names as text in the language that is written. Templates get these as filters."""

import json
import re
from collections.abc import Callable, Iterable
from typing import NoReturn

from atlaspack.errors import raise_all
from atlaspack.export.base import clashing_names
from atlaspack.export.markup import escaped, refuse_control_characters

_STRING_SYNTAX = {ord("\\"): "\\\\", ord('"'): '\\"'}
# Three digits each, so that a digit that follows is never taken for part of the escape.
_LUA_ESCAPES = _STRING_SYNTAX | {code: f"\\{code:03d}" for code in (*range(32), 127)}
_BYTE_ESCAPES = _STRING_SYNTAX | {code: f"\\{code:03o}" for code in (*range(32), *range(127, 256))}
_RUST_ESCAPES = _STRING_SYNTAX | {
    # Rust refuses a literal that holds a character which changes the direction of the text.
    code: f"\\u{{{code:x}}}"
    for code in (*range(32), 127, *range(0x202A, 0x202F), *range(0x2066, 0x206A))
}


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=_no_literal)


def lua_value(value: object) -> str:
    if isinstance(value, str):
        return f'"{value.translate(_LUA_ESCAPES)}"'
    if isinstance(value, dict):
        return "{" + ", ".join(f"[{lua_value(key)}] = {lua_value(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "{" + ", ".join(map(lua_value, value)) + "}"
    return "nil" if value is None else _json(value)


def protobuf_string(text: str) -> str:
    """UTF-8 bytes spelled in ASCII, which are read alike whatever the system's encoding is."""
    return f'"{text.encode().decode("latin-1").translate(_BYTE_ESCAPES)}"'


def c_string(text: object) -> str:
    return protobuf_string(str(text)).replace("?", "\\?")  # "??/" is a trigraph


def rust_string(text: object) -> str:
    return f'"{str(text).translate(_RUST_ESCAPES)}"'


def _xml(text: object) -> str:
    xml = escaped(str(text))
    refuse_control_characters(xml, "xml")
    return xml


def identifier(text: object) -> str:
    in_ascii = re.sub(r"[^\x00-\x7f]", lambda found: f"u{ord(found[0]):04x}", str(text))
    return re.sub(r"\A(?=[0-9]|\Z)|[^0-9A-Za-z]", "_", in_ascii)


def _constants(names: Iterable[object]) -> dict[object, str]:
    """Each name's identifier in upper case. Two names with the same one are an error."""
    constants = {name: identifier(name).upper() for name in names}
    raise_all(
        f"{first} and {second} are both {constants[first]}; rename one"
        for first, second in clashing_names(constants, constants.__getitem__)
    )
    return constants


def _no_literal(value: object) -> NoReturn:
    str(value)  # an undefined value raises its own, better, error here
    raise TypeError(f"a {type(value).__name__} cannot be quoted; pass it through the list filter first")


FILTERS: dict[str, Callable[..., object]] = {
    "json": _json,
    "lua": lua_value,
    "c": c_string,
    "rust": rust_string,
    "xml": _xml,
    "identifier": identifier,
    "constants": _constants,
}
