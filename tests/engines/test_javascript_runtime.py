"""The drawing code at the top of atlaspack.js, run in Chromium."""

from functools import reduce

import pytest
from PIL import Image, ImageChops, ImageFilter

from tests.engines.scenes import BACKGROUND, GLASS_POSES, SCENE, assert_glass, draw_glass, pose
from tests.engines.stage import assert_drawn, decoded, stage_for
from tests.export.art import PORTRAITS, build, draw_split_art
from tests.runtimes.manuals import listing
from tests.runtimes.split_art import assert_varied
from tests.support import Packed, save

PIXI, PHASER_3, PHASER_4 = (
    f"node_modules/{name}.min.js"
    for name in ("pixi.js/dist/pixi", "phaser3/dist/phaser", "phaser/dist/phaser")
)
# The words that introduce the code, the engine, its scripts, and Phaser's renderer.
WAYS = {
    "canvas": ("Drawing on a canvas", "canvas", [], None),
    "pixi": ("Drawing in PixiJS", "pixi", [PIXI], None),
    "phaser-mesh": ("Drawing in Phaser 4.2", "phaser", [PHASER_4], "WEBGL"),
    "phaser4-webgl": ("Drawing in any Phaser", "phaser", [PHASER_4], "WEBGL"),
    "phaser3-canvas": ("Drawing in any Phaser", "phaser", [PHASER_3], "CANVAS"),
}


@pytest.fixture
def draw(browser):
    def play(way, labels, poses, folders=("assets",), **scene):
        opening, engine, scripts, renderer = WAYS[way]
        runs = [{"url": f"{folder}/atlas.json?v=1/2", "poses": poses} for folder in folders]
        asked = {"engine": engine, "renderer": renderer, "code": listing("atlaspack.js", opening)}
        seen = browser([*scripts, "games/runtime.js"], labels, runs=runs, **asked, **scene)
        return [each["picture"] for each in seen["runs"]]

    return play


@pytest.mark.parametrize(
    "way", [way if way == "canvas" else pytest.param(way, marks=pytest.mark.slow) for way in WAYS]
)
def test_the_manual_draws_every_frame_at_its_anchor(draw, tmp_path, way):
    sources = draw_split_art(tmp_path)
    build(tmp_path, "--rotate", "--flip", "--pieces", 8)
    assert_varied(Packed(tmp_path / "assets/atlas.json"))
    poses = [pose(name, *place) for name, place in stage_for(sources)["places"].items()]
    assert_drawn(*draw(way, sources, poses), sources)


@pytest.mark.slow
def test_pixi_draws_straight_and_premultiplied_pages(draw, tmp_path):
    draw_glass(tmp_path)
    for alpha in (modes := ("clear", "premultiply")):
        build(tmp_path, "--alpha", alpha, "-o", alpha)
    for alpha, picture in zip(modes, draw("pixi", ["one"], GLASS_POSES, modes, **SCENE), strict=True):
        assert_glass(picture, alpha)


def cracks(picture):
    """The number of pixels of background that are enclosed by a frame."""
    picture = decoded(picture).convert("RGB")
    difference = ImageChops.difference(picture, Image.new("RGB", picture.size, BACKGROUND))
    drawn = reduce(ImageChops.lighter, difference.split()).point(lambda value: 255 if value else 0)
    closed = drawn.filter(ImageFilter.MaxFilter(3)).filter(ImageFilter.MinFilter(3))
    assert drawn.histogram()[255] > 100_000, "the frames were not drawn"
    return closed.histogram()[255] - drawn.histogram()[255]


@pytest.mark.slow
def test_the_seamless_mesh_closes_the_cracks_that_rotated_rectangles_show(draw, tmp_path):
    save(tmp_path / "gfx", PORTRAITS)
    build(tmp_path, "--pieces", 8, "--anchor", "center")
    poses = [pose("face2.png", 100 + 200 * (n % 4), 100 + 200 * (n // 4), 2.03, 7 + 11 * n) for n in range(8)]
    scene = SCENE | {"width": 800, "height": 400}
    assert cracks(*draw("phaser4-webgl", ["one"], poses, **scene)) > 0
    assert cracks(*draw("phaser-mesh", ["one"], poses, **scene)) == 0
