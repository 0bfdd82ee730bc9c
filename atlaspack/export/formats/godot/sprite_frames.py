"""A Godot 4 SpriteFrames resource. A frame that no AtlasTexture can show is a MeshTexture."""

import struct
from collections.abc import Collection, Iterable, Iterator, Mapping

from atlaspack.export.animated_sets import colliding_boxes, next_sequences
from atlaspack.export.base import (
    PNG_OR_WEBP,
    Export,
    Format,
    Target,
    animation_keys,
    frame_rate,
    is_trimmed,
    loops,
    text_of,
)
from atlaspack.export.formats.godot.resources import (
    GODOT_TEXTURES,
    atlas_metadata,
    page_texture,
    quoted,
    vector,
)
from atlaspack.export.formats.godot.tileset import is_edited_tile_set, tile_set_files
from atlaspack.export.mesh import mesh_of, uv_fractions
from atlaspack.records import FEATURES, Atlas, DataValue, Frame, Sequence
from atlaspack.util.geometry import Size

# The bits of Mesh.ArrayFormat for vertices, UVs, indices, vertices in 2D, and the layout of Godot 4.2.
_SURFACE_FORMAT = 1 | 1 << 4 | 1 << 12 | 1 << 25 | 1 << 35
_PRIMITIVE_TRIANGLES = 3


def write_resources(atlas: Atlas, target: Target, is_lit: bool = False) -> Export:
    """Only a 2D node can draw frames that have a normal map."""
    return Export({target.file(): text_of(_document(atlas, is_lit)), **tile_set_files(atlas, target)})


def _document(atlas: Atlas, is_lit: bool) -> Iterator[str]:
    yield '[gd_resource type="SpriteFrames" format=3]\n'
    pages = [page_texture(page, number, is_lit) for number, page in enumerate(atlas.pages)]
    yield from (line for page in pages for line in page.files)
    yield from (line for page in pages for line in page.sections)
    textures = {}
    for index, frame in enumerate(atlas.frames.values()):
        textures[frame.name] = f'SubResource("frame_{index}")'
        page = pages[frame.image].reference
        if len(frame.pieces) > 1 or frame.only_piece.rotated or frame.only_piece.flipped:
            yield from _mesh_texture(frame, index, page, atlas.pages[frame.image].size)
        else:
            yield from _atlas_texture(frame, index, page)
        yield from _marks(frame)
    sequences = animation_keys(atlas.sequences)
    animations = (_animation(*keyed, textures) for keyed in sequences.items())
    yield "\n[resource]"
    yield f"animations = [{_rows(animations)}]"
    # SpriteFrames knows frames by number only. This finds them by name, those that nothing plays too.
    yield f"metadata/frames = {{{_rows(f'{quoted(name)}: {found}' for name, found in textures.items())}}}"
    yield from atlas_metadata(atlas)
    for name, describe in (("events", _events), ("data", _data)):
        if rows := [
            f"{quoted(key)}: {{{text}}}" for key, one in sequences.items() if (text := describe(one))
        ]:
            yield f"metadata/{name} = {{{_rows(rows)}}}"
    if following := next_sequences(atlas.sequences):
        keys = {sequence: quoted(key) for key, sequence in sequences.items()}
        yield f"metadata/next = {{{_rows(f'{keys[one]}: {keys[then]}' for one, then in following.items())}}}"


def _atlas_texture(frame: Frame, index: int, page: str) -> Iterator[str]:
    x, y, w, h = frame.only_piece.rectangle
    yield f'\n[sub_resource type="AtlasTexture" id="frame_{index}"]'
    yield f"resource_name = {quoted(frame.name)}"
    yield f"atlas = {page}"
    yield f"region = Rect2({x}, {y}, {w}, {h})"
    if is_trimmed(frame):
        # The margin's size is all that was cut away, on both sides together.
        left, top = frame.only_piece.offset
        yield f"margin = Rect2({left}, {top}, {frame.size.w - w}, {frame.size.h - h})"
        # Fix Alpha Border can give the transparent pixels around the region a neighbouring frame's colour.
        yield "filter_clip = true"


