"""The files of other tools."""

import json
import plistlib

import pytest
from PIL import Image, ImageOps

from tests.support import noise, save, visible
from tests.tools.unpack.atlases import (
    ART,
    DEFOLD,
    FOREIGN,
    PAGE,
    WHOLE_PAGE,
    page_with,
    pictures,
    rebuilt,
    sheet,
)


@pytest.fixture
def unpack(cli):
    """Gives the summary. The file's name says nothing about its format."""

    def run(content, page=PAGE):
        save(".", {"old.data": content, "old.png": page})
        return cli("unpack old.data -o out").out

    return run


def timing(packed):
    return {
        "/".join(key).replace("Default/", "").replace("/Default", ""): (
            list(zip(packed.played(*key), packed.durations(*key), strict=True)),
            "loop" if sequence["next"] else "once",
        )
        for key, sequence in packed.sequences.items()
    }


def one_pixel(x):
    return {"frame": {"x": x, "y": 0, "w": 1, "h": 1}}


@pytest.mark.parametrize("kind", FOREIGN)
def test_a_trimmed_frame_comes_back_whole_and_upright(unpack, kind):
    content, degrees = FOREIGN[kind]
    unpack(content, page_with(degrees))
    assert pictures("out") == {"a.png": visible(ART)}


@pytest.mark.parametrize(
    ("kind", "key", "value"),
    [
        ("sparrow", "anchor", {"x": 6.5, "y": 10}),
        ("unity", "anchor", {"x": 3, "y": 9}),
        ("unity", "nine_slice", {"left": 1, "top": 3, "right": 2, "bottom": 4}),
        ("libgdx, older layout", "nine_slice", {"left": 1, "top": 3, "right": 2, "bottom": 4}),
    ],
)
def test_marks_are_restored(cli, unpack, kind, key, value):
    unpack(FOREIGN[kind][0], page_with(0))
    assert rebuilt(cli, "out").frames["a"][key] == value


def test_godot_timing_is_restored(cli, unpack):
    unpack(FOREIGN["godot"][0], page_with(0))
    assert timing(rebuilt(cli, "out")) == {"idle": ([("a", 400)], "once")}


@pytest.mark.parametrize(
    ("playback", "steps", "play"),
    [
        ("LOOP_FORWARD", [("a", 400), ("b", 200)], "loop"),
        ("ONCE_BACKWARD", [("b", 200), ("a", 400)], "once"),
        ("ONCE_PINGPONG", [("a", 400), ("b", 200), ("a", 400)], "once"),
    ],
)
def test_defold_timing_is_restored(cli, unpack, playback, steps, play):
    images = 'images: "a" images: "a" images: "b"'
    animation = f'animations {{ id: "go" {images} playback: PLAYBACK_{playback} fps: 5 flip_vertical: 1 }}'
    save(".", {"old.tpatlas": f'file: "/old.tpinfo"\n{animation}'})
    assert "the flip of the animation 'go'" in unpack(DEFOLD + DEFOLD.replace('"a"', '"b"'), page_with(90))
    assert timing(rebuilt(cli, "out")) == {"go": (steps, play)}
    assert "give unpack the .tpinfo" in cli("unpack old.tpatlas -o other", code=2).err


def test_polygons_that_share_a_rectangle_get_only_their_own_pixels(unpack):
    def entry(corners):
        points = {"vertices": corners, "verticesUV": corners, "triangles": "0 1 2"}
        return {"spriteSourceSize": "{8,6}", "textureRect": "{{0,0},{8,6}}", "aliases": [], **points}

    frames = {"upper": entry("0 0 8 0 0 6"), "lower": entry("8 0 8 6 0 6") | {"aliases": ["twin"]}}
    unpack(plistlib.dumps({"frames": frames}))
    upper, lower = Image.new("RGBA", PAGE.size), Image.new("RGBA", PAGE.size)
    for x, y in ((x, y) for x in range(8) for y in range(6)):
        (upper if (x + 0.5) / 8 + (y + 0.5) / 6 < 1 else lower).putpixel((x, y), PAGE.getpixel((x, y)))
    expected = {"upper.png": upper, "lower.png": lower, "twin.png": lower}
    assert pictures("out") == {name: visible(picture) for name, picture in expected.items()}


