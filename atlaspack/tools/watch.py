"""Waiting until an atlas may have changed.

watchfiles reports on the folders of art. Single files (configs, templates, the targets of links, outputs)
and the folders' own existence are looked at between its reports, since a watcher cannot be set on what is
not there yet, and loses a file that an editor replaces.
"""

import os
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

import watchfiles

from atlaspack.building.project.atlases import Project
from atlaspack.config.toml_file import CONFIG_NAME, config_in
from atlaspack.errors import AtlasError
from atlaspack.scan.walk import IMAGE_EXTENSIONS, UNREAD_EXTENSIONS, is_skipped
from atlaspack.tools.polling import Events, Lookout, file_state, must_poll, polled
from atlaspack.util.files import file_key
from atlaspack.util.text import some

_TICK_MS = 50
_QUIET_SECONDS = 0.15  # a burst of saves is over after this
_LONGEST_BURST_SECONDS = 10
_RELOAD_SECONDS = 0.5
_COARSEST_CLOCK_SECONDS = 2.5  # FAT and some network drives count in steps of 2 s
_MOST_TAKEOVERS = 3  # of one file in a row, each within the time below of the last
_TAKEOVER_SECONDS = 60
_ART_ENDINGS = tuple(f".{extension}" for extension in IMAGE_EXTENSIONS | UNREAD_EXTENSIONS)

_States = dict[str, object]
_Cause = Literal["input", "output", "recheck"]


class Round(NamedTuple):
    """One reason to build."""

    loaded: Project | AtlasError
    is_recheck: bool = False  # nothing is known to have changed
    wrote: Callable[[Iterable[Path], Iterable[Path]], None] = lambda written, removed: None  # starts no round


class _Places(NamedTuple):
    """Each state is from before the build, so that a change during the build counts."""

    roots: frozenset[str]  # real paths, watched with all that is below them
    folders: set[str]  # the roots and their folders, without those that a build skips
    single_files: _States
    outputs: _States
    output_keys: set[str]  # only by these is a tileset's page known from art
    could_be_page: Callable[[str], bool]


def rounds(load: Callable[[], Project], config: Path | None) -> Iterator[Round]:
    """The project at once, and again after each change, for ever. `config` is from --config."""
    cause: _Cause = "input"
    rivals = _Rivals()
    with closing(_Watcher()) as watcher:
        while True:
            config_state = _config_state(config)
            loaded = _try_loading(load)
            if isinstance(loaded, AtlasError):
                yield Round(loaded)
                # Which files the project reads is unknown until it loads.
                while repr(_try_loading(load)) == repr(loaded):
                    time.sleep(_RELOAD_SECONDS)
                continue
            places = _places(loaded)
            if watcher.start(places.roots) and loaded.each_sources:
                continue  # a folder may have come between the loading and the watching
            rivals.begin_round(places.outputs, cause)
            yield Round(loaded, cause == "recheck", partial(rivals.note_writes, places))
            if problems := rivals.problems():
                yield Round(AtlasError(*problems))
                places.outputs.clear()
            # Polling cannot see a second save within one step of the file system's clock, but a build can.
            patience = _COARSEST_CLOCK_SECONDS if watcher.is_polling and cause != "recheck" else None
            cause = _wait_for_change(watcher, places, config, config_state, patience)


def _try_loading(load: Callable[[], Project]) -> Project | AtlasError:
    try:
        return load()
    except AtlasError as error:
        return error


class _Rivals:
    """Two watches with different settings, or a watch and a formatter, would undo each other for ever."""

    def __init__(self) -> None:
        self._left: _States = {}  # the outputs as the last round left them
        self._taken: set[str] = set()  # those that another program has written since
        self._takeovers: dict[str, int] = {}
        self._last_takeover = 0.0

    def begin_round(self, outputs: _States, cause: _Cause) -> None:
        if cause == "input" or time.monotonic() - self._last_takeover > _TAKEOVER_SECONDS:
            self._takeovers.clear()
        changed = (path for path, state in outputs.items() if state not in (None, self._left.get(path)))
        self._taken = set() if cause == "input" else set(changed)
        self._left = outputs

    def note_writes(self, places: _Places, written: Iterable[Path], removed: Iterable[Path]) -> None:
        places.outputs.update(dict.fromkeys(map(os.path.normpath, removed)))  # art may take such a name
        for path in map(os.path.normpath, written):
            places.output_keys.add(file_key(path))
            places.outputs[path] = file_state(path) or "written"  # if it is gone already, that is a change
            if path in self._taken:
                self._takeovers[path] = self._takeovers.get(path, 0) + 1
                self._last_takeover = time.monotonic()

    def problems(self) -> list[str]:
        paths = [path for path, count in self._takeovers.items() if count >= _MOST_TAKEOVERS]
        problem = (
            f"another program keeps changing {some(paths)}, perhaps a second watch; end it, and then save "
            "the art or a config to build again"
        )
        return [problem] if paths else []


