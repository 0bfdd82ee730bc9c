"""The text that config files get from the editor's changes.

A change means what a new rule at the end of its list would mean. So that rules do not pile up, the editor's
earlier rule is updated instead, and loses the keys that no longer make a difference. Either is only done if
a plan of the atlas shows that it gives the same frames.
"""

from collections.abc import Callable, Container, Mapping, Set
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from atlaspack.config.toml_file import parse_config
from atlaspack.errors import AtlasError
from atlaspack.records import Basis, SequenceKey
from atlaspack.tools.preview.fields import frame_fields
from atlaspack.tools.preview.rule_heads import Home
from atlaspack.tools.preview.rule_text import Values, with_changed_rule, with_new_rule, without_keys, without_rule
from atlaspack.tools.preview.toml_layout import KeyPath

PLAIN_KEYS = ("anchor", "duration")
NAMED_KEYS = ("points", "boxes", "events")
_MAKING_KEYS = ("frames", "from", "orientations")

Bases = Mapping[SequenceKey, Basis]
Texts = dict[Path, str]


class _Field(NamedTuple):
    """One key of the editor's rule for a sequence."""

    sequence: SequenceKey
    home: Home
    key: KeyPath

    def values_in(self, bases: Bases) -> list[object]:
        return [frame_fields(frame).get(".".join(self.key)) for frame in bases[self.sequence].frames]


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
        if edited.isdisjoint(_lineage(key, before)):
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


def _own_rule(rules: list[dict[str, Any]], head: Mapping[str, str], keys: Container[KeyPath]) -> int | None:
    """The last rule that selects a sequence in the very words that the editor uses, and can take the keys."""
    barred = (*_MAKING_KEYS, *(("fps", "ticks") if ("duration",) in keys else ()))
    own = (n for n, rule in enumerate(rules) if head.items() <= rule.items() and rule.keys().isdisjoint(barred))
    return max(own, default=None)


def _with_own_rule_updated(text: str, change: Change) -> str | None:
    home = change.home
    expected = parse_config(home.file, text)
    rules = home.rules_in(expected)
    index = _own_rule(rules, home.selectors(change.sequence), change.values)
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


def _by_generation(changes: list[Change], bases: Bases) -> list[list[_Field]]:
    """The changed keys, also of each mirror and copy. Whether those need a key depends on their original."""
    changed = {change.sequence: change for change in changes}
    generations: dict[int, list[_Field]] = {}
    for sequence in bases:
        lineage = _lineage(sequence, bases)
        homes = {key: changed[one].home for one in lineage if one in changed for key in changed[one].values}
        fields = (_Field(sequence, home, key) for key, home in homes.items())
        generations.setdefault(len(lineage), []).extend(fields)
    return [generations[number] for number in sorted(generations)]


def _lineage(sequence: SequenceKey, bases: Bases) -> list[SequenceKey]:
    """The sequence, the one that it was made from, and so on."""
    lineage = [sequence]
    while parent := bases[lineage[-1]].parent:
        lineage.append(parent.key)
    return lineage


def _without(old: Texts, fields: list[_Field], *, drops_rules: bool) -> Texts:
    """With `drops_rules`, a rule that is left with nothing to say goes too."""
    texts = dict(old)
    for (file, path), home in {(field.home.file, field.home.path): field.home for field in fields}.items():
        rules = home.rules_in(parse_config(file, texts[file]))
        heads = {}  # by the index of the rule
        keys = []
        for sequence, its_home, key in fields:
            head = home.selectors(sequence)
            if (its_home.file, its_home.path) == (file, path) and (index := _own_rule(rules, head, [key])) is not None:
                heads[index] = head
                keys.append((index, key))
        texts[file] = without_keys(texts[file], path, keys)
        if drops_rules:
            rules = home.rules_in(parse_config(file, texts[file]))
            for index in sorted(heads, reverse=True):
                if all(key in heads[index] or value == {} for key, value in rules[index].items()):
                    texts[file] = without_rule(texts[file], path, index)
    return texts
