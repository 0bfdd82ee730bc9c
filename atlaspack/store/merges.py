"""The two sides of a merge.

Git is asked first: outside its conflict markers, a file also holds their changes that met none of ours.
Under another version control system, the markers are all there is.
"""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from atlaspack.errors import AtlasError
from atlaspack.store.lock import Lock, parse_lock, parse_unchecked_lock
from atlaspack.util.files import digest_of, with_lf
from atlaspack.util.git import lfs_hash, read_objects, run_git

# Ours, the common ancestor's in the diff3 style, and theirs.
_CONFLICT = re.compile(
    rb"^<{7,}[^\n]*\n(.*?)(?:^\|{7,}.*?)?^={7,}\n(.*?)^>{7,}[^\n]*\n?", re.MULTILINE | re.DOTALL
)
_RECENT_COMMITS = 20


class Versions(NamedTuple):
    """Of one file. None where there is no such file."""

    staged: bytes | None  # in git's index: what git made of the sides, if they did not conflict
    sides: tuple[bytes | None, ...]  # ours and theirs; none outside a merge


def versions_of(path: Path, data: bytes | None, in_conflict: bool = False) -> Versions:
    """`in_conflict` says that some other file is, without which REBASE_HEAD may be left from long ago."""
    heads = ["MERGE_HEAD", "CHERRY_PICK_HEAD", *(["REBASE_HEAD"] if in_conflict else [])]
    files = [f"{place}:./{path.name}" for place in (":0", ":2", ":3", "HEAD", *heads)]
    staged, ours, theirs, committed, *others = _read(path.parent, [*files, *heads])
    if ours is not None or theirs is not None:
        return Versions(staged=None, sides=(ours, theirs))
    for file, commit in zip(others, others[len(heads) :], strict=False):
        if commit:
            return Versions(staged=staged, sides=(committed, file))
    return Versions(staged=staged, sides=marked_sides(data))


def lock_sides(path: Path, data: bytes | None) -> list[Lock]:
    """Ours, then theirs, as far as they can be read."""
    versions, marked = versions_of(path, data), marked_sides(data)
    stored = [parse_lock(side) for side in versions.sides if side]
    if marked and stored_digests(versions.staged) & stored_digests(data) and not any(stored):
        stored = [*_locks_in_log(path, "--first-parent", "--", f":(literal){path.name}")[:1]]  # committed
    ours = list(filter(None, stored))
    return ours + list(filter(None, map(_layout_only, marked[len(ours) :])))


def recent_locks(path: Path) -> list[Lock]:
    """Of the commits that were last checked out."""
    return _locks_in_log(path, "--walk-reflogs")


def _locks_in_log(path: Path, *options: str) -> list[Lock]:
    """The sound ones, newest first."""
    log = "log", "--no-show-signature", f"-{_RECENT_COMMITS}", "--format=%H", *options
    with suppress(AtlasError):
        commits = run_git(path.parent, *log).stdout.decode().split() if _is_in_git(path.parent) else []
        found = _read(path.parent, [f"{commit}:./{path.name}" for commit in commits])
        return [lock for data in dict.fromkeys(found) if data and (lock := parse_lock(data))]
    return []


def stored_digests(data: bytes | None) -> set[str]:
    """The hashes that a lock could give for what git has stored: as an image, as text, or in Git LFS."""
    if data is None:
        return set()
    return {pointed[:16]} if (pointed := lfs_hash(data)) else {digest_of(data), digest_of(with_lf(data))}


def marked_sides(data: bytes | None) -> tuple[bytes, ...]:
    text = with_lf(data or b"")
    return (_CONFLICT.sub(rb"\1", text), _CONFLICT.sub(rb"\2", text)) if _CONFLICT.search(text) else ()


def _layout_only(data: bytes) -> Lock | None:
    """Its lines are from two builds, so it vouches for no file and no layout. Its places are still hints."""
    if not (lock := parse_unchecked_lock(data)):
        return None
    layouts = {scale: layout._replace(key="") for scale, layout in lock.layouts.items()}
    return lock._replace(layouts=layouts, lossy={})


def _read(folder: Path, names: list[str]) -> list[bytes | None]:
    with suppress(AtlasError):
        if _is_in_git(folder):
            return read_objects(folder, names)
    return [None] * len(names)


def _is_in_git(folder: Path) -> bool:
    """Elsewhere git is not even started: on a Mac that lacks it, that opens a dialog."""
    folder = Path(os.path.realpath(folder))
    return any(os.path.lexists(parent / ".git") for parent in (folder, *folder.parents))
