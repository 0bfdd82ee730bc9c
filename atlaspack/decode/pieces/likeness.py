"""Which earlier sprites a sprite has pixels in common with, and at what shift.

Every small window of every sprite is hashed, and the windows with the lowest hashes are its landmarks, so
equal pixels have equal landmarks wherever they lie. A landmark votes for two of the earlier sprites that have
it too, never for all, so the work stays linear when all sprites are alike. Votes only give leads: the pixels
are compared later.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from atlaspack.decode.pieces.canvas import PIXEL, Array, batches, kind_of, pixels_in
from atlaspack.decode.pieces.rules import CutRules
from atlaspack.records import Sprite

_WINDOW = 4  # pixels each way
_LANDMARK_RATE = 16  # one window in so many
_ENOUGH_LANDMARKS = 2048  # a large sprite keeps about so many, with the lowest hashes
_LEAST_VOTES = 4
_MOST_LEADS = 8
_MIXERS = np.array([0x9E3779B1, 0x85EBCA77, 0xC2B2AE3D, 0x27D4EB2F, 0xCC9E2D51], np.uint32)  # large and odd


class Lead(NamedTuple):
    """Pixel (x, y) of a sprite may be (dx + x, dy + y) of the other, or (dx - 1 - x, dy + y) if flipped."""

    other: int
    dx: int
    dy: int
    flipped: bool
    box: tuple[int, ...]  # left, top, right and bottom of the landmarks that voted, in the other
    own_share: float  # of the sprite's landmarks that voted
    other_share: float


class _Landmarks(NamedTuple):
    """Sorted by hash and then by sprite. A sprite has each hash once."""

    key: Array  # the hash, and then 31 bits for the sprite
    sprite: Array
    x: Array  # of the window's top-left corner
    y: Array


def find_leads(sprites: Sequence[Sprite], rules: CutRules) -> list[list[Lead]]:
    """For each sprite, the best lead first."""
    numbers: dict[tuple[bool, ...], int] = {}
    kinds = np.array([numbers.setdefault(kind_of(sprite), len(numbers)) for sprite in sprites], np.uint32)
    known = _landmarks(sprites, range(len(sprites)), kinds, mirrored=False)
    votes = [_votes(known, known, np.arange(len(known.key)), flipped=False)]
    if rules.flip and (flippable := [n for n, sprite in enumerate(sprites) if not sprite.stays_upright]):
        mirrors = _landmarks(sprites, flippable, kinds, mirrored=True)
        votes.append(_votes(mirrors, known, np.searchsorted(known.key, mirrors.key), flipped=True))
    table = _counted(np.hstack(votes))
    sprite, other, dx, dy = table[:4]
    is_usable = (kinds[sprite] == kinds[other]) & (dx % rules.step == 0) & (dy % rules.step == 0)
    return _best(table[:, is_usable], np.bincount(known.sprite, minlength=len(sprites)).tolist())


def _landmarks(
    sprites: Sequence[Sprite], indices: Sequence[int], kinds: Array, *, mirrored: bool
) -> _Landmarks:
    sizes = [sprite.size for sprite in sprites]
    found = []
    for batch in batches(indices, sizes):
        widths, heights = np.array([sizes[index] for index in batch]).T
        # In transparent surroundings, so that the outline has landmarks, and no window spans two sprites.
        stack = np.zeros((len(batch), heights.max() + 2 * _WINDOW, widths.max() + _WINDOW), PIXEL)
        for plane, index in zip(stack[:, _WINDOW:, _WINDOW:], batch, strict=True):
            art = pixels_in(sprites[index])[0]
            plane[: art.shape[0], : art.shape[1]] = art[:, ::-1] if mirrored else art
        hashes, spots = _lowest_hashes(
            stack, max(_LANDMARK_RATE, int(np.median(widths * heights)) // _ENOUGH_LANDMARKS)
        )
        slot, y, x = np.unravel_index(spots, stack.shape)
        found.append(
            (hashes, np.array(batch)[slot], widths[slot] - x if mirrored else x - _WINDOW, y - _WINDOW)
        )
    hashes, sprite, x, y = map(np.concatenate, zip(*found, strict=True))
    hashes ^= kinds[sprite] * _MIXERS[0]
    order = np.argsort(sprite, kind="stable")
    order = order[_order_of(hashes[order])]
    key = hashes[order].astype(np.int64) << 31 | sprite[order]
    is_first = np.diff(key, prepend=-1) != 0
    return _Landmarks(key[is_first], *(values[order[is_first]].astype(np.int32) for values in (sprite, x, y)))


def _order_of(values: Array) -> Array:
    """A stable argsort of 32-bit values. Sorting each with its position is several times quicker."""
    order: Array = np.sort(values.astype(np.int64) << 31 | np.arange(len(values))) & (1 << 31) - 1
    return order


def _lowest_hashes(stack: Array, rate: int) -> tuple[Array, Array]:
    """And where in the stack their windows begin. This spoils the stack."""
    row = stack.shape[2]
    hashes = stack.ravel()
    hashes ^= hashes >> 15
    for shift, mixer in zip((1, 2, row, 2 * row), _MIXERS, strict=False):  # each doubles the window
        mixed = hashes[:-shift] * mixer
        mixed += hashes[shift:]
        hashes = mixed
    hashes *= _MIXERS[-1]
    hashes -= 1  # a transparent window is now the highest
    spots = np.flatnonzero(hashes < (1 << 32) // rate)
    lowest = hashes[spots]
    # Along a straight edge or in a flat area, a window says nothing about the shift.
    is_telling = (lowest != hashes[spots - 1]) & (lowest != hashes[spots - row])
    return lowest[is_telling], spots[is_telling]


def _votes(voters: _Landmarks, known: _Landmarks, positions: Array, *, flipped: bool) -> Array:
    """A landmark votes for the first sprite that has it, which will store it, and for the latest.

    `positions` is where the voters would sort among the known. The rows are: sprite, other, dx, dy, flipped,
    and the landmark's x and y in the other.
    """
    hashes = known.key >> 31
    voter = np.flatnonzero(positions)
    voter = voter[hashes[positions[voter] - 1] == voters.key[voter] >> 31]
    latest = positions[voter] - 1
    first = np.maximum.accumulate(np.arange(len(hashes)) * (np.diff(hashes, prepend=-1) != 0))[latest]
    are_two = first != latest
    voter, other = np.concatenate([voter, voter[are_two]]), np.concatenate([first, latest[are_two]])
    x, y = known.x[other], known.y[other]
    dx = x + voters.x[voter] + _WINDOW if flipped else x - voters.x[voter]
    dy = y - voters.y[voter]
    return np.stack([voters.sprite[voter], known.sprite[other], dx, dy, np.full_like(x, flipped), x, y])


def _counted(votes: Array) -> Array:
    """Equal votes as one column, with their landmarks' box and their number in the last five rows."""
    ballots = np.zeros(votes.shape[1], np.uint32)
    for row in votes[:5]:
        ballots = ballots * _MIXERS[0] + row.astype(np.uint32)
    order = _order_of(ballots)
    ballots = ballots[order]
    starts = np.flatnonzero(np.diff(ballots, prepend=ballots[:1] - 1))
    counts = np.diff(starts, append=len(order))
    is_enough = counts >= _LEAST_VOTES
    votes, counts = votes.take(order[np.repeat(is_enough, counts)], axis=1), counts[is_enough]
    starts = counts.cumsum() - counts
    low, high = (extreme.reduceat(votes[5:], starts, axis=1) for extreme in (np.minimum, np.maximum))
    return np.vstack([votes[:5, starts], low, high + _WINDOW, counts])


def _best(table: Array, landmark_counts: list[int]) -> list[list[Lead]]:
    table = table[:, np.lexsort((table[1], -table[-1], table[0]))]
    rank = np.arange(table.shape[1]) - np.searchsorted(table[0], table[0])
    leads: list[list[Lead]] = [[] for _ in landmark_counts]
    for sprite, other, dx, dy, flipped, *box, count in table[:, rank < _MOST_LEADS].T.tolist():
        shares = count / max(count, landmark_counts[sprite]), count / landmark_counts[other]
        leads[sprite].append(Lead(other, dx, dy, bool(flipped), tuple(box), *shares))
    return leads
