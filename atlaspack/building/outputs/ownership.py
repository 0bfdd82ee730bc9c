"""Which atlas a file belongs to. A build never replaces or removes another's."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path, PureWindowsPath

from atlaspack.building.inputs import Inputs, output_folders
from atlaspack.building.outputs.old_files import OldFile
from atlaspack.building.project.atlases import Project
from atlaspack.building.project.locks import LockListing
from atlaspack.config.load import same_path
from atlaspack.config.settings import Settings
from atlaspack.encode.formats import image_format_of
from atlaspack.errors import AtlasError, raise_all
from atlaspack.store.lock import each_source_of, is_path
from atlaspack.util.files import file_key
from atlaspack.util.text import nfc


def refuse_collisions(settings: Settings, outputs: Iterable[Path], project: Project) -> None:
    """Letter case is ignored, as the atlas may be checked out on Windows or macOS."""
    problems, own = [], set()
    for path in (*outputs, settings.lock_path):
        others = list(project.owners_of(path))
        if settings.name in others:
            others.remove(settings.name)
        if others:
            problems.append(
                f"{path}: the atlases {others[0]} and {settings.name} would both write it, letter case "
                "aside; give them other names or folders"
            )
        elif file_key(path) in own:
            problems.append(f"{path}: two outputs would have this name; give one another, as in -f xml=FILE")
        own.add(file_key(path))
    raise_all(problems)


def refuse_taking_over(inputs: Inputs) -> None:
    """With --each, whoever names a folder names an atlas, and may not know that the name is taken."""
    lock, path, here = inputs.last_build.lock, inputs.settings.lock_path, inputs.scan.each_source
    if not (lock and here):
        return
    if there := each_source_of(lock, path):
        has_folder = (
            os.path.isdir(there / inputs.settings.name) or nfc(there.resolve().name) == inputs.settings.name
        )
        is_taken = has_folder and os.path.isdir(there) and not same_path(there, here)
        owner = f"the atlas that --each made in {os.path.normpath(there)}"
    else:
        is_taken = lock.fingerprint.sources.keys().isdisjoint(inputs.fingerprint.sources)
        owner = "an atlas of other art"
    if is_taken:
        raise AtlasError(
            f"{path}: belongs to {owner}, so {inputs.source} does not replace it; rename the folder, "
            "choose another --out, or remove the lock if that atlas is no longer built"
        )


class Neighbours:
    """The atlases of other commands, which are known only by their locks and by the seals of their pages."""

    def __init__(
        self, source: Path, settings: Settings, project: Project, metadata: Iterable[Path] = ()
    ) -> None:
        self._project, self._source, self._settings = project, source, settings
        self._own_lock, self._metadata = file_key(settings.lock_path), set(map(file_key, metadata))
        folders = dict.fromkeys([settings.lock_path.parent, *output_folders(settings)])
        self._beside = project.living_locks(
            path for one in folders for path in project.locks.paths_in(one).values()
        )

    def refuse_replacing(self, files: Iterable[OldFile]) -> None:
        raise_all(
            f"{old.path}: belongs to {owner}, so it is not replaced; choose another --name or folder, or "
            "remove that atlas's files if it is no longer built"
            for old in files
            if (owner := self.owner_of(old))
        )

    def owner_of(self, old: OldFile) -> str | None:
        """The other atlas that the file belongs to, in words."""
        locks, named = self._beside, _lock_named_by(old)
        if named and file_key(named) == self._own_lock:
            return None
        if named and self._project.lock_at(named):
            locks = self._project.living_locks([named])
        elif named and not old.hashes:  # its lock may have moved, or may not be in git
            return f"the atlas whose lock was {os.path.normpath(named)}"
        elif image_format_of(old.data) and not (old.matches_lock or old.seal):  # optimisers drop the seal
            locks = [*locks, *self._project.living_locks(self._locks_nearby())]
        key = file_key(old.path)
        for lock in locks:
            listed = lock.outputs.get(key)
            if (
                listed
                and (listed.name == old.path.name or same_path(listed, old.path))
                and not self._is_ours(lock)
            ):
                return f"the atlas {lock.atlas_name}, whose lock is {os.path.normpath(lock.path)}"
        return None

    def _is_ours(self, lock: LockListing) -> bool:
        """The lock of now, or the one that this atlas had under another --lock."""
        has_our_name = lock.atlas_name.casefold() == self._settings.name.casefold()
        return lock.key == self._own_lock or (has_our_name and not self._metadata.isdisjoint(lock.outputs))

    def _locks_nearby(self) -> Iterator[Path]:
        """Up to two levels below the folder that holds our art, lock and pages."""
        places = self._source, self._settings.lock_path.parent, self._settings.page_folder
        try:
            top = Path(os.path.relpath(os.path.commonpath(list(map(os.path.realpath, places)))))
        except ValueError:  # they are on several drives
            top = self._settings.page_folder.parent
        for pattern in ("*.lock", "*/*.lock", "*/*/*.lock"):
            yield from sorted(top.glob(pattern))


def _lock_named_by(old: OldFile) -> Path | None:
    """A page may come from anywhere, so it is not followed to another drive or machine."""
    text = old.seal.lock if old.seal else ""
    return old.path.parent / text if text and is_path(text) and not PureWindowsPath(text).anchor else None
