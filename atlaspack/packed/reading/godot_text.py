"""Godot's text resources, as sections of plain values."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from atlaspack.errors import AtlasError
from atlaspack.packed.reading.files import damaged

_SPACE = re.compile(r"(?:\s|;[^\n]*+)*+")
_STRING = re.compile(r'[&^@]?"((?:[^"\\]++|\\.)*+)"', re.DOTALL)
_WORD = re.compile(r"[-+\w./:]++")
_VALUE_WORD = re.compile(r"[-+\w.]++")
_NUMBERS = re.compile(r"[-0-9., ]++(?=\))")  # a mesh has thousands, so they are read in one step
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|(.))", re.DOTALL)
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f"}
_CONSTANTS = {"true": True, "false": False, "null": None}
_MAX_DEPTH = 32


class Call(NamedTuple):
    """Such as Rect2(1, 2, 3, 4) or SubResource("a"). Like all numbers here, its arguments are still text."""

    kind: str
    arguments: list[object]


class Word(str):
    """A value without quotes, which is mostly a number."""

    def number(self) -> float | None:
        """5 stays whole, and 5.0 does not become so."""
        for parse in (int, float):
            with suppress(ValueError):
                return parse(self)
        return None


class Section(NamedTuple):
    tag: str
    values: dict[str, object]  # the attributes in its heading, and its properties


def sections_of(file: Path, text: str) -> list[Section]:
    return list(_Parser(file, text).sections())


class _Parser:
    def __init__(self, file: Path, text: str) -> None:
        self._file, self._text, self._at = file, text, 0

    def sections(self) -> Iterator[Section]:
        while self._skips("["):
            section = Section(tag=self._expected(_WORD)[0], values={})
            while not self._skips("]"):
                self._read_property(section)
            while self._next_character() not in ("[", ""):
                self._read_property(section)
            yield section

    def _read_property(self, section: Section) -> None:
        key = self._string() if self._next_character() == '"' else self._expected(_WORD)[0]
        self._require("=")
        section.values[key] = self._value(0)

    def _value(self, depth: int) -> object:
        if depth > _MAX_DEPTH:
            raise self._error()
        if self._skips("["):
            return [self._value(depth + 1) for _ in self._items("]")]
        if self._skips("{"):
            return dict(self._pair(depth + 1) for _ in self._items("}"))
        if self._next_character() in '"&^@':
            return self._string()
        word = self._expected(_VALUE_WORD)[0]
        if word in ("Array", "Dictionary") and self._skips("["):  # a typed one: Array[int]([1, 2])
            for _ in self._items("]"):
                self._value(depth + 1)
        if not self._skips("("):
            return _CONSTANTS.get(word, Word(word))
        if numbers := self._match(_NUMBERS):
            self._require(")")
            return Call(kind=word, arguments=[*numbers[0].replace(",", " ").split()])
        return Call(kind=word, arguments=[self._value(depth + 1) for _ in self._items(")")])

    def _pair(self, depth: int) -> tuple[str, object]:
        key = self._value(depth)
        self._require(":")
        return key if isinstance(key, str) else "", self._value(depth)  # no other key matters here

    def _items(self, closing: str) -> Iterator[None]:
        """Yields before each item of a list, which the caller reads."""
        while not self._skips(closing):
            yield
            if self._next_character() != closing:
                self._require(",")

    def _string(self) -> str:
        return _ESCAPE.sub(
            lambda found: chr(int(found[1], 16)) if found[1] else _ESCAPED.get(found[2], found[2]),
            self._expected(_STRING)[1],
        )

    def _next_character(self) -> str:
        if space := _SPACE.match(self._text, self._at):
            self._at = space.end()
        return self._text[self._at : self._at + 1]

    def _skips(self, character: str) -> bool:
        is_next = self._next_character() == character
        self._at += is_next
        return is_next

    def _require(self, character: str) -> None:
        if not self._skips(character):
            raise self._error()

    def _match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        self._next_character()
        if found := pattern.match(self._text, self._at):
            self._at = found.end()
        return found

    def _expected(self, pattern: re.Pattern[str]) -> re.Match[str]:
        if found := self._match(pattern):
            return found
        raise self._error()

    def _error(self) -> AtlasError:
        line = self._text.count("\n", 0, self._at) + 1
        return damaged(self._file, f"line {line} cannot be read")
