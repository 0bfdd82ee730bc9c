"""Typed access to a parsed file that may hold anything."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from atlaspack.errors import AtlasError
from atlaspack.records import DataValue
from atlaspack.util.geometry import Point, Rect

_LARGEST = 1e9
_WORDS = re.compile(r"[^{},\s]+")


class Fields:
    """A JSON object, or an XML element's attributes and children, with a label for its errors."""

    def __init__(self, label: str, values: object) -> None:
        if not isinstance(values, dict):
            raise AtlasError(f"{label} is not an object")
        self.label = label
        self.values: dict[str, Any] = values

    def __contains__(self, key: str) -> bool:
        return self.values.get(key) is not None

    def part(self, key: str) -> "Fields":
        return Fields(f"{self.label}, {key}", self._required(key))

    def table(self, key: str) -> "Fields":
        """An object, which may be missing."""
        return self.part(key) if key in self else Fields(f"{self.label}, {key}", {})

    def items(self, key: str) -> list[Any]:
        value = self._required(key)
        if not isinstance(value, list):
            raise self._wrong(key, "a list")
        return value

    def parts(self, key: str) -> Iterator["Fields"]:
        """The objects of a list, which may be missing."""
        for index, values in enumerate(self.items(key) if key in self else ()):
            yield Fields(f"{self.label}, {key}[{index}]", values)

    def named_parts(self, key: str) -> Iterator[tuple[str, "Fields"]]:
        """The objects in an object, which may be missing."""
        for name, values in self.table(key).values.items():
            yield name, Fields(f"{self.label}, {key}, {name!r}", values)

    def text(self, key: str, default: str | None = None) -> str:
        value = self._required(key, default)
        if not isinstance(value, str):
            raise self._wrong(key, "text")
        return value

    def texts(self, key: str) -> tuple[str, ...]:
        """The items of a list, which may be missing."""
        items = tuple(self.items(key)) if key in self else ()
        if not all(isinstance(item, str) for item in items):
            raise self._wrong(key, "a list of names")
        return items

    def data(self) -> tuple[tuple[str, DataValue], ...]:
        """All of its names and values, as a sequence's data."""
        for key, value in self.values.items():
            if not isinstance(value, str | int | float):
                raise self._wrong(key, "text, a number, true or false")
        return tuple(self.values.items())

    def number(self, key: str, default: int | None = None) -> int:
        value = self._required(key, default)
        try:
            if not isinstance(value, bool) and float(value).is_integer():
                return int(float(value))
        except (TypeError, ValueError, OverflowError):
            pass
        raise self._wrong(key, "a whole number")

    def real(self, key: str, default: float | None = None) -> float:
        return self._real(key, self._required(key, default), "a number")

    def reals(self, key: str, values: Iterable[object], count: int | None = None) -> list[float]:
        """`values` are the items that the key's value holds, in whatever way the format spells a list."""
        wanted = "a list of numbers" if count is None else f"{count} numbers"
        numbers = [self._real(key, value, wanted) for value in values]
        if count not in (None, len(numbers)):
            raise self._wrong(key, wanted)
        return numbers

    def reals_in_list(self, key: str, count: int | None = None) -> list[float]:
        """Spelled as [1, 2, 3, 4] or [[1, 2], [3, 4]]."""
        rows = (row if isinstance(row, list) else [row] for row in self.items(key))
        return self.reals(key, (value for row in rows for value in row), count)

    def reals_in_text(self, key: str, count: int | None = None) -> list[float]:
        """Spelled as "1, 2", "1 2" or "{1,2}"."""
        return self.reals(key, _WORDS.findall(self.text(key)), count)

    def pixels_in_text(self, key: str, count: int) -> list[int]:
        return list(map(round, self.reals_in_text(key, count)))

    def point(self) -> Point:
        return Point(self.real("x"), self.real("y"))

    def rectangle(self) -> Rect:
        return Rect(*map(self.number, "xywh"))

    def pair(self, key: str, names: str) -> tuple[int, int]:
        """`pair("size", "wh")` is size.w and size.h."""
        part = self.part(key)
        return part.number(names[0]), part.number(names[1])

    def flag(self, key: str, default: bool = False) -> bool:
        value = self.values.get(key, default)
        if value not in (True, False, "true", "false"):
            raise self._wrong(key, "true or false")
        return value in (True, "true")

    def _real(self, key: str, value: Any, wanted: str) -> float:
        try:
            if not isinstance(value, bool) and abs(float(value)) <= _LARGEST:
                return float(value)
        except (TypeError, ValueError, OverflowError):
            pass
        raise self._wrong(key, wanted)

    def _required(self, key: str, default: object = None) -> Any:
        if (value := self.values.get(key)) is None and default is None:
            raise AtlasError(f"{self.label} has no '{key}'")
        return default if value is None else value

    def _wrong(self, key: str, wanted: str) -> AtlasError:
        return AtlasError(f"{self.label}: '{key}' must be {wanted}")


def frame_fields(file: Path, name: str, values: object) -> Fields:
    return Fields(f"{file}: frame {name!r}", values)


def named_rows(file: Path, rows: Iterable[object], key: str) -> Iterator[tuple[str, Fields]]:
    """A list of frames, each with the name that it holds under this key."""
    for index, row in enumerate(rows):
        name = Fields(f"{file}: frame {index}", row).text(key)
        yield name, frame_fields(file, name, row)
