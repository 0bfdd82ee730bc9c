"""Trimmed frames to distinct sprites. Equal ones are found by checksum and confirmed by bytes or SHA-256."""

from atlaspack.decode.held import continued_checksum, mirrored, planes_digest
from atlaspack.imaging.last_pages import LastPages, planes_of
from atlaspack.records import BOTTOM, LEFT, RIGHT, TOP, FrameSource, Piece, Planes, Sprite, Trimmed
from atlaspack.util.geometry import Rect, Size


def share_duplicates(
    frames: list[FrameSource],
    all_trimmed: list[Trimmed],
    scale: float,
    dedupe: bool,
    last_pages: LastPages | None,
) -> tuple[list[Sprite], list[tuple[Piece, ...]]]:
    sprites: list[Sprite] = []
    pieces: list[tuple[Piece, ...]] = []
    known: dict[tuple[int, int, int, int | None], list[int]] = {}

    def are_equal(one: Trimmed | Sprite, other: Trimmed, *, flip: bool) -> bool:
        size = other.area.size
        if one.hashes or other.hashes:
            return _digest(one, size, last_pages) == _digest(other, size, last_pages, flip)
        return _planes(one, size, last_pages) == _planes(other, size, last_pages, flip)

    def find(candidates: list[int], trimmed: Trimmed, *, flip: bool) -> int | None:
        if old := trimmed.old:  # the last build has compared the frames that share a place
            old = old._replace(flipped=not old.flipped) if flip else old
            if sprites[candidates[0]].old == old:
                return candidates[0]
        return next((n for n in candidates if are_equal(sprites[n], trimmed, flip=flip)), None)

    def is_symmetric(trimmed: Trimmed) -> bool:
        return trimmed.checksum == trimmed.mirror_checksum and are_equal(trimmed, trimmed, flip=True)

    for source_index, (frame, trimmed) in enumerate(zip(frames, all_trimmed, strict=True)):
        (x, y, w, h), upright = trimmed.area, frame.stays_upright
        alike = known.setdefault((w, h, frame.extrude, trimmed.checksum), [])
        index = find(alike, trimmed, flip=False) if dedupe and alike else None
        flipped = False
        mirrors = known.get((w, h, frame.extrude, trimmed.mirror_checksum))
        # Without dedupe, equal frames never share: neither symmetric ones nor two mirrors of a sprite.
        if index is None and mirrors and not upright and (dedupe or not is_symmetric(trimmed)):
            index = find(mirrors, trimmed, flip=True)
            flipped = index is not None
            if index is not None and not dedupe:
                mirrors.remove(index)
        edges = frame_edges(trimmed.area, frame.size_at(scale), flipped)
        if index is None:
            index = len(sprites)
            alike.append(index)
            sprites.append(
                Sprite(
                    size=Size(w, h),
                    planes=trimmed.planes,
                    extrude=frame.extrude,
                    stays_upright=upright,
                    checksum=trimmed.checksum,
                    frame_edges=edges,
                    surroundings=trimmed.surroundings,
                    old=trimmed.old,
                    hashes=trimmed.hashes,
                    source_index=source_index,
                )
            )
        elif upright or edges:  # where the frames that share it disagree, the repeated edge wins
            shared = sprites[index]
            sprites[index] = shared._replace(
                stays_upright=shared.stays_upright or upright, frame_edges=shared.frame_edges | edges
            )
        pieces.append((Piece(sprite=index, offset=(x, y), flipped=flipped),))
    return sprites, pieces


def checksum_of(sprite: Sprite) -> int:
    """Of all its pixels, with those of its companions and its surroundings."""
    checksum = (
        sprite.hashes.checksum if sprite.hashes else continued_checksum(sprite.checksum, sprite.planes[1:])
    )
    return continued_checksum(checksum, sprite.surroundings)


def frame_edges(area: Rect, frame: Size, flipped: bool) -> int:
    """The sides of the sprite on which trimming took nothing off this frame."""
    x, y, w, h = area
    left, right = (RIGHT, LEFT) if flipped else (LEFT, RIGHT)
    return left * (x == 0) + TOP * (y == 0) + right * (x + w == frame.w) + BOTTOM * (y + h == frame.h)


def _planes(one: Trimmed | Sprite, size: Size, last_pages: LastPages | None, flip: bool = False) -> Planes:
    planes = planes_of(one, size, last_pages)
    return mirrored(planes, size) if flip else planes


def _digest(one: Trimmed | Sprite, size: Size, last_pages: LastPages | None, flip: bool = False) -> bytes:
    if one.hashes:
        return one.hashes.mirror_digest if flip else one.hashes.digest
    return planes_digest(_planes(one, size, last_pages, flip))
