import json
import plistlib
import sys

import pytest

from tests.engines.manual import follow
from tests.export import readers
from tests.export.art import ANCHORS, ANIMATIONS, assets, build, draw_art
from tests.support import noise, save, snapshot, visible

AWKWARD = '<a href="x">&\\\'日本 '
FORMATS = {  # the reader, whether frames may be turned, and whether it has anchors
    "json-hash": (readers.texturepacker, True, True),
    "json-array": (readers.texturepacker, True, True),
    "pixi": (readers.texturepacker, True, True),
    "phaser": (readers.texturepacker, False, True),
    "aseprite": (readers.texturepacker, False, False),
    "aseprite-array": (readers.texturepacker, False, False),
    "sparrow": (readers.sparrow, True, True),
    "cocos": (readers.cocos, True, True),
    "godot": (readers.godot, False, True),
    "libgdx": (readers.libgdx, False, False),
}

not_on_windows = pytest.mark.skipif(sys.platform == "win32", reason="no file name has a control character")


def read_json(folder, name):
    return json.loads((folder / "assets" / name).read_bytes())


def rules(folder, text, *names):
    save(folder / "gfx", {name: noise(4, 4, name) for name in names} | {"atlaspack.toml": text})


@pytest.mark.parametrize("format_name", FORMATS)
def test_frames_and_anchors_read_back_whatever_their_names(tmp_path, format_name):
    read, turns, has_anchors = FORMATS[format_name]
    sources = draw_art(tmp_path, turned=turns)
    prefix = "a, <b> " if format_name == "libgdx" else AWKWARD
    options = ["--rotate"] * turns + ["--max-size", 128] * format_name.startswith("aseprite")
    build(tmp_path, "-f", format_name, "--prefix", prefix, "--image-dir", "the pages", *options)
    frames = read(tmp_path / "assets")
    assert frames.keys() == {prefix + name for name in sources}
    for name, source in sources.items():
        assert visible(frames[prefix + name].picture) == visible(source), name
        assert frames[prefix + name].anchor == (ANCHORS.get(name) if has_anchors else None), name
    assert any(frame.turned for frame in frames.values()) == turns


@not_on_windows
@pytest.mark.parametrize("format_name", ["pixi", "sparrow", "cocos", "godot"])
def test_line_breaks_in_a_name_read_back(tmp_path, format_name):
    rules(tmp_path, "", "a\t\r\n[resource]\nb.png")
    build(tmp_path, "-f", format_name)
    assert list(FORMATS[format_name][0](tmp_path / "assets")) == ["a\t\r\n[resource]\nb.png"]


@pytest.mark.parametrize("format_name", ["phaser", "libgdx", "aseprite", "css"])
def test_turns_are_refused_where_the_engine_would_draw_them_wrongly(tmp_path, format_name):
    rules(tmp_path, "", "a.png")
    assert format_name in build(tmp_path, "-f", format_name, "--rotate", status=2).stderr


def test_all_formats_build_side_by_side_and_alike_in_any_folder(tmp_path):
    options = [word for name in [*FORMATS, "css"] for word in ("-f", name)]
    for folder in tmp_path / "here", tmp_path / "else where":
        draw_art(folder)
        build(folder, *options, "--max-size", 128)
    built = snapshot(tmp_path / "here" / "assets")
    assert built == snapshot(tmp_path / "else where" / "assets")
    assert {"atlas.json", "atlas.pixi.json", "atlas.phaser.json", "atlas.anims.json"} < built.keys()
    assert not [name for name, data in built.items() if name != "atlas.png" and b"\r" in data]


def test_the_summary_names_what_a_format_leaves_out(tmp_path):
    draw_art(tmp_path)
    result = build(tmp_path, "-f", "libgdx", "-f", "godot")
    lines = [line for line in (result.stdout + result.stderr).splitlines() if "leaves out" in line]
    libgdx, godot = (next(line for line in lines if name in line) for name in ("libgdx", "godot"))
    assert ("durations" in libgdx, "nine-slices" in libgdx) == (True, False)
    assert ("durations" in godot, "nine-slices" in godot) == (False, True)


def test_libgdx_indexes_animations_across_pages_and_splits_nine_slices(tmp_path):
    sources = draw_art(tmp_path)
    follow("libGDX", tmp_path)
    regions = readers.libgdx_regions(tmp_path / "assets" / "atlas.atlas")
    for key, (steps, _) in ANIMATIONS.items():
        found = [readers.libgdx_frame(fields, page).picture for name, fields, page in regions if name == key]
        assert list(map(visible, found)) == [visible(sources[name]) for name, _ in steps]
    panel = next(fields for name, fields, _ in regions if name == "ui/panel")
    assert panel.keys() == {"bounds", "split"}
    assert panel["split"] == [2, 6, 4, 8]


