import random
from pathlib import Path

import pytest
from PIL import Image, ImageOps

from atlaspack import AtlasError, build
from tests.support import noise, save, visible

D = "Default"


def frames(stem, count, size=(9, 6)):
    return {f"{stem}{n}.png": noise(*size, (stem, n), margins=(1, 0, 0, 0)) for n in range(count)}


KNIGHT = (
    frames("knight/sword/attack_right_", 3)
    | frames("knight/sword/idle_", 2)
    | frames("knight/sword/draw_", 4)
)
ATTACK = ("knight/sword", "attack", "right")
DRAW = ("knight/sword", "draw", D)


def rule(animation, text):
    return f'[[sequences]]\nset = "knight/*"\nanimation = "{animation}"\n{text}\n'


def numbers(packed, *key):
    return [int(name.split(".png")[0][-1]) for name in packed.played(*key)]


def marks(packed, key, name="anchor"):
    found = [packed.frames[frame] for frame in packed.played(*key)]
    spots = [frame["anchor"] if name == "anchor" else frame["points"].get(name) for frame in found]
    return [spot and (spot["x"], spot["y"]) for spot in spots]


@pytest.mark.parametrize(
    ("text", "durations"),
    [
        ("fps = 4", [250] * 3),
        ("fps = [10, 20, 30]", [100, 50, 33.3333]),
        ("duration = [80, 80.5, 200]", [80, 80.5, 200]),
        ("ticks = 6", [100] * 3),
        ("duration = [1, 2, 3]\nreverse = true", [3, 2, 1]),
    ],
)
def test_durations(pack, text, durations):
    packed = pack(KNIGHT, "--fps 50", rule("attack", text))
    assert packed.durations(*ATTACK) == durations
    assert packed.durations(*DRAW) == [20] * 4


@pytest.mark.parametrize(
    ("rules", "order", "following"),
    [
        ([""], [0, 1, 2, 3], "draw"),
        (['play = "once"'], [0, 1, 2, 3], None),
        (['play = "pingpong"'], [0, 1, 2, 3, 2, 1], "draw"),
        (['next = "IDLE"'], [0, 1, 2, 3], "idle"),
        (["order = [0, 1, 2, 1]"], [0, 1, 2, 1], "draw"),
        (['order = [0, 1, 3]\nreverse = true\nplay = "pingpong"'], [3, 1, 0, 1], "draw"),
        (['play = "pingpong"\nnext = "idle"', 'play = "once"'], [0, 1, 2, 3], None),
        (['play = "pingpong"', "duration = [1, 2, 3, 4]"], [0, 1, 2, 3, 2, 1], "draw"),
        (["reverse = true", "reverse = true"], [3, 2, 1, 0], "draw"),
    ],
)
def test_playing(pack, rules, order, following):
    packed = pack(KNIGHT, rules="".join(rule("draw", text) for text in rules))
    assert numbers(packed, *DRAW) == order
    assert packed.sequences[DRAW]["next"] == following
    assert set(packed.frames) == set(KNIGHT)


def test_from_makes_a_sequence_that_later_rules_select(pack):
    rules = rule("draw", "duration = [1, 2, 3, 4]") + rule("sheathe", 'from = "draw"\nreverse = true')
    packed = pack(KNIGHT, rules=rules + rule("sheathe", 'next = "idle"'))
    key = ("knight/sword", "sheathe", D)
    assert packed.played(*key) == packed.played(*DRAW)[::-1]
    assert (packed.durations(*key), packed.sequences[key]["next"]) == ([4, 3, 2, 1], "idle")


def test_other_marks_make_a_second_frame_on_the_same_rectangle(pack):
    packed = pack(KNIGHT, "--no-dedupe", rule("sheathe", 'from = "draw"\nanchor = [1, 2]'))
    first, second = packed.played(*DRAW)[0], packed.played("knight/sword", "sheathe", D)[0]
    assert (first, second) == ("knight/sword/draw_0.png", "knight/sword/draw_0.png#sheathe")
    assert packed.place(first) == packed.place(second)
    assert [packed.frames[name]["anchor"] for name in (first, second)] == [{"x": 0, "y": 0}, {"x": 1, "y": 2}]


