"""Working through the atlases of a project: one that fails stops no other, and small ones share the cores."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Generic, TypeVar

from atlaspack import lazy
from atlaspack.building.project.atlases import Project
from atlaspack.building.records import RunOptions
from atlaspack.config.load import AtlasConfig
from atlaspack.errors import AtlasError, raise_all
from atlaspack.util.progress import SILENT
from atlaspack.util.text import some

Done = TypeVar("Done")
Attempt = tuple[AtlasConfig, Done | AtlasError]

# A guess at the time of a build on one core. It only decides which process does the work.
_SECONDS_AN_ATLAS, _SECONDS_A_FILE, _SECONDS_A_BYTE = 0.008, 0.0003, 5e-8
_ALWAYS_SMALL_SECONDS = 0.05  # more cores would not make this much work any faster
_NEVER_SMALL_SECONDS = 0.5  # several of these at once would take much memory
_BATCH_SECONDS = 5  # the results of this much work wait in memory


def default_workers() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def attempts(atlases: Iterable[AtlasConfig], work: Callable[[AtlasConfig], Done]) -> Iterator[Attempt[Done]]:
    """Each atlas in turn, with what came of it."""
    for atlas in atlases:
        done: Done | AtlasError
        try:
            done = work(atlas)
        except AtlasError as error:
            done = error
        except MemoryError:
            done = AtlasError(
                f"{atlas.source}: there is not enough memory for this atlas; lower --jobs or split the art"
            )
        except BrokenPipeError:
            raise
        except OSError as error:
            done = AtlasError(f"{error.filename or 'the system refused'}: {error.strerror or error}")
        yield atlas, done


def successes(attempted: Iterable[Attempt[Done]]) -> Iterator[Done]:
    """The failures are raised together at the end."""
    seen: list[Attempt[None]] = []
    for atlas, done in attempted:
        seen.append((atlas, done if isinstance(done, AtlasError) else None))
        if not isinstance(done, AtlasError):
            yield done
    raise_failures(seen)


def raise_failures(attempted: Sequence[Attempt[object]]) -> None:
    """As one error. Where there are several atlases, each problem names those that it has stopped."""
    stopped: dict[str, list[str]] = {}
    for atlas, done in attempted:
        for problem in done.problems if isinstance(done, AtlasError) else ():
            stopped.setdefault(problem, []).append(atlas.settings.name)
    raise_all(
        problem if len(attempted) == 1 or problem.startswith(f"{names[0]}: ") else f"{some(names)}: {problem}"
        for problem, names in stopped.items()
    )


def for_each_atlas(
    project: Project,
    run: RunOptions,
    work: Callable[[AtlasConfig, Project, RunOptions], Done],
    finish: Callable[[AtlasConfig, Done], Done],
) -> Iterator[Done]:
    """`work` must write nothing, and may run in a worker. `finish` runs here, in the atlases' order."""
    small = SmallAtlases(project, run, work)
    return successes(
        attempts(
            project.atlases, lambda atlas: finish(atlas, small.result_for(atlas) or work(atlas, project, run))
        )
    )


class SmallAtlases(Generic[Done]):
    """Works on the small atlases of --each side by side, as each of them could only use one core.

    The work must write nothing. All that depends on the order of the atlases is left to the caller.
    """

    def __init__(
        self, project: Project, run: RunOptions, work: Callable[[AtlasConfig, Project, RunOptions], Done]
    ) -> None:
        self._run = run
        self._work = partial(_unless_it_fails, work, project, run._replace(workers=1, progress=SILENT))
        self._waiting = _small_atlases(project.atlases, run.workers)
        self._done: dict[int, bytes | None] = {}  # pickled

    def result_for(self, atlas: AtlasConfig) -> Done | None:
        """None if the caller must do the work itself: the atlas is large, or has failed."""
        if id(atlas) in self._waiting:
            self._work_on_a_batch()
        if not (pickled := self._done.pop(id(atlas), None)):
            return None
        done: Done = lazy.pickle.loads(pickled)
        return done

    def _work_on_a_batch(self) -> None:
        batch, seconds = [], 0.0
        while self._waiting and seconds < _BATCH_SECONDS:
            atlas, guess = self._waiting.pop(next(iter(self._waiting)))
            batch.append(atlas)
            seconds += guess
        self._run.progress.stage("atlases")
        done = lazy.parallel.map_in_processes(
            self._work, batch, self._run.workers, seconds, self._run.progress
        )
        self._done.update(zip(map(id, batch), done, strict=True))


def _unless_it_fails(
    work: Callable[[AtlasConfig, Project, RunOptions], Done],
    project: Project,
    run: RunOptions,
    atlas: AtlasConfig,
) -> bytes | None:
    """A failure may be due to a file that an earlier atlas will remove, so it counts only in its turn."""
    with suppress(AtlasError, OSError, MemoryError):
        done = work(atlas, project, run)
        with suppress(
            lazy.pickle.PicklingError, AttributeError, TypeError
        ):  # then it is only done more slowly
            return lazy.pickle.dumps(done, lazy.pickle.HIGHEST_PROTOCOL)
    return None


def _small_atlases(atlases: list[AtlasConfig], workers: int) -> dict[int, tuple[AtlasConfig, float]]:
    """By id, each with a guess at its seconds. A large atlas keeps all cores busy by itself."""
    if workers == 1 or len(atlases) == 1:
        return {}
    guesses = [(atlas, _seconds(atlas.each.files)) for atlas in atlases if atlas.each]
    fair_share = sum(seconds for _, seconds in guesses) / (2 * workers)
    most = min(max(fair_share, _ALWAYS_SMALL_SECONDS), _NEVER_SMALL_SECONDS)
    return {id(atlas): (atlas, seconds) for atlas, seconds in guesses if seconds <= most}


def _seconds(files: tuple[str, ...]) -> float:
    seconds = _SECONDS_AN_ATLAS + _SECONDS_A_FILE * len(files)
    if seconds < _NEVER_SMALL_SECONDS:
        with suppress(OSError):
            seconds += _SECONDS_A_BYTE * sum(map(os.path.getsize, files))
    return seconds
