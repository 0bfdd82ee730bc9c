import pytest

from tests.engines.launch import run_godot
from tests.engines.manual import code, follow
from tests.engines.stage import SPANS, assert_all_played, assert_drawn, assert_played, stage_for
from tests.export.art import ANCHORS, ANIMATIONS, assets, draw_art, draw_split_art
from tests.support import noise, save

pytestmark = pytest.mark.godot


def assert_the_manual_works(folder, sources):
    save(folder, {"hero.gd": code("Godot 4", "gdscript")})
    seen = run_godot(folder, "godot/main.gd", stage_for(sources) | {"spans": SPANS}, "--fixed-fps", "10000")
    assert_drawn(seen["picture"], sources)
    assert_played(seen["played"]["hero"], *ANIMATIONS["hero/walk/E"])
    assert_all_played(seen["played"])
    assert {name: (-x, -y) for name, (x, y) in seen["offsets"].items() if x or y} == ANCHORS
    assert seen["hand"] == "Vector2(3, 5)"


@pytest.mark.parametrize("options", [[], ["--image-format", "webp", "--image-dir", "the pages"]])
def test_the_manual_draws_and_plays_everything_across_pages(tmp_path, options):
    sources = draw_art(tmp_path)
    follow("Godot 4", tmp_path, *options)
    assert len(assets(tmp_path, "../the pages/*.webp" if options else "*.png")) > 1
    assert_the_manual_works(tmp_path, sources)


def test_the_same_code_draws_split_rotated_and_flipped_frames(tmp_path):
    sources = draw_split_art(tmp_path)
    follow("Pieces in Godot", tmp_path)
    assert "MeshTexture" in (tmp_path / "assets" / "atlas.tres").read_text("utf-8")
    assert_the_manual_works(tmp_path, sources)


def test_the_manual_reads_boxes_events_and_data(tmp_path):
    rules = r"""
        [[sequences]]
        anchor = [4, 6]
        boxes.hit = [[], [5, -1, 2.5, 3]]
        outline = 4
        events = { step = [1], "a \"b\"" = [1] }
        data = { damage = 5, tiny = 1e-7, sound = "é \\ \n", loud = true }
        mirror = { W = "E" }
        """
    art = {f"hero/walk_e{n}.png": noise(4, 3, n, margins=(1, 2, 5, 1)) for n in range(2)}
    save(tmp_path / "gfx", {**art, "atlaspack.toml": rules})
    follow("Godot 4", tmp_path)
    save(tmp_path, {"hero.gd": code("Godot 4", "gdscript") + code("Gameplay data in Godot", "gdscript")})
    assert run_godot(tmp_path, "godot/gameplay.gd", {}) == {
        "data": {"damage": 5, "tiny": pytest.approx(1e-7), "sound": "é \\ \n", "loud": True},
        "boxes": ["Rect2(0, 0, 0, 0)", "Rect2(-3.5, -7, 2.5, 3)"],
        "events": [[], ['a "b"', "step"]],
        "outlines": ["PackedVector2Array(5, 2, 9, 2, 9, 5, 5, 5)"] * 2,
    }
