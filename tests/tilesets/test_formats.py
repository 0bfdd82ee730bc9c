"""What the formats carry of tiles and nine-slices, and what `unpack` makes of a tileset."""

import json
import os
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

from tests.support import Packed, noise, save, visible
from tests.tilesets.art import (
    assert_tiles,
    opened,
    read_native,
    read_style_box,
    read_tsx,
    rule,
    sheet_of,
    some_tiles,
)

TILES = some_tiles(7)
ART = {"tiles/grass.png": sheet_of(TILES, 4), "hero.png": noise(5, 5)}
BOXES = "boxes.solid = [[0, 4, 8, 4], [], [], [], [], [], []]"
POINTS = "points.top = [[], [1, 2], [], [], [], [3, 4], []]\nanchor = [4, 8]"
RULES = rule(
    "tiles/grass.png",
    "8, count = 7",
    BOXES
    + """
    points.'"a" <b>' = [2, 3]
    [[sequences]]
    set = "tiles/grass"
    animation = "water"
    frames = ["tiles/grass.png#5", "tiles/grass.png#6", "tiles/grass.png#0"]
    duration = [100, 50.4, 200]
    [[sequences]]
    animation = "mixed"
    frames = ["tiles/grass.png#2", "hero.png"]
    [[sequences]]
    animation = "lone"
    frames = "tiles/grass.png#3"
    """,
)


def test_tiled_gets_the_shapes_and_the_animations_of_tiles(pack):
    outline = '[[sequences]]\nset = "tiles/grass"\nanimation = "4"\noutline = 4'
    pack(ART, "-f json -f tiled", RULES + outline)
    tiles = {
        int(tile.get("id")): tile for tile in ElementTree.parse("out/atlas.tiles-grass.tsx").iter("tile")
    }
    box, point = tiles[0].iterfind("objectgroup/object")
    assert box.attrib == {"id": "1", "name": "solid", "x": "0", "y": "4", "width": "8", "height": "4"}
    assert (point.attrib, point[0].tag) == ({"id": "2", "name": '"a" <b>', "x": "2", "y": "3"}, "point")
    assert sorted(tiles[4].find(".//polygon").get("points").split()) == ["1,1", "1,2", "2,1", "2,2"]
    played = {
        number: [(int(frame.get("tileid")), int(frame.get("duration"))) for frame in tile.iter("frame")]
        for number, tile in tiles.items()
        if tile.find("animation") is not None
    }
    assert played == {5: [(5, 100), (6, 50), (0, 200)]}


def test_the_notes_say_what_no_format_describes(cli):
    save("art", ART | {"atlaspack.toml": rule("tiles/*")})

    def notes(flags):
        return json.loads(cli(f"build art -o out --json --strict {flags}").out)["notes"]

    assert notes("-f pixi") == ["the pixi format leaves out the grids of tilesets"]
    assert notes("-f pixi -f tiled") == []
    assert notes("-f tiled") == [
        "only tilesets are described; for any other frames, add a format such as -f json"
    ]


def test_plain_ground_is_not_taken_for_a_key_colour(pack):
    def note_for(ground):
        tiles = [Image.new("RGBA", (16, 16), ground) for _ in range(40)]
        for number, tile in enumerate(tiles):
            tile.paste(noise(6, 6, number), (5, 5))
        return "--color-key" in pack({"a.png": sheet_of(tiles, 8)}, "", rule("a.png", 16)).out

    assert (note_for("#ecdb8e"), note_for("#ff00ff")) == (False, True)


def test_each_nine_slice_is_a_style_box(cli, pack):
    panel, button = noise(12, 10, margins=(1, 0, 0, 2)), noise(9, 8)
    patch = button.crop((-1, -1, 10, 9))
    for x, y in (3, 0), (4, 0), (0, 4), (2, 9), (10, 2), (10, 3):
        patch.putpixel((x, y), (0, 0, 0, 255))
    files = {"ui/panel.png": panel, "ui/button.9.png": patch, "hero.png": noise(30, 3)}
    rules = '[[files]]\nmatch = "ui/panel.png"\nnine_slice = [1, 2, 3, 4]'
    assert "nine-slices" in pack(files, "-f json -f godot", rules).out
    assert not list(Path("out").glob("*stylebox*"))

    flags = "-f json -f godot-stylebox -f godot --rotate --flip --scale 1 --scale 2 --scale-filter nearest"
    assert "note" not in pack(None, flags).out
    picture, *margins = read_style_box("out/atlas.ui-panel.stylebox.tres")
    assert (visible(picture), *margins) == (visible(panel), [1, 2, 3, 4], [-1] * 4)
    picture, *margins = read_style_box("out/atlas.ui-button.stylebox.tres")
    assert (visible(picture), *margins) == (visible(button), [2, 3, 5, 4], [1, 1, 7, 5])
    assert read_style_box("out/atlas@2x.ui-button.stylebox.tres")[1:] == ([4, 6, 10, 8], [2, 2, 14, 10])
    assert Path("out/atlas.tres").exists()

    os.remove("art/ui/button.9.png")
    pack(None, f"{flags} --strip-extension")
    assert sorted(path.name for path in Path("out").glob("atlas.*stylebox*")) == [
        "atlas.ui-panel.stylebox.tres"
    ]


