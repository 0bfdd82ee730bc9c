"""The commands for Python, and what they return. They never print or exit."""

import os
from pathlib import Path
from typing import Any, NamedTuple

from atlaspack.building.project.atlases import load_project
from atlaspack.building.project.parallel import default_workers, successes
from atlaspack.building.records import Outcome, RunOptions
from atlaspack.building.run import attempt_project
from atlaspack.config.settings import parse_settings
from atlaspack.config.values import FOLDER
from atlaspack.errors import AtlasError, AtlasWarning
from atlaspack.store.changes import Change

StrPath = str | os.PathLike[str]


class AtlasResult(NamedTuple):
    """Read the fields by name: later releases may add more."""

    name: str
    changes: tuple[Change, ...]  # why it is stale, or was before this build
    warnings: tuple[AtlasWarning, ...]
    notes: tuple[str, ...]
    frames: int
    sequences: int
    duplicates: int  # frames that share another's rectangle
    pages: tuple[tuple[int, int], ...]  # the width and height of each, at every scale
    fill: float
    page_bytes: int  # 0 for a page that `check` finds stale
    outputs: tuple[Path, ...]
    written: tuple[Path, ...] = ()
    removed: tuple[Path, ...] = ()
    pieces_per_frame: float = 1
    saved_by_pieces: float = 0  # as a share of the whole frames' area
    memory: int = 0  # bytes on the GPU, at the scale that takes most

    @property
    def up_to_date(self) -> bool:
        return not self.changes


class Result(NamedTuple):
    """One entry in `atlases` for each atlas; there is just one without `each` or [atlas.NAME] tables."""

    atlases: tuple[AtlasResult, ...]

    @property
    def up_to_date(self) -> bool:
        """For `build`, whether they were so already."""
        return all(atlas.up_to_date for atlas in self.atlases)

    @property
    def changes(self) -> tuple[Change, ...]:
        return tuple(change for atlas in self.atlases for change in atlas.changes)

    @property
    def warnings(self) -> tuple[AtlasWarning, ...]:
        return tuple(warning for atlas in self.atlases for warning in atlas.warnings)

    @property
    def written(self) -> tuple[Path, ...]:
        return tuple(path for atlas in self.atlases for path in atlas.written)


def build(
    source: StrPath | None = None,
    *,
    config: StrPath | None = None,
    force: bool = False,
    full: bool = False,
    strict: bool = False,
    jobs: int | None = None,
    **settings: Any,
) -> Result:
    """Pack the folder, unless its atlas is up to date. Settings are the keys of atlaspack.toml.

    Raises AtlasError for bad settings, bad input or a failed write.
    """
    run = RunOptions(workers=_workers(jobs), mode="build", force=force, full=full, strict=strict)
    return _run(source, config, settings, run)


def check(
    source: StrPath | None = None,
    *,
    config: StrPath | None = None,
    full: bool = False,
    strict: bool = False,
    tracked: bool = False,
    jobs: int | None = None,
    **settings: Any,
) -> Result:
    """Say whether `build` would change the atlas, and why.

    It writes nothing, and a stale atlas is not an error. With `tracked`, an atlas is also stale if an input
    or output is not in git's index.
    """
    run = RunOptions(workers=_workers(jobs), full=full, strict=strict, tracked=tracked)
    return _run(source, config, settings, run)


def _workers(jobs: int | None) -> int:
    if jobs is not None and not (isinstance(jobs, int) and jobs >= 1):
        raise AtlasError(f"jobs: expected a whole number of at least 1, not {jobs!r}")
    return jobs or default_workers()


def _run(source: StrPath | None, config: StrPath | None, settings: dict[str, Any], run: RunOptions) -> Result:
    try:
        folder, file = (None if path is None else FOLDER.parse(path) for path in (source, config))
    except (TypeError, ValueError):
        raise AtlasError(f"source and config: expected paths, not {source!r} and {config!r}") from None
    outcomes = successes(attempt_project(load_project(folder, parse_settings(settings), file), run))
    return Result(atlases=tuple(map(_public, outcomes)))


def _public(outcome: Outcome) -> AtlasResult:
    return AtlasResult(
        name=outcome.name,
        changes=outcome.changes,
        warnings=outcome.warnings,
        notes=outcome.notes,
        frames=outcome.summary.frames,
        sequences=outcome.summary.sequences,
        duplicates=outcome.summary.duplicates,
        pages=outcome.pages,
        fill=outcome.summary.fill,
        page_bytes=outcome.page_bytes,
        outputs=outcome.outputs,
        written=outcome.written,
        removed=outcome.removed,
        pieces_per_frame=outcome.summary.pieces,
        saved_by_pieces=outcome.summary.saved,
        memory=outcome.most_memory,
    )
