"""Sequences that rules may still change, and the ways to make one from another."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any, NamedTuple

from atlaspack.config.rules import SequenceRule
from atlaspack.errors import AtlasError, AtlasWarning
from atlaspack.plan.records import mirrored
from atlaspack.plan.sequences.timeline import Timeline, playing_order, with_playback, with_rules
from atlaspack.records import sequence_label

# The keys of which a later rule's value replaces an earlier one's.
_REPLACED_KEYS = ("duration", "anchor", "outline", "next", "play", "repeat", "order", "reverse")
_NAMED_KEYS = ("points", "boxes", "events", "data")  # these do so name by name


class DraftKey(NamedTuple):
    set: str
    animation: str  # in folded case
    orientation: str


class Draft:
    """A sequence that collects rules, and is resolved once all of them are known.

    A draft that is made from another starts from its parent's final frames, so a later rule for `right`
    also reaches the `left` that was mirrored from it.
    """

    # `resolve` sets these two.
    before_rules: Timeline
    timeline: Timeline

    def __init__(
        self,
        set_name: str,
        animation: str,
        orientation: str,
        start: Timeline | Callable[[], Timeline],
        parent: "Draft | None" = None,
    ) -> None:
        """With a parent, `start` is a function, which is called once the parent is resolved."""
        self.set, self.animation, self.orientation = set_name, animation, orientation
        self.key = DraftKey(set=set_name, animation=animation.casefold(), orientation=orientation)
        self.parent = parent
        self.positions_in_parent: Sequence[int] | None = None  # once resolved, if not simply all of them
        self.mirror_of: Draft | None = None
        self.is_made_by_rule = False  # by `from` or `frames`
        self.allow: frozenset[str] = frozenset()
        self.warnings: list[AtlasWarning] = []
        self.rules: list[SequenceRule] = []
        self.files: list[str] = []  # a folder's rules apply only if all of them lie below it
        if parent:
            self.files = parent.files
        elif isinstance(start, Timeline):
            self.files = [frame.file_name for frame in start.frames]
        self._start = start

    @property
    def label(self) -> str:
        return sequence_label((self.set, self.animation, self.orientation))

    def add_rule(self, rule: SequenceRule, *, through_original: bool) -> None:
        """A rule that also selects a mirror's original is not applied twice, which would undo the mirroring.

        It only cancels what earlier rules gave the mirror itself for the same keys.
        """
        self.allow = self.allow.union(rule.origin.allow)
        if through_original:
            self.rules = [_without_keys_of(rule, earlier) for earlier in self.rules]
        else:
            self.rules.append(rule)

    def resolve(self) -> None:
        """The parent must have been resolved. Nothing recurses, so a chain of drafts may have any length."""
        self.before_rules = self._start if isinstance(self._start, Timeline) else self._start()
        self.timeline = self.before_rules
        if self.rules:
            self.timeline = with_rules(self.before_rules, self.rules, self.label)

    def copied(self, animation: str) -> "Draft":
        """It keeps the playing order of this moment, so that a later `pingpong` for both acts on it once."""
        rules_so_far = list(self.rules)

        def start() -> Timeline:
            as_it_was = reduce(with_playback, rules_so_far, self.before_rules)
            positions = copy.positions_in_parent = playing_order(as_it_was, self.label)
            return Timeline(frames=[self.timeline.frames[at] for at in positions], data=self.timeline.data)

        copy = Draft(self.set, animation, self.orientation, start, parent=self)
        return copy

    def mirrored(self, orientation: str) -> "Draft":
        def start() -> Timeline:
            frames = [mirrored(frame, orientation) for frame in self.timeline.frames]
            return self.timeline._replace(frames=frames)

        mirror = self._facing(orientation, start)
        mirror.mirror_of = self
        return mirror

    def part(self, index: int, orientation: str, rule: SequenceRule) -> "Draft":
        """One of the equal parts into which the rule's `orientations` splits the frames."""

        def start() -> Timeline:
            frames, count = self.timeline.frames, len(rule.orientations)
            length, left_over = divmod(len(frames), count)
            if left_over:
                raise AtlasError(
                    f"{rule.origin.label}.orientations: the {len(frames)} frames of {self.label} do "
                    f"not divide among {count} orientations; check the frames, or the grid's count"
                )
            part.positions_in_parent = range(index * length, (index + 1) * length)
            return self.timeline._replace(frames=frames[index * length : (index + 1) * length])

        part = self._facing(orientation, start)
        return part

    def _facing(self, orientation: str, start: Callable[[], Timeline]) -> "Draft":
        draft = Draft(self.set, self.animation, orientation, start, parent=self)
        draft.allow, draft.is_made_by_rule = self.allow, self.is_made_by_rule
        return draft


def _without_keys_of(later: SequenceRule, rule: SequenceRule) -> SequenceRule:
    changes: dict[str, Any] = {key: None for key in _REPLACED_KEYS if getattr(later, key) is not None}
    if later.play in ("loop", "once"):
        changes["next"] = None
    for key in _NAMED_KEYS:
        changes[key] = {
            name: at for name, at in getattr(rule, key).items() if name not in getattr(later, key)
        }
    return rule._replace(**changes)
