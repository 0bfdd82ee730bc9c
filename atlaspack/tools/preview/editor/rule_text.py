"""Writing a rule into the text of a config file. All other text stays exactly as it is."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from atlaspack.config.toml_file import parse_config
from atlaspack.errors import AtlasError
from atlaspack.tools.preview.editor.toml_layout import KeyPath, Span, comments_in, layout_of
from atlaspack.tools.toml_text import toml_entry, toml_key, toml_value, wrapped_value

Values = Mapping[KeyPath, Any]  # by keys such as ("anchor",) and ("boxes", "hit")

_LINE_END = re.compile(r"\r\n?|\n")


def with_new_rules(text: str, path: KeyPath, rules: Sequence[Values]) -> str:
    """They become the last of the list at `path`."""
    if not rules:
        return text
    layout, newline = layout_of(text), _line_end_of(text)
    if path not in layout.inline_lists:
        missing = 2 - len(_LINE_END.findall(text[len(text.rstrip()) :])) if text.strip() else 0
        added = "\n\n".join(_table(path, values) for values in rules)
        return text + ("\n" * missing + added + "\n").replace("\n", newline)
    tables = list(map(_inline_table, rules))
    end, items = layout.inline_lists[path], layout.rules[path]
    before, after = text[: end.bracket], text[end.bracket :]
    if end.needs_comma:
        before = f"{before[: items[-1].end]},{before[items[-1].end :]}"
    last_line = _LINE_END.split(before)[-1]
    if last_line.strip():
        kept = before.rstrip()
        return f"{kept}{' ' * bool(items)}{', '.join(tables)}{before[len(kept) :]}{after}"
    indent = _LINE_END.split(text[: items[-1].start])[-1] if items else "  "
    indent = "  " if indent.strip() else indent
    lines = "".join(f"{indent}{table},{newline}" for table in tables)
    return before.removesuffix(last_line) + lines + last_line + after


def with_changed_rules(text: str, path: KeyPath, rules: Mapping[int, Values]) -> tuple[str, set[int]]:
    """`rules` is by index. Also gives the indices of those that could be changed."""
    layout, changed = layout_of(text), set()
    for index in sorted(rules, reverse=True):
        span = layout.rules[path][index]
        old = text[span.start : span.end]
        if new := _changed(
            _LINE_END.sub("\n", old), path, rules[index], is_inline=path in layout.inline_lists
        ):
            text = text[: span.start] + new.replace("\n", _line_end_of(old, text)) + text[span.end :]
            changed.add(index)
    return text, changed


def without_keys(text: str, path: KeyPath, keys: Iterable[tuple[int, KeyPath]]) -> str:
    """Each key comes with the index of its rule. It stays if a comment would go with it."""
    layout = layout_of(text)
    table = (*path, "") if path in layout.inline_lists else path
    spans = [
        span
        for index, key in keys
        for span in layout.entries.get(table + key, ())
        if layout.rules[path][index].start <= span.start < layout.rules[path][index].end
    ]
    for span in sorted(spans, reverse=True):
        text = _without_entry(text, span)
    return text


def _without_entry(text: str, span: Span) -> str:
    before, after = text[: span.start], text[span.end :]
    if comments_in(text[span.start : span.end]) or re.match(r"[ \t]*#", after):
        return text
    if comma := re.match(r"[ \t]*,[ \t]*", after):
        return before + after[comma.end() :]
    if re.match(r"[ \t]*\}", after):
        return before.rstrip(" \t").removesuffix(",") + after
    return before.rstrip(" \t").removesuffix("\n").removesuffix("\r") + after.lstrip(" \t")


def without_rule(text: str, path: KeyPath, index: int) -> str:
    """A rule that holds a comment stays."""
    layout = layout_of(text)
    span, is_inline = layout.rules[path][index], path in layout.inline_lists
    before, after = text[: span.start], text[span.end :]
    if comments_in(text[span.start : span.end]):
        return text
    indent = _LINE_END.split(before)[-1]
    if not is_inline:
        # The empty line that set it apart goes too.
        before = re.sub(r"(\r\n|\r(?!\n)|\n)\1\Z", r"\1", before.removesuffix(indent))
        return before + _LINE_END.sub("", after, count=1)
    if not indent.strip() and (rest_of_line := re.match(r"[ \t]*,[ \t]*(\r\n?|\n)", after)):
        return before.removesuffix(indent) + after[rest_of_line.end() :]
    if comma := re.match(r"[ \t]*,[ \t]*", after):
        return before + after[comma.end() :]
    if span != layout.rules[path][-1] or not layout.inline_lists[path].needs_comma:
        return text  # its comma is on another line
    return (re.sub(r",[ \t]*\Z", "", before) if indent.strip() else before) + after


def _table(path: KeyPath, values: Values) -> str:
    entries = (toml_entry(key, value) for key, value in values.items())
    return "\n".join([f"[[{toml_key(*path)}]]", *entries])


def _inline_table(values: Values) -> str:
    return f"{{ {', '.join(_inline_entry(key, value) for key, value in values.items())} }}"


def _changed(old: str, path: KeyPath, values: Values, *, is_inline: bool) -> str | None:
    """None if the rule would lose a comment, such as one inside a list, or if tomlkit garbles it."""

    def read(text: str) -> Any:
        document: Any = parse_config(Path(), f"{toml_key(*path)} = [{text}]" if is_inline else text).document
        return reduce(getitem, path, document)[0]

    with suppress(TOMLKitError, AtlasError):
        new, expected = (_changed_inline if is_inline else _changed_table)(old, path, values), read(old)
        for key, value in values.items():
            (expected.setdefault(key[0], {}) if len(key) > 1 else expected)[key[-1]] = value
        if comments_in(new) == comments_in(old) and read(new) == expected:
            return new
    return None


def _changed_table(text: str, path: KeyPath, values: Values) -> str:
    document = tomlkit.parse(text + "\n")
    rules: Any = reduce(getitem, path, document)
    for key, value in _replace_values(rules[0], values, wraps=True).items():
        rules[0].append(tomlkit.key(key), tomlkit.value(wrapped_value(key, value)))
    return document.as_string().removesuffix("\n")


def _changed_inline(text: str, path: KeyPath, values: Values) -> str:
    rule: Any = tomlkit.value(text)
    added = _replace_values(rule, values, wraps=False)
    # tomlkit garbles a dotted key that is added to an inline table.
    inside = str(rule.as_string()).removesuffix("}")
    kept = inside.rstrip()
    entries = "".join(f", {_inline_entry(key, value)}" for key, value in added.items())
    return f"{kept}{entries}{inside[len(kept) :]}}}"


def _replace_values(rule: Any, values: Values, *, wraps: bool) -> Values:
    """Returns those for which the rule has no place yet."""
    left = {}
    for key, value in values.items():
        if key[0] in rule:
            table = rule[key[0]] if len(key) > 1 else rule
            table[key[-1]] = tomlkit.value(wrapped_value(key, value) if wraps else toml_value(value))
        else:
            left[key] = value
    return left


def _inline_entry(key: KeyPath, value: Any) -> str:
    return f"{toml_key(*key)} = {toml_value(value)}"


def _line_end_of(*texts: str) -> str:
    return next((found[0] for text in texts if (found := _LINE_END.search(text))), "\n")
