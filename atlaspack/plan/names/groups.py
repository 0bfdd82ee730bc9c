"""What a name scheme is given, what it gives back, and the evidence that several schemes weigh."""

import re
from collections.abc import Collection
from itertools import pairwise

from atlaspack.plan.names.built_in import read_name, split_ending
from atlaspack.records import DEFAULT, Reading, SequenceKey

Readings = dict[str, Reading]  # by file name
Groups = dict[SequenceKey, Readings]  # the files of each sequence

DIGITS = re.compile("[0-9]+")

_LETTERS = re.compile("[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_ACTION = re.compile(
    "(?:anim|animation|attack|blink|cast|climb|crouch|dance|dash|dead|death|die|dy|explode|explosion|fall"
    "|fly|frame|hit|hurt|idle|jump|roll|run|runn|shoot|slide|spin|swim|swimm|swing|throw|walk)(?:ing)?",
    re.IGNORECASE,
)


def key_of(reading: Reading) -> SequenceKey:
    return reading.set, reading.animation, reading.orientation


def path_of(file_name: str) -> tuple[str, str]:
    """The path without its extension and its density, and the density, such as "@2x"."""
    return split_ending(file_name.rpartition(".")[0])


def read_without_number(path: str, density: str) -> Reading:
    """The built-in reading of a path that has lost its frame number."""
    return read_name(f"{path}_0{density}")


def in_subset(reading: Reading, name: str) -> Reading:
    return reading._replace(set=name if reading.set == DEFAULT else f"{reading.set}/{name}")


def counts_up(numbers: Collection[int]) -> bool:
    """Whether they all differ, and mostly go up by one."""
    steps = [high - low for low, high in pairwise(sorted(numbers))]
    return 0 not in steps and 2 * steps.count(1) >= len(numbers)


def is_padded(digits: str) -> bool:
    return len(digits) > 1 and digits[0] == "0"


def names_an_action(text: str) -> bool:
    return any(map(_ACTION.fullmatch, _LETTERS.findall(text)))
