"""Finding the names that differ in the atlas, but not in an engine."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Name = TypeVar("Name")


def clashing_names(names: Iterable[Name], spelled: Callable[[Name], str]) -> Iterator[tuple[Name, Name]]:
    """Each name that is spelled like an earlier one, after that earlier one."""
    owners: dict[str, Name] = {}
    for name in names:
        if (owner := owners.setdefault(spelled(name), name)) != name:
            yield owner, name
