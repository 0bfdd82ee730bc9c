"""Globs: `*` and `?` stay within a path part, `**` crosses parts, and letter case is ignored."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import accumulate, groupby

from atlaspack.util.text import nfc

_TOKENS = re.compile(r"(?<![^/])\*\*+/|\*\*+|\*|\?|\[!?[^\]/]+\]|.", re.DOTALL)


def has_wildcards(glob: str) -> bool:
    return "*" in glob or "?" in glob or "[" in glob


def matches(glob: str, name: str) -> bool:
    # Equal text counts too, so that a name with brackets can be written as it is.
    if glob.lower() == name.lower():
        return True
    return has_wildcards(glob) and _compiled(glob).fullmatch(name) is not None


def matches_path(glob: str, path: str) -> bool:
    """As `matches`, but a glob that spells out a folder's name also takes all that is below it."""
    folder = glob.rstrip("/") + "/"
    if matches(glob, path) or path.lower().startswith(folder.lower()):
        return True
    names_folder = has_wildcards(glob) and not has_wildcards(glob.rpartition("/")[2])
    return names_folder and matches(f"{folder}**", path)


class GlobIndex:
    """Narrows many globs down to the few that may match a name, at a cost that hardly grows with them."""

    def __init__(self, globs: Iterable[str]) -> None:
        self._exact: dict[str, list[str]] = {}
        # A name can only match a glob if it contains all the glob's plain text. Each glob is filed under
        # the run of plain text that the fewest others share.
        self._by_text: dict[str, list[str]] = {}
        texts_of: dict[str, list[str]] = {}
        for glob in dict.fromkeys(globs):
            if has_wildcards(glob):
                texts_of[glob] = _plain_texts(glob)
            else:
                self._exact.setdefault(glob.lower(), []).append(glob)
        uses = Counter(text for texts in texts_of.values() for text in texts)
        for glob, texts in texts_of.items():
            rarest = min(texts, key=lambda text: (uses[text], -len(text)), default="")
            self._by_text.setdefault(rarest, []).append(glob)
        self._lengths = {len(text) for text in self._by_text}

    def candidates(self, name: str) -> list[str]:
        """Every glob that matches the name, and perhaps some that do not."""
        found = list(self._exact.get(name.lower(), ()))
        if not self._by_text:
            return found
        name = _folded(name)
        if len(self._by_text) < len(name):
            texts = {text for text in self._by_text if text in name}
        else:
            parts = (
                name[at : at + length] for length in self._lengths for at in range(len(name) - length + 1)
            )
            texts = self._by_text.keys() & parts
        return found + [glob for text in texts for glob in self._by_text[text]]


def path_index(globs: Iterable[tuple[str, int]]) -> Callable[[str], set[int]]:
    """Gives the numbers of the globs for which `matches_path` holds, quickly even with a glob per file."""
    literal: dict[str, list[int]] = {}
    wild: dict[str, list[int]] = {}
    for glob, number in globs:
        if has_wildcards(glob):
            wild.setdefault(glob, []).append(number)
        else:
            literal.setdefault(glob.rstrip("/").lower(), []).append(number)
    index = GlobIndex(wild)

    def numbers(path: str) -> set[int]:
        found = {
            number for glob in index.candidates(path) if matches_path(glob, path) for number in wild[glob]
        }
        part = path.lower()
        while part:
            found.update(literal.get(part, ()))
            part = part.rpartition("/")[0]
        return found

    return numbers


@lru_cache(maxsize=8)
def _index_of(globs: tuple[str, ...]) -> Callable[[str], set[int]]:
    return path_index((glob, number) for number, glob in enumerate(globs))


def any_matches_path(globs: tuple[str, ...], path: str) -> bool:
    return bool(globs and _index_of(globs)(path))


def globs_that_match(globs: tuple[str, ...], paths: Iterable[str]) -> set[str]:
    """The globs for which `matches_path` holds with any of the paths."""
    if not globs:
        return set()
    lookup = _index_of(globs)
    return {globs[number] for path in paths for number in lookup(path)}


def globs_inside(glob: str, folder: str) -> list[str]:
    """Globs that match a path in the folder wherever this one matches "folder/path". "**" takes it all."""
    first, slash, rest = glob.partition("/")
    # A ** in the first part may run on past the folder's name.
    found = [
        glob[stars.start() :]
        for stars in re.finditer(r"\*\*+", first)
        if matches(first[: stars.start()] + "*", folder)
    ]
    if first == "**" and rest:
        found += globs_inside(rest, folder)
    elif matches(first, folder) and (slash or not has_wildcards(first) or first.lower() == folder.lower()):
        found.append(rest or "**")
    return found


def folders_of(path: str) -> list[str]:
    """The folders that a path lies below, from the top down: "", "a/" and "a/b/" for a/b/c."""
    return ["", *accumulate(f"{folder}/" for folder in path.split("/")[:-1])]


def escape_glob(text: str) -> str:
    """A glob cannot spell a backslash, nor a tab or the like, which stands for one in a Windows path."""
    return re.sub(r"[\\\0-\x1f]", "?", re.sub(r"[*?[{]", r"[\g<0>]", text))


def glob_for(name: str) -> str:
    """For a whole name in a config, whose reader would drop the spaces around it."""
    return re.sub(r"\A\s|\s\Z", r"[\g<0>]", escape_glob(name))


def tidy_glob(glob: str) -> str:
    return nfc(glob).replace("\\", "/").removeprefix("./").lstrip("/") or "**"


def _plain_texts(glob: str) -> list[str]:
    """The runs of plain text between the wildcards."""
    runs = groupby(_TOKENS.findall(glob.rstrip("/")), key=lambda token: len(token) == 1 and token not in "*?")
    return [_folded("".join(tokens)) for is_plain, tokens in runs if is_plain]


def _folded(text: str) -> str:
    """Equal for all texts that `matches` takes as equal, which includes the Turkish forms of i."""
    return text.casefold().replace("\u0131", "i").replace("\u0307", "")


@cache
def _compiled(glob: str) -> re.Pattern[str]:
    """As in fnmatch, a `*` before another keeps its earliest match, so that backtracking stays cheap."""
    stretches = []  # the runs between one `**` and the next
    pieces = [""]  # the runs between one `*` and the next
    for token in _TOKENS.findall(glob):
        if token.startswith("**"):
            stretches.append(_stretch(pieces) + ("(?:.*/)?" if token.endswith("/") else ".*"))
            pieces = [""]
        elif token == "*":
            pieces.append("")
        else:
            pieces[-1] += _one_character(token)
    return re.compile("".join(stretches) + _stretch(pieces), re.IGNORECASE | re.DOTALL)


def _stretch(pieces: list[str]) -> str:
    first, *rest = pieces
    inner = "".join(f"(?>[^/]*?{piece})" for piece in rest[:-1])
    return f"{first}{inner}[^/]*{rest[-1]}" if rest else first


def _one_character(token: str) -> str:
    if token == "?":
        return "[^/]"
    if len(token) == 1:
        return re.escape(token)
    negated = token[1] == "!" and len(token) > 3
    spans = re.findall(r"(.)(?:-(.))?", token[2:-1] if negated else token[1:-1], re.DOTALL)
    members = "".join("-".join(map(re.escape, sorted((low, high or low)))) for low, high in spans)
    return f"(?!/)[^{members}]" if negated else f"(?!/)[{members}]"
