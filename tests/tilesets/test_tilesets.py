"""`tileset = true`: the grid, its page, and what a user's maps rely on."""

import io
import json
import os
import re
from base64 import b64decode
from pathlib import Path

import jsonschema
import pytest
from lxml import etree
from PIL import Image

from tests.support import Packed, noise, save, slow_after, snapshot, visible
from tests.tilesets.art import (
    assert_tile_set,
    assert_tiles,
    opened,
    read_native,
    read_tile_set,
    read_tsx,
    rule,
    sheet_of,
    some_tiles,
)

TILES = [*some_tiles(10), *[Image.new("RGBA", (8, 8))] * 2]
GRASS = {"tiles/grass.png": sheet_of(TILES, 4)}
HERO = {f"hero/run{n}.png": noise(9, 12, n, (1, 2, 3, 4)) for n in range(3)}
RULES = rule("tiles/*")
ALL = "-f json -f tiled -f godot"


def own_files():
    return {name: data for name, data in snapshot("out").items() if "grass" in name}


def test_a_tileset_keeps_its_cells_on_a_page_of_its_own(pack):
    packed = pack(GRASS | HERO, f"{ALL} --rotate --flip", RULES)
    assert [image["file"] for image in packed.images] == ["atlas.png", "atlas.tiles-grass.png"]
    assert packed.sizes[1] == (40, 30)
    assert_tiles(read_native(packed, "tiles/grass"), TILES)
    assert_tiles(read_tsx("out/atlas.tiles-grass.tsx"), TILES)
    assert_tile_set("out/atlas.8x8.tres", "tiles/grass", TILES, 4)
    assert [packed.played("tiles/grass", str(n), "Default") for n in range(12)] == [
        [f"tiles/grass.png#{n}"] for n in range(12)
    ]
    assert packed.data["version"] == 1


def test_both_native_formats_hold_the_grid_and_meet_their_schemas(cli, pack):
    packed = pack(GRASS | HERO, "-f json -f xml --prefix gfx/ --strip-extension", RULES)
    jsonschema.validate(packed.data, json.loads(cli("schema json").out))
    document = etree.parse("out/atlas.xml")
    etree.XMLSchema(etree.XML(cli("schema xml").out.encode())).assertValid(document)
    (tileset,) = document.iterfind("tileset")
    assert tileset.attrib == {
        "name": "tiles/grass",
        "image": "1",
        "columns": "4",
        "margin": "1",
        "spacing": "2",
    }
    assert tileset.find("tile").attrib == {"w": "8", "h": "8"}
    names = [f"gfx/tiles/grass#{n}" for n in range(12)]
    assert (
        [cell.get("frame") for cell in tileset.iterfind("cell")]
        == packed.data["tilesets"][0]["frames"]
        == names
    )


@pytest.mark.parametrize("flags", slow_after(1, ["", "--keep-layout --pieces 4 --alpha bleed --align 4"]))
def test_other_art_and_a_tileset_leave_each_other_alone(cli, pack, flags):
    flags += f" {ALL} --max-size 64"
    pack(HERO, flags, RULES)
    heroes = Path("out/atlas.png").read_bytes()
    pack(GRASS, flags)
    first, (source_id,) = own_files(), read_tile_set("out/atlas.8x8.tres")
    assert Path("out/atlas.png").read_bytes() == heroes

    more = {"tiles/dirt.png": sheet_of(TILES[:4], 2), "big1.png": noise(50, 50), "big2.png": noise(51, 51)}
    assert len(pack(more, flags).images) >= 4
    assert own_files() == first
    assert read_tile_set("out/atlas.8x8.tres")[source_id][0] == "tiles/grass"

    for name in [*more, *HERO]:
        os.remove(f"art/{name}")
    pack(None, flags)
    assert own_files() == first
    assert sorted(os.listdir("out")) == sorted(
        [*first, "atlas.json", "atlas.lock", "atlas.tres", "atlas.8x8.tres"]
    )

    os.remove("art/tiles/grass.png")
    assert "the tiled format writes nothing" in pack(HERO, flags).out
    assert sorted(os.listdir("out")) == ["atlas.json", "atlas.lock", "atlas.png", "atlas.tres"]
    cli(f"check art -o out --full {flags}")


def test_source_ids_never_change(pack):
    """Users' scenes hold them."""
    pack(GRASS | {"tiles/é.png": noise(8, 8)}, ALL, RULES)
    ids = {name: number for number, (name, _) in read_tile_set("out/atlas.8x8.tres").items()}
    assert ids == {"tiles/grass": 30451, "tiles/é": 28487}


def test_a_sheet_may_grow_down_but_not_across(cli, pack, refused):
    pack(GRASS, ALL, RULES)
    longer = [*TILES, *some_tiles(4, seed="more")]
    pack({"tiles/grass.png": sheet_of(longer, 4)}, ALL)
    assert_tiles(read_tsx("out/atlas.tiles-grass.tsx"), longer)
    said = refused({"tiles/grass.png": sheet_of(longer, 8)}, ALL)
    assert "grass.png: the tileset had 4 columns and now has 8" in said
    pack(None, f"{ALL} --force")
    assert_tiles(read_tsx("out/atlas.tiles-grass.tsx"), longer)
    pack({"tiles/grass.png": sheet_of(longer, 4)}, "-f json -f godot")  # its maps hold columns and rows


