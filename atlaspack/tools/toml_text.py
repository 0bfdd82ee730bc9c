"""Lines for a config file. tomlkit spells the keys and values, and long lists are wrapped here."""

from collections.abc import Sequence
from typing import Any

import tomlkit

_WIDTH = 110


def toml_key(*parts: str) -> str:
    return tomlkit.key(parts).as_string()


def toml_value(value: Any) -> str:
    """On one line."""
    if not isinstance(value, dict):
        return str(tomlkit.item(value).as_string())
    table = tomlkit.inline_table()
    table.update(value)
    return table.as_string()


def wrapped_value(key: Sequence[str], value: Any) -> str:
    """A list that would not fit on the line of its key takes several."""
    text = toml_value(value)
    if not isinstance(value, list) or len(f"{toml_key(*key)} = {text}") <= _WIDTH:
        return text
    rows: list[str] = []
    for item in map(toml_value, value):
        if not rows or len(rows[-1]) + len(item) + 2 > _WIDTH:
            rows.append(" ")
        rows[-1] += f" {item},"
    return "\n".join(["[", *rows, "]"])


def toml_entry(key: Sequence[str], value: Any) -> str:
    return f"{toml_key(*key)} = {wrapped_value(key, value)}"
