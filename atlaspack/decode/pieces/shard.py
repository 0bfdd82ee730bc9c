"""Cut the sprites of one shard, wave after wave. This runs in the workers."""

from typing import NamedTuple

from atlaspack.decode.pieces.canvas import batches, canvas_of, inner_size, sprite_from
from atlaspack.decode.pieces.choose import Task, choose_cuts
from atlaspack.decode.pieces.likeness import Lead
from atlaspack.decode.pieces.masks import MOST_OFFERS, Offer
from atlaspack.decode.pieces.rules import Cut, CutRules, Cutting
from atlaspack.decode.pieces.schedule import demands_of, waves_of
from atlaspack.records import Sprite
from atlaspack.util.geometry import Rect, Size

_Taken = list[tuple[Rect, Offer]]  # a sprite's pieces: each one's area in it, and what supplies that


class Shard(NamedTuple):
    sprites: list[Sprite]
    caps: list[int]
    leads: list[list[Lead]]
    kept: Cutting = Cutting([], [])  # of the first sprites, which are cut already


def cut_shard(shard: Shard, rules: CutRules) -> Cutting:
    """A sprite with no visible pixel gets no cuts."""
    sprites, ring = shard.sprites, rules.ring
    sizes = [sprite.size for sprite in sprites]
    demands = demands_of(shard.leads)
    stored, first = list(shard.kept.stored), len(shard.kept.cuts)
    taken = [_taken(cuts, stored) for cuts in shard.kept.cuts] + [[] for _ in sprites[first:]]
    for wave in waves_of(shard.leads, demands):
        for batch in batches([index for index in wave if index >= first], sizes):
            tasks = []
            for index in batch:
                canvas = canvas_of(sprites[index], rules)
                size = inner_size(canvas, ring)
                offers = _offers(shard.leads[index], size, taken, stored)
                tasks.append(Task(canvas, size, shard.caps[index], offers, demands[index]))
            for index, task, choices in zip(batch, tasks, choose_cuts(tasks, stored, rules), strict=True):
                for area, offer in choices:
                    if offer is None:
                        x, y, w, h = area
                        offer = Offer(len(stored), x, y, False)
                        part = task.canvas[:, y : y + h + 2 * ring, x : x + w + 2 * ring]
                        stored.append(sprite_from(part, sprites[index], ring))
                    taken[index].append((area, offer))
    return Cutting(stored, [_cuts(own, size, stored) for own, size in zip(taken, sizes, strict=True)])


def _offers(leads: list[Lead], size: Size, taken: list[_Taken], stored: list[Sprite]) -> list[Offer]:
    """The stored sprites that supply the others where the leads point, moved over this sprite."""
    offers: dict[Offer, None] = {}
    for lead in leads:
        left, top, right, bottom = lead.box
        for (x, y, w, h), offer in taken[lead.other]:
            if left - w < x < right and top - h < y < bottom:
                w, h = stored[offer.stored].size
                x, y = lead.dx - offer.x - w if lead.flipped else offer.x - lead.dx, offer.y - lead.dy
                if -w < x < size.w and -h < y < size.h:
                    offers[Offer(offer.stored, x, y, offer.flipped != lead.flipped)] = None
    return list(offers)[:MOST_OFFERS]


def _taken(cuts: tuple[Cut, ...], stored: list[Sprite]) -> _Taken:
    taken = []
    for index, (left, top, w, h), (x, y), flipped in cuts:
        inset = stored[index].size.w - left - w if flipped else left
        taken.append((Rect(x, y, w, h), Offer(index, x - inset, y - top, flipped)))
    return taken


def _cuts(taken: _Taken, size: Size, stored: list[Sprite]) -> tuple[Cut, ...]:
    cuts = []
    for (x, y, w, h), offer in taken:
        w, h = min(w, size.w - x), min(h, size.h - y)  # without what only filled up a step
        left = stored[offer.stored].size.w - (x - offer.x) - w if offer.flipped else x - offer.x
        cuts.append(Cut(offer.stored, Rect(left, y - offer.y, w, h), (x, y), offer.flipped))
    return tuple(cuts)
