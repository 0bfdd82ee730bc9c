"""Numbering the names that come more than once."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import count
from typing import TypeVar

Name = TypeVar("Name")


def distinct(
    names: list[Name],
    numbered: Callable[[Name, int], Name],
    key: Callable[[Name], Hashable],
    reserved: Iterable[Hashable] = (),
) -> Iterator[Name]:
    """A name whose key is reserved, or has come before, gets the first number from 2 that makes it new."""
    seen = set(reserved)
    taken = seen.union(map(key, names))
    numbers: dict[Hashable, Iterator[int]] = defaultdict(lambda: count(2))
    for name in names:
        if key(name) in seen:
            choices = (numbered(name, number) for number in numbers[key(name)])
            name = next(choice for choice in choices if key(choice) not in taken)
            taken.add(key(name))
        seen.add(key(name))
        yield name
