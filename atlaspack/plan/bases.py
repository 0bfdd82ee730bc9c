"""Tracing each sequence back to the frames that a rule's per-frame lists count."""

from typing import cast

from atlaspack.plan.cells import Cell
from atlaspack.plan.drafts import Draft, Material, played
from atlaspack.plan.sequence_rules import Drafts
from atlaspack.records import BaseFrame, Basis


def bases_of(drafts: Drafts, materials: dict[Draft, Material]) -> dict[tuple[str, str, str], Basis]:
    return {
        (draft.set, draft.animation, draft.orientation): Basis(
            [BaseFrame(c.picture.size, c.anchor, c.points, c.marked) for c in materials[draft].cells],
            _positions(materials[draft], draft.label),
            draft.original.orientation if draft.original else None,
            drafts.files_of(draft),
        )
        for draft in drafts.live.values()
    }


def _positions(material: Material, label: str) -> list[int]:
    # Playing only rearranges the cells, so their positions can stand in for them.
    positions = cast(list[Cell], list(range(len(material.cells))))
    return cast(list[int], played(material._replace(cells=positions), label))
