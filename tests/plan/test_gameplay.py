"""Boxes, events, repeat and data in rules and marker layers; ranges in `frames`, and only_listed."""

import json

import pytest
from PIL import Image

from tests.engines.manual import code
from tests.support import Packed, noise, save

D = "Default"
RIGHT, LEFT = ("hero", "attack", "right"), ("hero", "attack", "left")
HERO = {
    f"hero/attack_right_{n}.png": noise(6 + n, 5, n, margins=(1, 2, 13 - n, 3)) for n in range(4)
}  # 20x10
MIRROR = 'mirror = { left = "right" }'


def rules(*texts):
    return "".join(f"[[sequences]]\n{text}\n" for text in texts)


def boxes(packed, key, name="hit"):
    found = [packed.frames[frame].get("boxes", {}).get(name) for frame in packed.played(*key)]
    return [box and [box[side] for side in "xywh"] for box in found]


def events(packed, key):
    return [" ".join(step.get("events", ())) for step in packed.sequences[key]["frames"]]


def numbers(packed, key):
    return "".join(name.split(".png")[0][-1] for name in packed.played(*key))


def test_boxes_follow_mirrors_and_scales(pack):
    text = f'boxes.hurt = [2, 1, 4, 8]\nboxes.hit = [[], [15, -2, 7.5, 3], "visible", []]\n{MIRROR}'
    packed = pack(HERO, "--scale 1 --scale 2 --scale-filter nearest --flip", rules(text))
    assert boxes(packed, RIGHT, "hurt") == [[2, 1, 4, 8]] * 4
    assert boxes(packed, LEFT, "hurt") == [[14, 1, 4, 8]] * 4
    assert boxes(packed, RIGHT) == [None, [15, -2, 7.5, 3], [1, 2, 8, 5], None]
    assert boxes(packed, LEFT) == [None, [-2.5, -2, 7.5, 3], [11, 2, 8, 5], None]
    assert boxes(Packed("out/atlas@2x.json"), LEFT) == [None, [-5, -4, 15, 6], [22, 4, 16, 10], None]


def test_marks_are_rounded_once_at_each_scale(pack):
    third = 0.333333333  # what the editor writes for pixel 1 of scale 3
    text = f"anchor = [{third}, 0]\npoints.tip = [0, {third}]\nboxes.hit = [{third}, 0, 1, {third}]\n{MIRROR}"
    small, large = pack(HERO, "--scale 1 --scale 3", rules(text)), Packed("out/atlas@3x.json")
    for packed, wanted in (small, 0.3333), (large, 1):
        frame = packed.frames[packed.played(*RIGHT)[0]]
        assert frame["anchor"]["x"] == frame["points"]["tip"]["y"] == wanted
        assert frame["boxes"]["hit"]["x"] == frame["boxes"]["hit"]["h"] == wanted
    assert boxes(small, LEFT)[0] == [18.6667, 0, 1, 0.3333]
    assert boxes(large, LEFT)[0] == [56, 0, 3, 1]


def test_rules_count_in_pixels_of_scale_1(pack):
    packed = pack(HERO, "--source-scale 2 --scale 1 --scale 2", rules(f"boxes.hit = [1, 1, 2, 3]\n{MIRROR}"))
    assert boxes(packed, LEFT)[0] == [7, 1, 2, 3]
    assert boxes(Packed("out/atlas@2x.json"), LEFT)[0] == [14, 2, 4, 6]


def test_a_later_rule_replaces_or_removes_by_name(pack):
    first = '[[files]]\nmatch = "hero"\noutline = 4\n'
    first += 'boxes = { hit = "visible", a = [1, 1, 1, 1], b = [2, 2, 2, 2] }\n'
    second = "boxes = { hit = [0, 0, 3, 3], a = [] }\nevents = { x = [0, 1], y = 2, z = 0 }"
    second += "\ndata = { a = 1, b = 2 }"
    third = "events = { x = [3], z = [] }\ndata.b = false\noutline = false"
    packed = pack(HERO, rules=first + rules(second, third))
    assert [boxes(packed, RIGHT, name)[0] for name in ("hit", "a", "b")] == [[0, 0, 3, 3], None, [2, 2, 2, 2]]
    assert events(packed, RIGHT) == ["", "", "y", "x"]
    assert packed.sequences[RIGHT]["data"] == {"a": 1, "b": False}
    assert not any("outline" in frame for frame in packed.frames.values())


