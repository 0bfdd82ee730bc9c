"""What unpack writes and refuses, whatever the format."""

import json
import os
import plistlib
import re
import shutil
import tomllib
from pathlib import Path

import pytest
from PIL import Image

from tests.support import ROOT, Packed, noise, save, snapshot, visible
from tests.tools.unpack.atlases import PAGE, WHOLE_PAGE, pictures, rebuilt, sheet

pytestmark = pytest.mark.usefixtures("cli")


@pytest.fixture
def refusal(cli):
    """Unpacks a file that must be refused with nothing changed, and gives the message."""

    def run(content, flags=""):
        before = snapshot(save(".", {"old.json": content, "old.png": PAGE}))
        message = cli(f"unpack old.json -o out {flags}", code=2).err
        assert snapshot(".") == before
        return message

    return run


@pytest.fixture
def unpack(cli):
    def run(content, flags=""):
        save(".", {"old.json": content, "old.png": PAGE})
        return cli(f"unpack old.json -o out {flags}").out

    return run


def link(path, target):
    Path(path).parent.mkdir(exist_ok=True)
    try:
        Path(path).symlink_to(Path(target).absolute())
    except OSError:
        pytest.skip("this user may not make symbolic links")


def test_the_manual_unpacks_another_packers_file(cli):
    rotated = {
        "frame": {"x": 1, "y": 2, "w": 3, "h": 5.0},
        "rotated": True,
        "trimmed": True,
        "spriteSourceSize": {"x": 2, "y": 1, "w": 3, "h": 5},
        "sourceSize": {"w": 12, "h": 10},
    }
    text = sheet({"héro/run 1": rotated, "Page.PNG": WHOLE_PAGE}, image="C:\\art\\page.png")
    save(".", {"old/sprites.json": text.encode("utf-16"), "old/page.png": PAGE})
    commands = (ROOT / "docs/unpack.md").read_text(encoding="utf-8").split("```")[1].splitlines()[1:]
    for command in commands:
        cli(command.removeprefix("atlaspack "))
    expected = Image.new("RGBA", (12, 10))
    expected.paste(PAGE.crop((1, 2, 6, 5)).rotate(90, expand=True), (2, 1))
    assert pictures("gfx") == {"héro/run 1.png": visible(expected), "Page.PNG": visible(PAGE)}
    assert set(Packed("data/atlas.json").frames) == {"héro/run 1", "Page.PNG"}


def test_premultiplied_pages_are_undone_so_that_packing_again_loses_nothing(cli, pack):
    flags = "--alpha premultiply --no-trim"
    first = pack({"glass.png": noise(40, 40, opaque=False, margins=(1, 1, 1, 1))}, flags).picture("glass.png")
    cli("unpack out/atlas.json -o again")
    assert rebuilt(cli, "again", flags).picture("glass.png") == first


def test_an_sdl_file_takes_its_page_from_the_option(cli):
    rows = [{"filename": "a.png", "x": 0, "y": 0, "w": 8, "h": 6, "rotated": 1}]
    save(".", {"data/atlas.json": json.dumps(rows), "gfx/atlas.png": PAGE})
    assert "--image" in cli("unpack data/atlas.json -o out", code=2).err
    cli("unpack data/atlas.json -o out --image gfx/atlas.png")
    assert pictures("out") == {"a.png": visible(PAGE.rotate(90, expand=True))}


@pytest.mark.parametrize(
    ("named", "file"),
    [
        ("sheet.png", "data/old.png"),
        ("a%20b.png?v=1", "data/a b.png"),
        ("https://example.com/v2/pages/a.png#top", "data/pages/a.png"),
        ("res://gfx/a.png", "gfx/a.png"),
        ("../gfx/a@0.5x.bc7.ktx", "gfx/a@0.5x.webp"),
        ("a.pvr.ccz", "data/a.png"),
        ("a.0123abcd.png", "data/a.png"),
    ],
)
def test_a_page_is_found_under_another_name(cli, named, file):
    save(".", {"data/old.json": sheet(["a"], named), "project.godot": "", "gfx/a@0.5x.bc7.ktx": "texture"})
    Path(file).parent.mkdir(exist_ok=True)
    PAGE.save(file, lossless=True)
    assert Path(file).name in cli("unpack data/old.json -o out").out
    assert pictures("out") == {"a.png": visible(PAGE)}


