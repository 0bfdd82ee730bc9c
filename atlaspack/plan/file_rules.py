"""What the [[files]] rules and the patterns say about each file."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from atlaspack.config.rules import FileRule, Origin
from atlaspack.config.settings import Settings
from atlaspack.errors import AtlasWarning, collecting
from atlaspack.plan.names import read_name, spelled_orientation
from atlaspack.plan.patterns import Pattern, apply_pattern, compile_pattern
from atlaspack.records import DEFAULT, Reading, Source
from atlaspack.util.globs import path_index

_NAMING_KEYS = ("set", "animation", "orientation")


class Treatment(NamedTuple):
    """All the rules of one file, merged."""

    rules: tuple[FileRule, ...]
    values: Mapping[str, Any]
    patterns: tuple[tuple[Pattern, str], ...]  # each with its folder; the first match wins
    naming: Mapping[str, str]
    allow: frozenset[str]


def treatments(
    sources: list[Source], rules: list[FileRule], settings: Settings
) -> tuple[list[Treatment], list[AtlasWarning]]:
    general: list[tuple[Pattern, str]] = []
    own: list[list[tuple[Pattern, str]]] = [[] for _ in rules]
    with collecting() as attempt:
        for text in settings.patterns:
            with attempt():
                general.append((compile_pattern(text, "--pattern"), ""))
        for rule, patterns in zip(rules, own, strict=True):
            for text in rule.values.get("pattern", ()):
                with attempt():
                    patterns.append(
                        (compile_pattern(text, f"{rule.origin.label}.pattern"), rule.origin.folder)
                    )

    chosen = _rules_of(sources, rules)
    merged = {
        indices: _merge([rules[i] for i in indices], [p for i in indices[::-1] for p in own[i]] + general)
        for indices in set(chosen)
    }
    used = {index for indices in merged for index in indices}
    warnings = [
        warning
        for index, rule in enumerate(rules)
        if index not in used
        for warning in rule.origin.unmatched(f"no file matches {', '.join(rule.match)}")
    ]
    return [merged[indices] for indices in chosen], warnings


def read_path(path: str, treatment: Treatment, used: set[str], *, numbered: bool = True) -> Reading:
    """`path` has no extension. The text of a pattern that matches is added to `used`."""
    reading = None
    for pattern, folder in treatment.patterns:
        if reading := apply_pattern(pattern, path, folder):
            used.add(pattern.text)
            break
    return renamed(reading or read_name(path, numbered=numbered), treatment)


def renamed(reading: Reading, treatment: Treatment) -> Reading:
    return reading._replace(**treatment.naming) if treatment.naming else reading  # type: ignore[arg-type]


def set_from(written: str | None, origin: Origin) -> str:
    """A folder's rules name sets from that folder; a leading "/" names one from SOURCE."""
    if written and written.startswith("/"):
        return written.strip("/") or DEFAULT
    return (origin.folder + ("" if written in (None, ".") else str(written))).rstrip("/") or DEFAULT


def _rules_of(sources: list[Source], rules: list[FileRule]) -> list[tuple[int, ...]]:
    globs: dict[str, list[tuple[str, int]]] = {}
    for index, rule in enumerate(rules):
        globs.setdefault(rule.origin.folder, []).extend((glob, index) for glob in rule.match)
    lookups = [(folder, path_index(found)) for folder, found in globs.items()]

    def matching(name: str) -> tuple[int, ...]:
        found = (lookup(name[len(folder) :]) for folder, lookup in lookups if name.startswith(folder))
        return tuple(sorted(set().union(*found)))

    return [matching(source.file.name) for source in sources] if rules else [()] * len(sources)


def _merge(rules: list[FileRule], patterns: list[tuple[Pattern, str]]) -> Treatment:
    values: dict[str, Any] = {}
    for rule in rules:
        values |= rule.values
        if "set" in rule.values:
            values["set"] = set_from(rule.values["set"], rule.origin)
    if "orientation" in values:
        values["orientation"] = spelled_orientation(values["orientation"]) or values["orientation"]
    naming = {key: values[key] for key in _NAMING_KEYS if key in values}
    allow = frozenset(code for rule in rules for code in rule.origin.allow)
    return Treatment(tuple(rules), values, tuple(patterns), naming, allow)
