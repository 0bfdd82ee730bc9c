"""What `init` works out from a folder, and the notes that lead to it."""

import json
import random
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from PIL import Image, ImageDraw

from tests.support import ROOT, Packed, noise, save

D = "Default"
DOT = noise(2, 2)
RIGHT = ["hero/walk_left1", "hero/walk_left2", "hero/attack_1_001", "hero/attack_1_002", "hero/tile_32x32"]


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


def cases(name, reading, others=(None,), frames=(1, 2, 3)):
    return {
        f"{name.format(n=n, x=x)}.png": (*(part.format(x=x) for part in reading), n)
        for x in others
        for n in frames
    }


SCHEMES = {
    "camera": cases("walk{n:04}_rot_{x:03}", (D, "walk", "{x}"), (0, 45, 90)),
    "thirty degrees": cases("tank/tank_drive_{x:03}_{n}", ("tank", "drive", "{x}"), range(0, 360, 30)),
    "sixteenths": cases("ship/{x:03}_{n}", ("ship", D, "{x}"), (0, 22, 45, 67, 90)),
    "angle folders": cases("bot/walk/{x:03}/{n:04}", ("bot", "walk", "{x}"), (0, 60, 120)),
    "angle above": cases("bot/{x}/walk_{n}", ("bot", "walk", "{x}"), (0, 60, 120)),
    "symbols": cases("crab{x}{n:04}", (D, "crab{x}", D), (1, 2), (0, 1, 2)),
    "suffix": cases("hero/hero_idle{n:04} copy", ("hero", "idle", D)),
    "suffix and direction": cases("hero/run_{x}_{n:03}_v2", ("hero", "run", "{x}"), ("left", "right")),
    "suffix in a folder": cases("hero/swim/{n:04} (final)", ("hero", "swim", D)),
    "two suffixes": cases("hero/jump{n:03}_{x}", ("hero/{x}", "jump", D), ("red", "blue")),
    "facing": cases("archer-{x}-shoot-{n}", ("archer", "shoot", "{x}"), ("N", "SE")),
    "facing twice over": cases("elf/elf_{x}_run{n}", ("elf", "run", "{x}"), ("up-left", "down")),
    "facing first": cases("hero/{x}_roll_{n}", ("hero", "roll", "{x}"), ("left", "right")),
    "capitals": cases("bobJPLeft{n}", (D, "bobJP", "left")) | cases("bobJPRight{n}", (D, "bobJP", "right")),
}


@pytest.mark.parametrize("scheme", SCHEMES)
def test_a_scheme_gets_a_note_and_then_a_pattern(cli, scheme):
    wanted = SCHEMES[scheme]
    save("art", dict.fromkeys([*wanted, *(f"{name}.png" for name in RIGHT)], DOT))
    before = readings(cli, "art")
    assert cli("list art").err.count("`atlaspack init`") == 1
    cli("init art -o out")
    assert readings(cli) == before | wanted
    assert len(rules()) == 1
    assert "atlaspack init" not in cli("build --strict").out


@pytest.mark.parametrize(
    "names",
    [
        [f"attack_{kind}_{n:03}" for kind in (1, 2, 3) for n in (1, 2, 3)],
        [f"drive_{angle:03}_{n}" for angle in range(0, 360, 45) for n in (1, 2)],
        [f"film{n:05}" for n in (9998, 9999, 10000, 10001)],
        [f"fx{kind}_{n:04}" for kind in (1, 2) for n in (0, 15, 30)],
        [f"key_{key}_press{n}" for key in "wasd" for n in (1, 2)],
        [f"{name}_glow{n}" for name in ("power_up", "cool_down") for n in (1, 2)],
        ["wall_left_end", "wall_right_end", "icon_16x16", "icon_32x32", "icon_48x48"],
        [f"ruin{n}-corner" for n in (2, 3, 4)],
        [f"spin_{n}@2x" for n in (1, 2, 3)],
    ],
    ids=lambda names: names[0],
)
def test_names_that_are_read_rightly_get_no_rule_and_no_note(cli, names):
    assert changed_by_init(cli, {f"{name}.png": DOT for name in names}) == {}
    assert rules() == []
    assert "atlaspack init" not in cli("list").err


def test_the_sample_needs_nothing(cli):
    shutil.copytree(ROOT / "samples/dev/gfx", "gfx")  # on Windows, the checkout may be on another drive
    assert "rule" not in cli("init gfx").out
    assert "atlaspack init" not in cli("build -o out").out


def test_a_pattern_is_kept_from_files_that_it_would_misread(cli):
    symbols = cases("sea/crab{x}{n:04}", ("sea", "crab{x}", D), (1, 2), (0, 1))
    others = [f"{name}{n:04}.png" for name in ("sea/fish_", "sea/crab_walk_", "sky/sky_bird") for n in (1, 2)]
    assert changed_by_init(cli, dict.fromkeys([*symbols, *others], DOT)) == symbols


