"""Where each key stands in the text of a config file.

tomlkit cannot do the editing: it regroups [[files]] and [[sequences]] tables that alternate, garbles a dotted
key that is added to a table in braces, and refuses the Windows paths that a config may hold.
"""

import re
import tomllib
from collections import Counter, deque
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from atlaspack.config.toml_file import STRING_OR_COMMENT

KeyPath = tuple[str, ...]
Address = tuple[str | int, ...]  # keys and places in lists, such as ("sequences", 2, "boxes", "hit")

_TOKEN = re.compile(STRING_OR_COMMENT + r"""|[\[\]{}=]|[^\s\[\]{}=,#"']+""", re.DOTALL)


class Entry(NamedTuple):
    """A `key = value`, an item of a list, or a [header] with the entries directly below it."""

    start: int
    value_start: int
    end: int
    depth: int  # how many parts of its address come from the table or list that it stands in
    is_inline: bool  # it stands in braces or brackets


Layout = dict[Address, Entry]


def comments_in(text: str) -> list[str]:
    return [token for token in _TOKEN.findall(text) if token.startswith("#")]


@lru_cache(maxsize=4)  # the atlases of a project ask about the same file
def layout_of(text: str) -> Layout:
    """The text must be a valid config, in which any value but a list or a table is one token."""
    tokens = deque(token for token in _TOKEN.finditer(text) if not token[0].startswith("#"))
    layout: Layout = {}
    lengths: Counter[Address] = Counter()  # of the lists of [[tables]] so far

    def read_key(end: str) -> KeyPath:
        parts: list[str] = []
        while tokens[0][0] != end:
            token = tokens.popleft()[0]
            parts += tomllib.loads(f"{token} = 0") if token[0] in "\"'" else filter(None, token.split("."))
        return tuple(parts)

    def read_entry(outer: Address, place: int | None, *, is_inline: bool) -> int:
        """Returns its end. An item of a list has a `place` instead of a key."""
        start = tokens[0].start()
        if place is None:
            address: Address = (*outer, *read_key("="))
            tokens.popleft()
        else:
            address = (*outer, place)
        first = last = tokens.popleft()
        if first[0] in ("[", "{"):
            places = count()
            while tokens[0][0] not in ("]", "}"):
                read_entry(address, next(places) if first[0] == "[" else None, is_inline=True)
            last = tokens.popleft()
        layout[address] = Entry(start, first.start(), last.end(), len(outer), is_inline)
        return last.end()

    while tokens and tokens[0][0] != "[":
        read_entry((), None, is_inline=False)
    while tokens:
        brackets = [tokens.popleft() for _ in range(2 if tokens[1][0] == "[" else 1)]
        *outer_keys, key = read_key("]")
        end = [tokens.popleft() for _ in brackets][-1].end()
        table: Address = ()
        for outer in outer_keys:  # [sequences.points] belongs to the last rule so far
            table += (outer, lengths[*table, outer] - 1) if lengths[*table, outer] else (outer,)
        table += (key,)
        if len(brackets) == 2:
            lengths[table] += 1
            table += (lengths[table] - 1,)
        while tokens and tokens[0][0] != "[":
            end = read_entry(table, None, is_inline=False)
        layout[table] = Entry(brackets[0].start(), brackets[0].start(), end, 0, False)
    return layout
