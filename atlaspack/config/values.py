"""The kinds of value that a setting or a rule can have. Each knows how it is read and described."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from atlaspack.errors import MAX_SIDE
from atlaspack.util.geometry import Point, Size, exact_number
from atlaspack.util.globs import tidy_glob
from atlaspack.util.text import did_you_mean, nfc

Anchor = str | Point
Schema = dict[str, Any]

# Each named spot, in halves of the frame's width and height.
SPOTS = {
    "top-left": (0, 0),
    "top-center": (1, 0),
    "top-right": (2, 0),
    "center-left": (0, 1),
    "center": (1, 1),
    "center-right": (2, 1),
    "bottom-left": (0, 2),
    "bottom-center": (1, 2),
    "bottom-right": (2, 2),
}
_FAR = 1_000_000
SHORTEST_MS, LONGEST_MS = 0.001, 1_000_000_000  # of a frame
MAX_CORNERS = 256  # of an outline
MAX_DATA_NUMBER = 10**15  # every runtime holds a whole number up to this exactly


class Kind(NamedTuple):
    metavar: str
    schema: Schema  # its "title" finishes the sentence "expected ..."
    parse: Callable[[Any], Any]  # from TOML or Python; raises ValueError or TypeError
    from_text: Callable[[str], Any] = str  # from a flag, to what `parse` takes
    repeats: bool = False


def keywords_of(schema: Schema) -> list[str]:
    values = [value for option in schema.get("anyOf", [schema]) for value in option.get("enum", ())]
    return [value for value in values if isinstance(value, str)]


def complaint(schema: Schema, value: object) -> str:
    """Why a value does not meet its schema, with the nearest word that would."""
    hint = did_you_mean(value.partition("=")[0], keywords_of(schema)) if isinstance(value, str) else ""
    shown = str(value).lower() if isinstance(value, bool) else repr(value)
    return f"expected {schema['title']}, not {shown if len(shown) < 80 else shown[:76] + '...'}{hint}"


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def _text(value: object) -> str:
    if not isinstance(value, str) or re.search("[\0-\x1f\ud800-\udfff]", value):
        raise ValueError
    return value


def _matching(pattern: str) -> Callable[[object], str]:
    def parse(value: object) -> str:
        _require(re.fullmatch(pattern, text := _text(value)))
        return text

    return parse


def _switch(value: object) -> object:
    _require(isinstance(value, bool))
    return value


def whole(least: int, most: int) -> Kind:
    def parse(value: Any) -> int:
        _require(not isinstance(value, bool) and least <= value <= most and value == int(value))
        return int(value)

    title = f"a whole number from {least:,} to {most:,}"
    return Kind("N", {"title": title, "type": "integer", "minimum": least, "maximum": most}, parse, int)


def number(least: float, most: float) -> Kind:
    def parse(value: Any) -> float:
        _require(not isinstance(value, bool) and least <= value <= most)
        return int(value) if value == int(value) else float(value)

    title = f"a number from {least:,} to {most:,}"
    return Kind("N", {"title": title, "type": "number", "minimum": least, "maximum": most}, parse, float)


def choice(*words: str) -> Kind:
    def parse(value: object) -> str:
        _require((word := _text(value).strip().lower()) in words)
        return word

    return Kind("|".join(words), {"title": f"one of {', '.join(words)}", "enum": list(words)}, parse)


def several(kind: Kind, *, at_least_one: bool = False) -> Kind:
    """A list, or one value for a list of one. Repeats are dropped."""

    def parse(value: object) -> tuple[Any, ...]:
        values = value if isinstance(value, list | tuple) else [value]
        _require(values or not at_least_one)
        return tuple(dict.fromkeys(map(kind.parse, values)))

    listed = {"type": "array", "items": kind.schema, "minItems": int(at_least_one)}
    options = [*kind.schema.get("anyOf", [kind.schema]), listed]
    schema = {"title": f"{kind.schema['title']}, or a list of them", "anyOf": options}
    return Kind(kind.metavar, schema, parse, kind.from_text, repeats=True)


def fixed_list(title: str, *items: Schema) -> Schema:
    return {"title": title, "type": "array", "prefixItems": [*items], "minItems": len(items), "items": False}


SIDE = whole(1, MAX_SIDE)
COORDINATE = number(-_FAR, _FAR)
POINT_SCHEMA = fixed_list("[x, y]", COORDINATE.schema, COORDINATE.schema)
_SIZE_TEXT = r"^\s*[0-9]+\s*([xX\u00d7]\s*[0-9]+\s*)?$"


_BYTE_COUNT = whole(1, 10**13)
_BYTES_TEXT = r"^\s*([0-9]+(?:\.[0-9]+)?)\s*(?:([kKmMgG])([iI])?)?[bB]\s*$"


def _bytes(value: Any) -> Any:
    if isinstance(value, str) and (found := re.match(_BYTES_TEXT, value)):
        unit = (1024 if found[3] else 1000) ** " kmg".index((found[2] or " ").lower())
        value = round(float(found[1]) * unit)
    return _BYTE_COUNT.parse(value)


def _size(value: Any) -> Size:
    if isinstance(value, str):
        _require(re.match(_SIZE_TEXT, value))
        value = [int(side) for side in re.findall("[0-9]+", value)]
    sides = list(value) if isinstance(value, list | tuple) else [value]
    _require(len(sides) in (1, 2))
    return Size(SIDE.parse(sides[0]), SIDE.parse(sides[-1]))


def _path(value: Any) -> Path:
    text = os.fspath(value)
    _require(text and not re.search("[\0-\x1f]", text))
    return Path(text)


def point(value: Any) -> Point:
    x, y = value
    return Point(exact_number(COORDINATE.parse(x)), exact_number(COORDINATE.parse(y)))


def tidy_spot(text: str) -> str:
    spot = re.sub("[ _]+", "-", text.strip().lower()).replace("centre", "center")
    return {
        "top": "top-center",
        "bottom": "bottom-center",
        "left": "center-left",
        "right": "center-right",
    }.get(spot, spot)


def _anchor(value: Any) -> Anchor:
    if not isinstance(value, str):
        return point(value)
    _require(tidy_spot(value) in SPOTS)
    return tidy_spot(value)


def _anchor_from_text(text: str) -> object:
    return [float(part) for part in text.strip("[]() ").split(",")] if "," in text else text


def _color_key(value: object) -> str | None:
    key = _text(value).strip().lower()
    _require(key in ("corner", "none") or re.fullmatch("#?[0-9a-f]{6}", key))
    return None if key == "none" else key if key == "corner" else f"#{key[-6:]}"


SCALE = number(0.001, 64)


def _source_scale(value: object) -> float | str:
    parsed: float | str = (choice("name") if isinstance(value, str) else SCALE).parse(value)
    return parsed


class FormatChoice(NamedTuple):
    name: str
    file: Path | None = None  # the output below `out`; for a template, the template


FORMAT_NAMES = (
    *("json", "xml", "sdl", "dat", "json-hash", "json-array", "pixi", "phaser", "godot", "libgdx"),
    *("sparrow", "cocos", "aseprite", "aseprite-array", "css", "tiled", "godot-stylebox"),
    *("godot-scene", "unity-assets", "unity", "defold", "unreal", "names", "template"),
)
NAME_FIELD = "{name}"  # in a format's FILE: the atlas's name


def _format(value: object) -> FormatChoice:
    name, equals, file = (part.strip() for part in _text(value).partition("="))
    _require(name.lower() in FORMAT_NAMES and (equals or name.lower() != "template"))
    return FormatChoice(name.lower(), _path(file) if equals else None)


class TextureChoice(NamedTuple):
    encoding: str
    container: str

    def __str__(self) -> str:
        return f"{self.encoding}.{self.container}"


ENCODING_NAMES = ("bc3", "bc7", "etc2", "astc4x4", "astc6x6", "astc8x8", "rgba8")
CONTAINER_NAMES = ("ktx", "ktx2", "dds")


def _texture(value: object) -> TextureChoice:
    encoding, dot, container = _text(value).strip().lower().partition(".")
    _require(encoding in ENCODING_NAMES and (container in CONTAINER_NAMES or not dot))
    return TextureChoice(encoding=encoding, container=container or CONTAINER_NAMES[0])


def _string(title: str, **more: object) -> Schema:
    return {"title": title, "type": "string", **more}


_NAME_PART = r'^[^/\\:*?"<>|]+$'
_FILE_NAME_TITLE = 'a name without / \\ : * ? " < > |'
COLOR_SCHEMA = _string("a colour such as '#ff00ff'", pattern="^#?[0-9a-fA-F]{6}$")

SWITCH = Kind("", {"title": "true or false", "type": "boolean"}, _switch)
TEXT = Kind("TEXT", _string("text"), lambda value: nfc(_text(value)))
FOLDER = Kind("DIR", _string("a path", minLength=1), _path)
FILE = FOLDER._replace(metavar="FILE")
NAME = Kind("NAME", _string(_FILE_NAME_TITLE, pattern=_NAME_PART), _matching(_NAME_PART))
SUFFIX = Kind("SUFFIX", NAME.schema, lambda value: nfc(NAME.parse(value)))
GLOB = Kind("GLOB", _string("a glob", minLength=1), lambda value: tidy_glob(_matching(".+")(value)))
SIZE = Kind(
    "N|WxH",
    {
        "title": f"a size such as 2048 or '2048x1024', with sides from 1 to the limit of {MAX_SIDE:,}",
        "anyOf": [
            SIDE.schema,
            {"type": "string", "pattern": _SIZE_TEXT},
            fixed_list("[w, h]", SIDE.schema, SIDE.schema),
        ],
    },
    _size,
)
BYTES = Kind(
    "SIZE",
    {
        "title": "a size such as '64MB', '64MiB' or '500kB', or a number of bytes",
        "anyOf": [_BYTE_COUNT.schema, {"type": "string", "pattern": _BYTES_TEXT}],
    },
    _bytes,
    lambda text: int(text) if text.isdigit() else text,
)
ANCHOR = Kind(
    "WHERE",
    {"title": f"x, y or one of {', '.join(SPOTS)}", "anyOf": [{"enum": list(SPOTS)}, POINT_SCHEMA]},
    _anchor,
    _anchor_from_text,
)
COLOR_KEY = Kind(
    "COLOR|corner",
    {
        "title": "a colour such as '#ff00ff', 'corner' or 'none'",
        "anyOf": [COLOR_SCHEMA, {"enum": ["corner", "none"]}],
    },
    _color_key,
)
SOURCE_SCALE = Kind(
    "N|name",
    {"title": f"'name' or {SCALE.schema['title']}", "anyOf": [SCALE.schema, {"enum": ["name"]}]},
    _source_scale,
    lambda text: text if text[:1].isalpha() else float(text),
)
FORMAT = Kind(
    "NAME[=FILE]",
    {
        "title": f"one of {', '.join(FORMAT_NAMES)}=FILE.EXT.j2",
        "anyOf": [
            {"enum": list(FORMAT_NAMES[:-1])},
            {"type": "string", "pattern": f"^({'|'.join(FORMAT_NAMES)})=.+$"},
        ],
    },
    _format,
)
TEXTURE = Kind(
    "ENCODING[.CONTAINER]",
    {
        "title": f"one of {', '.join(ENCODING_NAMES)}, alone or with .{', .'.join(CONTAINER_NAMES)}",
        "enum": [*ENCODING_NAMES, *(f"{e}.{c}" for e in ENCODING_NAMES for c in CONTAINER_NAMES)],
    },
    _texture,
)
_IMAGE_URL = r"^([^{}]|\{(file|stem|hash)\})+$"
IMAGE_URL = Kind(
    "TEXT",
    _string("text with {file}, {stem} or {hash} and no other braces", pattern=_IMAGE_URL),
    _matching(_IMAGE_URL),
)
