"""The GPU memory that an atlas takes, and its limits. A lock is enough to tell, so no image is read."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping

from atlaspack.config.settings import Settings
from atlaspack.encode.textures.table import texture_memory
from atlaspack.errors import AtlasError
from atlaspack.plan.limits import check_pixel_count
from atlaspack.records import Atlas
from atlaspack.store.lock import Summary
from atlaspack.util.geometry import Rect, Size
from atlaspack.util.text import bytes_text, some


def gpu_memory(pages: list[Size], settings: Settings) -> int:
    """Of one scale's pages and their companions. A game loads one encoding, so the largest counts."""
    encodings = [texture.encoding for texture in settings.textures] or ["rgba8"]
    return (1 + len(settings.companions)) * max(
        sum(texture_memory(encoding, page, settings.mip_levels > 0) for page in pages)
        for encoding in encodings
    )


def pixels_by_set(atlas: Atlas) -> dict[str, int]:
    """What each set covers of the pages."""
    frames = atlas.frames
    return shared_areas(
        (sequence.set, frames[step.frame].image, piece.rectangle)
        for sequence in atlas.sequences
        for step in sequence.steps
        for piece in frames[step.frame].pieces
    )


def shared_areas(uses: Iterable[tuple[str, Hashable, Rect]]) -> dict[str, int]:
    """From a set, a page and a rectangle for each use. Sets that show one rectangle share it equally."""
    distinct = dict.fromkeys(uses)
    sharers = Counter([use[1:] for use in distinct])
    areas: dict[str, int] = {}
    for name, page, area in distinct:
        areas[name] = areas.get(name, 0) + area.w * area.h // sharers[page, area]
    return areas


def apportioned(total: int, weights: Mapping[str, int]) -> dict[str, int]:
    """Whole numbers that add up to the total, unless there is no weight at all."""
    shares, weight_left = {}, sum(weights.values())
    for name, weight in weights.items():
        shares[name] = total * weight // (weight_left or 1)
        total, weight_left = total - shares[name], weight_left - weight
    return shares


def memory_by_set(memory: Mapping[str, int], summary: Summary) -> dict[str, int]:
    """Of the costliest scale, largest first. Each set also pays for its part of the free space."""
    shares = apportioned(max(memory.values(), default=0), summary.sets)
    return dict(sorted(shares.items(), key=lambda share: -share[1]))


def check_budgets(memory: Mapping[str, int], summary: Summary, settings: Settings) -> None:
    """`memory` is by scale."""
    check_pixel_count(summary.pixels, settings.max_pixels)
    scale, most = max(memory.items(), key=lambda item: item[1], default=("", 0))
    if settings.max_memory is None or most <= settings.max_memory:
        return
    sets = [f"{name} ({bytes_text(share)})" for name, share in memory_by_set(memory, summary).items()]
    raise AtlasError(
        f"{settings.name}: takes {bytes_text(most)} of GPU memory{f' at scale {scale}' * (len(memory) > 1)}, "
        f"which is {bytes_text(most - settings.max_memory)} over --max-memory "
        f"{bytes_text(settings.max_memory)}; the costliest sets are {some(sets, 5)}; "
        "shrink or split the art, compress it with --texture, or raise the budget"
    )
