import json
from pathlib import Path

import jsonschema
import pytest
from lxml import etree

from tests.readers.builders import ase_cel, ase_layer, ase_slice, ase_tag, ase_tags, aseprite, rows_of
from tests.support import noise, visible

SIZE = 20, 10
BUTTON = ase_slice("button", (0, 0, 8, 8), center=(3, 2, 2, 4))
PANEL = ase_slice("panel", (10, 0, 10, 10), center=(1, 1, 8, 8), pivot=(5, 10))
ICON = ase_slice("icon", (12, 2, 3, 3))


def canvas(*chunks, steps=1):
    """Step N shows noise(*SIZE, N), and lasts 10 * (N + 1) ms."""
    frames = [[ase_cel(rows_of(noise(*SIZE, step)))] for step in range(steps)]
    frames[0] = [ase_layer(), *chunks, *frames[0]]
    return {"ui.ase": aseprite(SIZE, frames, durations=[10 * (step + 1) for step in range(steps)])}


def rule(keys):
    return f'[[files]]\nmatch = "*.ase"\n{keys}\n'


def values(record):
    return record and tuple(record.values())


def test_slices_give_the_anchor_points_and_nine_slice(pack):
    packed = pack(
        canvas(
            ase_slice("Anchor", (2, 4, 3, 2)),
            ase_slice("hand", (5, 5, 2, 2), pivot=(-7, 1)),
            ase_slice("panel", (1, 1, 8, 8), center=(1, 2, 5, 3)),
        )
    )
    frame = packed.frames["ui.ase"]
    assert (values(frame["anchor"]), frame["points"]) == ((3.5, 5), {"hand": {"x": -2, "y": 6}})
    assert (values(frame["nine_slice"]), "boxes" in frame) == ((2, 3, 13, 4), False)
    assert "slice" not in packed.out + packed.err


def test_a_slice_key_holds_from_its_frame_on(pack):
    anchor = ase_slice("anchor", {1: (1, 1, 4, 4), 3: (5, 5, 4, 4), 4: (0, 0, 0, 0)}, pivot=(0, 1))
    frames = pack(canvas(anchor, steps=5)).frames.values()
    assert [values(frame["anchor"]) for frame in frames] == [(0, 0), (1, 2), (1, 2), (5, 6), (0, 0)]


@pytest.mark.parametrize("slices", [(BUTTON, PANEL), (BUTTON, ICON), (ICON,)], ids=["two", "beside", "plain"])
def test_unused_slices_make_up_no_nine_slice_and_get_a_note(pack, slices):
    packed = pack(canvas(*slices), "--strict")
    assert "nine_slice" not in packed.frames["ui.ase"]
    assert 'slices in ui.ase are not used; in a [[files]] rule, slices = "frames"' in packed.out + packed.err


def test_a_plain_slice_inside_a_nine_slice_leaves_it_alone(pack):
    assert values(pack(canvas(PANEL, ICON)).frames["ui.ase"]["nine_slice"]) == (11, 1, 1, 1)


def test_each_slice_is_a_frame_with_its_own_pivot_and_nine_slice(pack):
    overhanging = ase_slice("edge", (-2, 8, 5, 5))
    packed = pack(canvas(BUTTON, PANEL, overhanging), "--strict", rule('slices = "Frames"'))
    assert {key: packed.played(*key) for key in packed.sequences} == {
        ("ui", name, "Default"): [f"ui.ase#{name}"] for name in ("button", "edge", "panel")
    }
    for name, corners in {"button": (0, 0, 8, 8), "panel": (10, 0, 20, 10), "edge": (-2, 8, 3, 13)}.items():
        assert visible(packed.picture(f"ui.ase#{name}")) == visible(noise(*SIZE).crop(corners))
    button, panel = packed.frames["ui.ase#button"], packed.frames["ui.ase#panel"]
    assert (values(button["nine_slice"]), values(button["anchor"])) == ((3, 2, 3, 2), (0, 0))
    assert (values(panel["nine_slice"]), values(panel["anchor"])) == ((1, 1, 1, 1), (5, 10))
    assert "not used" not in packed.out + packed.err


def test_the_slices_of_an_animation_move_hide_and_follow_its_tags(pack):
    moving = ase_slice("fx", {0: (0, 0, 4, 4), 1: (0, 0, 0, 0), 2: (6, 1, 3, 5)})
    packed = pack(canvas(moving, steps=3), rules=rule('slices = "frames"'))
    assert packed.played("ui", "fx", "Default") == ["ui.ase#fx#0", "ui.ase#fx#2"]
    assert packed.durations("ui", "fx", "Default") == [10, 30]
    assert packed.picture("ui.ase#fx#2") == noise(*SIZE, 2).crop((6, 1, 9, 6))
    packed = pack(canvas(moving, ICON, ase_tags(ase_tag("off", 1, 1), ase_tag("on", 1, 2)), steps=3))
    assert {key[:2]: packed.played(*key) for key in packed.sequences} == {
        ("ui/fx", "Default"): ["ui.ase#fx#0"],
        ("ui/fx", "on"): ["ui.ase#fx#2"],
        ("ui/icon", "Default"): ["ui.ase#icon#0"],
        ("ui/icon", "off"): ["ui.ase#icon#1"],
        ("ui/icon", "on"): ["ui.ase#icon#1", "ui.ase#icon#2"],
    }


