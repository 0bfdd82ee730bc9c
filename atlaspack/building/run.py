"""Building or checking the atlases of a project: the hash gate, the comparison, and the commit."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from atlaspack.building.freshness import Survey, intact_outputs, survey
from atlaspack.building.naming import folder_identity
from atlaspack.building.overwrite import certain_outputs, refuse_collisions, shadowed_art
from atlaspack.building.warnings import Judge
from atlaspack.config.load import Job
from atlaspack.errors import AtlasError
from atlaspack.results import AtlasResult
from atlaspack.store.commit import commit
from atlaspack.store.lock import Lock, dump_lock, read_lock
from atlaspack.store.mutex import busy_path, taking_turn
from atlaspack.util.files import with_lf
from atlaspack.util.progress import SILENT, Progress


class Mode(NamedTuple):
    writes: bool
    force: bool = False  # pack afresh
    full: bool = False  # do not trust the hashes
    strict: bool = False
    jobs: int | None = None


def run_jobs(jobs: list[Job], mode: Mode, progress: Progress = SILENT) -> Iterator[AtlasResult]:
    for job in jobs:
        refuse_collisions(job.settings, certain_outputs(job.settings), job.siblings)
    judge = Judge(mode.strict)
    for job in jobs:
        try:
            yield _run(job, mode, judge, progress)
        except MemoryError:
            raise AtlasError(
                f"{job.source}: there is not enough memory for this atlas; lower --jobs or split the art"
            ) from None


def _run(job: Job, mode: Mode, judge: Judge, progress: Progress) -> AtlasResult:
    progress.stage("scan")
    surveyed = survey(job)
    settings = surveyed.job.settings
    if not mode.writes:
        return _by_hashes(surveyed, mode, judge) or _by_content(surveyed, mode, judge, progress)
    busy = busy_path(settings.out, settings.name)
    # With nothing to do, a build takes no turn, so it also works in a folder that it cannot write to.
    if not os.path.lexists(busy) and (result := _by_hashes(surveyed, mode, judge)):
        return result
    was_busy = os.path.lexists(busy)
    with taking_turn(busy, lambda: progress.waiting(settings.name)) as has_waited:
        if was_busy or has_waited or read_lock(settings.lock_path)[0] != surveyed.lock_bytes:
            surveyed = survey(job)
            if result := _by_hashes(surveyed, mode, judge):
                return result
        return _by_content(surveyed, mode, judge, progress)


def _by_hashes(surveyed: Survey, mode: Mode, judge: Judge) -> AtlasResult | None:
    sizes = None if mode.force or mode.full else intact_outputs(surveyed)
    if sizes is None or surveyed.lock is None:
        return None
    extension = f".{surveyed.job.settings.image_format}"
    page_bytes = sum(size for path, size in sizes.items() if path.suffix == extension)
    # The lock's paths start at its own folder; a build would give them from here.
    folders = {folder_identity(folder): folder for folder in surveyed.folders}
    outputs = tuple(folders.get(folder_identity(path.parent), path.parent) / path.name for path in sizes)
    return AtlasResult(changes=(), **_described(surveyed, surveyed.lock, outputs, page_bytes, judge))


def _by_content(surveyed: Survey, mode: Mode, judge: Judge, progress: Progress) -> AtlasResult:
    from atlaspack.building.outputs import compare
    from atlaspack.util.parallel import default_workers

    settings = surveyed.job.settings
    outputs, obsolete, changes, lock = compare(
        surveyed, encode=mode.writes, force=mode.force, jobs=mode.jobs or default_workers(), progress=progress
    )
    page_bytes = sum(len(output.data) for output in outputs if output.is_page)
    described = _described(surveyed, lock, tuple(output.path for output in outputs), page_bytes, judge)
    if not mode.writes:
        return AtlasResult(changes=tuple(changes), **described)
    progress.stage("write")
    files = {output.path: output.data for output in outputs if output.is_new}
    if (lock_bytes := dump_lock(lock)) != with_lf(surveyed.lock_bytes or b""):
        files[settings.lock_path] = lock_bytes
    commit(settings.name, files, settings.lock_path, [*obsolete, *surveyed.leftovers])
    return AtlasResult(changes=tuple(changes), written=tuple(files), removed=tuple(obsolete), **described)


def _described(
    surveyed: Survey, lock: Lock, outputs: tuple[Path, ...], page_bytes: int, judge: Judge
) -> dict[str, Any]:
    """From the lock, old or new, so that both ways to an answer say the same."""
    return {
        **lock.summary,
        "name": surveyed.job.settings.name,
        "notes": (*surveyed.notes, *lock.summary["notes"]),
        "warnings": judge.shown(
            surveyed.job, [*surveyed.scan.warnings, *shadowed_art(surveyed, outputs), *lock.warnings]
        ),
        "pages": tuple((w, h) for packing in lock.packings.values() for w, h in packing.pages),
        "page_bytes": page_bytes,
        "outputs": outputs,
    }
