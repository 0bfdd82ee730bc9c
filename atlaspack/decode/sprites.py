"""All frames to sprites. Only those that the last build's pages do not hold are decoded."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from atlaspack.config.settings import Settings
from atlaspack.decode.duplicates import share_duplicates
from atlaspack.decode.key_notes import color_key_notes
from atlaspack.decode.trim import PixelSettings, by_file, held_once, trim_file
from atlaspack.errors import AtlasError
from atlaspack.imaging.last_pages import LastPages, planes_of
from atlaspack.records import DecodedFrames, FrameSource, Trimmed, is_normal_map
from atlaspack.util.geometry import Rect
from atlaspack.util.parallel import affordable_workers, map_in_processes, map_in_threads
from atlaspack.util.progress import Progress

_SECONDS_A_FRAME = 60e-6
_SECONDS_A_PIXEL = 15e-9
_PIXELS_FOR_THREADS = 8000
_PIXELS_FOR_THREADS_ALONE = 100_000
_COPIES_IN_WORK = 3  # of the file that a worker is on
_BLANK = Trimmed(area=Rect(0, 0, 1, 1), planes=(bytearray(4),), checksum=0)


class Decoding(NamedTuple):
    frames: DecodedFrames
    trimmed: list[Trimmed]  # for the lock, so some have no pixels
    notes: list[str]
    problems: list[str]  # a blank stands in for a file that failed, so that later checks see all the others


def decode(
    frames: list[FrameSource],
    settings: Settings,
    scale: float,
    workers: int,
    progress: Progress,
    known: Mapping[int, Trimmed],
    last_pages: LastPages | None,
) -> Decoding:
    """The frames that are `known`, by their index, lie on the `last_pages`."""
    others = [frame for index, frame in enumerate(frames) if index not in known] if known else frames
    trimmed, problems = trim_frames(others, settings, scale, workers, progress)
    if known:
        decoded_now = iter(trimmed)
        trimmed = [known.get(index) or next(decoded_now) for index in range(len(frames))]
    sprites, pieces = share_duplicates(frames, trimmed, scale, settings.dedupe, last_pages)
    decoded = DecodedFrames(
        scale=scale,
        frame_sources=frames,
        pieces=pieces,
        sprites=sprites,
        duplicates=len(frames) - len(sprites),
    )
    notes = color_key_notes(frames, trimmed, last_pages)
    if settings.flip or settings.companions:  # a duplicate's own pixels would stay in memory
        trimmed = [one._replace(planes=()) for one in trimmed]
    return Decoding(frames=decoded, trimmed=trimmed, notes=notes, problems=problems)


def trim_frames(
    frames: list[FrameSource], settings: Settings, scale: float, workers: int, progress: Progress
) -> tuple[list[Trimmed], list[str]]:
    groups = by_file(frames)
    pixel_settings = PixelSettings(
        scale=scale,
        scale_filter=settings.scale_filter,
        trim_threshold=settings.trim_threshold,
        trim_margin=settings.trim_margin,
        alpha=settings.alpha,
        flip=settings.flip,
        to_srgb=settings.color_profiles and not settings.palette,
        normal_maps=tuple(map(is_normal_map, settings.companions)),
    )

    def pixels_in(some: list[FrameSource]) -> int:
        return sum([(one.best_for(scale).frame if one.by_density else one).size.area for one in some])

    pixels = pixels_in(frames)
    seen: dict[int, bytearray] = {}

    def receive(outcome: list[Trimmed] | AtlasError) -> list[Trimmed] | AtlasError:
        return outcome if isinstance(outcome, AtlasError) else [held_once(one, seen) for one in outcome]

    trim = partial(trim_file, settings=pixel_settings)
    files = [[frames[index] for index in indices] for indices in groups]
    largest = max(map(pixels_in, files), default=0)
    bytes_a_pixel = 4 * max(1, scale) ** 2
    workers = affordable_workers(
        workers, int(pixels * bytes_a_pixel), int(_COPIES_IN_WORK * largest * bytes_a_pixel)
    )
    # Pillow releases the interpreter's lock, but only large frames keep it released for long enough.
    if pixels > _PIXELS_FOR_THREADS_ALONE * len(frames):
        outcomes = map_in_threads(lambda file: receive(trim(file)), files, workers, progress)
    else:
        seconds = (len(frames) * _SECONDS_A_FRAME + pixels * _SECONDS_A_PIXEL) * (1 if scale == 1 else 5)
        suits_threads = pixels > _PIXELS_FOR_THREADS * len(frames)
        outcomes = map_in_processes(
            trim, files, workers, seconds, progress, suits_threads=suits_threads, receive=receive
        )
    trimmed = [_BLANK] * len(frames)
    problems: list[str] = []
    for indices, outcome in zip(groups, outcomes, strict=True):
        if isinstance(outcome, AtlasError):
            problems += outcome.problems
        else:
            for index, one in zip(indices, outcome, strict=True):
                trimmed[index] = one
    return trimmed, problems


def with_pixels(decoded: DecodedFrames, last_pages: LastPages, workers: int) -> DecodedFrames:
    """For the stages that look at every sprite: those that are only on old pages are taken from there."""
    waiting = [sprite.old for sprite in decoded.sprites if sprite.old]
    places = [place for old in waiting for place in (old.place, *(place for place, _ in old.pieces))]
    last_pages.decode_bands(places, workers)
    sprites = [
        sprite._replace(planes=planes_of(sprite, sprite.size, last_pages)) for sprite in decoded.sprites
    ]
    return decoded._replace(sprites=sprites)
