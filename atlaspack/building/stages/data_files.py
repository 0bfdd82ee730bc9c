"""The data files that `frames_from` names. They are inputs, so they are read with the scan."""

import os
from collections.abc import Iterator
from pathlib import Path

from atlaspack.config.rules import parse_rules
from atlaspack.errors import AtlasError, collecting
from atlaspack.packed.metadata import read_atlas
from atlaspack.packed.records import PackedAtlas
from atlaspack.packed.sheet_data import sheet_data
from atlaspack.plan.files.rules import CUTTING_KEYS, MergedRules, rules_for_files
from atlaspack.records import InputFile
from atlaspack.scan.sources import Scan
from atlaspack.util.files import file_key
from atlaspack.util.text import some


def with_sheet_data(scan: Scan, source: Path) -> Scan:
    names = [[one.file.name] for one in scan.sources]
    merged, _ = rules_for_files(names, parse_rules(scan.rules).files, ())
    sources = list(scan.sources)
    atlases: dict[Path, PackedAtlas] = {}
    with collecting() as attempt:
        for index, (one, rules) in enumerate(zip(scan.sources, merged, strict=True)):
            if written := rules.values.get("frames_from"):
                with attempt():
                    path = _data_file(one.file, rules, source)
                    if path not in atlases:  # it is read once, however many pages it has
                        atlases[path] = read_atlas(path, None)
                    sources[index] = one._replace(data=sheet_data(atlases[path], one.file, "*" in written))
    whole = [
        name
        for (name,), rules in zip(names, merged, strict=True)
        if name in scan.beside and rules.values.keys().isdisjoint(CUTTING_KEYS)
    ]
    cut = {file_key(one.file.path) for one in sources if one.data}
    notes = [note for path, atlas in atlases.items() for note in _notes(path, atlas, cut)]
    if whole:
        notes.append(
            f"a sheet with a data file beside it is packed whole ({some(whole)}); `atlaspack init` writes "
            "the frames_from rule that cuts it, and grid = false in a [[files]] rule keeps it whole"
        )
    return scan._replace(
        sources=sources,
        data_files=[file for atlas in atlases.values() for file in atlas.files],
        notes=scan.notes + notes,
    )


def _data_file(sheet: InputFile, rules: MergedRules, source: Path) -> Path:
    """Beside the sheet, or else where the rule's `match` starts."""
    rule = next(rule for rule in reversed(rules.matching) if "frames_from" in rule.values)
    written = rule.values["frames_from"].replace("\\", "/")
    name = written.replace("*", Path(sheet.path).stem)
    places = (Path(sheet.path).parent / name, source / rule.origin.folder / name)
    path = Path(os.path.normpath(next(filter(os.path.isfile, places), places[0])))
    if not Path(os.path.abspath(path)).is_relative_to(os.path.abspath(source)):
        raise AtlasError(
            f"{rule.origin.label}.frames_from: {path} is outside SOURCE; put it beside its sheet"
        )
    if not os.path.isfile(path):
        raise AtlasError(
            f"{sheet.path}: its data file {path} is missing; put it there, or change {rule.origin.label}"
        )
    return path


def _notes(path: Path, atlas: PackedAtlas, cut: set[str]) -> Iterator[str]:
    if others := [page.file.name for page in atlas.pages if file_key(page.file) not in cut]:
        yield f"{path} also has frames on {some(others)}; to pack them, add that to the rule's match"
    if atlas.left_out:
        yield f"left out: {some(list(dict.fromkeys(atlas.left_out)))}"
