"""Protobuf's text format, as far as Defold's files use it. It needs no schema."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import Any

from atlaspack.packed.reading.files import damaged

_TOKEN = re.compile(r'#.*|"(?:[^"\\\n]|\\.)*+"|[\w.+-]+|[^\s,:;]')
_ESCAPE = re.compile(rb"\\(?:([0-3][0-7]{2}|[0-7]{1,2})|x([0-9A-Fa-f]{1,2})|(.))")
_LETTERS = {b"a": b"\a", b"b": b"\b", b"f": b"\f", b"n": b"\n", b"r": b"\r", b"t": b"\t", b"v": b"\v"}


def parsed_message(file: Path, text: str, repeated: Collection[str]) -> dict[str, Any]:
    """A field that is `repeated` becomes a list. Numbers and other words stay text."""
    messages: list[dict[str, Any]] = [{}]
    key, in_list = "", False
    for token in (found[0] for found in _TOKEN.finditer(text)):
        if token.startswith("#"):
            continue
        if token == "}" and not key and len(messages) > 1:
            messages.pop()
        elif key and token == ("]" if in_list else "["):
            key, in_list = "" if in_list else key, not in_list
        elif token in ("}", "[", "]", '"') or (token == "{" and in_list) or not (key or token.isidentifier()):
            raise damaged(file, f"it has {token[:40]!r} where that cannot be")
        elif not key:
            key = token
        else:
            value = {} if token == "{" else _scalar(file, token)
            if key in repeated:
                messages[-1].setdefault(key, []).append(value)
            else:
                messages[-1][key] = value
            if isinstance(value, dict):
                messages.append(value)
            key = key if in_list else ""
    if key or len(messages) > 1:
        raise damaged(file, "it ends within a field")
    return messages[0]


def _scalar(file: Path, token: str) -> str:
    if not token.startswith('"'):
        return token
    try:
        return _ESCAPE.sub(_byte, token[1:-1].encode()).decode()
    except UnicodeDecodeError:
        raise damaged(file, f"the escapes in {token[:40]} do not spell UTF-8") from None


def _byte(escape: re.Match[bytes]) -> bytes:
    octal, hexadecimal, letter = escape.groups()
    if letter:
        return _LETTERS.get(letter, letter)
    return bytes([int(octal, 8) if octal else int(hexadecimal, 16)])
