"""The text that config files get from the editor's changes.

A change means what a new rule at the end of its list would mean. So that rules do not pile up, the editor's
earlier rule is updated instead, and loses the keys that no longer make a difference. Either is only done if
a plan of the atlas shows that it gives the same frames.
"""

from collections.abc import Callable, Container, Iterable, Mapping, Set
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from atlaspack.config.toml_file import parse_config
from atlaspack.errors import AtlasError
from atlaspack.records import EditableSequence, SequenceKey
from atlaspack.tools.preview.editor.fields import frame_fields
from atlaspack.tools.preview.editor.homes import Home
from atlaspack.tools.preview.editor.rule_text import (
    Values,
    with_changed_rules,
    with_new_rules,
    without_keys,
    without_rule,
)
from atlaspack.tools.preview.editor.toml_layout import KeyPath

PLAIN_KEYS = ("anchor", "duration")
NAMED_KEYS = ("points", "boxes", "events")
_MAKING_KEYS = ("frames", "from", "orientations")

Editable = Mapping[SequenceKey, EditableSequence]
Texts = dict[Path, str]


class _Field(NamedTuple):
    """One key of the editor's rule for a sequence."""

    sequence: SequenceKey
    home: Home
    key: KeyPath

    def values_in(self, editable: Editable) -> list[object]:
        return [frame_fields(frame).get(".".join(self.key)) for frame in editable[self.sequence].frames]


class Change(NamedTuple):
    sequence: SequenceKey
    home: Home
    values: Values

    @property
    def selectors(self) -> Values:
        return {(key,): glob for key, glob in self.home.selectors(self.sequence).items()}


_InHome = TypeVar("_InHome", Change, _Field)


def edited_texts(
    old: Texts, changes: list[Change], editable: Editable, plan: Callable[[Texts], Editable]
) -> Texts:
    """`editable` are those of the old texts. `plan` raises for texts that would break the build."""
    in_place = {change.sequence for change in changes}
    appended = _edited(old, changes, in_place=set())
    wanted = plan(appended)
    _check_others_unchanged(editable, wanted, in_place)
    while (texts := _edited(old, changes, in_place=in_place)) != appended:
        overridden = _differing(plan(texts), wanted)  # by a later rule
        if not overridden:
            return _without_needless_keys(texts, changes, wanted, plan)
        in_place = in_place - overridden if in_place & overridden else set()
    return appended


def _differing(got: Editable, wanted: Editable) -> set[SequenceKey]:
    return {key for key, one in wanted.items() if key not in got or got[key].frames != one.frames}


def _check_others_unchanged(before: Editable, after: Editable, edited: Set[SequenceKey]) -> None:
    """A rule ignores letter case, so it can select more than it names."""
    for key in sorted(_differing(after, before)):
        if edited.isdisjoint(_lineage(key, before)):
            raise AtlasError(
                f"the rule would also change {'/'.join(key)}, whose name is too alike; rename it"
            )


def _edited(old: Texts, changes: list[Change], *, in_place: Set[SequenceKey]) -> Texts:
    texts = dict(old)
    for home, its_changes in _by_home(changes):
        text = texts[home.file]
        rules = home.rules_in(parse_config(home.file, text)) if in_place else []
        updates = {
            index: change
            for change in its_changes
            if change.sequence in in_place
            if (index := _own_rule(rules, home.selectors(change.sequence), change.values)) is not None
        }
        text, done = with_changed_rules(text, home.path, {n: change.values for n, change in updates.items()})
        updated = {updates[index].sequence for index in done}
        new = [{**c.selectors, **c.values} for c in its_changes if c.sequence not in updated]
        texts[home.file] = with_new_rules(text, home.path, new)
    return texts


def _by_home(items: list[_InHome]) -> Iterable[tuple[Home, list[_InHome]]]:
    """A long file takes a while to parse, so all its rules are edited in one go."""
    groups: dict[tuple[Path, KeyPath], list[_InHome]] = {}
    for item in items:
        groups.setdefault((item.home.file, item.home.path), []).append(item)
    return [(group[0].home, group) for group in groups.values()]


def _own_rule(rules: list[dict[str, Any]], head: Mapping[str, str], keys: Container[KeyPath]) -> int | None:
    """The last rule that selects a sequence in the very words that the editor uses, and can take the keys."""
    barred = (*_MAKING_KEYS, *(("fps", "ticks") if ("duration",) in keys else ()))
    own = (
        n for n, rule in enumerate(rules) if head.items() <= rule.items() and rule.keys().isdisjoint(barred)
    )
    return max(own, default=None)


def _without_needless_keys(
    texts: Texts, changes: list[Change], wanted: Editable, plan: Callable[[Texts], Editable]
) -> Texts:
    """So a change that is undone and saved leaves no rule behind, and a mirror follows its original again."""
    for fields in _by_generation(changes, wanted):
        if (bare_texts := _without(texts, fields, drops_rules=False)) == texts:
            continue
        with suppress(AtlasError):  # an older value may not fit the frames any more
            bare = plan(bare_texts)
            needless = [field for field in fields if field.values_in(bare) == field.values_in(wanted)]
            tidied = _without(texts, needless, drops_rules=True)
            if tidied != texts and not _differing(plan(tidied), wanted):
                texts = tidied
    return texts


def _by_generation(changes: list[Change], editable: Editable) -> list[list[_Field]]:
    """The changed keys, also of each mirror and copy. Whether those need a key depends on their original."""
    changed = {change.sequence: change for change in changes}
    generations: dict[int, list[_Field]] = {}
    for sequence in editable:
        lineage = _lineage(sequence, editable)
        homes = {key: changed[one].home for one in lineage if one in changed for key in changed[one].values}
        fields = (_Field(sequence, home, key) for key, home in homes.items())
        generations.setdefault(len(lineage), []).extend(fields)
    return [generations[number] for number in sorted(generations)]


def _lineage(sequence: SequenceKey, editable: Editable) -> list[SequenceKey]:
    """The sequence, the one that it was made from, and so on."""
    lineage = [sequence]
    while parent := editable[lineage[-1]].parent:
        lineage.append(parent.key)
    return lineage


def _without(old: Texts, fields: list[_Field], *, drops_rules: bool) -> Texts:
    """With `drops_rules`, a rule that is left with nothing to say goes too."""
    texts = dict(old)
    for home, its_fields in _by_home(fields):
        rules = home.rules_in(parse_config(home.file, texts[home.file]))
        heads, keys = {}, []  # both with the index of the rule
        for field in its_fields:
            head = home.selectors(field.sequence)
            if (index := _own_rule(rules, head, [field.key])) is not None:
                heads[index] = head
                keys.append((index, field.key))
        text = without_keys(texts[home.file], home.path, keys)
        if drops_rules and keys:
            rules = home.rules_in(parse_config(home.file, text))
            for index in sorted(heads, reverse=True):
                if all(key in heads[index] or value == {} for key, value in rules[index].items()):
                    text = without_rule(text, home.path, index)
        texts[home.file] = text
    return texts
