"""Frame names to file names that are valid and distinct on every system, and that a build packs."""

import os
import re

from atlaspack.errors import raise_all
from atlaspack.scan.walk import is_skipped
from atlaspack.util.globs import folders_of
from atlaspack.util.numbering import distinct
from atlaspack.util.text import folded

_LONGEST_PART = 255  # bytes
_LONGEST_NAME = 1024
_ROOM = 32  # that a shortened name leaves for a number, a companion's suffix and the extension
_LEADS_OUT = {
    # A letter, a colon and a number is how Aseprite names the frames of a tag, and not a drive.
    "is an absolute path": re.compile(r"\A([/\\]|[A-Za-z]:(?![0-9]+(\.png)?\Z))"),
    "leads out of its folder with '..'": re.compile(r"(\A|[/\\])\.\.([/\\]|\Z)"),
}
_FORBIDDEN = re.compile(r'[<>:"|?*\x00-\x1f\ud800-\udfff]')
_MARKER_LAYER = re.compile(r"\.(?=points\.png\Z)", re.IGNORECASE)
_DEVICE = re.compile(r"\A(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[1-9¹²³])(?= *(\.|\Z))", re.IGNORECASE)


def usual_file_name(name: str) -> str:
    return name if name.lower().endswith(".png") else f"{name}.png"


def file_names(names: list[str]) -> list[str]:
    """A path below the output folder for each name. Raises one error for all that lead out of it."""
    raise_all(
        f"{name!r}: this frame's name {fault}; change it in the atlas"
        for name in names
        for fault, pattern in _LEADS_OUT.items()
        if pattern.search(name)
    )
    files = [_valid(usual_file_name(re.sub(r"(\A|[/\\])\Z", r"\1_", name))) for name in names]
    folders = {folded(above[:-1]) for file in files for above in folders_of(file)}
    # A name that needed no change has the first claim to its file.
    in_turn = sorted(range(len(names)), key=lambda index: files[index] != usual_file_name(names[index]))
    numbered = distinct([files[index] for index in in_turn], _numbered, folded, reserved=folders)
    return [file for _, file in sorted(zip(in_turn, numbered, strict=True))]


def _numbered(file: str, number: int) -> str:
    return f"{_shortened(file[: -len('.png')])}_{number}.png"


def is_valid(file: str) -> bool:
    return _valid(file) == file


def _valid(file: str) -> str:
    *folders, last = (_valid_part(part) for part in re.split(r"[/\\]", file) if part not in ("", "."))
    parts = [*(re.sub(r"[. ]\Z", "_", folder) for folder in folders), last]
    file = "/".join(parts)
    if _length(file) <= _LONGEST_NAME and max(map(_length, parts)) <= _LONGEST_PART:
        return file
    stem = "/".join(_cut(part, _LONGEST_PART - _ROOM) for part in file[: -len(".png")].split("/"))
    return f"{_shortened(stem)}.png"


def _valid_part(part: str) -> str:
    part = _DEVICE.sub(r"\g<0>_", _FORBIDDEN.sub("_", _MARKER_LAYER.sub("_", part)))
    part = f"_{part}" if is_skipped(part) else part
    return part if part.isascii() else "".join(letter if _can_be_spelled(letter) else "_" for letter in part)


def _can_be_spelled(letter: str) -> bool:
    try:
        os.fsencode(letter)  # in the encoding of this system's locale
    except UnicodeEncodeError:
        return False
    return True


def _shortened(stem: str) -> str:
    folder, slash, last = _cut(stem, _LONGEST_NAME - _ROOM).rpartition("/")
    return folder + slash + _cut(last, _LONGEST_PART - _ROOM)


def _cut(text: str, limit: int) -> str:
    """The start of a text that is too long. It ends in "_", which is valid whatever came before."""
    if _length(text) <= limit:
        return text
    text = text[:limit]
    while (excess := _length(text) + 1 - limit) > 0:
        text = text[: -max(1, excess // 4)]
    return f"{text}_"


def _length(text: str) -> int:
    return len(os.fsencode(text))
