"""Waiting until an atlas may have changed.

watchfiles reports on the folders of art. The few single files (configs, templates, the targets of links)
and the folders' own existence are looked at between its reports, since a watcher cannot be set on what is
not there yet, and loses a file that an editor replaces.
"""

import os
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

import watchfiles

from atlaspack.building.naming import page_test
from atlaspack.config.load import Job
from atlaspack.config.toml_file import CONFIG_NAME
from atlaspack.errors import AtlasError
from atlaspack.scan.walk import IMAGE_EXTENSIONS, UNREAD_EXTENSIONS

_TICK_MS = 50
_QUIET_SECONDS = 0.15  # a burst of saves is over after this
_LONGEST_BURST_SECONDS = 10
_RELOAD_SECONDS = 0.5
_ART_ENDINGS = tuple(f".{extension}" for extension in IMAGE_EXTENSIONS | UNREAD_EXTENSIONS)

_Events = set[tuple[watchfiles.Change, str]]
Loaded = list[Job] | AtlasError


class _Places(NamedTuple):
    roots: frozenset[str]  # real paths, watched with all that is below them
    folders: set[str]  # the roots and their folders, without those that a build skips
    singles: dict[str, object]  # each with its state before the build
    page_tests: list[Callable[[str], bool]]


def rounds(load: Callable[[], list[Job]], config: Path) -> Iterator[Loaded]:
    """The project at once, and again after each change, for ever. A change during a round counts too."""
    with closing(_Watcher()) as watcher:
        while True:
            config_state = _state(os.fspath(config))
            loaded = _attempt(load)
            if isinstance(loaded, AtlasError):
                yield loaded
                # Which files the project reads is unknown until it loads.
                while repr(_attempt(load)) == repr(loaded):
                    time.sleep(_RELOAD_SECONDS)
                continue
            places = _places(loaded)
            places.singles[os.fspath(config)] = config_state
            watcher.aim(places.roots)
            yield loaded
            _await_change(watcher, places)


def _attempt(load: Callable[[], list[Job]]) -> Loaded:
    try:
        return load()
    except AtlasError as error:
        return error


class _Watcher:
    """Stays on from one round to the next, so that it also hears what happens during a build."""

    def __init__(self) -> None:
        self._roots: frozenset[str] = frozenset()
        self._reports: Generator[_Events, None, None] | None = None

    def aim(self, roots: frozenset[str]) -> None:
        if self._reports and roots == self._roots:
            return
        self.close()
        self._roots = roots
        for polling in (None, True) if roots else ():  # polling needs none of the system's limited watches
            with suppress(OSError, RuntimeError):
                reports = watchfiles.watch(
                    *roots,
                    watch_filter=None,
                    debounce=4 * _TICK_MS,
                    step=_TICK_MS,
                    rust_timeout=_TICK_MS,
                    yield_on_timeout=True,
                    force_polling=polling,
                    ignore_permission_denied=True,
                )
                next(reports)  # it only starts when it is first asked
                self._reports = reports
                return

    def hears_change(self, places: _Places) -> bool:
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
        return any(_matters(change, path, places) for change, path in events)

    def close(self) -> None:
        if self._reports:
            self._reports.close()
        self._reports = None


def _await_change(watcher: _Watcher, places: _Places) -> None:
    states, first, last = places.singles, None, 0.0
    while True:
        is_heard = watcher.hears_change(places)
        before, states = states, {path: _state(path) for path in states}
        now = time.monotonic()
        if is_heard or states != before:
            first, last = first or now, now
        if first and (now - last >= _QUIET_SECONDS or now - first >= _LONGEST_BURST_SECONDS):
            if any(states[path] != places.singles[path] for path in states if os.path.isdir(path)):
                watcher.close()  # it watches the folder that was there before
            return


def _matters(change: watchfiles.Change, path: str, places: _Places) -> bool:
    if path in places.folders:
        return change != watchfiles.Change.modified  # which says only that something in it changed
    folder, name = os.path.split(path)
    if _is_skipped(name):
        return False
    if folder not in places.folders:
        return _is_in_new_folder(folder, places)
    if name.lower().endswith(_ART_ENDINGS):
        return not any(is_page(path) for is_page in places.page_tests)
    return name.lower() == CONFIG_NAME or os.path.isdir(path)


def _is_in_new_folder(folder: str, places: _Places) -> bool:
    """A failed build makes its output folder and removes it again, so only one that stays is news."""
    inner = folder
    while folder not in places.folders:
        folder, name = os.path.split(folder)
        if not name or _is_skipped(name):
            return False
    return os.path.isdir(inner)


def _is_skipped(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def _places(jobs: list[Job]) -> _Places:
    singles = [os.fspath(path) for job in jobs for path in (job.source, job.source / CONFIG_NAME)]
    singles += [os.fspath(f) for job in jobs for name, f in job.settings.formats if f and name == "template"]
    states = {path: _state(path) for path in singles}
    roots = {os.path.realpath(job.source) for job in jobs if os.path.isdir(job.source)}
    folders, waiting = set(roots), list(roots)
    while waiting:
        with suppress(OSError), os.scandir(waiting.pop()) as entries:
            for entry in entries:
                if _is_skipped(entry.name):
                    continue
                if entry.is_symlink():
                    states[entry.path] = _state(entry.path)
                if os.path.isdir(entry) if entry.is_symlink() else entry.is_dir():
                    real = os.path.realpath(entry.path)
                    if real != entry.path:
                        roots.add(real)
                    if real not in folders:
                        folders.add(real)
                        waiting.append(real)
    tests = [page_test(settings) for job in jobs for settings in (job.settings, *job.siblings)]
    return _Places(frozenset(roots), folders, states, tests)


def _state(path: str) -> object:
    try:
        found = os.stat(path)
    except OSError:
        return None
    return (
        found.st_ino
        if os.path.isdir(path)
        else (found.st_ino, found.st_size, found.st_mtime_ns, found.st_mode)
    )
