"""Typed access to a parsed file that may hold anything."""

from typing import Any

from atlaspack.errors import AtlasError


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

    def items(self, key: str) -> list[Any]:
        value = self._required(key)
        if not isinstance(value, list):
            raise self._wrong(key, "a list")
        return value

    def text(self, key: str) -> str:
        value = self._required(key)
        if not isinstance(value, str):
            raise self._wrong(key, "text")
        return value

    def number(self, key: str) -> int:
        value = self._required(key)
        try:
            if not isinstance(value, bool) and float(value).is_integer():
                return int(float(value))
        except (TypeError, ValueError, OverflowError):
            pass
        raise self._wrong(key, "a whole number")

    def pair(self, key: str, names: str) -> tuple[int, int]:
        """`pair("size", "wh")` is size.w and size.h."""
        part = self.part(key)
        return part.number(names[0]), part.number(names[1])

    def flag(self, key: str, default: bool = False) -> bool:
        value = self.values.get(key, default)
        if value not in (True, False, "true", "false"):
            raise self._wrong(key, "true or false")
        return value in (True, "true")

    def _required(self, key: str) -> Any:
        if key not in self:
            raise AtlasError(f"{self.label} has no '{key}'")
        return self.values[key]

    def _wrong(self, key: str, wanted: str) -> AtlasError:
        return AtlasError(f"{self.label}: '{key}' must be {wanted}")
