"""Which earlier sprites a sprite has pixels in common with, and at what shift.

Every small window of every sprite is hashed, and the windows with the lowest hashes are its landmarks, so
equal pixels have equal landmarks wherever they lie. A landmark votes for two of the earlier sprites that have
it too, never for all, so the work stays linear when all sprites are alike. Votes only give leads: the pixels
are compared later. Earlier means in the order of cutting, which is also decided here.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from atlaspack.decode.pieces.canvas import MIXERS, PIXEL, Array, batches, kind_of, mixed, numbered, pixels_in
from atlaspack.decode.pieces.rules import CutRules
from atlaspack.records import Sprite

_WINDOW = 4  # pixels each way
_LANDMARK_RATE = 8  # one window in so many
_ENOUGH_LANDMARKS = 2048  # a large sprite keeps about so many, with the lowest hashes
_LEAST_VOTES = 3
_MOST_LEADS = 8
# The shift is to the `other` sprite, and the box joins the landmarks there that voted; see `offers.py`.
# The shares say how many of this sprite's landmarks those are, and how many of the other's.
_LEAD = np.dtype([("other", int), ("shift", int, 3), ("box", int, 4), ("shares", float, 2)])


class _Landmarks(NamedTuple):
    """Sorted by key. A sprite has each hash once."""

    key: Array  # the hash, and then 31 bits for the sprite's turn to be cut, once that is known
    sprite: Array
    x: Array  # of the window's top-left corner
    y: Array


def find_leads(sprites: Sequence[Sprite], done: int, rules: CutRules) -> tuple[list[int], Array]:
    """The order to cut in, which begins with the first `done`, and each sprite's leads, the best first."""
    if not rules.share:
        return list(range(len(sprites))), np.zeros((len(sprites), _MOST_LEADS), _LEAD)
    numbers: dict[tuple[bool, ...], int] = {}
    kinds = np.array([numbers.setdefault(kind_of(sprite), len(numbers)) for sprite in sprites], np.uint32)
    found = _landmarks(sprites, range(len(sprites)), kinds, mirrored=False)
    runs = _runs(found.key)
    owners = np.repeat(runs, runs)  # how many sprites have each landmark
    counts = np.bincount(found.sprite, minlength=len(sprites))
    # A sprite that is like many others goes first. It is stored in few pieces, which all of them can share.
    rarities = (1 + np.bincount(found.sprite, 1 / owners, len(sprites))) / (1 + counts)
    rarities[:done] = 0
    order = np.argsort(rarities, kind="stable")
    known = _in_order(_some(found, np.flatnonzero((owners > 1) | rules.flip)), order)
    votes = [_votes(known, known, np.arange(len(known.key)), flipped=False)]
    if rules.flip and (flippable := [n for n, sprite in enumerate(sprites) if not sprite.stays_upright]):
        mirrors = _in_order(_landmarks(sprites, flippable, kinds, mirrored=True), order)
        votes.append(_votes(mirrors, known, np.searchsorted(known.key, mirrors.key), flipped=True))
    table = _counted(np.hstack(votes))
    sprite, other, dx, dy = table[:4]
    is_usable = (kinds[sprite] == kinds[other]) & (dx % rules.step == 0) & (dy % rules.step == 0)
    return order.tolist(), _best(table[:, is_usable], counts)


