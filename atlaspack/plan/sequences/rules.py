"""Applying the [[sequences]] rules, in order: selecting, making, splitting and mirroring."""

from functools import partial

from atlaspack.config.rules import SequenceRule
from atlaspack.errors import AtlasError, AtlasWarning, collecting, raise_all
from atlaspack.plan.files.rules import set_from
from atlaspack.plan.hints import Hints
from atlaspack.plan.names.built_in import normal_orientation
from atlaspack.plan.sequences.drafts import Draft
from atlaspack.plan.sequences.selection import Drafts, FrameFinder
from atlaspack.plan.sequences.timeline import Timeline
from atlaspack.records import DEFAULT
from atlaspack.util.globs import has_wildcards, matches

_RANGE_ADVICE = "; write a range of numbers as {0..7}"
_MAX_MISSING = 10  # a range with a typo misses all of its frames


def apply_rules(drafts: Drafts, rules: list[SequenceRule], finder: FrameFinder) -> list[AtlasWarning]:
    warnings = []
    hints = Hints()
    with collecting() as attempt:
        for rule in rules:
            with attempt():
                if why_unmatched := _apply_rule(drafts, rule, finder, hints):
                    warnings += rule.origin.unmatched(why_unmatched + _mirror_advice(rule))
    return warnings


def _apply_rule(drafts: Drafts, rule: SequenceRule, finder: FrameFinder, hints: Hints) -> str | None:
    """Returns what the rule failed to match, if anything."""
    if rule.frames:
        chosen = _make_from_frames(drafts, rule, finder, hints)
    elif rule.made_from:
        chosen = _make_from_animation(drafts, rule, hints)
    else:
        chosen = drafts.select(rule, rule.animation)
    if not chosen:
        return _why_nothing_is_selected(drafts, rule, hints)
    if rule.orientations:
        chosen = [part for draft in chosen for part in _split_among_orientations(drafts, draft, rule)]
    selected = set(chosen)
    for draft in chosen:
        draft.add_rule(rule, through_original=draft.mirror_of in selected)
    if rule.mirror and not _mirror(drafts, chosen, rule):
        return f"it selects no orientation {' or '.join(rule.mirror.values())} to mirror"
    return None


def _why_nothing_is_selected(drafts: Drafts, rule: SequenceRule, hints: Hints) -> str:
    if rule.frames or rule.made_from:
        return "it makes no sequence: there is nothing to make one from, or the art already has them all"
    selectors = {"set": rule.set, "animation": rule.animation, "orientation": rule.orientation}
    asked = {key: glob for key, glob in selectors.items() if glob}
    message = f"no sequence has {', '.join(f'{key} {glob!r}' for key, glob in asked.items())}"
    # A shared rule is judged across all atlases, and this one's names may have nothing to do with it.
    if rule.origin.shared or _mirror_advice(rule):
        return message
    for key, glob in asked.items():
        if hint := hints.did_you_mean(glob, key, partial(_names_if_none_matches, drafts, key, glob)):
            return message + hint
    return message


def _names_if_none_matches(drafts: Drafts, key: str, glob: str) -> list[str]:
    names = sorted({getattr(draft, key) for draft in drafts.current.values()})
    return [] if any(matches(glob, name) for name in names) else names


def _mirror_advice(rule: SequenceRule) -> str:
    """For a rule whose `orientation` leaves out the side that it mirrors, and so can never mirror."""
    if not (rule.mirror and rule.orientation) or rule.orientations:
        return ""
    sides = list(rule.mirror.values())
    if any(matches(normal_orientation(rule.orientation), normal_orientation(side)) for side in sides):
        return ""
    return (
        "; with mirror, orientation is the side to mirror from, not the side to make: "
        f'write orientation = "{sides[0]}"'
    )


