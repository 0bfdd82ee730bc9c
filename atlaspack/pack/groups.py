"""Which pieces belong on one page, from the largest groups down to single frames."""

from collections.abc import Iterable

from atlaspack.pack.problem import Problem, area_of
from atlaspack.util.groups import joined_labels

_RUN_PERCENTS = (85, 40)  # of a page: the first mostly fits one, and the second leaves room to choose


def group_labels(problem: Problem) -> list[list[int]]:
    """Levels of labels for the pieces. A group too big for a page is split by the next level.

    The first level also joins the groups that share a sprite. Below it such a sprite is drawn once on
    each page that needs it: a second copy costs less than a sequence that changes pages.
    """
    levels = same_page_labels(problem)
    if not (problem.same_page_groups or problem.split_frames):
        return levels
    everything = range(len(problem.sprite_of_piece))
    groups = split_by(levels[0], everything)
    sharing = joined_labels(len(everything), groups + split_by(problem.sprite_of_piece, everything))
    if not problem.split_frames:
        return [sharing, *levels]
    room = problem.page_rules.room(problem.page_rules.largest)
    groups.sort(key=lambda group: sharing[group[0]])
    return [sharing, *(_runs(problem, groups, room.area * share // 100) for share in _RUN_PERCENTS), *levels]


def same_page_labels(problem: Problem) -> list[list[int]]:
    """The levels of the sets, the sequences and the single frames, which are never split further."""
    room = problem.page_rules.room(problem.page_rules.largest)

    def could_fit(group: list[int]) -> bool:
        sprites = {problem.sprite_of_piece[piece] for piece in group}
        return area_of(problem.sizes[sprite] for sprite in sprites) <= room.area

    kinds = [[group for group in kind if could_fit(group)] for kind in problem.same_page_groups]
    frames = [list(frame) for frame in problem.split_frames]
    # Each level keeps its own kind of group together, and all the smaller kinds.
    levels = [[group for kind in kinds[depth:] for group in kind] + frames for depth in range(len(kinds))]
    return [
        *(joined_labels(len(problem.sprite_of_piece), groups) for groups in levels),
        _equal_frames(problem),
    ]


def _equal_frames(problem: Problem) -> list[int]:
    """A label for each piece, shared by the frames that need the same sprites."""
    labels = list(problem.sprite_of_piece)
    numbers: dict[frozenset[int], int] = {}
    for frame in problem.split_frames:
        sprites = frozenset(problem.sprite_of_piece[frame.start : frame.stop])
        labels[frame.start : frame.stop] = [numbers.setdefault(sprites, -1 - len(numbers))] * len(frame)
    return labels


def _runs(problem: Problem, groups: list[list[int]], most_area: int) -> list[int]:
    """Join neighbouring groups up to this area, counting what they share once, as their page will."""
    runs = [0] * len(problem.sprite_of_piece)
    number, area, held = 0, 0, set[int]()
    for group in groups:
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
