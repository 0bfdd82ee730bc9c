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

from atlaspack.building.project import Project
from atlaspack.config.toml_file import CONFIG_NAME
from atlaspack.errors import AtlasError
from atlaspack.scan.walk import IMAGE_EXTENSIONS, UNREAD_EXTENSIONS

_TICK_MS = 50
_QUIET_SECONDS = 0.15  # a burst of saves is over after this
_LONGEST_BURST_SECONDS = 10
_RELOAD_SECONDS = 0.5
_ART_ENDINGS = tuple(f".{extension}" for extension in IMAGE_EXTENSIONS | UNREAD_EXTENSIONS)

_Events = set[tuple[watchfiles.Change, str]]
Loaded = Project | AtlasError


class _Places(NamedTuple):
    roots: frozenset[str]  # real paths, watched with all that is below them
    folders: set[str]  # the roots and their folders, without those that a build skips
    single_files: dict[str, object]  # each with its state before the build
    could_be_page: Callable[[str], bool]


def rounds(load: Callable[[], Project], config: Path) -> Iterator[Loaded]:
    """The project at once, and again after each change, for ever. A change during a round counts too."""
    with closing(_Watcher()) as watcher:
        while True:
            config_state = _state(os.fspath(config))
            loaded = _try_loading(load)
            if isinstance(loaded, AtlasError):
                yield loaded
                # Which files the project reads is unknown until it loads.
                while repr(_try_loading(load)) == repr(loaded):
                    time.sleep(_RELOAD_SECONDS)
                continue
            places = _places(loaded)
            places.single_files[os.fspath(config)] = config_state
            watcher.watch(places.roots)
            yield loaded
            _wait_for_change(watcher, places)


def _try_loading(load: Callable[[], Project]) -> Loaded:
    try:
        return load()
    except AtlasError as error:
        return error


class _Watcher:
    """Stays on from one round to the next, so that it also sees what happens during a build."""

    def __init__(self) -> None:
        self._roots: frozenset[str] = frozenset()
        self._reports: Generator[_Events, None, None] | None = None

    def watch(self, roots: frozenset[str]) -> None:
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

    def saw_change(self, places: _Places) -> bool:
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


def _wait_for_change(watcher: _Watcher, places: _Places) -> None:
    states, first, last = places.single_files, None, 0.0
    while True:
        is_changed = watcher.saw_change(places)
        before, states = states, {path: _state(path) for path in states}
        now = time.monotonic()
        if is_changed or states != before:
            first, last = first or now, now
        if first and (now - last >= _QUIET_SECONDS or now - first >= _LONGEST_BURST_SECONDS):
            if any(states[path] != places.single_files[path] for path in states if os.path.isdir(path)):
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
        return not places.could_be_page(path)
    return name.lower() == CONFIG_NAME or os.path.isdir(path)


def _is_in_new_folder(folder: str, places: _Places) -> bool:
    """A failed build makes its output folder and removes it again, so only a folder that stays counts."""
    inner = folder
    while folder not in places.folders:
        folder, name = os.path.split(folder)
        if not name or _is_skipped(name):
            return False
    return os.path.isdir(inner)


def _is_skipped(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def _places(project: Project) -> _Places:
    single_files = [
        os.fspath(path) for atlas in project.atlases for path in (atlas.source, atlas.source / CONFIG_NAME)
    ]
    single_files += [
        os.fspath(choice.file)
        for atlas in project.atlases
        for choice in atlas.settings.formats
        if choice.file and choice.name == "template"
    ]
    single_files += [os.fspath(atlas.settings.palette) for atlas in project.atlases if atlas.settings.palette]
    states = {path: _state(path) for path in single_files}
    roots = {os.path.realpath(atlas.source) for atlas in project.atlases if os.path.isdir(atlas.source)}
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
    return _Places(
        roots=frozenset(roots), folders=folders, single_files=states, could_be_page=project.could_be_page
    )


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
