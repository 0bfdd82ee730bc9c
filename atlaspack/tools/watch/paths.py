"""The folders and files that `watch` looks after, and which changes to them count."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import watchfiles

from atlaspack.building.project.atlases import Project
from atlaspack.config.toml_file import CONFIG_NAME, config_in
from atlaspack.scan.walk import DATA_EXTENSIONS, IMAGE_EXTENSIONS, UNREAD_EXTENSIONS, is_skipped
from atlaspack.tools.watch.polling import file_state
from atlaspack.util.files import file_key, read_if_present

_ART_ENDINGS = tuple(f".{extension}" for extension in IMAGE_EXTENSIONS | UNREAD_EXTENSIONS)

FileStates = dict[str, object]


class WatchedPaths(NamedTuple):
    """Each state is from before the build, so that a change during the build counts."""

    roots: frozenset[str]  # real paths, watched with all that is below them
    folders: set[str]  # the roots and their folders, without those that a build skips
    single_files: FileStates
    outputs: FileStates
    output_keys: set[str]  # only by these is a tileset's page known from art
    could_be_page: Callable[[str], bool]
    reads_data_files: bool  # a config has `frames_from`


def watched_paths(project: Project) -> WatchedPaths:
    sources = {atlas.source for atlas in project.atlases if not atlas.each}
    sources |= {each.whole.source for each in project.each_sources}
    files = {*sources, *map(config_in, sources)}
    for settings in (atlas.settings for atlas in project.atlases):
        files.update(file for name, file in settings.formats if file and name == "template")
        files.update(filter(None, [settings.palette]))
    states = file_states(map(os.fspath, files))
    roots = {os.path.realpath(source) for source in sources if os.path.isdir(source)}
    reads_data = any(
        rules.has_file_rule_with("frames_from") for one in project.atlases for rules in one.rules
    )
    folders, waiting = set(roots), list(roots)
    while waiting:
        with suppress(OSError), os.scandir(waiting.pop()) as entries:
            for entry in entries:
                if is_skipped(entry.name):
                    continue
                if entry.name.lower() == CONFIG_NAME and entry.is_file():
                    reads_data |= b"frames_from" in (read_if_present(Path(entry)) or b"")
                if entry.is_symlink():
                    states[entry.path] = file_state(entry.path)
                if os.path.isdir(entry) if entry.is_symlink() else entry.is_dir():
                    real = os.path.realpath(entry.path)
                    if real != entry.path:
                        roots.add(real)
                    if real not in folders:
                        folders.add(real)
                        waiting.append(real)
    outputs = file_states(map(os.path.normpath, _outputs(project)))
    return WatchedPaths(
        roots=frozenset(roots),
        folders=folders,
        single_files=states,
        outputs=outputs,
        output_keys=set(map(file_key, outputs)),
        could_be_page=project.could_be_page,
        reads_data_files=reads_data,
    )


def _outputs(project: Project) -> Iterator[Path]:
    """A build that adds an output also changes the lock."""
    for atlas in project.atlases:
        yield atlas.settings.lock_path
        if lock := project.lock_at(atlas.settings.lock_path):
            yield from lock.outputs.values()


def file_states(paths: Iterable[str]) -> FileStates:
    return {path: file_state(path) for path in paths}


def is_input_change(change: watchfiles.Change, path: str, paths: WatchedPaths) -> bool:
    if path in paths.folders:
        return change != watchfiles.Change.modified  # which says only that something in it changed
    folder, name = os.path.split(path)
    if is_skipped(name):
        return False
    if folder not in paths.folders:
        return _is_in_new_folder(folder, paths)
    if name.lower().endswith(_ART_ENDINGS):
        return not (paths.could_be_page(path) or file_key(path) in paths.output_keys)
    if name.lower().rpartition(".")[2] in DATA_EXTENSIONS and paths.reads_data_files:
        return file_key(path) not in paths.output_keys
    return name.lower() == CONFIG_NAME or os.path.isdir(path)


def _is_in_new_folder(folder: str, paths: WatchedPaths) -> bool:
    """A failed build makes its output folder and removes it again, so only a folder that stays counts."""
    inner = folder
    while folder not in paths.folders:
        folder, name = os.path.split(folder)
        if not name or is_skipped(name):
            return False
    return os.path.isdir(inner)
