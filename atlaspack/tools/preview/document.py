"""Joining a page's source files and its data into one HTML file."""

import json
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

PAGE = Path(__file__).parent / "page"
_STYLES = ("theme", "controls", "layout", "viewer", "player", "editor", "pages", "narrow")
_SIGNATURE = b'<meta name="generator" content="atlaspack">'
_IMPORT = re.compile(r'^import [^;]*?"(\.[\w./]+)";\n', re.MULTILINE)
_RUNTIME = re.compile(r'^export (\{[^}]*\}) from "(\.\./[\w./]+)";\n', re.MULTILINE)


def document(payload: str | None, live: object = None) -> bytes:
    """`live` is the server's news, where there is a server. Until a build succeeds it has no payload."""
    styles = (PAGE / f"styles/{name}.css" for name in _STYLES)
    return joined_page(PAGE, styles, data=payload or "null", live=json.dumps(live))


def joined_page(folder: Path, styles: Iterable[Path], **json_texts: str) -> bytes:
    """The folder's index.html, with its main.js as {{script}}, the styles as {{style}}, and the JSON."""
    # In JSON a "<" can only be in a string. Escaped, no name can end the element that holds it.
    parts = {name: text.replace("<", "\\u003c") for name, text in json_texts.items()}
    parts |= {"style": "".join(map(_source, styles)), "script": _bundled(folder / "main.js", set())}
    return re.sub(r"\{\{(\w+)\}\}", lambda slot: parts[slot[1]], _source(folder / "index.html")).encode()


def is_preview(html: bytes) -> bool:
    return _SIGNATURE in html[:512]


def _bundled(module: Path, seen: set[Path]) -> str:
    """A module after those that it imports. They share one scope, so their top-level names must differ."""
    if (key := module.resolve()) in seen:
        return ""
    seen.add(key)
    code, folder = _source(key), key.parent
    imported = "".join(_bundled(folder / other, seen) for other in _IMPORT.findall(code))
    code = _RUNTIME.sub(lambda found: _runtime(found[1], folder / found[2]), _IMPORT.sub("", code))
    return imported + re.sub("(?m)^export ", "", code)


def _runtime(names: str, file: Path) -> str:
    """In a scope of its own, and without the manual at its top, whose HTML could end the script."""
    return f"const {names} = (() => {{{_source(file).partition('*/')[2]}return {names};\n}})();\n"


@cache
def _source(file: Path) -> str:
    return file.read_text(encoding="utf-8")
