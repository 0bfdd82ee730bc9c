"""Ranges of numbers in a name, written as in a shell: walk{0..7}.png, {7..0}, {00..07}."""

import re
from itertools import product
from math import prod

_RANGE = re.compile(r"\{([0-9]{1,18})\.\.([0-9]{1,18})\}")


def count_names(name: str) -> int:
    """How many names it stands for, without making them."""
    return prod(abs(int(last) - int(first)) + 1 for first, last in _RANGE.findall(name))


def expand_ranges(name: str) -> list[str]:
    """Every name that it stands for. With several ranges, the last one counts fastest."""
    if "{" not in name:
        return [name]
    parts = _RANGE.split(name)
    ranges = list(zip(parts[1::3], parts[2::3], strict=True))
    return [
        "".join(text + number for text, number in zip(parts[::3], (*numbers, ""), strict=True))
        for numbers in product(*(_numbers(first, last) for first, last in ranges))
    ]


def _numbers(first: str, last: str) -> list[str]:
    is_padded = any(len(end) > 1 and end.startswith("0") for end in (first, last))
    width = max(len(first), len(last)) if is_padded else 0
    step = 1 if int(first) <= int(last) else -1
    return [str(number).zfill(width) for number in range(int(first), int(last) + step, step)]
