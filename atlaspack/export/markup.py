"""Writing XML in which every name stays text."""

import re
from collections.abc import Iterable

from atlaspack.errors import raise_all
from atlaspack.export.base import text_of

_ESCAPES = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\t": "&#9;", "\n": "&#10;", "\r": "&#13;"}
)
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def attributes(**values: object) -> str:
    """Each value as ` key="value"`; None is left out."""
    return "".join([f' {key}="{_text(value)}"' for key, value in values.items() if value is not None])


def escaped(text: str) -> str:
    return text.translate(_ESCAPES)


def xml_document(lines: Iterable[str], format_name: str) -> str:
    text = text_of(['<?xml version="1.0" encoding="UTF-8"?>', *lines])
    refuse_control_characters(text, format_name)
    return text


def refuse_control_characters(xml: str, format_name: str) -> None:
    """XML 1.0 has no way to write these, escaped or not."""
    names = re.split('["<>]', xml) if _FORBIDDEN.search(xml) else []
    raise_all(
        f"{name!r}: the {format_name} format cannot hold the control character "
        f"U+{ord(found[0]):04X}; rename it"
        for name in names
        if (found := _FORBIDDEN.search(name))
    )


def _text(value: object) -> str:
    if isinstance(value, str):
        return escaped(value)
    return str(value).lower()
