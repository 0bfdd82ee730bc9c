"""The style sheets that the css format writes, which have one rule on each line."""

import re
from collections.abc import Iterator
from itertools import pairwise, repeat
from pathlib import Path
from typing import NamedTuple

from atlaspack.errors import AtlasError
from atlaspack.packed.reading.durations import likely_duration
from atlaspack.packed.reading.fields import Fields
from atlaspack.packed.reading.page_files import find_page, page_size
from atlaspack.packed.records import PackedAtlas
from atlaspack.records import PackedFrame, PackedPiece, PackedSequence, PackedStep
from atlaspack.util.geometry import Rect, Size

_NAME = r"(?:[-\w]|\\[0-9a-f]{6} |\\.)++"
_RULE = re.compile(rf" *\.{_NAME}(?:\.({_NAME}))? \{{ (.*) \}}")
_STOP = re.compile(r" +([0-9.e-]+)%(?:, 100%)? \{ (.*) \}")
_DECLARATION = re.compile(r' ?([a-z-]++): ((?:"(?:[^"\\]|\\.)*+"|[^;"])*+);')
_ESCAPE = re.compile(r"\\(?:(0[0-9a-f]{5}|10[0-9a-f]{4}) |(.))")
_URL = re.compile(r'url\("((?:[^"\\]|\\.)*+)"\)')
_PAGE_KEYS = ("background-image", "background-size")
_PLAY = "play-"
_STOP_PRECISION = 2e-6  # of an animation's length, for the two stops around a step


class _Rule(NamedTuple):
    name: str
    style: Fields
    stops: list[tuple[float, Fields]]  # from 0 to 1


class _Pages:
    """The pages by their URLs, each with its pixels to a CSS pixel."""

    def __init__(self, atlas: PackedAtlas, file: Path) -> None:
        self._atlas, self._file = atlas, file
        self._known: dict[str, tuple[int, float]] = {}

    def of(self, style: Fields) -> tuple[int, float]:
        if (image := style.text("background-image")) not in self._known:
            url, width = _URL.search(image), _lengths(style, "background-size", 2)[0]
            if not url or width < 0.001:
                raise AtlasError(f"{style.label} names no page, or gives it no size")
            page = find_page(self._atlas, self._file, _unescaped(url[1]), number=len(self._known))
            scale = page_size(page).w / width
            self._known[image] = self._atlas.add_page(page), scale
        return self._known[image]


def read(atlas: PackedAtlas, file: Path, text: str) -> None:
    rules, pages = list(_rules(file, text)), _Pages(atlas, file)
    # The frames come first, and one of them may have a name that begins like an animation's.
    count = max((place + 1 for place, rule in enumerate(rules) if not rule.name.startswith(_PLAY)), default=0)
    by_place = atlas.add_frames_by_place(_frame(rule.name, rule.style, pages) for rule in rules[:count])

    def shown(name: str, style: Fields) -> int:
        frame = _frame(name, style, pages)
        return next(by_place[frame.place]) if frame.place in by_place else atlas.add_frame(frame)

    atlas.other_frames = "unplayed"
    for rule in rules[count:]:
        if not rule.stops and (frame := _frame(rule.name, rule.style, pages)).place not in by_place:
            by_place[frame.place] = repeat(atlas.add_frame(frame))
            continue
        styles = [style for _, style in rule.stops] or [rule.style]
        durations, loops = _timing(rule)
        steps = map(PackedStep, (shown(rule.name, style) for style in styles), durations)
        atlas.add_sequence(PackedSequence(key=rule.name.removeprefix(_PLAY), steps=tuple(steps), loops=loops))


def _rules(file: Path, text: str) -> Iterator[_Rule]:
    """A rule's keyframes follow it, and are added to it after it has been yielded."""
    shared: dict[str, str] = {}
    rule = None
    for number, line in enumerate(text.split("\n"), 1):
        label = f"{file}: line {number}"
        if found := _RULE.fullmatch(line):
            if not found[1]:
                shared = {key: value for key, value in _declarations(found[2]) if key in _PAGE_KEYS}
                continue
            style = Fields(label, shared | dict(_declarations(found[2])))
            rule = _Rule(name=_unescaped(found[1]), style=style, stops=[])
            yield rule
        elif rule and (found := _STOP.fullmatch(line)):
            style = Fields(label, shared | dict(_declarations(found[2])))
            rule.stops.append((style.reals("the percentage", [found[1]])[0] / 100, style))


def _declarations(text: str) -> Iterator[tuple[str, str]]:
    at = 0
    while found := _DECLARATION.match(text, at):
        yield found[1], found[2]
        at = found.end()


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda found: chr(int(found[1], 16)) if found[1] else found[2], text)


def _lengths(style: Fields, key: str, count: int) -> list[float]:
    return style.reals(key, style.text(key).replace("px", "").split(), count)


def _frame(name: str, style: Fields, pages: _Pages) -> PackedFrame:
    page, scale = pages.of(style)
    counts = {"background-position": 2, "width": 1, "height": 1, "padding": 4}
    x, y, w, h, top, right, bottom, left = (
        round(length * scale) for key, count in counts.items() for length in _lengths(style, key, count)
    )
    piece = PackedPiece(rectangle=Rect(-x, -y, w, h), offset=(left, top))
    return PackedFrame(name=name, page=page, size=Size(left + w + right, top + h + bottom), pieces=(piece,))


def _timing(rule: _Rule) -> tuple[list[float | None], bool]:
    """Each step's duration, and whether they loop."""
    if not rule.stops:
        return [None], True
    words = rule.style.text("animation").split()
    (total,) = rule.style.reals("animation", [word.removesuffix("ms") for word in words[-3:-2]], 1)
    starts = pairwise([*(start for start, _ in rule.stops), 1])
    tolerance = total * _STOP_PRECISION
    return [likely_duration((end - start) * total, tolerance) for start, end in starts], "infinite" in words
