"""A few globs that take the files that need a rule, and none of those that it would harm."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from os.path import commonprefix

from atlaspack.util.globs import escape_glob, folders_of, matches_path
from atlaspack.util.text import natural_key

_FEW = 3  # so many globs are clearer than one that also takes files that do not need the rule
_WORDS = re.compile(r"[^ _.\-]+")
_LAST_NUMBER = re.compile(r"[0-9]+(?=[^0-9]*\Z)")


class Tree:
    """All the names in SOURCE. Folders are in lower case here, because globs ignore case."""

    def __init__(self, names: Iterable[str]) -> None:
        self.files: dict[str, list[str]] = {}  # by folder
        for name in names:
            self.files.setdefault(folder_of(name).lower(), []).append(name)
        self.below: dict[str, list[str]] = {}  # for each folder, those at or below it that hold files
        for folder in self.files:
            for parent in folders_of(folder):
                self.below.setdefault(parent, []).append(folder)


def folder_of(name: str) -> str:
    """With its "/", and empty at the top."""
    return name[: name.rfind("/") + 1]


def globs_for(wanted: Collection[str], tree: Tree, may_take: Iterable[str] = ()) -> list[str]:
    """The rule would harm any other file. A wanted one is left out only if no glob can tell it from those."""
    harmless = {*wanted, *may_take}
    by_folder: dict[str, list[str]] = {}
    for name in sorted(wanted, key=natural_key):
        by_folder.setdefault(folder_of(name), []).append(name)
    needy = {folder.lower() for folder in by_folder}

    @cache
    def harmed_in(folder: str) -> list[str]:
        return [name for name in tree.files[folder] if name not in harmless]

    @cache
    def can_take_whole(parent: str) -> bool:
        folders = tree.below[parent]
        count = len(needy.intersection(folders))
        return count > 1 and 2 * count > len(folders) and not any(map(harmed_in, folders))

    globs = []
    for folder, names in by_folder.items():
        parents = [parent for parent in folders_of(folder) if can_take_whole(parent.lower())]
        if parents:
            globs.append(f"{escape_glob(parents[0])}**")
        else:
            globs += _globs_in(folder, names, harmed_in(folder.lower()), len(tree.files[folder.lower()]))
    # The config reader would drop a space at the start.
    return [re.sub(r"\A\s", r"[\g<0>]", glob) for glob in dict.fromkeys(globs)]


def _globs_in(folder: str, names: list[str], harmed: list[str], file_count: int) -> list[str]:
    start = escape_glob(folder)
    families: dict[tuple[str, str], list[str]] = {}
    for name in names:
        head, _, tail = _parts(name[len(folder) :])
        families.setdefault((head, tail), []).append(name)
    if not harmed and (len(families) > _FEW or len(names) == file_count):
        return [f"{start}*"]
    ordered = sorted((name.rpartition("/")[2].casefold(), name) for name in harmed)

    def harmed_that_begin(text: str) -> list[str]:
        first, last = (bisect_left(ordered, (text.casefold() + end,)) for end in ("", "\U0010ffff"))
        return [name for _, name in ordered[first:last]]

    globs: list[str] = []
    sharing = Counter(prefix for head, _ in families for prefix in _prefixes(head))
    for (head, tail), members in families.items():
        shared = (prefix for prefix in _prefixes(head) if sharing[prefix] > 1)
        if prefix := next((prefix for prefix in shared if not harmed_that_begin(prefix)), None):
            globs.append(f"{start}{escape_glob(prefix)}*")
            continue
        near = harmed_that_begin(head)
        for choice in _choices(head, tail, [name[len(folder) :] for name in members]):
            safe = [glob for glob in choice if not any(matches_path(start + glob, name) for name in near)]
            if safe == choice:
                break
        globs += (start + glob for glob in safe)
    if len(set(globs)) > _FEW:
        for glob in _shared_ends(names, start):
            if not any(matches_path(glob, name) for name in harmed):
                return [glob]
    return globs


def _prefixes(head: str) -> list[str]:
    """Its first word, its first two, and so on."""
    return [head[: word.end()] for word in _WORDS.finditer(head)]


def _choices(head: str, tail: str, names: list[str]) -> Iterator[list[str]]:
    """From the widest to the narrowest."""
    if len(names) > 1:
        start, end = escape_glob(head), escape_glob(tail)
        yield [f"{start}*" if tail.rfind(".") == 0 else f"{start}*{end}"]
        yield [f"{start}{'[0-9]' * length}{end}" for length in sorted({len(_parts(n)[1]) for n in names})]
    yield [escape_glob(name) for name in names]


def _shared_ends(names: list[str], start: str) -> Iterator[str]:
    """Globs for all the names of one folder, by the start or the extension that they share."""
    stems = [name[len(folder_of(name)) :] for name in names]
    if shared := commonprefix(stems):  # noqa: RUF071 (these are not paths)
        yield f"{start}{escape_glob(shared)}*"
    if len(extensions := {stem.rpartition(".")[2].lower() for stem in stems}) == 1:
        yield f"{start}*.{extensions.pop()}"


def _parts(file_name: str) -> tuple[str, str, str]:
    """The text before the last number, that number, and the text after it."""
    stem, dot, extension = file_name.rpartition(".")
    found = _LAST_NUMBER.search(stem)
    start, end = found.span() if found else (len(stem), len(stem))
    return stem[:start], stem[start:end], f"{stem[end:]}{dot}{extension}"
