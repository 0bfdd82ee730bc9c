"""The rules for sheets that have their data file beside them."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from atlaspack.errors import AtlasError
from atlaspack.packed.metadata import read_atlas
from atlaspack.packed.sheet_data import sheet_data
from atlaspack.records import InputFile
from atlaspack.tools.init.globs import Tree, folder_of, globs_for
from atlaspack.tools.init.rule_text import Rule
from atlaspack.tools.toml_text import toml_value
from atlaspack.util.files import file_key
from atlaspack.util.globs import glob_for
from atlaspack.util.text import counted


class Described(NamedTuple):
    data_file: str
    frames: int
    goes_by_name: bool  # the data file is named like this sheet, its only page
    is_misnamed: bool  # the data file calls the sheet something else


def described_sheets(beside: Mapping[str, str], files: Mapping[str, InputFile]) -> dict[str, Described]:
    """Of those `files`. A data file that cannot be used gives no rule."""
    by_key = {file_key(file.path): file for file in files.values()} if beside else {}
    found: dict[str, Described] = {}
    for name, path in beside.items():
        try:
            atlas = read_atlas(Path(path), None)
            is_alone = len(atlas.pages) == 1
            for page in atlas.pages:
                file = by_key.get(file_key(page.file))
                if file and folder_of(file.name) == folder_of(name):
                    frames = len(sheet_data(atlas, file, goes_by_name=is_alone).frames)
                    goes_by_name = is_alone and file.name == name
                    one = Described(Path(path).name, frames, goes_by_name, bool(page.in_place_of))
                    found.setdefault(file.name, one)
        except AtlasError:
            continue
    return found


def data_file_rules(sheets: dict[str, Described], tree: Tree) -> Iterator[Rule]:
    groups: dict[str, list[str]] = {}
    for name, one in sheets.items():
        written = f"*{Path(one.data_file).suffix}" if one.goes_by_name else one.data_file
        groups.setdefault(written, []).append(name)
    for written, names in groups.items():
        first = sheets[names[0]]
        # A rule for one data file must not take the art that is added later.
        is_shared = len(names) > 1 and first.goes_by_name
        yield Rule(
            remark=f"A data file lists the frames of {counted(len(names), 'sheet')}.",
            example=f"{toml_value(names[0])} has {counted(first.frames, 'frame')}.",
            match=globs_for(names, tree) if is_shared else list(map(glob_for, names)),
            values={"frames_from": written if is_shared or first.is_misnamed else first.data_file},
            is_sure=True,
        )
