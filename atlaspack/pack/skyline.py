"""The gap-driven skyline: always fill the lowest gap, with the sprite that suits it best.

    |#####|        |###    Best is a sprite of just the gap's width, then one that ends level with one of
    |#####|  gap   |###    the gap's two walls, then the first in the order of priority. A gap that nothing
    |#####|________|###    fits is raised to its lower wall, and that space is wasted.

A set of sprites is an integer with a bit for each, higher for a higher priority. So "the first sprite that
is waiting, at most this wide and just this high" is two ANDs and a bit_length, however many there are.
"""

from collections.abc import Callable, Sequence
from itertools import accumulate
from math import isqrt
from operator import xor
from random import Random
from typing import NamedTuple

from atlaspack.pack.problem import Corner, PaddedSize
from atlaspack.util.geometry import Size

# Sprites of equal priority stay in name order, so an animation's frames lie side by side and compress well.
Order = Callable[[int, int], int]
TALLEST: Order = lambda w, h: h  # noqa: E731
PERIMETER: Order = lambda w, h: w + h  # noqa: E731
ORDERS: tuple[Order, ...] = (
    TALLEST,
    lambda w, h: w * h,
    PERIMETER,
    lambda w, h: (h << 16) + w,
    lambda w, h: (max(w, h) << 16) + min(w, h),
)

_WALL = 1 << 40
_CHECKPOINTS = 20  # a trial can be taken up again at so many points


class SpriteIndex(NamedTuple):
    """The sprites in one order of priority. A sprite that may be rotated has two bits."""

    widths: list[int]
    heights: list[int]
    sprite_of_bit: list[int]  # the sprite's number, or its complement where the bit is the rotated sprite
    other_rotation: dict[int, int]  # from each of a sprite's two bits to the other
    of_width: list[int]  # this and the next three are sets of sprites
    up_to_width: list[int]
    of_height: dict[int, int]
    up_to_height: list[int]
    checkpoint_every: int  # placements

    def without(self, members: int, bit: int) -> int:
        """The set without this bit's sprite, in either rotation."""
        return members & ~(1 << bit | 1 << self.other_rotation.get(bit, bit))

    def sprite_at(self, bit: int) -> tuple[int, bool]:
        """The sprite's number, and whether this bit stands for it rotated."""
        number = self.sprite_of_bit[bit]
        return (~number, True) if number < 0 else (number, False)


class Checkpoint(NamedTuple):
    """The state after some placements."""

    waiting: int  # the set of sprites that have no place yet
    xs: list[int]  # the skyline's segments, between two walls
    ys: list[int]
    area: int  # of the placed sprites
    wasted: int  # the area of the gaps that nothing fitted
    top: int
    placed: list[tuple[int, int, int]]  # bit, x and y, since the checkpoint before

    @property
    def width(self) -> int:
        return self.xs[-1]


Trial = list[Checkpoint]  # one attempt at a layout


