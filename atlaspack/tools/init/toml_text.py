"""Values and rules as TOML. A name stays text wherever it stands, in a comment too."""

import json
import re
import textwrap
from collections.abc import Iterator
from typing import NamedTuple

_WIDTH = 110
_MOST_UNSURE_GLOBS = 30
_UNPRINTABLE = re.compile('["\x00-\x1f\x7f-\x9f\u2028\u2029]')


class Rule(NamedTuple):
    """A [[files]] rule. One that is not sure is written as a comment."""

    remark: str
    example: str  # a file's name, and what becomes of it
    match: list[str]
    key: str
    value: object
    is_sure: bool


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
    lines = ["[[files]]", *_match_lines(globs), f"{rule.key} = {toml(rule.value)}"]
    yield from (line if rule.is_sure else f"# {line}" for line in lines)


def toml(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(toml, value))}]"
    if not isinstance(value, str):
        return json.dumps(value)
    escaped = _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", value.replace("\\", "\\\\"))
    return f'"{escaped}"'


def _match_lines(globs: list[str]) -> list[str]:
    line = f"match = {toml(globs[0] if len(globs) == 1 else globs)}"
    if len(line) <= _WIDTH or len(globs) == 1:
        return [line]
    rows = [" "]
    for glob in map(toml, globs):
        if rows[-1].strip() and len(rows[-1]) + len(glob) + 4 > _WIDTH:
            rows.append(" ")
        rows[-1] += f" {glob},"
    return ["match = [", *rows, "]"]
