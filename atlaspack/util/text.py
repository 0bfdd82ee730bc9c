"""Small helpers for names and messages."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from atlaspack import lazy

_DIGIT_RUNS = re.compile("([0-9][0-9]*)")  # with a plain first digit, the search skips other text quickly


def nfc(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def folded(path: object) -> str:
    """Equal for the paths that Windows or macOS take for the same file."""
    return nfc(str(path)).casefold()


def is_text(text: str) -> bool:
    """A file's name or JSON can hold half a surrogate pair, which UTF-8 cannot."""
    return text.isascii() or not re.search("[\ud800-\udfff]", text)


def natural_key(name: str) -> str:
    """Sorts 1, 2, 10 in that order and ignores letter case. It breaks every tie and uses no locale."""
    parts = _DIGIT_RUNS.split(name.casefold().replace("/", "\1"))
    for index in range(1, len(parts), 2):
        digits = parts[index].lstrip("0") or "0"
        parts[index] = f"0{chr(len(digits))}{digits}"
    return f"{''.join(parts)}\0{name}"


def file_word(name: str) -> str:
    """The name as one part of a file's name, with nothing that a system or a URL would trip over."""
    return re.sub(r"[^\w-]", lambda found: found[0] if _is_accent(found[0]) else "-", name)


def _is_accent(character: str) -> bool:
    return unicodedata.category(character).startswith("M")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def bytes_text(count: int) -> str:
    if count < 1000:
        return counted(count, "byte")
    return f"{count / 1e3:.1f} kB" if count < 999_950 else f"{count / 1e6:.2f} MB"


def some(names: Sequence[str], limit: int = 3) -> str:
    """The first few names, and how many more there are."""
    more = f" and {len(names) - limit:,} more" if len(names) > limit else ""
    return ", ".join(names[:limit]) + more


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A closing clause that offers the nearest known word; empty if none is near."""
    by_folded = {name.casefold(): name for name in known}
    typed = word.casefold()[:200]
    for name in lazy.difflib.get_close_matches(typed, by_folded, n=5, cutoff=0.55):
        if _is_likely_slip(typed, name):
            return f"; did you mean '{by_folded[name]}'?"
    return ""


def _is_likely_slip(typed: str, name: str) -> bool:
    """A typo, swapped letters, or a longer or shorter form. `jpg` is none of these for `png`."""
    shorter, longer = sorted((typed, name), key=len)
    return (
        lazy.difflib.SequenceMatcher(None, name, typed).ratio() >= 0.75
        or sorted(typed) == sorted(name)
        or (len(shorter) >= 3 and (longer.startswith(shorter) or longer.endswith(shorter)))
    )
