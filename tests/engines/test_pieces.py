import json

import pytest

from tests.engines.launch import godot_runs
from tests.engines.manual import code, follow
from tests.engines.scenes import ENLARGED, ENLARGED_SCENE, largest_difference, pose
from tests.engines.stage import assert_drawn, stage_for
from tests.export.art import PORTRAITS, assets, build, draw_split_art
from tests.support import save

PIXI = ["node_modules/pixi.js/dist/pixi.min.js", "games/pixi_runs.js"]
BUILDS = {"whole": [], "split": ["--pieces", 8], "no-rings": ["--pieces", 8, "--padding", 0]}


def build_portraits(folder, format_name):
    """The page's edge is kept away, because a GPU repeats the pixels there."""
    save(folder / "gfx", PORTRAITS)
    for name, options in BUILDS.items():
        build(folder, "-f", format_name, "--border", 2, *options, "-o", name)


def assert_no_seam(whole, split, no_rings, rim=1):
    assert largest_difference(whole, split, rim) <= 12  # a GPU may round vertices to a sixteenth of a pixel
    assert largest_difference(whole, no_rings, rim) > 40


def test_pixi_shows_no_seam_in_an_enlarged_and_rotated_frame(tmp_path, browser):
    build_portraits(tmp_path, "pixi")
    assert ENLARGED[0]["name"] in json.loads((tmp_path / "split" / "atlas.json").read_bytes())["meshes"]
    loading = code("PixiJS", "js").partition("const hero")[0]
    runs = [{"code": loading.replace("assets/", f"{name}/"), "poses": ENLARGED} for name in BUILDS]
    assert_no_seam(*browser(PIXI, ["one"], runs=runs, **ENLARGED_SCENE)["runs"])


@pytest.mark.godot
def test_godot_shows_no_seam_in_an_enlarged_and_rotated_frame(tmp_path):
    build_portraits(tmp_path, "godot")
    assert f'"{ENLARGED[0]["name"]}"\nmesh = ' in (tmp_path / "split" / "atlas.tres").read_text("utf-8")
    runs = [{"resource": f"res://{name}/atlas.tres", "poses": ENLARGED} for name in BUILDS]
    assert_no_seam(*godot_runs(tmp_path, runs, ENLARGED_SCENE), rim=2)  # a whole frame clips its filter


def test_the_pixi_manual_draws_split_frames_across_pages(tmp_path, browser):
    sources = draw_split_art(tmp_path)
    follow("Pieces in PixiJS", tmp_path)
    sheets = [json.loads((tmp_path / file).read_bytes()) for file in assets(tmp_path, "*.json")]
    assert len(sheets) > 1
    assert any(sheet.get("meshAnimations") for sheet in sheets)
    poses = [pose(name, *place) for name, place in stage_for(sources)["places"].items()]
    run = {"code": code("PixiJS", "js"), "poses": poses}
    (seen,) = browser(PIXI, sources, runs=[run])["runs"]
    assert_drawn(seen["picture"], sources)
