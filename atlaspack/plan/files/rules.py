"""What the [[files]] rules and the patterns say about each file."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from atlaspack.config.rules import FileRule, Origin
from atlaspack.errors import AtlasWarning, collecting
from atlaspack.plan.names.built_in import normal_orientation, read_name
from atlaspack.plan.names.patterns import Pattern, apply_pattern, compile_pattern, separator_note
from atlaspack.records import DEFAULT, Reading
from atlaspack.util.globs import folders_of, path_index

# With one of these, the user has said how the file is to be read.
CUTTING_KEYS = ("grid", "regions", "frames_from", "nine_slice")
_NAMING_KEYS = ("set", "animation", "orientation")


class MergedRules(NamedTuple):
    """All the rules that match one file. A later rule's value wins."""

    matching: tuple[FileRule, ...]
    values: Mapping[str, Any]
    patterns: tuple[Pattern, ...]  # the first match wins
    naming: Mapping[str, Any]  # the set, animation and orientation, where the rules give them
    allow: frozenset[str]


def rules_for_files(
    names: list[list[str]], rules: list[FileRule], pattern_settings: Iterable[str]
) -> tuple[list[MergedRules], list[AtlasWarning]]:
    """The merged rules of each file, by all of its `names`, and a warning for each rule that matches none."""
    general_patterns: list[Pattern] = []
    rule_patterns: list[list[Pattern]] = [[] for _ in rules]
    with collecting() as attempt:
        for text in pattern_settings:
            with attempt():
                general_patterns.append(compile_pattern(text, "--pattern"))
        for rule, patterns in zip(rules, rule_patterns, strict=True):
            for text in rule.values.get("pattern", ()):
                with attempt():
                    patterns.append(compile_pattern(text, f"{rule.origin.label}.pattern", rule.origin.folder))

    def merge(indices: tuple[int, ...]) -> MergedRules:
        patterns = [pattern for index in reversed(indices) for pattern in rule_patterns[index]]
        return _merge([rules[index] for index in indices], patterns + general_patterns)

    matching = _matching_rules(names, rules)
    merged = {indices: merge(indices) for indices in set(matching)}
    used = {index for indices in merged for index in indices}
    warnings = [
        warning
        for index, rule in enumerate(rules)
        if index not in used
        for warning in rule.origin.unmatched(f"no file matches {', '.join(rule.match)}")
    ]
    return [merged[indices] for indices in matching], warnings


class PathReader:
    """Reads paths by their files' patterns, and remembers what there is to say about those patterns."""

    def __init__(self) -> None:
        self.used_patterns: set[str] = set()
        self.built_in: dict[str, Reading] = {}  # by file, where no pattern and no `stills` rule reads it
        self._notes: dict[tuple[str, str], str] = {}  # one for each pattern

    def read(self, file_name: str, path: str, rules: MergedRules, *, numbered: bool = True) -> Reading:
        """`path` is the file's name without its extension."""
        is_still = rules.values.get("stills", False)
        for pattern in rules.patterns:
            reading = apply_pattern(pattern, path)
            if reading and not (is_still and reading.number is not None):
                self.used_patterns.add(pattern.text)
                key = pattern.label, pattern.text
                if key not in self._notes and (
                    note := separator_note(pattern, file_name, reading, rules.naming)
                ):
                    self._notes[key] = note
                return with_given_names(reading, rules)
        reading = read_name(path, numbered=numbered and not is_still)
        if not is_still:
            self.built_in[file_name] = reading
        return with_given_names(reading, rules)

    def notes(self) -> list[str]:
        return list(self._notes.values())


def with_given_names(reading: Reading, rules: MergedRules) -> Reading:
    return reading._replace(**rules.naming) if rules.naming else reading


def set_from(written: str | None, origin: Origin) -> str:
    """The set that a rule names: relative to the rule's folder, or to SOURCE if it starts with "/"."""
    if written and written.startswith("/"):
        return written.strip("/") or DEFAULT
    return (origin.folder + ("" if written in (None, ".") else str(written))).rstrip("/") or DEFAULT


def _matching_rules(names: list[list[str]], rules: list[FileRule]) -> list[tuple[int, ...]]:
    """For each file, the indices of the rules that match one of its names."""
    if not rules:
        return [() for _ in names]
    globs: dict[str, list[tuple[str, int]]] = {}
    for index, rule in enumerate(rules):
        globs.setdefault(rule.origin.folder, []).extend((glob, index) for glob in rule.match)
    lookups = {folder: path_index(found) for folder, found in globs.items()}

    def matching(own_names: list[str]) -> tuple[int, ...]:
        found = (
            lookups[folder](name[len(folder) :])
            for name in own_names
            for folder in folders_of(name)
            if folder in lookups
        )
        return tuple(sorted(set().union(*found)))

    return list(map(matching, names))


def _merge(rules: list[FileRule], patterns: list[Pattern]) -> MergedRules:
    values: dict[str, Any] = {}
    for rule in rules:
        values |= rule.values
        if "set" in rule.values:
            values["set"] = set_from(rule.values["set"], rule.origin)
    if "orientation" in values:
        values["orientation"] = normal_orientation(values["orientation"])
    naming = {key: values[key] for key in _NAMING_KEYS if key in values}
    allow = frozenset(code for rule in rules for code in rule.origin.allow)
    return MergedRules(
        matching=tuple(rules), values=values, patterns=tuple(patterns), naming=naming, allow=allow
    )
