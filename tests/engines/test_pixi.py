import pytest
from PIL import Image, ImageChops

from tests.engines.manual import code, follow
from tests.engines.stage import MARGIN, SPANS, assert_all_played, assert_drawn, assert_played, decoded
from tests.export.art import ANIMATIONS, PANEL_INSETS, assets, build, draw_art
from tests.support import noise, save

PIXI = ["node_modules/pixi.js/dist/pixi.min.js", "games/pixi.js"]


def test_the_manual_draws_and_plays_everything_across_pages(tmp_path, browser):
    sources = draw_art(tmp_path, turned=True)
    follow("PixiJS", tmp_path)
    assert len(assets(tmp_path, "*.json")) > 1
    seen = browser(PIXI, sources, code=code("PixiJS without the runtime", "js"), spans=SPANS)
    assert_drawn(seen["picture"], sources)
    assert_played(seen["hero"], *ANIMATIONS["hero/walk/E"])
    assert_all_played(seen["played"])
    assert seen["panel"] == PANEL_INSETS


def test_a_json_hash_loads_with_its_turns_even_if_the_game_names_every_page(tmp_path, browser):
    sources = draw_art(tmp_path, turned=True)
    follow("TexturePacker JSON", tmp_path, "--rotate")
    files = assets(tmp_path, "*.json")
    assert len(files) > 2
    assert_drawn(browser(PIXI, sources, source=files)["picture"], sources, anchors={})


@pytest.mark.slow
def test_a_scaled_sheet_of_webp_pages_with_an_odd_name_measures_like_its_sources(tmp_path, browser):
    sources = draw_art(tmp_path)
    scaling = ["--scale", 2, "--scale-filter", "nearest", "--max-size", "112x72"]
    build(tmp_path, "-f", "pixi", *scaling, "--image-format", "webp", "--name", "a #1")
    source = {"src": "assets/a %231@2x.json", "data": {"textureOptions": {"scaleMode": "nearest"}}}
    seen = browser(PIXI, sources, source=source)
    assert_drawn(seen["picture"], sources)
    assert (seen["panel"], tuple(seen["panelSize"])) == (PANEL_INSETS, sources["ui/panel.png"].size)


@pytest.mark.slow
def test_premultiplied_pages_blend_like_their_sources(tmp_path, browser):
    glass = noise(16, 16, opaque=False)
    save(tmp_path, {"gfx/ui/panel.png": glass})
    build(tmp_path, "-f", "pixi", "--alpha", "premultiply")
    source = {"src": "assets/atlas.json", "data": {"textureOptions": {"alphaMode": "premultiplied-alpha"}}}
    drawn = decoded(browser(PIXI, ["ui/panel.png"], source=source)["overBlack"])
    expected = Image.alpha_composite(Image.new("RGBA", glass.size, "black"), glass)
    error = ImageChops.difference(drawn.crop((MARGIN, MARGIN, MARGIN + 16, MARGIN + 16)), expected)
    assert max(error.tobytes()) <= 1