def test_frames_makes_a_sequence_from_names_and_globs(pack):
    text = (
        '[[sequences]]\nset = "fx"\nanimation = "mix"\nframes = ["knight/sword/idle_1.png", "**/draw_[12]*"]'
    )
    assert numbers(pack(KNIGHT, "--prefix x/", text), "fx", "mix", D) == [1, 1, 2]


@pytest.mark.parametrize("flags", ["", "--flip"])
def test_mirror(pack, flags):
    text = 'anchor = [2, 6]\npoints.tip = [[7, 1], [], [9.5, -1]]\nmirror = { left = "right" }\nnext = "idle"'
    packed = pack(KNIGHT, flags, rule("attack", text))
    left = (*ATTACK[:2], "left")
    assert packed.played(*left) == [f"{name}#left" for name in packed.played(*ATTACK)]
    assert (marks(packed, left), marks(packed, left, "tip")) == ([(8, 6)] * 3, [(3, 1), None, (0.5, -1)])
    assert packed.sequences[left]["next"] == "idle"
    for name in packed.played(*ATTACK):
        assert visible(packed.picture(f"{name}#left")) == visible(ImageOps.mirror(KNIGHT[name]))
        assert (packed.place(name) == packed.place(f"{name}#left")) == bool(flags)


def test_a_drawn_side_is_not_replaced_by_a_mirror(pack):
    packed = pack(
        KNIGHT | frames("knight/sword/attack_left_", 3), rules=rule("*", 'mirror = { left = "right" }')
    )
    assert not any("#" in name for name in packed.frames)


def test_later_rules_and_mirrors(pack):
    rules = rule("attack", 'mirror = { left = "right" }') + rule("attack", "points.tip = [1, 1]")
    rules += rule("attack", 'orientation = "left"\npoints.own = [2, 2]\nfps = 5')
    rules += rule("parry", 'from = "attack"\npoints.tip = [3, 3]')
    packed, left = pack(KNIGHT, rules=rules), (*ATTACK[:2], "left")
    assert [marks(packed, left, name)[0] for name in ("tip", "own", "anchor")] == [(9, 1), (2, 2), (0, 0)]
    assert (packed.durations(*left)[0], packed.durations(*ATTACK)[0]) == (200, 100)
    assert marks(packed, ("knight/sword", "parry", "left"), "tip")[0] == (7, 3)


def layer(size, *pixels):
    image = Image.new("RGBA", size)
    for x, y, color in pixels:
        image.putpixel((x, y), tuple(bytes.fromhex(color + "ff")))
    return image


MARKERS = '[markers]\nanchor = "#00FFFF"\nmuzzle = "#ff00ff"\n'


def test_setting_then_file_rule_then_sequence_rule_then_marker(pack):
    files = frames("a_", 1) | frames("b_", 1) | frames("c_", 1) | frames("d_", 1)
    files["d_0.points.png"] = layer((10, 6), (4, 4, "00ffff"), (9, 0, "ff00ff"))
    rules = MARKERS + '[[sequences]]\nanimation = "[cd]"\nanchor = [3, 3]\npoints.muzzle = [0, 0]\n'
    packed = pack(files, "--anchor 1,1", rules + '[[files]]\nmatch = "[bcd]*"\nanchor = [2, 2]')
    assert [marks(packed, (D, name, D))[0] for name in "abcd"] == [(1, 1), (2, 2), (3, 3), (4, 4)]
    assert packed.frames["d_0.png"]["points"] == {"muzzle": {"x": 9, "y": 0}}
    assert len(packed.frames) == 4


