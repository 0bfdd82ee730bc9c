"""Filling a room of a given size with the skyline."""

from collections.abc import Sequence
from random import Random

from atlaspack.pack.budget import TRIAL_OVERHEAD
from atlaspack.pack.problem import Corner, PaddedSize
from atlaspack.pack.skyline import ORDERS, SpriteIndex, Trial, begin, corners_of, finish, index_sprites
from atlaspack.util.geometry import Size


def fill_with_skyline(sizes: Sequence[PaddedSize], room: Size, placements: int) -> dict[int, Corner]:
    """As much of the sprites' area as will go into the room."""
    best: tuple[SpriteIndex, Trial] | None = None
    spent = 0
    for order in ORDERS:
        sprites = index_sprites(sizes, order)
        trial = finish(sprites, begin(sprites, room.w), room.h)
        spent += len(sizes) + TRIAL_OVERHEAD
        if best is None or trial[-1].area > best[1][-1].area:
            best = sprites, trial
        if not trial[-1].waiting or spent > placements:
            break
    assert best is not None
    sprites, trial = best
    trial, _ = try_other_endings(sprites, trial, room.h, placements - spent, Random(0))
    return corners_of(sprites, trial)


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
