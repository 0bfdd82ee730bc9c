"""Which pieces belong on one page, from the largest groups down to single sprites."""

from collections.abc import Iterable

from atlaspack.pack.problem import Problem, area_of


def group_labels(problem: Problem) -> list[list[int]]:
    """Levels of labels for the pieces. A group too big for a page is split by the next level.

    The first level also joins the groups that share a sprite. Below it such a sprite is drawn once on
    each page that needs it: a second copy costs less than a sequence that changes pages.
    """
    room = problem.page_rules.room(problem.page_rules.largest)
    pieces_of_sprite: dict[int, list[int]] = {}
    for piece, sprite in enumerate(problem.sprite_of_piece):
        pieces_of_sprite.setdefault(sprite, []).append(piece)

    def could_fit(group: list[int]) -> bool:
        sprites = {problem.sprite_of_piece[piece] for piece in group}
        return area_of(problem.sizes[sprite] for sprite in sprites) <= room.area

    kinds = [[group for group in kind if could_fit(group)] for kind in problem.same_page_groups]
    count, frames = len(problem.sprite_of_piece), [list(frame) for frame in problem.split_frames]
    # Each level keeps its own kind of group together, and all the smaller kinds.
    levels = [[*frames, *(group for kind in kinds[depth:] for group in kind)] for depth in range(len(kinds))]
    if not (levels or frames):
        return [problem.sprite_of_piece]
    joined = [_joined(count, groups) for groups in levels]
    sharing = _joined(count, [*(levels[0] if levels else frames), *pieces_of_sprite.values()])
    if not frames:
        return [sharing, *joined, problem.sprite_of_piece]
    joined.append(_equal_frames(problem))
    return [sharing, _runs(problem, joined[0], room.area // 2), *joined]


def _equal_frames(problem: Problem) -> list[int]:
    """A label for each piece, shared by the frames that need the same sprites."""
    labels = list(problem.sprite_of_piece)
    numbers: dict[frozenset[int], int] = {}
    for frame in problem.split_frames:
        sprites = frozenset(problem.sprite_of_piece[frame.start : frame.stop])
        labels[frame.start : frame.stop] = [numbers.setdefault(sprites, -1 - len(numbers))] * len(frame)
    return labels


def _runs(problem: Problem, labels: list[int], most_area: int) -> list[int]:
    """Join neighbouring groups. Neighbours by name share the most, which costs nothing on one page."""
    runs = [0] * len(labels)
    number, area, held = 0, 0, set[int]()
    for group in split_by(labels, range(len(labels))):
        sprites = {problem.sprite_of_piece[piece] for piece in group}
        if area + area_of(problem.sizes[sprite] for sprite in sprites - held) > most_area:
            number, area, held = number + 1, 0, set()
        area += area_of(problem.sizes[sprite] for sprite in sprites - held)
        held |= sprites
        for piece in group:
            runs[piece] = number
    return runs


def split_by(labels: list[int], pieces: Iterable[int]) -> list[list[int]]:
    parts: dict[int, list[int]] = {}
    for piece in pieces:
        parts.setdefault(labels[piece], []).append(piece)
    return list(parts.values())


def _joined(count: int, groups: list[list[int]]) -> list[int]:
    """A label for each piece, shared by all that the groups connect (union-find)."""
    parents = list(range(count))

    def root(piece: int) -> int:
        while parents[piece] != piece:
            parents[piece] = parents[parents[piece]]
            piece = parents[piece]
        return piece

    for group in groups:
        first = root(group[0])
        for piece in group[1:]:
            parents[root(piece)] = first
    return [root(piece) for piece in range(count)]
