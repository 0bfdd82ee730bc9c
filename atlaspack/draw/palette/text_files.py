"""Palettes as text: GIMP's .gpl, Paint Shop Pro's .pal, and .hex with a colour on each line."""

import re
from typing import NamedTuple

from atlaspack.draw.palette.indexed import Color
from atlaspack.errors import AtlasError

# In a .hex file, "#" also begins a colour. What has a digit or begins like one is not taken for a comment, so
# that a mistyped colour is an error and does not shift the indices after it.
_COMMENT = re.compile(r";|//|#(?![0-9a-f]{3}|\w*[0-9])", re.IGNORECASE)
_GIMP_FIELD = re.compile(r"(name|columns|channels)\s*:\s*(.*)", re.IGNORECASE)
_HEX_COLOR = re.compile(r"(?:#|0x)?([0-9a-f]{6}(?:[0-9a-f]{2})?)", re.IGNORECASE)
_NUMBER = re.compile(r"[0-9]{1,9}")


class _Line(NamedTuple):
    number: int
    text: str

    def is_not(self, wanted: str) -> AtlasError:
        return AtlasError(f"line {self.number}: {self.text[:40]!r} is not {wanted}; fix or remove the line")


def text_colors(text: str) -> list[Color]:
    numbered = (_Line(number, line.strip()) for number, line in enumerate(text.split("\n"), 1))
    lines = [line for line in numbered if line.text]
    if lines and "paint.net" in lines[0].text.lower():  # it looks like .hex, but has alpha first
        raise AtlasError("is a Paint.NET palette, which is not read; save it as a .gpl, .pal or .hex file")
    lines = [line for line in lines if not _COMMENT.match(line.text)]
    title = " ".join(lines[0].text.lower().split()) if lines else ""
    if title == "gimp palette":
        return _gimp_colors(lines[1:])
    if title == "jasc-pal":
        return _jasc_colors(lines[1:])
    return [color for line in lines for color in _hex_colors(line)]


def _gimp_colors(lines: list[_Line]) -> list[Color]:
    colors, channels = [], 3
    for line in lines:
        if field := _GIMP_FIELD.match(line.text):
            if field[1].lower() == "channels" and field[2].upper() == "RGBA":  # as Aseprite writes it
                channels = 4
        elif not line.text.startswith("#"):
            colors.append(_decimal_color(line, line.text.split()[:channels], channels))  # a name may follow
    return colors


def _jasc_colors(lines: list[_Line]) -> list[Color]:
    rows = [(line, re.split(r"[;#]|//", line.text)[0].split()) for line in lines if line.text[0] != "#"]
    if len(rows) < 2:
        raise AtlasError("ends before the number of its colours; save it again")
    for line, words in rows[:2]:
        if len(words) != 1 or not _NUMBER.fullmatch(words[0]):
            raise line.is_not("the version (0100) or the number of colours, which come first")
    colors = [_decimal_color(line, words, 4 if len(words) == 4 else 3) for line, words in rows[2:]]
    count_line, (count,) = rows[1]
    if len(colors) != int(count):
        raise AtlasError(
            f"line {count_line.number}: the number of colours is given as {count}, but the file has "
            f"{len(colors)}; fix that number"
        )
    return colors


def _decimal_color(line: _Line, words: list[str], channels: int) -> Color:
    if len(words) != channels or not all(_NUMBER.fullmatch(word) and int(word) < 256 for word in words):
        raise line.is_not(f"a colour of {channels} numbers from 0 to 255")
    return bytes(map(int, words)).ljust(4, b"\xff")


def _hex_colors(line: _Line) -> list[Color]:
    words = re.split(r";|//|\s#(?:\s|$)", line.text)[0].replace(",", " ").split()
    matches = [match for word in words if (match := _HEX_COLOR.fullmatch(word))]
    if len(matches) != len(words):
        raise line.is_not("a colour such as ff8000, or ff800080 with alpha")
    return [bytes.fromhex(match[1]).ljust(4, b"\xff") for match in matches]
