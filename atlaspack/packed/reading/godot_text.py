"""Godot's text resources, as sections of plain values."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from atlaspack.errors import AtlasError
from atlaspack.packed.reading.files import damaged

_TOKEN = re.compile(
    r"(?:\s|;[^\n]*+)*+("
    r'[&^@]?"(?P<string>(?:[^"\\]++|\\.)*+)"'
    r"|\((?P<numbers>[-0-9., ]++)\)"  # a mesh has thousands, so they are one token
    r"|(?P<word>[-+\w./]++)"
    r"|.|\Z)",
    re.DOTALL,
)
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|(.))", re.DOTALL)
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f"}
_CONSTANTS = {"true": True, "false": False, "null": None}
_MAX_DEPTH = 32


class Call(NamedTuple):
    """Such as Rect2(1, 2, 3, 4) or SubResource("a"). Numbers among its arguments may still be text."""

    kind: str
    arguments: list[object]


class Section(NamedTuple):
    tag: str
    values: dict[str, object]  # the attributes in its heading, and its properties


def sections_of(file: Path, text: str) -> Iterator[Section]:
    parser = _Parser(file, text)
    while parser.skips("["):
        section = Section(tag=parser.text(), values={})
        while not parser.skips("]"):
            section.values.update([parser.pair("=", 0)])
        while parser.token[1] not in ("[", ""):
            section.values.update([parser.pair("=", 0)])
        yield section


class _Parser:
    def __init__(self, file: Path, text: str) -> None:
        self._file, self._tokens = file, _TOKEN.finditer(text)
        self.token = next(self._tokens)  # the first that has not been read; at the end it is empty

    def skips(self, text: str) -> bool:
        if is_next := self.token[1] == text:
            self.token = next(self._tokens)
        return is_next

    def text(self) -> str:
        """A string or a word."""
        string, word = self.token.group("string", "word")
        if string is None and word is None:
            raise self._error()
        self.token = next(self._tokens)
        return word or _ESCAPE.sub(_unescaped, string)

    def pair(self, separator: str, depth: int) -> tuple[str, object]:
        key = self._value(depth)
        if not self.skips(separator):
            raise self._error()
        return str(key), self._value(depth)

    def _value(self, depth: int) -> object:
        if depth > _MAX_DEPTH:
            raise self._error()
        if self.skips("["):
            return [self._value(depth + 1) for _ in self._items("]")]
        if self.skips("{"):
            return dict(self.pair(":", depth + 1) for _ in self._items("}"))
        if not self.token["word"]:
            return self.text()
        word = self.text()
        if word in ("Array", "Dictionary") and self.token[1] == "[":  # a typed one: Array[int]([1, 2])
            self._value(depth + 1)
        if numbers := self.token["numbers"]:
            self.token = next(self._tokens)
            return Call(kind=word, arguments=[*numbers.replace(",", " ").split()])
        if self.skips("("):
            return Call(kind=word, arguments=[self._value(depth + 1) for _ in self._items(")")])
        for parse in (int, float):  # 5 stays whole, and 5.0 does not become so
            with suppress(ValueError):
                return parse(word)
        return _CONSTANTS.get(word, word)

    def _items(self, closing: str) -> Iterator[None]:
        """Yields before each item of a list, which the caller reads."""
        while not self.skips(closing):
            yield
            if self.token[1] != closing and not self.skips(","):
                raise self._error()

    def _error(self) -> AtlasError:
        line = self.token.string.count("\n", 0, self.token.start(1)) + 1
        return damaged(self._file, f"line {line} cannot be read")


def _unescaped(escape: re.Match[str]) -> str:
    return chr(int(escape[1], 16)) if escape[1] else _ESCAPED.get(escape[2], escape[2])
