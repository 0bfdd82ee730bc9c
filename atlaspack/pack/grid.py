"""Equal cells in order, row by row."""

from atlaspack.pack.groups import group_labels, split_by
from atlaspack.pack.problem import Problem, Solution
from atlaspack.util.geometry import Size


def pack_grid(problem: Problem) -> Solution:
    rules = problem.page_rules
    cell = Size(max(w for w, _, _ in problem.sizes), max(h for _, h, _ in problem.sizes))
    room = rules.room(rules.largest)
    most_columns, most_rows = room.w // cell.w, room.h // cell.h
    pages, spots = [], {}
    for number, pieces in enumerate(_paginate(problem, most_columns * most_rows)):
        fewest = -(-len(pieces) // most_rows)
        options = {
            columns: rules.page_for(columns * cell.w, -(-len(pieces) // columns) * cell.h)
            for columns in range(fewest, min(most_columns, len(pieces)) + 1)
        }
        columns = min(options, key=lambda columns: (rules.cost(options[columns]), -columns))
        pages.append(options[columns])
        for position, piece in enumerate(pieces):
            row, column = divmod(position, columns)
            spots[piece] = number, column * cell.w, row * cell.h, False
    return Solution(pages, [spots[piece] for piece in range(len(spots))])


def _paginate(problem: Problem, capacity: int) -> list[list[int]]:
    everything = list(range(len(problem.sprite_of_piece)))
    if len(everything) <= capacity:
        return [everything]
    groups = [everything]
    for labels in group_labels(problem):
        groups = [
            part
            for group in groups
            for part in (split_by(labels, group) if len(group) > capacity else [group])
        ]
    pages: list[list[int]] = [[]]
    for group in groups:
        if len(pages[-1]) + len(group) > capacity:
            pages.append([])
        pages[-1] += group
    return [sorted(page) for page in pages]
