"""The kinds of value that the settings have, and that rules share with them."""

import os
import re
from pathlib import Path
from typing import Any, NamedTuple

from atlaspack.config.kinds import (
    Kind,
    checked,
    choice,
    either,
    fixed_list,
    matching,
    number,
    one_line,
    require,
    whole,
)
from atlaspack.errors import MAX_SIDE
from atlaspack.util.geometry import Point, Size, exact_number
from atlaspack.util.globs import tidy_glob
from atlaspack.util.text import nfc

Anchor = str | Point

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


_BYTE_COUNT = whole(1, 10**13)
_BYTES_TEXT = r"^\s*([0-9]+(?:\.[0-9]+)?)\s*(?:([kKmMgG])([iI])?)?[bB]\s*$"


def _bytes_in(text: str) -> Any:
    count, prefix, binary = re.findall(_BYTES_TEXT, text)[0]
    unit = (1024 if binary else 1000) ** " kmg".index(prefix.lower() or " ")
    return _BYTE_COUNT.parse(round(float(count) * unit))


def _size_in(text: str) -> Size:
    sides = [SIDE.parse(int(side)) for side in re.findall("[0-9]+", text)]
    return Size(sides[0], sides[-1])


def _path(value: Any) -> Path:
    text = os.fspath(value)
    require(text and not re.search("[\0-\x1f]", text))
    return Path(text)


def tidy_spot(text: str) -> str:
    spot = re.sub("[ _]+", "-", text.strip().lower()).replace("centre", "center")
    return {
        "top": "top-center",
        "bottom": "bottom-center",
        "left": "center-left",
        "right": "center-right",
    }.get(spot, spot)


def _anchor_from_text(text: str) -> object:
    return [float(part) for part in text.strip("[]() ").split(",")] if "," in text else text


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
    name, equals, file = (part.strip() for part in one_line(value).partition("="))
    require(name.lower() in FORMAT_NAMES and (equals or name.lower() != "template"))
    return FormatChoice(name.lower(), _path(file) if equals else None)


class TextureChoice(NamedTuple):
    encoding: str
    container: str

    def __str__(self) -> str:
        return f"{self.encoding}.{self.container}"


ENCODING_NAMES = ("bc3", "bc7", "etc2", "astc4x4", "astc6x6", "astc8x8", "rgba8")
CONTAINER_NAMES = ("ktx", "ktx2", "dds")


def _texture(word: str) -> TextureChoice:
    encoding, _, container = word.partition(".")
    return TextureChoice(encoding=encoding, container=container or CONTAINER_NAMES[0])


SIDE = whole(1, MAX_SIDE)
SCALE = number(0.001, 64)
COORDINATE = number(-_FAR, _FAR).then(exact_number)
POINT = fixed_list("[x, y]", COORDINATE, COORDINATE).then(Point._make)
SWITCH = checked({"title": "true or false", "type": "boolean"}, lambda value: isinstance(value, bool))
TEXT = Kind({"title": "text", "type": "string"}, one_line, "TEXT").then(nfc)
FOLDER = Kind({"title": "a path", "type": "string", "minLength": 1}, _path, "DIR")
FILE = FOLDER._replace(metavar="FILE")
NAME = matching('a name without / \\ : * ? " < > |', r'^[^/\\:*?"<>|]+$', "NAME")
SUFFIX = NAME.then(nfc)._replace(metavar="SUFFIX")
GLOB = matching("a glob", ".", "GLOB").then(tidy_glob)
IMAGE_URL = matching(
    "text with {file}, {stem} or {hash} and no other braces", r"^([^{}]|\{(file|stem|hash)\})+$", "TEXT"
)
COLOR = matching("a colour such as '#ff00ff'", "^#?[0-9a-fA-F]{6}$").then(
    lambda text: f"#{text[-6:].lower()}"
)
COLOR_KEY = either(
    f"{COLOR.title}, 'corner' or 'none'", COLOR, choice("corner"), choice("none").then(lambda _: None)
)._replace(metavar="COLOR|corner")
SIZE = either(
    f"a size such as 2048 or '2048x1024', with sides from 1 to the limit of {MAX_SIDE:,}",
    SIDE.then(lambda side: Size(side, side)),
    matching("WxH", r"^\s*[0-9]+\s*([xX\u00d7]\s*[0-9]+\s*)?$").then(_size_in),
    fixed_list("[w, h]", SIDE, SIDE).then(Size._make),
)._replace(metavar="N|WxH")
BYTES = either(
    "a size such as '64MB', '64MiB' or '500kB', or a number of bytes",
    _BYTE_COUNT,
    matching("a size with its unit", _BYTES_TEXT).then(_bytes_in),
)._replace(metavar="SIZE", from_text=int)
_SPOT = choice(*SPOTS)
ANCHOR = either(
    f"x, y or {_SPOT.title}",
    _SPOT._replace(parse=lambda value: _SPOT.parse(tidy_spot(one_line(value)))),
    POINT,
)._replace(metavar="WHERE", from_text=_anchor_from_text)
SOURCE_SCALE = either(f"'name' or {SCALE.title}", SCALE, choice("name"))._replace(
    metavar="N|name", from_text=float
)
FORMAT = Kind(
    {
        "title": f"one of {', '.join(FORMAT_NAMES)}=FILE.EXT.j2",
        "anyOf": [
            {"enum": list(FORMAT_NAMES[:-1])},
            {"type": "string", "pattern": f"^({'|'.join(FORMAT_NAMES)})=.+$"},
        ],
    },
    _format,
    "NAME[=FILE]",
)
TEXTURE = (
    choice(*ENCODING_NAMES, *(f"{e}.{c}" for e in ENCODING_NAMES for c in CONTAINER_NAMES))
    .titled(f"one of {', '.join(ENCODING_NAMES)}, alone or with .{', .'.join(CONTAINER_NAMES)}")
    .then(_texture)
    ._replace(metavar="ENCODING[.CONTAINER]")
)
