"""The warning that files which came or went have changed another's key, with the pattern that pins it."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise, product

from atlaspack.errors import AtlasWarning
from atlaspack.plan.names.built_in import spelled_orientation
from atlaspack.plan.names.groups import DIGITS, Readings, is_padded, key_of
from atlaspack.plan.names.patterns import Pattern, apply_pattern, compile_pattern
from atlaspack.records import DEFAULT, Reading, SequenceKey

_Place = tuple[int, int, str]  # the start and the end of a field in a path, and the field

_WORD_STARTS = re.compile(r"(?<![A-Za-z])[A-Za-z]|[A-Z]")
_MOST_TRIED = 12
_LONGEST_DIRECTION = len("north-north-east")


def renamed_warnings(before: Readings, now: Readings) -> Iterator[AtlasWarning]:
    """One for each pattern that it takes to keep the old keys, which is mostly one for each old sequence."""
    renamed: dict[SequenceKey, Readings] = {}
    for file, old in before.items():
        if key_of(now.get(file, old)) != key_of(old):
            renamed.setdefault(key_of(old), {})[file] = old
    for key, files in renamed.items():
        last, pin = next(reversed(files.items())), None
        for file, old in files.items():
            if pin and _reads(pin, file, old):
                continue
            pins = list(islice(_pins(file.rpartition(".")[0], old), _MOST_TRIED))
            pin = next((pin for pin in pins if _reads(pin, *last)), pins[0] if pins else None)
            way = f"add the pattern '{pin.text}'" if pin else "give it its old names in a [[files]] rule"
            yield AtlasWarning(
                "renamed",
                f"{file} was in {'/'.join(key)}, and is now in {'/'.join(key_of(now[file]))}, because files "
                f"beside it were added or removed; to keep the old key, {way}",
            )


def _reads(pattern: Pattern, file: str, reading: Reading) -> bool:
    return apply_pattern(pattern, file.rpartition(".")[0]) == reading


def _pins(path: str, reading: Reading) -> Iterator[Pattern]:
    """Patterns that spell the path out. That of the whole path comes first, as it takes no other folder."""
    folder, slash, stem = path.rpartition("/")
    subset = "" if reading.set == folder else reading.set.removeprefix(folder + slash)
    for text, set_name in ((path, reading.set), (stem, subset)):
        places = [
            _places_of(name, field, text)
            for field, name in (("set", set_name), ("animation", reading.animation))
            if name not in ("", DEFAULT)
        ]
        if reading.orientation != DEFAULT:
            places.append(list(_orientations(reading.orientation, text)))
        if reading.number is not None:
            places.append(list(_numbers(reading.number, text)))
        for choice in map(sorted, product(*places)):
            if choice and all(one[1] <= other[0] for one, other in pairwise(choice)):
                pattern = compile_pattern(_expression(text, choice), "pattern")
                if apply_pattern(pattern, path) == reading:
                    yield pattern


def _places_of(name: str, field: str, text: str) -> list[_Place]:
    return [(*found.span(), field) for found in re.finditer(re.escape(name), text)]


def _orientations(orientation: str, text: str) -> Iterator[_Place]:
    for found in DIGITS.finditer(text):
        if found[0].lstrip("0") == orientation.lstrip("0"):
            yield found.end() - len(orientation), found.end(), "orientation"
    for start in (found.start() for found in _WORD_STARTS.finditer(text)):
        for end in range(start + 1, min(start + _LONGEST_DIRECTION, len(text)) + 1):
            if not text[end : end + 1].islower() and spelled_orientation(text[start:end]) == orientation:
                yield start, end, "orientation"


def _numbers(number: int, text: str) -> Iterator[_Place]:
    """Also the ends of longer numbers, whose first digits may belong to the animation."""
    for found in reversed(list(DIGITS.finditer(text))):
        starts = range(found.start(), found.end())
        yield from (
            (start, found.end(), "frame") for start in starts if int(text[start : found.end()]) == number
        )


def _expression(text: str, places: list[_Place]) -> str:
    parts, done = ["re:"], 0
    for start, end, field in places:
        body = _escaped(text[start:end])
        if field == "frame":
            has_width = is_padded(body) or text[start - 1 : start].isdigit()
            body = f"[0-9]{{{len(body)}}}" if has_width else "[0-9]+"
        parts += [_escaped(text[done:start]), f"(?P<{field}>{body})"]
        done = end
    return "".join(parts) + _escaped(text[done:])


def _escaped(text: str) -> str:
    """It can stand between single quotes in a shell and in TOML, and has few backslashes to get wrong."""
    text = re.sub(r"[\\^[\]]", r"\\\g<0>", text)
    return re.sub(r"[.$*+?{}()|]| \Z", r"[\g<0>]", text).replace("'", r"\x27")
