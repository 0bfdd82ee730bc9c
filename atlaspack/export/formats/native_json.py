"""The native format as JSON, one frame or piece a line."""

import json
from collections.abc import Iterable
from json.encoder import encode_basestring as quoted

from atlaspack.export.base import PNG_OR_WEBP, Export, Format, Target, native_version
from atlaspack.export.json_text import Verbatim
from atlaspack.export.textures import ANY_TEXTURE
from atlaspack.records import (
    FEATURES,
    Atlas,
    Frame,
    Marks,
    Page,
    PlacedPiece,
    Sequence,
    Step,
    Texture,
    Tileset,
)

_BOOLEANS = ("false", "true")


def to_json(atlas: Atlas) -> str:
    tilesets = f'  "tilesets": [{_lines(map(_tileset, atlas.tilesets))}],\n' if atlas.tilesets else ""
    return (
        f'{{\n  "format": "atlaspack", "version": {native_version(atlas)}, '
        f'"scale": {atlas.scale}, "premultiplied": {_BOOLEANS[atlas.premultiplied]},\n'
        f'  "images": [{_lines(_image(*row) for row in enumerate(atlas.pages))}],\n'
        f"{tilesets}"
        f'  "frames": {{{_lines(map(_frame, atlas.frames.values()))}}},\n'
        f'  "sequences": [{_lines(map(_sequence, atlas.sequences))}]\n}}\n'
    )


def embedded(atlas: Atlas) -> dict[str, object]:
    """The member of another JSON format that its engine ignores, and that the JavaScript runtime reads."""
    return {"atlaspack": Verbatim(to_json(atlas))}


def _lines(rows: Iterable[str], indent: str = "  ") -> str:
    return f"\n{indent}  " + f",\n{indent}  ".join(rows) + f"\n{indent}"


def _image(index: int, page: Page) -> str:
    text = f'"id": {index}, "file": {quoted(page.file)}, "w": {page.size.w}, "h": {page.size.h}'
    if page.companions:
        files = ", ".join(f"{quoted(suffix)}: {quoted(file)}" for suffix, file in page.companions.items())
        text += f', "companions": {{{files}}}'
    if page.textures:
        text += f', "textures": {_textures(page.textures)}'
    if page.companion_textures:
        lists = ", ".join(
            f"{quoted(suffix)}: {_textures(own)}" for suffix, own in page.companion_textures.items()
        )
        text += f', "companion_textures": {{{lists}}}'
    return f"{{{text}}}"


def _textures(textures: Iterable[Texture]) -> str:
    rows = (f'{{"encoding": "{texture.encoding}", "file": {quoted(texture.file)}}}' for texture in textures)
    return f"[{', '.join(rows)}]"


def _tileset(tileset: Tileset) -> str:
    grid, names = tileset.grid, list(map(quoted, tileset.frames))
    rows = (", ".join(names[start : start + grid.columns]) for start in range(0, len(names), grid.columns))
    return (
        f'{{"name": {quoted(tileset.name)}, "image": {tileset.image}, '
        f'"tile": {{"w": {grid.tile.w}, "h": {grid.tile.h}}}, "columns": {grid.columns}, '
        f'"margin": {grid.margin}, "spacing": {grid.spacing}, "frames": [{_lines(rows, "    ")}]}}'
    )


def _frame(frame: Frame) -> str:
    head = f'{quoted(frame.name)}: {{"image": {frame.image}'
    rest = f'"size": {{"w": {frame.size.w}, "h": {frame.size.h}}}, {_marks(frame.marks)}'
    if len(frame.pieces) == 1:
        return f"{head}, {_piece(frame.pieces[0])}, {rest}}}"
    pieces = ",".join([f"\n      {{{_piece(piece)}}}" for piece in frame.pieces])
    return f'{head}, {rest}, "pieces": [{pieces}]}}'


def _piece(piece: PlacedPiece) -> str:
    x, y, w, h = piece.rectangle
    left, top = piece.offset
    return (
        f'"rectangle": {{"x": {x}, "y": {y}, "w": {w}, "h": {h}}}, "rotated": {_BOOLEANS[piece.rotated]}, '
        f'"flipped": {_BOOLEANS[piece.flipped]}, "offset": {{"x": {left}, "y": {top}}}'
    )


def _marks(marks: Marks) -> str:
    x, y = marks.anchor or (0, 0)
    points = ", ".join([f'{quoted(name)}: {{"x": {p.x}, "y": {p.y}}}' for name, p in marks.points.items()])
    text = f'"anchor": {{"x": {x}, "y": {y}}}, "points": {{{points}}}'
    if marks.nine_slice:
        sides = ", ".join(f'"{side}": {inset}' for side, inset in marks.nine_slice._asdict().items())
        text += f', "nine_slice": {{{sides}}}'
    if marks.boxes:
        boxes = ", ".join(
            f'{quoted(name)}: {{"x": {box.x}, "y": {box.y}, "w": {box.w}, "h": {box.h}}}'
            for name, box in marks.boxes.items()
        )
        text += f', "boxes": {{{boxes}}}'
    if marks.outline:
        vertices = ", ".join(f'{{"x": {x}, "y": {y}}}' for x, y in marks.outline)
        text += f', "outline": [{vertices}]'
    return text


def _sequence(sequence: Sequence) -> str:
    data = f'"data": {json.dumps(dict(sequence.data), ensure_ascii=False)}, ' if sequence.data else ""
    return (
        f'{{"set": {quoted(sequence.set)}, "animation": {quoted(sequence.animation)}, '
        f'"orientation": {quoted(sequence.orientation)}, '
        f'"next": {"null" if sequence.next is None else quoted(sequence.next)}, '
        f'{data}"frames": [{_lines(map(_step, sequence.steps), "    ")}]}}'
    )


def _step(step: Step) -> str:
    events = f', "events": [{", ".join(map(quoted, step.events))}]' if step.events else ""
    return f'{{"frame": {quoted(step.frame)}, "duration": {step.duration}{events}}}'


def _write(atlas: Atlas, target: Target) -> Export:
    return Export({target.file(): to_json(atlas)})


JSON = Format(
    extension=".json",
    write=_write,
    premultiplied=True,
    image_formats=PNG_OR_WEBP,
    carries=frozenset(FEATURES),
    rotation=True,
    flips=True,
    always_anchors=True,
    pieces=True,
    textures=ANY_TEXTURE,
)
