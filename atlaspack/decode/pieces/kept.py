"""The cuts of the last build that still hold, and their stored sprites, painted anew.

Nothing is taken on trust. A sprite keeps its cuts if they still cover it, and if it agrees with every sprite
before it wherever they share pixels. A part of a stored sprite that no piece shows any more is transparent.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from atlaspack.decode.pieces.canvas import PIXEL, Array, Canvas, canvas_of, kind_of, sprite_from
from atlaspack.decode.pieces.masks import needed_pixels
from atlaspack.decode.pieces.rules import Cut, CutRules, Cutting, OldCuts
from atlaspack.records import Sprite
from atlaspack.util.geometry import Size, round_up

# Earlier releases let pieces share pixels although their rings differ. So that unchanged frames stay, their
# repeated edge yields to a piece, and their empty ring to both. A repainted frame must agree in full.
_UNPAINTED, _EMPTY_RING, _REPEATED_EDGE, _FIRM = range(4)


class _Painting(NamedTuple):
    """A stored sprite, as far as its pieces have filled it in."""

    first_user: Sprite
    canvas: Canvas
    firmness: Array  # of each pixel


def keep_cuts(sprites: Sequence[Sprite], caps: Sequence[int], old: OldCuts, rules: CutRules) -> Cutting:
    """A sprite whose old cuts do not hold gets none."""
    paintings: dict[int, _Painting] = {}
    kept: dict[int, tuple[Cut, ...]] = {}
    for index, cuts in old.cuts.items():
        sprite = sprites[index]
        is_allowed = caps[index] > 1 and len(cuts) <= caps[index]
        if not (is_allowed and all(_meets_rules(cut, sprite, old.sizes[cut.stored], rules) for cut in cuts)):
            continue
        canvas = canvas_of(sprite, rules)
        earlier = {cut.stored: paintings[cut.stored] for cut in cuts if cut.stored in paintings}
        may_share = all(rules.share and kind_of(p.first_user) == kind_of(sprite) for p in earlier.values())
        if may_share and _covers(cuts, canvas, rules):
            # On copies, so that a sprite that disagrees leaves no trace.
            own = {n: _Painting(p.first_user, p.canvas.copy(), p.firmness.copy()) for n, p in earlier.items()}
            for cut in cuts:
                if cut.stored not in own:
                    own[cut.stored] = _blank(old.sizes[cut.stored], sprite, len(canvas), rules.ring)
            firmness = _firmness(canvas, sprite.size, rules.ring, index in old.unchanged)
            if all(_paint(own[cut.stored], cut, canvas, firmness, rules) for cut in cuts):
                paintings |= own
                kept[index] = cuts
    numbers = {stored: number for number, stored in enumerate(paintings)}
    return Cutting(
        stored=[
            sprite_from(painting.canvas, painting.first_user, rules.ring) for painting in paintings.values()
        ],
        cuts=[
            tuple(cut._replace(stored=numbers[cut.stored]) for cut in kept.get(index, ()))
            for index in range(len(sprites))
        ],
    )


def _meets_rules(cut: Cut, sprite: Sprite, stored: Size, rules: CutRules) -> bool:
    (left, top, w, h), (x, y) = cut.crop, cut.offset
    is_inside = min(x, y) >= 0 and x + w <= sprite.size.w and y + h <= sprite.size.h
    is_stored = min(w, h) > 0 and left + w <= stored.w and top + h <= stored.h
    is_in_step = not any(n % rules.step for n in (x, y, left + w if cut.flipped else left, top, *stored))
    # Only the sprite's edge may end a piece within a step, or the rest of that step would be in no piece.
    ends_in_step = all(
        end % rules.step == 0 or end == edge for end, edge in zip((x + w, y + h), sprite.size, strict=True)
    )
    may_flip = rules.flip and not sprite.stays_upright
    return is_inside and is_stored and is_in_step and ends_in_step and (may_flip or not cut.flipped)


def _covers(cuts: tuple[Cut, ...], canvas: Canvas, rules: CutRules) -> bool:
    """Whether every needed pixel is in a piece, and no pixel is in two."""
    (needed,) = needed_pixels([canvas], (1, canvas.shape[1], canvas.shape[2]), rules)
    covers = np.zeros(needed.shape, np.uint8)
    for cut in cuts:
        (x, y), w, h = cut.offset, round_up(cut.crop.w, rules.step), round_up(cut.crop.h, rules.step)
        covers[y : y + h, x : x + w] += 1
    return not ((covers < needed) | (covers > 1)).any()


def _blank(size: Size, user: Sprite, plane_count: int, ring: int) -> _Painting:
    shape = plane_count, size.h + 2 * ring, size.w + 2 * ring
    return _Painting(user, np.zeros(shape, PIXEL), np.zeros(shape, np.uint8))


def _firmness(canvas: Canvas, size: Size, ring: int, may_yield: bool) -> Array:
    if not may_yield:
        return np.full(canvas.shape, _FIRM, np.uint8)
    firmness = np.where(canvas, _REPEATED_EDGE, _EMPTY_RING).astype(np.uint8)
    firmness[:, ring : ring + size.h, ring : ring + size.w] = _FIRM
    return firmness


def _paint(painting: _Painting, cut: Cut, canvas: Canvas, firmness: Array, rules: CutRules) -> bool:
    """False if the piece, in whole steps and with its ring, differs from what is there already."""
    (left, top, _, _), (x, y), ring = cut.crop, cut.offset, rules.ring
    w, h = round_up(cut.crop.w, rules.step), round_up(cut.crop.h, rules.step)
    if cut.flipped:
        left -= w - cut.crop.w
    source = np.s_[:, y : y + h + 2 * ring, x : x + w + 2 * ring]
    new, new_firmness = (part[source][:, :, :: -1 if cut.flipped else 1] for part in (canvas, firmness))
    area = np.s_[:, top : top + h + 2 * ring, left : left + w + 2 * ring]
    old, old_firmness = painting.canvas[area], painting.firmness[area]
    is_repeat, was_repeat = new_firmness == _REPEATED_EDGE, old_firmness == _REPEATED_EDGE
    yields = (is_repeat & (was_repeat | (old == 0))) | (was_repeat & (new_firmness == _EMPTY_RING))
    if ((old != new) & (old_firmness != _UNPAINTED) & ~yields).any():
        return False
    wins = new_firmness > old_firmness
    old[wins], old_firmness[wins] = new[wins], new_firmness[wins]
    return True
