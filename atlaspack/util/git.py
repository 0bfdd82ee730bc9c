"""Reading from git. Nothing here changes a repository."""

import io
import os
import re
import subprocess
from collections.abc import Iterable
from pathlib import Path

from atlaspack.errors import AtlasError
from atlaspack.util.files import real_path

# In a hook these name the repository and the index that is being committed, which hold for no other.
OF_THE_HOOK = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY")
_FOUND = re.compile(rb"[0-9a-f]{40,} \w+ (\d+)\n")
_LFS_POINTER = re.compile(rb"version https://git-lfs\S+\s+(?:ext-.*\s+)*oid sha256:([0-9a-f]{64})\s")


def run_git(
    folder: Path | None, *arguments: str, given: bytes = b"", without: Iterable[str] = OF_THE_HOOK
) -> subprocess.CompletedProcess[bytes]:
    """`without` names the environment variables that git is not to see."""
    env = {key: os.environ[key] for key in os.environ.keys() - set(without)}
    try:
        return subprocess.run(["git", *arguments], cwd=folder, env=env, input=given, capture_output=True)
    except OSError as error:
        raise AtlasError(f"git cannot be run ({error.strerror}); install it") from None


def complaint_of(done: subprocess.CompletedProcess[bytes]) -> str:
    return done.stderr.decode(errors="replace").strip().partition("\n")[0]


def read_objects(folder: Path, names: list[str]) -> list[bytes | None]:
    """Such as HEAD:./atlas.lock; None for one that git lacks. They go to stdin, so none is an option."""
    lines = "".join("\n" if "\n" in name else f"{name}\n" for name in names)
    answers = io.BytesIO(run_git(folder, "cat-file", "--batch", given=os.fsencode(lines)).stdout)
    found = (_FOUND.fullmatch(answers.readline()) for _ in names)
    return [answers.read(int(head[1]) + 1)[:-1] if head else None for head in found]


def lfs_hash(data: bytes) -> str | None:
    """The SHA-256 of the file that it stands for, if it is a Git LFS pointer."""
    pointer = _LFS_POINTER.match(data)
    return pointer[1].decode() if pointer else None


class Revision:
    """The files of one commit, in the repository that holds a folder."""

    def __init__(self, name: str, folder: Path) -> None:
        real = Path(os.path.realpath(folder))
        # A revision may have folders that are gone.
        place = next(filter(os.path.isdir, (real, *real.parents)))
        if (done := run_git(place, "rev-parse", "--show-cdup")).returncode:
            raise AtlasError(
                f"{folder}: is not in a git repository ({complaint_of(done)}); commit the atlas, "
                "so that there is a revision to compare it with"
            )
        self.name, self._top = name, (place / done.stdout.decode().strip()).resolve()
        done = run_git(place, "rev-parse", "--verify", "--end-of-options", f"{name}^{{commit}}")
        self._commit = done.stdout.decode().strip()
        if done.returncode or not self._commit.isalnum():
            raise AtlasError(
                f"git has no revision {name!r}; give --since a commit, a branch or a tag, "
                "and in a shallow clone fetch it first"
            )

    def label(self, path: Path) -> str:
        return f"{self.name}:{os.path.normpath(path)}"

    def names_in(self, folder: Path) -> list[str]:
        listed = run_git(self._top, "ls-tree", "--name-only", "-z", self._object(folder / "x")[:-1])
        return os.fsdecode(listed.stdout).split("\0")[:-1]

    def read(self, paths: list[Path]) -> list[bytes | None]:
        """What is in Git LFS comes through its filter, or else stays a pointer."""
        names = list(map(self._object, paths))
        return [
            (run_git(self._top, "cat-file", "--filters", name).stdout or data)
            if lfs_hash(data or b"")
            else data
            for name, data in zip(names, read_objects(self._top, names), strict=True)
        ]

    def _object(self, path: Path) -> str:
        """Empty for a path outside the repository."""
        real = real_path(path)
        return f"{self._commit}:{real.relative_to(self._top).as_posix()}" if self._top in real.parents else ""
