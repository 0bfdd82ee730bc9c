"""The built-in reading of one path, without a look at its neighbours."""

import re
from functools import lru_cache

from atlaspack.records import DEFAULT, Reading

SEPARATORS = " _-."

_COMPASS = "N NNE NE ENE E ESE SE SSE S SSW SW WSW W WNW NW NNW".split()  # noqa: SIM905
_COMPASS_WORDS = {"N": "north", "E": "east", "S": "south", "W": "west"}
_VERTICALS, _SIDES = ("up", "down", "front", "back"), ("left", "right")

# Spellings, in lower case and without separators.
_ORIENTATIONS = {
    **{point.lower(): point for point in _COMPASS},
    **{"".join(_COMPASS_WORDS[letter] for letter in point): point for point in _COMPASS},
    **{word: word for word in _VERTICALS + _SIDES},
    **{first + second: f"{first}-{second}" for first in _VERTICALS for second in _SIDES},
    **{first + second: f"{first}-{second}" for first in _SIDES for second in _VERTICALS},
}
# In these, the last word is not an orientation.
_WHOLE_PHRASES = frozenset(
    (
        *(f"{word} up" for word in ("power", "level", "pick", "get", "wake", "wind", "pop")),
        *(f"{word} down" for word in ("knock", "cool", "count")),
        "knock back",
    )
)
_ANGLES = {f"{angle:0{width}}": str(angle) for angle in range(0, 360, 45) for width in (1, 2, 3)}
_ORIENTATION_ENDINGS = (*"nsew05", *_COMPASS_WORDS.values(), *_VERTICALS, *_SIDES)  # of all those spellings

_DENSITY = re.compile(r"@[0-9]+(?:\.[0-9]+)?x\Z", re.IGNORECASE)
_EXTENSIONS = re.compile(
    r"(?<=[^/])(?:\.(?:png|gif|jpe?g|bmp|tga|webp|tiff?|psd|svg|ase|aseprite)){1,4}\Z", re.IGNORECASE
)
_DIGIT = re.compile("[0-9]")
_WORDS = re.compile(r"[^ _.\-]+")
_CAMEL_STARTS = re.compile(r"(?<=[^\WA-Z])(?=[A-Z][A-Za-z])")
_MAX_DIGITS = 300  # more digits than a file name can hold


def read_name(path: str, *, numbered: bool = True) -> Reading:
    """`path` has no extension. A file of many frames is not `numbered`: its digits stay in its name."""
    path, density = split_ending(path)
    folder, _, stem = path.rpartition("/")
    rest, number = _split_number(stem) if numbered else (stem, None)
    if number is None:
        rest, orientation = _split_orientation(rest, before_number=False)
        if orientation and numbered:
            rest, number = _split_number(rest)
    else:
        rest, orientation = _split_orientation(rest, before_number=True)
    set_name, animation, orientation = _names_from_folders(folder, rest, orientation)
    return Reading(set=set_name, animation=animation + density, orientation=orientation, number=number)


def split_ending(path: str) -> tuple[str, str]:
    """Drops a doubled extension, as in 06.png.png, and splits off a density, such as "@2x"."""
    if "." in path:
        path = _EXTENSIONS.sub("", path)
    found = _DENSITY.search(path) if "@" in path else None
    return (path[: found.start()], found[0]) if found else (path, "")


def read_tag(name: str) -> tuple[str, str]:
    """The animation and orientation of a tag such as walk_left."""
    animation, orientation = _split_orientation(name.strip(), before_number=False)
    return animation or DEFAULT, orientation or DEFAULT


def spelled_orientation(text: str) -> str | None:
    """The usual spelling of an orientation or angle; None for any other text."""
    return _ORIENTATIONS.get(without_separators(text)) or _ANGLES.get(text)


def normal_orientation(text: str) -> str:
    """The usual spelling of a known orientation. Any other text is an orientation of the user's own."""
    return spelled_orientation(text) or text


def without_separators(text: str) -> str:
    """Several times faster than `str.translate`."""
    return text.replace(" ", "").replace("_", "").replace("-", "").replace(".", "").casefold()


def _split_number(stem: str) -> tuple[str, int | None]:
    stem = stem.rstrip(SEPARATORS)
    in_brackets = stem.endswith(")")
    body = stem[:-1] if in_brackets else stem
    rest = body.rstrip("0123456789")
    digits = body[len(rest) :]
    if not 0 < len(digits) < _MAX_DIGITS or (in_brackets and not rest.endswith("(")):
        return stem, None
    if in_brackets:
        return rest[:-1].rstrip(SEPARATORS), int(digits)
    is_size = rest.endswith(("x", "X")) and _DIGIT.fullmatch(rest[-2:-1])  # as in 16x16
    return (stem, None) if is_size else (rest.rstrip(SEPARATORS), int(digits))


@lru_cache(maxsize=256)  # the frames of a sequence come one after another
def _split_orientation(text: str, before_number: bool) -> tuple[str, str | None]:
    if not without_separators(text).endswith(_ORIENTATION_ENDINGS):
        return text, None
    starts, words = [], []
    for found in _WORDS.finditer(text):
        start = found.start()
        for word in _CAMEL_STARTS.split(found[0]):
            starts.append(start)
            words.append(word.casefold())
            start += len(word)
    for count in range(min(3, len(words)), 0, -1):
        first = len(words) - count
        spelling = "".join(words[first:])
        # "a_s_e" ends in E, not SE: letters only join when they are written together.
        if count > 1 and len(spelling) <= 3:
            continue
        orientation = _ORIENTATIONS.get(spelling)
        if count == 1 and before_number:
            orientation = orientation or _ANGLES.get(spelling)
        if orientation and not (first and f"{words[first - 1]} {words[first]}" in _WHOLE_PHRASES):
            return text[: starts[first]].rstrip(SEPARATORS), orientation
    return text, None


@lru_cache(maxsize=256)
def _names_from_folders(folder: str, rest: str, orientation: str | None) -> tuple[str, str, str]:
    """The set, animation and orientation, from the folders and what is left of the stem."""
    folders = folder.split("/") if folder else []
    spellings, facing = _read_folder(folder)
    animation = _without_repeats(rest.strip(SEPARATORS), spellings)
    if facing and orientation in (None, facing):
        orientation = facing
        folders.pop()
    if not animation and len(folders) > 1:
        animation = folders.pop()
    return "/".join(folders) or DEFAULT, animation or DEFAULT, orientation or DEFAULT


@lru_cache(maxsize=16)
def _read_folder(folder: str) -> tuple[tuple[str, ...], str | None]:
    """The names in a folder's path, without separators, and the orientation that the innermost gives."""
    names = folder.split("/")
    return tuple(map(without_separators, names)), spelled_orientation(names[-1])


def _without_repeats(text: str, folders: tuple[str, ...]) -> str:
    """Drops the leading words that only repeat a folder's name, as in knight/knight_walk."""
    while without_separators(text).startswith(folders):
        words, cut = "", 0
        for found in _WORDS.finditer(text):
            words += found[0].casefold()
            if words in folders:
                cut = found.end()
        if not cut:
            break
        text = text[cut:].lstrip(SEPARATORS)
    return text