def test_a_rule_for_both_sides_wins_over_an_earlier_one_for_the_mirror(pack):
    own = 'orientation = "left"\nboxes = { hit = [0, 0, 1, 1], a = [0, 0, 2, 2] }\n'
    own += 'events.x = 0\ndata.k = 1\nplay = "loop"'
    packed = pack(
        HERO, rules=rules(MIRROR, own, "boxes.hit = [1, 0, 2, 2]\nevents.x = 1\ndata.k = 2\nrepeat = 2")
    )
    assert (boxes(packed, LEFT)[0], boxes(packed, LEFT, "a")[0]) == ([17, 0, 2, 2], [0, 0, 2, 2])
    assert events(packed, LEFT) == ["", "x", "", ""] * 2
    assert (packed.sequences[LEFT]["data"], packed.sequences[LEFT]["next"]) == ({"k": 2}, None)


@pytest.mark.parametrize(
    ("texts", "played", "following"),
    [
        (["order = [3, 1, 1]"], "311", "attack"),
        (["reverse = true\nrepeat = 2"], "32103210", None),
        (['play = "pingpong"\nrepeat = 2'], "012321012321", None),
        (['repeat = 2\nnext = "attack"'], "01230123", "attack"),
        (['repeat = 2\nplay = "once"'], "01230123", None),
        (["repeat = 1"], "0123", None),
        (["repeat = 3", 'play = "loop"'], "0123", "attack"),
        (['play = "loop"', "repeat = 2"], "01230123", None),
    ],
)
def test_events_and_boxes_stay_with_their_frames(pack, texts, played, following):
    marks = f"events = {{ swing = [1], end = 3 }}\nboxes.hit = [[], [1, 1, 1, 1], [], []]\n{MIRROR}"
    packed = pack(HERO, rules=rules(marks, *texts))
    for key in (RIGHT, LEFT):
        assert (numbers(packed, key), packed.sequences[key]["next"]) == (played, following)
        assert events(packed, key) == [{"1": "swing", "3": "end"}.get(n, "") for n in played]
        assert [bool(box) for box in boxes(packed, key)] == [n == "1" for n in played]


def test_from_copies_boxes_events_and_data(pack):
    original = f"boxes.hit = [1, 0, 2, 2]\nevents.swing = 0\ndata = {{ a = 1, b = 1 }}\n{MIRROR}"
    copy = 'animation = "undo"\nfrom = "attack"\nreverse = true\ndata.b = 2\nboxes.own = [0, 0, 1, 1]'
    packed, undo = pack(HERO, rules=rules(original, copy)), ("hero", "undo", "left")
    assert (boxes(packed, undo)[0], boxes(packed, undo, "own")[0]) == ([17, 0, 2, 2], [19, 0, 1, 1])
    assert events(packed, undo) == ["", "", "", "swing"]
    assert (packed.sequences[undo]["data"], packed.sequences[LEFT]["data"]) == (
        {"a": 1, "b": 2},
        {"a": 1, "b": 1},
    )
    assert boxes(packed, LEFT, "own") == [None] * 4


def test_events_and_data_make_no_second_frame(pack):
    packed = pack(HERO, rules=rules('animation = "copy"\nfrom = "attack"\nevents.x = 0\ndata.a = 1'))
    assert list(packed.frames) == list(HERO)


def test_data_is_not_tidied_like_the_keys_of_the_same_name(pack):
    text = r"""
        [[sequences]]
        [sequences.data]
        source = "a\tb\\c"
        play = " Loud "
        anchor = "top"
        [[files]]
        match = "hero\attack_right_0.png"
        trim = false
        """
    packed = pack(HERO, "--strict", text)
    assert packed.sequences[RIGHT]["data"] == {"source": "a\tb\\c", "play": " Loud ", "anchor": "top"}


def test_an_inline_rule_may_have_backslashes_and_capitals(pack):
    text = r"""
        files = [{ match = "hero\attack*", only_listed = true, boxes.hit = " Visible" }]
        sequences = [{ data = { a = "}", frames = "a\nb" }, frames = ["hero\attack_right_{1..0}.png"] }]
        """
    packed, key = pack(HERO, "--strict", text), (D, D, D)
    assert (numbers(packed, key), boxes(packed, key)[1]) == ("10", [1, 2, 6, 5])
    assert packed.sequences[key]["data"] == {"a": "}", "frames": "a\nb"}