def _make_from_frames(drafts: Drafts, rule: SequenceRule, finder: FrameFinder, hints: Hints) -> list[Draft]:
    if rule.set and "*" in rule.set:
        raise AtlasError(
            f"{rule.origin.label}.set: with frames, this names the new sequence's set, so it cannot be a glob"
        )
    folder = rule.origin.folder
    found = finder.find_all(rule.frames, folder)
    frames = [frame for _, its_frames in found for frame in its_frames]
    if rule.origin.shared and not frames:
        return []  # it is meant for another atlas
    names = partial(finder.names_in, folder)
    missing = list(dict.fromkeys(glob for glob, its_frames in found if not its_frames))
    problems = [
        f"no frame is named {glob}"
        + (_RANGE_ADVICE if "{" in glob else hints.did_you_mean(glob, f"frames in {folder}", names))
        for glob in missing[:_MAX_MISSING]
    ]
    if len(missing) > _MAX_MISSING:
        problems.append(f"{len(missing) - _MAX_MISSING:,} more of its names match no frame")
    raise_all(f"{rule.origin.label}.frames: {problem}" for problem in problems)
    orientation = normal_orientation(rule.orientation or DEFAULT)
    draft = Draft(set_from(rule.set, rule.origin), _new_animation(rule), orientation, Timeline(frames=frames))
    draft.is_made_by_rule = True
    return [drafts.add(draft)]


def _make_from_animation(drafts: Drafts, rule: SequenceRule, hints: Hints) -> list[Draft]:
    if not rule.animation:
        raise AtlasError(f"{rule.origin.label}: with from, animation must name the new animation")
    parents = drafts.select(rule, rule.made_from)
    if not parents and not rule.origin.shared and drafts.select(rule, None):
        hint = hints.did_you_mean(str(rule.made_from), "from", partial(_all_animations, drafts))
        raise AtlasError(
            f"{rule.origin.label}.from: the chosen sets have no animation '{rule.made_from}'{hint}"
        )
    if len({(parent.set, parent.orientation) for parent in parents}) < len(parents):
        raise AtlasError(
            f"{rule.origin.label}.from: '{rule.made_from}' matches several animations of one set"
        )
    made: dict[Draft, Draft] = {}
    for parent in sorted(parents, key=lambda parent: parent.mirror_of is not None):
        animation = _new_animation(rule)
        existing = drafts.current.get(parent.key._replace(animation=animation.casefold()))
        if existing and existing is not parent and not existing.is_made_by_rule:
            continue  # as with a mirror, what the artist drew is kept
        # The copy of a mirror is the mirror of the original's copy, so that the rule's points are mirrored.
        if parent.mirror_of in made:
            draft = made[parent.mirror_of].mirrored(parent.orientation)
        else:
            draft = parent.copied(animation)
        draft.is_made_by_rule = True
        made[parent] = drafts.add(draft)
    return list(made.values())


def _all_animations(drafts: Drafts) -> list[str]:
    return sorted({name for names in drafts.animations.values() for name in names.values()})


def _new_animation(rule: SequenceRule) -> str:
    if rule.animation and has_wildcards(rule.animation.replace("[", "")):
        raise AtlasError(
            f"{rule.origin.label}.animation: this names the new animation, so it cannot be a glob"
        )
    return rule.animation or DEFAULT


def _split_among_orientations(drafts: Drafts, whole: Draft, rule: SequenceRule) -> list[Draft]:
    drafts.remove(whole)
    parts = []
    for index, orientation in enumerate(rule.orientations):
        part = whole.part(index, normal_orientation(orientation), rule)
        if part.key in drafts.current:
            raise AtlasError(
                f"{rule.origin.label}.orientations: there is a {part.label} already; "
                'select only the frames to split, with orientation = "Default"'
            )
        parts.append(drafts.add(part))
    parts[0].warnings = whole.warnings
    return parts


def _mirror(drafts: Drafts, chosen: list[Draft], rule: SequenceRule) -> bool:
    """Returns whether there was anything to mirror, even if the art has the other side already."""
    by_orientation: dict[str, list[Draft]] = {}
    for draft in chosen:
        by_orientation.setdefault(draft.orientation.casefold(), []).append(draft)
    found = False
    for orientation, side in rule.mirror.items():
        for original in by_orientation.get(normal_orientation(side).casefold(), ()):
            found = True
            mirror = original.mirrored(normal_orientation(orientation))
            if mirror.key not in drafts.current:
                drafts.add(mirror)
    return found