def test_a_libgdx_frame_never_joins_the_animation_of_its_name(tmp_path):
    rules(tmp_path, "", "run.png", "run1.png")
    build(tmp_path, "-f", "libgdx", "--strip-extension")
    regions = readers.libgdx_regions(tmp_path / "assets" / "atlas.atlas")
    found = [(name, fields.get("index")) for name, fields, _ in regions]
    assert found == [("run", [0]), ("run", [1]), ("run1", None)]


def test_godot_times_each_step_as_a_multiple_of_the_speed(tmp_path):
    draw_art(tmp_path)
    build(tmp_path, "-f", "godot")
    _, textures, resource = readers.godot_resource(tmp_path / "assets" / "atlas.tres")
    animations = {animation["name"]: animation for animation in resource["animations"]}
    for key, expected in ANIMATIONS.items():
        speed, steps = animations[key]["speed"], animations[key]["frames"]
        names = [textures[step["texture"][0]]["resource_name"] for step in steps]
        durations = [round(step["duration"] / speed * 1000, 1) for step in steps]
        assert (list(zip(names, durations, strict=True)), animations[key]["loop"]) == expected


def test_aseprite_keeps_unplayed_frames_and_marks_what_plays_once(tmp_path):
    rule = '[[sequences]]\nanimation = "hit"\nfps = 60\norder = [1, 1]\nplay = "once"'
    rules(tmp_path, rule, "hit1.png", "hit2.png", "idle.png")
    build(tmp_path, "-f", "aseprite")
    sheet = read_json(tmp_path, "atlas.json")
    timeline = [(entry["filename"], entry["duration"]) for entry in sheet["frames"].values()]
    assert timeline == [("hit2.png", 17), ("hit2.png", 17), ("idle.png", 100), ("hit1.png", 100)]
    assert sheet["meta"]["frameTags"] == [
        {"name": "hit", "from": 0, "to": 1, "direction": "forward", "repeat": "1"},
        {"name": "idle", "from": 2, "to": 2, "direction": "forward"},
    ]


def test_scale_and_premultiplied_alpha_reach_the_formats_with_a_field_for_them(tmp_path):
    rules(tmp_path, "", "a.png")
    formats = [word for name in ("pixi", "libgdx", "cocos", "godot") for word in ("-f", name)]
    build(
        tmp_path,
        *formats,
        "--name",
        "ui",
        "--scale",
        0.5,
        "--alpha",
        "premultiply",
        "--allow",
        "premultiplied",
    )
    folder = tmp_path / "assets"
    meta = read_json(tmp_path, "ui@0.5x.json")["meta"]
    assert (meta["image"], meta["scale"], meta["premultipliedAlpha"]) == ("ui@0.5x.png", "0.5", True)
    _, _, page = readers.libgdx_regions(folder / "ui@0.5x.atlas")[0]
    assert (page["pma"], page["scale"]) == (["true"], ["0.5"])
    assert plistlib.loads((folder / "ui@0.5x.plist").read_bytes())["metadata"]["premultiplyAlpha"] is True
    *_, resource = readers.godot_resource(folder / "ui@0.5x.tres")
    assert (resource["metadata/scale"], resource["metadata/premultiplied"]) == (0.5, True)


def test_phaser_takes_the_atlas_name_as_texture_key_at_every_scale(tmp_path):
    rules(tmp_path, "", "a.png")
    build(tmp_path, "-f", "phaser", "--name", "ui", "--scale", 2)
    (animation,) = read_json(tmp_path, "ui@2x.anims.json")["anims"]
    assert animation["frames"] == [{"key": "ui", "frame": "a.png", "duration": 100}]


@pytest.mark.parametrize(
    ("format_name", "settings", "files", "named"),
    [
        ("libgdx", 'prefix = "ui:"', ["a.png", "b.png"], ["ui:a.png", "ui:b.png", "colon"]),
        ("libgdx", 'prefix = " "', ["a.png"], [" a.png", "space"]),
        pytest.param("libgdx", "", ["x\na.png"], ["a.png", "line break"], marks=not_on_windows),
        pytest.param("sparrow", "", ["\1a.png"], ["a.png", "U+0001"], marks=not_on_windows),
        pytest.param("cocos", "", ["\1a.png"], ["a.png", "U+0001"], marks=not_on_windows),
        ("libgdx", "strip_extension = true\n[[sequences]]\norder = [1]", ["run.png", "run1.png"], ["hides"]),
        ("phaser", "strip_extension = true", ["__BASE.png", "hasOwnProperty.png"], ["__BASE", "hasOwn"]),
        ("pixi", "strip_extension = true", ["__proto__.png"], ["__proto__"]),
        ("css", "", ["a b.png", "a-b.png"], ["a b.png", "a-b.png"]),
        ("css", "strip_extension = true", ["x.png", "play-x.png"], ["play-x", "animation x"]),
    ],
)
def test_a_name_that_a_format_cannot_hold_is_refused(tmp_path, format_name, settings, files, named):
    rules(tmp_path, settings, *files)
    message = build(tmp_path, "-f", format_name, status=2).stderr
    assert [word for word in [format_name, *named] if word not in message] == []
    assert not assets(tmp_path, "atlas*")
