"""A page as a texture file, a band of rows at a time, and back."""

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from atlaspack.encode.textures.blocks import encode_blocks
from atlaspack.encode.textures.codecs import Pixels, decompress
from atlaspack.encode.textures.containers import read_container, write_container
from atlaspack.encode.textures.kept_blocks import KeptBlocks, kept_blocks
from atlaspack.encode.textures.mipmaps import Means, halved, means_of, pixels_from
from atlaspack.encode.textures.table import ENCODINGS, TextureOptions, level_sizes
from atlaspack.imaging.drawing import Band, Drawing
from atlaspack.imaging.pixels import view_of
from atlaspack.util.geometry import Rect, Size
from atlaspack.util.parallel import map_in_processes, map_in_threads
from atlaspack.util.progress import Progress

_BAND_BLOCKS = 16  # a band's height
_MOST_HALVINGS_IN_BAND = 4  # after which it is still a whole block high
_ETC2_PIXELS_A_SECOND = 20e6


class SquaredError(NamedTuple):
    total: int = 0
    samples: int = 0  # four for each pixel that counts

    @property
    def psnr(self) -> float | None:
        """In decibels. None if there is no error."""
        return 10 * math.log10(255**2 * self.samples / self.total) if self.total else None

    def plus(self, other: "SquaredError") -> "SquaredError":
        return SquaredError(self.total + other.total, self.samples + other.samples)


class EncodedTexture(NamedTuple):
    data: bytes  # the whole file
    error: SquaredError
    area_errors: list[SquaredError]


class _Task(NamedTuple):
    page: Drawing  # with only the tiles that reach into the band
    top: int
    bottom: int
    areas: dict[int, Rect]  # those that reach into the band, by their number
    kept: dict[int, KeptBlocks]  # the band's part of each level


class _EncodedBand(NamedTuple):
    levels: list[bytes]
    means: Means | None  # of the last of those levels, with mipmaps
    area_errors: dict[int, SquaredError]


def encode_texture(
    page: Drawing,
    options: TextureOptions,
    areas: Sequence[Rect],
    workers: int,
    progress: Progress,
    old: bytes | None = None,
) -> EncodedTexture:
    """The error is also measured in each of the `areas`. `old` is the last file, to keep blocks of."""
    areas, kept = [Rect(0, 0, *page.size), *areas], kept_blocks(old, page, options)
    sizes = level_sizes(page.size, options.mipmaps)
    # A band makes its own part of a lower level as long as no texel reaches into the next band.
    halvings = 0
    while options.mipmaps and halvings < _MOST_HALVINGS_IN_BAND and sizes[halvings].h % 2 == 0:
        halvings += 1
    tasks, work = _tasks(page, options, areas), partial(_encode_band, options, halvings)
    for level in kept.keys() & range(halvings + 1):
        for number, task in enumerate(tasks):
            task.kept[level] = kept[level].band(number, _BAND_BLOCKS >> level)
    if options.encoding == "etc2":  # its library keeps the interpreter's lock
        bands = map_in_processes(work, tasks, workers, page.size.area / _ETC2_PIXELS_A_SECOND, progress)
    else:
        bands = map_in_threads(work, tasks, workers, progress)

    levels = [b"".join(parts) for parts in zip(*(band.levels for band in bands), strict=True)]
    if len(levels) < len(sizes):
        means = np.concatenate([band.means for band in bands if band.means is not None], axis=1)
        while len(levels) < len(sizes):
            means = halved(means)
            levels.append(_encode_whole(pixels_from(means), options, kept.get(len(levels)), workers))

    errors = [SquaredError()] * len(areas)
    for band in bands:
        for number, error in band.area_errors.items():
            errors[number] = errors[number].plus(error)
    return EncodedTexture(write_container(options, page.size, levels), errors[0], errors[1:])


def decode_texture(data: bytes, options: TextureOptions) -> Image.Image:
    """Level 0 of a file from `encode_texture`, upright and with straight alpha."""
    size, levels = read_container(options, data)
    pixels = _with_alpha(decompress(options.encoding, levels[0], size), options.premultiplied, False)
    return Image.fromarray(pixels[::-1] if options.flip else pixels)


