"""Small atlases in the formats of other tools, and reading what unpack made of them."""

import json
import plistlib
from pathlib import Path

from PIL import Image

from tests.support import Packed, noise, snapshot, visible

PAGE = noise(8, 6)
WHOLE_PAGE = {"frame": {"x": 0, "y": 0, "w": 8, "h": 6}}


def sheet(frames, image="old.png", **meta):
    """TexturePacker's JSON hash, from entries by name or from bare names."""
    entries = frames if isinstance(frames, dict) else dict.fromkeys(frames, WHOLE_PAGE)
    return json.dumps({"frames": entries, "meta": {"image": image, **meta}})


def pictures(folder):
    names = [name for name in snapshot(folder) if not name.endswith(".toml")]
    return {name: visible(Image.open(Path(folder, name))) for name in names}


def rebuilt(cli, folder, flags=""):
    cli(f"build {folder} -o rebuilt {flags}")
    return Packed("rebuilt/atlas.json")


# In each of these files, the frame "a" is ART. Its 5x3 visible pixels lie at 1, 2 on the page.
KEPT = noise(5, 3)
ART = noise(5, 3, margins=(2, 1, 5, 6))


def page_with(degrees_clockwise):
    page = noise(9, 9)
    page.paste(KEPT.rotate(-degrees_clockwise, expand=True), (1, 2))
    return page


def _plist(entry, fmt=plistlib.FMT_XML, **metadata):
    return plistlib.dumps({"frames": {"a": entry}, "metadata": metadata}, fmt=fmt)


def _spine(rotate):
    return f"old.png\nsize:9,9\nfilter:Linear,Linear\na\nbounds:1,2,5,3\noffsets:2,6,12,10\nrotate:{rotate}\n"


_COCOS_3 = {
    "aliases": [],
    "spriteOffset": "{-1.5,2.5}",
    "spriteSize": "{5,3}",
    "spriteSourceSize": "{12,10}",
    "textureRect": "{{1,2},{5,3}}",
    "textureRotated": True,
}
_COCOS_2 = {"frame": "{{1, 2}, {5, 3}}", "offset": "{-1, 2}", "rotated": True, "sourceSize": "{12, 10}"}
_COCOS_0 = {"x": 1, "y": 2, "width": 5, "height": 3, "offsetX": -1.5, "offsetY": 2.5}
_SPARROW = """<?xml version="1.0" encoding="UTF-8"?>
<!-- Made by another tool -->
<TextureAtlas imagePath="old.png">
  <SubTexture name="a" x="1" y="2" width="3" height="5" rotated="true"
    frameX="-2" frameY="-1" frameWidth="12" frameHeight="10" pivotX="6.5" pivotY="10"/>
</TextureAtlas>"""
_OLD_LIBGDX = """
old.png
format: RGBA8888
filter: Nearest,Nearest
repeat: none
a
  rotate: true
  xy: 1, 2
  size: 5, 3
  split: 1, 2, 3, 4
  pad: 0, 0, 0, 0
  orig: 12, 10
  offset: 2, 6
  index: -1
""".replace("\n", "\r\n")
_GODOT = """[gd_resource type="SpriteFrames" load_steps=3 format=3 uid="uid://b"]

[ext_resource type="Texture2D" uid="uid://c" path="res://art/old.png" id="1_x"]

[sub_resource type="AtlasTexture" id="AtlasTexture_y"]
resource_name = "a"
atlas = ExtResource("1_x")
region = Rect2(1, 2, 5, 3)
margin = Rect2(2, 1, 7, 7)
metadata/tags = Array[String](["one"])

[resource]
animations = [{
"frames": [{
"duration": 2.0,
"texture": SubResource("AtlasTexture_y")
}],
"loop": false,
"name": &"idle",
"speed": 5.0
}]
"""
_PADDED = {
    "frame": {"x": 0, "y": 1, "w": 7, "h": 5},
    "trimmed": True,
    "spriteSourceSize": {"x": 2, "y": 1, "w": 5, "h": 3},
    "sourceSize": {"w": 12, "h": 10},
    "duration": 100,
}
_POLYGON = {
    "frame": {"x": 1, "y": 2, "w": 5, "h": 3},
    "rotated": True,
    "sourceSize": {"w": 12, "h": 10},
    "vertices": [[2, 1], [7, 1], [7, 4], [2, 4]],
    "verticesUV": [[4, 2], [4, 7], [1, 7], [1, 2]],
    "triangles": [[0, 1, 2], [0, 2, 3]],
}

# The rectangle reaches beyond the page, and only the polygon in it belongs to the frame.
_UNITY = """:format=40300
:texture=old.png
:size=9x9
:pivotpoints=enabled

a;-1;-2;12;10; 0.25;0.1; 1;2;3;4; 4;7;6;2;6;2;9;7;9; 2;1;2;3;0;1;3
"""
DEFOLD = """# A comment
pages {
  name: "\\157ld\\x2epng"
  sprites {
    name: "a"
    rotated: true
    corner_offset { x: 2 y: 1 }
    frame_rect: { x: 1, y: 2, width: 3, height: 5 }
    untrimmed_size { width: 12.0 height: 10.0 }
    vertices { x: 7 y: 1 } vertices { x: 2 y: 1 } vertices { x: 2 y: 4 } vertices { x: 7 y: 4 }
    indices: [1, 2, 3] indices: 0 indices: 1 indices: 3
  }
}
"""

FOREIGN = {  # the file, and the degrees clockwise by which its page holds the frame
    "sparrow": (_SPARROW, 90),
    "libgdx, older layout": (_OLD_LIBGDX, 270),
    "spine, 0": (_spine("false"), 0),
    "spine, 90": (_spine(90), 270),
    "spine, 180": (_spine(180), 180),
    "spine, 270": (_spine(270), 90),
    "cocos 0": (_plist(_COCOS_0 | {"originalWidth": 12, "originalHeight": 10}), 0),
    "cocos 2": (_plist(_COCOS_2 | {"sourceColorRect": "{{2, 1}, {5, 3}}"}, format=2), 90),
    "cocos 3": (_plist(_COCOS_3, format=3, textureFileName="old.png"), 90),
    "cocos 3, binary": (_plist(_COCOS_3, plistlib.FMT_BINARY, format=3), 90),
    "godot": (_GODOT, 0),
    "aseprite, inner padding": (sheet({"a": _PADDED}), 0),
    "unity": (_UNITY, 0),
    "defold": (DEFOLD, 90),
    "polygon": (sheet({"a": _POLYGON}), 90),
}
