"""From whole sprites to the sprites to store, and each one's pieces."""

from collections.abc import Sequence
from functools import partial

from atlaspack.decode.pieces.kept import keep_cuts
from atlaspack.decode.pieces.likeness import Lead, find_leads
from atlaspack.decode.pieces.rules import Cut, CutRules, Cutting, OldCuts
from atlaspack.decode.pieces.schedule import seconds_for, shards_of
from atlaspack.decode.pieces.shard import Shard, cut_shard
from atlaspack.records import Sprite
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
    order = done + waiting
    ordered, ordered_caps = [sprites[index] for index in order], [caps[index] for index in order]
    leads: list[list[Lead]] = [[] for _ in order]
    if rules.share:
        leads = find_leads(ordered, rules)
    everything = Shard(
        ordered, ordered_caps, leads, Cutting(kept.stored, [kept.cuts[index] for index in done])
    )
    # With kept cuts there is little to do, and any of them may be shared.
    cutting = cut_shard(everything, rules) if done else _cut_in_shards(everything, rules, workers, progress)
    cuts = dict(zip(order, cutting.cuts, strict=True))
    return Cutting(cutting.stored, [cuts.get(index, ()) for index in range(len(sprites))])


def _cut_in_shards(everything: Shard, rules: CutRules, workers: int, progress: Progress) -> Cutting:
    sizes = [sprite.size for sprite in everything.sprites]
    members = shards_of(sizes, everything.leads)
    shards, seconds = [_part_of(everything, own) for own in members], sum(map(seconds_for, sizes))
    outcomes = map_in_processes(partial(cut_shard, rules=rules), shards, workers, seconds, progress)
    whole = Cutting([], [()] * len(sizes))
    for own, outcome in zip(members, outcomes, strict=True):
        first = len(whole.stored)
        whole.stored.extend(outcome.stored)
        for index, cuts in zip(own, outcome.cuts, strict=True):
            whole.cuts[index] = tuple([Cut(first + c.stored, c.crop, c.offset, c.flipped) for c in cuts])
    return whole


def _part_of(everything: Shard, members: list[int]) -> Shard:
    numbers = {index: number for number, index in enumerate(members)}
    return Shard(
        sprites=[everything.sprites[index] for index in members],
        caps=[everything.caps[index] for index in members],
        leads=[
            [
                lead._replace(other=numbers[lead.other])
                for lead in everything.leads[index]
                if lead.other in numbers
            ]
            for index in members
        ],
    )
