"""The rules that `init` suggests, as lines of TOML."""

import textwrap
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from atlaspack.tools.toml_text import WIDTH, toml_rule

_MOST_UNSURE_GLOBS = 30


class Rule(NamedTuple):
    """One that is not sure is written as a comment."""

    remark: str
    example: str  # a file's name, and what becomes of it
    match: list[str]  # empty in a [[sequences]] rule
    values: Mapping[str, object]
    is_sure: bool


def rule_lines(rule: Rule) -> Iterator[str]:
    yield ""
    remark, globs = rule.remark, rule.match
    if not rule.is_sure:
        remark = f"Perhaps {remark[0].lower()}{remark[1:]} If so, uncomment this rule."
        if len(globs) > _MOST_UNSURE_GLOBS:
            remark += f" Only the first {_MOST_UNSURE_GLOBS} of {len(globs):,} globs are listed."
            globs = globs[:_MOST_UNSURE_GLOBS]
    yield from (f"# {line}" for line in textwrap.wrap(remark, WIDTH - 2))
    yield f"# Example: {rule.example}"
    text = (
        toml_rule("files", {"match": globs, **rule.values}) if globs else toml_rule("sequences", rule.values)
    )
    yield from (line if rule.is_sure else f"# {line}" for line in text.split("\n"))