def index_sprites(sizes: Sequence[PaddedSize], order: Order) -> SpriteIndex:
    entries = [(order(w, h), -index, w, h, index) for index, (w, h, _) in enumerate(sizes)]
    entries += [
        (order(h, w), -i, h, w, ~i) for i, (w, h, may_rotate) in enumerate(sizes) if may_rotate and w != h
    ]
    entries.sort()
    _, _, widths, heights, sprite_of_bit = map(list, zip(*entries, strict=True))
    bits = {number: bit for bit, number in enumerate(sprite_of_bit)} if len(entries) > len(sizes) else {}
    other_rotation = {bit: bits[~number] for number, bit in bits.items() if ~number in bits}
    of_width, of_height = _sets_by_value(widths), _sets_by_value(heights)
    by_height = {height: members for height, members in enumerate(of_height) if members}
    up_to_width, up_to_height = (list(accumulate(sets, _union)) for sets in (of_width, of_height))
    checkpoint_every = -(-len(sizes) // _CHECKPOINTS)
    return SpriteIndex(
        widths,
        heights,
        sprite_of_bit,
        other_rotation,
        of_width,
        up_to_width,
        by_height,
        up_to_height,
        checkpoint_every,
    )


def with_slack(sprites: SpriteIndex) -> SpriteIndex:
    """Takes a slightly narrower sprite for one of just a gap's width, which few large sprites seldom have."""
    widths, up_to = sprites.widths, sprites.up_to_width
    slack = sorted(widths)[len(widths) // 2] // isqrt(4 * len(widths))
    return sprites._replace(of_width=list(map(xor, up_to, [0] * (slack + 1) + up_to)))


def _union(total: int, more: int) -> int:
    return total | more if more else total  # the same object again takes no more memory


def _sets_by_value(values: list[int]) -> list[int]:
    sets = [0] * (max(values) + 1)
    for bit, value in enumerate(values):
        sets[value] |= 1 << bit
    return sets


def begin(sprites: SpriteIndex, width: int) -> Trial:
    return [Checkpoint(sprites.up_to_width[-1], [-1, 0, width], [_WALL, 0, _WALL], 0, 0, 0, [])]


def resume(sprites: SpriteIndex, skyline: Checkpoint, corners: dict[int, Corner]) -> Trial:
    """A trial that starts from another's skyline, with these sprites under it."""
    bit_of = {number: bit for bit, number in enumerate(sprites.sprite_of_bit)}
    placed = [(bit_of[~sprite if rotated else sprite], x, y) for sprite, (x, y, rotated) in corners.items()]
    waiting = sprites.up_to_width[-1]
    for bit, _, _ in placed:
        waiting = sprites.without(waiting, bit)
    return [skyline._replace(waiting=waiting, placed=placed)]


def finish(
    sprites: SpriteIndex, trial: Trial, height: int, rng: Random | None = None, most_waste: int = _WALL
) -> Trial:
    """The trial, carried on until nothing more fits or too much is wasted.

    With `rng`, some of the choices up to the next checkpoint are random.
    """
    trial = list(trial)
    while trial[-1].waiting and trial[-1].wasted <= most_waste:
        checkpoint = _advance(sprites, trial[-1], height, rng)
        if not checkpoint.placed:
            break
        trial.append(checkpoint)
        rng = None
    return trial


def corners_of(sprites: SpriteIndex, trial: Trial) -> dict[int, Corner]:
    placed = ((sprites.sprite_at(bit), x, y) for checkpoint in trial for bit, x, y in checkpoint.placed)
    return {sprite: (x, y, rotated) for (sprite, rotated), x, y in placed}


def extent_of(sprites: SpriteIndex, trial: Trial) -> Size:
    widths = sprites.widths
    return Size(
        max([x + widths[bit] for checkpoint in trial for bit, x, _ in checkpoint.placed]), trial[-1].top
    )


def _advance(sprites: SpriteIndex, checkpoint: Checkpoint, height: int, rng: Random | None) -> Checkpoint:
    """Place sprites up to the next checkpoint. This is the packer's inner loop, so it works on locals."""
    widths, heights, other_rotation = sprites.widths, sprites.heights, sprites.other_rotation
    of_width, up_to_width, up_to_height = sprites.of_width, sprites.up_to_width, sprites.up_to_height
    steps = sprites.checkpoint_every
    waiting, area, wasted, top = checkpoint.waiting, checkpoint.area, checkpoint.wasted, checkpoint.top
    xs, ys, placed = checkpoint.xs[:], checkpoint.ys[:], []
    just_high, widest, tallest = sprites.of_height.get, len(of_width) - 1, len(up_to_height) - 1
    random_share = min(0.5, 3 / steps) if rng else 0
    while waiting and steps:
        y = min(ys)
        at = ys.index(y)
        x, headroom = xs[at], height - y
        gap, left_wall, right_wall = xs[at + 1] - x, ys[at - 1] - y, ys[at + 1] - y
        high, low = (right_wall, left_wall) if right_wall > left_wall else (left_wall, right_wall)
        fitting = waiting if headroom >= tallest else waiting & up_to_height[headroom]
        if not fitting:
            break
        if gap < widest:
            fitting &= up_to_width[gap]
        if fitting:
            if rng and rng.random() < random_share:
                fitting = _unusual_choices(fitting, sprites, gap, rng) or fitting
            exact = gap <= widest and fitting & of_width[gap]
            if exact:
                suited = exact & just_high(headroom, 0) or exact & just_high(high, 0)
                suited = suited or exact & just_high(low, 0) or exact
            else:
                suited = fitting & just_high(headroom, 0) or fitting & just_high(high, 0) or fitting
            bit = suited.bit_length() - 1
            w, h = widths[bit], heights[bit]
            waiting ^= 1 << bit
            if bit in other_rotation:
                waiting ^= 1 << other_rotation[bit]
            if w == gap:
                ys[at] = y + h
            elif right_wall > left_wall and h != left_wall:
                x += gap - w
                at += 1
                xs.insert(at, x)
                ys.insert(at, y + h)
            else:
                xs.insert(at + 1, x + w)
                ys.insert(at, y + h)
            placed.append((bit, x, y))
            area += w * h
            steps -= 1
            if y + h > top:
                top = y + h
        elif len(ys) == 3:
            break
        else:
            ys[at] = y + low
            wasted += gap * low
        if ys[at + 1] == ys[at]:
            del ys[at + 1], xs[at + 1]
        if ys[at - 1] == ys[at]:
            del ys[at], xs[at]
    return Checkpoint(waiting, xs, ys, area, wasted, top, placed)


def _unusual_choices(fitting: int, sprites: SpriteIndex, gap: int, rng: Random) -> int:
    """The candidates without the obvious choices, or a random quarter of them."""
    if rng.random() < 0.5:
        exact = sprites.of_width[gap] if gap < len(sprites.of_width) else 0
        return fitting & ~(exact | sprites.of_width[sprites.widths[fitting.bit_length() - 1]])
    bits = len(sprites.widths)
    return fitting & rng.getrandbits(bits) & rng.getrandbits(bits)
