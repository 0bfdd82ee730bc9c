"""The sheets that seem to have a data file beside them."""

import re
from collections.abc import Iterable
from contextlib import suppress

_START_BYTES = 4096
# A game's own hero.json or a pack's hero.txt has none of these, and should give no note.
_SIGNS = re.compile(
    rb'"(?:frames|textures)"\s*:|<TextureAtlas|<key>frames<|^bplist|^\s*(?:xy|bounds):|^:format=|^pages \{',
    re.MULTILINE,
)


def data_files_beside(images: Iterable[str], data_files: list[tuple[str, str]]) -> dict[str, str]:
    """By the image's name, the path of the data file that has the same stem."""
    by_stem = {name.rpartition(".")[0]: name for name in images} if data_files else {}
    found: dict[str, str] = {}
    for name, path in sorted(data_files):
        if image := by_stem.get(name.rpartition(".")[0]):
            with suppress(OSError), open(path, "rb") as file:
                if _SIGNS.search(file.read(_START_BYTES)):
                    found.setdefault(image, path)
    return found
