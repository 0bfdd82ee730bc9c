"""The free space around fixed cells, as the list of its largest rectangles (MaxRects)."""

from collections.abc import Iterable, Iterator

from atlaspack.pack.problem import Corner, PaddedSize
from atlaspack.pack.verify import Box
from atlaspack.util.geometry import Size


def gaps_among(taken: Iterable[Box], room: Size, least: int) -> list[Box]:
    """Gaps with a side shorter than `least` are of no use, and leaving them out keeps the list short."""
    gaps, closed = [(0, 0, room.h, room.w)], []
    for count, box in enumerate(sorted(taken)):
        if count % 32 == 0:
            # No later box starts above this one, so the gaps that end above it are final.
            closed += [gap for gap in gaps if gap[2] < box[0]]
            gaps = [gap for gap in gaps if gap[2] >= box[0]]
        gaps = without(gaps, box, least)
    return closed + gaps


def without(gaps: list[Box], box: Box, least: int) -> list[Box]:
    top, left, bottom, right = box
    apart, touching, pieces = [], [], []
    for gap in gaps:
        y0, x0, y1, x1 = gap
        if x0 > right or x1 < left or y0 > bottom or y1 < top:
            apart.append(gap)
        elif x0 == right or x1 == left or y0 == bottom or y1 == top:
            touching.append(gap)
        else:
            pieces += [(y0, x0, y1, left), (y0, right, y1, x1), (y0, x0, top, x1), (bottom, x0, y1, x1)]
    # A new piece touches the box, so only another gap that touches it can contain that piece.
    for y0, x0, y1, x1 in sorted(pieces, key=lambda piece: piece[0] + piece[1] - piece[2] - piece[3]):
        is_useful = y1 - y0 >= least and x1 - x0 >= least
        if is_useful and not any(g[0] <= y0 and g[1] <= x0 and g[2] >= y1 and g[3] >= x1 for g in touching):
            touching.append((y0, x0, y1, x1))
    return apart + touching


def corners_for(cell: PaddedSize, gaps: list[Box]) -> Iterator[tuple[Corner, Box, int]]:
    """Each place for the cell: its corner, its box, and the least that it leaves of its gap's sides."""
    width, height, may_turn = cell
    for w, h, turned in ((width, height, False), (height, width, True))[: 1 + may_turn]:
        for y0, x0, y1, x1 in gaps:
            if x1 - x0 >= w and y1 - y0 >= h:
                yield (x0, y0, turned), (y0, x0, y0 + h, x0 + w), min(x1 - x0 - w, y1 - y0 - h)
