"""One page of a kept layout, which takes new sprites into its gaps and grows where it must."""

from collections.abc import Iterable
from math import isqrt

from atlaspack.pack.gaps import fill_gaps, subtract
from atlaspack.pack.problem import Corner, Problem, area_of
from atlaspack.pack.verify import box_at
from atlaspack.util.geometry import Box, Size

_WORTH_THE_SAME_WIDTH = 1.02


class KeptPage:
    def __init__(self, problem: Problem, old_size: Size, corners: dict[int, Corner], min_side: int) -> None:
        """`min_side` is the shortest side of any sprite that may be added."""
        self._sizes, self._rules, self._min_side = problem.sizes, problem.page_rules, min_side
        self._largest_room = self._rules.room(self._rules.largest)
        self.corners = corners  # by sprite
        # The old size stays where it is still allowed, so that texture coordinates stay too.
        self.size = old_size if corners and self._rules.allows(old_size) else self._rules.page_for(1, 1)
        self.size = self._size_with(corners)
        # The gaps reach to the largest size. They are only brought up to date when they are needed.
        self._gaps = [Box(0, 0, self._largest_room.h, self._largest_room.w)]
        self._not_in_gaps = self._boxes(corners)

    def free_area(self, may_grow: bool) -> int:
        room = self._largest_room if may_grow else self._rules.room(self.size)
        return room.area - area_of(self._sizes[sprite] for sprite in self.corners)

    def add(self, corners: dict[int, Corner]) -> None:
        self.corners.update(corners)
        self.size = self._size_with(corners)
        self._not_in_gaps += self._boxes(corners)

    def find_places(self, sprites: list[int], may_grow: bool) -> dict[int, Corner]:
        """Corners for as many of the sprites as fit: in the gaps first, then where the page grows least."""
        if not sprites:
            return {}
        self._gaps, self._not_in_gaps = subtract(self._gaps, self._not_in_gaps, self._min_side), []
        inside = self._fill(self._gaps, self._rules.room(self.size), sprites)
        rest = [sprite for sprite in sprites if sprite not in inside]
        if not rest or not may_grow:
            return inside
        gaps = subtract(self._gaps, self._boxes(inside), self._min_side)
        options = [
            self._fill(gaps, Size(width, self._largest_room.h), rest) for width in self._widths_for(rest)
        ]
        return inside | self._best(options)

    def _widths_for(self, sprites: list[int]) -> list[int]:
        """The page may grow downwards, by a column, towards a square, or as much as its height demands."""
        room, sizes = self._rules.room(self.size), [self._sizes[sprite] for sprite in sprites]
        widest = max(w for w, _, _ in sizes)
        area = room.area + area_of(sizes)
        widths = [room.w, room.w + widest, max(isqrt(area), widest), area // room.h + widest]
        widths.append(self._largest_room.w)
        allowed = {self._rules.room(self._rules.page_for(max(width, room.w), 1)).w for width in widths}
        return sorted({min(width, self._largest_room.w) for width in allowed})

    def _best(self, options: list[dict[int, Corner]]) -> dict[int, Corner]:
        """The first keeps the width. A rebuild then keeps the page's rows, which is worth some area."""
        best = min(options, key=self._rank)
        (placed, cost), (most_placed, least_cost) = self._rank(options[0]), self._rank(best)
        return options[0] if placed == most_placed and cost <= least_cost * _WORTH_THE_SAME_WIDTH else best

    def _rank(self, corners: dict[int, Corner]) -> tuple[int, int]:
        return -area_of(self._sizes[sprite] for sprite in corners), self._rules.cost(self._size_with(corners))

    def _fill(self, gaps: Iterable[Box], room: Size, sprites: list[int]) -> dict[int, Corner]:
        corners = fill_gaps(gaps, room, [self._sizes[sprite] for sprite in sprites])
        return {sprites[number]: corner for number, corner in corners.items()}

    def _boxes(self, corners: dict[int, Corner]) -> list[Box]:
        return [box_at(self._sizes[sprite], corner) for sprite, corner in corners.items()]

    def _size_with(self, corners: dict[int, Corner]) -> Size:
        room, boxes = self._rules.room(self.size), self._boxes(corners)
        right, bottom = (
            max([room.w, *(box.right for box in boxes)]),
            max([room.h, *(box.bottom for box in boxes)]),
        )
        return self._rules.page_for(right, bottom)
