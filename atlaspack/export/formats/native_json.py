"""The native format as JSON, one frame a line."""

from collections.abc import Iterable
from json.encoder import encode_basestring as quoted

from atlaspack.export.base import Export, Format, Target
from atlaspack.records import FEATURES, Atlas, Frame, Page, Sequence

_BOOLEANS = ("false", "true")


def to_json(atlas: Atlas) -> str:
    return (
        '{\n  "format": "atlaspack", "version": 1, '
        f'"scale": {atlas.scale}, "premultiplied": {_BOOLEANS[atlas.premultiplied]},\n'
        f'  "images": [{_lines(_image(*row) for row in enumerate(atlas.pages))}],\n'
        f'  "frames": {{{_lines(map(_frame, atlas.frames.values()))}}},\n'
        f'  "sequences": [{_lines(map(_sequence, atlas.sequences))}]\n}}\n'
    )


def _lines(rows: Iterable[str], indent: str = "  ") -> str:
    return f"\n{indent}  " + f",\n{indent}  ".join(rows) + f"\n{indent}"


def _image(index: int, page: Page) -> str:
    text = f'"id": {index}, "file": {quoted(page.file)}, "w": {page.size.w}, "h": {page.size.h}'
    if page.companions:
        files = ", ".join(f"{quoted(suffix)}: {quoted(file)}" for suffix, file in page.companions.items())
        text += f', "companions": {{{files}}}'
    return f"{{{text}}}"


def _frame(frame: Frame) -> str:
    name, image, (x, y, w, h), rotated, flipped, offset, size, anchor, named_points, insets = frame
    anchor_x, anchor_y = anchor or (0, 0)
    points = ", ".join([f'{quoted(key)}: {{"x": {p.x}, "y": {p.y}}}' for key, p in named_points.items()])
    nine_slice = ""
    if insets:
        sides = ", ".join(f'"{side}": {inset}' for side, inset in insets._asdict().items())
        nine_slice = f', "nine_slice": {{{sides}}}'
    return (
        f'{quoted(name)}: {{"image": {image}, "rectangle": {{"x": {x}, "y": {y}, "w": {w}, "h": {h}}}, '
        f'"rotated": {_BOOLEANS[rotated]}, "flipped": {_BOOLEANS[flipped]}, '
        f'"offset": {{"x": {offset[0]}, "y": {offset[1]}}}, "size": {{"w": {size[0]}, "h": {size[1]}}}, '
        f'"anchor": {{"x": {anchor_x}, "y": {anchor_y}}}, "points": {{{points}}}{nine_slice}}}'
    )


def _sequence(sequence: Sequence) -> str:
    steps = [f'{{"frame": {quoted(frame)}, "duration": {duration}}}' for frame, duration in sequence.steps]
    return (
        f'{{"set": {quoted(sequence.set)}, "animation": {quoted(sequence.animation)}, '
        f'"orientation": {quoted(sequence.orientation)}, '
        f'"next": {"null" if sequence.next is None else quoted(sequence.next)}, '
        f'"frames": [{_lines(steps, "    ")}]}}'
    )


def _write(atlas: Atlas, target: Target) -> Export:
    return Export({target.file(): to_json(atlas)})


FORMAT = Format(".json", _write, frozenset(FEATURES), turns=True, flips=True, always_anchors=True)
