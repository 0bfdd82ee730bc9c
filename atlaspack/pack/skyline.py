"""The gap-driven skyline: always fill the lowest gap, with the cell that suits it best.

        |#####|        |###      The gap's neighbours are `left` and `right` high. Best is a cell of just
    left|#####|  gap   |###      the gap's width, then one that ends level with a neighbour, then the first
        |#####|________|###right in the order of priority. A gap that nothing fits is filled in.

A set of cells is an integer with a bit for each, higher for a higher priority. So "the first cell that is
left, at most this wide and just this high" is two ANDs and a bit_length, whatever the number of cells.
"""

from collections.abc import Callable, Sequence
from itertools import accumulate
from random import Random
from typing import NamedTuple

from atlaspack.pack.problem import Corner, PaddedSize
from atlaspack.util.geometry import Size

# Cells of equal priority stay in name order, so an animation's frames lie side by side and compress well.
Order = Callable[[int, int], int]
TALLEST: Order = lambda w, h: h  # noqa: E731
ORDERS: tuple[Order, ...] = (
    TALLEST,
    lambda w, h: w * h,
    lambda w, h: w + h,
    lambda w, h: (h << 16) + w,
    lambda w, h: (max(w, h) << 16) + min(w, h),
    lambda w, h: (w << 16) + h,
)

_WALL = 1 << 40
_PAIRS_TRIED = 12
_STAGES = 20  # a run can be taken up again at so many points


class Catalog(NamedTuple):
    """The cells in one order of priority. A cell that may be turned has two bits."""

    widths: list[int]
    heights: list[int]
    owners: list[int]  # for each bit, the cell's index; its complement where the bit is the turned cell
    twins: dict[int, int]
    of_width: list[int]
    up_to_width: list[int]
    of_height: dict[int, int]
    up_to_height: list[int]
    stage_length: int
    pairs_below: int = 0  # a cell that leaves less of its gap than this looks for a partner to fill the rest


class Stage(NamedTuple):
    """The state after some placements."""

    left: int
    xs: list[int]  # the skyline's segments, between two walls
    ys: list[int]
    area: int
    top: int
    placed: list[tuple[int, int, int]]  # bit, x and y, of this stage alone


Run = list[Stage]


