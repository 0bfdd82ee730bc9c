"""Where a sprite's pixels come from when they are needed: memory, the last build's pages, or its file."""

from atlaspack.config.settings import Settings
from atlaspack.decode.sprites import decode_again
from atlaspack.errors import UnusablePageError
from atlaspack.imaging.last_pages import LastPages, planes_of
from atlaspack.records import DecodedFrames, Planes, Sprite
from atlaspack.util.geometry import Size


def batches_of(sizes: list[Size], settings: Settings) -> list[list[int]]:
    """The indices of pages or sprites, in runs whose pixels may be in memory together."""
    batches: list[list[int]] = []
    room = 0
    for index, size in enumerate(sizes):
        needed = 4 * size.area * (1 + len(settings.companions))
        if needed > room:
            batches.append([])
            room = settings.page_room
        batches[-1].append(index)
        room -= needed
    return batches


def load_planes(
    decoded: DecodedFrames, settings: Settings, old: LastPages | None, workers: int, sprites: list[Sprite]
) -> list[Planes]:
    """Of these sprites. Each file is decoded at most once, however many of them it holds."""
    missing = [sprite for sprite in sprites if not sprite.planes]
    if old and old.fit_in_memory:
        on_pages = [sprite.old for sprite in missing if sprite.old]
        old.decode_bands((p for on in on_pages for p in (on.place, *(p for p, _ in on.pieces))), workers)
        missing = [sprite for sprite in missing if not sprite.old]
    again = _decoded_again(missing, decoded, settings, workers) if missing else {}
    return [
        sprite.planes or again.get(sprite.source_index) or planes_of(sprite, sprite.size, old)
        for sprite in sprites
    ]


def _decoded_again(
    sprites: list[Sprite], decoded: DecodedFrames, settings: Settings, workers: int
) -> dict[int, Planes]:
    """By their frame's index."""
    wanted = {sprite.source_index for sprite in sprites}
    trimmed = decode_again(wanted, decoded.frame_sources, settings, decoded.scale, workers)
    for sprite in sprites:
        again = trimmed[sprite.source_index]
        if sprite.old and (again.area.size, again.checksum) != (sprite.size, sprite.checksum):
            raise UnusablePageError  # the lock is wrong
    return {index: one.planes for index, one in trimmed.items()}