def test_markers_on_a_sheet_go_to_their_cells(pack):
    files = {
        "go_strip2.png": noise(8, 4),
        "go_strip2.points.png": layer((8, 4), (1, 1, "ff00ff"), (7, 3, "ff00ff")),
    }
    assert marks(pack(files, rules=MARKERS), (D, "go", D), "muzzle") == [(1, 1), (3, 3)]


@pytest.mark.parametrize(
    ("name", "marker", "said"),
    [
        ("a", layer((5, 4)), "the marker layer is 5x4, but a.png is 4x4"),
        ("b", layer((4, 4)), "a marker layer without a frame"),
        ("a", layer((4, 4), (1, 2, "123456")), "the pixel at 1, 2 is #123456, which is not in [markers]"),
        (
            "a",
            layer((4, 4), (0, 0, "ff00ff"), (3, 1, "ff00ff")),
            "the pixel at 3, 1 is #ff00ff, a second muzzle",
        ),
    ],
)
def test_bad_markers(refused, name, marker, said):
    assert f"{name}.points.png: {said}" in refused(
        {"a.png": noise(4, 4), f"{name}.points.png": marker}, "", MARKERS
    )


def test_a_nine_slice_is_never_trimmed_turned_or_flipped(pack, refused):
    panel = noise(4, 30, margins=(2, 2, 2, 2))
    files = {"a.png": ImageOps.mirror(panel), "panel.png": panel}
    rules = '[[files]]\nmatch = "panel.png"\nnine_slice = [1, 2, 3, 4]'
    frame = pack(files, "--no-trim --flip --rotate", rules).frames["panel.png"]
    assert (frame["flipped"], frame["rotated"]) == (False, False)
    assert frame["nine_slice"] == {"left": 1, "top": 2, "right": 3, "bottom": 4}
    assert pack().place("panel.png")[3:] == (8, 34)
    assert "panel.png: is 8x34" in refused(flags="--rotate --max-size 64x16")


def test_file_rules_rename(pack):
    rules = '[[files]]\nmatch = "x/**"\nset = "orc"\npattern = "{frame}-{animation}"\n'
    rules += '[[files]]\nmatch = "x/2-*"\norientation = "north"\nanimation = "jump"'
    packed = pack({"x/1-go.png": noise(2, 2), "x/2-go.png": noise(2, 2)}, rules=rules)
    assert list(packed.sequences) == [("orc", "go", D), ("orc", "jump", "N")]


def test_a_folder_s_rules_reach_it_alone_and_win(pack):
    local = '[[sequences]]\nset = "sword"\nanimation = "idle"\nfps = 5\n'
    local += '[[files]]\nmatch = "*/draw*"\ntrim = false'
    files = KNIGHT | frames("orc/sword/idle_", 2) | {"knight/atlaspack.toml": local}
    packed = pack(files, "--strict", "[[sequences]]\nfps = 20")
    assert [packed.durations(name, "idle", D)[0] for name in ("knight/sword", "orc/sword")] == [200, 50]
    assert packed.place("knight/sword/draw_0.png")[3] == 10


def test_a_folder_s_file_holds_rules_only(refused):
    assert "knight/atlaspack.toml: a file below SOURCE" in refused(
        KNIGHT | {"knight/atlaspack.toml": "fps = 3"}
    )


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('next = "idel"', "sequences[1].next: the set knight/sword has no 'idel'; did you mean 'idle'?"),
        ("duration = [1, 2]", "sequences[1].duration: 2 values, but knight/sword/attack/right has 3 frames"),
        ("points.tip = [[1, 1]]", "sequences[1].points.tip: 1 value, but"),
        ("duration = 0", "sequences[1].duration: expected a number from 0.001"),
        ("duration = [5, 0, 5]", "sequences[1].duration[2]: expected a number from 0.001"),
        ("fps = 1\nticks = 1", "has fps and ticks; keep one"),
        ('orientations = ["N", "S"]', "the 3 frames of knight/sword/attack/right do not divide among 2"),
        ("order = [3]", "there is no frame 3"),
        ('from = "drow"', "did you mean 'draw'"),
        ('play = "ping-pong"', "did you mean 'pingpong'"),
        ("nxt = 1", "sequences[1].nxt: unknown key; did you mean 'next'"),
        ("padding = 1", "settings go above the first table"),
    ],
)
def test_mistakes(refused, text, said):
    assert said in refused(KNIGHT, rules=rule("attack", text))


