"""All pictures to sprites. Equal ones are found by checksum and confirmed byte for byte."""

from functools import partial
from typing import NamedTuple

from atlaspack.config.settings import Settings
from atlaspack.decode.cutting import Recipe, Trimmed, cut_file, mirror_image
from atlaspack.errors import AtlasError
from atlaspack.records import FrameSource, Piece, Sprite
from atlaspack.util.geometry import Size
from atlaspack.util.parallel import map_in_processes
from atlaspack.util.progress import Progress

_SECONDS_A_PICTURE = 60e-6
_SECONDS_A_PIXEL = 15e-9
_PIXELS_FOR_THREADS = 8000
_BLANK = Trimmed((0, 0, 1, 1), (bytearray(4),), 0, None, None)


class Decoded(NamedTuple):
    sprites: list[Sprite]
    pieces: list[tuple[Piece, ...]]  # one for each picture
    likely_key: str | None  # the corner colour that all opaque frames share
    problems: list[str]  # a file that failed stands in as a blank, so that later checks see all the others


def decode(
    pictures: list[FrameSource], settings: Settings, scale: float, jobs: int, progress: Progress
) -> Decoded:
    by_file: dict[str, list[int]] = {}
    for index, picture in enumerate(pictures):
        by_file.setdefault(picture.source.file.name, []).append(index)
    for indices in by_file.values():
        if len(indices) > 1:
            indices.sort(key=lambda index: pictures[index].step)
    smooth = settings.scale_filter == "smooth"
    recipe = Recipe(scale, smooth, settings.trim_threshold, settings.alpha, settings.flip)
    pixels = sum([picture.size.w * picture.size.h for picture in pictures])
    outcomes = map_in_processes(
        partial(cut_file, recipe=recipe, seen={}),
        [[pictures[index] for index in indices] for indices in by_file.values()],
        jobs,
        (len(pictures) * _SECONDS_A_PICTURE + pixels * _SECONDS_A_PIXEL) * (1 if scale == 1 else 5),
        progress,
        # Pillow lets go of the interpreter's lock, but only large pictures keep it away for long enough.
        suits_threads=pixels > _PIXELS_FOR_THREADS * len(pictures),
    )
    trimmed: dict[int, Trimmed] = {}
    problems: list[str] = []
    for indices, outcome in zip(by_file.values(), outcomes, strict=True):
        if isinstance(outcome, AtlasError):
            problems += outcome.problems
            outcome = [_BLANK] * len(indices)
        trimmed.update(zip(indices, outcome, strict=True))
    in_order = [trimmed[index] for index in range(len(pictures))]
    return Decoded(*_share(pictures, in_order, settings.dedupe), _likely_key(pictures, in_order), problems)


def _share(
    pictures: list[FrameSource], trimmed: list[Trimmed], dedupe: bool
) -> tuple[list[Sprite], list[tuple[Piece, ...]]]:
    sprites: list[Sprite] = []
    cutouts = []
    known: dict[tuple[Size, int, int | None], list[int]] = {}
    for picture, ((left, top, right, bottom), layers, checksum, mirror, _) in zip(
        pictures, trimmed, strict=True
    ):
        size, upright = Size(right - left, bottom - top), picture.stays_upright
        alike = known.setdefault((size, picture.extrude, checksum), [])
        index = _equal(alike, sprites, layers) if dedupe and alike else None
        flipped = False
        if index is None and not upright and (mirrors := known.get((size, picture.extrude, mirror))):
            assert layers[0] is not None
            index = _equal(mirrors, sprites, (mirror_image(layers[0], size), *layers[1:]))
            flipped = index is not None
        if index is None:
            index = len(sprites)
            alike.append(index)
            sprites.append(Sprite(size, layers, picture.extrude, upright, checksum))
        elif upright:
            sprites[index] = sprites[index]._replace(stays_upright=True)
        cutouts.append((Piece(sprite=index, offset=(left, top), flipped=flipped),))
    return sprites, cutouts


def _equal(candidates: list[int], sprites: list[Sprite], layers: tuple[bytearray | None, ...]) -> int | None:
    return next((index for index in candidates if sprites[index].layers == layers), None)


def _likely_key(pictures: list[FrameSource], trimmed: list[Trimmed]) -> str | None:
    backdrops = [
        backdrop
        for picture, (*_, backdrop) in zip(pictures, trimmed, strict=True)
        if backdrop and not picture.color_key
    ]
    # One opaque picture among clear-backed ones is a background, not a sprite on a key colour.
    if len(set(backdrops)) == 1 and len(backdrops) >= min(2, len(pictures)):
        return f"#{backdrops[0].hex()}"
    return None