def catalog_of(cells: Sequence[PaddedSize], order: Order) -> Catalog:
    entries = [(order(w, h), -index, w, h, index) for index, (w, h, _) in enumerate(cells)]
    entries += [
        (order(h, w), -i, h, w, ~i) for i, (w, h, may_turn) in enumerate(cells) if may_turn and w != h
    ]
    entries.sort()
    _, _, widths, heights, owners = map(list, zip(*entries, strict=True))
    bits = {owner: bit for bit, owner in enumerate(owners)} if len(entries) > len(cells) else {}
    twins = {bit: bits[~owner] for owner, bit in bits.items() if ~owner in bits}
    of_width, of_height = _sets_by_value(widths), _sets_by_value(heights)
    by_height = {height: cell_set for height, cell_set in enumerate(of_height) if cell_set}
    up_to_width, up_to_height = (list(accumulate(sets, _union)) for sets in (of_width, of_height))
    stage_length = -(-len(cells) // _STAGES)
    return Catalog(
        widths, heights, owners, twins, of_width, up_to_width, by_height, up_to_height, stage_length
    )


def pairing(catalog: Catalog) -> Catalog:
    """Closes rows with pairs that fit exactly. That pays where there are no small cells to fill slivers."""
    return catalog._replace(pairs_below=sorted(catalog.widths)[len(catalog.widths) // 2])


def _union(total: int, more: int) -> int:
    return total | more if more else total  # the same object again takes no more memory


def _sets_by_value(values: list[int]) -> list[int]:
    sets = [0] * (max(values) + 1)
    for bit, value in enumerate(values):
        sets[value] |= 1 << bit
    return sets


def begin(catalog: Catalog, width: int) -> Run:
    return [Stage(catalog.up_to_width[-1], [-1, 0, width], [_WALL, 0, _WALL], 0, 0, [])]


def finish(catalog: Catalog, run: Run, height: int, chance: Random | None = None) -> Run:
    """The run, carried on until nothing more fits. With `chance`, its next stage strays from the rules."""
    run = list(run)
    while run[-1].left:
        stage = _advance(catalog, run[-1], height, chance)
        if not stage.placed:
            break
        run.append(stage)
        chance = None
    return run


def corners_of(catalog: Catalog, run: Run) -> dict[int, Corner]:
    placed = ((catalog.owners[bit], x, y) for stage in run for bit, x, y in stage.placed)
    return {(~owner if owner < 0 else owner): (x, y, owner < 0) for owner, x, y in placed}


def extent_of(catalog: Catalog, run: Run) -> Size:
    widths = catalog.widths
    return Size(max([x + widths[bit] for stage in run for bit, x, _ in stage.placed]), run[-1].top)


def _advance(catalog: Catalog, stage: Stage, height: int, chance: Random | None) -> Stage:
    widths, heights, _, twins, of_width, up_to_width, of_height, up_to_height, steps, pairs_below = catalog
    left, xs, ys, area, top, _ = stage
    xs, ys, placed = xs[:], ys[:], []
    just_high, widest, tallest = of_height.get, len(of_width) - 1, len(up_to_height) - 1
    straying = min(0.5, 3 / steps) if chance else 0
    while left and steps:
        y = min(ys)
        at = ys.index(y)
        x, headroom = xs[at], height - y
        gap, left_wall, right_wall = xs[at + 1] - x, ys[at - 1] - y, ys[at + 1] - y
        high, low = (right_wall, left_wall) if right_wall > left_wall else (left_wall, right_wall)
        fitting = left if headroom >= tallest else left & up_to_height[headroom]
        if not fitting:
            break
        if gap < widest:
            fitting &= up_to_width[gap]
        if fitting:
            if chance and chance.random() < straying:
                fitting = _fewer(fitting, catalog, gap, chance) or fitting
            exact = gap <= widest and fitting & of_width[gap]
            if exact:
                suited = exact & just_high(headroom, 0) or exact & just_high(high, 0)
                suited = suited or exact & just_high(low, 0) or exact
            else:
                suited = fitting & just_high(headroom, 0) or fitting & just_high(high, 0) or fitting
            bit = suited.bit_length() - 1
            if pairs_below and 0 < gap - widths[bit] < pairs_below:
                bit = _with_partner(bit, fitting, gap, catalog)
            w, h = widths[bit], heights[bit]
            left ^= 1 << bit
            if bit in twins:
                left ^= 1 << twins[bit]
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
        if ys[at + 1] == ys[at]:
            del ys[at + 1], xs[at + 1]
        if ys[at - 1] == ys[at]:
            del ys[at], xs[at]
    return Stage(left, xs, ys, area, top, placed)


def _with_partner(bit: int, fitting: int, gap: int, catalog: Catalog) -> int:
    """Of the first few widths, the cell that a partner of high priority joins to fill the gap exactly."""
    best, best_rank, candidate = bit, -1, bit
    others = fitting
    for _ in range(_PAIRS_TRIED):
        w = catalog.widths[candidate]
        if gap - w < len(catalog.of_width) and (partners := fitting & catalog.of_width[gap - w]):
            level = partners & catalog.of_height[catalog.heights[candidate]]
            rank = (
                min(candidate, (level or partners).bit_length() - 1) + bool(level) * len(catalog.widths) // 8
            )
            if rank > best_rank:
                best, best_rank = candidate, rank
        if not (others := others & ~catalog.of_width[w]):
            break
        candidate = others.bit_length() - 1
    return best


def _fewer(fitting: int, catalog: Catalog, gap: int, chance: Random) -> int:
    """The candidates less the obvious choices, or less a random three quarters."""
    if chance.random() < 0.5:
        exact = catalog.of_width[gap] if gap < len(catalog.of_width) else 0
        return fitting & ~(exact | catalog.of_width[catalog.widths[fitting.bit_length() - 1]])
    bits = len(catalog.widths)
    return fitting & chance.getrandbits(bits) & chance.getrandbits(bits)
