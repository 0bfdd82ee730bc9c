"""Building or checking a project: first by hashes, then by content. A check stores nothing."""

import os
from collections.abc import Iterator
from pathlib import Path

from atlaspack.building.comparison import compare_with_disk
from atlaspack.building.freshness import intact_outputs
from atlaspack.building.naming import certain_outputs
from atlaspack.building.overwrite import refuse_collisions, skipped_art_warnings
from atlaspack.building.pipeline import scan_atlas
from atlaspack.building.project import Project
from atlaspack.building.records import Outcome, RunOptions
from atlaspack.building.survey import Survey, output_folders
from atlaspack.building.warnings import WarningFilter
from atlaspack.config.load import AtlasConfig
from atlaspack.errors import AtlasError
from atlaspack.store.commit import commit
from atlaspack.store.lock import Lock, dump_lock, read_lock
from atlaspack.store.mutex import build_mutex, mutex_path
from atlaspack.util.files import folder_key, with_lf


def run_project(project: Project, run: RunOptions) -> Iterator[Outcome]:
    for atlas in project.atlases:
        refuse_collisions(atlas.settings, certain_outputs(atlas.settings), project)
    runner = _Runner(project, run)
    for atlas in project.atlases:
        try:
            outcome = runner.build(atlas) if run.writes else runner.check(atlas)
        except MemoryError:
            raise AtlasError(
                f"{atlas.source}: there is not enough memory for this atlas; lower --jobs or split the art"
            ) from None
        project.claim(outcome.name, outcome.outputs)
        yield outcome


class _Runner:
    def __init__(self, project: Project, run: RunOptions) -> None:
        self._project, self._run = project, run
        self._warnings = WarningFilter(project, run.strict)

    def check(self, atlas: AtlasConfig) -> Outcome:
        survey = scan_atlas(atlas, self._project, self._run)
        return self._by_hashes(survey) or self._by_content(survey)

    def build(self, atlas: AtlasConfig) -> Outcome:
        survey, settings = scan_atlas(atlas, self._project, self._run), atlas.settings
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
        found = compare_with_disk(survey, self._project, self._run)
        page_bytes = sum(len(output.data) for output in found.outputs if output.is_page)
        outcome = self._outcome(survey, found.lock, [output.path for output in found.outputs], page_bytes)
        outcome = outcome._replace(changes=tuple(found.changes))
        if not self._run.writes:
            return outcome
        self._run.progress.stage("write")
        files = {output.path: output.data for output in found.outputs if output.is_new}
        if (lock_bytes := dump_lock(found.lock)) != with_lf(last_build.lock_bytes or b""):
            files[settings.lock_path] = lock_bytes
        commit(settings.name, files, settings.lock_path, [*found.obsolete, *last_build.leftovers])
        return outcome._replace(written=tuple(files), removed=tuple(found.obsolete))

    def _outcome(self, survey: Survey, lock: Lock, outputs: list[Path], page_bytes: int) -> Outcome:
        """From the lock, old or new, so that both ways to an answer say the same."""
        skipped = skipped_art_warnings(survey, outputs, self._project)
        return Outcome(
            name=survey.settings.name,
            summary=lock.summary,
            notes=(*survey.notes, *lock.summary.notes),
            warnings=self._warnings.apply([*survey.scan.warnings, *skipped, *lock.warnings], survey.settings),
            pages=tuple((w, h) for layout in lock.layouts.values() for w, h in layout.pages),
            page_bytes=page_bytes,
            outputs=tuple(outputs),
        )