def test_a_short_number_in_mid_name_is_a_frame_only_if_the_pixels_move(cli):
    files = {f"roll{n}_final.png": ball(2 * n) for n in range(1, 6)}
    files |= {f"ship{n}_blue.png": noise(10 * n + n % 2 * 30, 12) for n in range(1, 4)}
    assert changed_by_init(cli, files) == cases("roll{n}_final", (D, "roll", D), frames=range(1, 6))


@pytest.mark.parametrize(
    "stills",
    [
        {f"club{rank}.png": ball(0) for rank in (*range(2, 11), *"JQKA")},
        {f"brick{n}.png": noise(*size) for n, size in enumerate([(9, 30), (40, 9), (12, 12), (30, 31)], 1)},
        {f"tile_{n:04}.png": ball(n % 2 * 10, color, color=other) for n, (color, other) in enumerate(
            [("red", "white"), ("navy", "yellow"), ("green", "black"), ("white", "blue")] * 2
        )},
    ],
    ids=["cards", "bricks", "tiles"],
)  # fmt: skip
def test_numbered_stills_are_kept_apart_from_the_animations_beside_them(cli, stills):
    moving = {f"{name}{n}.png": ball(2 * n) for name in ("club_swing", "brick_fall") for n in range(5)}
    growing = {f"boom{n}.png": noise(4 * 2**n, 4 * 2**n) for n in range(4)}
    changed = changed_by_init(cli, stills | moving | growing | {"laser01.png": DOT})
    assert changed == {name: (D, name[:-4], D, None) for name in stills if name[-5].isdigit()}
    assert "note" not in cli("list --source-scale 1").err  # without the flag, @2x has a note of its own


def test_stills_get_a_note_until_a_rule_speaks_of_them(pack):
    files = {f"brick{n}.png": noise(*size) for n, size in enumerate([(9, 30), (40, 9), (12, 12)], 1)}
    assert "seem to be stills" in pack(files, "--strict").out
    for rule in (
        '[[files]]\nmatch = "*"\nstills = false',
        '[[sequences]]\nanimation = "brick"\nfps = 2',
        '[[sequences]]\nanimation = "fall"\nframes = "brick*"',
    ):
        assert "stills" not in pack(rules=rule).out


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


def test_rules_in_the_folder_keep_working(cli):
    own = '[[sequences]]\nset = "Default"\nanimation = "idle0001*"\nduration = [50]'
    files = dict.fromkeys(cases("idle{n:04} copy", (D, "idle", D)), DOT)
    assert changed_by_init(cli, files | {"atlaspack.toml": own}) == {}
    cli("build --strict")


def test_odd_names_stay_text(cli):
    marks = ["'", "[a]", "[", "]", "{x}", "{", "(", ")", "+", "$", "^", "#", "=", "é", "勇", "!", "\u2028"]
    if sys.platform != "win32":
        marks += ['"', "*", "?", "|", "\n", "\t", "\x7f", "\n[[files]]\n"]
    rng = random.Random(1)
    files, wanted = {}, {}
    for index, mark in enumerate(marks):
        folder, word = f"{rng.choice(marks)}f{chr(97 + index)}", f"a{mark}b"
        for n, size in enumerate([(9, 30), (40, 9), (12, 12)], 1):
            moving, still = f"{folder}/{word}{n:04} c{mark}d.png", f"{folder}/{mark}rock{n}.png"
            files |= {moving: DOT, still: noise(*size), f"{folder}/{word}_run{n}.png": DOT}
            wanted |= {moving: (folder, word, D, n), still: (folder, f"{mark}rock{n}", D, None)}
    assert changed_by_init(cli, files) == wanted
    cli("build --strict")


def test_a_large_folder_gets_a_short_file(cli):
    files = {
        name: DOT
        for unit in range(40)
        for name in cases(
            f"units/{chr(97 + unit % 20)}{chr(97 + unit // 20)}x/elf-{{x}}-bow-{{n}}", (), ("ne", "se")
        )
    }
    assert len(changed_by_init(cli, files)) == len(files)
    assert [rule["match"] for rule in rules()] == ["**"]


def test_a_damaged_file_does_not_stop_init(cli):
    files = dict.fromkeys(SCHEMES["symbols"], DOT)
    assert changed_by_init(cli, files | {"bad1.png": b"\x89PNG", "bad2.png": b""}) == SCHEMES["symbols"]


def test_the_note_loads_no_numpy(tmp_path):
    save(tmp_path / "art", dict.fromkeys(SCHEMES["facing"], DOT))
    code = (
        "import sys, atlaspack.cli as c; c.run(['build', 'art', '-o', 'out']); print('numpy' in sys.modules)"
    )
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    assert "atlaspack init" in done.stdout
    assert done.stdout.endswith("False\n")


def test_list_as_json_names_the_atlas(cli):
    config = '[atlas.game]\nsource = "a"\n[atlas.ui]\nsource = "b"'
    save(".", {"a/x.png": DOT, "b/x.png": DOT, "atlaspack.toml": config})
    assert [row["atlas"] for row in json.loads(cli("list --json").out)] == ["game", "ui"]
