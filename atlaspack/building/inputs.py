"""Everything that can be known about an atlas without decoding an image."""

import os
from pathlib import Path
from typing import NamedTuple

from atlaspack import lazy
from atlaspack.building.engine_project import path_in_project, shared_file_path
from atlaspack.building.file_names import certain_outputs
from atlaspack.building.stray_pages import stray_files, unlisted_pages
from atlaspack.config.load import AtlasConfig
from atlaspack.config.settings import Settings
from atlaspack.errors import AtlasError, AtlasWarning
from atlaspack.export.targets import Destination, destinations
from atlaspack.records import InputFile
from atlaspack.scan.sources import Scan
from atlaspack.store.changes import Change, setting_changes
from atlaspack.store.commit import JOURNAL, leftovers
from atlaspack.store.listed_files import ListedFiles, listed_files
from atlaspack.store.lock import Fingerprint, Lock, read_lock
from atlaspack.util.files import by_file_key, decode_text, digest_of, file_key, relative_path, with_lf
from atlaspack.util.text import nfc


class LastBuild(NamedTuple):
    """What earlier builds of the atlas have left on disk."""

    lock_path: Path
    lock_bytes: bytes | None
    lock: Lock | None  # None if it is missing or damaged
    leftovers: list[Path]  # staged by builds that were killed
    journals: list[Lock]  # the locks that those builds were about to write
    sides: list[Lock]  # of a merge that has left its traces: ours, then theirs
    outputs: dict[str, Path]  # all that those and the lock list, even a damaged one, by file_key
    digests: list[tuple[Path, str]]  # each hash that they give for one of those
    old_pages: dict[str, Path]
    strays: list[Path]  # pages of this atlas that nothing lists

    @property
    def locks(self) -> list[Lock]:
        return [*filter(None, [self.lock]), *self.journals, *self.sides]

    @property
    def our_lock(self) -> Lock | None:
        """The lock, or our side of it. That tells where the frames lay, but not what the files hold now."""
        return self.lock or next(iter(self.sides), None)


class Inputs(NamedTuple):
    source: Path
    settings: Settings  # as they will act
    notes: list[str]
    warnings: list[AtlasWarning]  # those that need no image to be read
    destinations: list[Destination]
    last_build: LastBuild
    scan: Scan
    palette: InputFile | None
    fingerprint: Fingerprint

    @property
    def setting_changes(self) -> list[Change]:
        lock = self.last_build.lock
        if lock and lock.fingerprint.drawing != self.fingerprint.drawing:
            reason = "written by another release of atlaspack, which drew the pages differently"
            return [Change("lock", str(self.settings.lock_path), reason)]
        return list(setting_changes(lock.fingerprint, self.fingerprint)) if lock else []

    def name_in_lock(self, output: Path) -> str:
        return relative_path(output, self.settings.lock_path.parent)

    @property
    def shared_files(self) -> dict[Path, Path]:
        """Those that the engine's project needs one copy of, each with its source."""
        wanted = ((each.shared_path, each.format.shared_file) for each in self.destinations)
        return {path: shared.source for path, shared in wanted if path and shared}

    @property
    def input_paths(self) -> list[Path]:
        """The art, the data files, the config files, the templates and the palette."""
        return [
            *(Path(file.path) for file in self.scan.inputs.values()),
            *self.scan.data_files,
            *(tables.config.path for tables in self.scan.rules),
            *filter(None, (destination.template for destination in self.destinations)),
            *filter(None, [self.settings.palette]),
        ]


def output_folders(settings: Settings) -> list[Path]:
    return [settings.out, settings.page_folder, *(chosen.folder for chosen in destinations(settings))]


def read_last_build(settings: Settings) -> LastBuild:
    lock_path, lock_folder, folders = settings.lock_path, settings.lock_path.parent, output_folders(settings)
    lock_bytes, lock = read_lock(lock_path)
    staged = leftovers(settings.name, [*folders, lock_folder])
    journals = [journal for path in staged if path.suffix == JOURNAL and (journal := read_lock(path)[1])]
    listings = [listed_files(lock_bytes, lock), *(listed_files(None, journal) for journal in journals)]
    digests = _digests(listings, lock_folder)
    outputs = by_file_key(path for path, _ in digests)
    unlisted, sides = unlisted_pages(settings, outputs), []
    # Only a merge that has left such a trace is worth the time that git takes to start.
    if unlisted or (not lock and (lock_bytes or any(map(os.path.exists, certain_outputs(settings))))):
        sides = lazy.merges.lock_sides(lock_path, lock_bytes)
        listings += [listed_files(None, side) for side in sides]
        digests += [one for one in _digests(listings, lock_folder) if file_key(one[0]) not in outputs]
        outputs = by_file_key(path for path, _ in digests)
    return LastBuild(
        lock_path=lock_path,
        lock_bytes=lock_bytes,
        lock=lock,
        leftovers=staged,
        journals=journals,
        sides=sides,
        outputs=outputs,
        digests=digests,
        old_pages=by_file_key(lock_folder / name for files in listings if files for name in files.old_pages),
        strays=stray_files(settings, outputs, folders) if unlisted else [],
    )


def _digests(listings: list[ListedFiles | None], folder: Path) -> list[tuple[Path, str]]:
    return [(folder / name, digest) for files in listings if files for name, digest in files.outputs]


def read_destinations(atlas: AtlasConfig) -> list[Destination]:
    """With what they need from the disk: a template's text, SOURCE's name, and the engine's project."""
    found = []
    for destination in destinations(atlas.settings):
        target = destination.target
        if destination.format.names_folder and atlas.settings.prefix is None:
            target = target._replace(folder_prefix=nfc(os.path.basename(os.path.abspath(atlas.source))) + "/")
        if destination.template:
            text = decode_text(_read_named_file(destination.template), destination.template)
            target = target._replace(template=text)
        if destination.format.project_file:
            folder = path_in_project(destination.folder, destination.format.project_file)
            target = target._replace(project_folder=folder)
        if shared := destination.format.shared_file:
            path = shared_file_path(shared, destination.folder, target.project_folder)
            target = target._replace(shared_file=relative_path(path, destination.folder))
            destination = destination._replace(shared_path=path)
        found.append(destination._replace(target=target))
    return found


def read_palette_file(path: Path) -> InputFile:
    """It is only hashed here. Making sense of it can wait until pages are drawn."""
    data = _read_named_file(path)
    is_text = b"\0" not in data  # git and editors change the line ends of text
    digest = digest_of(with_lf(data) if is_text else data)
    return InputFile(name=path.name, path=os.fspath(path), digest=digest, data=data)


def _read_named_file(path: Path) -> bytes:
    if os.path.exists(path) and not os.path.isfile(path):
        raise AtlasError(f"{path}: is not a file; check the path")
    try:
        return path.read_bytes()
    except OSError as error:
        raise AtlasError(f"{path}: cannot be read ({error.strerror}); check the path") from None