@pytest.mark.parametrize(
    ("files", "rules", "code", "said"),
    [
        (
            frames("go_left", 2) | frames("go_up", 3) | frames("go_down", 3),
            "",
            "frame-count",
            "go/left has 2",
        ),
        (
            {"go1.png": noise(2, 2), "go_01.png": noise(2, 2)},
            "",
            "duplicate-number",
            "both have the number 1",
        ),
        ({"go1.png": noise(2, 2), "Go2.png": noise(2, 2)}, "", "case", "they are one animation"),
        ({f"go{n}.png": noise(2, 2) for n in (1, 2, 3, 7)}, "", "hole", "no frame 4 to 6"),
        (
            frames("go_left", 1) | frames("hit_up", 1),
            'animation = "go"\nnext = "hit"',
            "next",
            "no orientation",
        ),
        (frames("go", 1), 'animation = "goo"', "unmatched", "did you mean 'go'"),
    ],
)
def test_warnings_and_the_rule_that_allows_them(pack, files, rules, code, said):
    packed = pack(files, rules=f"[[sequences]]\n{rules}")
    assert said in packed.err
    assert packed.err.endswith(f"[{code}]\n")
    assert sum(len(sequence["frames"]) for sequence in packed.sequences.values()) == len(files)
    pack(flags="--strict", rules=f'[[sequences]]\n{rules}\nallow = "{code}"')


def test_counting_in_tens_is_no_hole(pack):
    assert not pack({f"go{n}.png": noise(2, 2) for n in (10, 20, 30)}).err


def test_list_shows_timing_next_and_points(cli):
    text = 'duration = [80, 80, 200]\nnext = "idle"\npoints.tip = [1, 1]\nmirror = { left = "right" }'
    save("art", KNIGHT | {"atlaspack.toml": rule("attack", text)})
    assert cli("list art").out.splitlines() == [
        "knight/sword",
        "├─ attack  left right  3 frames, 80/80/200 ms, then idle, points: tip",
        "├─ draw    4 frames, 100 ms, loops",
        "└─ idle    2 frames, 100 ms, loops",
        "",
        "12 frames in 4 sequences of 1 set",
    ]


