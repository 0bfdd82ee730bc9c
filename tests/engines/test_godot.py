import shutil

import pytest
from PIL import Image, ImageOps

from tests.engines.launch import run_godot
from tests.engines.manual import code, follow
from tests.engines.stage import SPANS, assert_all_played, assert_drawn, assert_played, stage_for
from tests.export.art import ANCHORS, ANIMATIONS, assets, draw_art, draw_split_art, run_in
from tests.support import ROOT, save

pytestmark = pytest.mark.godot


def assert_the_manual_works(folder, sources):
    save(folder, {"game.gd": "extends Node\nfunc _ready():\n\t" + code("Godot 4", "gdscript")})
    seen = run_godot(folder, "godot/main.gd", stage_for(sources) | {"spans": SPANS}, "--fixed-fps", "10000")
    assert_drawn(seen["picture"], sources)
    mirrored = {name: (sources[name].width - x, y) for name, (x, y) in ANCHORS.items()}
    assert_drawn(seen["flipped"], {name: ImageOps.mirror(one) for name, one in sources.items()}, mirrored)
    assert_played(seen["played"]["hero"], *ANIMATIONS["hero/walk/E"])
    assert_all_played(seen["played"])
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


def test_a_light_falls_on_the_normal_maps_of_whole_and_split_frames(tmp_path):
    whole = Image.new("RGBA", (40, 40), "gray")
    split = whole.copy()
    split.paste(0, (6, 6, 40, 40))
    normals = {"right": (240, 128, 190, 255), "left": (16, 128, 190, 255)}
    for side, normal in normals.items():
        for number, frame in enumerate([whole, split]):
            name = f"hero/{side}_{number}"
            save(
                tmp_path / "gfx", {f"{name}.png": frame, f"{name}_n.png": Image.new("RGBA", (40, 40), normal)}
            )
    follow("Godot 4", tmp_path, "--companion", "_n", "--pieces", "4")
    assert "MeshTexture" in (tmp_path / "assets" / "atlas.tres").read_text("utf-8")
    seen = run_godot(tmp_path, "godot/lit.gd", {})
    for number in range(2):
        assert seen[f"hero/right_{number}.png"] > seen[f"hero/left_{number}.png"] + 0.1


def test_the_sample_knight_walks_and_hits_the_beetle(tmp_path):
    for name in ("dev", "godot"):
        shutil.copytree(ROOT / "samples" / name, tmp_path / name)
    run_in(tmp_path / "godot", "build", "--strict")
    seen = run_godot(tmp_path / "godot", "godot/sample.gd", {}, "--fixed-fps", "60")
    assert seen["played"] == [f"knight/sword/{name}/E" for name in ("idle", "walk", "idle", "fire", "idle")]
    assert seen["hit"]
