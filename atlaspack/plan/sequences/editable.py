"""Tracing each sequence back to the frames that a rule's per-frame lists count."""

from atlaspack.config.rules import SequenceRule
from atlaspack.plan.sequences.drafts import Draft
from atlaspack.plan.sequences.timeline import playing_order
from atlaspack.records import EditableSequence, Parent, SequenceKey


def editable_sequences(drafts: list[Draft], default_ms: float) -> dict[SequenceKey, EditableSequence]:
    keys = {draft: (draft.set, draft.animation, draft.orientation) for draft in drafts}
    return {
        key: EditableSequence(
            frames=[frame._replace(duration=frame.duration or default_ms) for frame in draft.timeline.frames],
            played=playing_order(draft.timeline, draft.label),
            parent=_parent(draft, keys),
            files=draft.files,
        )
        for draft, key in keys.items()
    }


def _parent(draft: Draft, keys: dict[Draft, SequenceKey]) -> Parent | None:
    """The nearest ancestor that is in the atlas: one that a rule has split or replaced cannot be selected."""
    frames, is_mirrored = list(range(len(draft.timeline.frames))), False
    replaced: set[str] = set()
    while draft.parent:
        replaced.update(key for rule in draft.rules for key in _per_frame_keys(rule))
        is_mirrored ^= draft.mirror_of is not None
        if draft.positions_in_parent is not None:
            frames = [draft.positions_in_parent[position] for position in frames]
        draft = draft.parent
        if draft in keys:
            return Parent(key=keys[draft], frames=frames, is_mirrored=is_mirrored, replaced=sorted(replaced))
    return None


def _per_frame_keys(rule: SequenceRule) -> list[str]:
    named = {"points": rule.points, "boxes": rule.boxes, "events": rule.events}
    return [
        *(key for key, value in (("anchor", rule.anchor), ("duration", rule.duration)) if value),
        *(f"{key}.{name}" for key, names in named.items() for name in names),
    ]
