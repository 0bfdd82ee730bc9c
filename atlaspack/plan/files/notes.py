"""What the files hold and the atlas does not use, and what rules name and the files do not hold."""

from collections.abc import Callable, Iterable, Iterator

from atlaspack.config.rules import FileRule
from atlaspack.config.settings import Settings
from atlaspack.errors import AtlasWarning
from atlaspack.imaging.readers import Header
from atlaspack.plan.files.opened import OpenedFile
from atlaspack.plan.files.rules import CUTTING_KEYS
from atlaspack.plan.files.slices import anchor_name, has_unused_slices
from atlaspack.plan.sheets.names import cell_in_name
from atlaspack.util.globs import matches
from atlaspack.util.text import did_you_mean, nfc, some

# For each key, the word for what it names, and the names of those in a file.
_NAMED_BY_KEY: dict[str, tuple[str, Callable[[Header], Iterable[str]]]] = {
    "layers": ("layer", lambda header: (layer.path for layer in header.layers)),
    "skip_layers": ("layer", lambda header: (layer.path for layer in header.layers)),
    "tags": ("tag", lambda header: (tag.name for tag in header.tags)),
    "anchor_slice": ("slice", lambda header: (one.name for one in header.slices)),
}
_NAMES_TO_SHOW = 12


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
    if whole := list(filter(_may_be_a_sheet, files)):
        yield (
            f"a picture that may be a sheet is packed whole ({_names(whole)}); `atlaspack init` finds its "
            "cells, and grid = false in a [[files]] rule keeps it whole"
        )


def _may_be_a_sheet(file: OpenedFile) -> bool:
    """From its size and name alone. A beam or a pole is long too, so an upright one must be of squares."""
    w, h, name = file.header.width, file.header.height, file.source.file.name
    is_long = (w >= 3 * h >= 48 and (w % h == 0 or w >= 5 * h)) or (h >= 4 * w >= 64 and h % w == 0)
    if not (is_long or ("x" in name and cell_in_name(name, file.header.size))):
        return False
    return file.is_plain and not any(key in file.rules.values for key in CUTTING_KEYS)


def _has_a_pivot_but_no_anchor(file: OpenedFile) -> bool:
    first, *others = file.header.slices
    if others or file.has_slice_frames or file.source.marker or anchor_name(file.header, file.rules.values):
        return False
    return any(key.pivot for key in first.keys) and not any(rule.anchor for rule in file.rules.matching)


def _names(files: list[OpenedFile]) -> str:
    return some(list(dict.fromkeys(file.source.file.name for file in files)))


def unmatched_names(files: list[OpenedFile], rules: list[FileRule]) -> Iterator[AtlasWarning]:
    """A rule may be for many files, so a name need only be in one of them."""
    naming_rules = [rule for rule in rules if not rule.values.keys().isdisjoint(_NAMED_BY_KEY)]
    files_of: dict[str, list[OpenedFile]] = {}
    for file in files if naming_rules else ():
        for rule in file.rules.matching:
            files_of.setdefault(rule.origin.label, []).append(file)
    for rule in naming_rules:
        if its_files := files_of.get(rule.origin.label):
            for problem in _problems(rule, its_files):
                yield from rule.origin.unmatched(problem)


def _names_in(file: OpenedFile, key: str) -> Iterable[str]:
    if key == "tags" and file.source.data:
        return (sequence.label for sequence in file.source.data.sequences)
    return _NAMED_BY_KEY[key][1](file.header)


def _problems(rule: FileRule, files: list[OpenedFile]) -> Iterator[str]:
    for key, (word, _) in _NAMED_BY_KEY.items():
        if globs := rule.values.get(key):
            names = list(dict.fromkeys(nfc(name) for file in files for name in _names_in(file, key)))
            for glob in globs:
                if not any(matches(glob, name) for name in names):
                    where = _names(files)
                    known = f"; the {word}s are {some(names, _NAMES_TO_SHOW)}" if names else ""
                    yield f"{key} '{glob}' matches no {word} in {where}{did_you_mean(glob, names) or known}"
