"""The two sides of a merge.

Git is asked first: outside its conflict markers, a file also holds their changes that met none of ours.
Under another version control system, the markers are all there is.
"""

import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from atlaspack.errors import AtlasError
from atlaspack.store.lock import Lock, parse_lock, parse_unchecked_lock
from atlaspack.util.files import digest_of, with_lf
from atlaspack.util.git import lfs_hash, read_objects, run_git

# Ours, the common ancestor's in the diff3 style, and theirs.
_CONFLICT = re.compile(
    rb"^<{7,}[^\n]*\n(.*?)(?:^\|{7,}.*?)?^={7,}\n(.*?)^>{7,}[^\n]*\n?", re.MULTILINE | re.DOTALL
)
# Ours and theirs, while git is in the middle of a merge.
_UNDER_WAY = [("HEAD", "MERGE_HEAD"), ("HEAD", "CHERRY_PICK_HEAD"), ("HEAD", "REVERT_HEAD^")]
# These may be from long ago, so they only count beside a conflict. The last is a merge that was committed.
_PERHAPS = [("HEAD", "REBASE_HEAD"), ("HEAD", "refs/stash"), ("HEAD^", "HEAD^2")]
_RECENT_COMMITS = 20


def sides_of(path: Path, data: bytes | None, beside_a_conflict: bool = False) -> Sequence[bytes | None]:
    """Ours and theirs, with None where there is no such file. Empty outside a merge."""
    if any(in_conflict := _read_at(path, [":2", ":3"])):
        return in_conflict
    pairs = _UNDER_WAY + _PERHAPS * beside_a_conflict
    for pair, commit in zip(pairs, _read(path.parent, [theirs for _, theirs in pairs]), strict=True):
        if commit:
            return _read_at(path, pair)
    return marked_sides(data)


def is_as_git_made_it(path: Path, data: bytes, sides: Iterable[bytes | None] = ()) -> bool:
    """The index cannot tell, as an edit may have been staged. AUTO_MERGE is what the last merge wrote."""
    made = *_read_at(path, ["HEAD", "AUTO_MERGE"]), *sides
    return any(stored_digests(data) & stored_digests(version) for version in made)


def lock_sides(path: Path, data: bytes | None) -> list[Lock]:
    """Ours, then theirs, as far as they can be read."""
    locks = _sound_locks(sides_of(path, data))
    if data and not (locks or parse_lock(data)) and is_as_git_made_it(path, data):
        # It was committed with its markers, or as `git merge -X ours` has mixed it.
        locks = _locks_in_log(path, "--first-parent", "--", f":(literal){path.name}")[:1]
        locks += _sound_locks(_read_at(path, ["HEAD^2"]))
    return locks + list(filter(None, map(_layout_only, marked_sides(data)[len(locks) :])))


def recent_locks(path: Path) -> list[Lock]:
    """Of the commits that were last checked out."""
    return _locks_in_log(path, "--walk-reflogs")


def _locks_in_log(path: Path, *options: str) -> list[Lock]:
    """Newest first."""
    log = "log", "--no-show-signature", f"-{_RECENT_COMMITS}", "--format=%H", *options
    with suppress(AtlasError):
        if _is_in_git(path.parent):
            return _sound_locks(_read_at(path, run_git(path.parent, *log).stdout.decode().split()))
    return []


def _sound_locks(versions: Iterable[bytes | None]) -> list[Lock]:
    return [lock for data in dict.fromkeys(versions) if data and (lock := parse_lock(data))]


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


def _read_at(path: Path, revisions: Iterable[str]) -> list[bytes | None]:
    return _read(path.parent, [f"{revision}:./{path.name}" for revision in revisions])


def _read(folder: Path, names: list[str]) -> list[bytes | None]:
    with suppress(AtlasError):
        if _is_in_git(folder):
            return read_objects(folder, names)
    return [None] * len(names)


def _is_in_git(folder: Path) -> bool:
    """Elsewhere git is not even started: on a Mac that lacks it, that opens a dialog."""
    folder = Path(os.path.realpath(folder))
    return any(os.path.lexists(parent / ".git") for parent in (folder, *folder.parents))
