"""Frame names to paths inside the output folder. A name must be valid on every system."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from atlaspack.errors import AtlasError, raise_all
from atlaspack.util.text import nfc, some

_LONGEST_PART = 255  # bytes
_LONGEST_NAME = 1024
_NAME_PROBLEMS = {
    "is an absolute path": re.compile(r"\A(/|[A-Za-z]:)"),
    "leads out of its folder with '..'": re.compile(r"(\A|/)\.\.(/|\Z)"),
    "has a backslash, which Windows takes for a folder": re.compile(r"\\"),
    "has a character that Windows forbids": re.compile(r'[<>:"|?*\x00-\x1f\ud800-\udfff]'),
    "has an empty part": re.compile(r"(\A|/)(/|\Z)"),
    "has a folder that ends in a dot or a space": re.compile(r"[. ]/"),
    "is that of a Windows device": re.compile(
        r"(\A|/)(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[1-9¹²³]) *([./]|\Z)", re.IGNORECASE
    ),
}


def destinations(names: list[str], out: Path, *, force: bool, inputs: Iterable[Path]) -> dict[str, Path]:
    """The path for each name. Raises one error for all the names that cannot be written safely."""
    faults = {name: fault for name in names if (fault := _fault(name))}
    valid = [name for name in names if name not in faults]
    paths = {name: out / _file_name(name) for name in valid}
    # Links are followed first, because two names can meet through one.
    real = {name: Path(os.path.realpath(path)) for name, path in paths.items()}
    raise_all(
        [
            *(
                f"{name!r}: this frame's name {fault}; change it in the atlas"
                for name, fault in faults.items()
            ),
            *_clashes(valid, real),
            *_obstacles(paths, real, Path(os.path.realpath(out)), inputs),
        ]
    )
    if not force and (taken := [str(path) for path in paths.values() if os.path.lexists(path)]):
        raise AtlasError(f"{some(taken, 10)}: already there; use --force to replace, or another folder")
    return paths


def _file_name(name: str) -> str:
    return name if name.lower().endswith(".png") else f"{name}.png"


def _fault(name: str) -> str | None:
    for fault, pattern in _NAME_PROBLEMS.items():
        if pattern.search(name):
            return fault
    try:
        encoded = os.fsencode(_file_name(name))
    except UnicodeEncodeError:
        return "cannot be spelled in the encoding of this system's locale"
    if len(encoded) > _LONGEST_NAME or max(map(len, encoded.split(b"/"))) > _LONGEST_PART:
        return f"is longer than {_LONGEST_NAME:,} bytes, or has a part longer than {_LONGEST_PART}"
    return None


def _folded(path: Path) -> str:
    """Equal for the paths that Windows or macOS take for the same file."""
    return nfc(str(path)).casefold()


def _clashes(names: list[str], real: Mapping[str, Path]) -> Iterator[str]:
    owners: dict[str, str] = {}
    for name in names:
        if (folded := _folded(real[name])) in owners:
            yield f"{owners[folded]!r} and {name!r} are one file on some systems; change one in the atlas"
        owners[folded] = name
    for folder, name in {path.parent: name for name, path in real.items()}.items():
        for above in (folder, *folder.parents):
            if owner := owners.get(_folded(above)):
                yield f"{owner!r} would be a file, and {name!r} needs it as a folder; change one in the atlas"


def _obstacles(
    paths: Mapping[str, Path], real: Mapping[str, Path], root: Path, inputs: Iterable[Path]
) -> Iterator[str]:
    """What is on the disk already, and stands in the way even with --force."""
    being_read = {_folded(Path(os.path.realpath(path))) for path in inputs if os.path.exists(path)}
    for name, path in paths.items():
        if not real[name].is_relative_to(root):
            yield f"{path}: a link leads from here out of the output folder; remove it, or use another folder"
        elif _folded(real[name]) in being_read:
            yield f"{path}: a frame would replace this file of the atlas; use another folder"
        elif os.path.isdir(path):
            yield f"{path}: a frame goes here, and this is a folder; move it, or use another folder"
    for folder in dict.fromkeys(path.parent for path in paths.values()):
        for above in (folder, *folder.parents):
            if os.path.lexists(above) and not os.path.isdir(above):
                yield f"{above}: frames go below this, but it is not a folder; move it, or use another folder"
