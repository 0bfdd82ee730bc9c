"""From whole sprites to the sprites to store, and each one's pieces."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from atlaspack.decode.pieces.canvas import Array
from atlaspack.decode.pieces.kept import keep_cuts
from atlaspack.decode.pieces.likeness import find_leads
from atlaspack.decode.pieces.rules import Cut, CutRules, Cutting, OldCuts
from atlaspack.decode.pieces.schedule import seconds_for, shards_of
from atlaspack.decode.pieces.shard import Shard, cut_shard
from atlaspack.records import Sprite
from atlaspack.util.geometry import Rect, Size
from atlaspack.util.parallel import map_in_processes
from atlaspack.util.progress import SILENT, Progress


def cut_sprites(
    sprites: Sequence[Sprite],
    caps: Sequence[int],
    rules: CutRules,
    old: OldCuts | None = None,
    workers: int = 1,
    progress: Progress = SILENT,
) -> Cutting:
    """A sprite with a cap of 1, or with nothing visible, gets no cuts."""
    kept = keep_cuts(sprites, caps, old or OldCuts({}, {}, set()), rules)
    done = [index for index, cuts in enumerate(kept.cuts) if cuts]
    waiting = [index for index, cuts in enumerate(kept.cuts) if not cuts and caps[index] > 1]
    if not waiting:
        return kept
    indices, kept = np.array(done + waiting), kept._replace(cuts=[kept.cuts[index] for index in done])
    listed, listed_caps = [sprites[index] for index in indices], np.array(caps)[indices]
    order, leads = find_leads(listed, len(done), rules)
    seconds = [seconds_for(sprite.size) for sprite in listed]
    # With kept cuts there is little to do, and any of them may be shared.
    members = [order] if done else shards_of(seconds, leads, order)
    shards = [Shard([listed[n] for n in own], listed_caps[own], _among(leads, own), kept) for own in members]
    outcomes = map_in_processes(partial(cut_shard, rules=rules), shards, workers, sum(seconds), progress)
    stored: list[Sprite] = []
    numbers: dict[tuple[Size, int], int] = {}
    cuts: list[tuple[Cut, ...]] = [()] * len(sprites)
    for own, (parts, pieces) in zip(members, outcomes, strict=True):
        # Sprites that were cut side by side may have stored the same pixels. What is kept must not move.
        homes = []
        for part in parts:
            home = numbers.setdefault((part.size, part.checksum), len(stored))
            if done or not rules.share or stored[home : home + 1] != [part]:
                home = len(stored)
                stored.append(part)
            homes.append(home)
        pieces[:, 0] = indices[own][pieces[:, 0]]
        for index, number, left, top, w, h, x, y, flipped in pieces.tolist():
            cuts[index] += (Cut(homes[number], Rect(left, top, w, h), (x, y), flipped == 1),)
    return Cutting(stored, cuts)


def _among(leads: Array, members: list[int]) -> Array:
    """The leads from one member to another, with the members numbered anew."""
    numbers, leads = np.full(len(leads), -1), leads[members]
    numbers[members] = range(len(members))
    leads["other"] = numbers[leads["other"]]
    leads[leads["other"] < 0] = 0
    return leads
