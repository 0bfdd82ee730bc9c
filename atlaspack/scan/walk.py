"""Listing the files below SOURCE."""

import errno
import os
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from atlaspack.config.toml_file import CONFIG_NAME
from atlaspack.errors import AtlasError
from atlaspack.imaging.readers.formats import ART_EXTENSIONS, format_of, packed_extensions
from atlaspack.imaging.signature import is_signed
from atlaspack.util.text import nfc

IMAGE_EXTENSIONS = packed_extensions()
UNREAD_EXTENSIONS = ART_EXTENSIONS - IMAGE_EXTENSIONS
DATA_EXTENSIONS = {"json", "xml", "plist", "atlas", "txt", "tpsheet", "tpinfo", "tpatlas", "tres", "tsx"}
_TEXTURE_EXTENSIONS = ("dds", "ktx", "ktx2")
_SITE_ICON = "favicon.ico"
_START_BYTES = 1024


class Listing(NamedTuple):
    """Names are relative to SOURCE, in NFC and in no particular order."""

    images: list[tuple[str, str]]  # name and path
    unread: list[str]  # art in a format that is not read
    data_files: list[tuple[str, str]]  # name and path of what may describe a sheet
    site_icons: list[str]  # browsers ask for this file by name, so it is no sprite
    skipped: list[str]  # excluded folders, with their "/"
    configs: list[tuple[str, str]]  # the folder's name with its "/", and the file's path
    problems: list[tuple[str, str]]  # name and message, for the caller to drop if the name is not wanted


def walk(source: Path, is_excluded: Callable[[str], bool], opted_in: Collection[str] = ()) -> Listing:
    """Follows links, and does not enter excluded folders. `opted_in` names the opt-in formats to pack."""
    if not os.path.isdir(source):
        state = "is a file, not a folder" if os.path.exists(source) else "no such folder"
        raise AtlasError(f"{source}: {state}; SOURCE is the folder that holds the art")
    listing = Listing(images=[], unread=[], data_files=[], site_icons=[], skipped=[], configs=[], problems=[])
    extensions = packed_extensions(opted_in)
    folders: list[tuple[str, str, tuple[str, ...]]] = [("", os.fspath(source), (os.path.realpath(source),))]
    while folders:
        prefix, path, real_ancestors = folders.pop()
        try:
            with os.scandir(path) as found:
                subfolders = [entry for entry in found if _list_entry(entry, prefix, extensions, listing)]
        except OSError as error:
            listing.problems.append(("", f"{path}: cannot be listed ({error.strerror}); fix or exclude it"))
            continue
        for entry in subfolders:
            name = f"{prefix}{nfc(entry.name)}/"
            if is_excluded(name):
                listing.skipped.append(name)
                continue
            # Windows's junctions are not links to is_symlink, so there every folder is resolved.
            is_link = entry.is_symlink() or os.name == "nt"
            real = os.path.realpath(entry.path) if is_link else os.path.join(real_ancestors[-1], entry.name)
            if is_link and any(Path(ancestor).is_relative_to(real) for ancestor in real_ancestors):
                listing.problems.append(("", _loop_problem(entry.path)))
            else:
                folders.append((name, entry.path, (*real_ancestors, real)))
    return listing


def is_skipped(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def _list_entry(entry: os.DirEntry[str], prefix: str, extensions: frozenset[str], listing: Listing) -> bool:
    """Add a file to the list where it belongs. Returns whether the entry is a folder to look into."""
    base = entry.name
    if is_skipped(base):
        return False
    name = prefix + nfc(base)
    stem, _, extension = base.rpartition(".")
    extension = extension.lower() if stem else ""
    try:
        if extension in extensions and entry.is_file():
            if extension == "ico" and base.lower() == _SITE_ICON:
                listing.site_icons.append(name)
            else:
                listing.images.append((name, entry.path))
        elif entry.is_dir():
            return True
        elif extension in extensions:
            what = "a link to nothing" if not os.path.exists(entry.path) else "not a regular file"
            listing.problems.append((name, f"{entry.path}: is {what}; fix, remove or exclude it"))
        elif _is_unread_art(entry, extension):
            listing.unread.append(name)
        elif extension in DATA_EXTENSIONS and entry.is_file():
            listing.data_files.append((name, entry.path))
        elif prefix and base.lower() == CONFIG_NAME:
            listing.configs.append((prefix, entry.path))
    except OSError as error:
        unreadable = f"{entry.path}: cannot be read ({error.strerror}); fix or exclude it"
        listing.problems.append(
            (name, _loop_problem(entry.path) if error.errno == errno.ELOOP else unreadable)
        )
    return False


def _is_unread_art(entry: os.DirEntry[str], extension: str) -> bool:
    """A file with no extension may be an image, and a texture may be one that atlaspack wrote."""
    if extension in ("", *_TEXTURE_EXTENSIONS) and entry.is_file():
        with suppress(OSError), open(entry.path, "rb") as file:
            start = file.read(_START_BYTES)
            return not is_signed(start) if extension else b"\0" in start and format_of(start) is not None
    return extension in ART_EXTENSIONS


def _loop_problem(path: str) -> str:
    return f"{path}: this link makes a loop; remove or exclude it"