def test_a_set_names_the_tileset_so_that_its_file_can_move(pack):
    pack(GRASS, ALL, rule("**/*.png", more='set = "grass"'))
    first = own_files()
    os.rename("art/tiles/grass.png", "art/meadow.png")
    pack(None, ALL)
    assert own_files() == first and len(first) == 2


@pytest.mark.parametrize(
    "flags", ["--power-of-two", "--size 100x128", "--square --multiple-of 7", "--multiple-of 32"]
)
def test_a_wider_page_gets_no_more_columns(pack, flags):
    packed = pack(
        {"tiles/grass.png": sheet_of(TILES[:9], 3)},
        f"{ALL} {flags} --padding 3",
        RULES,
    )
    assert_tiles(read_tsx("out/atlas.tiles-grass.tsx"), TILES[:9])
    # As Phaser counts them.
    (tileset,), ((width, _),) = packed.data["tilesets"], packed.sizes
    assert (width - 2 * tileset["margin"] + tileset["spacing"]) // (8 + tileset["spacing"]) == tileset[
        "columns"
    ]


def test_a_page_that_allows_no_equal_margins_gets_a_note(pack):
    tiles = some_tiles(47, 16, 16)
    packed = pack({"tiles/a.png": sheet_of(tiles, 47)}, f"{ALL} --size 1024x64", rule("tiles/*", 16))
    assert "a smaller margin" in packed.out
    assert_tiles(read_tsx("out/atlas.tiles-a.tsx"), tiles)


@pytest.mark.parametrize(
    ("flags", "more", "margin", "spacing"),
    [
        ("", "", 1, 2),
        ("--extrude 3", "", 3, 6),
        ("--padding 7 --border 2", "", 6, 8),
        ("--padding 0", "extrude = 0", 0, 0),
        ("--texture bc7", "", 2, 4),
        ("--mip-levels 2", "", 4, 8),
    ],
)
def test_the_margin_and_spacing(pack, flags, more, margin, spacing):
    (tileset,) = pack(GRASS, flags, rule("tiles/*", more=more)).data["tilesets"]
    assert (tileset["margin"], tileset["spacing"]) == (margin, spacing)


def test_regions_and_mirrors_of_tiles_are_packed_with_the_other_frames(pack):
    sequences = """regions.sign = [4, 4, 9, 9]
        [[sequences]]
        animation = "flow"
        orientation = "right"
        frames = ["tiles/grass.png#5", "tiles/grass.png#6"]
        mirror = { left = "right" }"""
    packed = pack(GRASS, "", rule("tiles/*", more=sequences))
    assert_tiles(read_native(packed, "tiles/grass"), TILES)
    assert [name[15:] for name, frame in packed.frames.items() if frame["image"] == 0] == [
        "#5#left",
        "#6#left",
        "#sign",
    ]
    mirror = TILES[5].transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    assert visible(packed.picture("tiles/grass.png#5#left")) == visible(mirror)


def test_a_frame_that_was_a_tile_is_packed_afresh_under_keep_layout(cli, pack):
    pack(GRASS | HERO, "--keep-layout", rule("tiles/*", more="trim = false"))
    packed = pack(None, "--keep-layout", rule("tiles/*", more="trim = false").replace("tileset = true", ""))
    assert len(packed.images) == 1
    assert visible(packed.picture("tiles/grass.png#5")) == visible(TILES[5])


def test_each_scale_takes_its_own_drawing_and_normal_map(pack):
    large, normals = some_tiles(12, 16, 16), some_tiles(12, 16, 16, "normals")
    files = GRASS | {"tiles/grass_n.png": sheet_of(TILES[::-1], 4)}
    files |= {"tiles/grass@2x.png": sheet_of(large, 4), "tiles/grass@2x_n.png": sheet_of(normals, 4)}
    pack(files, f"{ALL} --source-scale name --scale 1 --scale 2 --companion _n", rule("tiles/grass.png"))
    assert_tiles(read_tsx("out/atlas.tiles-grass.tsx"), TILES)
    assert_tiles(read_tsx("out/atlas@2x.tiles-grass.tsx"), large)
    assert_tile_set("out/atlas@2x.16x16.tres", "tiles/grass", large, 4)
    assert_tile_set("out/atlas@2x.16x16.tres", "tiles/grass", normals, 4, layer="normal_texture")
    assert_tiles(read_native(Packed("out/atlas.json"), "tiles/grass", "_n"), TILES[::-1])


def test_textures_and_companions_go_when_their_tileset_does(pack):
    flags = f"{ALL} --companion .n --texture rgba8 --texture bc3.dds"
    pack(GRASS | HERO | {"tiles/grass.n.png": noise(32, 24)}, flags, RULES)
    assert 'path="atlas.tiles-grass.n.rgba8.ktx"' in Path("out/atlas.8x8.tres").read_text()
    assert len(own_files()) == 7
    for name in ("grass.png", "grass.n.png"):
        os.remove(f"art/tiles/{name}")
    pack(None, flags)
    assert not own_files()


