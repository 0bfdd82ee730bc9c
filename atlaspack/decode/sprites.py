"""All frames to sprites. Equal ones are found by checksum and confirmed byte for byte."""

from functools import partial
from typing import NamedTuple

from atlaspack.config.settings import Settings
from atlaspack.decode.key_notes import color_key_notes
from atlaspack.decode.trim import PixelSettings, Trimmed, held_once, mirror_image, trim_file
from atlaspack.errors import AtlasError
from atlaspack.records import DecodedFrames, FrameSource, Piece, Sprite
from atlaspack.util.geometry import Rect, Size
from atlaspack.util.parallel import affordable_workers, map_in_processes, map_in_threads
from atlaspack.util.progress import Progress

_SECONDS_A_FRAME = 60e-6
_SECONDS_A_PIXEL = 15e-9
_PIXELS_FOR_THREADS = 8000
_PIXELS_FOR_THREADS_ALONE = 100_000
_COPIES_IN_WORK = 3  # of the file that a worker is on
_BLANK = Trimmed(area=Rect(0, 0, 1, 1), layers=(bytearray(4),), checksum=0)


class Decoding(NamedTuple):
    frames: DecodedFrames
    notes: list[str]
    problems: list[str]  # a blank stands in for a file that failed, so that later checks see all the others


def decode(
    frames: list[FrameSource], settings: Settings, scale: float, workers: int, progress: Progress
) -> Decoding:
    trimmed, problems = _trim_all(frames, settings, scale, workers, progress)
    sprites, pieces = _share_duplicates(frames, trimmed, settings.dedupe)
    decoded = DecodedFrames(
        scale=scale,
        frame_sources=frames,
        pieces=pieces,
        sprites=sprites,
        duplicates=len(frames) - len(sprites),
    )
    return Decoding(frames=decoded, notes=color_key_notes(frames, trimmed), problems=problems)


def _trim_all(
    frames: list[FrameSource], settings: Settings, scale: float, workers: int, progress: Progress
) -> tuple[list[Trimmed], list[str]]:
    by_file: dict[str, list[int]] = {}
    for index, frame in enumerate(frames):
        by_file.setdefault(frame.source.file.name, []).append(index)
    for indices in by_file.values():
        if len(indices) > 1:
            indices.sort(key=lambda index: (sorted(frames[index].layers or ()), frames[index].step))
    pixel_settings = PixelSettings(
        scale=scale,
        smooth=settings.scale_filter == "smooth",
        trim_threshold=settings.trim_threshold,
        trim_margin=settings.trim_margin,
        alpha=settings.alpha,
        flip=settings.flip,
    )

    def pixels_in(some: list[FrameSource]) -> int:
        return sum([(one.drawing_for(scale).frame if one.drawings else one).size.area for one in some])

    pixels = pixels_in(frames)
    seen: dict[int, bytearray] = {}

    def receive(outcome: list[Trimmed] | AtlasError) -> list[Trimmed] | AtlasError:
        return outcome if isinstance(outcome, AtlasError) else [held_once(one, seen) for one in outcome]

    trim = partial(trim_file, settings=pixel_settings)
    files = [[frames[index] for index in indices] for indices in by_file.values()]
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
    for indices, outcome in zip(by_file.values(), outcomes, strict=True):
        if isinstance(outcome, AtlasError):
            problems += outcome.problems
        else:
            for index, one in zip(indices, outcome, strict=True):
                trimmed[index] = one
    return trimmed, problems


def _share_duplicates(
    frames: list[FrameSource], all_trimmed: list[Trimmed], dedupe: bool
) -> tuple[list[Sprite], list[tuple[Piece, ...]]]:
    sprites: list[Sprite] = []
    pieces: list[tuple[Piece, ...]] = []
    known: dict[tuple[Size, int, int | None], list[int]] = {}
    for frame, trimmed in zip(frames, all_trimmed, strict=True):
        size, layers, upright = trimmed.area.size, trimmed.layers, frame.stays_upright
        alike = known.setdefault((size, frame.extrude, trimmed.checksum), [])
        index = _equal(alike, sprites, layers) if dedupe and alike else None
        flipped = False
        mirrors = known.get((size, frame.extrude, trimmed.mirror_checksum))
        if index is None and mirrors and not upright:
            assert layers[0] is not None
            mirror = (mirror_image(layers[0], size), *layers[1:])
            # Without dedupe, equal frames never share: neither symmetric ones nor two mirrors of a sprite.
            if (dedupe or mirror != layers) and (index := _equal(mirrors, sprites, mirror)) is not None:
                flipped = True
                if not dedupe:
                    mirrors.remove(index)
        if index is None:
            index = len(sprites)
            alike.append(index)
            sprites.append(
                Sprite(
                    size=size,
                    layers=layers,
                    extrude=frame.extrude,
                    stays_upright=upright,
                    checksum=trimmed.checksum,
                )
            )
        elif upright:
            sprites[index] = sprites[index]._replace(stays_upright=True)
        pieces.append((Piece(sprite=index, offset=(trimmed.area.x, trimmed.area.y), flipped=flipped),))
    return sprites, pieces


def _equal(candidates: list[int], sprites: list[Sprite], layers: tuple[bytearray | None, ...]) -> int | None:
    return next((index for index in candidates if sprites[index].layers == layers), None)
