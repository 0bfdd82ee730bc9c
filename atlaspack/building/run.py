"""Building or checking each atlas: is it up to date? Else run the pipeline. Then report, or write."""

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from atlaspack import lazy
from atlaspack.building.budget import check_budgets, gpu_memory
from atlaspack.building.file_names import certain_outputs
from atlaspack.building.inputs import Inputs
from atlaspack.building.outputs.backups import has_signed_page
from atlaspack.building.outputs.changes import changes_on_disk
from atlaspack.building.outputs.old_pages import pages_left_behind, skipped_image_warnings
from atlaspack.building.outputs.ownership import refuse_collisions, refuse_taking_over
from atlaspack.building.outputs.removed_atlases import remove_atlas
from atlaspack.building.outputs.shared_files import with_shared_files
from atlaspack.building.project.atlases import Project
from atlaspack.building.project.parallel import Attempt, SmallAtlases, attempts
from atlaspack.building.rebuild.up_to_date import intact_outputs, locked_outputs
from atlaspack.building.records import Outcome, RunOptions
from atlaspack.building.stages.scanning import scan_atlas
from atlaspack.building.warnings import WarningFilter
from atlaspack.config.load import AtlasConfig
from atlaspack.config.settings import Settings
from atlaspack.errors import AtlasWarning, UnusablePageError, raise_all
from atlaspack.store.commit import Content, commit
from atlaspack.store.lock import Lock, dump_lock, read_lock_bytes
from atlaspack.store.mutex import build_mutex, mutex_path
from atlaspack.util.files import digest_of, with_lf


class _Compared(NamedTuple):
    """An atlas that has been compared with the disk. Nothing has been written yet."""

    settings: Settings
    outcome: Outcome  # with all its warnings, before --allow and --strict
    lock_bytes: bytes | None  # the lock that was found
    input_paths: Sequence[Path]  # only with --tracked
    shared_files: Mapping[Path, Path]  # each with its source
    to_write: Mapping[Path, Content] = {}
    obsolete: Sequence[Path] = ()
    leftovers: Sequence[Path] = ()
    to_back_up: Mapping[Path, str] = {}

    @property
    def changes_the_disk(self) -> bool:
        return bool(self.to_write or self.obsolete or self.leftovers)


def attempt_project(project: Project, run: RunOptions) -> Iterator[Attempt[Outcome]]:
    """Atlases that are gone come first, as a new one may need the name of one of their files."""
    for atlas, done in attempts(project.gone, lambda atlas: remove_atlas(atlas, project, run)):
        if done:
            yield atlas, done
    yield from attempts(project.atlases, _Runner(project, run).run)


class _Runner:
    """Workers compare the small atlases. Only this process writes, and in the atlases' order."""

    def __init__(self, project: Project, run: RunOptions) -> None:
        self._project, self._run = project, run
        self._warnings = WarningFilter(project, run.strict)
        self._small = SmallAtlases(project, run, _compare)
        self._file_names: set[str] = set()  # that the atlases so far have, or have removed
        self._repositories = lazy.tracked.Repositories() if run.tracked else None

    def run(self, atlas: AtlasConfig) -> Outcome:
        compared = self._small.result_for(atlas)
        if compared and not self._file_names.isdisjoint(
            _names(*compared.outcome.outputs, *compared.obsolete)
        ):
            compared = None  # the worker did not know what an earlier atlas would do to these files
        if self._run.writes:
            outcome = self._build(atlas, compared)
        else:
            outcome = self._finish(compared or _compare(atlas, self._project, self._run))
        self._project.claim(atlas.settings, outcome.outputs)
        self._file_names.update(_names(*outcome.outputs, *outcome.removed))
        return outcome

    def _build(self, atlas: AtlasConfig, compared: _Compared | None) -> Outcome:
        project, run, settings = self._project, self._run, atlas.settings
        if compared:
            lock_bytes = compared.lock_bytes
        else:
            inputs = _scan(atlas, project, run)
            compared, lock_bytes = _by_hashes(inputs, project, run), inputs.last_build.lock_bytes
        mutex = mutex_path(settings.out, settings.name)
        is_busy = os.path.lexists(mutex)
        # With nothing to do, a build takes no mutex, so it also works in a folder that it cannot write to.
        if compared and not (compared.changes_the_disk or is_busy):
            return self._finish(compared)
        with build_mutex(mutex, lambda: run.progress.waiting(settings.name)) as has_waited:
            if is_busy or has_waited or read_lock_bytes(settings.lock_path) != lock_bytes:
                compared = _compare(atlas, project, run)  # another build has been here since
            return self._finish(compared or _by_content(inputs, project, run))

    def _finish(self, compared: _Compared) -> Outcome:
        settings, outcome = compared.settings, compared.outcome
        outcome = outcome._replace(warnings=self._warnings.apply(outcome.warnings, settings))
        check_budgets(outcome.memory, outcome.summary, settings)
        outcome = with_shared_files(outcome, compared.shared_files, self._run.writes)
        if self._repositories:
            paths = [*compared.input_paths, *outcome.outputs, *compared.shared_files, settings.lock_path]
            untracked = self._repositories.untracked(settings.out, paths)
            outcome = outcome._replace(changes=(*outcome.changes, *untracked))
        if not (self._run.writes and compared.changes_the_disk):
            return outcome
        self._run.progress.stage("write")
        remove = [*compared.obsolete, *compared.leftovers]
        notes = commit(settings.name, compared.to_write, settings.lock_path, remove, compared.to_back_up)
        written, removed = (*compared.to_write, *outcome.written), tuple(compared.obsolete)
        return outcome._replace(written=written, removed=removed, notes=(*outcome.notes, *notes))