class _Watcher:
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


def _wait_for_change(
    watcher: _Watcher, places: _Places, config: Path | None, config_state: object, patience: float | None
) -> _Cause:
    lookout = Lookout(lambda: (_config_state(config), _states(places.single_files), _states(places.outputs)))
    seen, began = (config_state, places.single_files, places.outputs), time.monotonic()
    is_input, first, last = False, None, 0.0
    while True:
        is_art = watcher.saw_change(places)
        before, seen = seen, lookout.look() or seen
        now = time.monotonic()
        if is_art or seen != before:
            first, last = first or now, now
            is_input = is_input or is_art or seen[:2] != before[:2]
        if first and (now - last >= _QUIET_SECONDS or now - first >= _LONGEST_BURST_SECONDS):
            if any(
                file_state(path) != old for path, old in places.single_files.items() if os.path.isdir(path)
            ):
                watcher.close()  # it watches the folder that was there before
            return "input" if is_input else "output"
        if patience and not first and now - began >= patience:
            return "recheck"


def _matters(change: watchfiles.Change, path: str, places: _Places) -> bool:
    if path in places.folders:
        return change != watchfiles.Change.modified  # which says only that something in it changed
    folder, name = os.path.split(path)
    if is_skipped(name):
        return False
    if folder not in places.folders:
        return _is_in_new_folder(folder, places)
    if name.lower().endswith(_ART_ENDINGS):
        return not (places.could_be_page(path) or file_key(path) in places.output_keys)
    return name.lower() == CONFIG_NAME or os.path.isdir(path)


def _is_in_new_folder(folder: str, places: _Places) -> bool:
    """A failed build makes its output folder and removes it again, so only a folder that stays counts."""
    inner = folder
    while folder not in places.folders:
        folder, name = os.path.split(folder)
        if not name or is_skipped(name):
            return False
    return os.path.isdir(inner)


def _places(project: Project) -> _Places:
    sources = {atlas.source for atlas in project.atlases if not atlas.each}
    sources |= {each.whole.source for each in project.each_sources}
    files = {*sources, *map(config_in, sources)}
    for settings in (atlas.settings for atlas in project.atlases):
        files.update(file for name, file in settings.formats if file and name == "template")
        files.update(filter(None, [settings.palette]))
    states = _states(map(os.fspath, files))
    roots = {os.path.realpath(source) for source in sources if os.path.isdir(source)}
    folders, waiting = set(roots), list(roots)
    while waiting:
        with suppress(OSError), os.scandir(waiting.pop()) as entries:
            for entry in entries:
                if is_skipped(entry.name):
                    continue
                if entry.is_symlink():
                    states[entry.path] = file_state(entry.path)
                if os.path.isdir(entry) if entry.is_symlink() else entry.is_dir():
                    real = os.path.realpath(entry.path)
                    if real != entry.path:
                        roots.add(real)
                    if real not in folders:
                        folders.add(real)
                        waiting.append(real)
    outputs = _states(map(os.path.normpath, _outputs(project)))
    return _Places(
        roots=frozenset(roots),
        folders=folders,
        single_files=states,
        outputs=outputs,
        output_keys=set(map(file_key, outputs)),
        could_be_page=project.could_be_page,
    )


def _outputs(project: Project) -> Iterator[Path]:
    """A build that adds an output also changes the lock."""
    for atlas in project.atlases:
        yield atlas.settings.lock_path
        if lock := project.lock_at(atlas.settings.lock_path):
            yield from lock.outputs.values()


def _states(paths: Iterable[str]) -> _States:
    return {path: file_state(path) for path in paths}


def _config_state(config: Path | None) -> object:
    return file_state(os.fspath(config or config_in(Path())))
