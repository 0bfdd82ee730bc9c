"""Joining the page's source files and an atlas's data into one HTML file."""

import json
import re
from functools import cache
from pathlib import Path

_PAGE = Path(__file__).parent / "page"
_STYLES = ("theme", "controls", "layout", "viewer", "player", "editor", "pages", "narrow")
_SIGNATURE = b'<meta name="generator" content="atlaspack">'
_IMPORT = re.compile(r'^import [^;]*?"\./([\w.]+)";\n', re.MULTILINE)
_RUNTIME = re.compile(r'^export (\{[^}]*\}) from "(\.\./[\w./]+)";\n', re.MULTILINE)


def document(payload: str | None, live: object = None) -> bytes:
    """`live` is the server's news, where there is a server. Until a build succeeds it has no payload."""
    parts = {
        "style": "".join(_source(f"styles/{name}.css") for name in _STYLES),
        "script": _bundled("main.js", set()),
        "data": _safe_in_script(payload or "null"),
        "live": _safe_in_script(json.dumps(live)),
    }
    return re.sub(r"\{\{(\w+)\}\}", lambda slot: parts[slot[1]], _source("index.html")).encode()


def is_preview(html: bytes) -> bool:
    return _SIGNATURE in html[:512]


def _safe_in_script(data: str) -> str:
    """In JSON a "<" can only be in a string. Escaped, no name can end the element that holds it."""
    return data.replace("<", "\\u003c")


def _bundled(name: str, seen: set[str]) -> str:
    """A module after those that it imports. They share one scope, so their top-level names must differ."""
    if name in seen:
        return ""
    seen.add(name)
    imported = "".join(_bundled(other, seen) for other in _IMPORT.findall(_source(name)))
    return imported + re.sub("(?m)^export ", "", _RUNTIME.sub(_runtime, _IMPORT.sub("", _source(name))))


def _runtime(statement: re.Match[str]) -> str:
    """In a scope of its own, and without the manual at its top, whose HTML could end the script."""
    names, code = statement[1], _source(statement[2]).partition("*/")[2]
    return f"const {names} = (() => {{{code}return {names};\n}})();\n"


@cache
def _source(name: str) -> str:
    return (_PAGE / name).read_text(encoding="utf-8")
