"""A Godot 4 scene for each animated set. Its root plays the SpriteFrames with atlas_sprite_2d.gd."""

from collections.abc import Iterator
from pathlib import Path

from atlaspack.export.animated_sets import AnimatedSet, anchor_of, animated_sets
from atlaspack.export.base import Export, SharedFile, Target, animation_keys, distinct_names, text_of
from atlaspack.export.formats.godot.resources import quoted, vector
from atlaspack.export.formats.godot.sprite_frames import GODOT, write_resources
from atlaspack.export.textures import with_texture_as_pages
from atlaspack.records import Atlas, Frame
from atlaspack.util.geometry import Point, tidy_number

_NOT_IN_NODE_NAMES = str.maketrans(dict.fromkeys('.:@/"%', "_"))
_BLEND_PREMULTIPLIED = 4


def _write(atlas: Atlas, target: Target) -> Export:
    export = write_resources(atlas, target, is_lit=True)
    keys = {sequence.key: key for key, sequence in animation_keys(atlas.sequences).items()}
    atlas, scenes = with_texture_as_pages(atlas), {}
    for one in animated_sets(atlas):
        scenes[one.file(target, ".tscn")] = text_of(_scene(atlas, one, keys[one.sequences[0].key], target))
    return export._replace(files=export.files | scenes)


def _scene(atlas: Atlas, one: AnimatedSet, animation: str, target: Target) -> Iterator[str]:
    """The script does not run in the editor, so the nodes are written as they are on the first frame."""
    frame = atlas.frames[one.sequences[0].steps[0].frame]
    anchor = anchor_of(frame)
    yield "[gd_scene format=3]\n"
    yield f'[ext_resource type="Script" path={quoted(target.shared_file)} id="script"]'
    yield f'[ext_resource type="SpriteFrames" path={quoted(target.file())} id="frames"]'
    if atlas.premultiplied:
        yield '\n[sub_resource type="CanvasItemMaterial" id="material"]'
        yield f"blend_mode = {_BLEND_PREMULTIPLIED}"
    for number, name in enumerate(one.boxes):
        _, _, w, h = frame.marks.boxes.get(name, (0, 0, 1, 1))
        yield f'\n[sub_resource type="RectangleShape2D" id="box_{number}"]'
        yield f"size = Vector2({w}, {h})"
    yield _node(_node_name(one.word or atlas.name), "AnimatedSprite2D")
    if atlas.premultiplied:
        yield 'material = SubResource("material")'
    if atlas.scale != 1:  # so that every scale's scene has the same size in the game
        yield f"scale = {vector(Point(1 / atlas.scale, 1 / atlas.scale))}"
    yield 'sprite_frames = ExtResource("frames")'
    yield f"animation = &{quoted(animation)}"
    yield "centered = false"
    yield f"offset = {_from_anchor(Point(0, 0), anchor)}"
    yield 'script = ExtResource("script")'
    yield from _boxes(one, frame)
    yield from _points(one, frame)


def _boxes(one: AnimatedSet, frame: Frame) -> Iterator[str]:
    if one.boxes:
        yield _node("Boxes", "Node2D", ".")
    for number, (name, node) in enumerate(distinct_names(one.boxes, _node_name, "boxes").items()):
        yield _node(node, "Area2D", "Boxes")
        yield f"metadata/atlas_box = {quoted(name)}"
        yield _node("Shape", "CollisionShape2D", f"Boxes/{node}")
        yield f'shape = SubResource("box_{number}")'
        if box := frame.marks.boxes.get(name):
            yield f"position = {_from_anchor(Point(box.x + box.w / 2, box.y + box.h / 2), anchor_of(frame))}"
        else:
            yield "disabled = true"


def _points(one: AnimatedSet, frame: Frame) -> Iterator[str]:
    if one.points:
        yield _node("Points", "Node2D", ".")
    for name, node in distinct_names(one.points, _node_name, "points").items():
        yield _node(node, "Marker2D", "Points")
        point = frame.marks.points.get(name)
        yield f"position = {_from_anchor(point, anchor_of(frame))}" if point else "visible = false"
        yield f"metadata/atlas_point = {quoted(name)}"


def _node(name: str, kind: str, parent: str = "") -> str:
    return f'\n[node name={quoted(name)} type="{kind}"{f" parent={quoted(parent)}" if parent else ""}]'


def _node_name(name: str) -> str:
    return name.translate(_NOT_IN_NODE_NAMES)


def _from_anchor(point: Point, anchor: Point) -> str:
    return vector(Point(tidy_number(point.x - anchor.x), tidy_number(point.y - anchor.y)))


GODOT_SCENE = GODOT._replace(
    write=_write,
    project_file="project.godot",
    outside_project="keep their script beside them, and Godot allows only one copy of it",
    # Godot refuses a second script with the same class_name.
    shared_file=SharedFile(source=Path(__file__).with_name("atlas_sprite_2d.gd"), folder="addons/atlaspack"),
)
