"""The files of a built atlas, as they are on disk or as they were in a git revision."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from atlaspack.building.disk import output_digest
from atlaspack.building.file_names import certain_outputs, could_be_output
from atlaspack.building.inputs import output_folders
from atlaspack.config.settings import DEFAULTS, Settings, parse_settings
from atlaspack.encode.formats import is_page_content
from atlaspack.errors import AtlasError
from atlaspack.store.lock import Lock, parse_lock
from atlaspack.util.files import names_in, read_if_present, with_lf
from atlaspack.util.git import complaint_of, lfs_hash, read_objects, run_git

# These say what an atlas's files are called, and how much memory they take.
_RECORDED = ("formats", "scales", "companions", "textures", "mip_levels")


class Disk:
    prefix = ""  # of a path in a message

    def names_in(self, folder: Path) -> list[str]:
        return names_in(folder)

    def read(self, folder: Path, names: list[str]) -> list[bytes | None]:
        return [read_if_present(folder / name) for name in names]


class Revision:
    def __init__(self, name: str, folder: Path) -> None:
        self.prefix, place = f"{name}:", _from_existing(folder)[0]
        if (done := run_git(place, "rev-parse", "--show-toplevel")).returncode:
            raise AtlasError(
                f"{folder}: is not in a git repository ({complaint_of(done)}); commit the atlas, "
                "so that there is a revision to compare it with"
            )
        done = run_git(place, "rev-parse", "--verify", "--end-of-options", f"{name}^{{commit}}")
        self._commit = done.stdout.decode().strip()
        if done.returncode or not self._commit.isalnum():
            raise AtlasError(
                f"git has no revision {name!r}; give --since a commit, a branch or a tag, "
                "and in a shallow clone fetch it first"
            )

    def names_in(self, folder: Path) -> list[str]:
        place, rest = _from_existing(folder)
        listed = run_git(place, "ls-tree", "--full-tree", "--name-only", "-z", f"{self._commit}:{rest}")
        return os.fsdecode(listed.stdout).split("\0")[:-1]

    def read(self, folder: Path, names: list[str]) -> list[bytes | None]:
        place, rest = _from_existing(folder)
        objects = [f"{self._commit}:{rest}{name}" for name in names]
        return [
            (run_git(place, "cat-file", "--filters", name).stdout or data) if lfs_hash(data or b"") else data
            for name, data in zip(objects, read_objects(place, objects), strict=True)
        ]


def _from_existing(folder: Path) -> tuple[Path, str]:
    """A folder in which git can run, and the way from there. A revision may have folders that are gone."""
    real = Path(os.path.realpath(folder))
    place = next(filter(os.path.isdir, (real, *real.parents)))
    return place, "".join(f"{part}/" for part in (".", *real.relative_to(place).parts))


class StoredFiles(NamedTuple):
    settings: Settings  # with those that the lock records for them
    lock: Lock | None
    data: dict[str, bytes]  # by the file's name
    prefix: str

    def label(self, name: str, folder: Path) -> str:
        return f"{self.prefix}{(folder / name).as_posix()}"

    @property
    def match_the_lock(self) -> bool:
        listed = self.lock.outputs.items() if self.lock else ()
        return all(output_digest(self.data.get(Path(name).name, b"")) == digest for name, digest in listed)


def stored_lock(settings: Settings, store: Disk | Revision) -> Lock | None:
    (data,) = store.read(settings.lock_path.parent, [settings.lock_path.name])
    return parse_lock(data) if data else None


def stored_files(settings: Settings, store: Disk | Revision) -> StoredFiles | None:
    """Those that the lock lists, or else those that have the names of outputs. None if there are none."""
    if lock := stored_lock(settings, store):
        recorded = {key: lock.fingerprint.settings.get(key) for key in _RECORDED}
        parsed = parse_settings(recorded, f"{store.prefix}{settings.lock_path}: {{key}}")
        settings = settings._replace(**{key: getattr(DEFAULTS, key) for key in _RECORDED} | parsed)
        paths = list(lock.output_paths(settings.lock_path.parent))
    else:
        paths = certain_outputs(settings) + [
            folder / name
            for folder in output_folders(settings)
            for name in store.names_in(folder)
            if could_be_output(name, settings.name, settings.companions) and not name.endswith(".bak")
        ]
    data = dict(_read_all(paths, store))
    return StoredFiles(settings=settings, lock=lock, data=data, prefix=store.prefix) if data else None


def _read_all(paths: list[Path], store: Disk | Revision) -> Iterable[tuple[str, bytes]]:
    for folder in dict.fromkeys(path.parent for path in paths):
        names = [path.name for path in paths if path.parent == folder]
        for name, data in zip(names, store.read(folder, names), strict=True):
            if data and lfs_hash(data):
                fetch = f"fetch origin {store.prefix[:-1]}" if store.prefix else "pull"
                raise AtlasError(
                    f"{store.prefix}{os.path.normpath(folder / name)}: is only a Git LFS pointer; "
                    f"install Git LFS, and run: git lfs {fetch}"
                )
            if data is not None:
                yield name, data if is_page_content(data) else with_lf(data)
