"""Names that only their neighbours explain."""

import json

import pytest

from tests.support import noise, save

D = "Default"
DOT = noise(2, 2)


def readings(cli, names, flags="", rules=None):
    save("art", dict.fromkeys(names, DOT) | ({"atlaspack.toml": rules} if rules else {}))
    printed = cli(f"list art --json {flags}")
    rows = json.loads(printed.out)
    assert "init" not in printed.err
    return {row["file"]: (row["set"], row["animation"], row["orientation"], row["number"]) for row in rows}


def cases(name, reading, others=(None,), frames=(1, 2, 3)):
    return {
        f"{name.format(n=n, x=x)}.png": (*(part.format(x=x) for part in reading), n)
        for x in others
        for n in frames
    }


def stills(*paths):
    return {f"{path}.png": (D, path, D, None) for path in paths}


SCHEMES = {
    "camera": cases("walk{n:04}_rot_{x:03}", (D, "walk", "{x}"), (0, 45, 90)),
    "isometric": cases("orc/walk_{n}_{x}", ("orc", "walk", "{x}"), (45, 135, 225, 315)),
    "thirty degrees": cases("tank/tank_drive_{x:03}_{n}", ("tank", "drive", "{x}"), range(0, 360, 30)),
    "sixteenths": cases("ship/{x:03}_{n}", ("ship", D, "{x}"), (0, 22, 45, 67, 90)),
    "angle folders": cases("bot/walk/{x:03}/{n:04}", ("bot", "walk", "{x}"), (0, 60, 120)),
    "angle above": cases("bot/{x}/walk_{n}", ("bot", "walk", "{x}"), (0, 60, 120)),
    "symbols": cases("crab{x}{n:04}", (D, "crab{x}", D), ("", 1, 2), (0, 1, 2)),
    "symbols of one frame": cases("crab{x}{n:04}", (D, "crab{x}", D), (1, 2), [0]),
    "hundreds": cases("orc/hit{x}{n:02}", ("orc", "hit{x}", D), (1, 2)),
    "hundreds from zero": cases("orc/hit_{x}{n:02}", ("orc", "hit_{x}", D), (0, 1)),
    "a digit each": cases("robot{x}{n}", (D, "robot{x}", D), ("00", "01", "10", "11"), range(4)),
    "kinds from zero": cases("orc/hit_{x}_{n}", ("orc", "hit_{x}", D), (0, 1, 2)),
    "suffix": cases("hero/hero_idle{n:04} copy", ("hero", "idle", D)),
    "short by habit": cases("a{n:04} copy", (D, "a", D)) | cases("b{n:04} copy", (D, "b", D), frames=[1]),
    "every other frame": cases("smoke{n:04}_final", (D, "smoke", D), frames=(1, 3, 5)),
    "suffix and direction": cases("hero/run_{x}_{n:03}_v2", ("hero", "run", "{x}"), ("left", "right")),
    "suffix in a folder": cases("hero/swim/{n:04} (final)", ("hero", "swim", D)),
    "suffix and density": cases("fx/glow_{n:03}_soft@2x", ("fx", "glow@2x", D)),
    "two suffixes": cases("hero/jump{n:03}_{x}", ("hero/{x}", "jump", D), ("red", "blue")),
    "short suffix": cases("walk_{n}_outline", (D, "walk", D), frames=(1, 2)),
    "suffix beside none": cases("L{n}", (D, "L", D)) | cases("L{n}E", ("E", "L", D), frames=range(1, 12)),
    "letter for a direction": cases("walk{n}{x}", (D, "walk", "{x}"), "NESW"),
    "action last": cases("hero_{n:02}_{x}", ("hero", "{x}", D), ("walk", "jump")),
    "front": cases("golem/{n:02}_{x}", ("golem", "{x}", D), ("Dying", "Taunt"), range(3)),
    "front and folder": cases("golem/falling_down/{n:02}_Falling_Down", ("golem", "falling_down", D)),
    "front beside a still": stills("Dying") | cases("{n:02}_Dying", ("Dying", D, D)),
    "delays": {f"fx/boom/frame_0{n}_delay-0.{n % 2 + 1}s.png": ("fx/boom", "frame", D, n) for n in range(4)},
    "a number that stays": cases("ghost-{n}-0", (D, "ghost", D), frames=range(3)),
    "layers": {f"orc_000{4 - n}_Layer-{n}.png": (D, "orc", D, n) for n in range(1, 5)},
    "named layers": {
        f"_000{index}_{name}_{n}.png": (D, name, D, n)
        for index, (name, n) in enumerate([("run", 2), ("run", 1), ("wave", 2), ("wave", 1)])
    },
    "doubled extension": cases("chain/{n:02}.png", ("chain", D, D)) | {"chain/04.png": ("chain", D, D, 4)},
    "facing": cases("archer-{x}-shoot-{n}", ("archer", "shoot", "{x}"), ("N", "SE")),
    "facing twice over": cases("elf/elf_{x}_run{n}", ("elf", "run", "{x}"), ("up-left", "down")),
    "facing first": cases("{x}_roll_{n}", (D, "roll", "{x}"), ("left", "right")) | stills("back_button"),
    "facing and suffix": cases("elf-{x}-bow-{n:03}-v2", ("elf", "bow", "{x}"), ("N", "SE")),
    "capitals": cases("bobJPLeft{n}", (D, "bobJP", "left")) | cases("bobJPRight{n}", (D, "bobJP", "right")),
    "cards": stills(*(f"club{rank}" for rank in (*range(2, 11), *"JQKA"))),
}
RIGHT = {
    "kinds": cases("attack_{x}_{n:03}", (D, "attack_{x}", D), (1, 2, 3)),
    "eighths": cases("drive_{x:03}_{n}", (D, "drive", "{x}"), range(0, 360, 45), (1, 2)),
    "one long count": cases("film{n:05}", (D, "film", D), frames=(9998, 9999, 10000, 10001)),
    "missing frames": cases("run{n:02}", (D, "run", D), frames=(0, 1, 2, 3, 4, 5, 10, 11)),
    "key frames": cases("fx{x}_{n:04}", (D, "fx{x}", D), (1, 2), (0, 15, 30)),
    "gauges": cases("bar{x}_{n}", (D, "bar{x}", D), (1, 2), range(0, 101, 20)),
    "turning ships": cases("ship{x}_{n:03}", (D, "ship{x}", D), (1, 2), range(0, 360, 90)),
    "keys": cases("key_{x}_press{n}", (D, "key_{x}_press", D), "wasd", (1, 2)),
    "phrases": cases("{x}_glow{n}", (D, "{x}_glow", D), ("power_up", "cool_down")),
    "single frames": cases("orc{x}_idle_{n}", (D, "orc{x}_idle", D), range(1, 6), [0]),
    "players": cases("p{x}_go{n}", (D, "p{x}_go", D), "1234") | stills(*(f"p{n}_duck" for n in "1234")),
    "stills": stills("wall_left_end", "wall_right_end", "ship1_red", "ship2_red", "ship3_red"),
    "tens": cases("fade{n}", (D, "fade", D), frames=(10, 20, 30)),
    "sheets": stills("Attack1-Sheet", "Attack2-Sheet", "Hit 1 (32x32)", "Hit 2 (32x32)"),
    "parts": stills(*(f"wing{n}{color}" for n in range(1, 6) for color in ("Red", "Blue"))),
    "variants": stills(*(f"ruin{n}-corner" for n in range(2, 7)), *(f"orc{n}_idle" for n in range(1, 6))),
    "amounts": stills(
        *(name.format(n) for name in ("{}_of_cups", "a_{}x1", "b_1x{}_c") for n in range(1, 5))
    ),
    "densities": stills(*(f"icon@{n}x" for n in range(1, 5))),
}


