"""Suggestions for the names that rules get wrong."""

from collections.abc import Callable, Iterable

from atlaspack.util.text import did_you_mean

_MAX_SEARCHES = 20


class Hints:
    """Each search looks at every known name, so only the first few mistakes of an atlas get one."""

    def __init__(self) -> None:
        self._found: dict[tuple[str, str], str] = {}

    def did_you_mean(self, word: str, where: str, known: Callable[[], Iterable[str]]) -> str:
        """`where` tells one list of known names from another."""
        if (word, where) not in self._found and len(self._found) < _MAX_SEARCHES:
            self._found[word, where] = did_you_mean(word, known())
        return self._found.get((word, where), "")