def _landmarks(
    sprites: Sequence[Sprite], indices: Sequence[int], kinds: Array, *, mirrored: bool
) -> _Landmarks:
    sizes = [sprite.size for sprite in sprites]
    found = []
    for batch in batches(indices, sizes):
        widths, heights = np.array([sizes[index] for index in batch], np.int32).T
        # In transparent surroundings, so that the outline has landmarks, and no window spans two sprites.
        stack = np.zeros((len(batch), heights.max() + 2 * _WINDOW, widths.max() + _WINDOW), PIXEL)
        for plane, index in zip(stack[:, _WINDOW:, _WINDOW:], batch, strict=True):
            art = pixels_in(sprites[index])[0]
            plane[: art.shape[0], : art.shape[1]] = art[:, ::-1] if mirrored else art
        hashes, spots = _lowest_hashes(stack, max(_LANDMARK_RATE, stack[0].size // _ENOUGH_LANDMARKS))
        row, x = np.divmod(spots.astype(np.int32), stack.shape[2])
        slot, y = np.divmod(row, stack.shape[1])
        sprite = np.array(batch, np.int32)[slot]
        key = (hashes ^ kinds[sprite] * MIXERS[0]).astype(np.int64) << 31
        found.append((key, sprite, widths[slot] - x if mirrored else x - _WINDOW, y - _WINDOW))
    landmarks = _Landmarks(*map(np.concatenate, zip(*found, strict=True)))
    order = _order_of(landmarks.key >> 31)
    return _some(landmarks, order[np.diff((landmarks.key | landmarks.sprite)[order], prepend=-1) != 0])


def _runs(values: Array) -> Array:
    """The length of each run of equal values. None is negative."""
    return np.diff(np.flatnonzero(np.diff(values, prepend=-1, append=-1)))


def _some(landmarks: _Landmarks, chosen: Array) -> _Landmarks:
    return _Landmarks(*(column[chosen] for column in landmarks))


def _in_order(landmarks: _Landmarks, order: Array) -> _Landmarks:
    key = landmarks.key | np.argsort(order)[landmarks.sprite]
    return _some(landmarks._replace(key=key), np.argsort(key, kind="stable"))


def _order_of(values: Array) -> Array:
    """A stable argsort of 32-bit values. Sorting each with its position is several times quicker."""
    order: Array = np.sort(values.astype(np.int64) << 31 | np.arange(len(values))) & (1 << 31) - 1
    return order


def _lowest_hashes(stack: Array, rate: int) -> tuple[Array, Array]:
    """And where in the stack their windows begin. This spoils the stack."""
    row = stack.shape[2]
    hashes = stack.ravel()
    hashes ^= hashes >> 15
    for shift, mixer in zip((1, 2, row, 2 * row), MIXERS, strict=False):  # each doubles the window
        hashes = hashes[:-shift] * mixer + hashes[shift:]
    hashes *= MIXERS[-1]
    hashes -= 1  # a transparent window is now the highest
    spots = np.flatnonzero(hashes < (1 << 32) // rate)
    lowest = hashes[spots]
    # Along a straight edge or in a flat area, a window says nothing about the shift.
    is_telling = (lowest != hashes[spots - 1]) & (lowest != hashes[spots - row])
    return lowest[is_telling], spots[is_telling]


def _votes(voters: _Landmarks, known: _Landmarks, positions: Array, *, flipped: bool) -> Array:
    """A landmark votes for the first sprite that has it, which will store it, and for the latest.

    `positions` is where the voters would sort among the known. The rows are: sprite, other, dx, dy, sign,
    and the landmark's x and y in the other.
    """
    hashes = known.key >> 31
    voter = np.flatnonzero(positions)
    voter = voter[hashes[positions[voter] - 1] == voters.key[voter] >> 31]
    latest = positions[voter] - 1
    runs = _runs(hashes)
    first = np.repeat(runs.cumsum() - runs, runs)[latest]
    are_two = first != latest
    voter, other = np.concatenate([voter, voter[are_two]]), np.concatenate([first, latest[are_two]])
    x, y = known.x[other], known.y[other]
    dx = x + voters.x[voter] + _WINDOW if flipped else x - voters.x[voter]
    dy, sign = y - voters.y[voter], np.full_like(x, -1 if flipped else 1)
    return np.stack([voters.sprite[voter], known.sprite[other], dx, dy, sign, x, y])


def _counted(votes: Array) -> Array:
    """Equal votes as one column, with the box of their middles and their number in the last five rows."""
    ballots = mixed(votes[:5])
    order = _order_of(ballots)
    counts = _runs(ballots[order])
    is_enough = counts >= _LEAST_VOTES
    votes, counts = votes.take(order[np.repeat(is_enough, counts)], axis=1), counts[is_enough]
    starts = counts.cumsum() - counts
    low, high = (extreme.reduceat(votes[5:], starts, axis=1) for extreme in (np.minimum, np.maximum))
    return np.vstack([votes[:5, starts], low + _WINDOW // 2, high + _WINDOW // 2, counts])


def _best(table: Array, landmark_counts: Array) -> Array:
    """Where a sprite has fewer leads, the rest are all zero."""
    table = table[:, np.lexsort((table[1], -table[-1], table[0]))]
    table = table[:, numbered(table[0]) < _MOST_LEADS]
    leads, spots = np.zeros((len(landmark_counts), _MOST_LEADS), _LEAD), (table[0], numbered(table[0]))
    leads["other"][spots], leads["shift"][spots], leads["box"][spots] = table[1], table[2:5].T, table[5:9].T
    leads["shares"][spots] = (table[-1] / np.maximum(table[-1], landmark_counts[table[:2]])).T
    return leads
