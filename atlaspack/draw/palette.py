"""One palette for all pages: the exact one, or the nearest with a given number of colours."""

import sys
from collections import Counter
from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import accumulate
from math import fsum, sqrt
from typing import NamedTuple

from atlaspack.errors import AtlasError
from atlaspack.imaging.drawing import Drawing, Tile

Color = bytes  # RGBA
_CLEAR = bytes(4)
_MOST_SAMPLES = 20_000  # colours are pooled more coarsely until they are this few


class Paletted(NamedTuple):
    pages: list[Drawing]
    note: str


class _Sample(NamedTuple):
    """Near colours, pooled. The channels are their mean."""

    channels: tuple[float, ...]
    weight: int
    colors: list[Color]


def with_palette(pages: list[Drawing], most: int | None) -> Paletted:
    """Without `most`, every colour is kept or it is an error."""
    counts: Counter[int] = Counter()
    for page in pages:
        for tile in page.tiles:
            counts.update(_words(tile))
    histogram = {value.to_bytes(4, sys.byteorder): count for value, count in counts.items()}
    if not all(map(_is_covered, pages)):
        histogram.setdefault(_CLEAR, 0)
    if len(histogram) <= (most or 256):
        nearest = {color: color for color in histogram}
        note = f"one exact palette of {len(histogram)} colours"
    elif most is None:
        hidden = sum(color[3] == 0 for color in histogram) - 1
        unseen = f"; {hidden:,} lie under zero alpha, and --alpha clear drops those" * (hidden > 0)
        raise AtlasError(
            f"--indexed: the frames have {len(histogram):,} colours, clear included, but a palette holds "
            f"256{unseen}; use --colors 256 to reduce them, which is lossy"
        )
    else:
        nearest = _quantised(histogram, most)
        note = f"{len(histogram):,} colours reduced to {len(set(nearest.values()))}"
        note += f"; {_error(histogram, nearest)}"
    # Clear comes first, to be the background; opaque ones last, to keep the PNG's alpha table short.
    palette = sorted(set(nearest.values()), key=lambda color: (color[3], color))
    positions = {color: position for position, color in enumerate(palette)}
    index_of = {
        int.from_bytes(color, sys.byteorder): positions[to] for color, to in nearest.items()
    }.__getitem__

    def indexed(page: Drawing) -> Drawing:
        tiles = [tile._replace(pixels=bytes(map(index_of, _words(tile)))) for tile in page.tiles]
        return page._replace(tiles=tiles, palette=b"".join(palette))

    return Paletted(list(map(indexed, pages)), note)


def _words(tile: Tile) -> "memoryview[int]":
    return memoryview(tile.pixels).cast("I")


def _is_covered(page: Drawing) -> bool:
    width, height = page.size
    on_page = (
        (min(x + w, width) - max(x, 0)) * (min(y + h, height) - max(y, 0)) for x, y, (w, h), _ in page.tiles
    )
    return sum(on_page) == page.size.area


def _quantised(histogram: dict[Color, int], most: int) -> dict[Color, Color]:
    """Split the box with the largest error where that helps most, until there are enough.

    Clear, translucent and opaque colours start in boxes of their own, so that none becomes another kind.
    """
    nearest = {_CLEAR: _CLEAR} if _CLEAR in histogram else {}
    kinds: dict[int, list[_Sample]] = {}
    for sample in _samples({color: count for color, count in histogram.items() if color != _CLEAR}):
        kinds.setdefault(_kind(sample.colors[0]), []).append(sample)
    if len(kinds) + len(nearest) > most:
        hidden = kinds.pop(0, [])
        nearest |= {color: _CLEAR for sample in hidden for color in sample.colors}
    if len(kinds) + bool(nearest) > most:
        kinds = {1: [sample for samples in kinds.values() for sample in samples]}
    boxes: list[tuple[float, int, list[_Sample]]] = []
    for samples in kinds.values():
        _push(boxes, samples)
    while len(boxes) + bool(nearest) < most and boxes[0][0] < 0:
        for half in _halves(heappop(boxes)[2]):
            _push(boxes, half)
    for _, _, samples in boxes:
        mean = bytes(int(value + 0.5) for value in _mean(samples))
        nearest |= {color: mean for sample in samples for color in sample.colors}
    return nearest


def _kind(color: Color) -> int:
    return (color[3] > 0) + (color[3] == 255)


def _samples(histogram: dict[Color, int]) -> Iterator[_Sample]:
    pools: dict[tuple[bytes, int], list[Color]] = {}
    for dropped_bits in range(0 if len(histogram) <= _MOST_SAMPLES else 2, 8):
        coarse = bytes(value >> dropped_bits for value in range(256))
        pools = {}
        for color in sorted(histogram):
            pools.setdefault((color.translate(coarse), _kind(color)), []).append(color)
        if len(pools) <= _MOST_SAMPLES:
            break
    for colors in pools.values():
        weight = sum(histogram[color] for color in colors)
        channels = tuple(sum(color[at] * histogram[color] for color in colors) / weight for at in range(4))
        # The fainter a pixel, the less its error shows.
        yield _Sample(channels, weight * (32 + colors[0][3]), colors)


def _mean(samples: list[_Sample]) -> list[float]:
    total = sum(sample.weight for sample in samples)
    return [fsum([channels[at] * weight for channels, weight, _ in samples]) / total for at in range(4)]


def _spreads(samples: list[_Sample]) -> list[float]:
    return [
        fsum([(channels[at] - mean) * (channels[at] - mean) * weight for channels, weight, _ in samples])
        for at, mean in enumerate(_mean(samples))
    ]


def _push(boxes: list[tuple[float, int, list[_Sample]]], samples: list[_Sample]) -> None:
    error = fsum(_spreads(samples)) if len(samples) > 1 else 0
    heappush(boxes, (-error, int.from_bytes(samples[0].colors[0]), samples))


def _halves(samples: list[_Sample]) -> tuple[list[_Sample], list[_Sample]]:
    spreads = _spreads(samples)
    at = spreads.index(max(spreads))
    samples = sorted(samples, key=lambda sample: sample.channels[at])
    weights = list(accumulate(sample.weight for sample in samples))
    sums = list(accumulate(sample.channels[at] * sample.weight for sample in samples))

    def gain(last: int) -> float:
        rest = sums[-1] - sums[last]
        return sums[last] * sums[last] / weights[last] + rest * rest / (weights[-1] - weights[last])

    cut = 1 + max(range(len(samples) - 1), key=gain)
    return samples[:cut], samples[cut:]


def _error(histogram: dict[Color, int], nearest: dict[Color, Color]) -> str:
    squares = largest = pixels = 0
    for color, count in histogram.items():
        if color[3]:
            differences = [abs(old - new) for old, new in zip(color, nearest[color], strict=True)]
            squares += count * sum(difference * difference for difference in differences)
            largest, pixels = max(largest, *differences), pixels + count
    rms = sqrt(squares / (4 * max(1, pixels)))
    return f"the error in a channel is {rms:.1f} (RMS) and at most {largest} of 255"