def test_two_style_boxes_with_one_file_name_are_refused(refused):
    files = {"ui/a.png": noise(5, 5), "ui-A.png": noise(6, 6)}
    said = refused(files, "-f godot-stylebox", '[[files]]\nmatch = "**"\nnine_slice = [1, 1, 1, 1]')
    assert "ui/a.png and ui-A.png would both be atlas.ui-A.stylebox.tres" in said


@pytest.mark.parametrize("extension", ["json", "xml"])
def test_a_native_atlas_unpacks_to_the_sheet_and_its_rules(cli, pack, extension):
    normals = sheet_of(TILES[::-1], 4)
    before = pack(
        ART | {"tiles/grass_n.png": normals}, "-f json -f xml --companion _n", RULES.replace(BOXES, POINTS)
    )
    cli(f"unpack out/atlas.{extension} -o back")
    assert sorted(os.listdir("back/tiles")) == ["grass.png", "grass_n.png"]
    assert visible(opened("back/tiles/grass.png")) == visible(ART["tiles/grass.png"])
    cli("build back -o again --strict")
    assert Packed("again/atlas.json").data == before.data
    assert_tiles(read_native(Packed("again/atlas.json"), "tiles/grass", "_n"), TILES[::-1])


def test_a_tiled_tileset_unpacks_to_the_sheet_and_its_animations(cli, pack):
    pack(ART, "-f json -f tiled --extrude 2", RULES)
    assert "collision shapes" in "".join(cli("unpack out/atlas.tiles-grass.tsx -o back"))
    assert visible(opened("back/tiles/grass.png")) == visible(ART["tiles/grass.png"])
    cli("build back -o again -f json -f tiled --strict")
    assert_tiles(read_tsx("again/atlas.tiles-grass.tsx"), TILES)
    assert Packed("again/atlas.json").durations("tiles/grass", "animation5", "Default") == [100, 50, 200]


@pytest.mark.parametrize(
    "damage", [{"columns": 0}, {"columns": 10**6}, {"frames": []}, {"frames": ["hero.png"]}]
)
def test_the_tiles_of_a_damaged_tileset_unpack_as_frames(cli, pack, damage):
    data = pack(ART, "", RULES).data
    data["tilesets"][0] |= damage
    Path("out/atlas.json").write_text(json.dumps(data))
    assert "left out: the grid of the tileset" in "".join(cli("unpack out/atlas.json -o back"))
    assert visible(opened("back/tiles/grass.png#6.png")) == visible(TILES[6])


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('<tileset><tile id="0"><image source="a.png"/></tile></tileset>', "a collection of image files"),
        ('<tileset tilewidth="0" tileheight="1"><image source="a.png"/></tileset>', "is damaged"),
        ('<tileset tilewidth="9" tileheight="1"><image source="a.png"/></tileset>', "holds 0 tiles"),
        ('<tileset tilewidth="1"><image source="a.png"/></tileset>', "has no 'tileheight'"),
        ('<tileset name="../a" tilewidth="4" tileheight="4"><image source="a.png"/></tileset>', "leads out"),
    ],
)
def test_a_tiled_file_that_cannot_be_unpacked(cli, text, said):
    save(".", {"a.tsx": text, "a.png": noise(4, 4)})
    assert said in cli("unpack a.tsx -o back", code=2).err
    assert not os.path.exists("back")


def test_tiles_for_tiled_are_bled_since_any_engine_may_draw_the_map(cli):
    tile = Image.new("RGBA", (4, 4))
    tile.putpixel((1, 1), (255, 255, 255, 255))
    save("art", {"a.png": tile, "atlaspack.toml": rule("a.png", "4")})
    cli("build art -o out -f tiled")
    (drawn,) = read_tsx("out/atlas.a.tsx")
    assert drawn.getpixel((2, 2)) == (255, 255, 255, 0)
