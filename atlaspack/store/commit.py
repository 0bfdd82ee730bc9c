"""Writing an atlas: stage every file beside its target, then rename them in.

The staged lock is renamed last, so until then it is the journal of the build: if this one is killed, the
next learns from it which files were put in place.
"""

import os
import re
import stat
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import chain, count
from pathlib import Path

from atlaspack.errors import AtlasError, raise_all

JOURNAL = ".staged-lock"
_STAGED = ".staged"
_STAGED_END = re.compile(f"[0-9a-f]{{12}}(?:{_STAGED}|{JOURNAL})")
_CLOSE_IT = "close the program that has it open, and build again"
_LONGEST_NAME = 255  # bytes on Linux, and characters elsewhere
_RETRY_SECONDS = (0.05, 0.1, 0.2, 0.4, 0.8)

Content = bytes | Callable[[], bytes]  # the latter for files that do not all fit in memory at once


def leftovers(name: str, folders: Iterable[Path]) -> list[Path]:
    """Files that a build of this atlas staged and never renamed."""
    prefix, found = f".{name}.", []
    for folder in {os.path.realpath(folder): folder for folder in dict.fromkeys(folders)}.values():
        with suppress(OSError):
            entries = [entry for entry in os.listdir(folder) if entry.startswith(prefix)]
            found += [
                folder / entry for entry in sorted(entries) if _STAGED_END.fullmatch(entry, len(prefix))
            ]
    return found


def commit(
    name: str,
    files: Mapping[Path, Content],
    lock: Path,
    remove: Iterable[Path],
    back_up: Mapping[Path, str] = {},
) -> list[str]:
    """`files` are in the order of their renaming, and hold the lock if it has changed.

    The files to `back_up` are moved aside first, each for its reason. Returns a note for each of them.
    """
    raise_all(filter(None, map(_why_not_writable, files)))
    staged: dict[Path, Path] = {}
    has_begun = False
    with folders_made(path.parent for path in files):
        try:
            for target, data in files.items():
                ending = JOURNAL if target == lock else _STAGED
                staged[target] = target.with_name(f".{name}.{os.urandom(6).hex()}{ending}")
                with _as_atlas_error(target, "written", "nothing was changed"):
                    _stage(staged[target], target, data() if callable(data) else data)
            notes = [f"{path} {why}, so it was kept as {_move_aside(path)}" for path, why in back_up.items()]
            for target in files:
                if target != lock:
                    with _as_atlas_error(target, "replaced", _CLOSE_IT):
                        try:
                            was_begun, has_begun = has_begun, True
                            _replace(staged[target], target)
                        except OSError:
                            has_begun = was_begun
                            raise
            for path in remove:
                with _as_atlas_error(path, "removed", "remove it, and build again"):
                    path.unlink(missing_ok=True)
            if lock in files:
                with _as_atlas_error(lock, "replaced", _CLOSE_IT):
                    _replace(staged[lock], lock)
        except BaseException:
            for target, path in staged.items():
                if not (has_begun and target == lock):
                    with suppress(OSError):
                        path.unlink()
            raise
    return notes


def replace_user_files(files: Mapping[Path, bytes], check: Callable[[], None]) -> None:
    """For files that no build can make again, so they are on the disk before they replace the old ones.

    `check` is called at the last moment, and nothing changes if it raises.
    """
    raise_all(filter(None, map(_why_not_writable, files)))
    staged = {target: target.with_name(f".{target.name}.{os.urandom(6).hex()}{_STAGED}") for target in files}
    try:
        for target, path in staged.items():
            with _as_atlas_error(target, "written", "nothing was changed"):
                _stage(path, target, files[target])
                with open(path, "rb+") as file:
                    os.fsync(file.fileno())
        check()
        for target, path in staged.items():
            with _as_atlas_error(target, "replaced", "close the program that has it open, and try again"):
                _replace(path, target)
    finally:
        for path in staged.values():
            with suppress(OSError):
                path.unlink()


def write_file(path: Path, data: bytes, *, back_up: bool = False) -> list[str]:
    """One file, whole or not at all, and left alone if it is unchanged. Returns the notes."""
    with suppress(OSError):
        if path.is_file() and path.read_bytes() == data:
            return []
    return commit(
        path.name, {path: data}, Path(), (), {path: "was not written by atlaspack"} if back_up else {}
    )


@contextmanager
def folders_made(folders: Iterable[Path]) -> Iterator[None]:
    """Make the folders; after a failure, remove those that were made here and are still empty."""
    made = []
    try:
        for folder in dict.fromkeys(folders):
            made += [path for path in (*reversed(folder.parents), folder) if not os.path.lexists(path)]
            with _as_atlas_error(folder, "made as a folder", "choose another place for the output"):
                folder.mkdir(parents=True, exist_ok=True)
        yield
    except BaseException:
        for folder in reversed(made):
            with suppress(OSError):
                folder.rmdir()
        raise


def _why_not_writable(target: Path) -> str | None:
    if len(os.fsencode(target.name) if sys.platform == "linux" else target.name) > _LONGEST_NAME:
        return f"{target}: is too long a name for a file; shorten the name of its atlas, tileset or frame"
    if os.path.exists(target) and not os.path.isfile(target):
        what = "a folder" if os.path.isdir(target) else "something that is not a file"
        return f"{target}: {what} stands where this output goes; move it, or give the output another name"
    if os.path.isfile(target) and not os.access(target, os.W_OK):
        return f"{target}: is read-only; make it writable, or check it out"
    return None


def _move_aside(path: Path) -> Path:
    """An editor may save the same file again and again, and one copy of that is enough."""
    names = chain([f"{path.name}.bak"], (f"{path.name}.{number}.bak" for number in count(2)))
    backup = next(
        one for one in map(path.with_name, names) if not os.path.lexists(one) or _is_copy(one, path)
    )
    with _as_atlas_error(path, f"renamed to {backup.name}", "move it away, and build again"):
        _replace(path, backup)
    return backup


def _is_copy(backup: Path, path: Path) -> bool:
    with suppress(OSError):
        if backup.is_file() and not (backup.is_symlink() or path.is_symlink() or backup.samefile(path)):
            return backup.read_bytes() == path.read_bytes()
    return False


def _stage(path: Path, target: Path, data: bytes) -> None:
    with open(path, "xb") as file:
        file.write(data)
    with suppress(OSError):  # there may be no old file, or a file system without modes
        os.chmod(path, stat.S_IMODE(os.stat(target).st_mode))


def _replace(path: Path, target: Path) -> None:
    # On Windows a virus scanner or an editor's preview holds a file for a moment after it changes.
    for pause in _RETRY_SECONDS if os.name == "nt" else ():
        with suppress(PermissionError):
            return os.replace(path, target)
        time.sleep(pause)
    os.replace(path, target)


@contextmanager
def _as_atlas_error(path: Path, verb: str, way_out: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise AtlasError(f"{path}: cannot be {verb} ({error.strerror or error}); {way_out}") from None
