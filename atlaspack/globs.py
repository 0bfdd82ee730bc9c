"""Globs: `*` and `?` stay within a path part, `**` crosses parts, and letter case is ignored."""

import re
from functools import lru_cache

from atlaspack.text import nfc

_TOKENS = re.compile(r"(?<![^/])\*\*+/|\*\*+|\*|\?|\[!?[^\]/]+\]|.", re.DOTALL)


def has_wildcards(glob: str) -> bool:
    return any(mark in glob for mark in "*?[")


def matches(glob: str, name: str) -> bool:
    # Equal text counts too, so that a name with brackets can be written as it is.
    return glob == name or _compiled(glob).fullmatch(name) is not None


def matches_path(glob: str, path: str) -> bool:
    """As `matches`, but a glob that spells out a folder's name also takes all that is below it."""
    if matches(glob, path):
        return True
    names_folder = not has_wildcards(glob.rpartition("/")[2])
    return names_folder and matches(f"{glob.rstrip('/')}/**", path)


def tidy_glob(glob: str) -> str:
    return nfc(glob).replace("\\", "/").removeprefix("./")


@lru_cache(maxsize=4096)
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
