"""Writing rules into the text of a config file. All other text stays exactly as it is."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from atlaspack.tools.preview.editor.toml_layout import Address, Entry, KeyPath, comments_in, layout_of
from atlaspack.tools.toml_text import toml_entries, toml_key, toml_rule, toml_value, wrapped_value

Values = Mapping[KeyPath, Any]  # by keys such as ("anchor",) and ("boxes", "hit")

_LINE_END = re.compile(r"\r\n?|\n")


class Rule(NamedTuple):
    """A rule that is in the text."""

    address: Address
    table: dict[str, Any]


class ListEnd(NamedTuple):
    """Of a list such as `sequences = [{ ... }]`."""

    bracket: int  # the offset of its "]"
    line: int
    last_item: Entry | None
    needs_comma: bool  # its last item has none after it


def takes_rules(text: str, path: KeyPath) -> bool:
    """TOML does not let a [[table]] add to a table that was written in braces."""
    layout = layout_of(text)
    outer = (layout.get(path[:length]) for length in range(len(path)))
    return path in layout or not any(entry and text[entry.value_start] == "{" for entry in outer)


def inline_list_end(text: str, path: KeyPath) -> ListEnd | None:
    """None unless the rules at `path` stand in brackets."""
    if path not in (layout := layout_of(text)):
        return None
    bracket = layout[path].end - 1
    last = max((entry for address, entry in layout.items() if address[:-1] == path), default=None)
    needs_comma = last is not None and "," not in re.sub(r"#[^\r\n]*", "", text[last.end : bracket])
    return ListEnd(bracket, len(_LINE_END.findall(text, 0, bracket)) + 1, last, needs_comma)


def with_new_rules(text: str, path: KeyPath, rules: Sequence[Values]) -> str:
    """They become the last of the list at `path`."""
    if not rules:
        return text
    newline = _line_end_of(text)
    if not (end := inline_list_end(text, path)):
        missing = 2 - len(_LINE_END.findall(text[len(text.rstrip()) :])) if text.strip() else 0
        added = "\n\n".join(toml_rule(path, values) for values in rules)
        return text + ("\n" * missing + added + "\n").replace("\n", newline)
    tables, last = list(map(_inline_table, rules)), end.last_item
    before, after = text[: end.bracket], text[end.bracket :]
    if last and end.needs_comma:
        before = f"{before[: last.end]},{before[last.end :]}"
    last_line = _LINE_END.split(before)[-1]
    if last_line.strip():
        kept = before.rstrip()
        return f"{kept}{' ' * bool(last)}{', '.join(tables)}{before[len(kept) :]}{after}"
    indent = _LINE_END.split(text[: last.start])[-1] if last else "  "
    indent = "  " if indent.strip() else indent
    lines = "".join(f"{indent}{table},{newline}" for table in tables)
    return before.removesuffix(last_line) + lines + last_line + after


def can_take(text: str, rule: Rule, key: KeyPath) -> bool:
    """Not if a comment inside the old value would be lost, or if the key's table is there but empty."""
    if old := layout_of(text).get(rule.address + key):
        return not comments_in(text[old.start : old.end])
    return rule.table.get(key[0]) != {}


def with_values(text: str, rules: Iterable[tuple[Rule, Values]]) -> str:
    """Each rule must be able to take its keys."""
    edits = (edit for rule, values in rules for edit in _edits(text, rule, values))
    parts, done, newline = [], 0, _line_end_of(text)
    for start, end, new in sorted(edits, key=lambda edit: edit[0]):
        parts += [text[done:start], new.replace("\n", newline)]
        done = end
    return "".join(parts) + text[done:]


def _edits(text: str, rule: Rule, values: Values) -> Iterator[tuple[int, int, str]]:
    """The start and end of each old text, and the new one."""
    layout = layout_of(text)
    for key, value in values.items():
        if old := layout.get(rule.address + key):
            yield old.value_start, old.end, toml_value(value) if old.is_inline else wrapped_value(key, value)
            continue
        # It follows the last of its kind, which may stand in `points = { }` or below [sequences.points].
        if key[0] in rule.table:
            last = layout[*rule.address, key[0], [*rule.table[key[0]]][-1]]
            end, key = last.end, key[last.depth - len(rule.address) :]
        else:
            last = layout[rule.address]
            end = len(text[: last.end - 1].rstrip()) if last.is_inline else last.end
        if last.is_inline:
            yield end, end, f", {_inline_entry(key, value)}"
        else:
            line_end = _LINE_END.search(text, end)  # after any comment
            end = line_end.start() if line_end else len(text)
            yield end, end, f"\n{toml_entries({key: value})}"


def without(text: str, addresses: Iterable[Address]) -> str:
    """Each is of a key or of a whole rule. It stays if a comment would go with it."""
    for entry in sorted(filter(None, map(layout_of(text).get, set(addresses))), reverse=True):
        before, after = text[: entry.start], text[entry.end :]
        if comments_in(text[entry.start : entry.end]) or re.match(r"[ \t]*#", after):
            continue
        indent = before[max(before.rfind("\n"), before.rfind("\r")) + 1 :]
        if not indent.strip() and (rest_of_line := re.match(r"[ \t]*,?[ \t]*(\r\n?|\n|\Z)", after)):
            before, after = before.removesuffix(indent), after[rest_of_line.end() :]
            if text[entry.start] == "[":  # the empty line that set the rule apart goes too
                before = re.sub(r"(\r\n|\r(?!\n)|\n)\1\Z", r"\1", before)
        elif comma := re.match(r"[ \t]*,[ \t]*", after):
            after = after[comma.end() :]
        elif indent.strip():
            before = before.rstrip(" \t").removesuffix(",")
        text = before + after
    return text


def _inline_table(values: Values) -> str:
    return f"{{ {', '.join(_inline_entry(key, value) for key, value in values.items())} }}"


def _inline_entry(key: KeyPath, value: Any) -> str:
    return f"{toml_key(key)} = {toml_value(value)}"


def _line_end_of(text: str) -> str:
    return found[0] if (found := _LINE_END.search(text)) else "\n"
