"""Writing a rule into the text of a config file. All other text stays exactly as it is."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from atlaspack.tools.init.toml_text import toml
from atlaspack.tools.preview.rule_heads import toml_key
from atlaspack.tools.preview.toml_layout import KeyPath, Span, comments_in, layout_of

Values = Mapping[KeyPath, Any]  # by keys such as ("anchor",) and ("boxes", "hit")

_WIDTH = 110
_LINE_END = re.compile(r"\r\n?|\n")


def with_new_rule(text: str, path: KeyPath, values: Values) -> str:
    """The rule becomes the last of the list at `path`."""
    layout, newline = layout_of(text), _line_end_of(text)
    if path not in layout.inline_lists:
        missing = 2 - len(_LINE_END.findall(text[len(text.rstrip()) :])) if text.strip() else 0
        return text + ("\n" * missing + _table(path, values) + "\n").replace("\n", newline)
    rule = _inline_table(values)
    end, items = layout.inline_lists[path], layout.rules[path]
    before, after = text[: end.bracket], text[end.bracket :]
    if end.needs_comma:
        before = f"{before[: items[-1].end]},{before[items[-1].end :]}"
    last_line = _LINE_END.split(before)[-1]
    if last_line.strip():
        kept = before.rstrip()
        return f"{kept}{' ' * bool(items)}{rule}{before[len(kept) :]}{after}"
    indent = _LINE_END.split(text[: items[-1].start])[-1] if items else "  "
    indent = "  " if indent.strip() else indent
    return f"{before.removesuffix(last_line)}{indent}{rule},{newline}{last_line}{after}"


def with_changed_rule(text: str, path: KeyPath, index: int, values: Values) -> str | None:
    """None if the rule cannot be changed without losing a comment, such as one inside a list."""
    layout = layout_of(text)
    span, is_inline = layout.rules[path][index], path in layout.inline_lists
    old = text[span.start : span.end]
    try:
        new = (_changed_inline if is_inline else _changed_table)(_LINE_END.sub("\n", old), path, values)
    except TOMLKitError:
        return None
    if comments_in(new) != comments_in(old):
        return None
    return text[: span.start] + new.replace("\n", _line_end_of(old, text)) + text[span.end :]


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
    entries = (_entry(key, value, wraps=True) for key, value in values.items())
    return "\n".join([f"[[{toml_key(*path)}]]", *entries])


def _inline_table(values: Values) -> str:
    return f"{{ {', '.join(_entry(key, value, wraps=False) for key, value in values.items())} }}"


def _changed_table(text: str, path: KeyPath, values: Values) -> str:
    document = tomlkit.parse(text + "\n")
    rule: Any = document
    for name in path:
        rule = rule[name]
    for key, value in _replace_values(rule[0], values, wraps=True).items():
        rule[0].append(tomlkit.key(key), tomlkit.value(_value_text(key, value, wraps=True)))
    return document.as_string().removesuffix("\n")


def _changed_inline(text: str, path: KeyPath, values: Values) -> str:
    rule: Any = tomlkit.value(text)
    added = _replace_values(rule, values, wraps=False)
    # tomlkit garbles a dotted key that is added to an inline table.
    inside = str(rule.as_string()).removesuffix("}")
    kept = inside.rstrip()
    entries = "".join(f", {_entry(key, value, wraps=False)}" for key, value in added.items())
    return f"{kept}{entries}{inside[len(kept) :]}}}"


def _replace_values(rule: Any, values: Values, *, wraps: bool) -> Values:
    """Returns those for which the rule has no place yet."""
    left = {}
    for key, value in values.items():
        if key[0] in rule:
            table = rule[key[0]] if len(key) > 1 else rule
            table[key[-1]] = tomlkit.value(_value_text(key, value, wraps=wraps))
        else:
            left[key] = value
    return left


def _entry(key: KeyPath, value: Any, *, wraps: bool) -> str:
    return f"{toml_key(*key)} = {_value_text(key, value, wraps=wraps)}"


def _value_text(key: KeyPath, value: Any, *, wraps: bool) -> str:
    text = toml(value)
    if not (wraps and isinstance(value, list)) or len(f"{toml_key(*key)} = {text}") <= _WIDTH:
        return text
    rows = [" "]
    for item in map(toml, value):
        if len(rows[-1]) + len(item) + 2 > _WIDTH:
            rows.append(" ")
        rows[-1] += f" {item},"
    return "\n".join(["[", *rows, "]"])


def _line_end_of(*texts: str) -> str:
    return next((found[0] for text in texts if (found := _LINE_END.search(text))), "\n")
