"""Everything that can be known about an atlas without decoding an image."""

import os
from pathlib import Path
from typing import NamedTuple

from atlaspack.building.naming import could_be_output
from atlaspack.building.project import Project
from atlaspack.config.load import AtlasConfig
from atlaspack.config.settings import Settings
from atlaspack.errors import AtlasError
from atlaspack.export.targets import Destination, destinations
from atlaspack.scan.sources import Scan
from atlaspack.store.changes import Change, setting_changes
from atlaspack.store.commit import JOURNAL, leftovers
from atlaspack.store.lock import Fingerprint, Lock, read_lock
from atlaspack.util.files import file_key, relative_path
from atlaspack.util.text import nfc


class LastBuild(NamedTuple):
    """What earlier builds of the atlas have left on disk."""

    lock_bytes: bytes | None
    lock: Lock | None  # None if it is missing or damaged
    leftovers: list[Path]  # staged by builds that were killed
    journals: list[Lock]  # the locks that those builds were about to write
    outputs: list[Path]  # all that the lock and the journals list

    @property
    def locks(self) -> list[Lock]:
        return [self.lock, *self.journals] if self.lock else self.journals


class Survey(NamedTuple):
    source: Path
    settings: Settings  # as they will act
    notes: list[str]
    destinations: list[Destination]
    last_build: LastBuild
    scan: Scan
    fingerprint: Fingerprint

    @property
    def setting_changes(self) -> list[Change]:
        lock = self.last_build.lock
        return list(setting_changes(lock.fingerprint, self.fingerprint)) if lock else []

    def name_in_lock(self, output: Path) -> str:
        return relative_path(output, self.settings.lock_path.parent)

    @property
    def input_paths(self) -> list[Path]:
        """The art, the config files and the templates."""
        return [
            *(Path(file.path) for file in self.scan.inputs.values()),
            *(tables.config.path for tables in self.scan.rules),
            *filter(None, (destination.template for destination in self.destinations)),
        ]


def output_folders(settings: Settings) -> list[Path]:
    return [settings.out, settings.page_folder, *(chosen.folder for chosen in destinations(settings))]


def read_last_build(settings: Settings) -> LastBuild:
    lock_folder = settings.lock_path.parent
    lock_bytes, lock = read_lock(settings.lock_path)
    staged = leftovers(settings.name, [*output_folders(settings), lock_folder])
    journals = [journal for path in staged if path.suffix == JOURNAL and (journal := read_lock(path)[1])]
    outputs = [path for known in (lock, *journals) if known for path in known.output_paths(lock_folder)]
    return LastBuild(lock_bytes=lock_bytes, lock=lock, leftovers=staged, journals=journals, outputs=outputs)


def read_destinations(atlas: AtlasConfig) -> list[Destination]:
    """With what they need from the disk: the text of a template, and the name of SOURCE."""
    found = []
    for destination in destinations(atlas.settings):
        target = destination.target
        if destination.format.names_folder and atlas.settings.prefix is None:
            target = target._replace(folder_prefix=nfc(os.path.basename(os.path.abspath(atlas.source))) + "/")
        if destination.template:
            target = target._replace(template=_read_template(destination.template))
        found.append(destination._replace(target=target))
    return found


def _read_template(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise AtlasError(f"{path}: cannot be read ({error.strerror}); check the path") from None
    except UnicodeDecodeError:
        raise AtlasError(f"{path}: is not UTF-8; save it with that encoding") from None


class PageFinder:
    """Tells the scan which images in SOURCE are pages, since pages are never packed."""

    def __init__(self, project: Project, last_build: LastBuild) -> None:
        self._project = project
        self._listed_names = tuple(path.name for path in last_build.outputs)
        self._listed = set(map(file_key, last_build.outputs))

    def is_page(self, path: str) -> bool:
        """By its path: one that an atlas of the project could write, or that the lock lists."""
        if self._project.could_be_page(path):
            return True
        return path.endswith(self._listed_names) and file_key(path) in self._listed

    def is_old_page(self, path: str) -> bool:
        """For an image with our signature. Once the user has renamed a page, it is art like any other."""
        folder, file = os.path.split(path)
        atlases = [(atlas.settings.name, atlas.settings.companions) for atlas in self._project.all_atlases]
        atlases += [(name.removesuffix(".lock"), ()) for name in os.listdir(folder) if name.endswith(".lock")]
        return any(could_be_output(file, name, companions) for name, companions in atlases)
