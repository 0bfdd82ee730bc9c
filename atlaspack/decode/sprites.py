"""All frames to sprites. Only those that the last build's pages do not hold are decoded."""

import sys
from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from atlaspack.config.settings import Settings
from atlaspack.decode.duplicates import share_duplicates
from atlaspack.decode.held import FrameCache
from atlaspack.decode.key_notes import color_key_notes
from atlaspack.decode.trim import FileFrames, by_file, trim_file
from atlaspack.errors import AtlasError, raise_all
from atlaspack.imaging.last_pages import LastPages, planes_of
from atlaspack.records import DecodedFrames, FrameSource, Marks, Planes, Trimmed
from atlaspack.util.geometry import Rect
from atlaspack.util.parallel import affordable_workers, map_in_processes, map_in_threads
from atlaspack.util.progress import SILENT, Progress

_SECONDS_A_FRAME = 60e-6
_SECONDS_A_PIXEL = 15e-9
_PIXELS_FOR_THREADS = 8000
_PIXELS_FOR_THREADS_ALONE = 100_000
_COPIES_IN_WORK = 3  # of the file that a worker is on
_CACHES_OF_WORK = 4  # more art than would fill so many frame caches earns no more workers
_BLANK = Trimmed(area=Rect(0, 0, 1, 1), planes=(bytearray(4),), checksum=0)


class Decoding(NamedTuple):
    frames: DecodedFrames
    trimmed: list[Trimmed]  # for the lock, so some have no pixels
    notes: list[str]
    problems: list[str]  # a blank stands in for a file that failed, so that later checks see all the others
    measured: Mapping[str, Marks] = {}  # the boxes and outlines that depend on the pixels, by frame


def decode(
    frames: list[FrameSource],
    settings: Settings,
    scale: float,
    workers: int,
    progress: Progress,
    known: Mapping[int, Trimmed],
    last_pages: LastPages | None,
    room: int | None,
) -> Decoding:
    """The frames that are `known`, by their index, lie on the `last_pages`.

    The others keep their pixels while there is `room`, in bytes. With None, all do.
    """
    wanted = set(range(len(frames))) - known.keys()
    fresh, problems = _trim_frames(wanted, frames, settings, scale, workers, progress, room)
    trimmed = [known.get(index) or fresh.get(index, _BLANK) for index in range(len(frames))]
    sprites, pieces = share_duplicates(frames, trimmed, scale, settings.dedupe, last_pages)
    decoded = DecodedFrames(
        scale=scale,
        frame_sources=frames,
        pieces=pieces,
        sprites=sprites,
        duplicates=len(frames) - len(sprites),
    )

    def planes_at(index: int) -> Planes:
        one = trimmed[index]
        if not one.hashes:
            return planes_of(one, one.area.size, last_pages)
        return decode_again({index}, frames, settings, scale, workers)[index].planes

    notes = color_key_notes(frames, trimmed, planes_at)
    if settings.flip or settings.companions:  # a duplicate's own pixels would stay in memory
        trimmed = [one._replace(planes=()) for one in trimmed]
    return Decoding(frames=decoded, trimmed=trimmed, notes=notes, problems=problems)


def decode_again(
    wanted: set[int], frames: list[FrameSource], settings: Settings, scale: float, workers: int
) -> dict[int, Trimmed]:
    """A file that has changed since it was hashed is an error."""
    trimmed, problems = _trim_frames(wanted, frames, settings, scale, workers, SILENT, None)
    raise_all(problems)
    return trimmed


def _trim_frames(
    wanted: set[int],
    frames: list[FrameSource],
    settings: Settings,
    scale: float,
    workers: int,
    progress: Progress,
    room: int | None,
) -> tuple[dict[int, Trimmed], list[str]]:
    """The wanted frames by their index, with each file decoded once, and the problems of those that fail."""
    groups, files = [], []
    for indices in by_file(frames):
        if own := [index for index in indices if index in wanted]:
            groups.append(own)
            files.append(FileFrames([frames[n] for n in indices], wanted=[frames[n] for n in own]))
    outcomes = _trim_files(files, settings, scale, workers, progress, sys.maxsize if room is None else room)
    trimmed: dict[int, Trimmed] = {}
    problems: list[str] = []
    for own, outcome in zip(groups, outcomes, strict=True):
        if isinstance(outcome, AtlasError):
            problems += outcome.problems
        else:
            trimmed.update(zip(own, outcome, strict=True))
    return trimmed, problems


def _trim_files(
    files: list[FileFrames], settings: Settings, scale: float, workers: int, progress: Progress, room: int
) -> list[list[Trimmed] | AtlasError]:
    cache = FrameCache(room)

    def receive(outcome: list[Trimmed] | AtlasError) -> list[Trimmed] | AtlasError:
        return outcome if isinstance(outcome, AtlasError) else list(map(cache.admit, outcome))

    trim = partial(trim_file, settings=settings, scale=scale, room=room)
    areas = [
        [(one.best_for(scale).frame if one.by_density else one).size.area for one in file.wanted]
        for file in files
    ]
    count, pixels, largest = sum(map(len, areas)), sum(map(sum, areas)), max(map(sum, areas), default=0)
    bytes_a_pixel = 4 * max(1, scale) ** 2
    workers = affordable_workers(
        workers,
        min(int(pixels * bytes_a_pixel), _CACHES_OF_WORK * room),
        int(_COPIES_IN_WORK * largest * bytes_a_pixel),
    )
    # Pillow releases the interpreter's lock, but only large frames keep it released for long enough.
    if pixels > _PIXELS_FOR_THREADS_ALONE * count:
        return map_in_threads(lambda file: receive(trim(file)), files, workers, progress)
    seconds = (count * _SECONDS_A_FRAME + pixels * _SECONDS_A_PIXEL) * (1 if scale == 1 else 5)
    suits_threads = pixels > _PIXELS_FOR_THREADS * count
    return map_in_processes(
        trim, files, workers, seconds, progress, suits_threads=suits_threads, receive=receive
    )