def test_an_anchor_can_be_left_out_of_a_frame(pack):
    packed = pack(HERO, rules=rules(f"anchor = [[], [3, 4], [], []]\n{MIRROR}"))
    assert [packed.frames[name]["anchor"]["x"] for name in packed.played(*LEFT)] == [0, 17, 0, 0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("boxes.hit = [[1, 1, 1, 1], []]", "boxes.hit: 2 values, but hero/attack/right has 4 frames"),
        ("boxes.hit = [1, 2, 3]", "boxes.hit: expected [x, y, w, h]"),
        ("boxes.hit = [1, 2, -3, 4]", "boxes.hit[3]: expected a number from 0"),
        ("boxes.hit = [[], [1, 2, 3], [], []]", "boxes.hit[2]: expected [x, y, w, h]"),
        ('boxes.hit = "visble"', "did you mean"),
        ("boxes = [1, 2, 3, 4]", "boxes: expected a table of boxes, such as"),
        ("events.swing = [1, 4]", "events.swing: there is no frame 4; hero/attack/right has frames 0 to 3"),
        ("events.swing = [-1]", "events.swing[1]: expected a whole number from 0"),
        ('events = ["swing"]', "events: expected a table of events, such as"),
        ("outline = 2", "outline: expected the most corners, from 3"),
        ("outline = true", "outline: expected the most corners, from 3"),
        ("repeat = 0", "repeat: expected a whole number from 1"),
        ('repeat = 2\nplay = "loop"', 'has repeat, but play = "loop" never ends'),
        (f"repeat = 10000\norder = {[0] * 30}", "plays 300,000 frames, but the limit"),
        (f"repeat = 10000\norder = {[0] * 15}\n{MIRROR}", "that repeat play 300,000 frames, but the limit"),
        ("data.a = [1]", "data.a: expected text, true, false or a number"),
        ("data.a = 2020-01-01", "data.a"),
        ("data.a = nan", "a is nan"),
        ("data.a = 9007199254740993", "data.a: expected text"),
        ('frames = "hero/attack_right_{0..4}.png"', "frames: no frame is named hero/attack_right_4.png"),
        ('frames = "hero/x{1-3}.png"', "x{1-3}.png; write a range of numbers as {0..7}"),
        ("data = { a = 1,\nb = 2 }", "a table in { } must end on the line where it begins"),
        ('frames = "hero/x{1..500}.png"', "490 more of its names match no frame"),
        ('frames = "{1..99999}{1..99999}"', "frames: lists 9,999,800,001 frames, but the limit"),
    ],
)
def test_mistakes(refused, text, message):
    assert message in refused(HERO, rules=rules(text))


def painted(size, pixels):
    layer = Image.new("RGBA", size)
    for area, color in pixels:
        layer.paste(color, area)
    return layer


MARKERS = '[markers]\ntip = "#0000ff"\n[markers.boxes]\nhit = "#ff0000"\ntip = "#00ff00"\n'
SHEET = '[[files]]\nmatch = "a_right.png"\ngrid = { cell = 10 }\nboxes.hit = "visible"\n'


def test_a_marker_layer_gives_the_box_around_all_pixels_of_a_colour(pack):
    red, green, blue = (255, 0, 0, 90), (0, 255, 0, 255), (0, 0, 255, 255)
    pixels = [((1, 2, 7, 9), red), ((3, 3, 4, 4), blue), ((12, 1, 13, 2), green), ((18, 5, 19, 6), green)]
    art = {"a_right.png": noise(20, 10), "a_right.points.png": painted((20, 10), pixels)}
    packed, right, left = (
        pack(art, rules=MARKERS + SHEET + rules(MIRROR)),
        (D, "a", "right"),
        (D, "a", "left"),
    )
    assert boxes(packed, right) == [[1, 2, 6, 7], [0, 0, 10, 10]]
    assert boxes(packed, left) == [[3, 2, 6, 7], [0, 0, 10, 10]]
    assert boxes(packed, right, "tip") == [None, [2, 1, 7, 5]]
    assert packed.frames["a_right.png#0"]["points"] == {"tip": {"x": 3, "y": 3}}


def test_painted_boxes_count_in_the_pixels_of_their_file(pack):
    art = {"a.png": noise(20, 10), "a.points.png": painted((20, 10), [((2, 2, 7, 8), "#ff0000")])}
    assert boxes(pack(art, "--source-scale 2", MARKERS), (D, "a", D)) == [[1, 1, 2.5, 3]]


def test_mistakes_in_marker_layers(refused):
    art = {
        "a_right.png": noise(20, 10, margins=(0, 0, 5, 0)),
        "a_right.points.png": painted((25, 10), [((8, 0, 21, 1), "#ff0000")]),
    }
    assert "the pixel at 20, 0 is #ff0000, but lies outside every frame" in refused(
        art, rules=MARKERS + SHEET
    )
    assert "tip and boxes.hit are both #0000ff" in refused(rules=MARKERS.replace("ff0000", "0000FF"))
    assert "markers.boxes.hit: expected a colour" in refused(rules=MARKERS.replace("#ff0000", "red"))


def test_a_point_may_still_be_named_boxes(pack):
    art = {"a.png": noise(4, 4), "a.points.png": painted((4, 4), [((1, 2, 2, 3), "#ff0000")])}
    packed = pack(art, rules='[markers]\nboxes = "#ff0000"')
    assert packed.frames["a.png"]["points"] == {"boxes": {"x": 1, "y": 2}}


