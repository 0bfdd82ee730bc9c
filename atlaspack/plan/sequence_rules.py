"""Applying the [[sequences]] rules, in order: selecting, making, dealing out and mirroring."""

from typing import Any

from atlaspack.config.rules import SequenceRule
from atlaspack.errors import AtlasError, AtlasWarning, collecting, raise_all
from atlaspack.plan.cells import Cell, mirrored
from atlaspack.plan.drafts import Draft, Key, Material, played, resolve
from atlaspack.plan.file_rules import set_from
from atlaspack.plan.names import spelled_orientation
from atlaspack.records import DEFAULT
from atlaspack.util.globs import has_wildcards, matches
from atlaspack.util.text import did_you_mean, natural_key


class Drafts:
    """All drafts from the oldest on, and those that have not been replaced."""

    def __init__(self, drafts: list[Draft]) -> None:
        self.all = list(drafts)
        self.live: dict[Key, Draft] = {draft.key: draft for draft in drafts}
        self.spellings = {draft.key[:2]: draft.animation for draft in drafts}
        # The folder that all of a draft's files lie below decides which folders' rules reach it.
        self.files: dict[Draft, list[str]] = {}

    def add(self, draft: Draft, files: list[str]) -> Draft:
        draft.animation = self.spellings.setdefault(draft.key[:2], draft.animation)
        self.all.append(draft)
        self.live[draft.key] = draft
        self.files[draft] = files
        return draft

    def files_of(self, draft: Draft) -> list[str]:
        if draft not in self.files:
            self.files[draft] = [cell.picture.source.file.name for cell in draft.take({}).cells]
        return self.files[draft]


def apply_rules(
    drafts: Drafts, rules: list[SequenceRule], cells: dict[str, Cell], final_names: dict[str, str]
) -> list[AtlasWarning]:
    """`cells` and `final_names` go by the name of the picture."""
    warnings = []
    with collecting() as attempt:
        for rule in rules:
            with attempt():
                if rule.frames:
                    chosen = _from_frames(drafts, rule, cells, final_names)
                elif rule.made_from:
                    chosen = _from_others(drafts, rule)
                else:
                    chosen = _select(drafts, rule, rule.animation)
                if rule.orientations:
                    chosen = [part for draft in chosen for part in _deal(drafts, draft, rule)]
                selected = set(chosen)
                for draft in chosen:
                    draft.allow |= set(rule.origin.allow)
                    # A mirror follows its original; taking the rule as well would undo the mirroring.
                    if draft.original in selected:
                        draft.rules = [_overruled(earlier, rule) for earlier in draft.rules]
                    else:
                        draft.rules.append(rule)
                if not chosen:
                    warnings += rule.origin.unmatched(_nothing_selected(drafts, rule))
                elif rule.mirror and not _mirror(drafts, chosen, rule):
                    sides = " or ".join(rule.mirror.values())
                    warnings += rule.origin.unmatched(f"it selects no orientation {sides} to mirror")
    return warnings


def _overruled(earlier: SequenceRule, later: SequenceRule) -> SequenceRule:
    """The earlier rule, less what the later one says."""
    keys = ["duration", "anchor", "next", "play", "order", "reverse"]
    unset: dict[str, Any] = {key: None for key in keys if getattr(later, key) is not None}
    if later.play in ("loop", "once"):
        unset["next"] = None
    points = {name: places for name, places in earlier.points.items() if name not in later.points}
    return earlier._replace(points=points, **unset)


def _select(drafts: Drafts, rule: SequenceRule, animation: str | None) -> list[Draft]:
    folder = rule.origin.folder
    orientation = rule.orientation and _spelled(rule.orientation)
    return [
        draft
        for draft in drafts.live.values()
        if (animation is None or matches(animation, draft.animation))
        and (orientation is None or matches(orientation, draft.orientation))
        and (rule.set is None or _set_matches(rule.set, draft.set, folder))
        and (not folder or all(name.startswith(folder) for name in drafts.files_of(draft)))
    ]


def _set_matches(glob: str, name: str, folder: str) -> bool:
    below = f"{name}/".removeprefix(folder).rstrip("/") or "."
    return matches(glob, below) or matches(glob.lstrip("/"), name)


def _nothing_selected(drafts: Drafts, rule: SequenceRule) -> str:
    if rule.frames or rule.made_from:
        return "it makes no sequence: there is nothing to make one from, or all are drawn"
    asked = {"set": rule.set, "animation": rule.animation, "orientation": rule.orientation}
    hint = ""
    for key, glob in () if rule.origin.shared else asked.items():  # all atlases must say the same
        known = {getattr(draft, key) for draft in drafts.live.values()}
        if glob and not any(matches(glob, name) for name in known):
            hint = hint or did_you_mean(glob, sorted(known))
    return f"no sequence has {', '.join(f'{key} {glob!r}' for key, glob in asked.items() if glob)}{hint}"


