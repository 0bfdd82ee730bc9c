"""Each engine draws from each encoding that it loads, on a device that has only that encoding."""

import json

import pytest

from tests.engines.launch import godot_runs, run_love
from tests.engines.manual import code, follow
from tests.engines.scenes import (
    BACKGROUND,
    GLASS_POSES,
    SCENE,
    assert_glass,
    draw_glass,
    draw_loud_neighbours,
    most_red,
)
from tests.export.art import build
from tests.support import slow_after

PIXI = ["node_modules/pixi.js/dist/pixi.min.js", "games/pixi_runs.js"]
PHASER = {3: "node_modules/phaser3/dist/phaser.min.js", 4: "node_modules/phaser/dist/phaser.min.js"}
DEVICES = {
    "bc3": "s3tc",
    "bc7": "bptc",
    "etc2": "etc",
    "astc4x4": "astc",
    "astc6x6": "astc",
    "astc8x8": "astc",
}


def textures(*names):
    return [word for name in names for word in ("--texture", name)]


def assert_each_drawn(browser, scripts, codes):
    """`codes` has the game's code for each ending, such as "bc7.ktx", that the pages' files should have."""
    runs = [
        {"code": text, "device": DEVICES.get(ending.split(".")[0]), "poses": GLASS_POSES}
        for ending, text in codes.items()
    ]
    for ending, seen in zip(codes, browser(scripts, ["one"], runs=runs, **SCENE)["runs"], strict=True):
        assert set(seen["fetched"]) == {f"atlas.{ending}", f"atlas-1.{ending}"}
        assert_glass(seen["picture"], ending)


@pytest.mark.slow
def test_pixi_chooses_by_the_device_and_falls_back_to_the_page(tmp_path, browser):
    draw_glass(tmp_path)
    follow("Textures in PixiJS", tmp_path)
    more = textures("bc3.dds", "bc7.dds", "rgba8.dds", "astc8x8")
    build(tmp_path, "-f", "pixi", *more, "--alpha", "premultiply", "-o", "more")
    manual = code("Textures in PixiJS", "js")
    premultiplied = 'data: { textureOptions: { alphaMode: "premultiplied-alpha" } }, alias:'
    other = manual.replace("assets/", "more/").replace("alias:", premultiplied)
    codes = dict.fromkeys(["bc7.ktx", "astc4x4.ktx", "etc2.ktx", "bc3.ktx", "png"], manual)
    codes |= dict.fromkeys(["bc3.dds", "bc7.dds", "astc8x8.ktx"], other)
    codes["rgba8.dds"] = other.replace("atlas.json", "atlas.rgba8.json")
    assert_each_drawn(browser, PIXI, codes)


@pytest.mark.parametrize("version", slow_after(1, PHASER))
def test_phaser_chooses_by_the_device_and_falls_back_to_the_page(tmp_path, browser, version):
    draw_glass(tmp_path)
    flip = "--texture-flip" if version == 4 else "--no-texture-flip"
    follow("Textures in Phaser", tmp_path, *textures("astc6x6", "astc8x8"), flip)
    manual = code("Textures in Phaser", "js")
    codes = dict.fromkeys(["bc7.ktx", "astc4x4.ktx", "etc2.ktx", "bc3.ktx", "png"], manual)
    codes |= {f"{name}.ktx": manual.replace("astc4x4", name) for name in ("astc6x6", "astc8x8")}
    assert_each_drawn(browser, [PHASER[version], "games/phaser_runs.js"], codes)


def test_three_loads_ktx2_and_falls_back_to_the_page(tmp_path, browser):
    draw_glass(tmp_path)
    follow("Textures in three.js", tmp_path, *textures("bc3.ktx2", "astc6x6.ktx2", "rgba8.ktx2"))
    manual = code("Textures in three.js", "js")
    codes = dict.fromkeys(["bc7.ktx2", "astc4x4.ktx2", "png"], manual)
    codes["astc6x6.ktx2"] = manual.replace("astc4x4:", "astc6x6:")
    codes["bc3.ktx2"] = manual.replace("bc7: ", 'bc3: "WEBGL_compressed_texture_s3tc", bc7: ')
    codes["rgba8.ktx2"] = manual.replace("bc7: ", 'rgba8: "EXT_color_buffer_float", bc7: ')
    assert_each_drawn(browser, ["games/three_runs.js"], codes)


