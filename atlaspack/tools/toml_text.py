"""Text for a config file. tomlkit spells the keys and values, and long lists are wrapped here."""

from collections.abc import Mapping
from typing import Any, TypeVar

import tomlkit

WIDTH = 110

Key = TypeVar("Key", str, tuple[str, ...])  # a tuple is a dotted key


def toml_key(key: Key) -> str:
    return tomlkit.key(key).as_string()


def toml_value(value: Any) -> str:
    """On one line."""
    if not isinstance(value, dict):
        return str(tomlkit.item(value).as_string())
    table = tomlkit.inline_table()
    table.update(value)
    return table.as_string()


def wrapped_value(key: Key, value: Any) -> str:
    """A list that would not fit on the line of its key takes several. A list of one glob is that glob."""
    text = toml_value(value[0] if key == "match" and len(value) == 1 else value)
    if not isinstance(value, list) or len(f"{toml_key(key)} = {text}") <= WIDTH:
        return text
    rows: list[str] = []
    for item in map(toml_value, value):
        if not rows or len(rows[-1]) + len(item) + 2 > WIDTH:
            rows.append(" ")
        rows[-1] += f" {item},"
    return "\n".join(["[", *rows, "]"])


def toml_entries(values: Mapping[Key, Any]) -> str:
    return "\n".join(f"{toml_key(key)} = {wrapped_value(key, value)}" for key, value in values.items())


def toml_rule(table: Key, values: Mapping[Key, Any]) -> str:
    return f"[[{toml_key(table)}]]\n{toml_entries(values)}"
