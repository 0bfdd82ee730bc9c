"""Where the [[sequences]] rules stand in the text of a config file.

tomlkit regroups [[files]] and [[sequences]] tables that alternate, and refuses the Windows paths that a
config may hold. So it is only ever given the text of one rule, which this module finds.
"""

import re
import tomllib
from functools import lru_cache
from typing import NamedTuple

from atlaspack.config.toml_file import STRING_OR_COMMENT

KeyPath = tuple[str, ...]

_TOKEN = re.compile(STRING_OR_COMMENT + r"""|[\r\n\[\]{}=,]|[^\s\[\]{}=,#"']+""", re.DOTALL)


class Span(NamedTuple):
    start: int
    end: int


class InlineList(NamedTuple):
    """The end of a list such as `sequences = [{ ... }]`."""

    bracket: int  # the offset of its "]"
    needs_comma: bool  # its last item has none after it


class Layout(NamedTuple):
    """Each is by key path, such as ("atlas", "ui", "sequences")."""

    rules: dict[KeyPath, list[Span]]
    inline_lists: dict[KeyPath, InlineList]
    inline_tables: set[KeyPath]
    entries: dict[KeyPath, list[Span]]  # each `key = value`. An item of an inline list adds "" to the path

    def takes_rules(self, path: KeyPath) -> bool:
        """TOML does not let a [[table]] add to a table that was written in braces."""
        return path in self.inline_lists or not any(path[:n] in self.inline_tables for n in range(len(path)))


def comments_in(text: str) -> list[str]:
    return [token for token in _TOKEN.findall(text) if token.startswith("#")]


@lru_cache(maxsize=4)  # the atlases of a project ask about the same file
def layout_of(text: str) -> Layout:
    """The text must be a valid config."""
    return _Scanner(text).scan()


class _Scanner:
    def __init__(self, text: str) -> None:
        self._tokens = [token for token in _TOKEN.finditer(text + "\n") if not token[0].startswith("#")]
        self._at = 0
        self._layout = Layout(rules={}, inline_lists={}, inline_tables=set(), entries={})

    def scan(self) -> Layout:
        table: KeyPath = ()
        rules: KeyPath | None = None  # the list whose last rule is being read
        while self._skip("\r", "\n"):
            start = self._tokens[self._at].start()
            if self._next() == "[":
                self._skip("[")
                table = self._key("]")
                is_array = self._next() == "]"
                self._skip("]")
                if is_array and table[-1] == "sequences":
                    rules = table
                    self._layout.rules.setdefault(rules, []).append(Span(start, start))
                elif rules and table[: len(rules)] != rules:
                    rules = None
            else:
                self._entry(table)
            if rules:  # up to the end of the line, so with its comment
                spans = self._layout.rules[rules]
                spans[-1] = spans[-1]._replace(end=self._tokens[self._at].start())
        return self._layout

    def _next(self) -> str:
        return self._tokens[self._at][0]

    def _skip(self, *tokens: str) -> bool:
        """Returns whether any text is left."""
        while self._at < len(self._tokens) and self._next() in tokens:
            self._at += 1
        return self._at < len(self._tokens)

    def _key(self, end: str) -> KeyPath:
        parts: list[str] = []
        while (token := self._next()) != end:
            is_quoted = token[0] in "\"'"
            parts += tomllib.loads(f"{token} = 0") if is_quoted else filter(None, token.split("."))
            self._at += 1
        self._at += 1
        return tuple(parts)

    def _entry(self, table: KeyPath) -> None:
        start = self._tokens[self._at].start()
        path = table + self._key("=")
        self._layout.entries.setdefault(path, []).append(Span(start, self._value(path).end))

    def _value(self, path: KeyPath) -> Span:
        start = self._tokens[self._at].start()
        if self._next() == "{":
            self._layout.inline_tables.add(path)
            self._at += 1
            while self._skip(",", "\r", "\n") and self._next() != "}":
                self._entry(path)
        elif self._next() == "[":
            self._items(path)
        else:
            while self._tokens[self._at + 1][0] not in (",", "]", "}", "\r", "\n"):
                self._at += 1
        self._at += 1
        return Span(start, self._tokens[self._at - 1].end())

    def _items(self, path: KeyPath) -> None:
        items, needs_comma = [], False
        self._at += 1
        while self._skip("\r", "\n") and self._next() != "]":
            needs_comma = self._next() != ","
            if needs_comma:
                items.append(self._value((*path, "")))
            else:
                self._at += 1
        if path[-1] == "sequences":
            self._layout.rules[path] = items
            bracket = self._tokens[self._at].start()
            self._layout.inline_lists[path] = InlineList(bracket=bracket, needs_comma=needs_comma)
