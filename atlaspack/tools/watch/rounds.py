"""Waiting until an atlas may have changed.

watchfiles reports on the folders of art. Single files (configs, templates, the targets of links, outputs)
and the folders' own existence are looked at between its reports, since a watcher cannot be set on what is
not there yet, and loses a file that an editor replaces.
"""

import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from atlaspack.building.project.atlases import Project
from atlaspack.config.toml_file import config_in
from atlaspack.errors import AtlasError
from atlaspack.tools.watch.paths import FileStates, WatchedPaths, file_states, watched_paths
from atlaspack.tools.watch.polling import Throttled, file_state
from atlaspack.tools.watch.watcher import FolderWatcher
from atlaspack.util.files import file_key
from atlaspack.util.text import some

_QUIET_SECONDS = 0.15  # a burst of saves is over after this
_LONGEST_BURST_SECONDS = 10
_RELOAD_SECONDS = 0.5
_COARSEST_CLOCK_SECONDS = 2.5  # FAT and some network drives count in steps of 2 s
_MOST_OVERWRITES = 3  # of one file in a row, each within the time below of the last
_OVERWRITE_SECONDS = 60

_Cause = Literal["input", "output", "recheck"]


class Round(NamedTuple):
    """One reason to build."""

    project: Project
    is_recheck: bool  # nothing is known to have changed
    wrote: Callable[[Iterable[Path], Iterable[Path]], None]  # told what was written and removed, to ignore it


def rounds(load: Callable[[], Project], config: Path | None) -> Iterator[Round | AtlasError]:
    """The project at once, and again after each change, for ever. `config` is from --config."""
    cause: _Cause = "input"
    overwrites = _Overwrites()
    with closing(FolderWatcher()) as watcher:
        while True:
            config_state = _config_state(config)
            loaded = _try_loading(load)
            if isinstance(loaded, AtlasError):
                yield loaded
                # Which files the project reads is unknown until it loads.
                while repr(_try_loading(load)) == repr(loaded):
                    time.sleep(_RELOAD_SECONDS)
                continue
            paths = watched_paths(loaded)
            if watcher.start(paths.roots) and loaded.each_sources:
                continue  # a folder may have come between the loading and the watching
            overwrites.begin_round(paths.outputs, cause)
            yield Round(loaded, cause == "recheck", partial(overwrites.note_writes, paths))
            if contested := overwrites.contested():
                problem = f"another program keeps changing {some(contested)}, perhaps a second watch"
                yield AtlasError(f"{problem}; end it, and then save the art or a config to build again")
                paths.outputs.clear()
            # Polling cannot see a second save within one step of the file system's clock, but a build can.
            patience = _COARSEST_CLOCK_SECONDS if watcher.is_polling and cause != "recheck" else None
            cause = _wait_for_change(watcher, paths, config, config_state, patience)


def _try_loading(load: Callable[[], Project]) -> Project | AtlasError:
    try:
        return load()
    except AtlasError as error:
        return error


class _Overwrites:
    """Two watches with different settings, or a watch and a formatter, would undo each other for ever."""

    def __init__(self) -> None:
        self._left: FileStates = {}  # the outputs as the last round left them
        self._taken: set[str] = set()  # those that another program has written since
        self._counts: dict[str, int] = {}
        self._last_time = 0.0

    def begin_round(self, outputs: FileStates, cause: _Cause) -> None:
        if cause == "input" or time.monotonic() - self._last_time > _OVERWRITE_SECONDS:
            self._counts.clear()
        changed = (path for path, state in outputs.items() if state not in (None, self._left.get(path)))
        self._taken = set() if cause == "input" else set(changed)
        self._left = outputs

    def note_writes(self, paths: WatchedPaths, written: Iterable[Path], removed: Iterable[Path]) -> None:
        paths.outputs.update(dict.fromkeys(map(os.path.normpath, removed)))  # art may take such a name
        for path in map(os.path.normpath, written):
            paths.output_keys.add(file_key(path))
            paths.outputs[path] = file_state(path) or "written"  # if it is gone already, that is a change
            if path in self._taken:
                self._counts[path] = self._counts.get(path, 0) + 1
                self._last_time = time.monotonic()

    def contested(self) -> list[str]:
        return [path for path, count in self._counts.items() if count >= _MOST_OVERWRITES]


def _wait_for_change(
    watcher: FolderWatcher,
    paths: WatchedPaths,
    config: Path | None,
    config_state: object,
    patience: float | None,
) -> _Cause:
    throttled = Throttled(
        lambda: (_config_state(config), file_states(paths.single_files), file_states(paths.outputs))
    )
    seen, began = (config_state, paths.single_files, paths.outputs), time.monotonic()
    is_input, first, last = False, None, 0.0
    while True:
        is_art = watcher.saw_change(paths)
        before, seen = seen, throttled.look() or seen
        now = time.monotonic()
        if is_art or seen != before:
            first, last = first or now, now
            is_input = is_input or is_art or seen[:2] != before[:2]
        if first and (now - last >= _QUIET_SECONDS or now - first >= _LONGEST_BURST_SECONDS):
            if any(
                file_state(path) != old for path, old in paths.single_files.items() if os.path.isdir(path)
            ):
                watcher.close()  # it watches the folder that was there before
            return "input" if is_input else "output"
        if patience and not first and now - began >= patience:
            return "recheck"


def _config_state(config: Path | None) -> object:
    return file_state(os.fspath(config or config_in(Path())))
