"""Reports of changes below the folders of art: from the system, or else by polling."""

import time
from collections.abc import Generator
from contextlib import suppress

import watchfiles

from atlaspack.tools.watch.paths import WatchedPaths, is_input_change
from atlaspack.tools.watch.polling import Events, must_poll, polled

_TICK_MS = 50


class FolderWatcher:
    """Stays on from one round to the next, so that it also sees what happens during a build."""

    def __init__(self) -> None:
        self.is_polling = False
        self._roots: frozenset[str] = frozenset()
        self._reports: Generator[Events, None, None] | None = None

    def start(self, roots: frozenset[str]) -> bool:
        """Returns whether it was not watching these yet."""
        if self._reports and roots == self._roots:
            return False
        self.close()
        self._roots = roots
        if not roots:
            return False
        if not must_poll():
            with suppress(OSError, RuntimeError):  # the system has only so many watches
                self._begin(
                    watchfiles.watch(
                        *roots,
                        watch_filter=None,
                        debounce=4 * _TICK_MS,
                        step=_TICK_MS,
                        rust_timeout=_TICK_MS,
                        yield_on_timeout=True,
                        force_polling=False,
                        ignore_permission_denied=True,
                    )
                )
        self.is_polling = self._reports is None
        if self.is_polling:
            self._begin(polled(roots, _TICK_MS / 1000))
        return True

    def _begin(self, reports: Generator[Events, None, None]) -> None:
        next(reports)  # it only starts when it is first asked
        self._reports = reports

    def saw_change(self, paths: WatchedPaths) -> bool:
        """Takes one tick."""
        if self._reports is None:
            time.sleep(_TICK_MS / 1000)
            return False
        try:
            events = next(self._reports)
        except (OSError, RuntimeError):
            self.close()
            return True
        if any(path in self._roots and change != watchfiles.Change.modified for change, path in events):
            self.close()  # the system's watch has gone with the folder, even if another has taken its name
            return True
        return any(is_input_change(change, path, paths) for change, path in events)

    def close(self) -> None:
        if self._reports:
            self._reports.close()
        self._reports = None