def _mesh_texture(frame: Frame, index: int, page: str, page_size: Size) -> Iterator[str]:
    mesh, (w, h) = mesh_of(frame), frame.size
    surface = [
        f'"aabb": AABB(0, 0, 0, {w}, {h}, 0)',
        f'"attribute_data": {_packed("f", uv_fractions(mesh, page_size))}',
        f'"format": {_SURFACE_FORMAT}',
        f'"index_count": {len(mesh.triangles)}',
        f'"index_data": {_packed("H", mesh.triangles)}',
        f'"primitive": {_PRIMITIVE_TRIANGLES}',
        f'"vertex_count": {len(mesh.vertices) // 2}',
        f'"vertex_data": {_packed("f", mesh.vertices)}',
    ]
    yield f'\n[sub_resource type="ArrayMesh" id="mesh_{index}"]'
    yield f"_surfaces = [{{{_rows(surface)}}}]"
    yield f'\n[sub_resource type="MeshTexture" id="frame_{index}"]'
    yield f"resource_name = {quoted(frame.name)}"
    yield f'mesh = SubResource("mesh_{index}")'
    yield f"base_texture = {page}"
    yield f"image_size = Vector2({w}, {h})"


def _packed(code: str, numbers: Collection[float]) -> str:
    return f"PackedByteArray({', '.join(map(str, struct.pack(f'<{len(numbers)}{code}', *numbers)))})"


def _marks(frame: Frame) -> Iterator[str]:
    if frame.marks.anchor:
        yield f"metadata/anchor = {vector(frame.marks.anchor)}"
    if frame.marks.points:
        points = ", ".join(f"{quoted(name)}: {vector(point)}" for name, point in frame.marks.points.items())
        yield f"metadata/points = {{{points}}}"
    if boxes := colliding_boxes(frame.marks).items():
        rectangles = ", ".join(f"{quoted(name)}: Rect2({x}, {y}, {w}, {h})" for name, (x, y, w, h) in boxes)
        yield f"metadata/boxes = {{{rectangles}}}"
    if frame.marks.outline:
        numbers = ", ".join(f"{x}, {y}" for x, y in frame.marks.outline)
        yield f"metadata/outline = PackedVector2Array({numbers})"


def _events(sequence: Sequence) -> str:
    """By frame number, as AnimatedSprite2D counts them."""
    steps = enumerate(sequence.steps)
    return ", ".join(f"{n}: [{', '.join(map(quoted, step.events))}]" for n, step in steps if step.events)


def _data(sequence: Sequence) -> str:
    def written(value: DataValue) -> str:
        return quoted(value) if isinstance(value, str) else str(value).lower()

    return ", ".join(f"{quoted(name)}: {written(value)}" for name, value in sequence.data)


def _animation(key: str, sequence: Sequence, textures: Mapping[str, str]) -> str:
    speed = frame_rate(sequence)
    # A frame lasts duration / speed seconds.
    steps = _rows(
        f'{{"texture": {textures[step.frame]}, "duration": {round(step.duration * speed / 1000, 4)}}}'
        for step in sequence.steps
    )
    loop = str(loops(sequence)).lower()
    return f'{{"name": &{quoted(key)}, "loop": {loop}, "speed": {speed}, "frames": [{steps}]}}'


def _rows(rows: Iterable[str]) -> str:
    return "\n" + ",\n".join(rows) + "\n"


GODOT = Format(
    extension=".tres",
    write=write_resources,
    needs_bleed="never",  # Fix Alpha Border is on when it imports a page
    premultiplied=True,
    image_formats=PNG_OR_WEBP,
    pattern="metadata/premultiplied = ",
    carries=frozenset(FEATURES) - {"nine-slices", "content boxes"},
    editor="Godot",
    is_edit_of=is_edited_tile_set,
    rotation=True,
    flips=True,
    pieces=True,
    textures=GODOT_TEXTURES,
)
