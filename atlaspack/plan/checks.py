"""Mistakes that only show when all sequences are known."""

from collections import Counter
from collections.abc import Iterator

from atlaspack.errors import AtlasError, AtlasWarning
from atlaspack.plan.drafts import Draft, Material
from atlaspack.plan.read_files import Run
from atlaspack.plan.sequence_rules import Drafts
from atlaspack.records import DEFAULT, Sequence
from atlaspack.util.text import counted, did_you_mean


def following(draft: Draft, material: Material, drafts: Drafts) -> str | None:
    """The animation that comes next, as its set spells it."""
    if material.next is None:
        return None if material.play == "once" else draft.animation
    folded = material.next.casefold()
    sets = (draft.set, DEFAULT)  # where a runtime looks
    name = next(filter(None, (drafts.spellings.get((set_name, folded)) for set_name in sets)), None)
    if name is None:
        known = sorted(
            spelled for (set_name, _), spelled in drafts.spellings.items() if set_name == draft.set
        )
        hint = did_you_mean(material.next, known) or f"; it has {', '.join(known[:12])}"
        raise AtlasError(f"{material.next_label}.next: the set {draft.set} has no '{material.next}'{hint}")
    facings = (draft.orientation, DEFAULT)
    if draft.orientation != DEFAULT and not any((s, folded, o) in drafts.live for s in sets for o in facings):
        message = f"{draft.label} is followed by {name}, which has no orientation {draft.orientation}"
        draft.warnings.append(AtlasWarning("next", message))
    return name


def lint(
    runs: list[Run], sequences: dict[Draft, Sequence], materials: dict[Draft, Material]
) -> list[AtlasWarning]:
    _compare_frame_counts(list(sequences), materials)
    for draft in sequences:
        if draft.original and any(any(cell.picture.source.companions) for cell in materials[draft].cells):
            message = f"the companions of {draft.label} are mirrored as pictures: a normal's x is not negated"
            draft.warnings.append(AtlasWarning("companion", message))
    warnings = [
        warning for draft in sequences for warning in draft.warnings if warning.code not in draft.allow
    ]
    files = [run.cells[0].picture.source.file.name for run in runs if "case" not in run.allow]
    sets = [draft.set for draft in sequences if "case" not in draft.allow]
    return [*warnings, *_case_twins(files, ""), *_case_twins(sets, "the sets ")]


def _compare_frame_counts(drafts: list[Draft], materials: dict[Draft, Material]) -> None:
    animations: dict[tuple[str, str], list[Draft]] = {}
    for draft in drafts:
        if draft.orientation != DEFAULT:
            animations.setdefault(draft.key[:2], []).append(draft)
    for facings in animations.values():
        counts = [len(materials[draft].cells) for draft in facings]
        if len(set(counts)) > 1:
            tally = Counter(counts)
            usual = max(tally, key=lambda count: (tally[count], count))
            model = facings[counts.index(usual)].orientation
            for draft, count in zip(facings, counts, strict=True):
                if count != usual:
                    message = f"{draft.label} has {counted(count, 'frame')}, but {model} has {usual}"
                    draft.warnings.append(AtlasWarning("frame-count", message))


def _case_twins(names: list[str], what: str) -> Iterator[AtlasWarning]:
    first: dict[str, str] = {}
    for name in dict.fromkeys(names):
        if (twin := first.setdefault(name.casefold(), name)) != name:
            message = (
                f"{what}{twin} and {name} differ only in case, which Windows and macOS do not tell apart"
            )
            yield AtlasWarning("case", message)
