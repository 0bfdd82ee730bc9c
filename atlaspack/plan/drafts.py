"""Sequences in the making: grouped from the runs, and resolved once every rule has had its say."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from atlaspack.config.rules import SequenceRule
from atlaspack.errors import MAX_FRAMES, AtlasError, AtlasWarning
from atlaspack.plan.cells import Cell, with_marks
from atlaspack.plan.read_files import Run
from atlaspack.records import DEFAULT
from atlaspack.util.text import natural_key, some

Key = tuple[str, str, str]  # set, animation in folded case, orientation


class Material(NamedTuple):
    """A sequence's frames, and what is still to be done with them."""

    cells: list[Cell]
    order: tuple[int, ...] | None = None
    order_label: str = ""
    reverse: bool = False
    play: str = "loop"
    next: str | None = None
    next_label: str = ""


class Draft:
    """The one mutable thing in the plan: rules pile up on it.

    A draft that comes from another takes that one as it is in the end, so a later rule for `right` also
    reaches the `left` that was mirrored from it.
    """

    __slots__ = (
        "allow",
        "animation",
        "is_made",
        "orientation",
        "original",
        "rules",
        "set",
        "take",
        "warnings",
    )

    def __init__(self, names: Key, take: "Callable[[dict[Draft, Material]], Material]") -> None:
        self.set, self.animation, self.orientation = names
        self.take = take  # its frames, given the drafts that are older
        self.rules: list[SequenceRule] = []
        self.original: Draft | None = None  # of a mirror
        self.is_made = False  # by `from` or `frames`
        self.allow: frozenset[str] = frozenset()
        self.warnings: list[AtlasWarning] = []

    @property
    def key(self) -> Key:
        return self.set, self.animation.casefold(), self.orientation

    @property
    def label(self) -> str:
        parts = (self.set, self.animation, self.orientation)
        return "/".join(part for part in parts if part != DEFAULT) or DEFAULT


def drafts_from(runs: list[Run]) -> list[Draft]:
    groups: dict[Key, list[Run]] = {}
    spellings: dict[tuple[str, str], str] = {}
    for run in runs:
        set_name, animation, orientation, _ = run.reading
        groups.setdefault((set_name, animation.casefold(), orientation), []).append(run)
    return [
        _draft(
            (set_name, spellings.setdefault((set_name, folded), group[0].reading.animation), facing), group
        )
        for (set_name, folded, facing), group in groups.items()
    ]


def resolve(draft: Draft, older: dict[Draft, Material], rules: list[SequenceRule]) -> Material:
    material = draft.take(older)
    for rule in rules:
        cells = with_marks(material.cells, rule, draft.label)
        if rule.duration:
            durations = rule.duration.spread(len(cells), rule.origin, draft.label)
            cells = [cell._replace(duration=ms) for cell, ms in zip(cells, durations, strict=True)]
        material = material._replace(cells=cells)
        if rule.order:
            material = material._replace(order=rule.order, order_label=rule.origin.label)
        if rule.reverse is not None:
            material = material._replace(reverse=rule.reverse)
        if rule.play:
            following = material.next if rule.play == "pingpong" else None
            material = material._replace(play=rule.play, next=following)
        if rule.next:
            material = material._replace(next=rule.next, next_label=rule.origin.label)
    return material


def played(material: Material, label: str) -> list[Cell]:
    return [material.cells[position] for position in playing_order(material, label)]


def playing_order(material: Material, label: str) -> list[int]:
    """The cells' positions as they play: after `order`, `reverse` and ping-pong."""
    count = len(material.cells)
    if material.order and max(material.order) >= count:
        raise AtlasError(
            f"{material.order_label}.order: there is no frame {max(material.order)}; "
            f"{label} has frames 0 to {count - 1}"
        )
    positions = list(material.order or range(count))
    if material.reverse:
        positions.reverse()
    if material.play == "pingpong":
        positions += positions[-2:0:-1]
    if len(positions) > MAX_FRAMES:
        raise AtlasError(f"{label} plays {len(positions):,} frames, but the limit is {MAX_FRAMES:,}")
    return positions


def _draft(names: Key, runs: list[Run]) -> Draft:
    if len(runs) > 1:
        runs.sort(key=_number)
    doubled = [(a, b) for a, b in pairwise(runs) if a.reading.number == b.reading.number]
    if doubled:
        runs.sort(key=lambda run: (_number(run), natural_key(_name(run))))
    cells = [cell for run in runs for cell in run.cells]
    material = Material(cells) if runs[-1].loops else Material(cells, play="once")
    draft = Draft(names, lambda _: material)
    draft.allow = frozenset().union(*[run.allow for run in runs])
    for first, second in doubled:
        number = "no number" if first.reading.number is None else f"the number {first.reading.number}"
        message = f"{_name(first)} and {_name(second)} both have {number} in {draft.label}; both are kept"
        draft.warnings.append(AtlasWarning("duplicate-number", message))
    if other := next((run for run in runs if run.reading.animation != draft.animation), None):
        message = f"{_name(other)} spells '{draft.animation}' as '{other.reading.animation}'; they are one"
        draft.warnings.append(AtlasWarning("case", message))
    if len(runs) > 2 and (holes := _holes(runs)):
        draft.warnings.append(AtlasWarning("hole", f"{draft.label} has no frame {some(holes)}"))
    return draft


def _holes(runs: list[Run]) -> list[str]:
    """What is missing from a run that mostly counts by one. 10, 20, 30 has no holes."""
    numbers = sorted({run.reading.number for run in runs if run.reading.number is not None})
    gaps = [(low + 1, high - 1) for low, high in pairwise(numbers) if high - low > 1]
    if 2 * len(gaps) > len(numbers) - 1:
        return []
    return [str(first) if first == last else f"{first} to {last}" for first, last in gaps]


def _number(run: Run) -> int:
    return -1 if run.reading.number is None else run.reading.number


def _name(run: Run) -> str:
    return run.cells[0].picture.name
