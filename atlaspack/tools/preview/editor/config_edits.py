"""The text that config files get from the editor's changes.

A change means what a new rule at the end of its list would mean. So that rules do not pile up, the editor's
earlier rule is updated instead, and loses the keys that no longer make a difference. Either is only done if
a plan of the atlas shows that it gives the same frames.
"""

from collections.abc import Callable, Iterable, Mapping, Set
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from atlaspack.errors import AtlasError
from atlaspack.records import EditableSequence, SequenceKey
from atlaspack.tools.preview.editor.fields import frame_fields
from atlaspack.tools.preview.editor.homes import Home
from atlaspack.tools.preview.editor.rule_text import (
    Rule,
    Values,
    can_take,
    with_new_rules,
    with_values,
    without,
)
from atlaspack.tools.preview.editor.toml_layout import KeyPath

_MAKING_KEYS = ("frames", "from", "orientations")

Editable = Mapping[SequenceKey, EditableSequence]
Texts = dict[Path, str]


class Change(NamedTuple):
    sequence: SequenceKey
    home: Home
    values: Values

    @property
    def selectors(self) -> dict[str, str]:
        return self.home.selectors(self.sequence)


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
        rules = home.rules_in(text) if in_place else []
        updated, new = [], []
        for change in its_changes:
            rule = _own_rule(rules, change) if change.sequence in in_place else None
            if rule and all(can_take(text, rule, key) for key in change.values):
                updated.append((rule, change.values))
            else:
                new.append({(key,): glob for key, glob in change.selectors.items()} | dict(change.values))
        texts[home.file] = with_new_rules(with_values(text, updated), home.path, new)
    return texts


def _by_home(changes: list[Change]) -> Iterable[tuple[Home, list[Change]]]:
    """A long file takes a while to parse, so all its rules are edited in one go."""
    groups: dict[tuple[Path, KeyPath], list[Change]] = {}
    for change in changes:
        groups.setdefault(change.home.place, []).append(change)
    return [(group[0].home, group) for group in groups.values()]


def _own_rule(rules: list[Rule], change: Change) -> Rule | None:
    """The last rule that selects a sequence in the very words that the editor uses, and allows the keys."""
    barred = (*_MAKING_KEYS, *(("fps", "ticks") if ("duration",) in change.values else ()))
    selectors = change.selectors.items()
    own = (rule for rule in reversed(rules) if selectors <= rule.table.items())
    return next((rule for rule in own if rule.table.keys().isdisjoint(barred)), None)


def _without_needless_keys(
    texts: Texts, changes: list[Change], wanted: Editable, plan: Callable[[Texts], Editable]
) -> Texts:
    """So a change that is undone and saved leaves no rule behind, and a mirror follows its original again."""
    for keys in _by_generation(changes, wanted):
        if (bare_texts := _without(texts, keys)) == texts:
            continue
        with suppress(AtlasError):  # an older value may not fit the frames any more
            bare = plan(bare_texts)
            tidied = _without(texts, [key for key in keys if _values(key, bare) == _values(key, wanted)])
            if tidied != texts and not _differing(plan(tidied), wanted):
                texts = tidied
    return texts


def _values(change: Change, editable: Editable) -> list[object]:
    """What the frames have for the change's keys."""
    frames = editable[change.sequence].frames
    return [frame_fields(frame).get(".".join(key)) for key in change.values for frame in frames]


def _by_generation(changes: list[Change], editable: Editable) -> list[list[Change]]:
    """One change for each key, also of each mirror and copy. Whether they need it depends on the parent."""
    changed = {change.sequence: change for change in changes}
    generations: dict[int, list[Change]] = {}
    for sequence in editable:
        lineage = _lineage(sequence, editable)
        homes = {key: changed[one].home for one in lineage if one in changed for key in changed[one].values}
        keys = (Change(sequence, home, {key: None}) for key, home in homes.items())
        generations.setdefault(len(lineage), []).extend(keys)
    return [generations[number] for number in sorted(generations)]


def _lineage(sequence: SequenceKey, editable: Editable) -> list[SequenceKey]:
    """The sequence, the one that it was made from, and so on."""
    lineage = [sequence]
    while parent := editable[lineage[-1]].parent:
        lineage.append(parent.key)
    return lineage


def _without(old: Texts, changes: list[Change]) -> Texts:
    """Takes their keys out of the editor's rules. A rule that is left with nothing to say goes too."""
    texts = dict(old)
    for home, its_changes in _by_home(changes):
        rules = home.rules_in(texts[home.file])
        own = [(rule.address, change) for change in its_changes if (rule := _own_rule(rules, change))]
        text = without(texts[home.file], (address + key for address, change in own for key in change.values))
        left = dict(home.rules_in(text))
        texts[home.file] = without(text, (at for at, change in own if left[at] == change.selectors))
    return texts
