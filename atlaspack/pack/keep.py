"""--keep-layout: every place that still meets the settings stays, and new sprites go into the gaps."""

from collections.abc import Mapping

from atlaspack.pack.groups import same_page_labels, split_by
from atlaspack.pack.kept_page import KeptPage
from atlaspack.pack.problem import NORMAL, Claim, Corner, Problem, Solution, Spot, area_of
from atlaspack.pack.solve import solve
from atlaspack.pack.verify import box_at, is_inside, overlapping
from atlaspack.util.geometry import Box, Size
from atlaspack.util.progress import SILENT


def keep_layout(
    problem: Problem, old_pages: list[Size], claims: list[Claim], homes: Mapping[int, int] = {}
) -> Solution | None:
    """None if nothing can be kept. It starts a new page where it must, even if only one is allowed.

    `homes` gives the page on which a piece should stay even if it has lost its place there.
    """
    page_count = min(1, len(old_pages)) if problem.single_page else len(old_pages)
    kept = _granted(problem, claims, page_count)
    if not (kept or (homes and page_count > 1)):
        return None
    layout = _KeptLayout(problem, old_pages[:page_count], kept)
    layout.return_home(homes)
    return layout.solution() if layout.add_new_pieces() else None


def _granted(problem: Problem, claims: list[Claim], page_count: int) -> dict[int, Spot]:
    """The spots of the pieces that can stay."""
    room = problem.page_rules.room(problem.page_rules.largest)
    owners: dict[tuple[int, Box], tuple[int, Spot]] = {}  # the sprite that has each place
    pages_of_sprite: dict[int, set[int]] = {}
    granted = {}
    for claim in sorted(claims, key=lambda claim: not claim.is_unchanged):
        sprite, (page, x, y, rotated) = problem.sprite_of_piece[claim.piece], claim.spot
        _, _, may_rotate = size = problem.sizes[sprite]
        box = box_at(size, (x, y, rotated))
        if not 0 <= page < page_count or not is_inside(box, room) or (rotated and not may_rotate):
            continue
        # A sprite has one place on a page, and a repainted frame joins the one that it now equals.
        pages = pages_of_sprite.setdefault(sprite, set())
        has_place = page in pages if claim.is_unchanged else bool(pages)
        if (page, box) not in owners and not has_place:
            owners[page, box] = sprite, claim.spot
            pages.add(page)
        if owners.get((page, box)) == (sprite, claim.spot):
            granted[claim.piece] = page, box
    on_page: dict[int, list[Box]] = {}
    for page, box in owners:
        on_page.setdefault(page, []).append(box)
    evicted = {(page, box) for page, boxes in on_page.items() for box in overlapping(boxes)}
    spots = {piece: owners[place][1] for piece, place in granted.items() if place not in evicted}
    for frame in problem.split_frames:  # it stays with all its pieces, or moves with all
        if not all(piece in spots and spots[piece][0] == spots[frame.start][0] for piece in frame):
            for piece in frame:
                spots.pop(piece, None)
    return spots


