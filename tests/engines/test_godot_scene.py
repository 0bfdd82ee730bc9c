"""What the scenes do in a game. It needs no display, and it is the part that CI runs in Godot."""

import pytest

from tests.engines.launch import run_godot
from tests.engines.manual import follow
from tests.export.art import run_in
from tests.support import noise, save

pytestmark = pytest.mark.godot

ODD = 'a "b".c/é\\%'
RULES = r"""
[[sequences]]
anchor = [4, 6]

[[sequences]]
animation = "attack"
boxes.hit = [[], [14, 0, 4.5, 3], []]
points.hand = [7, 1]
outline = 4
events = { start = [0], swing = [1], "a \"b\"" = [1] }
data = { damage = 5, tiny = 1e-7, sound = "é \\ \n", loud = true }
next = "idle"

[[sequences]]
animation = "walk"
events = { left = [0], right = [1] }

[[sequences]]
set = "hero"
animation = "blink"
frames = "hero/idle0.png"
play = "once"
events.blink = [0]
"""
# As a user makes it: an inherited scene, whose script has callbacks of its own.
PLAYER = {
    "player.gd": "extends AtlasSprite2D\nfunc _ready(): pass\nfunc _process(_delta): pass\n",
    "player.tscn": """[gd_scene format=3]
[ext_resource type="PackedScene" path="res://assets/atlas.hero.tscn" id="1"]
[ext_resource type="Script" path="res://player.gd" id="2"]
[node name="Player" instance=ExtResource("1")]
script = ExtResource("2")
""",
}


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    folder = tmp_path_factory.mktemp("game")
    counts = {"attack": 3, "idle": 2, "walk": 2}
    art = {f"hero/{a}{n}.png": noise(4, 3, n, margins=(1, 2, 5, 1)) for a in counts for n in range(counts[a])}
    save(folder, PLAYER | {"project.godot": "config_version=5\n", "more/.gdignore": ""})
    save(folder / "gfx", {**art, "atlaspack.toml": RULES})
    odd = f"[[sequences]]\nanchor = [0, 0]\nboxes.'{ODD}' = [1, 1, 2, 4]\npoints.'{ODD}' = [3, 1]"
    save(folder / "more", {"go1.png": noise(8, 8), "go2.png": noise(8, 8, 1), "atlaspack.toml": odd})
    follow("Godot 4", folder)
    flags = "-o other --name big -f godot-scene --scale 2 --alpha premultiply --texture bc7"
    run_in(folder, "build", "more", *flags.split())
    return run_godot(folder, "godot/gameplay.gd", {"odd": ODD}, "--fixed-fps", "100", "--headless")


@pytest.mark.parametrize(("run", "side", "hand"), [("plain", "right", 3), ("flipped", "left", -3)])
def test_an_attack_hits_on_its_one_frame_gives_each_event_once_and_goes_on(seen, run, side, hand):
    steps, events, finished, bystander = seen[run]
    hand = f"({hand}.0, -5.0)"
    assert steps == [
        ["hero/attack", 0, [], hand],
        ["hero/attack", 1, [side], hand],
        ["hero/attack", 2, [], hand],
        ["hero/idle", 0, [], None],
    ]
    assert events == ["start", 'a "b"', "swing"]
    assert finished == ["hero/attack"]
    assert bystander != "(4.5, 3.0)"


def test_events_come_once_for_each_time_that_their_frame_is_played(seen):
    assert seen["looped"] == ["left", "right", "left", "right", "left"]
    assert seen["restarted"] == ["start", "start"]
    assert seen["replayed"] == ["blink", "blink"]
    assert seen["rushed"] == ["start", 'a "b"', "swing"]


def test_next_keeps_the_speed_and_a_collision_may_change_the_animation(seen):
    assert seen["next_speed"] == 25
    assert seen["interrupted"] == ["hero/blink", False]


def test_data_and_outlines(seen):
    assert seen["data"] == {"damage": 5, "tiny": pytest.approx(1e-7), "sound": "é \\ \n", "loud": True}
    assert seen["outline"] == "PackedVector2Array(1, 2, 5, 2, 5, 5, 1, 5)"


def test_a_second_atlas_with_odd_names_and_another_scale_shares_the_script(seen):
    assert seen["other"] == [True, "(2.0, 3.0)", "(3.0, 1.0)", 4]
