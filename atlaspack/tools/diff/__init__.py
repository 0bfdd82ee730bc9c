"""What has changed in the built atlases since a git revision."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from atlaspack.building.project.atlases import Project
from atlaspack.building.project.parallel import attempts, successes
from atlaspack.building.records import RunOptions
from atlaspack.building.stages.scanning import scan_atlas
from atlaspack.config.load import AtlasConfig, same_path
from atlaspack.errors import AtlasError, raise_all
from atlaspack.store.changes import setting_changes
from atlaspack.store.lock import each_source_of
from atlaspack.tools.diff.animations import ChangedAnimation, changed_animations
from atlaspack.tools.diff.built import FROM_THE_LOCK, Built, Way, read_built, ways_to_read
from atlaspack.tools.diff.costs import Costs, costs_of
from atlaspack.tools.diff.files import Disk, Revision, StoredFiles, stored_files, stored_lock
from atlaspack.util.files import file_key
from atlaspack.util.text import nfc

__all__ = ["AtlasDiff", "diff_project"]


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
    revision_for = cache(lambda folder: Revision(since, folder))
    for atlas in (*project.atlases, *project.gone):  # so that this error is given once
        revision_for(atlas.settings.lock_path.parent)
    former = [
        atlas
        for source in project.each_sources
        for atlas in _former_atlases(source.whole, project, revision_for(source.whole.settings.out))
        if only is None or nfc(only) == atlas.settings.name
    ]

    def work(atlas: AtlasConfig) -> AtlasDiff:
        settings, revision = atlas.settings, revision_for(atlas.settings.lock_path.parent)
        raise_all(atlas.problems)
        if not (now := stored_files(settings, Disk())) and atlas not in former:
            raise AtlasError(f"{settings.out / settings.name}: is not built yet; run atlaspack build first")
        found = _diff(settings.name, stored_files(settings, revision), now)
        if not found.before:
            found.notes.append(f"{since} has no such atlas, so everything is new")
        if now and (atlas in former or _is_behind(atlas, now, project, run)):
            found.notes.append("the art or settings have changed since the last build, so build first")
        return found

    return list(successes(attempts([*project.atlases, *former], work)))


def _former_atlases(whole: AtlasConfig, project: Project, revision: Revision) -> Iterator[AtlasConfig]:
    """Those that --each made of this SOURCE in the revision, and whose folders are gone."""
    in_use = {file_key(atlas.settings.lock_path) for atlas in project.all_atlases}
    for file in revision.names_in(whole.settings.out):
        settings = whole.settings._replace(name=nfc(file.removesuffix(".lock")))
        if file.endswith(".lock") and file_key(settings.lock_path) not in in_use:
            source = (lock := stored_lock(settings, revision)) and each_source_of(lock, settings.lock_path)
            if source and same_path(source, whole.source):
                yield whole._replace(settings=settings)


def _is_behind(atlas: AtlasConfig, now: StoredFiles, project: Project, run: RunOptions) -> bool:
    with suppress(AtlasError):  # the art is not needed to compare two builds
        return now.lock is not None and scan_atlas(atlas, project, run).fingerprint != now.lock.fingerprint
    return False


def _diff(name: str, old: StoredFiles | None, new: StoredFiles | None) -> AtlasDiff:
    ways = [list(ways_to_read(files)) if files else [] for files in (old, new)]
    chosen = [_best(own, other) for own, other in (ways, ways[::-1])]
    before, after = (
        read_built(files, way) if files and way else None
        for files, way in zip((old, new), chosen, strict=True)
    )
    animations, settings, notes = changed_animations(before, after), _changed_settings(old, new), []
    if old and new and old.data != new.data and any(way and way.format in FROM_THE_LOCK for way in chosen):
        notes.append("diff cannot read these formats, so it compares no timing or marks; -f json adds them")
    costs = costs_of(before, after, [] if settings else animations)  # a setting changes what all sets cost
    return AtlasDiff(name, before, after, animations, costs, settings, notes)


def _best(own: list[Way], other: list[Way]) -> Way | None:
    """Both sides are read alike if they can be, so that a new scale or format changes no animation."""
    if all(ways[0].format not in FROM_THE_LOCK for ways in (own, other) if ways):
        own = [way for way in own if way.format not in FROM_THE_LOCK]
    scales = {way.scale for way in other}
    return min(own, key=lambda way: (way not in other, way.scale not in scales), default=None)


def _changed_settings(old: StoredFiles | None, new: StoredFiles | None) -> list[str]:
    if not (old and old.lock and new and new.lock):
        return []
    before, after = old.lock.fingerprint, new.lock.fingerprint
    if before.drawing != after.drawing:
        return ["the defaults: another release of atlaspack built it"]
    return [f"{change.subject}: {change.detail}" for change in setting_changes(before, after)]
