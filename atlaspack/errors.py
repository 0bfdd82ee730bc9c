"""The one exception that atlaspack raises, and the warnings that it collects."""

from collections.abc import Iterable
from typing import NamedTuple


class AtlasError(Exception):
    """Bad usage, bad input or a failed write. `problems` holds one message for each culprit."""

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(self.problems)


class AtlasWarning(NamedTuple):
    """Something that looks like a mistake. `allow` silences it by its code."""

    code: str
    message: str


def raise_all(problems: Iterable[str]) -> None:
    """Raise one error for all the problems, if there are any."""
    if distinct := list(dict.fromkeys(problems)):
        raise AtlasError(*distinct)