@pytest.mark.parametrize(
    ("more", "endings"),
    slow_after(
        1,
        [
            (
                textures("bc3", "astc6x6", "astc8x8", "rgba8.dds"),
                {
                    "BC7": "bc7.ktx",
                    "ETC2rgba": "etc2.ktx",
                    "DXT5": "bc3.ktx",
                    "rgba8": "rgba8.dds",
                    "none": "png",
                }
                | {f"ASTC{block}": f"astc{block}.ktx" for block in ("4x4", "6x6", "8x8")},
            ),
            ([*textures("bc3.dds"), "--mip-levels", 2], {"BC7": "bc7.ktx", "DXT5": "bc3.dds"}),
        ],
    ),
)
def test_love_chooses_by_the_device_and_falls_back_to_the_page(tmp_path, more, endings):
    draw_glass(tmp_path)
    follow("Textures in LÖVE", tmp_path, *more)
    asked = {
        "size": [SCENE["width"], SCENE["height"]],
        "background": BACKGROUND,
        "formats": list(endings),
        "places": [[each["name"], each["x"], each["y"]] for each in GLASS_POSES],
    }
    manual = code("LÖVE", "lua") + code("Textures in LÖVE", "lua")
    lines = run_love(tmp_path, "love/runs.lua", manual, asked)
    for ending, line in zip(endings.values(), lines, strict=True):
        file, picture = line.split()
        assert file == f"assets/atlas-1.{ending}"
        assert_glass(picture, ending)


@pytest.mark.godot
def test_godot_draws_every_texture_that_its_format_names(tmp_path):
    draw_glass(tmp_path)
    follow("Textures in Godot", tmp_path)
    folders = {"bc7.ktx": "assets"}
    others = "bc3.ktx etc2.ktx rgba8.ktx bc3.ktx2 bc7.ktx2 etc2.ktx2 astc4x4.ktx2 bc3.dds bc7.dds rgba8.dds"
    for number, ending in enumerate(others.split()):
        folders[ending] = f"assets{number}"
        build(tmp_path, "-f", "godot", *textures(ending), "--mip-levels", number % 2, "-o", folders[ending])
    runs = [{"resource": f"res://{folder}/atlas.tres", "poses": GLASS_POSES} for folder in folders.values()]
    for (ending, folder), seen in zip(folders.items(), godot_runs(tmp_path, runs), strict=True):
        assert json.dumps(f"atlas.{ending}") in (tmp_path / folder / "atlas.tres").read_text("utf-8")
        assert_glass(seen["picture"], ending)


def test_mip_levels_keep_a_small_frame_free_of_its_neighbours(tmp_path, browser):
    poses = draw_loud_neighbours(tmp_path)
    build(tmp_path, "-f", "pixi", "--texture", "bc7", "--mip-levels", 3)
    build(tmp_path, "-f", "pixi", "--texture", "bc7", "-o", "plain")
    mipmaps = "data: { textureOptions: { autoGenerateMipmaps: true } }, alias:"
    manual = code("Textures in PixiJS", "js").replace("alias:", mipmaps)
    runs = [
        {"code": manual, "device": "bptc", "poses": poses},
        {"code": manual, "poses": poses},
        {"code": manual.replace("assets/", "plain/"), "poses": poses},
    ]
    texture, page, without_the_flag = browser(PIXI, ["one"], runs=runs, **SCENE)["runs"]
    assert (texture["fetched"], page["fetched"]) == (["atlas.bc7.ktx"], ["atlas.png"])
    assert most_red(texture["picture"]) <= 1
    assert most_red(page["picture"]) <= 1
    assert most_red(without_the_flag["picture"]) > 30
