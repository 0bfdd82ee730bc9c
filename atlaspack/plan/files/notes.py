"""Notes about what the files hold and the atlas does not use."""

from collections.abc import Iterator

from atlaspack.config.settings import Settings
from atlaspack.plan.files.opened import OpenedFile
from atlaspack.plan.files.slices import anchor_name, has_unused_slices
from atlaspack.util.text import some


def file_notes(files: list[OpenedFile], settings: Settings) -> Iterator[str]:
    """At most one of each kind. The files' frames must have been read without an error."""
    sliced = [file for file in files if file.header.slices and not file.sheet]
    if unused := [file for file in sliced if has_unused_slices(file.header, file.rules.values)]:
        yield (
            f'slices in {_names(unused)} are not used; in a [[files]] rule, slices = "frames" makes a frame '
            'of each, and slices = "boxes" a box'
        )
    if not settings.anchor and (lone := list(filter(_has_a_pivot_but_no_anchor, sliced))):
        yield (
            f"the only slice in {_names(lone)} gives a point, not the anchor; for the anchor, add "
            f'anchor_slice = "{lone[0].header.slices[0].name}" to a [[files]] rule'
        )
    if gapped := [file for file in files if file.nine_patch and file.nine_patch.has_gaps]:
        yield (
            f"a guide of {_names(gapped)} has gaps, but a nine-slice has one centre, so all from the "
            "guide's first pixel to its last stretches"
        )


def _has_a_pivot_but_no_anchor(file: OpenedFile) -> bool:
    first, *others = file.header.slices
    if others or file.has_slice_frames or file.source.marker or anchor_name(file.header, file.rules.values):
        return False
    return any(key.pivot for key in first.keys) and not any(rule.anchor for rule in file.rules.matching)


def _names(files: list[OpenedFile]) -> str:
    return some(list(dict.fromkeys(file.source.file.name for file in files)))
