"""Sheets that are cut by the data file beside them."""

import json
import shutil
from pathlib import Path

import pytest
from PIL import Image, ImageOps

from tests.plan.sheet_art import described, trimmed_frames
from tests.support import Packed, noise, save, snapshot, visible

D = "Default"
FRAMES = trimmed_frames("walk_right_1.png", "walk_right_2.png", "gem.png")


def rule(name="hero.json", match="**"):
    return f'[[files]]\nmatch = "{match}"\nframes_from = "{name}"\n'


def hero(frames=FRAMES, stem="hero", **options):
    return dict(zip((f"{stem}.png", f"{stem}.json"), described(frames, **options), strict=True))


def test_trimmed_and_turned_frames_come_back_with_their_names_and_pivots(pack):
    mirror = '[[sequences]]\nmirror = { left = "right" }\n'
    packed = pack(hero(turned=["walk_right_2.png"]), "--strict", rule() + mirror)
    assert packed.played("hero", "walk", "right") == [
        "hero.png#walk_right_1.png",
        "hero.png#walk_right_2.png",
    ]
    assert packed.played("hero", "gem", D) == ["hero.png#gem.png"]
    for name, picture in FRAMES.items():
        assert visible(packed.picture(f"hero.png#{name}")) == visible(picture)
        assert packed.frames[f"hero.png#{name}"]["anchor"] == {"x": 4, "y": 6}
    mirrored = packed.picture(packed.played("hero", "walk", "left")[1])
    assert visible(mirrored) == visible(ImageOps.mirror(FRAMES["walk_right_2.png"]))


def test_frame_names_are_read_together(pack):
    packed = pack(hero(trimmed_frames("idle0001 copy", "idle0002 copy")), "--strip-extension", rule())
    assert [packed.played(*key) for key in packed.sequences] == [["hero#idle0001 copy", "hero#idle0002 copy"]]


def test_tags_and_durations(pack):
    tags = [{"name": "run_left", "from": 0, "to": 2, "direction": "pingpong"}]
    tags.append({"name": "die", "from": 3, "to": 3, "repeat": "1"})
    files = hero(trimmed_frames(*"abcd"), durations=[10, 20, 30, 40], frameTags=tags)
    packed = pack(files, "--strict", rule())
    assert packed.played("hero", "run", "left") == [f"hero.png#{name}" for name in "abcb"]
    assert packed.durations("hero", "run", "left") == [10, 20, 30, 20]
    assert packed.sequences["hero", "die", D]["next"] is None
    assert list(pack(None, "--strict", rule() + 'tags = "die"').frames) == ["hero.png#d"]


def test_an_export_without_tags_is_named_by_its_path(pack):
    files = hero(trimmed_frames(*"ab"), "cat/jump", image="jump.png", durations=[10, 20])
    assert pack(files, "--strict", rule("*.json")).durations("cat", "jump", D) == [10, 20]


@pytest.mark.parametrize("written", ["hero.json", "cat/hero.json", "cat\\\\hero.json", "*.json"])
def test_the_data_file_lies_beside_the_sheet_or_where_match_starts(pack, written):
    assert len(pack(hero(stem="cat/hero"), rules=rule(written)).frames) == 3


@pytest.mark.parametrize(
    ("format_name", "flags"),
    [
        ("json", "--rotate --flip --pieces 4"),
        ("json", "--max-size 16 --group none"),
        ("pixi", "--rotate"),
        ("phaser", "--max-size 16"),
        ("libgdx", ""),
        ("sparrow", ""),
        ("cocos", "--rotate"),
        ("aseprite", ""),
    ],
)
def test_an_atlas_in_any_format_can_be_packed_again(cli, pack, format_name, flags):
    frames = {f"run_{n}.png": noise(6 + n, 9, n, (1, 0, 2, 1)) for n in range(4)}
    save("loose", frames)
    cli(f"build loose -o old --name old -f {format_name}=list.data {flags}")
    shutil.copytree("old", "art", ignore=shutil.ignore_patterns("*.lock"))
    packed = pack(None, "--strict", rule("list.data"))
    ((key, _),) = packed.sequences.items()
    assert [visible(packed.picture(name)) for name in packed.played(*key)] == list(
        map(visible, frames.values())
    )


