import json
import random

import pytest

from atlaspack import AtlasError
from atlaspack.plan.names.built_in import read_name
from atlaspack.plan.names.patterns import apply_pattern, compile_pattern
from atlaspack.util.globs import matches, matches_path
from tests.support import noise, save

# Path, set, animation, orientation, number.
NAMES = [
    ("Axe/been hit e0000.bmp", "Axe", "been hit", "E", 0),
    ("Axe/been hit ne0012.bmp", "Axe", "been hit", "NE", 12),
    ("vlad/Sword/tipping over SW0003.BMP", "vlad/Sword", "tipping over", "SW", 3),
    ("vlad/Sword/stopped0007.bmp", "vlad/Sword", "stopped", "Default", 7),
    ("player/player_walk_right00.gif", "player", "walk", "right", 0),
    ("player/player_crouch_left.gif", "player", "crouch", "left", None),
    ("spheres/blue.png", "spheres", "blue", "Default", None),
    ("tiles/12.png", "tiles", "Default", "Default", 12),
    ("owl/left-0.png", "owl", "Default", "left", 0),
    ("coin/coin_3.png", "coin", "Default", "Default", 3),
    ("logo.png", "Default", "logo", "Default", None),
    ("0001.png", "Default", "Default", "Default", 1),
    ("female_adventurer/femaleAdventurer_walk0.png", "female_adventurer", "walk", "Default", 0),
    ("alien/alienBlue_walk1.png", "alien", "alienBlue_walk", "Default", 1),
    ("ninja/Run (10).png", "ninja", "Run", "Default", 10),
    ("ninja/Idle__009.png", "ninja", "Idle", "Default", 9),
    ("hero/walk/0001.png", "hero", "walk", "Default", 1),
    ("hero/walk/left/3.png", "hero", "walk", "left", 3),
    ("hero/walk/045/0002.png", "hero", "walk", "45", 2),
    ("hero/dash/hero_dash_01.png", "hero", "dash", "Default", 1),
    ("hero/up/climb_2.png", "hero", "climb", "up", 2),
    ("hero/Attack1/Attack1-007.png", "hero", "Attack1", "Default", 7),
    ("hero/attack2_left_03.png", "hero", "attack2", "left", 3),
    ("hero/attack_1_003.png", "hero", "attack_1", "Default", 3),
    ("hero/roll_04_right.png", "hero", "roll", "right", 4),
    ("hero/swimLeft2.png", "hero", "swim", "left", 2),
    ("hero/run_up_left_1.png", "hero", "run", "up-left", 1),
    ("hero/run-north-east-5.png", "hero", "run", "NE", 5),
    ("hero/run_South_5.png", "hero", "run", "S", 5),
    ("tank/drive_135_0004.png", "tank", "drive", "135", 4),
    ("tank/drive_000_0004.png", "tank", "drive", "0", 4),
    ("tank/drive_090.png", "tank", "drive", "Default", 90),
    ("fx/power_up_01.png", "fx", "power_up", "Default", 1),
    ("fx/rose1.png", "fx", "rose", "Default", 1),
    ("hero/run_downleft_1.png", "hero", "run", "down-left", 1),
    ("fx/bright_2.png", "fx", "bright", "Default", 2),
    ("fx/buttonE.png", "fx", "buttonE", "Default", None),
    ("ui/tile_32x32.png", "ui", "tile_32x32", "Default", None),
    ("ui/icon@2x.png", "ui", "icon@2x", "Default", None),
    ("ui/spin_01@2x.png", "ui", "spin@2x", "Default", 1),
    ("Link/Link_Walk_Right00.png", "Link", "Walk", "right", 0),
    ("héros/épée_gauche_01.png", "héros", "épée_gauche", "Default", 1),
    ("勇者/歩く_left_2.png", "勇者", "歩く", "left", 2),
    ("hero/walk/left/walk_left_1.png", "hero", "walk", "left", 1),
    ("hero/runUpLeft3.png", "hero", "run", "up-left", 3),
    ("hero/walkNE_1.png", "hero", "walk", "NE", 1),
    ("hero/go north-north-east 1.png", "hero", "go", "NNE", 1),
    ("fx/powerUp2.png", "fx", "powerUp", "Default", 2),
    ("fx/knock back_left_1.png", "fx", "knock back", "left", 1),
    ("fx/box2.png", "fx", "box", "Default", 2),
    ("fx/a_s_e.png", "fx", "a_s", "E", None),
]


