"""Tracing each sequence back to the frames that a rule's per-frame lists count."""

from atlaspack.plan.drafts import Draft, Material, playing_order
from atlaspack.plan.sequence_rules import Drafts
from atlaspack.records import BaseFrame, Basis


def bases_of(drafts: Drafts, materials: dict[Draft, Material]) -> dict[tuple[str, str, str], Basis]:
    return {
        (draft.set, draft.animation, draft.orientation): Basis(
            [
                BaseFrame(size=c.picture.size, marks=c.marks, painted=c.painted)
                for c in materials[draft].cells
            ],
            playing_order(materials[draft], draft.label),
            draft.original.orientation if draft.original else None,
            drafts.files_of(draft),
        )
        for draft in drafts.live.values()
    }
