"""The commands, for Python. They never print or exit."""

import os
from typing import Any

from atlaspack.building.run import Mode, run_jobs
from atlaspack.config.load import load_jobs
from atlaspack.config.settings import parse_settings
from atlaspack.config.values import FOLDER
from atlaspack.errors import AtlasError
from atlaspack.results import Result

StrPath = str | os.PathLike[str]


def build(
    source: StrPath | None = None,
    *,
    config: StrPath | None = None,
    force: bool = False,
    strict: bool = False,
    jobs: int | None = None,
    **settings: Any,
) -> Result:
    """Pack the folder, unless its atlas is up to date. Settings are the keys of atlaspack.toml.

    Raises AtlasError for bad settings, bad input or a failed write.
    """
    return _run(source, config, settings, Mode(writes=True, force=force, strict=strict, jobs=jobs))


def check(
    source: StrPath | None = None,
    *,
    config: StrPath | None = None,
    full: bool = False,
    strict: bool = False,
    jobs: int | None = None,
    **settings: Any,
) -> Result:
    """Say whether `build` would change the atlas, and why. Writes nothing; a stale atlas is no error."""
    return _run(source, config, settings, Mode(writes=False, full=full, strict=strict, jobs=jobs))


def _run(source: StrPath | None, config: StrPath | None, settings: dict[str, Any], mode: Mode) -> Result:
    if mode.jobs is not None and not (isinstance(mode.jobs, int) and mode.jobs >= 1):
        raise AtlasError(f"jobs: expected a whole number of at least 1, not {mode.jobs!r}")
    try:
        folder, file = (None if path is None else FOLDER.parse(path) for path in (source, config))
    except (TypeError, ValueError):
        raise AtlasError(f"source and config: expected paths, not {source!r} and {config!r}") from None
    return Result(tuple(run_jobs(load_jobs(folder, parse_settings(settings), file), mode)))
