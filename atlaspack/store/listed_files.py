"""The files that a lock lists. They can still be read from a lock that a merge has damaged."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from atlaspack.config.settings import DEFAULTS
from atlaspack.store.lock import Lock, is_path
from atlaspack.util.files import names_in, with_lf

LOCK_SIGNATURE = b"atlaspack-lock"

# A conflict can part an entry from the heading of its section, so entries are known by their shape.
_TEXT = r'("(?:[^"\\\n]|\\.)*")'
_NAME = re.compile(rf'^  "name": {_TEXT},?$', re.MULTILINE)
_OUTPUT = re.compile(rf'^  {_TEXT}: "([0-9a-f]{{8,16}})",?$', re.MULTILINE)
_OLD_PAGE = re.compile(rf"^  {_TEXT},?$", re.MULTILINE)


class ListedFiles(NamedTuple):
    """Paths start at the lock's folder."""

    atlas_name: str
    outputs: list[tuple[str, str]]  # a path, and a hash of its bytes or pixels; after a merge, each side's
    old_pages: tuple[str, ...]


def listed_files(data: bytes | None, lock: Lock | None) -> ListedFiles | None:
    """Takes what `read_lock` gives. None if there is no file, or if it is another tool's."""
    if lock:
        return ListedFiles(
            atlas_name=str(lock.fingerprint.settings.get("name", DEFAULTS.name)),
            outputs=[*lock.outputs.items(), *lock.pixels.items()],
            old_pages=lock.old_pages,
        )
    if not data or LOCK_SIGNATURE not in data:
        return None
    text = with_lf(data).decode(errors="replace")
    name = _NAME.search(text)
    return ListedFiles(
        atlas_name=(name and _unquoted(name[1])) or DEFAULTS.name,
        outputs=[(path, digest) for quoted, digest in _OUTPUT.findall(text) if (path := _unquoted(quoted))],
        old_pages=tuple(filter(None, map(_unquoted, _OLD_PAGE.findall(text)))),
    )


def lock_paths_in(folder: Path) -> dict[str, Path]:
    """The files that may be locks, by the name of their atlas."""
    return {name[:-5]: folder / name for name in names_in(folder) if name.endswith(".lock")}


def _unquoted(quoted: str) -> str | None:
    """None unless it could name a file."""
    with suppress(ValueError):
        text: str = json.loads(quoted)
        if is_path(text):
            return text
    return None