def test_a_guessed_page_must_have_the_stated_size(refusal):
    assert "says 9x6" in refusal(sheet(["a"], "gone.png", size={"w": 9, "h": 6}))


def test_a_file_is_replaced_only_with_force_and_never_through_a_hard_link(refusal, unpack):
    save(".", {"out/b.png": b"mine"})
    os.link("out/b.png", "kept")
    message = refusal(sheet(["a", "b"]))
    assert "b.png" in message
    assert "--force" in message
    unpack(sheet(["a", "b"]), "--force")
    assert pictures("out") == {"a.png": visible(PAGE), "b.png": visible(PAGE)}
    assert Path("kept").read_bytes() == b"mine"


def test_all_names_that_lead_out_are_refused_at_once(refusal, tmp_path):
    names = ["../up", "a/../../up", str(tmp_path / "absolute"), "C:drive", "..\\up", "\\\\host\\share"]
    message = refusal(sheet(["fine", *names]), "--force")
    assert [name for name in names if repr(name) not in message] == []
    assert "fine" not in message


def test_names_that_a_system_cannot_hold_are_made_safe_and_never_collide(cli, unpack):
    files = {
        "walk:0": "walk_0_3.png",
        "walk_0": "walk_0.png",
        "walk_0_2": "walk_0_2.png",
        "n:1": "n_1.png",
        "a/NUL.png": "a/NUL_.png",
        "com1": "com1_.png",
        "dot./a": "dot_/a.png",
        "./c//d": "c/d.png",
        "": "_.png",
        "e\\f": "e/f.png",
        "nul\0": "nul_.png",
        "g\ud800": "g_.png",
        "Hero": "Hero.png",
        "hero": "hero_2.png",
        "\u00e9": "\u00e9.png",
        "e\u0301": "e\u0301_2.png",
        "b.png": "b_2.png",
        "B.png/c": "B.png/c.png",
        "h": "h.png",
        "h.png": "h_2.png",
        "x" * 252: "x" * 222 + "_.png",
        "x" * 253: "x" * 222 + "__2.png",
    }
    pixels = {name: {"x": n % 8, "y": n // 8, "w": 1, "h": 1} for n, name in enumerate(files)}
    printed = unpack(sheet({name: {"frame": area} for name, area in pixels.items()}))
    assert "16 frames got a name that every system can hold: 'walk:0' is walk_0_3.png" in printed
    assert pictures("out") == {
        files[name]: ((1, 1), bytes(PAGE.getpixel((at["x"], at["y"])))) for name, at in pixels.items()
    }
    assert '"n:1" is "n_1.png"' in Path("out/atlaspack.toml").read_text(encoding="utf-8")
    assert len(rebuilt(cli, "out").frames) == len(files)


def test_names_that_mean_something_to_a_rule_or_a_build_stay_plain_names(cli, unpack):
    names = ["a[1]", "a1", "b{1..2}", " c", "run_strip4", ".hidden", "__MACOSX/d", "a1.points"]
    animations = {"all*": names, "Idle": ["a1"], "idle": ["a[1]"], '"\n[[files]]': [" c"]}
    printed = unpack(json.dumps(json.loads(sheet(names)) | {"animations": animations}))
    assert "'.hidden' is _.hidden.png" in printed
    packed = rebuilt(cli, "out", "--strict")
    assert {key[1]: packed.played(*key) for key in packed.sequences} == {
        "all_": ["a[1]", "a1", "b{1..2}", " c", "run_strip4", "_.hidden", "___MACOSX/d", "a1_points"],
        "Idle": ["a1"],
        "idle_2": ["a[1]"],
        '"\n[[files]]': [" c"],
    }
    assert visible(packed.picture("run_strip4")) == visible(PAGE)


def test_force_never_replaces_a_folder_or_the_atlas_itself(refusal):
    save(".", {"out/page.png": PAGE, "out/folder.png/kept": "", "out/file": ""})
    message = refusal(sheet(["fine", "page", "folder", "file/a"], "out/page.png"), "--force")
    assert [w for w in ("this file of the atlas", "is a folder", "is not a folder") if w not in message] == []


def test_links_that_lead_out_of_the_folder_or_join_two_names_are_refused(refusal):
    save(".", {"elsewhere/kept.png": b"mine", "out/real/kept": ""})
    link("out/folder", "elsewhere")
    link("out/file.png", "elsewhere/kept.png")
    link("out/dangling.png", "elsewhere/new.png")
    link("out/same", "out/real")
    message = refusal(sheet(["folder/a", "file", "dangling", "real/a", "same/a"]), "--force")
    assert (message.count("a link leads"), message.count("a link makes one file")) == (3, 1)


def anchored(x):
    return sheet({"a": WHOLE_PAGE | {"pivot": {"x": x, "y": 1}}})


def anchor_in(file):
    return tomllib.loads(Path(file).read_text(encoding="utf-8"))["files"][0]["anchor"]


@pytest.mark.parametrize("flags", ["", "--force"])
def test_a_config_that_is_there_is_kept_and_the_frames_are_still_written(unpack, flags):
    save("out", {"atlaspack.toml": "fps = 12\n", "atlaspack.unpacked.toml": "# mine too\n"})
    assert "was left as it is" in unpack(anchored(0.5), flags)
    assert pictures("out") == {"a.png": visible(PAGE)}
    assert Path("out/atlaspack.toml").read_text() + Path("out/atlaspack.unpacked.toml").read_text() == (
        "fps = 12\n# mine too\n"
    )
    assert anchor_in("out/atlaspack.unpacked-2.toml") == [4, 6]


def test_force_renews_the_config_only_until_somebody_edits_it(cli, unpack):
    unpack(anchored(0.5))
    unpack(anchored(0.25), "--force")
    assert (anchor_in("out/atlaspack.toml"), len(snapshot("out"))) == ([2, 6], 2)
    save(".", {"other.json": anchored(0)})
    cli("unpack other.json -o out --force")
    assert (anchor_in("out/atlaspack.toml"), anchor_in("out/atlaspack.unpacked.toml")) == ([2, 6], [0, 6])
    with open("out/atlaspack.toml", "a") as config:
        config.write("trim = false\n")
    unpack(anchored(1), "--force")
    assert (anchor_in("out/atlaspack.toml"), anchor_in("out/atlaspack.unpacked-2.toml")) == ([2, 6], [8, 6])


def test_the_transparent_colour_of_a_tiled_tileset_stays_transparent(cli):
    sheet_of_two = Image.new("RGB", (2, 1), "#ff00ff")
    sheet_of_two.putpixel((1, 0), (1, 2, 3))
    text = '<tileset tilewidth="1" tileheight="1"><image source="t.png" trans="ff00ff"/></tileset>'
    save(".", {"t.tsx": text, "t.png": sheet_of_two})
    assert "left out" not in cli("unpack t.tsx -o out").out
    packed = rebuilt(cli, "out")
    assert [packed.picture(f"t.png#{tile}").getpixel((0, 0))[3] for tile in (0, 1)] == [0, 255]


def test_frames_only_writes_nothing_else(unpack):
    unpack(anchored(0.5), "--frames-only")
    assert list(snapshot("out")) == ["a.png"]


def test_the_folder_can_be_part_of_a_larger_source(cli):
    text = json.dumps(json.loads(sheet(["w1", "w2"])) | {"animations": {"walk": ["w2", "w1"]}})
    save(".", {"old.json": text, "old.png": PAGE, "gfx/coin1.png": PAGE, "gfx/coin2.png": PAGE})
    cli("unpack old.json -o gfx/hero")
    packed = rebuilt(cli, "gfx", "--strict")
    assert {key: packed.played(*key) for key in packed.sequences} == {
        ("Default", "coin", "Default"): ["coin1.png", "coin2.png"],
        ("hero", "walk", "Default"): ["hero/w2", "hero/w1"],
    }


def test_orientations_of_different_lengths_bring_no_warning(cli, unpack):
    unpack(json.dumps(json.loads(sheet("abc")) | {"animations": {"run/N": ["a", "b"], "run/E": ["c"]}}))
    assert set(rebuilt(cli, "out", "--strict").sequences) == {
        ("Default", "run", "N"),
        ("Default", "run", "E"),
    }


def test_damaged_animations_and_marks_cost_no_frames(cli, unpack):
    too_wide = {"left": 5, "top": 0, "right": 5, "bottom": 0}
    frames = {"a": WHOLE_PAGE | {"pivot": "middle"}, "b": WHOLE_PAGE | {"borders": too_wide}}
    printed = unpack(json.dumps(json.loads(sheet(frames)) | {"animations": {"x": 3, "run": ["a", "gone"]}}))
    assert printed.count("left out") == 4
    assert rebuilt(cli, "out").played("Default", "run", "Default") == ["a"]
    assert len(pictures("out")) == 2


def test_damaged_gameplay_data_costs_nothing_else(cli, pack):
    packed = pack({"a0.png": PAGE, "a1.png": PAGE}, rules="[[sequences]]\nboxes.hit = [1, 2, 3, 4]")
    packed.frames["a0.png"]["boxes"]["inverted"] = {"x": 0, "y": 0, "w": -1, "h": 1}
    packed.frames["a1.png"]["outline"] = [{"x": 0, "y": 0}]
    (sequence,) = packed.data["sequences"]
    sequence["data"] = {"fine": 1, "huge": 10**400, "half": "\ud800"}
    sequence["frames"][0]["events"], sequence["frames"][1]["events"] = [3], ["", "step", "step"]
    Path("out/atlas.json").write_text(json.dumps(packed.data))
    assert cli("unpack out/atlas.json -o back").out.count("left out") == 6
    again = rebuilt(cli, "back", "--strict")
    (sequence,) = again.data["sequences"]
    assert (sequence["data"], [step.get("events") for step in sequence["frames"]]) == (
        {"fine": 1},
        [None, ["step"]],
    )
    assert [list(frame["boxes"]) for frame in again.frames.values()] == [["hit"], ["hit"]]


@pytest.mark.parametrize("format_name", ["json", "xml", "phaser"])
def test_companions_come_back_beside_their_frames(cli, format_name):
    normals = Image.new("RGBA", PAGE.size, (128, 128, 255, 0))
    save("art", {"a.png": PAGE, "a_n.png": normals, "b.png": noise(3, 3)})
    cli(f"build art -o old -f {format_name}=atlas.data --companion _n")
    cli("unpack old/atlas.data -o out")
    assert set(pictures("out")) == {"a.png", "a_n.png", "b.png"}
    packed = rebuilt(cli, "out", "--strict")
    assert (set(packed.frames), packed.picture("a.png", "_n")) == ({"a.png", "b.png"}, normals)

    os.remove("old/atlas_n.png")
    shutil.rmtree("out")
    assert "atlas_n.png" in cli("unpack old/atlas.data -o out").out
    assert set(pictures("out")) == {"a.png", "b.png"}


def trimmed(x, y, w, h):
    return WHOLE_PAGE | {"spriteSourceSize": {"x": x, "y": y}, "sourceSize": {"w": w, "h": h}}


def polygon(uvs, triangles, height=6):
    vertices = [[0, 0], [8, 0], [0, height]]
    return {
        "sourceSize": {"w": 8, "h": height},
        "vertices": vertices,
        "verticesUV": uvs,
        "triangles": triangles,
    }


DAMAGED = {
    "cut off": sheet(["a"])[:30],
    "damaged": "[" * 100_000,
    "not an atlas": '<!DOCTYPE atlas [<!ENTITY a "a">]><atlas version="1">&a;</atlas>',
    "no frames": "[]",
    "upgrade": '{"format": "atlaspack", "version": 3}',
    "says 9x6": '<atlas version="1"><images><image file="old.png" w="9" h="6"/></images><frame name="a" '
    'image="0"><rectangle x="0" y="0" w="1" h="1"/><offset x="0" y="0"/><size w="1" h="1"/></frame></atlas>',
    "image table": '<atlas version="1"><frame name="a" image="-1"/></atlas>',
    "'w' must be a whole number": sheet({"a": {"frame": {"x": 0, "y": 0, "w": 1e999, "h": 1}}}),
    "has no 'frame'": sheet({"a": {}}),
    "polygon do not match": sheet({"a": polygon([[0, 0], [8, 0], [0, 6]], [0, 1, 3])}),
    "stretched": sheet({"a": polygon([[0, 0], [4, 0], [0, 3]], [0, 1, 2])}),
    "too many or too large": sheet(
        {"a": polygon([[0, 0], [8, 0], [0, 16_000]], [0, 1, 2] * 3200, height=16_000)}
    ),
    "lies outside": sheet({"a": WHOLE_PAGE, "b": {"frame": {"x": 1, "y": 0, "w": 8, "h": 6}}}),
    "do not fit": sheet({"a": trimmed(3, 0, 10, 10)}),
    "16,384": sheet({"a": trimmed(0, 0, 10**9, 10)}),
    "2,000,000,000": sheet({name: trimmed(0, 0, 16_000, 16_000) for name in "abcdefgh"}),
    "gone.json": sheet(["a"], related_multi_packs=["old.json", "gone.json"]),
}


LIBGDX = "old.png\nsize: 8, 6\nдядя\nbounds: 0, 0, 8, 6\n"
SPARROW = '<TextureAtlas><SubTexture name="дядя" x="0" y="0" width="8" height="6"/></TextureAtlas>'
JSON = json.dumps({"frames": {"дядя": WHOLE_PAGE}}, ensure_ascii=False)
PLIST = plistlib.dumps({"frames": {"дядя": {"x": 0, "y": 0, "width": 8, "height": 6}}}).decode()


@pytest.mark.parametrize("text", [LIBGDX, SPARROW, JSON, PLIST], ids=["libgdx", "xml", "json", "plist"])
def test_a_code_page_is_refused_and_a_byte_order_mark_is_not(refusal, unpack, text):
    assert re.match("error: old.json: .* save the file as UTF-8", refusal(text.encode("cp1251")))
    unpack(text.encode("utf-8-sig"))
    assert pictures("out") == {"дядя.png": visible(PAGE)}


def test_only_the_formats_that_state_their_encoding_may_have_another(refusal, unpack):
    assert "save the file as UTF-8" in refusal(LIBGDX.encode("utf-16"))
    unpack(f'<?xml version="1.0" encoding="windows-1251"?>{SPARROW}'.encode("cp1251"))
    assert pictures("out") == {"дядя.png": visible(PAGE)}


def test_the_file_of_animations_must_be_utf8_too(refusal):
    save(".", {"old.dat": "БЕГ 1 a 5".encode("cp1251")})
    assert "old.dat: line 1 is not UTF-8" in refusal('[{"filename": "a", "x": 0, "y": 0, "w": 8, "h": 6}]')


@pytest.mark.parametrize("named", DAMAGED)
def test_damaged_metadata_is_a_clear_error(refusal, named):
    assert named in refusal(DAMAGED[named])


@pytest.mark.parametrize(("height", "aliases"), [(1, 1000), (4000, 0)], ids=["shared", "tall"])
def test_a_small_file_cannot_ask_for_millions_of_rows_of_triangles(refusal, height, aliases):
    corners = f"0 0 8 0 0 {height}"
    frame = {
        "spriteSourceSize": f"{{8,{height}}}",
        "vertices": corners,
        "verticesUV": corners,
        "triangles": "0 1 2 " * 1000,
        "aliases": [str(number) for number in range(aliases)],
    }
    assert "too many or too large" in refusal(
        plistlib.dumps({"frames": {"a": frame}}, fmt=plistlib.FMT_BINARY)
    )


def test_a_missing_or_damaged_later_page_stops_the_work_before_it_starts(refusal):
    first = sheet(["a"], related_multi_packs=["second.json"])
    save(".", {"second.json": sheet(["b"], "page.png")})
    assert "'page.png' is missing" in refusal(first)
    save(".", {"page.png": Path("old.png").read_bytes()[:-60]})
    assert "page.png" in refusal(first)