def _names(*paths: Path) -> Iterator[str]:
    return (path.name.casefold() for path in paths)


def _compare(atlas: AtlasConfig, project: Project, run: RunOptions) -> _Compared:
    inputs = _scan(atlas, project, run)
    return _by_hashes(inputs, project, run) or _by_content(inputs, project, run)


def _scan(atlas: AtlasConfig, project: Project, run: RunOptions) -> Inputs:
    raise_all(atlas.problems)
    refuse_collisions(atlas.settings, certain_outputs(atlas.settings), project)
    inputs = scan_atlas(atlas, project, run)
    refuse_taking_over(inputs)
    return inputs


def _by_hashes(inputs: Inputs, project: Project, run: RunOptions) -> _Compared | None:
    """None unless they prove that the atlas is up to date, and no preview of it is wanted."""
    lock, lock_bytes = inputs.last_build.lock, inputs.last_build.lock_bytes
    page_bytes = None if run.force or run.full else intact_outputs(inputs)
    if page_bytes is None or lock is None or inputs.last_build.strays or inputs.last_build.sides:
        return None
    outcome = _outcome(inputs, project, lock, locked_outputs(inputs, lock), sum(page_bytes.values()))
    if run.preview:
        outcome = outcome._replace(preview_key=_preview_key(inputs, lock_bytes or b""))
        if outcome.preview_key not in run.previewed:
            return None
    return _Compared(
        settings=inputs.settings,
        outcome=outcome,
        lock_bytes=lock_bytes,
        input_paths=inputs.input_paths if run.tracked else (),
        shared_files=inputs.shared_files,
    )


def _by_content(inputs: Inputs, project: Project, run: RunOptions) -> _Compared:
    settings, last_build = inputs.settings, inputs.last_build
    if settings.keep_layout and not (last_build.our_lock or run.force):
        inputs = _with_layout_lost(inputs)
    try:
        built = lazy.pipeline.build_atlas(inputs, run)
    except UnusablePageError:  # the lock is wrong, so do without the old pages
        built = lazy.pipeline.build_atlas(inputs, run._replace(full=True))
    paths, found = [output.path for output in built.outputs], changes_on_disk(built.outputs, inputs, project)
    lock = built.lock._replace(old_pages=pages_left_behind(inputs, [*paths, *found.obsolete], project))
    page_bytes = sum(output.image_bytes for output in built.outputs)
    outcome = _outcome(inputs, project, lock, paths, page_bytes)
    outcome = outcome._replace(
        warnings=(*outcome.warnings, *built.since_last_build),
        changes=tuple(found.reasons),
        textures=tuple(built.textures),
        preview=built.preview,
    )
    to_write: dict[Path, Content] = {}
    if run.writes:
        to_write = {output.path: output.read_back or output.data for output in built.outputs if output.is_new}
        if (lock_bytes := dump_lock(lock)) != with_lf(last_build.lock_bytes or b""):
            to_write[settings.lock_path] = lock_bytes
        if run.preview:
            outcome = outcome._replace(preview_key=_preview_key(inputs, lock_bytes))
    return _Compared(
        settings=settings,
        outcome=outcome,
        lock_bytes=last_build.lock_bytes,
        input_paths=inputs.input_paths if run.tracked else (),
        shared_files=inputs.shared_files,
        to_write=to_write,
        obsolete=found.obsolete,
        leftovers=last_build.leftovers,
        to_back_up=found.to_back_up,
    )


def _preview_key(inputs: Inputs, lock_bytes: bytes) -> str:
    """The lock stands for the atlas. The preview also depends on the configs, to which it adds rules."""
    configs = [(tables.config.path, tables.config.digest) for tables in inputs.scan.rules]
    return digest_of(with_lf(lock_bytes) + ascii([inputs.source, inputs.settings.name, configs]).encode())


def _outcome(inputs: Inputs, project: Project, lock: Lock, outputs: list[Path], page_bytes: int) -> Outcome:
    """It is read from the lock, old or new, so it is the same whether hashes or content were compared."""
    skipped = skipped_image_warnings(inputs, lock.old_pages, outputs, project)
    return Outcome(
        name=inputs.settings.name,
        summary=lock.summary,
        notes=(*inputs.notes, *lock.summary.notes),
        warnings=(*inputs.warnings, *skipped, *lock.warnings),
        pages=tuple((w, h) for layout in lock.layouts.values() for w, h in layout.pages),
        page_bytes=page_bytes,
        memory={scale: gpu_memory(layout.pages, inputs.settings) for scale, layout in lock.layouts.items()},
        outputs=tuple(outputs),
    )


def _with_layout_lost(inputs: Inputs) -> Inputs:
    """Adds a warning or note that --keep-layout has no layout to keep, unless this is the first build."""
    lock_path = inputs.settings.lock_path
    if inputs.last_build.lock_bytes is not None:
        message = (
            f"{lock_path} is damaged, so --keep-layout cannot keep any frame in its place; restore the "
            "lock from an earlier commit, or accept a new layout with --force"
        )
        return inputs._replace(warnings=[*inputs.warnings, AtlasWarning("layout-lost", message)])
    if has_signed_page(inputs.settings):
        note = (
            f"{lock_path} was missing, so --keep-layout had no layout to keep; commit the lock with the atlas"
        )
        return inputs._replace(notes=[*inputs.notes, note])
    return inputs
