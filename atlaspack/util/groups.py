"""Joining groups that have a member in common."""


def joined_labels(count: int, groups: list[list[int]]) -> list[int]:
    """A label for each number below `count`, shared by all that the groups connect (union-find)."""
    parents = list(range(count))

    def root(number: int) -> int:
        while parents[number] != number:
            parents[number] = parents[parents[number]]
            number = parents[number]
        return number

    for group in filter(None, groups):
        first = root(group[0])
        for number in group[1:]:
            parents[root(number)] = first
    return [root(number) for number in range(count)]