def listed(cli, paths, *flags):
    save("art", {path: noise(2, 2) for path in paths})
    rows = json.loads(cli("list", "art", "--json", *flags).out)
    assert all(row.pop("atlas") == "atlas" and row.pop("packed") for row in rows)
    assert all(list(row) == ["file", "set", "animation", "orientation", "number"] for row in rows)
    return [tuple(row.values()) for row in rows]


def test_built_in_reading(cli):
    assert set(listed(cli, [row[0] for row in NAMES])) == set(NAMES)


@pytest.mark.parametrize(
    ("pattern", "row"),
    [
        ("{set}_{animation}_{orientation}_{frame}", ("orc_been_hit_ne_03.png", "orc", "been_hit", "NE", 3)),
        ("{set}_{animation}_{orientation}_{frame}", ("a/b/orc_run_side_1.png", "a/b/orc", "run", "side", 1)),
        ("{set}/{animation}/*_{frame}", ("orc/run/x_y_12.png", "orc", "run", "Default", 12)),
        ("{animation}{frame}", ("orc/run12.png", "orc", "run", "Default", 12)),
        ("{frame}-{animation}", ("7-run.png", "Default", "run", "Default", 7)),
        (r"re:(?P<animation>[a-z]+)\.(?P<frame>\d+)", ("orc/run.4.png", "orc", "run", "Default", 4)),
        (r"re:(?P<set>\w+)/x/(?P<orientation>\w+)", ("orc/x/sw.png", "orc", "Default", "SW", None)),
        ("{set}/{animation}/*_{frame}", ("a/b/c/walk_left_1.png", "a/b/c", "walk", "left", 1)),  # no match
    ],
)
def test_patterns(cli, pattern, row):
    assert listed(cli, [row[0]], "--pattern", pattern) == [row]


def test_the_first_pattern_that_matches_wins(cli):
    rows = listed(cli, ["a_b.png", "c.png"], "--pattern", "{set}_{animation}", "--pattern", "{orientation}")
    assert [row[1:4] for row in rows] == [("a", "b", "Default"), ("Default", "Default", "c")]


@pytest.mark.parametrize(
    ("pattern", "said"),
    [
        ("{sett}_{frame}", "did you mean 'set'"),
        ("{set_{frame}", "no matching brace"),
        ("plain", "names none of"),
        ("re:(?P<set>", "unterminated"),
        ("re:(?P<frame>.*)", "which is not a number"),
    ],
)
def test_bad_patterns(refused, pattern, said):
    error = refused({"a.png": noise(2, 2)}, f"--pattern '{pattern}'")
    assert pattern in error
    assert said in error


@pytest.mark.parametrize(
    ("glob", "path", "expected"),
    [
        ("*.png", "a.PNG", True),
        ("*.png", "d/a.png", False),
        ("**/*.png", "a.png", True),
        ("**/*.png", "d/e/a.png", True),
        ("d/*", "d/e/a.png", False),
        ("d/**", "d/e/a.png", True),
        ("d", "d/e/a.png", True),
        ("d", "dd/a.png", False),
        ("*a*b", "xaxbxb", True),
        ("a?[0-3].png", "ab2.png", True),
        ("a[!0-3].png", "a2.png", False),
        ("a[1].png", "a[1].png", True),
        ("[*]", "*", True),
    ],
)
def test_globs(glob, path, expected):
    assert matches_path(glob, path) is expected


def test_any_text_gives_a_reading_or_a_clear_error():
    chance = random.Random(1)
    bits = [
        *"_-. /()@{}*?[]!^\\|09xNe\u00df\u0130\u0663",
        "left",
        "Up",
        "2x",
        "{set}",
        "{frame}",
        "re:",
        "(?P<set>",
    ]
    refusals = 0
    for _ in range(1000):
        text, path = ("".join(chance.choices(bits, k=chance.randint(1, 9))) for _ in range(2))
        assert all(read_name(path)[:3])
        assert matches(text, text)
        assert matches(text, path) in (True, False)
        try:
            reading = apply_pattern(compile_pattern(text, "pattern"), path)
            assert reading is None or all(reading[:3])
        except AtlasError:
            refusals += 1
    assert 0 < refusals < 1000
