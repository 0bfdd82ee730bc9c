"""A Godot 4 SpriteFrames resource. An AtlasTexture can be neither rotated nor flipped."""

from collections.abc import Iterable, Iterator, Mapping

from atlaspack.export.base import (
    PNG_OR_WEBP,
    Export,
    Format,
    Target,
    animation_keys,
    frame_rate,
    is_trimmed,
    loops,
)
from atlaspack.records import Atlas, Frame, Sequence
from atlaspack.util.geometry import Point

_ESCAPES = {ord("\\"): "\\\\", ord('"'): '\\"'} | {code: f"\\u{code:04x}" for code in range(32)}


def _write(atlas: Atlas, target: Target) -> Export:
    return Export({target.file(): "\n".join(_document(atlas)) + "\n"})


def _document(atlas: Atlas) -> Iterator[str]:
    yield '[gd_resource type="SpriteFrames" format=3]\n'
    for index, page in enumerate(atlas.pages):
        yield f'[ext_resource type="Texture2D" path={_quoted(page.file)} id="page_{index}"]'
    textures = {}
    for index, frame in enumerate(atlas.frames.values()):
        textures[frame.name] = f'SubResource("frame_{index}")'
        yield f'\n[sub_resource type="AtlasTexture" id="frame_{index}"]'
        yield from _texture(frame)
    animations = (_animation(*keyed, textures) for keyed in animation_keys(atlas.sequences).items())
    yield "\n[resource]"
    yield f"animations = [{_rows(animations)}]"
    # SpriteFrames knows frames by number only. This finds them by name, those that nothing plays too.
    yield f"metadata/frames = {{{_rows(f'{_quoted(name)}: {found}' for name, found in textures.items())}}}"
    yield f"metadata/scale = {float(atlas.scale)}"
    yield f"metadata/premultiplied = {str(atlas.premultiplied).lower()}"


def _texture(frame: Frame) -> Iterator[str]:
    x, y, w, h = frame.only_piece.rectangle
    yield f"resource_name = {_quoted(frame.name)}"
    yield f'atlas = ExtResource("page_{frame.image}")'
    yield f"region = Rect2({x}, {y}, {w}, {h})"
    if is_trimmed(frame):
        # The margin's size is all that was cut away, on both sides together.
        left, top = frame.only_piece.offset
        yield f"margin = Rect2({left}, {top}, {frame.size.w - w}, {frame.size.h - h})"
    if frame.marks.anchor:
        yield f"metadata/anchor = {_vector(frame.marks.anchor)}"
    if frame.marks.points:
        points = ", ".join(f"{_quoted(name)}: {_vector(point)}" for name, point in frame.marks.points.items())
        yield f"metadata/points = {{{points}}}"


def _animation(key: str, sequence: Sequence, textures: Mapping[str, str]) -> str:
    speed = frame_rate(sequence)
    # A frame lasts duration / speed seconds.
    steps = _rows(
        f'{{"texture": {textures[step.frame]}, "duration": {round(step.duration * speed / 1000, 4)}}}'
        for step in sequence.steps
    )
    loop = str(loops(sequence)).lower()
    return f'{{"name": &{_quoted(key)}, "loop": {loop}, "speed": {speed}, "frames": [{steps}]}}'


def _rows(rows: Iterable[str]) -> str:
    return "\n" + ",\n".join(rows) + "\n"


def _vector(point: Point) -> str:
    return f"Vector2({point.x}, {point.y})"


def _quoted(text: str) -> str:
    return f'"{text.translate(_ESCAPES)}"'


FORMAT = Format(
    extension=".tres",
    write=_write,
    premultiplied=True,
    image_formats=PNG_OR_WEBP,
    pattern="metadata/premultiplied = ",
    carries=frozenset({"durations", "play-once", "anchors", "points"}),
    pieces=False,
)