class _KeptLayout:
    """The pages as they fill. A page is offered many groups at once, since each offer sweeps all of it."""

    def __init__(self, problem: Problem, old_pages: list[Size], kept: dict[int, Spot]) -> None:
        self._problem = problem
        self._page_of = {piece: spot[0] for piece, spot in kept.items()}
        self._new = [piece for piece in range(len(problem.sprite_of_piece)) if piece not in kept]
        corners: list[dict[int, Corner]] = [{} for _ in old_pages]
        for piece, (page, x, y, rotated) in kept.items():
            corners[page][problem.sprite_of_piece[piece]] = x, y, rotated
        min_side = min((min(problem.sizes[sprite][:2]) for sprite in self._sprites_of(self._new)), default=1)
        self._pages = [KeptPage(problem, *page, min_side) for page in zip(old_pages, corners, strict=True)]

    def return_home(self, homes: Mapping[int, int]) -> None:
        for number in range(len(self._pages)):
            pieces = [[piece] for piece in self._new if homes.get(piece) == number]
            self._offer(number, self._smallest_first(pieces), True)
        self._new = [piece for piece in self._new if piece not in self._page_of]

    def add_new_pieces(self) -> bool:
        """A group goes to the page that has part of it. If that is full, the next level splits the group."""
        if not self._new:
            return True
        waiting, overflow = self._new, []
        for labels in same_page_labels(self._problem):  # sharing a sprite is no reason to share a page here
            page_of_label = {labels[piece]: page for piece, page in self._page_of.items()}
            groups_of_page: dict[int | None, list[list[int]]] = {}
            for group in split_by(labels, waiting):
                groups_of_page.setdefault(page_of_label.get(labels[group[0]]), []).append(group)
            waiting = []
            for number in range(len(self._pages)):
                for group in self._offer(number, self._smallest_first(groups_of_page.get(number, [])), True):
                    waiting += group
            for group in self._offer_to_all_pages(groups_of_page.get(None, [])):
                overflow += group
        return not (overflow or waiting) or self._add_pages(sorted(overflow + waiting))

    def solution(self) -> Solution:
        """The last page takes the number of an emptied one, so that no other page is renumbered."""
        order = list(range(len(self._pages)))
        for number in reversed(range(len(order))):
            if not self._pages[number].corners:
                order[number] = order[-1]
                order.pop()
        new_number = {old: new for new, old in enumerate(order)}
        spots = []
        for piece, sprite in enumerate(self._problem.sprite_of_piece):
            page = self._page_of[piece]
            spots.append((new_number[page], *self._pages[page].corners[sprite]))
        return Solution([self._pages[number].size for number in order], spots)

    def _offer_to_all_pages(self, groups: list[list[int]]) -> list[list[int]]:
        """No page grows while another has a gap, or has all the group's sprites already."""
        page_of_sprite = {
            sprite: number for number, page in enumerate(self._pages) for sprite in page.corners
        }
        waiting = []
        for group in groups:
            sprites = self._sprites_of(group)
            number = page_of_sprite.get(sprites[0])
            if number is not None and all(sprite in self._pages[number].corners for sprite in sprites):
                self._page_of.update(dict.fromkeys(group, number))
            else:
                waiting.append(group)
        waiting = self._smallest_first(waiting)
        for may_grow in (False, True) if len(self._pages) > 1 else (True,):
            for number in range(len(self._pages)):
                waiting = self._offer(number, waiting, may_grow)
        return waiting

    def _offer(self, number: int, groups: list[list[int]], may_grow: bool) -> list[list[int]]:
        """Put whole groups on the page, and give back the others. The smallest must come first."""
        page, count = self._pages[number], 0
        free = page.free_area(may_grow)
        while count < len(groups) and (free := free - self._area(self._missing(page, groups[count]))) >= 0:
            count += 1
        offered, refused = groups[:count], groups[count:]
        while offered:
            sprites = self._missing(page, [piece for group in offered for piece in group])
            corners = page.find_places(sprites, may_grow)
            incomplete, taken = [], {}
            for group in offered:
                missing = self._missing(page, group)
                if all(sprite in corners for sprite in missing):
                    taken.update({sprite: corners[sprite] for sprite in missing})
                    self._page_of.update(dict.fromkeys(group, number))
                else:
                    incomplete.append(group)
            page.add(taken)
            # Groups can take each other's gaps so that none is complete. Fewer of them may do better.
            half = len(incomplete) // 2
            offered, refused = incomplete[:half], incomplete[half:] + refused
        return refused

    def _add_pages(self, pieces: list[int]) -> bool:
        """Pack these pieces afresh, as a problem of their own."""
        problem, sprites = self._problem, self._sprites_of(pieces)
        sprite_number = {sprite: number for number, sprite in enumerate(sprites)}
        piece_number = {piece: number for number, piece in enumerate(pieces)}
        groups = [
            [part for group in kind if (part := [piece_number[p] for p in group if p in piece_number])]
            for kind in problem.same_page_groups
        ]
        rest = problem._replace(
            sizes=[problem.sizes[sprite] for sprite in sprites],
            sprite_of_piece=[sprite_number[problem.sprite_of_piece[piece]] for piece in pieces],
            same_page_groups=groups,
            split_frames=[
                range(piece_number[frame.start], piece_number[frame.start] + len(frame))
                for frame in problem.split_frames
                if frame.start in piece_number
            ],
            single_page=False,
            packer="auto",
            effort=min(problem.effort, NORMAL),
        )
        solution = solve(rest, 1, SILENT)
        if solution is None:
            return False
        corners: list[dict[int, Corner]] = [{} for _ in solution.pages]
        for piece, (page, x, y, rotated) in zip(pieces, solution.spots, strict=True):
            corners[page][problem.sprite_of_piece[piece]] = x, y, rotated
            self._page_of[piece] = len(self._pages) + page
        self._pages += [KeptPage(problem, *page, 1) for page in zip(solution.pages, corners, strict=True)]
        return True

    def _sprites_of(self, pieces: list[int]) -> list[int]:
        return sorted({self._problem.sprite_of_piece[piece] for piece in pieces})

    def _missing(self, page: KeptPage, pieces: list[int]) -> list[int]:
        return [sprite for sprite in self._sprites_of(pieces) if sprite not in page.corners]

    def _area(self, sprites: list[int]) -> int:
        return area_of(self._problem.sizes[sprite] for sprite in sprites)

    def _smallest_first(self, groups: list[list[int]]) -> list[list[int]]:
        return sorted(groups, key=lambda group: self._area(self._sprites_of(group)))