def test_each_density_has_its_own_data_file(pack):
    large = {name: noise(10, 6, name, (2, 4, 4, 2)) for name in FRAMES}
    packed = pack(hero() | hero(large, "hero@2x", image="hero@2x.png"), "--scale 1 --scale 2", rule("*.json"))
    assert visible(packed.picture("hero.png#gem.png")) == visible(FRAMES["gem.png"])
    assert visible(Packed("out/atlas@2x.json").picture("hero.png#gem.png")) == visible(large["gem.png"])


def test_the_data_file_is_an_input_by_what_it_says(cli, pack):
    files = hero()
    pack(files, rules=rule())
    built = snapshot("out")
    save("art", {"hero.json": "\ufeff" + files["hero.json"].replace("\n", "\r\n")})
    cli("check art -o out")
    cli("build art -o out --full")
    assert snapshot("out") == built
    data = json.loads(files["hero.json"])
    data["frames"]["gem.png"]["frame"]["x"] = 0
    save("art", {"hero.json": json.dumps(data)})
    assert "the data file of hero.png" in "".join(cli("check art -o out", code=1))
    assert visible(pack().picture("hero.png#gem.png")) == visible(FRAMES["walk_right_1.png"])


def test_without_a_rule_the_sheet_is_whole_and_a_note_says_so(pack):
    packed = pack(hero() | {"cat.png": noise(4, 4), "cat.json": '{"speed": 3}'})
    assert list(packed.frames) == ["cat.png", "hero.png"]
    assert "a data file beside it is packed whole (hero.png)" in packed.out + packed.err
    packed = pack(rules='[[files]]\nmatch = "hero.png"\ngrid = false')
    assert "note" not in packed.out + packed.err


def test_a_star_goes_by_the_name_of_the_file_and_not_by_the_name_in_it(pack, refused):
    message = refused(hero(image="sprites.png"), rules=rule())
    assert "hero.json: names the image 'sprites.png', which is missing" in message
    assert 'frames_from = "*.json"' in message
    assert len(pack(rules=rule("*.json")).frames) == 3


SHEET, DATA = described(FRAMES)


@pytest.mark.parametrize(
    ("files", "rules", "message"),
    [
        ({}, rule("gone.json"), "hero.png: its data file art/gone.json is missing"),
        ({"a.json": DATA.replace("hero", "gone")}, rule("a.json"), "a.json: names the image 'gone.png'"),
        (
            {"hero.png": SHEET.crop((0, 0, 9, 3))},
            rule(),
            "'gem.png', 5x3 px at 10, 0, lies outside art/hero.png",
        ),
        ({"cat.png": SHEET}, rule(), "hero.json: describes hero.png, and not art/cat.png"),
        ({"hero.json": DATA[:50]}, rule(), "hero.json: the file is damaged or cut off"),
        ({"hero.json": DATA.replace("0.5", "1e8")}, rule(), "has a damaged anchor"),
        ({}, rule("../hero.json"), "is outside SOURCE"),
        ({}, rule() + "grid = { cell = 1 }", "has both a grid and frames_from"),
        ({"hero.points.png": Image.new("RGBA", SHEET.size)}, rule(), "a marker layer and frames_from"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) and "[" not in value else "",
)
def test_errors_name_the_file(refused, files, rules, message):
    assert message in refused(hero() | files, rules=rules)


def test_no_output_replaces_the_data_file(cli):
    save("art", hero() | {"atlaspack.toml": rule()})
    cli("build art -o art -f json=hero.json", code=2)
    assert Path("art/hero.json").read_text(encoding="utf-8") == DATA
