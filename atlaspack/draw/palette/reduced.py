"""Pages with more colours than the palette may hold: each pixel takes a near entry."""

from collections.abc import Iterator
from math import sqrt

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops

from atlaspack.draw.palette.dither import Mixes, mixes_for, thresholds
from atlaspack.draw.palette.histogram import (
    COLORS_AT_ONCE,
    Words,
    as_colors,
    batches_of,
    grouped,
    histogram_of,
)
from atlaspack.draw.palette.indexed import (
    IndexedPages,
    TileSource,
    in_palette_order,
    shows_background,
    tiles_of,
)
from atlaspack.draw.palette.quantize import choose_colors
from atlaspack.draw.palette.space import Colors, Palette, nearest, palette_of, points_of
from atlaspack.imaging.drawing import Drawing
from atlaspack.imaging.pixels import view_of


def reduced_pages(
    pages: list[Drawing],
    sources: list[TileSource],
    max_colors: int,
    *,
    premultiplied: bool,
    dither: bool,
) -> IndexedPages:
    histogram = histogram_of(batches_of(pages))
    has_background = any(map(shows_background, pages))
    chosen = choose_colors(histogram, max_colors, premultiplied, has_background)
    entries = b"".join(in_palette_order({color.tobytes() for color in chosen}))
    palette = palette_of(as_colors(np.frombuffer(entries, np.uint32)), premultiplied)

    # A byte for each pixel of all tiles. With dithering, it holds the threshold until it gets the index.
    indices = bytearray()
    for tile, source in zip(tiles_of(pages), sources, strict=True):
        indices += thresholds(tile, source).data if dither else bytes(len(tile.pixels) // 4)
    rest = np.frombuffer(indices, np.uint8)
    errors = np.zeros(256, np.int64)
    for words in batches_of(pages):
        part, rest = rest[: len(words)], rest[len(words) :]
        part[:] = _indexed(words, palette, premultiplied, part if dither else None)
        errors += _error_counts(words, palette.colors, part, premultiplied)

    note = f"{len(histogram.colors):,} colours reduced to {len(palette.colors)}"
    if dither:
        note += " and dithered"
    return IndexedPages(list(_with_indices(pages, indices, entries)), f"{note}; {_error_text(errors)}")


def _indexed(
    words: Words, palette: Palette, premultiplied: bool, steps: NDArray[np.uint8] | None
) -> NDArray[np.uint8]:
    distinct, groups = grouped(words)
    plain, mixed = [], []
    for start in range(0, len(distinct), COLORS_AT_ONCE):
        colors = as_colors(distinct[start : start + COLORS_AT_ONCE])
        points = points_of(colors, premultiplied)
        found = nearest(points, colors[:, 3], palette)
        plain.append(found.astype(np.uint8))
        if steps is not None:
            mixed.append(mixes_for(colors, points, found, palette))
    if steps is None:
        return np.concatenate(plain)[groups]
    mixes = Mixes(*map(np.concatenate, zip(*mixed, strict=True)))
    return np.where(steps < mixes.darker_steps[groups], mixes.darker[groups], mixes.lighter[groups])


def _with_indices(pages: list[Drawing], indices: bytearray, entries: bytes) -> Iterator[Drawing]:
    end = 0
    for page in pages:
        tiles = []
        for tile in page.tiles:
            start, end = end, end + len(tile.pixels) // 4
            tiles.append(tile._replace(pixels=indices[start:end]))
        yield page._replace(tiles=tiles, palette=entries)


def _error_counts(
    words: Words, entries: Colors, indices: NDArray[np.uint8], premultiplied: bool
) -> NDArray[np.int64]:
    """How many channels of the visible pixels, premultiplied, are off by 0, by 1, and so on."""
    visible = as_colors(words)[:, 3] > 0
    if not visible.any():
        return np.zeros(256, np.int64)

    def as_drawn(pixels: Words) -> Image.Image:
        row = view_of(pixels.data, "RGBA", (len(pixels), 1))
        return row if premultiplied else row.convert("RGBa")

    stored = entries.view(np.uint32).ravel()[indices[visible]]
    differences = ImageChops.difference(as_drawn(words[visible]), as_drawn(stored))
    counts: NDArray[np.int64] = np.array(differences.histogram(), np.int64).reshape(4, 256).sum(axis=0)
    return counts


def _error_text(counts: NDArray[np.int64]) -> str:
    rms = sqrt(int((counts * np.arange(256) ** 2).sum()) / max(1, int(counts.sum())))
    largest = np.flatnonzero(counts).max(initial=0)
    return f"the error in a channel is {rms:.1f} (RMS) and at most {largest} of 255"
