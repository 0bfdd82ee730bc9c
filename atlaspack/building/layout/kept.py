"""A layout as the lock holds it: the key by which it is recognised, and the place of each frame."""

import json
from itertools import accumulate
from typing import NamedTuple

from atlaspack.building.layout.spacing import Slots, cut_rules_of
from atlaspack.building.records import LockedScale
from atlaspack.config.settings import Settings
from atlaspack.decode.duplicates import checksum_of
from atlaspack.decode.pieces.frames import cuts_from
from atlaspack.decode.pieces.rules import OldCuts
from atlaspack.pack.problem import Claim, Problem
from atlaspack.records import DecodedFrames, Piece, Source, Spacing
from atlaspack.store.places import LockedFrame
from atlaspack.util.files import digest_of
from atlaspack.util.geometry import Size


class LastFrame(NamedTuple):
    source_index: int
    locked: LockedFrame
    is_unchanged: bool


class LastLayout(NamedTuple):
    """What the lock has of the frames that there are now, at one scale."""

    has_same_key: bool
    pages: list[Size]
    frames: list[LastFrame]


def layout_key(problem: Problem, spacing: Spacing, whole: DecodedFrames, settings: Settings) -> str:
    """The hash of all that decides a layout of whole frames."""
    names = "\0".join([frame.name for frame in whole.frame_sources])
    return _digest([problem, spacing, settings.keep_layout, names])


def key_with_pieces(key: str, whole: DecodedFrames, caps: list[int], settings: Settings) -> str:
    """Cuts also depend on the pixels."""
    pixels = [[checksum_of(sprite), sprite.frame_edges] for sprite in whole.sprites]
    return _digest([key, pixels, whole.pieces, caps, cut_rules_of(settings)])


def _digest(value: object) -> str:
    return digest_of(json.dumps(value, check_circular=False).encode())


def last_layout(
    last: LockedScale | None, key: str, whole: DecodedFrames, settings: Settings
) -> LastLayout | None:
    """None unless the key is the same, or --keep-layout wants what can be kept."""
    if not (last and last.layout.packed_pages and (last.layout.key == key or settings.keep_layout)):
        return None
    layout, digests, frames = last.layout, last.digests, []
    pages = layout.packed_pages
    stems = {_stem(name).lower() for name in digests} if settings.companions else set()

    def has_same_files(source: Source) -> bool:
        if not source.companions:
            return digests.get(source.file.name) == source.file.digest
        has_lost_companion = any(
            companion is None and (_stem(source.file.name) + suffix).lower() in stems
            for suffix, companion in zip(settings.companions, source.companions, strict=False)
        )
        files = filter(None, (source.file, *source.companions))
        return not has_lost_companion and all(digests.get(file.name) == file.digest for file in files)

    for index, frame in enumerate(whole.frame_sources):
        locked = last.files.get(frame.source.file.name, {}).get(frame.part)
        # A frame that was a tile has no place to keep.
        if locked and not (layout.tilesets and any(place.page >= len(pages) for place in locked.places)):
            drawn = frame.best_for(whole.scale).frame if frame.by_density else frame
            is_unchanged = has_same_files(drawn.source) or (
                locked.checksum == checksum_of(whole.sprites[whole.pieces[index][0].sprite])
            )
            frames.append(LastFrame(source_index=index, locked=locked, is_unchanged=is_unchanged))
    return LastLayout(has_same_key=layout.key == key, pages=pages, frames=frames)


def claims_in(last: LastLayout, decoded: DecodedFrames, slots: Slots, border: int) -> list[Claim]:
    """Where the lock has each piece whose sprite has the same size, if that place is still aligned."""
    claims = []
    firsts = list(accumulate(map(len, decoded.pieces), initial=0))
    for frame in last.frames:
        pieces, first = decoded.pieces[frame.source_index], firsts[frame.source_index]
        for number, (piece, place) in enumerate(zip(pieces, frame.locked.places, strict=False)):
            left, top = slots.insets[piece.sprite]
            x, y = place.rectangle.x - left - border, place.rectangle.y - top - border
            is_aligned = x % slots.spacing.align == y % slots.spacing.align == 0
            if is_aligned and _may_stay(decoded.sprites[piece.sprite].size, place.size, frame, piece):
                spot = place.page, x, y, place.rotated
                claims.append(Claim(piece=first + number, spot=spot, is_unchanged=frame.is_unchanged))
    return claims


def old_pages_in(last: LastLayout, decoded: DecodedFrames) -> dict[int, int]:
    """The page that the lock has for each whole frame, by piece."""
    firsts = list(accumulate(map(len, decoded.pieces), initial=0))
    return {firsts[one.source_index]: place.page for one in last.frames for place in one.locked.places[:1]}


def _may_stay(size: Size, before: Size, frame: LastFrame, piece: Piece) -> bool:
    """A frame that was not edited may also have shrunk, as sharp scaling leaves no blurred rim."""
    return size == before or (
        frame.is_unchanged and not piece.crop and size.w <= before.w and size.h <= before.h
    )


def cuts_in(last: LastLayout, whole: DecodedFrames, largest: Size) -> OldCuts:
    """The cuts of frames that were not repainted come first."""
    old = OldCuts(sizes={}, cuts={}, unchanged=set())
    for frame in sorted(last.frames, key=lambda frame: not frame.is_unchanged):
        locked, (piece,) = frame.locked, whole.pieces[frame.source_index]
        fits_a_page = all(max(place.size) <= max(largest) for place in locked.places)
        if fits_a_page and len(locked.pieces) == len(locked.places) > 0 and piece.sprite not in old.cuts:
            old.cuts[piece.sprite] = cuts_from(locked.pieces, piece, whole.sprites[piece.sprite].size)
            if frame.is_unchanged:
                old.unchanged.add(piece.sprite)
            old.sizes.update(
                {p.sprite: place.size for p, place in zip(locked.pieces, locked.places, strict=True)}
            )
    return old


def _stem(name: str) -> str:
    return name.rpartition(".")[0]
