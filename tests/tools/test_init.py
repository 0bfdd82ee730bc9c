"""What `init` works out from the pixels in a folder."""

import json
import random
import re
import shutil
import sys
import tomllib
from pathlib import Path

import pytest
from PIL import Image, ImageDraw

from tests.support import ROOT, Packed, noise, save

D = "Default"
DOT = noise(2, 2)


def ball(x, backdrop=(0, 0, 0, 0), size=(24, 24), color="#c08040"):
    picture = Image.new("RGBA", size, backdrop)
    ImageDraw.Draw(picture).ellipse((x + 2, 6, x + 11, 15), color)
    return picture


def readings(cli, *flags):
    rows = json.loads(cli("list", *flags, "--json").out)
    return {row["file"]: (row["set"], row["animation"], row["orientation"], row["number"]) for row in rows}


def changed_by_init(cli, files):
    """The readings that differ afterwards."""
    save("art", files)
    before = readings(cli, "art")
    cli("init art -o out")
    return {name: reading for name, reading in readings(cli).items() if reading != before[name]}


def rules():
    return tomllib.loads(Path("atlaspack.toml").read_text(encoding="utf-8")).get("files", [])


def uncomment_rules():
    text = Path("atlaspack.toml").read_text(encoding="utf-8")
    text = re.sub(r"(?ms)^# \[\[files\]\].*?(?=\n\n|\Z)", lambda rule: re.sub("(?m)^# ", "", rule[0]), text)
    save(".", {"atlaspack.toml": text})


def test_the_sample_needs_nothing(cli):
    shutil.copytree(ROOT / "samples/dev/gfx", "gfx")  # on Windows, the checkout may be on another drive
    assert "rule" not in cli("init gfx").out


@pytest.mark.parametrize(
    "stills",
    [
        {f"brick{n}.png": noise(*size) for n, size in enumerate([(9, 30), (40, 9), (12, 12), (30, 31)], 1)},
        {f"tile_{n:04}.png": ball(n % 2 * 10, color, color=other) for n, (color, other) in enumerate(
            [("red", "white"), ("navy", "yellow"), ("green", "black"), ("white", "blue")] * 2
        )},
    ],
    ids=["bricks", "tiles"],
)  # fmt: skip
def test_numbered_stills_are_kept_apart_from_the_animations_beside_them(cli, stills):
    moving = {f"{name}{n}.png": ball(2 * n) for name in ("club_swing", "brick_fall") for n in range(5)}
    growing = {f"boom{n}.png": noise(4 * 2**n, 4 * 2**n) for n in range(4)}
    changed = changed_by_init(cli, stills | moving | growing | {"laser01.png": DOT})
    assert changed == {name: (D, name[:-4], D, None) for name in stills if name[-5].isdigit()}


BRICKS = {f"brick{n}.png": noise(*size) for n, size in enumerate([(9, 30), (40, 9), (12, 12)], 1)}


@pytest.mark.parametrize(
    "rule", ['[[files]]\nmatch = "*"\nstills = false', '[[sequences]]\nanimation = "br?ck"\nfps = 2']
)
def test_rules_in_the_folder_keep_working(cli, rule):
    assert changed_by_init(cli, BRICKS | {"atlaspack.toml": rule}) == {}
    cli("build --strict")


def test_stills_with_a_number_in_mid_name(cli):
    files = {name.replace("brick", "0").replace(".png", "_rock.png"): art for name, art in BRICKS.items()}
    assert changed_by_init(cli, files) == {name: (D, name[:-4], D, None) for name in files}


def test_a_doubtful_rule_is_a_comment_that_works(cli):
    files = {f"floor{kind}{n}.png": noise(16, 16, (kind, n)) for kind in ("A", "B") for n in (1, 2, 3)}
    assert changed_by_init(cli, files | {f"floor_fire{n}.png": ball(2 * n) for n in range(4)}) == {}
    uncomment_rules()
    assert {name for name, reading in readings(cli).items() if reading[3] is None} == set(files)


def test_a_folder_of_variants_settles_its_doubtful_files(cli):
    names = [f"{kind}{n}.png" for kind in ("grass", "mud", "sand") for n in ("", 2, 3)]
    changed = changed_by_init(cli, {name: noise(16, 16, name) for name in names})
    assert set(changed) == {name for name in names if name[-5].isdigit()}


@pytest.mark.parametrize(("key", "count"), [("#ff00ff", 2), ("#61442b", 8)])
def test_a_key_on_part_of_the_art(cli, key, count):
    keyed = {f"old/walk{n}.bmp": ball(n, key).convert("RGB") for n in range(count)}
    others = {"old/sky.png": noise(20, 20), "new/gem.png": ball(0, color=key), "ui.png": ball(0, "white")}
    save("art", keyed | others)
    assert f"key colour {key}" in cli("build art -o out --strict").out
    cli("init art -o out")
    assert "key colour" not in cli("build").out
    packed = Packed("out/atlas.json")
    assert all(packed.picture(name).getbbox() == ball(n).getbbox() for n, name in enumerate(keyed))
    assert all(packed.picture(name).getbbox() == others[name].getbbox() for name in others)


def test_icons_on_a_flat_colour_are_not_keyed(cli):
    icons = {f"ui/{name}.png": ball(0, "#204080") for name in "abcdefghij"}
    save("art", icons | {"sky.png": noise(9, 9)})
    assert "key colour" not in cli("build art -o out").out
    cli("init art")
    assert rules() == []


@pytest.mark.slow
def test_odd_names_stay_text(cli):
    marks = ["'", "[a]", "[", "]", "{x}", "{", "(", ")", "+", "$", "^", "#", "=", "é", "勇", "!", "\u2028"]
    if sys.platform != "win32":
        marks += ['"', "*", "?", "|", "\n", "\t", "\x7f", "\n[[files]]\n"]
    rng = random.Random(1)
    files, wanted = {}, {}
    for index, mark in enumerate(marks):
        folder, word = f"{rng.choice(marks)}f{chr(97 + index)}", f"a{mark}b"
        for n, size in enumerate([(9, 30), (40, 9), (12, 12)], 1):
            still = f"{folder}/{mark}rock{n}.png"
            files |= {still: noise(*size), f"{folder}/{word}_run{n}.png": DOT}
            wanted[still] = folder, f"{mark}rock{n}", D, None
    assert changed_by_init(cli, files) == wanted
    cli("build --strict")


def test_a_large_folder_gets_a_short_file(cli):
    files = {f"walls/{folder}/{name}": art for folder in "abcdfghijk" for name, art in BRICKS.items()}
    assert len(changed_by_init(cli, files)) == len(files)
    assert [rule["match"] for rule in rules()] == ["**"]


def test_a_damaged_file_does_not_stop_init(cli):
    assert changed_by_init(cli, BRICKS | {"bad1.png": b"\x89PNG", "bad2.png": b""}).keys() == BRICKS.keys()


def test_list_as_json_names_the_atlas(cli):
    config = '[atlas.game]\nsource = "a"\n[atlas.ui]\nsource = "b"'
    save(".", {"a/x.png": DOT, "b/x.png": DOT, "atlaspack.toml": config})
    assert [row["atlas"] for row in json.loads(cli("list --json").out)] == ["game", "ui"]
