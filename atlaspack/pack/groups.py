"""Which pictures belong on one page, from the widest wish to the narrowest."""

from collections.abc import Iterable

from atlaspack.pack.problem import Problem, area_of


def group_labels(problem: Problem) -> list[list[int]]:
    """Levels of labels for the pictures. A group too big for a page is split by the next level.

    The first level also joins the groups that share a sprite. Below it such a sprite is drawn once on
    each page that needs it: a second copy costs less than a sequence that changes pages.
    """
    room = problem.page_rules.room(problem.page_rules.largest)
    users: dict[int, list[int]] = {}
    for picture, sprite in enumerate(problem.sprite_of_piece):
        users.setdefault(sprite, []).append(picture)

    def could_fit(bond: list[int]) -> bool:
        return (
            area_of(problem.sizes[sprite] for sprite in {problem.sprite_of_piece[p] for p in bond})
            <= room.area
        )

    tiers = [[bond for bond in tier if could_fit(bond)] for tier in problem.same_page_groups]
    tails = [[bond for tier in tiers[depth:] for bond in tier] for depth in range(len(tiers))]
    levels = [[*tails[0], *users.values()], *tails] if tails else []
    return [*(_joined(len(problem.sprite_of_piece), bonds) for bonds in levels), problem.sprite_of_piece]


def split_by(labels: list[int], pictures: Iterable[int]) -> list[list[int]]:
    parts: dict[int, list[int]] = {}
    for picture in pictures:
        parts.setdefault(labels[picture], []).append(picture)
    return list(parts.values())


def _joined(count: int, bonds: list[list[int]]) -> list[int]:
    parents = list(range(count))

    def root(picture: int) -> int:
        while parents[picture] != picture:
            parents[picture] = parents[parents[picture]]
            picture = parents[picture]
        return picture

    for bond in bonds:
        first = root(bond[0])
        for picture in bond[1:]:
            parents[root(picture)] = first
    return [root(picture) for picture in range(count)]
