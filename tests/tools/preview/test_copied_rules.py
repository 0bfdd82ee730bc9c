"""Points placed in Chromium, copied as rules, and built."""

import json

from PIL import Image

from tests.in_process import run
from tests.support import Packed, noise, save

WALK = {f"art/bug/walk_right_{number}.png": noise(16, 12, number) for number in range(4)}


def built(folder, *options, file="atlas.json"):
    done = run("build", "--strict", *options, cwd=folder)
    assert done.returncode == 0, done.stderr
    return Packed(folder / file)


def spots(packed, key, name=None):
    frames = [packed.frames[frame] for frame in packed.played(*key)]
    found = [frame["points"].get(name) if name else frame["anchor"] for frame in frames]
    return [spot and (spot["x"], spot["y"]) for spot in found]


def test_clicks_become_a_rule_that_builds_those_points(tab, tmp_path):
    art = {name: picture.crop((-5, -3, 20, 20)) for name, picture in WALK.items()}
    tab.preview(save(tmp_path, art | {"atlaspack.toml": 'source = "art"  # and no line break'}))
    tab.hide_overlays()
    first, second = tab.screen_position(2, 4), tab.screen_position(9.2, 0.8)
    tab.new_point("jaws")
    tab("check", "#steps-on")
    tab("mouse.click", *first)
    tab("mouse.click", *second)
    tab("mouse.click", *second)
    tab.press("ArrowLeft", "Delete", "p")
    tab("mouse.click", *first)
    tab("fill", "#mark-x", "-1.5")
    tab.press("Enter")
    tab("click", "#to-all")
    assert tab.paste_rules(tmp_path) == ["atlaspack.toml"]
    packed, key = built(tmp_path), ("bug", "walk", "right")
    assert spots(packed, key, "jaws") == [(7, 7), (14, 4), None, None]
    assert spots(packed, key) == [(-1.5, 0)] * 4
    tab("click", "#discard-all")
    assert tab("isHidden", "#changes")


def test_rules_count_the_frames_before_order_and_play_and_go_where_they_win(tab, tmp_path):
    rules = """
        [[sequences]]
        order = [3, 0, 1]
        reverse = true
        play = "pingpong"
        points.tip = [[0, 0], [1, 1], [2, 2], [3, 3]]
        mirror = { left = "right" }
    """
    # The rule for set "bug" in folder "bug" must not reach the set "bug/bug".
    files = WALK | {"art/bug/bug/walk_right.png": noise(4, 4), "atlaspack.toml": 'source = "art"'}
    save(tmp_path, files | {"art/bug/atlaspack.toml": rules.replace("order", 'set = "."\norder')})
    tab.preview(tmp_path)
    tab("click", "#marks >> text=tip")
    tab.press("ArrowRight", "Shift+ArrowDown")
    assert "also apply to left" in tab.text("#placing-notes")
    tab.press("e", "p", "ArrowRight", "Shift+ArrowRight")
    assert "mirror of right" in tab.text("#placing-notes")
    assert tab.paste_rules(tmp_path) == ["art/bug/atlaspack.toml"]
    packed = built(tmp_path)
    assert spots(packed, ("bug", "walk", "right"), "tip") == [(1, 1), (0, 1), (3, 3), (0, 1)]
    assert spots(packed, ("bug", "walk", "left"), "tip") == [(15, 1), (16, 1), (13, 3), (16, 1)]
    assert spots(packed, ("bug", "walk", "left")) == [(0, 0), (0, 0), (1, 0), (0, 0)]
    assert spots(packed, ("bug", "walk", "right")) == [(0, 0)] * 4


def test_a_rule_selects_only_its_sequence_whatever_the_names_hold(tab, tmp_path):
    look, action, point = 'a*"b" [c] é', "it's \\ on?", 'left "hand".\\'
    names = [(look, action), (look.replace("*", "x"), action), (look, action.replace("?", "x"))]
    config = '[atlas."my game"]\nsource = "art"\n' + "".join(
        f'[[atlas."my game".files]]\nmatch = "{number}.png"\n'
        f"set = {json.dumps(set_name)}\nanimation = {json.dumps(animation)}\n"
        for number, (set_name, animation) in enumerate(names)
    )
    save(
        tmp_path,
        {f"art/{number}.png": noise(4, 4, number) for number in range(3)} | {"atlaspack.toml": config},
    )
    tab.preview(tmp_path)
    tab.choose(look, action)
    tab.new_point(point)
    tab.press("Shift+ArrowRight")
    tab.paste_rules(tmp_path)
    points = {name: frame["points"] for name, frame in built(tmp_path, file="my game.json").frames.items()}
    assert points == {"0.png": {point: {"x": 1, "y": 0}}, "1.png": {}, "2.png": {}}


def test_rules_are_in_source_pixels_and_markers_are_said_to_win(tab, tmp_path):
    marker = Image.new("RGBA", (16, 12))
    marker.putpixel((3, 2), (255, 0, 255, 255))
    config = 'source = "art"\nscales = [0.5, 2]\n[markers]\njaws = "#ff00ff"\n'
    tab.preview(save(tmp_path, WALK | {"art/bug/walk_right_0.points.png": marker, "atlaspack.toml": config}))
    tab.hide_overlays()
    spot = tab.screen_position(20, 12)
    tab("click", "#marks >> text=jaws")
    tab("mouse.click", *spot)
    assert "marker layer" in tab.text("#hint")
    assert tab("isHidden", "#changes")
    tab.press("ArrowRight")
    tab("mouse.click", *spot)
    tab.paste_rules(tmp_path)
    packed = built(tmp_path, "--scale", 1)
    assert spots(packed, ("bug", "walk", "right"), "jaws") == [(3, 2), (10, 6), None, None]