def test_boxes_follow_mirrors_and_scales_into_both_native_formats(cli, pack):
    hit = ase_slice("hit <1>", {1: (1, 2, 5, 3)})
    files = canvas(hit, ase_slice("anchor", (0, 0, 2, 2)), ase_tags(ase_tag("cut_right", 0, 1)), steps=2)
    rules = rule('slices = "boxes"') + '[[sequences]]\nmirror = { left = "right" }\n'
    packed = pack(files, "--scale 1 --scale 0.5 -f json -f xml -f sparrow", rules)
    assert [frame.get("boxes") for frame in packed.frames.values()] == [
        None,
        None,
        {"hit <1>": {"x": 1, "y": 2, "w": 5, "h": 3}},
        {"hit <1>": {"x": 14, "y": 2, "w": 5, "h": 3}},
    ]
    assert '<box name="hit &lt;1&gt;" x="7" y="1" w="2.5" h="1.5"/>' in Path("out/atlas@0.5x.xml").read_text()
    jsonschema.validate(packed.data, json.loads(cli("schema json").out))
    etree.XMLSchema(etree.XML(cli("schema xml").out.encode())).assertValid(etree.parse("out/atlas@0.5x.xml"))
    assert "the sparrow format leaves out durations, boxes" in packed.out + packed.err


def test_a_lone_pivot_gets_a_note_and_becomes_the_anchor_on_request(pack):
    files = canvas(ase_slice("Slice 1", (1, 1, 9, 9), pivot=(4, 7)))
    packed = pack(files)
    assert 'anchor_slice = "Slice 1"' in packed.out + packed.err
    packed = pack(files, "--strict", rule('anchor_slice = "Slice 1"'))
    assert (values(packed.frames["ui.ase"]["anchor"]), packed.frames["ui.ase"]["points"]) == ((5, 8), {})
    assert "slice" not in packed.out + packed.err
    assert "anchor_slice 'feet' matches no slice in ui.ase" in pack(rules=rule('anchor_slice = "feet"')).err


@pytest.mark.parametrize(
    ("slices", "keys", "message"),
    [
        ([ICON, ICON], 'slices = "frames"', "2 slices are named 'icon'"),
        ([ICON, ICON], 'slices = "boxes"', "2 slices are named 'icon'"),
        ([ICON], 'slices = "frames"\ngrid.cell = 10', "slices cannot apply"),
        ([ase_slice("vast", (0, 0, 20_000, 1))], 'slices = "frames"', "'vast' is 20000x1, over the limit"),
        ([ase_slice("lost", (-(2**31), 0, 1, 1))], 'slices = "frames"', "'lost' lies far outside"),
        ([ase_slice("tip", (0, 0, 1, 1), pivot=(1, 1))] * 257, "", "257 slices give a point"),
    ],
)
def test_slices_that_cannot_be_used_are_refused(refused, slices, keys, message):
    errors = refused(canvas(*slices), rules=rule(keys))
    assert "ui.ase: " in errors and message in errors


TAGGED = canvas(ase_tags(ase_tag("walk_left", 0, 1), ase_tag("wip jump", 1, 2)), steps=4)


@pytest.mark.parametrize(
    ("keys", "animations", "steps"),
    [
        ('tags = "WALK*"', ["Default", "walk"], [0, 1, 3]),
        ("untagged = false", ["walk", "wip jump"], [0, 1, 2]),
        ('tags = ["wip *"]\nuntagged = false', ["wip jump"], [1, 2]),
    ],
)
def test_only_the_chosen_tags_are_packed(pack, keys, animations, steps):
    packed = pack(TAGGED, "--strict", rule(keys))
    assert [animation for _, animation, _ in packed.sequences] == animations
    assert list(packed.frames) == [f"ui.ase#{step}" for step in steps]
    assert all(packed.picture(f"ui.ase#{step}") == noise(*SIZE, step) for step in steps)


def test_a_glob_that_matches_no_tag_is_reported(pack, refused):
    assert "tags 'run' matches no tag in ui.ase" in pack(TAGGED, rules=rule('tags = "run"')).err
    errors = refused(rules=rule('tags = "run"\nuntagged = false'))
    assert "the tags are walk_left, wip jump" in errors and "leave no frame to pack" in errors