@pytest.mark.parametrize("flags", ["--indexed", "--colors 4", "--palette colors.hex"])
def test_a_tileset_shares_the_palette(cli, pack, flags):
    tiles = [Image.new("RGBA", (8, 8), color) for color in ("#ff0000", "#00ff00", "#0000ff", "#ff0000")]
    save(".", {"colors.hex": "ffffff\nff0000\n00ff00\n0000ff\n"})
    pack({"tiles/grass.png": sheet_of(tiles, 2), "dot.png": tiles[1]}, f"{ALL} {flags}", RULES)
    assert_tiles(read_tsx("out/atlas.tiles-grass.tsx"), tiles)
    with Image.open("out/atlas.png") as first, Image.open("out/atlas.tiles-grass.png") as second:
        assert first.getpalette() == second.getpalette() is not None
    cli(f"check art -o out --full {ALL} {flags}")


def test_reduced_pages_stay_up_to_date(cli, pack):
    pack(GRASS | HERO, "--colors 16", RULES)
    cli("check art -o out --full --colors 16")


def test_a_page_in_source_is_not_packed_as_art(cli):
    save("art", GRASS | {"atlaspack.toml": RULES})
    cli("build art -o art")
    first = snapshot("art")
    cli("check art -o art --full --strict")
    os.remove("art/atlas.lock")
    cli("build art -o art")
    assert snapshot("art") == first


def test_a_single_page_format_takes_one_tileset_alone(cli, refused):
    save("art", GRASS | {"atlaspack.toml": RULES})
    cli("build art -o out -f aseprite")
    assert json.loads(Path("out/atlas.json").read_text())["meta"]["image"] == "atlas.tiles-grass.png"
    assert "a page of its own, and the aseprite format holds only one" in refused(HERO, "-f aseprite")


@pytest.mark.parametrize(
    ("files", "flags", "rules", "said"),
    [
        ({}, "", '[[files]]\nmatch = "**"\ntileset = true', "grass.png: tileset = true needs a grid"),
        ({}, "", rule("tiles/*", '8, animations = ["a"]'), "grass.png: tiles are stills"),
        ({}, "", rule("tiles/*", more="only_listed = true"), "grass.png: a tileset keeps all its cells"),
        ({}, "", rule("tiles/*", 7), "art is left over"),
        ({}, "--max-size 32", RULES, "grass.png: its 4 x 3 tiles of 8x8 need a page of 40x30"),
        ({}, "--size 64x24", RULES, "but pages are at most 64x24; raise --size"),
        ({}, "--size 256x32 -f tiled", RULES, "would count the spare room as more columns"),
        (HERO, "--single-page", RULES, "--single-page allows only one"),
        ({"tiles-Grass.png": noise(8, 8)}, "", rule("**/*.png"), "are both the tileset tiles-"),
        ({"tiles/b.png": noise(8, 8)}, "", rule("tiles/*", more='set = "a"'), "are both the tileset a"),
        ({"tiles/t146142.png": noise(8, 8)}, "-f godot", RULES, "would have the same source id"),
    ],
)
def test_what_cannot_be_a_tileset_is_refused(refused, files, flags, rules, said):
    assert said in refused(GRASS | files, flags, rules)


def test_list_shows_a_tileset_on_one_line(cli):
    save("art", GRASS | HERO | {"atlaspack.toml": RULES})
    lines = cli("list art").out.splitlines()
    assert lines[2:5] == ["tiles/grass", "└─ tileset  12 tiles of 8x8, in 4 columns", ""]


def test_a_strip_is_a_tileset_of_one_row(pack):
    packed = pack({"wall_strip3.png": sheet_of(TILES[:3], 3)}, ALL, '[[files]]\nmatch = "*"\ntileset = true')
    assert_tiles(read_tsx("out/atlas.wall.tsx"), TILES[:3])
    assert packed.data["tilesets"][0]["columns"] == 3


def test_the_preview_holds_the_tileset_and_its_page(cli):
    save("art", GRASS | HERO | {"atlaspack.toml": RULES})
    cli("preview art -o out")
    text = Path("out/atlas.html").read_text(encoding="utf-8")
    images = [
        Image.open(io.BytesIO(b64decode(found))) for found in re.findall(r"png;base64,([\w+/=]+)", text)
    ]
    (page,) = (image for image in images if image.size == (40, 30))
    assert visible(page.crop((11, 11, 19, 19))) == visible(TILES[5])
    assert '"tilesets"' in text


@pytest.mark.parametrize("name", ["pixi", "phaser", "godot", "libgdx", "sparrow", "cocos", "css"])
def test_the_other_formats_hold_tiles_as_frames(cli, name):
    save("art", GRASS | HERO | {"atlaspack.toml": RULES})
    cli(f"build art -o out -f {name}=atlas.data --strip-extension --strict")
    cli("unpack out/atlas.data -o back --frames-only")
    assert visible(opened("back/tiles/grass#5.png")) == visible(TILES[5])