FUZZ = {
    "files": {
        "match": ['"**"', '"knight/*/idle*"', '["a", "**/draw*"]', '"["'],
        "grid": ["{cell=2}", "{columns=2, rows=3}", "{cell=[5,6], count=2, margin=0}", "{}", "{cell=3.0}"],
        "regions": ["{a=[0,0,2,2]}", '{"0"=[1,1,1,1]}', "{b=[9,9,9,9]}", "{}"],
        "nine_slice": ["[1,1,1,1]", "[9,9,9,9]"],
        "color_key": ['"corner"', '"none"', '"#FFFFFF"'],
        **{key: ['"x"', '"/"', '"."', '"Default"'] for key in ("set", "animation", "orientation")},
        "anchor": ['"center"', "[1,1]", '["center"]'],
        "trim": ["false"],
        "only_listed": ["true"],
        "boxes.a": ['"visible"', "[0,0,1,1]"],
        "outline": ["3", "false"],
        "pattern": ['"{frame}"', '"{"'],
    },
    "sequences": {
        **{key: ['"*"', '"draw"', '"idle"', '"new"'] for key in ("animation", "from", "next")},
        "set": ['"**"', '"knight/sword"'],
        "orientation": ['"left"', '"right"', '"*"'],
        "frames": ['"**"', '["knight/sword/idle_0.png"]', '"**/draw_{3..1}.png"'],
        "orientations": ['["left", "right"]', '["n", "N"]', '["right"]'],
        "mirror": ['{left="right"}', '{right="left", left="right"}', '{up="Default"}'],
        "order": ["[0,0]", "[1]"],
        "reverse": ["true"],
        "play": ['"pingpong"', '"once"'],
        "fps": ["[1,2]", "3"],
        "points.a": ["[]", "[1,2]", "[[],[1,2]]"],
        "boxes.a": ["[]", "[1,2,3,4]", '["visible",[1,2,0,0]]'],
        "outline": ["5"],
        "events.a": ["[]", "0", "[0,2]"],
        "repeat": ["2"],
        "data.a": ["1.5", '"x"'],
        "points.anchor": ["[1,2]"],
        "anchor": ["[[1,2],[3,4]]"],
    },
}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(5))
def test_any_rules_give_an_atlas_or_a_clear_error(cli, seed):
    save("art", KNIGHT)
    chance, built = random.Random(seed), 0
    junk = ["0", "-1", "1e400", "nan", '""', "[]", "{}", "[[]]", "true", "1979-05-27", '"\\u0000"', "9" * 30]
    for _ in range(80):
        lines = []
        for table in chance.choices(list(FUZZ), (1, 3), k=chance.randint(1, 4)):
            keys = chance.sample(list(FUZZ[table]), chance.randint(1, 3)) + ["match"] * (table == "files")
            values = {
                key: chance.choice(junk if chance.random() < 0.04 else FUZZ[table][key]) for key in keys
            }
            lines += [f"[[{table}]]", *(f"{key} = {value}" for key, value in values.items())]
        Path("art/atlaspack.toml").write_text("\n".join(lines))
        try:
            built += build("art", out="out", formats=["json", "xml"], effort="fast").atlases[0].frames > 0
        except AtlasError as error:
            assert all(error.problems)
    assert 10 < built < 70


def test_a_later_rule_for_both_sides_wins_over_one_for_the_mirror(pack):
    rules = rule("attack", 'mirror = { left = "right" }')
    rules += rule("attack", 'orientation = "left"\nfps = 5\nanchor = [1, 1]\npoints.a = [1, 1]')
    packed, left = (
        pack(KNIGHT, rules=rules + rule("attack", "fps = 20\nanchor = [2, 2]")),
        (*ATTACK[:2], "left"),
    )
    assert (packed.durations(*left)[0], marks(packed, left)[0], marks(packed, left, "a")[0]) == (
        50,
        (8, 2),
        (1, 1),
    )


@pytest.mark.parametrize(
    ("later", "order"), [('play = "pingpong"', [3, 2, 1, 0, 1, 2]), ("order = [0, 3]", [3, 0])]
)
def test_a_later_rule_for_a_sequence_and_its_copy_acts_once(pack, later, order):
    rules = rule("draw back", 'from = "draw"\nreverse = true') + rule("draw*", later)
    assert numbers(pack(KNIGHT, rules=rules), "knight/sword", "draw back", D) == order


def test_from_keeps_what_is_drawn(pack):
    files = KNIGHT | frames("knight/axe/draw_", 2) | frames("knight/axe/sheathe_", 3)
    packed = pack(files, "--strict", rule("sheathe", 'from = "draw"\nreverse = true'))
    assert [numbers(packed, name, "sheathe", D) for name in ("knight/axe", "knight/sword")] == [
        [0, 1, 2],
        [3, 2, 1, 0],
    ]
    assert "[unmatched]" in pack(frames("orc/go_", 1), "--include orc").err


def test_a_rule_for_each_of_many_files(pack):
    files = {f"d/i{n}x.png": noise(2, 2) for n in range(300)}
    rules = "".join(
        f'[[files]]\nmatch = "{name.upper()}"\nanchor = [{n}, 0]\n' for n, name in enumerate(files)
    )
    assert [frame["anchor"]["x"] for frame in pack(files, "--strict", rules).frames.values()] == list(
        range(300)
    )
