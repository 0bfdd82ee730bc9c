"""One build of an atlas at a time. It is a file lock, so the system releases it when the process ends."""

import errno
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from atlaspack.errors import AtlasError
from atlaspack.store.commit import folders_made

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl

_POLL_SECONDS = 0.05
_HELD_BY_ANOTHER = (errno.EAGAIN, errno.EACCES, errno.EDEADLK)


def mutex_path(folder: Path, name: str) -> Path:
    return folder / f".{name}.busy"


@contextmanager
def build_mutex(path: Path, on_wait: Callable[[], None]) -> Iterator[bool]:
    """Yields whether it had to wait. The file is only there while a build runs."""
    has_waited = False
    with folders_made([path.parent]):
        while (descriptor := _try_to_take(path)) is None:
            if not has_waited:
                on_wait()
            has_waited = True
            time.sleep(_POLL_SECONDS)
        try:
            yield has_waited
        finally:
            # Windows cannot remove an open file; elsewhere it must go while it is still held.
            if sys.platform == "win32":
                os.close(descriptor)
            with suppress(OSError):
                path.unlink()
            if sys.platform != "win32":
                os.close(descriptor)


def _try_to_take(path: Path) -> int | None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)  # a build that failed may have removed it
        descriptor = _open(path)
    except OSError as error:
        raise AtlasError(
            f"{path.parent}: cannot be written to ({error.strerror}); choose another --out, or fix that"
        ) from None
    try:
        _lock(descriptor)
    except OSError as error:
        # Some network file systems have no locks. It is better to build without one than not at all.
        if error.errno in _HELD_BY_ANOTHER:
            os.close(descriptor)
            return None
    with suppress(FileNotFoundError):
        if os.path.samestat(os.fstat(descriptor), os.stat(path)):
            return descriptor
    os.close(descriptor)  # the last holder removed the file after it was opened here
    return None


def _open(path: Path) -> int:
    # On Windows, a file that is being removed cannot be opened for a moment.
    for _ in range(10 if sys.platform == "win32" else 0):
        with suppress(PermissionError):
            return os.open(path, os.O_RDWR | os.O_CREAT, 0o666)
        time.sleep(_POLL_SECONDS)
    return os.open(path, os.O_RDWR | os.O_CREAT, 0o666)


def _lock(descriptor: int) -> None:
    if sys.platform == "win32":
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
    else:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
