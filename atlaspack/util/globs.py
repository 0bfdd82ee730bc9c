"""Globs: `*` and `?` stay within a path part, `**` crosses parts, and letter case is ignored."""

import re
from collections.abc import Callable, Iterable
from functools import cache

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


def path_index(globs: Iterable[tuple[str, int]]) -> Callable[[str], set[int]]:
    """Gives the numbers of the globs that match a path, quickly even with a glob for each file."""
    literal: dict[str, list[int]] = {}
    wild = []
    for glob, number in globs:
        if has_wildcards(glob):
            wild.append((glob, number))
        else:
            literal.setdefault(glob.rstrip("/").lower(), []).append(number)

    def numbers(path: str) -> set[int]:
        found = {number for glob, number in wild if matches_path(glob, path)}
        part = path.lower()
        while part:
            found.update(literal.get(part, ()))
            part = part.rpartition("/")[0]
        return found

    return numbers


def tidy_glob(glob: str) -> str:
    return nfc(glob).replace("\\", "/").removeprefix("./").lstrip("/") or "**"


@cache
def _compiled(glob: str) -> re.Pattern[str]:
    """A `*` that another follows takes the earliest match and keeps it, as in fnmatch: no run-away."""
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
    spans = re.findall(r"(.)(?:-(.))?", token[1 + negated : -1], re.DOTALL)
    members = "".join("-".join(map(re.escape, sorted((low, high or low)))) for low, high in spans)
    return f"(?!/)[{'^' * negated}{members}]"
