"""The free space around sprites that stay where they are, as the list of its largest rectangles (MaxRects).

Both functions sweep down the page, so that each step only looks at the gaps near it.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence

from atlaspack.pack.problem import Corner, PaddedSize
from atlaspack.pack.skyline import TALLEST, index_sprites
from atlaspack.pack.verify import box_at
from atlaspack.util.geometry import Box, Size


def subtract(gaps: Iterable[Box], taken: Iterable[Box], min_side: int) -> list[Box]:
    """What is left of the gaps. Leaving out those that are narrower than `min_side` keeps the list short."""
    below, near, above = sorted(gaps, reverse=True), list[Box](), list[Box]()
    for count, box in enumerate(_joined(taken)):
        while below and below[-1].top <= box.bottom:
            near.append(below.pop())
        if count % 16 == 0:
            above += [gap for gap in near if gap.bottom < box.top]
            near = [gap for gap in near if gap.bottom >= box.top]
        near = _without(near, box, min_side)
    return above + near + below


def _joined(boxes: Iterable[Box]) -> list[Box]:
    """From the top down. Those that lie side by side between the same two rows become one, as many do."""
    joined: list[Box] = []
    for box in sorted(boxes):
        last = joined[-1] if joined else None
        if last and (last.top, last.right, last.bottom) == (box.top, box.left, box.bottom):
            joined[-1] = Box(top=box.top, left=last.left, bottom=box.bottom, right=box.right)
        else:
            joined.append(box)
    return joined


def fill_gaps(gaps: Iterable[Box], room: Size, sizes: Sequence[PaddedSize]) -> dict[int, Corner]:
    """Put the tallest sprite that fits into the highest gap, again and again. Gives those that went in."""
    sprites, min_side = index_sprites(sizes, TALLEST), min(min(w, h) for w, h, _ in sizes)
    widest, tallest = len(sprites.up_to_width) - 1, len(sprites.up_to_height) - 1
    waiting, corners = sprites.up_to_width[-1], dict[int, Corner]()
    # The highest gap is the last, so that the work is all at the cheap end of the list.
    stack = sorted(
        (Box(g.top, g.left, min(g.bottom, room.h), min(g.right, room.w)) for g in gaps), reverse=True
    )
    while stack and waiting:
        gap = stack[-1]
        w, h = max(0, gap.right - gap.left), max(0, gap.bottom - gap.top)
        fitting = waiting & sprites.up_to_width[min(w, widest)] & sprites.up_to_height[min(h, tallest)]
        if not fitting:
            stack.pop()
            continue
        bit = fitting.bit_length() - 1
        waiting = sprites.without(waiting, bit)
        sprite, rotated = sprites.sprite_at(bit)
        corners[sprite] = gap.left, gap.top, rotated
        box = box_at(sizes[sprite], corners[sprite])
        near = bisect_left(stack, -box.bottom, key=lambda other: -other.top)
        stack[near:] = sorted(_without(stack[near:], box, min_side), reverse=True)
    return corners


def _without(gaps: list[Box], box: Box, min_side: int) -> list[Box]:
    top, left, bottom, right = box
    apart, touching, parts = [], [], []
    for gap in gaps:
        if gap.left > right or gap.right < left or gap.top > bottom or gap.bottom < top:
            apart.append(gap)
        elif gap.left == right or gap.right == left or gap.top == bottom or gap.bottom == top:
            touching.append(gap)
        else:
            y0, x0, y1, x1 = gap
            parts += [(y0, x0, y1, left), (y0, right, y1, x1), (y0, x0, top, x1), (bottom, x0, y1, x1)]
    # A new part touches the box, so only a gap that touches it too can contain the part. Large ones go first.
    useful = [(y0, x0, y1, x1) for y0, x0, y1, x1 in parts if y1 - y0 >= min_side and x1 - x0 >= min_side]
    for y0, x0, y1, x1 in sorted(useful, key=lambda part: part[0] + part[1] - part[2] - part[3]):
        if not any(g.left <= x0 and g.right >= x1 and g.top <= y0 and g.bottom >= y1 for g in touching):
            touching.append(Box(y0, x0, y1, x1))
    return apart + touching
