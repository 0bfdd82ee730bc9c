"""The text of the atlaspack.toml that unpack writes, and a place for it that costs nobody their own."""

import os
import re
from itertools import chain, count
from pathlib import Path

from atlaspack.config.toml_file import CONFIG_NAME, config_in
from atlaspack.errors import MAX_CONFIG_BYTES, AtlasError
from atlaspack.packed.records import PackedAtlas
from atlaspack.store.commit import write_file
from atlaspack.tools.toml_text import toml_entries, toml_rule, toml_value
from atlaspack.tools.unpack.config.rules import Table, rules_for
from atlaspack.tools.unpack.pictures import Picture
from atlaspack.util.files import digest_of, with_lf

_SEAL = re.compile(rb"(# Written by `atlaspack unpack` from .*) \(([0-9a-f]{16})\)\.\n")
_ABOUT_NAMES = """\
# The atlas lists no animations, so a build reads them from the file names: see `atlaspack list`.
# For numbered files that are not an animation, add a rule like this one:
# [[files]]
# match = "cards/*"
# stills = true"""


def config_text(
    atlas: PackedAtlas, files: dict[str, Picture], companions: list[str], renamed: list[tuple[str, str]]
) -> bytes:
    """Its first line holds a digest of the rest, by which a later run knows that nobody has edited it."""
    blocks = []
    # As few settings as possible, because the file of a folder inside SOURCE may hold only rules.
    settings: Table = {"prefix": ""} if atlas.names_hold_folder else {}
    if companions:
        settings["companions"] = companions
    if settings:
        about = "# If this folder becomes part of a larger SOURCE, move these settings to the project's file."
        blocks.append(f"{about}\n{toml_entries(settings)}")
    if renamed:
        lines = (f"#   {toml_value(name)} is {toml_value(file)}" for name, file in renamed)
        blocks.append("\n".join(["# These names could not be kept:", *lines]))
    if atlas.other_frames == "by name":
        blocks.append(_ABOUT_NAMES)
    blocks += (toml_rule(table, rule) for table, rule in rules_for(atlas, files))
    # The names in comments may hold half a surrogate pair.
    body = "".join(f"\n{block}\n" for block in blocks).encode(errors="backslashreplace")
    seal = f"# Written by `atlaspack unpack` from {toml_value(atlas.files[0].name)} ({digest_of(body)}).\n"
    return seal.encode(errors="backslashreplace") + body


def write_config(text: bytes, out: Path, *, force: bool) -> tuple[Path | None, list[str]]:
    """Gives the file and the notes. A failure is a note: the frames are all that a script may count on."""
    if len(text) > MAX_CONFIG_BYTES:
        return None, [f"no config was written: it would be over the limit of {MAX_CONFIG_BYTES >> 20} MB"]
    path = _config_path(out, text, force)
    try:
        write_file(path, text)
    except AtlasError as error:
        return None, list(error.problems)
    if path.name.lower() == CONFIG_NAME:
        return path, []
    return path, [f"{out / CONFIG_NAME} was left as it is; copy the rules that you need from {path.name}"]


def _config_path(out: Path, text: bytes, force: bool) -> Path:
    """atlaspack.toml if that is free, or else the first of atlaspack.unpacked.toml, .unpacked-2.toml..."""
    stem = CONFIG_NAME.removesuffix(".toml")
    others = chain([f"{stem}.unpacked.toml"], (f"{stem}.unpacked-{number}.toml" for number in count(2)))
    paths = chain([config_in(out)], (out / name for name in others))
    return next(path for path in paths if not os.path.lexists(path) or _may_replace(path, text, force))


def _may_replace(path: Path, text: bytes, force: bool) -> bool:
    """Only what unpack wrote from a file of the same name, and only while it is as it was written."""
    try:
        if path.is_symlink() or not path.is_file() or path.stat().st_size > MAX_CONFIG_BYTES:
            return False
        old = with_lf(path.read_bytes())
    except OSError:
        return False
    seal = _SEAL.match(old)
    is_ours = seal and text.startswith(seal[1] + b" (") and digest_of(old[seal.end() :]) == seal[2].decode()
    return old == text or bool(force and is_ours)
