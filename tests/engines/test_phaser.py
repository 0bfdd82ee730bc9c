import pytest

from tests.engines.manual import code, follow
from tests.engines.stage import SPANS, assert_all_played, assert_drawn, assert_played
from tests.export.art import ANIMATIONS, PANEL_INSETS, assets, build, draw_art
from tests.support import noise, save, slow_after

PACKAGES = {3: "phaser3", 4: "phaser"}
WALK, _ = ANIMATIONS["hero/walk/E"]


@pytest.fixture
def phaser(browser):
    def play(version, sources, renderer="CANVAS", **argument):
        scripts = [f"node_modules/{PACKAGES[version]}/dist/phaser.min.js", "games/phaser.js"]
        return browser(scripts, sources, renderer=renderer, **{"loads": [], "spans": {}} | argument)

    return play


def page_by_page(folder, method, pattern):
    """The loader's calls for a format with a file for each page."""
    files = zip(assets(folder, "*.png"), assets(folder, pattern), strict=True)
    return [[method, page, page, file] for page, file in files]


@pytest.mark.parametrize("version", slow_after(1, PACKAGES))
def test_the_manual_draws_and_plays_everything_across_pages(tmp_path, phaser, version):
    sources = draw_art(tmp_path)
    save(tmp_path, {"gfx/twin_normal.png": noise(*sources["twin.png"].size)})
    follow("Phaser", tmp_path, *["--companion", "_normal"] if version == 4 else ["--exclude", "*_normal.png"])
    pages = len(assets(tmp_path, "*.png")) - len(assets(tmp_path, "*_normal*"))
    assert pages > 1
    for renderer in "CANVAS", "WEBGL":
        seen = phaser(version, sources, renderer, code=code("Phaser without the runtime", "js"), spans=SPANS)
        assert_drawn(seen["picture"], sources)
        assert_played(seen["hero"], WALK)
        assert_all_played(seen["played"])
    assert seen["panel"] == PANEL_INSETS
    assert seen["normalMaps"] == (pages if version == 4 else 0)


@pytest.mark.parametrize("version", slow_after(1, PACKAGES))
def test_aseprite_tags_become_timed_animations(tmp_path, phaser, version):
    sources = draw_art(tmp_path)
    follow("Aseprite", tmp_path, "--max-size", 128)
    seen = phaser(version, sources, code=code("Aseprite", "js"), spans=SPANS)
    assert_drawn(seen["picture"], sources, anchors={})
    assert_played(seen["hero"], WALK)
    for key, (steps, _) in ANIMATIONS.items():
        assert_played(seen["played"][key], steps, loops=False)  # Phaser ignores a tag's repeat


def test_the_manual_draws_and_plays_sparrow(tmp_path, phaser):
    sources = draw_art(tmp_path)
    follow("Sparrow", tmp_path, "--max-size", 128)
    seen = phaser(4, sources, code=code("Sparrow", "js"))
    assert_drawn(seen["picture"], sources, anchors={})
    assert_played(seen["hero"], [(name, 100) for name, _ in WALK])


@pytest.mark.slow
def test_sparrow_draws_across_pages(tmp_path, phaser):
    sources = draw_art(tmp_path)
    follow("Sparrow", tmp_path)
    seen = phaser(4, sources, loads=page_by_page(tmp_path, "atlasXML", "*.xml"))
    assert_drawn(seen["picture"], sources, anchors={})


@pytest.mark.parametrize("format_name", slow_after(1, ["json-hash", "json-array"]))
def test_texturepacker_json_draws_on_its_pivots(tmp_path, phaser, format_name):
    sources = draw_art(tmp_path)
    build(tmp_path, "-f", format_name)
    assert_drawn(phaser(4, sources, loads=page_by_page(tmp_path, "atlas", "*.json"))["picture"], sources)