def _from_frames(
    drafts: Drafts, rule: SequenceRule, cells: dict[str, Cell], final_names: dict[str, str]
) -> list[Draft]:
    if rule.set and "*" in rule.set:
        raise AtlasError(f"{rule.origin.label}.set: with frames, this names the new sequence; it is no glob")
    folder = rule.origin.folder
    reach = {name[len(folder) :]: cell for name, cell in cells.items() if name.startswith(folder)}
    reach_by_final = {final_names[folder + name].removeprefix(folder): cell for name, cell in reach.items()}
    found = {glob: _frames_named(glob, reach) or _frames_named(glob, reach_by_final) for glob in rule.frames}
    taken = [cell for glob in rule.frames for cell in found[glob]]
    if rule.origin.shared and not taken:
        return []  # it is meant for another atlas
    raise_all(
        f"{rule.origin.label}.frames: no frame is named {glob}{did_you_mean(glob, reach)}"
        for glob in rule.frames
        if not found[glob]
    )
    names = set_from(rule.set, rule.origin), _new_name(rule), _spelled(rule.orientation or DEFAULT)
    draft = Draft(names, lambda _: Material(taken))
    draft.is_made = True
    return [drafts.add(draft, [cell.picture.source.file.name for cell in taken])]


def _frames_named(glob: str, cells: dict[str, Cell]) -> list[Cell]:
    """A file's name stands for all its cells."""
    if glob in cells:
        return [cells[glob]]
    names = [name for name in cells if matches(glob, name)] or [n for n in cells if matches(f"{glob}#*", n)]
    return [cells[name] for name in sorted(names, key=natural_key)]


def _from_others(drafts: Drafts, rule: SequenceRule) -> list[Draft]:
    if not rule.animation:
        raise AtlasError(f"{rule.origin.label}: with from, animation must name the new animation")
    parents = _select(drafts, rule, rule.made_from)
    if not parents and not rule.origin.shared and _select(drafts, rule, None):
        hint = did_you_mean(str(rule.made_from), sorted(set(drafts.spellings.values())))
        raise AtlasError(
            f"{rule.origin.label}.from: the chosen sets have no animation '{rule.made_from}'{hint}"
        )
    if len({(parent.set, parent.orientation) for parent in parents}) < len(parents):
        raise AtlasError(
            f"{rule.origin.label}.from: '{rule.made_from}' matches several animations of one set"
        )
    made: dict[Draft, Draft] = {}
    for parent in sorted(parents, key=lambda parent: parent.original is not None):
        names = parent.set, _new_name(rule), parent.orientation
        there = drafts.live.get((parent.set, names[1].casefold(), parent.orientation))
        if there and there is not parent and not there.is_made:
            continue  # as with a mirror, what the artist drew is kept
        # What comes from a mirror is the mirror of what comes from its original, so the rule's points cross.
        if parent.original in made:
            draft = _mirror_of(made[parent.original], parent.orientation)
        else:
            draft = _copy_of(parent, names)
        draft.is_made = True
        made[parent] = drafts.add(draft, drafts.files_of(parent))
    return list(made.values())


def _copy_of(parent: Draft, names: Key) -> Draft:
    """In the order that the parent has now: a later `pingpong` for both must not unroll this one twice."""
    rules_so_far = list(parent.rules)

    def take(older: dict[Draft, Material]) -> Material:
        then = resolve(parent, older, rules_so_far)
        return Material(played(then._replace(cells=older[parent].cells), parent.label))

    return Draft(names, take)


def _new_name(rule: SequenceRule) -> str:
    if rule.animation and has_wildcards(rule.animation.replace("[", "")):
        raise AtlasError(f"{rule.origin.label}.animation: this names the new animation; it is no glob")
    return rule.animation or DEFAULT


def _deal(drafts: Drafts, whole: Draft, rule: SequenceRule) -> list[Draft]:
    count = len(rule.orientations)

    def part(index: int, orientation: str) -> Draft:
        def take(older: dict[Draft, Material]) -> Material:
            material = older[whole]
            length, left_over = divmod(len(material.cells), count)
            if left_over:
                raise AtlasError(
                    f"{rule.origin.label}.orientations: the {len(material.cells)} frames of {whole.label} do "
                    f"not divide among {count} orientations; check the frames, or the grid's count"
                )
            return material._replace(cells=material.cells[index * length : (index + 1) * length])

        draft = Draft((whole.set, whole.animation, _spelled(orientation)), take)
        if draft.key in drafts.live:
            raise AtlasError(
                f"{rule.origin.label}.orientations: there is a {draft.label} already; "
                'select only the frames to deal out, with orientation = "Default"'
            )
        draft.allow, draft.is_made = whole.allow, whole.is_made
        return drafts.add(draft, drafts.files_of(whole))

    del drafts.live[whole.key]
    parts = [part(index, orientation) for index, orientation in enumerate(rule.orientations)]
    parts[0].warnings = whole.warnings
    return parts


def _mirror(drafts: Drafts, chosen: list[Draft], rule: SequenceRule) -> bool:
    """Says whether there was anything to mirror, drawn already or not."""
    found = False
    for orientation, side in rule.mirror.items():
        for original in chosen:
            if original.orientation.casefold() == _spelled(side).casefold():
                found = True
                draft = _mirror_of(original, _spelled(orientation))
                if draft.key not in drafts.live:
                    drafts.add(draft, drafts.files_of(original))
    return found


def _mirror_of(original: Draft, orientation: str) -> Draft:
    def take(older: dict[Draft, Material]) -> Material:
        material = older[original]
        return material._replace(cells=[mirrored(cell, orientation) for cell in material.cells])

    draft = Draft((original.set, original.animation, orientation), take)
    draft.original, draft.is_made, draft.allow = original, original.is_made, original.allow
    return draft


def _spelled(orientation: str) -> str:
    return spelled_orientation(orientation) or orientation
