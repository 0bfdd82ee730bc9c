"""The paths inside the output folder, and what on the disk stands in their way."""

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from atlaspack.errors import AtlasError, raise_all
from atlaspack.util.text import folded, some


def check_destinations(files: list[str], out: Path, *, force: bool, inputs: Iterable[Path]) -> None:
    """Raises one error for all the files that cannot be written safely."""
    paths = {file: out / file for file in files}
    # Links are followed first, because two names can meet through one.
    real = {file: Path(os.path.realpath(path)) for file, path in paths.items()}
    raise_all([*_clashes(real), *_obstacles(paths, real, Path(os.path.realpath(out)), inputs)])
    if not force and (taken := [str(path) for path in paths.values() if os.path.lexists(path)]):
        raise AtlasError(f"{some(taken, 10)}: already there; use --force to replace, or another folder")


def _clashes(real: Mapping[str, Path]) -> Iterator[str]:
    way_out = "remove the link, or use another folder"
    owners: dict[str, str] = {}
    for file, path in real.items():
        if (owner := owners.setdefault(folded(path), file)) != file:
            yield f"a link makes one file of {owner!r} and {file!r}; {way_out}"
    for folder, file in {path.parent: file for file, path in real.items()}.items():
        for above in (folder, *folder.parents):
            if owner := owners.get(folded(above), ""):
                yield f"through a link, {file!r} needs the file {owner!r} as a folder; {way_out}"


def _obstacles(
    paths: Mapping[str, Path], real: Mapping[str, Path], root: Path, inputs: Iterable[Path]
) -> Iterator[str]:
    """What is on the disk already, and stands in the way even with --force."""
    being_read = {folded(Path(os.path.realpath(path))) for path in inputs if os.path.exists(path)}
    for name, path in paths.items():
        if not real[name].is_relative_to(root):
            yield f"{path}: a link leads from here out of the output folder; remove it, or use another folder"
        elif folded(real[name]) in being_read:
            yield f"{path}: a frame would replace this file of the atlas; use another folder"
        elif os.path.isdir(path):
            yield f"{path}: a frame goes here, and this is a folder; move it, or use another folder"
    for folder in dict.fromkeys(path.parent for path in paths.values()):
        for above in (folder, *folder.parents):
            if os.path.lexists(above) and not os.path.isdir(above):
                yield f"{above}: frames go below this, but it is not a folder; move it, or use another folder"
