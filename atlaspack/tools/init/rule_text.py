"""The rules that `init` suggests, as lines of TOML."""

import textwrap
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from atlaspack.tools.toml_text import toml_entry

_WIDTH = 110
_MOST_UNSURE_GLOBS = 30


class Rule(NamedTuple):
    """One that is not sure is written as a comment."""

    remark: str
    example: str  # a file's name, and what becomes of it
    match: list[str]  # empty in a [[sequences]] rule
    values: Mapping[str, object]
    is_sure: bool

    @property
    def table(self) -> str:
        return "files" if self.match else "sequences"


def rule_lines(rule: Rule) -> Iterator[str]:
    yield ""
    remark, globs = rule.remark, rule.match
    if not rule.is_sure:
        remark = f"Perhaps {remark[0].lower()}{remark[1:]} If so, uncomment this rule."
        if len(globs) > _MOST_UNSURE_GLOBS:
            remark += f" Only the first {_MOST_UNSURE_GLOBS} of {len(globs):,} globs are listed."
            globs = globs[:_MOST_UNSURE_GLOBS]
    yield from (f"# {line}" for line in textwrap.wrap(remark, _WIDTH - 2))
    yield f"# Example: {rule.example}"
    values = {"match": globs[0] if len(globs) == 1 else globs, **rule.values} if globs else rule.values
    entries = (toml_entry([key], value) for key, value in values.items())
    lines = [f"[[{rule.table}]]", *(line for entry in entries for line in entry.split("\n"))]
    yield from (line if rule.is_sure else f"# {line}" for line in lines)
