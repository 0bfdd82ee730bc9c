"""What has changed in the built atlases since a git revision."""

import os
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from atlaspack.building.project.atlases import Project
from atlaspack.building.project.parallel import attempts, successes
from atlaspack.building.records import RunOptions
from atlaspack.building.stages.scanning import scan_atlas
from atlaspack.config.load import AtlasConfig
from atlaspack.config.settings import Settings
from atlaspack.errors import AtlasError, raise_all
from atlaspack.store.changes import setting_changes
from atlaspack.tools.diff.animations import ChangedAnimation, changed_animations
from atlaspack.tools.diff.built import Built, read_alike
from atlaspack.tools.diff.costs import Costs, costs_of
from atlaspack.tools.diff.files import StoredFiles, stored_files, stored_lock
from atlaspack.util.git import Revision
from atlaspack.util.text import nfc


class AtlasDiff(NamedTuple):
    name: str
    before: Built | None
    after: Built | None
    animations: list[ChangedAnimation]
    costs: Costs
    settings: list[str]  # each that has changed, with its two values
    notes: list[str]

    @property
    def has_changed(self) -> bool:
        return bool(self.animations or self.settings or self.costs.sets)


def diff_project(project: Project, since: str, run: RunOptions, only: str | None) -> list[AtlasDiff]:
    """`only` is the --name that has picked one atlas."""
    atlases = [*project.atlases, *project.gone]
    by_folder = {atlas.settings.lock_path.parent: atlas for atlas in atlases}
    revisions = {folder: Revision(since, folder) for folder in by_folder}
    taken = {atlas.settings.name for atlas in (*project.all_atlases, *project.gone)}
    removed = [
        atlas._replace(settings=settings)
        for folder, atlas in by_folder.items()
        for settings in _removed_atlases(atlas.settings, revisions[folder])
        if only is None and settings.name not in taken
    ]

    def work(atlas: AtlasConfig) -> AtlasDiff:
        settings = atlas.settings
        raise_all(atlas.problems)
        if not (now := stored_files(settings, None)) and atlas not in removed:
            raise AtlasError(f"{settings.out / settings.name}: is not built yet; run atlaspack build first")
        found = _diff(settings.name, stored_files(settings, revisions[settings.lock_path.parent]), now)
        if not found.before:
            found.notes.append(f"{since} has no such atlas, so everything is new")
        if now and (atlas in project.gone or _is_behind(atlas, now, project, run)):
            found.notes.append("the art or settings have changed since the last build, so build first")
        return found

    return list(successes(attempts(atlases + removed, work)))


def _removed_atlases(beside: Settings, revision: Revision) -> Iterator[Settings]:
    """Those that the revision has in the same folder, and whose locks and outputs are gone."""
    folder = beside.lock_path.parent
    for path in (folder / name for name in revision.names_in(folder) if name.endswith(".lock")):
        lock = None if os.path.lexists(path) else stored_lock(path, revision)
        if lock and not any(map(os.path.exists, lock.output_paths(folder))):
            yield beside._replace(name=nfc(path.stem), lock=path)


def _is_behind(atlas: AtlasConfig, now: StoredFiles, project: Project, run: RunOptions) -> bool:
    with suppress(AtlasError):  # the art is not needed to compare two builds
        return now.lock is not None and scan_atlas(atlas, project, run).fingerprint != now.lock.fingerprint
    return False


def _diff(name: str, old: StoredFiles | None, new: StoredFiles | None) -> AtlasDiff:
    before, after = read_alike(old, new)
    animations, settings, notes = changed_animations(before, after), _changed_settings(old, new), []
    is_from_lock = any(built and built.is_from_lock for built in (before, after))
    if is_from_lock and old and new and old.data != new.data:
        notes.append("diff cannot read these formats, so it compares no timing or marks; -f json adds them")
    costs = costs_of(before, after, [] if settings else animations)  # a setting changes what all sets cost
    return AtlasDiff(name, before, after, animations, costs, settings, notes)


def _changed_settings(old: StoredFiles | None, new: StoredFiles | None) -> list[str]:
    if not (old and old.lock and new and new.lock):
        return []
    before, after = old.lock.fingerprint, new.lock.fingerprint
    if before.drawing != after.drawing:
        return ["the defaults: another release of atlaspack built it"]
    return [f"{change.subject}: {change.detail}" for change in setting_changes(before, after)]