@pytest.mark.parametrize("wanted", [*SCHEMES.values(), *RIGHT.values()], ids=[*SCHEMES, *RIGHT])
def test_names_are_read_together(cli, wanted):
    assert readings(cli, wanted) == wanted


def test_a_build_plays_what_list_shows(pack):
    packed = pack(dict.fromkeys(SCHEMES["camera"] | SCHEMES["layers"], DOT), "--strict")
    assert packed.played(D, "walk", "45") == [f"walk000{n}_rot_045.png" for n in (1, 2, 3)]
    assert packed.played(D, "orc", D) == sorted(SCHEMES["layers"], reverse=True)
    assert "init" not in packed.out + packed.err


def test_a_habit_reaches_the_folders_beside_it_and_no_further(cli):
    wanted = cases("army/elf/elf-{x}-bow-{n}", ("army/elf", "bow", "{x}"), ("NE", "SE"))
    wanted |= cases("army/orc/orc-SE-bow-{n}", ("army/orc", "bow", "SE"))
    wanted |= cases("wild/ape/ape-SE-bow-{n}", ("wild/ape", "SE-bow", D))
    assert readings(cli, wanted) == wanted


def test_no_file_joins_a_sequence_of_others(cli):
    wanted = cases("{x}_roll_{n}", (D, "{x}_roll", D), ["left"]) | cases("roll_left{n}", (D, "roll", "left"))
    wanted |= cases("right_roll_{n}", (D, "roll", "right"))
    assert readings(cli, wanted) == wanted


def test_a_damaged_file_changes_no_reading(cli):
    wanted = SCHEMES["short suffix"]
    save("art", {"walk_2_outline.png": b"\x89PNG"})
    assert readings(cli, ["walk_1_outline.png"]) == wanted


IDLE = "idle{n:04} copy"


@pytest.mark.parametrize(
    ("rule", "wanted"),
    [
        ('[[files]]\nmatch = "*"\npattern = "{set}{frame} {animation}"', cases(IDLE, ("idle", "copy", D))),
        ('[[files]]\nmatch = "*"\nstills = true', stills(*(IDLE.format(n=n) for n in (1, 2, 3)))),
        ('[[files]]\nmatch = "*"\nset = "hero"', cases(IDLE, ("hero", "idle", D))),
        ('[[files]]\nmatch = "*"\nanimation = "wait"', cases(IDLE, (D, "wait", D))),
        ('[[sequences]]\nanimation = "idle"\nfps = 3', cases(IDLE, (D, "idle", D))),
        ('[[sequences]]\nanimation = "pose"\nframes = "idle0002*"', cases(IDLE, (D, "idle", D))),
        ('[[sequences]]\nanimation = "drive"\nfps = 3', SCHEMES["thirty degrees"]),
        ('[[sequences]]\nanimation = "*-shoot"\nfps = 3', cases("{x}-shoot-{n}", (D, "{x}-shoot", D), "ns")),
        ('[[files]]\nmatch = "*"\nset = "x"', cases("{x}-bow-{n}", ("x", "bow", "{x}"), "NS")),
    ],
)
def test_patterns_and_rules_come_first(cli, rule, wanted):
    assert readings(cli, wanted, "--strict", rule) == wanted


def test_a_rule_that_names_the_animation_keeps_the_order_of_its_frames(pack):
    files = cases("crab{x}{n:04}", (), (1, 2))
    packed = pack(dict.fromkeys(files, DOT), rules='[[files]]\nmatch = "*"\nanimation = "go"')
    assert packed.played(D, "go", D) == list(files)
