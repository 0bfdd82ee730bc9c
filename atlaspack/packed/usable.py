"""Which of an atlas's values a build can take."""

from collections.abc import Iterable

from atlaspack.config.values import COORDINATE, LONGEST_MS, MAX_CORNERS, SHORTEST_MS
from atlaspack.records import Marks


def is_in_range(numbers: Iterable[float]) -> bool:
    return all(abs(number) <= COORDINATE.schema["maximum"] for number in numbers)


def is_duration(ms: float) -> bool:
    return SHORTEST_MS <= ms <= LONGEST_MS


def corners_of(marks: Marks) -> int:
    """A build takes only the number of an outline's corners, and measures them again. 0 for no outline."""
    return min(len(marks.outline), MAX_CORNERS) if len(marks.outline) >= 3 else 0
