"""Cut the sprites of one shard, wave after wave. This runs in the workers."""

from typing import NamedTuple

import numpy as np

from atlaspack.decode.pieces.canvas import Array, Canvas, batches, canvas_of, numbered, pixels_in, sprite_from
from atlaspack.decode.pieces.choose import choose_cuts, prices_of
from atlaspack.decode.pieces.masks import masks_of
from atlaspack.decode.pieces.offers import MOST_OFFERS, PIECE, offers_for, shifted
from atlaspack.decode.pieces.rules import CutRules, Cutting
from atlaspack.decode.pieces.schedule import demands_of, waves_of
from atlaspack.records import Sprite


class Shard(NamedTuple):
    sprites: list[Sprite]
    caps: Array
    leads: Array
    kept: Cutting  # of the first sprites, which are cut already


def cut_shard(shard: Shard, rules: CutRules) -> tuple[list[Sprite], Array]:
    """The sprites to store, and a row for each piece: its sprite, and then the numbers of its `Cut`."""
    sprites, caps, leads, kept = shard
    sizes = [sprite.size for sprite in sprites]
    in_steps, demands = -(-np.array(sizes) // rules.step) * rules.step, demands_of(leads)
    prices, pieces, count = prices_of(in_steps, demands), _kept_pieces(shard), len(kept.stored)
    # By sprite. What was kept has negative numbers.
    sources = {~number: np.stack(pixels_in(sprite)) for number, sprite in enumerate(kept.stored)}
    # A piece has no margin where its sprite ends. Its part may grow by one there, for a sprite that goes on.
    fringe = rules.ring
    for wave in waves_of(leads, demands):
        for batch in batches([index for index in wave if index >= len(kept.cuts)], sizes):
            sources |= {index: canvas_of(sprites[index], rules, fringe) for index in batch}
            canvases = [sources[n][:, fringe : -fringe or None, fringe : -fringe or None] for n in batch]
            offers = offers_for(leads[batch], in_steps[batch], pieces)
            masks = masks_of(canvases, offers, sources, rules)
            slot, boxes, offer = choose_cuts(masks, in_steps[batch], caps[batch], prices[batch], rules)
            sprite, is_shared, chosen = np.take(batch, slot), offer < MOST_OFFERS, np.zeros(len(slot), PIECE)
            is_edge = np.hstack([-1 * (boxes[:, :2] == 0), boxes[:, 2:] == in_steps[sprite]])
            chosen["shift"], chosen["limits"] = (fringe, fringe, 1), boxes + fringe + fringe * is_edge
            chosen["source"], chosen["part"] = sprite, count + np.cumsum(~is_shared) - 1
            chosen[is_shared] = offers.pieces[(np.searchsorted(offers.slot, slot) + offer)[is_shared]]
            chosen["box"] = boxes
            pieces[sprite, numbered(slot)] = chosen
            count += (~is_shared).sum()
    return _outcome(shard, pieces, sources, rules.ring)


def _kept_pieces(shard: Shard) -> Array:
    """By sprite, and with room for all others. What is not a piece has an empty box."""
    pieces = np.zeros((len(shard.sprites), shard.caps.max()), PIECE)
    for index, cuts in enumerate(shard.kept.cuts):
        for number, (part, (left, top, w, h), (x, y), flipped) in enumerate(cuts):
            shift = (left + w + x, top - y, -1) if flipped else (left - x, top - y, 1)
            limits = 0, 0, *shard.kept.stored[part].size
            pieces[index, number] = (x, y, x + w, y + h), shift, ~part, part, limits
    return pieces


def _outcome(
    shard: Shard, pieces: Array, sources: dict[int, Canvas], ring: int
) -> tuple[list[Sprite], Array]:
    sprite, number = np.nonzero(pieces["box"][..., 2])
    pieces = pieces[sprite, number]
    boxes, shifts, part, source = pieces["box"], pieces["shift"], pieces["part"], pieces["source"]
    # A kept part has its size. Of a new one, only what its pieces show is stored.
    shown = np.where(source[:, None] < 0, pieces["limits"], shifted(boxes, shifts))
    firsts = np.unique(part, return_index=True)[1]
    bounds = shown[firsts]
    np.minimum.at(bounds[:, :2], part, shown[:, :2])
    np.maximum.at(bounds[:, 2:], part, shown[:, 2:])
    stored = shard.kept.stored + [
        sprite_from(sources[n][:, top : bottom + 2 * ring, left : right + 2 * ring], shard.sprites[n], ring)
        for n, left, top, right, bottom in zip(source[firsts].tolist(), *bounds.T.tolist(), strict=True)
        if n >= 0
    ]
    sizes = np.array([own.size for own in shard.sprites])
    boxes[:, 2:] = np.minimum(boxes[:, 2:], sizes[sprite])  # without what only filled up a step
    crops = np.hstack([shifted(boxes, shifts)[:, :2] - bounds[part, :2], boxes[:, 2:] - boxes[:, :2]])
    return stored, np.column_stack([sprite, part, crops, boxes[:, :2], shifts[:, 2] < 0])
