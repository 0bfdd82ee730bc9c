"""Filling a room of a given size with the skyline."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from atlaspack.pack.budget import TRIAL_OVERHEAD
from atlaspack.pack.bundles import Bundles, bundle, no_bundles
from atlaspack.pack.problem import Corner, FillRoom, PaddedSize
from atlaspack.pack.skyline import (
    ORDERS,
    PERIMETER,
    Order,
    SpriteIndex,
    Trial,
    begin,
    corners_of,
    finish,
    index_sprites,
    resume,
)
from atlaspack.util.geometry import Size

_BUNDLED_SHARE = 0.85  # of a layout's area, where its ending is redone with single sprites


class Attempt(NamedTuple):
    """A trial, with what is needed to read it."""

    bundles: Bundles
    sprites: SpriteIndex
    trial: Trial


def fill_with_skyline(sizes: Sequence[PaddedSize], room: Size, placements: int) -> dict[int, Corner]:
    """As much of the sprites' area as will go into the room."""
    return _fill(bundle(sizes, room.w), sizes, room, placements)


def fill_with_all(
    fill: FillRoom, sizes: Sequence[PaddedSize], room: Size, placements: int
) -> dict[int, Corner]:
    """For when every sprite has to go in: if bundles are in the way, it tries without them."""
    corners = fill(sizes, room, placements)
    if len(corners) < len(sizes) and fill is fill_with_skyline:
        return _fill(no_bundles(sizes), sizes, room, placements)
    return corners


def _fill(bundles: Bundles, sizes: Sequence[PaddedSize], room: Size, placements: int) -> dict[int, Corner]:
    best, spent = _best_order(bundles, room, placements)
    if best.trial[-1].waiting and len(bundles.sizes) < len(sizes):
        best = with_single_ending(best, sizes, PERIMETER, room.h)
        spent += len(sizes)
    trial, _ = try_other_endings(best.sprites, best.trial, room.h, placements - spent, Random(0))
    return best.bundles.unbundle(corners_of(best.sprites, trial), sizes)


def _best_order(bundles: Bundles, room: Size, placements: int) -> tuple[Attempt, int]:
    attempts, spent = [], 0
    for order in ORDERS:
        sprites = index_sprites(bundles.sizes, order)
        trial = finish(sprites, begin(sprites, room.w), room.h)
        attempts.append(Attempt(bundles, sprites, trial))
        spent += len(bundles.sizes) + TRIAL_OVERHEAD
        if not trial[-1].waiting or spent > placements:
            break
    return max(attempts, key=lambda attempt: attempt.trial[-1].area), spent


def with_single_ending(attempt: Attempt, sizes: Sequence[PaddedSize], order: Order, height: int) -> Attempt:
    """Keep the first part of the layout, and go on with the other bundles taken apart.

    Bundles leave a ragged edge, which single sprites can level.
    """
    bundles, old_sprites, trial = attempt
    kept = [checkpoint for checkpoint in trial if checkpoint.area <= _BUNDLED_SHARE * trial[-1].area]
    corners = corners_of(old_sprites, kept)
    rest = [
        sprite
        for number, members in enumerate(bundles.members)
        if number not in corners
        for sprite in members
    ]
    mixed = Bundles(
        sizes=[*(bundles.sizes[number] for number in corners), *(sizes[sprite] for sprite in rest)],
        members=[*(bundles.members[number] for number in corners), *([sprite] for sprite in rest)],
    )
    sprites = index_sprites(mixed.sizes, order)
    start = resume(sprites, kept[-1], dict(enumerate(corners.values())))
    return Attempt(mixed, sprites, finish(sprites, start, height))


def try_other_endings(
    sprites: SpriteIndex, trial: Trial, height: int, placements: int, rng: Random
) -> tuple[Trial, int]:
    """Redo the trial from random checkpoints until all sprites are in. Gives the best, and the work done."""
    spent = 0
    while trial[-1].waiting and spent < placements:
        kept = 1 + int(max(1, len(trial) - 1) * max(rng.random(), rng.random()))
        other = finish(sprites, trial[:kept], height, rng)
        spent += (len(other) - kept) * sprites.checkpoint_every + TRIAL_OVERHEAD
        if other[-1].area >= trial[-1].area:  # an equal one is taken too, so that the search moves on
            trial = other
    return trial, spent
