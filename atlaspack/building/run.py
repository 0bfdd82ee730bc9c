"""Building or checking a project: first by hashes, then by content. A check stores nothing."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

from atlaspack.building.comparison import compare_with_disk
from atlaspack.building.freshness import intact_outputs
from atlaspack.building.naming import certain_outputs
from atlaspack.building.old_pages import skipped_image_warnings
from atlaspack.building.overwrite import refuse_collisions
from atlaspack.building.ownership import has_signed_page
from atlaspack.building.pipeline import scan_atlas
from atlaspack.building.project import Project
from atlaspack.building.records import Outcome, RunOptions
from atlaspack.building.survey import Survey, output_folders
from atlaspack.building.warnings import WarningFilter
from atlaspack.config.load import AtlasConfig
from atlaspack.encode.formats import image_format_of
from atlaspack.errors import AtlasError, AtlasWarning, raise_all
from atlaspack.store.commit import commit
from atlaspack.store.lock import Lock, dump_lock, read_lock
from atlaspack.store.mutex import build_mutex, mutex_path
from atlaspack.util.files import folder_key, with_lf
from atlaspack.util.text import some

Done = TypeVar("Done")


def run_project(project: Project, run: RunOptions) -> Iterator[Outcome]:
    runner = _Runner(project, run)
    return for_each_atlas(project, runner.run)


def for_each_atlas(project: Project, work: Callable[[AtlasConfig], Done]) -> Iterator[Done]:
    """Atlases are independent: one that fails does not stop the others. Failures are raised at the end."""
    failed: dict[str, list[str]] = {}  # the atlases that each problem has stopped
    for atlas in project.atlases:
        try:
            done = work(atlas)
        except (AtlasError, MemoryError) as error:
            out_of_memory = (
                f"{atlas.source}: there is not enough memory for this atlas; lower --jobs or split the art"
            )
            for problem in error.problems if isinstance(error, AtlasError) else [out_of_memory]:
                failed.setdefault(problem, []).append(atlas.settings.name)
        else:
            yield done
    raise_all(
        problem
        if len(project.atlases) == 1 or problem.startswith(f"{names[0]}: ")
        else f"{some(names)}: {problem}"
        for problem, names in failed.items()
    )


class _Runner:
    def __init__(self, project: Project, run: RunOptions) -> None:
        self._project, self._run = project, run
        self._warnings = WarningFilter(project, run.strict)

    def run(self, atlas: AtlasConfig) -> Outcome:
        raise_all(atlas.problems)
        refuse_collisions(atlas.settings, certain_outputs(atlas.settings), self._project)
        survey = scan_atlas(atlas, self._project, self._run)
        if self._run.writes:
            outcome = self._build(atlas, survey)
        else:
            outcome = self._by_hashes(survey) or self._by_content(survey)
        self._project.claim(atlas.settings, outcome.outputs)
        return outcome

    def _build(self, atlas: AtlasConfig, survey: Survey) -> Outcome:
        settings = survey.settings
        mutex = mutex_path(settings.out, settings.name)
        # With nothing to do, a build takes no mutex, so it also works in a folder that it cannot write to.
        if not os.path.lexists(mutex) and (outcome := self._by_hashes(survey)):
            return outcome
        was_busy = os.path.lexists(mutex)
        with build_mutex(mutex, lambda: self._run.progress.waiting(settings.name)) as has_waited:
            if was_busy or has_waited or read_lock(settings.lock_path)[0] != survey.last_build.lock_bytes:
                survey = scan_atlas(atlas, self._project, self._run)
                if outcome := self._by_hashes(survey):
                    return outcome
            return self._by_content(survey)

    def _by_hashes(self, survey: Survey) -> Outcome | None:
        lock = survey.last_build.lock
        page_bytes = None if self._run.force or self._run.full else intact_outputs(survey)
        if page_bytes is None or lock is None:
            return None
        # The lock's paths start at its own folder, but a build reports them as the user spelled them.
        folders = {folder_key(folder): folder for folder in output_folders(survey.settings)}
        outputs = [folders.get(folder_key(path.parent), path.parent) / path.name for path in page_bytes]
        return self._outcome(survey, lock, outputs, sum(page_bytes.values()))

    def _by_content(self, survey: Survey) -> Outcome:
        settings, last_build = survey.settings, survey.last_build
        if settings.keep_layout and not (last_build.lock or self._run.force):
            survey = _with_layout_lost(survey)
        found = compare_with_disk(survey, self._project, self._run)
        page_bytes = sum(len(output.data) for output in found.outputs if image_format_of(output.data))
        outcome = self._outcome(survey, found.lock, [output.path for output in found.outputs], page_bytes)
        outcome = outcome._replace(changes=tuple(found.changes), textures=tuple(found.textures))
        if not self._run.writes:
            return outcome
        self._run.progress.stage("write")
        files = {output.path: output.data for output in found.outputs if output.is_new}
        if (lock_bytes := dump_lock(found.lock)) != with_lf(last_build.lock_bytes or b""):
            files[settings.lock_path] = lock_bytes
        remove = [*found.obsolete, *last_build.leftovers]
        notes = commit(settings.name, files, settings.lock_path, remove, found.to_back_up)
        return outcome._replace(
            written=tuple(files), removed=tuple(found.obsolete), notes=(*outcome.notes, *notes)
        )

    def _outcome(self, survey: Survey, lock: Lock, outputs: list[Path], page_bytes: int) -> Outcome:
        """It is read from the lock, old or new, so it is the same whether hashes or content were compared."""
        skipped = skipped_image_warnings(survey, lock.old_pages, outputs, self._project)
        return Outcome(
            name=survey.settings.name,
            summary=lock.summary,
            notes=(*survey.notes, *lock.summary.notes),
            warnings=self._warnings.apply([*survey.warnings, *skipped, *lock.warnings], survey.settings),
            pages=tuple((w, h) for layout in lock.layouts.values() for w, h in layout.pages),
            page_bytes=page_bytes,
            outputs=tuple(outputs),
        )


def _with_layout_lost(survey: Survey) -> Survey:
    """Adds a warning or note that --keep-layout has no layout to keep, unless this is the first build."""
    lock_path = survey.settings.lock_path
    if survey.last_build.lock_bytes is not None:
        message = (
            f"{lock_path} is damaged, perhaps by a merge, so --keep-layout cannot keep any frame in its "
            "place; restore the lock from either side of the merge, or accept a new layout with --force"
        )
        return survey._replace(warnings=[*survey.warnings, AtlasWarning("layout-lost", message)])
    if has_signed_page(survey):
        note = (
            f"{lock_path} was missing, so --keep-layout had no layout to keep; commit the lock with the atlas"
        )
        return survey._replace(notes=[*survey.notes, note])
    return survey
