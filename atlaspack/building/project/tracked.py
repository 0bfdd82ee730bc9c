"""check --tracked: the inputs and outputs that a commit would leave out, so that a clone lacks them."""

import os
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path

from atlaspack.config.load import same_path
from atlaspack.errors import AtlasError
from atlaspack.store.changes import IGNORED, NOT_IN_INDEX, Change
from atlaspack.util.git import OF_THE_HOOK, complaint_of, run_git
from atlaspack.util.text import folded, nfc

_SUBMODULE = "160000"
# How the hashes of an empty file begin, in SHA-1 and SHA-256. `git add -N` enters a file as empty.
_EMPTY = ("e69de29bb2d1d643", "473a0f4c3be8a936")


class Repositories:
    """An atlas's files must all be in the repository that holds its output folder."""

    def __init__(self) -> None:
        self._indexes: dict[Path, _Index] = {}

    def untracked(self, out: Path, paths: Iterable[Path]) -> list[Change]:
        """A file that is not on disk is reported as missing, and not here."""
        if out not in self._indexes:
            self._indexes[out] = _Index(out)
        index = self._indexes[out]
        changes = dict.fromkeys(c for path in paths if os.path.isfile(path) for c in index.changes(path))
        ignored = _ignored([change.subject for change in changes if change.detail == NOT_IN_INDEX])
        return [c._replace(detail=IGNORED) if c.subject in ignored else c for c in changes]


class _Index:
    """Of the repository that holds `folder`, which need not exist yet."""

    def __init__(self, folder: Path) -> None:
        real = Path(os.path.realpath(folder))
        nearest = next((path for path in (real, *real.parents) if os.path.isdir(path)), real)
        top, place = _top_of(None), None
        if not (top and real.is_relative_to(top)):
            top, place = _top_of(nearest), nearest
        if not top:
            reason = complaint_of(_git(place, "rev-parse"))
            raise AtlasError(f"--tracked: git finds no work tree at {folder} ({reason}); leave out --tracked")
        self._top = top
        self._entries: dict[str, list[tuple[str, bool]]] = {}  # by folded path: the path, and if it is empty
        self._submodules: set[Path] = set()
        self._folders: dict[Path, tuple[Path, list[Path]]] = {}
        self._read(place, top)

    def changes(self, path: Path) -> Iterator[Change]:
        real, links = self._resolve(path.absolute())
        for link in links:
            if link.is_relative_to(self._top) and not self._holds(link):
                yield Change("untracked", _shown(link), NOT_IN_INDEX)
        if not real.is_relative_to(self._top):
            yield Change("untracked", str(path), "lies outside the git repository")
        elif not self._holds(real):
            yield Change("untracked", _shown(real) if links else str(path), NOT_IN_INDEX)

    def _resolve(self, path: Path) -> tuple[Path, list[Path]]:
        """The real path, and the links on the way there, as a clone needs those too."""
        if path.parent == path:
            return Path(os.path.realpath(path)), []
        if path.parent not in self._folders:
            real, links = self._resolve(path.parent)
            self._folders[path.parent] = Path(os.path.realpath(real)), links
        folder, links = self._folders[path.parent]
        if os.path.islink(here := folder / path.name):
            return Path(os.path.realpath(here)), [*links, here]
        return here, links

    def _holds(self, path: Path) -> bool:
        while self._submodules and (unread := self._submodules.intersection(path.parents)):
            self._submodules -= unread
            for folder in unread:
                self._read(folder, folder)
        # A folder may be typed in another letter case. A file's name is in the atlas, and must be exact.
        return any(
            nfc(os.path.basename(entry)) == nfc(path.name)
            and (entry == path.as_posix() or same_path(Path(entry).parent, path.parent))
            and not (is_empty and os.lstat(path).st_size)
            for entry, is_empty in self._entries.get(folded(path.as_posix()), ())
        )

    def _read(self, place: Path | None, top: Path) -> None:
        done = _git(place, "ls-files", "-z", "--stage", "--full-name", "--", ":/")
        if done.returncode:
            raise AtlasError(f"--tracked: git cannot list the index of {top} ({complaint_of(done)})")
        start = top.as_posix().rstrip("/") + "/"
        for line in filter(None, os.fsdecode(done.stdout).split("\0")):
            facts, _, name = line.partition("\t")
            mode, digest, _ = facts.split()
            if mode == _SUBMODULE:
                self._submodules.add(top / name)
            else:
                path = start + name
                self._entries.setdefault(folded(path), []).append((path, digest.startswith(_EMPTY)))


def _ignored(paths: list[str]) -> set[str]:
    """Those that a plain `git add` would refuse."""
    if not paths:
        return set()
    done = _git(None, "check-ignore", "-z", "--stdin", given=os.fsencode("\0".join(paths)))
    return set(os.fsdecode(done.stdout).split("\0"))


def _shown(path: Path) -> str:
    try:
        return os.path.relpath(path)
    except ValueError:  # it is on another drive
        return str(path)


def _top_of(place: Path | None) -> Path | None:
    done = _git(place, "rev-parse", "--show-toplevel")
    top = os.fsdecode(done.stdout).rstrip("\r\n")
    return Path(os.path.realpath(top)) if top and not done.returncode else None


def _git(place: Path | None, *arguments: str, given: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    """Without a `place`, git runs on the repository and the index of the user's shell or hook."""
    left_out = OF_THE_HOOK if place else ("GIT_DIR",) if _finds_git_dir_itself() else ()
    try:
        return run_git(place, *arguments, given=given, without=left_out)
    except AtlasError as error:
        raise AtlasError(f"--tracked: {error}, or leave out --tracked") from None


def _finds_git_dir_itself() -> bool:
    """A hook in a linked work tree has GIT_DIR set, and git then takes any working folder for the top."""
    if not (git_dir := os.environ.get("GIT_DIR")) or "GIT_WORK_TREE" in os.environ:
        return False
    found = os.fsdecode(_git(Path(), "rev-parse", "--git-dir").stdout).rstrip("\r\n")
    return bool(found) and same_path(Path(found), Path(git_dir))
