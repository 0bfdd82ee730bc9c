"""Finding changes by looking at the files again and again, where the system reports none.

watchfiles can poll too, but it only sees a file whose time has moved on by a whole second.
"""

import os
import platform
import stat
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress
from typing import Generic, TypeVar

from watchfiles import Change

from atlaspack.scan.walk import is_skipped

Events = set[tuple[Change, str]]
Seen = TypeVar("Seen")

_POLL_SECONDS = 0.3
_MOST_BUSY = 0.05  # the share of the time that looking may take


def must_poll() -> bool:
    """As watchfiles decides it. Under WSL, changes that Windows makes are not reported."""
    if asked := os.environ.get("WATCHFILES_FORCE_POLLING"):
        return asked.lower() not in ("false", "disable", "disabled")
    return platform.system() == "Linux" and "microsoft-standard" in platform.release().lower()


def file_state(path: str) -> object:
    """It differs after any save, also of an older file, as far as the file system's clock can tell."""
    try:
        found = os.stat(path)
    except OSError:
        return None
    if stat.S_ISDIR(found.st_mode):
        return found.st_ino
    return found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns, found.st_mode


class Throttled(Generic[Seen]):
    """Looks as often as it is asked, but less often where that takes long."""

    def __init__(self, look: Callable[[], Seen], pause: float = 0) -> None:
        self._look, self._pause, self._next = look, pause, 0.0

    def look(self) -> Seen | None:
        """None if it is too early."""
        if time.monotonic() < self._next:
            return None
        began, busy = time.monotonic(), time.thread_time()
        seen = self._look()
        now = time.monotonic()
        self._next = now + max(self._pause, now - began, (time.thread_time() - busy) / _MOST_BUSY)
        return seen


def polled(roots: Iterable[str], tick_seconds: float) -> Generator[Events, None, None]:
    """What has changed below the roots, after each tick."""
    throttled = Throttled(lambda: dict(_states(roots)), _POLL_SECONDS)
    before = throttled.look() or {}
    yield set()
    while True:
        time.sleep(tick_seconds)
        if (now := throttled.look()) is None:
            yield set()
            continue
        events = {(Change.deleted, path) for path in before.keys() - now.keys()}
        for path, _ in now.items() - before.items():
            events.add((Change.modified if path in before else Change.added, path))
        before = now
        yield events


def _states(roots: Iterable[str]) -> Iterator[tuple[str, object]]:
    """The target of a link to a folder is a root of its own."""
    waiting = list(roots)
    while waiting:
        with suppress(OSError), os.scandir(waiting.pop()) as entries:
            for entry in entries:
                if not is_skipped(entry.name):
                    yield entry.path, file_state(entry.path)
                    if entry.is_dir(follow_symlinks=False):
                        waiting.append(entry.path)
