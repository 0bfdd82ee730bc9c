"""The text that config files get from the editor's changes.

A change means what a new rule at the end of its list would mean. So that rules do not pile up, the editor's
earlier rule is updated instead, and loses the keys that no longer make a difference. Either is only done if
a plan of the atlas shows that it gives the same frames.
"""

from collections.abc import Callable, Mapping, Set
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from atlaspack.config.toml_file import parse_config
from atlaspack.errors import AtlasError
from atlaspack.records import Basis, SequenceKey
from atlaspack.tools.preview.fields import frame_fields
from atlaspack.tools.preview.rule_heads import Home
from atlaspack.tools.preview.rule_text import Values, with_changed_rule, with_new_rule, with_replaced_rule
from atlaspack.tools.preview.toml_layout import KeyPath

PLAIN_KEYS = ("anchor", "duration")
NAMED_KEYS = ("points", "boxes", "events")
_MAKING_KEYS = ("frames", "from", "orientations")

Bases = Mapping[SequenceKey, Basis]
Texts = dict[Path, str]
_Field = tuple[SequenceKey, KeyPath]


class Change(NamedTuple):
    sequence: SequenceKey
    home: Home
    values: Values

    @property
    def selectors(self) -> Values:
        return {(key,): glob for key, glob in self.home.selectors(self.sequence).items()}


def edited_texts(old: Texts, changes: list[Change], bases: Bases, plan: Callable[[Texts], Bases]) -> Texts:
    """`bases` are those of the old texts. `plan` raises for texts that would break the build."""
    in_place = {change.sequence for change in changes}
    appended = _edited(old, changes, in_place=set())
    wanted = plan(appended)
    _check_others_unchanged(bases, wanted, in_place)
    while (texts := _edited(old, changes, in_place=in_place)) != appended:
        overridden = _differing(plan(texts), wanted)  # by a later rule
        if not overridden:
            return _without_needless_keys(texts, changes, wanted, plan)
        in_place = in_place - overridden if in_place & overridden else set()
    return appended


def _differing(got: Bases, wanted: Bases) -> set[SequenceKey]:
    return {key for key, basis in wanted.items() if key not in got or got[key].frames != basis.frames}


def _check_others_unchanged(before: Bases, after: Bases, edited: Set[SequenceKey]) -> None:
    """A rule ignores letter case, so it can select more than it names."""
    for key in sorted(_differing(after, before)):
        ancestor = key
        while ancestor not in edited and (parent := before[ancestor].parent):
            ancestor = parent.key
        if ancestor not in edited:
            raise AtlasError(
                f"the rule would also change {'/'.join(key)}, whose name is too alike; rename it"
            )


def _edited(old: Texts, changes: list[Change], *, in_place: Set[SequenceKey]) -> Texts:
    texts = dict(old)
    for change in changes:
        home, text = change.home, texts[change.home.file]
        updated = _with_own_rule_updated(text, change) if change.sequence in in_place else None
        texts[home.file] = updated or with_new_rule(text, home.path, {**change.selectors, **change.values})
    return texts


def _own_rule(rules: list[dict[str, Any]], change: Change) -> int | None:
    """The last rule that selects the sequence in the very words that the editor uses."""
    selectors = change.home.selectors(change.sequence).items()
    barred = (*_MAKING_KEYS, *(("fps", "ticks") if ("duration",) in change.values else ()))
    own = (n for n, rule in enumerate(rules) if selectors <= rule.items() and rule.keys().isdisjoint(barred))
    return max(own, default=None)


def _with_own_rule_updated(text: str, change: Change) -> str | None:
    home = change.home
    expected = parse_config(home.file, text)
    index = _own_rule(rules := home.rules_in(expected), change)
    if index is None or (updated := with_changed_rule(text, home.path, index, change.values)) is None:
        return None
    for key, value in change.values.items():
        (rules[index].setdefault(key[0], {}) if len(key) > 1 else rules[index])[key[-1]] = value
    with suppress(AtlasError):
        if parse_config(home.file, updated).document == expected.document:
            return updated
    return None


def _without_needless_keys(
    texts: Texts, changes: list[Change], wanted: Bases, plan: Callable[[Texts], Bases]
) -> Texts:
    """So a change that is undone and saved leaves no rule behind, and a mirror follows its original again."""

    def values(bases: Bases, field: _Field) -> list[object]:
        return [frame_fields(frame).get(".".join(field[1])) for frame in bases[field[0]].frames]

    fields = {(change.sequence, key) for change in changes for key in change.values}
    with suppress(AtlasError):  # an older value may not fit the frames any more
        bare = plan(_without(texts, changes, fields))
        needless = {field for field in fields if values(bare, field) == values(wanted, field)}
        tidied = _without(texts, changes, needless)
        if tidied != texts and not _differing(plan(tidied), wanted):
            return tidied
    return texts


def _without(old: Texts, changes: list[Change], fields: Set[_Field]) -> Texts:
    texts = dict(old)
    for change in changes:
        home, text = change.home, texts[change.home.file]
        rules = home.rules_in(parse_config(home.file, text))
        index = _own_rule(rules, change)
        # A rule with other keys is the user's too, and is never written anew.
        if index is None or rules[index].keys() - {
            *home.selectors(change.sequence),
            *PLAIN_KEYS,
            *NAMED_KEYS,
        }:
            continue
        entries = _entries(rules[index])
        kept = {key: value for key, value in entries.items() if (change.sequence, key) not in fields}
        if kept != entries:
            texts[home.file] = with_replaced_rule(
                text, home.path, index, {} if kept == change.selectors else kept
            )
    return texts


def _entries(rule: dict[str, Any]) -> Values:
    entries: dict[KeyPath, Any] = {}
    for key, value in rule.items():
        entries |= (
            {(key, name): item for name, item in value.items()} if key in NAMED_KEYS else {(key,): value}
        )
    return entries
