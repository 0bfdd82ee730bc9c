"""A layout as the lock holds it: the key by which it is recognised, and the place of each frame."""

import json

from atlaspack.building.spacing import Slots
from atlaspack.config.settings import Settings
from atlaspack.pack.problem import Claim, Problem
from atlaspack.records import DecodedFrames, Layout, Spacing
from atlaspack.store.lock import Lock, place_text, places_at
from atlaspack.util.files import digest_of


def layout_key(problem: Problem, spacing: Spacing, decoded: DecodedFrames, settings: Settings) -> str:
    """Users' locks hold this hash, and a different one would cost them their layout.

    So it is spelled out here, and never follows a record. Anything new may only be added where it is used.
    """
    rules = problem.page_rules
    page_rules = [
        [rules.largest.w, rules.largest.h],
        *(rules.is_fixed, rules.power_of_two, rules.square, rules.multiple, rules.padding, rules.border),
    ]
    packer_input = [
        [[w, h, may_rotate] for w, h, may_rotate in problem.sizes],
        problem.sprite_of_piece,
        problem.same_page_groups,
        page_rules,
        problem.single_page,
        problem.packer,
        ("fast", "normal", "best").index(settings.effort),
    ]
    if spacing.align > 1:
        packer_input.append([spacing.align, spacing.before, spacing.after])
    names = "\0".join([frame.name for frame in decoded.frame_sources])
    return digest_of(json.dumps([packer_input, settings.keep_layout, names], check_circular=False).encode())


def places_for_lock(decoded: DecodedFrames, layout: Layout) -> dict[str, list[str]]:
    by_file: dict[str, list[str]] = {}
    for frame, pieces, places in zip(decoded.frame_sources, decoded.pieces, layout.places, strict=True):
        texts = by_file.setdefault(frame.source.file.name, [])
        for piece, place in zip(pieces, places, strict=True):
            texts.append(place_text(place, decoded.scale, frame.part, decoded.sprites[piece.sprite].checksum))
    return by_file


def claims_from_lock(lock: Lock, decoded: DecodedFrames, slots: Slots, border: int) -> list[Claim]:
    """Where the lock has each piece whose size is unchanged, if that place is still aligned."""
    locked, claims = places_at(lock, decoded.scale), []
    pieces = [
        (frame, piece)
        for frame, own in zip(decoded.frame_sources, decoded.pieces, strict=True)
        for piece in own
    ]
    for index, (frame, piece) in enumerate(pieces):
        file, sprite = frame.source.file, decoded.sprites[piece.sprite]
        if not (entry := locked.get((file.name, frame.part))):
            continue
        place, checksum = entry
        x, y, w, h = place.rectangle
        left, top = slots.insets[piece.sprite]
        x, y = x - left - border, y - top - border
        is_aligned = x % slots.spacing.align == y % slots.spacing.align == 0
        if is_aligned and sprite.size == ((h, w) if place.rotated else (w, h)):
            is_unchanged = (
                checksum == sprite.checksum or lock.fingerprint.sources.get(file.name) == file.digest
            )
            spot = place.page, x, y, place.rotated
            claims.append(Claim(piece=index, spot=spot, is_unchanged=is_unchanged))
    return claims