def _tasks(page: Drawing, options: TextureOptions, areas: Sequence[Rect]) -> list[_Task]:
    """In the order of the file. The bands do not depend on the workers, so neither do the bytes."""
    rows, height = _BAND_BLOCKS * ENCODINGS[options.encoding].block, page.size.h
    tasks = []
    for start in range(0, height, rows):
        end = min(start + rows, height)
        top, bottom = (height - end, height - start) if options.flip else (start, end)
        tasks.append(_Task(page=page._replace(tiles=[], old=None), top=top, bottom=bottom, areas={}, kept={}))

    def reached(y: int, h: int) -> list[_Task]:
        start = height - y - h if options.flip else y
        return tasks[max(0, start) // rows : max(0, -(-(start + h) // rows))]

    for tile in page.tiles:
        for task in reached(tile.y, tile.size[1]):
            task.page.tiles.append(tile)
    for number, area in enumerate(areas):
        for task in reached(area.y, area.h):
            task.areas[number] = area
    return tasks


def _encode_band(options: TextureOptions, halvings: int, task: _Task) -> _EncodedBand:
    drawn = np.asarray(task.page.draw_rgba(Band(task.top, task.bottom, task.page.tiles)))
    drawn = _with_alpha(drawn, options.page_is_premultiplied, options.premultiplied)
    pixels = np.ascontiguousarray(drawn[::-1]) if options.flip else drawn
    levels = [encode_blocks(pixels, options, task.kept.get(0))]

    decoded = decompress(options.encoding, levels[0], Size(task.page.size.w, len(pixels)))
    squares, counted = _squared_errors(pixels, decoded, options)
    if options.flip:
        squares, counted = squares[::-1], counted[::-1]

    def error_in(area: Rect) -> SquaredError:
        part = slice(max(0, area.y - task.top), area.y + area.h - task.top), slice(area.x, area.x + area.w)
        return SquaredError(total=int(squares[part].sum()), samples=4 * int(np.count_nonzero(counted[part])))

    means = None
    if options.mipmaps:
        means = means_of(pixels, weigh_by_alpha=not (options.is_data or options.premultiplied))
        for _ in range(halvings):
            means = halved(means)
            levels.append(encode_blocks(pixels_from(means), options, task.kept.get(len(levels))))
    return _EncodedBand(levels, means, {number: error_in(area) for number, area in task.areas.items()})


def _squared_errors(
    pixels: Pixels, decoded: Pixels, options: TextureOptions
) -> tuple[NDArray[np.uint16], NDArray[np.bool_]]:
    """The error of each sample, and which pixels count."""
    if options.is_data:
        counted = (pixels.view(np.uint32) | decoded.view(np.uint32))[..., 0] != 0
    else:
        counted = (pixels[..., 3] | decoded[..., 3]) != 0
        pixels, decoded = (_with_alpha(each, options.premultiplied, True) for each in (pixels, decoded))
    difference = np.maximum(pixels, decoded) - np.minimum(pixels, decoded)
    difference.view(np.uint32)[..., 0] *= counted
    return np.square(difference, dtype=np.uint16), counted


def _with_alpha(pixels: Pixels, is_premultiplied: bool, premultiplied: bool) -> Pixels:
    if is_premultiplied == premultiplied:
        return pixels
    h, w, _ = pixels.shape
    source, target = ("RGBA", "RGBa") if premultiplied else ("RGBa", "RGBA")
    return np.asarray(view_of(pixels.data, source, (w, h)).convert(target))


def _encode_whole(pixels: Pixels, options: TextureOptions, kept: KeptBlocks | None, workers: int) -> bytes:
    rows = _BAND_BLOCKS * ENCODINGS[options.encoding].block

    def encode_band(number: int) -> bytes:
        band = pixels[number * rows : (number + 1) * rows]
        return encode_blocks(band, options, kept and kept.band(number, _BAND_BLOCKS))

    return b"".join(map_in_threads(encode_band, range(-(-len(pixels) // rows)), workers))
