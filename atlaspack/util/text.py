"""Small helpers for names and messages."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

_DIGIT_RUNS = re.compile(r"0*([0-9]+)")


def nfc(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFC", text)


def natural_key(name: str) -> str:
    """Sorts 1, 2, 10 in that order, letter case aside, with every tie broken and no use of the locale."""
    parts = _DIGIT_RUNS.split(name.casefold().replace("/", "\1"))
    for index in range(1, len(parts), 2):
        parts[index] = f"0{chr(len(parts[index]))}{parts[index]}"
    return f"{''.join(parts)}\0{name}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def some(names: Sequence[str], most: int = 3) -> str:
    """The first few names, and how many more there are."""
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A closing clause that offers the nearest known word; empty if none is near."""
    from difflib import get_close_matches

    by_folded = {name.casefold(): name for name in known}
    nearest = get_close_matches(word.casefold()[:200], by_folded, n=1, cutoff=0.55)
    return f"; did you mean '{by_folded[nearest[0]]}'?" if nearest else ""
