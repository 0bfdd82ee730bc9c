"""The files of a built atlas, as they are on disk or as they were in a git revision."""

from pathlib import Path
from typing import NamedTuple

from atlaspack.building.disk import output_digest
from atlaspack.building.file_names import certain_outputs, could_be_output
from atlaspack.building.inputs import output_folders
from atlaspack.config.settings import DEFAULTS, Settings, parse_settings
from atlaspack.encode.formats import is_page_content
from atlaspack.errors import AtlasError
from atlaspack.store.lock import Lock, parse_lock
from atlaspack.util.files import names_in, read_if_present, real_path, with_lf
from atlaspack.util.git import Revision, lfs_hash

# These say what an atlas's files are called, and how much memory they take.
_RECORDED = ("formats", "scales", "companions", "textures", "mip_levels")


class StoredFiles(NamedTuple):
    settings: Settings  # with those that the lock records for them
    lock: Lock | None
    data: dict[Path, bytes]  # by `real_path`
    revision: Revision | None  # None on disk
    match_the_lock: bool

    def error(self, path: Path, problem: str) -> AtlasError:
        if self.revision:
            return AtlasError(f"{self.revision.label(path)}: {problem}; compare with another revision")
        return AtlasError(f"{path}: {problem}; run atlaspack build")

    def image(self, stem: str) -> Path:
        """It is looked for by name, as the pages may have had another folder or format."""
        for path in self.data:
            if path.name in (f"{stem}.png", f"{stem}.webp"):
                return path
        raise self.error(self.settings.page_folder / stem, "this page is missing")


def stored_lock(path: Path, revision: Revision | None) -> Lock | None:
    data = revision.read([path])[0] if revision else read_if_present(path)
    return parse_lock(data) if data else None


def stored_files(settings: Settings, revision: Revision | None) -> StoredFiles | None:
    """Those that the lock lists, or else those that have the names of outputs. None if there are none."""
    listed = {}
    if lock := stored_lock(settings.lock_path, revision):
        recorded = {key: lock.fingerprint.settings.get(key) for key in _RECORDED}
        parsed = parse_settings(recorded, f"{settings.lock_path}: {{key}}")
        settings = settings._replace(**{key: getattr(DEFAULTS, key) for key in _RECORDED} | parsed)
        listed = lock.output_paths(settings.lock_path.parent)
    paths = list(listed) or certain_outputs(settings) + [
        folder / name
        for folder in output_folders(settings)
        for name in (revision.names_in if revision else names_in)(folder)
        if could_be_output(name, settings.name, settings.companions) and not name.endswith((".bak", ".orig"))
    ]
    files = {}
    contents = revision.read(paths) if revision else map(read_if_present, paths)
    for path, data in zip(paths, contents, strict=True):
        if data and lfs_hash(data):
            label = revision.label(path) if revision else path
            fetch = f"fetch origin {revision.name}" if revision else "pull"
            raise AtlasError(f"{label}: is only a Git LFS pointer; install Git LFS, and run: git lfs {fetch}")
        if data is not None:
            files[real_path(path)] = data if is_page_content(data) else with_lf(data)
    match = all(output_digest(files.get(real_path(path), b"")) == digest for path, digest in listed.items())
    return StoredFiles(settings, lock, files, revision, match) if files else None
