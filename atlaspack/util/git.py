"""Reading from git. Nothing here changes a repository."""

import io
import os
import re
import subprocess
from collections.abc import Iterable
from pathlib import Path

from atlaspack.errors import AtlasError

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