def test_sparrow_flips_and_frames_that_are_too_small(cli, unpack):
    area = 'x="0" y="0" width="8" height="6"'
    whole = f'{area} frameX="-1" frameY="0" frameWidth="9" frameHeight="8"'
    printed = unpack(
        f"""<TextureAtlas imagePath="sheet.png">
        <SubTexture name="run1.png" {whole} flipX="true"/>
        <SubTexture name="run2.png" {whole} flipY="true"/>
        <SubTexture name="wide.png" {area} frameX="2" frameY="-1" frameWidth="4" frameHeight="4"/>
        </TextureAtlas>"""
    )
    framed = PAGE.crop((-1, 0, 8, 8))
    assert pictures("out") == {
        "run1.png": visible(ImageOps.mirror(framed)),
        "run2.png": visible(ImageOps.flip(framed)),
        "wide.png": visible(PAGE.crop((0, -1, 8, 6))),
    }
    assert "'wide.png': the pixels reach beyond the frame" in printed
    # The names are all that this format says about animations.
    assert rebuilt(cli, "out").played("Default", "run", "Default") == ["run1.png", "run2.png"]


def test_libgdx_indexes_make_animations_and_other_numbers_do_not(cli, unpack):
    regions = [("walk", 2), ("walk", 1), ("card2", -1), ("card3", -1)]
    text = "".join(f"{name}\n  bounds: {x}, 0, 1, 1\n  index: {n}\n" for x, (name, n) in enumerate(regions))
    save(".", {"second.png": noise(2, 2)})
    unpack(f"old.png\nsize: 8, 6\n{text}\nsecond.png\nsize: 2, 2\nwalk\n  bounds: 0, 0, 2, 2\n  index: 10\n")
    assert pictures("out")["walk_10.png"] == visible(noise(2, 2))
    assert timing(rebuilt(cli, "out", "--strict")) == {
        "walk": ([("walk_1", 100), ("walk_2", 100), ("walk_10", 100)], "loop"),
        "card2": ([("card2", 100)], "loop"),
        "card3": ([("card3", 100)], "loop"),
    }


def test_the_older_libgdx_layout_can_have_colons_in_names_and_a_content_box(cli, unpack):
    content, degrees = FOREIGN["libgdx, older layout"]
    printed = unpack(content.replace("\na\r", "\nwalk:0\r"), page_with(degrees))
    assert pictures("out") == {"walk_0.png": visible(ART)}
    assert "left out" not in printed
    assert rebuilt(cli, "out").frames["walk_0"]["boxes"] == {"content": {"x": 0, "y": 0, "w": 12, "h": 10}}


def test_aseprite_tags_durations_and_slices(cli, unpack):
    frames = {f"hero:{n}": WHOLE_PAGE | {"duration": 10 * (n + 1)} for n in range(5)}
    tags = [
        {"name": "idle", "from": 0, "to": 2, "direction": "pingpong"},
        {"name": "idle", "from": 2, "to": 3, "direction": "reverse", "repeat": "2"},
    ]
    bounds = {"x": 1, "y": 1, "w": 4, "h": 4}
    slices = [
        {"name": "anchor", "keys": [{"frame": 0, "bounds": bounds}]},
        {"name": "hand", "keys": [{"frame": 3, "bounds": bounds, "pivot": {"x": 1, "y": 3}}]},
        {
            "name": "panel",
            "keys": [{"frame": 4, "bounds": bounds, "center": {"x": 1, "y": 0, "w": 2, "h": 2}}],
        },
    ]
    unpack(sheet(frames, frameTags=tags, slices=slices))
    packed = rebuilt(cli, "out", "--strict")
    assert timing(packed) == {
        "idle": ([("hero_0", 10), ("hero_1", 20), ("hero_2", 30), ("hero_1", 20)], "loop"),
        "idle_2": ([("hero_3", 40), ("hero_2", 30)] * 2, "once"),
        "Default": ([("hero_4", 50)], "loop"),
    }
    early, last = packed.frames["hero_2"], packed.frames["hero_4"]
    assert (early["anchor"], early["points"], "nine_slice" in early) == ({"x": 3, "y": 3}, {}, False)
    assert last["points"] == {"hand": {"x": 2, "y": 4}}
    assert last["nine_slice"] == {"left": 2, "top": 1, "right": 4, "bottom": 3}


def test_phaser_animations_with_a_rate_repeats_and_yoyo(cli, unpack):
    steps = [{"key": "old", "frame": name} for name in "abc"]
    animations = [
        {"key": "bounce", "frameRate": 20, "yoyo": True, "frames": steps},
        {"key": "blink", "duration": 60, "repeat": 1, "frames": steps[:2]},
    ]
    save(".", {"old.anims.json": json.dumps({"anims": animations})})
    frames = [one_pixel(x) | {"filename": name} for x, name in enumerate(["a", "b", "c", "tile1", "tile2"])]
    unpack(json.dumps({"textures": [{"image": "old.png", "frames": frames}]}))
    assert timing(rebuilt(cli, "out")) == {
        "bounce": ([(name, 50) for name in "abcba"], "once"),
        "blink": ([(name, 30) for name in "abab"], "once"),
        "tile1": ([("tile1", 100)], "loop"),
        "tile2": ([("tile2", 100)], "loop"),
    }
