"""JSON with one record a line, which keeps diffs readable and files small."""

import json
from collections.abc import Mapping

_encode = json.JSONEncoder(ensure_ascii=False).encode


class OneLine(dict[str, object]):
    """An object that is written on one line, whatever it holds."""


class Verbatim(str):
    """Text that is JSON already."""


def json_text(document: Mapping[str, object]) -> str:
    return _spread(document, "") + "\n"


def _spread(value: object, indent: str) -> str:
    inner = indent + "  "
    if isinstance(value, Verbatim):
        return value.rstrip().replace("\n", "\n" + indent)
    if isinstance(value, dict) and value and not isinstance(value, OneLine):
        rows = [f"{inner}{_encode(key)}: {_spread(item, inner)}" for key, item in value.items()]
        return "{\n" + ",\n".join(rows) + f"\n{indent}}}"
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return "[\n" + ",\n".join([inner + _spread(item, inner) for item in value]) + f"\n{indent}]"
    return _encode(value)