@pytest.mark.parametrize(
    ("listed", "played"),
    [
        ('"a{8..10}.png"', "a8 a9 a10"),
        ('["a{10..9}.png", "a9.png"]', "a10 a9 a9"),
        ('"b{10..08}.png"', "b10 b09 b08"),
        ('"c{0..1}_{1..0}.png"', "c0_1 c0_0 c1_1 c1_0"),
        ('"c{1..0}_*"', "c1_0 c1_1 c0_0 c0_1"),
        ('"d{1..2}.png"', "d{1..2}"),
    ],
)
def test_ranges_and_only_listed(pack, listed, played):
    names = "a8 a9 a10 b08 b09 b10 c0_0 c0_1 c1_0 c1_1 d1 d2 d{1..2}"
    art = {f"{name}.png": noise(3, 3, name) for name in names.split()}
    text = '[[files]]\nmatch = "**"\nonly_listed = true\n' + rules(f'animation = "x"\nframes = {listed}')
    packed = pack(art, "--strict", text)
    expected = [f"{name}.png" for name in played.split()]
    assert list(packed.sequences) == [(D, "x", D)]
    assert (packed.played(D, "x", D), set(packed.frames)) == (expected, set(expected))
    assert "init" not in packed.out


def test_only_listed_takes_single_cells_and_leaves_other_files_alone(pack):
    art = {"sheet_strip4.png": noise(16, 4), "tree.png": noise(3, 3)}
    text = '[[files]]\nmatch = "sheet*"\nonly_listed = true\n' + rules('frames = "sheet_strip4.png#{2..1}"')
    assert list(pack(art, rules=text).frames) == ["sheet_strip4.png#1", "sheet_strip4.png#2", "tree.png"]


def test_only_listed_with_nothing_listed(refused):
    assert "no frame to pack" in refused(HERO, rules='[[files]]\nmatch = "**"\nonly_listed = true')


ONLY_LISTED = '[[files]]\nmatch = "**"\nonly_listed = true\n'


def test_list_shows_what_is_not_packed(cli):
    config = ONLY_LISTED + rules('frames = "a_strip13.png#1"\nmirror.left = "Default"')
    save("art", {"a_strip13.png": noise(26, 2), "b.png": b"damaged", "atlaspack.toml": config})
    rows = json.loads(cli("list art --json --strict").out)
    assert [(row["set"], row["packed"]) for row in rows] == [(None, n == 1) for n in range(14)]
    shown = cli("list art").out
    assert ("a_strip13.png#0" in shown, "3 more" in shown, "#1\n" in shown) == (True, True, False)
    assert "  b.png" in cli("list art -v").out


@pytest.mark.parametrize(
    ("listed", "flags", "matters"),
    [
        *((listed, "", False) for listed in ("a/go10.png", "a/go{10..10}.png", "a/go10*")),
        *((listed, "", True) for listed in ("a/GO1.png", "a/go{1..1}.png", "a/go1.png#0", "a/*", "**/*0")),
        ("x/a/go1", "--strip-extension --prefix x/", True),
    ],
)
def test_a_damaged_file_stops_the_build_only_if_a_rule_may_list_it(pack, refused, listed, flags, matters):
    art = {"a/go1.png": b"damaged", "a/go10.png": noise(2, 2)}
    config = ONLY_LISTED + rules(f'frames = ["a/go10.png", "{listed}"]')
    if matters:
        message = refused(art | {"b.png": b"unlisted"}, flags, config)
        assert ("go1.png: " in message, "b.png" in message) == (True, listed == "**/*0")
    else:
        assert "no rule lists could not be read (a/go1.png)" in pack(art, "--strict", config).out


def test_list_shows_the_gameplay_data(cli):
    text = 'boxes = { hit = [1, 1, 1, 1], hurt = "visible" }\noutline = 5\n'
    text += 'events.swing = 1\nrepeat = 2\ndata = { n = 5, s = "x" }'
    save("art", {**HERO, "atlaspack.toml": rules(text)})
    assert (
        '8 frames, 100 ms, once, boxes: hit hurt, outline, events: swing, data: n=5 s="x"'
        in cli("list art --fps 10").out
    )


def test_the_manual_lists_one_action_to_a_line(pack):
    names = [*(f"move{n}" for n in range(5)), "drip00", "drip01", "drip02", "unused"]
    art = {f"slime/{name}.png": noise(16, 16, name) for name in names}
    packed = pack(art, "--strict", code("One line for each action", "toml"))
    assert [key[1:] for key in packed.sequences] == [
        ("flat", D),
        ("melt", D),
        ("walk", "left"),
        ("walk", "right"),
    ]
    assert numbers(packed, ("slime", "melt", D)) == "02100210"
    assert {name.split("#")[0] for name in packed.frames} == set(art) - {
        "slime/move4.png",
        "slime/unused.png",
    }
