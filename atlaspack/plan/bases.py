"""Tracing each sequence back to the frames that a rule's per-frame lists count."""

from atlaspack.plan.drafts import Draft
from atlaspack.plan.timeline import playing_order
from atlaspack.records import BaseFrame, Basis, SequenceKey


def bases_of(drafts: list[Draft], default_ms: float) -> dict[SequenceKey, Basis]:
    return {
        (draft.set, draft.animation, draft.orientation): Basis(
            frames=[
                BaseFrame(
                    size=frame.frame_source.size,
                    marks=frame.marks,
                    painted=frame.painted,
                    duration=frame.duration or default_ms,
                    events=frame.events,
                )
                for frame in draft.timeline.frames
            ],
            played=playing_order(draft.timeline, draft.label),
            mirror_of=draft.mirror_of.orientation if draft.mirror_of else None,
            files=draft.files,
        )
        for draft in drafts
    }
