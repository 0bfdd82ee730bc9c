import re
from pathlib import Path

from tests.engines.manual import code, follow
from tests.engines.stage import assert_drawn, assert_played
from tests.export.art import ANIMATIONS, assets, draw_art

PACKAGE = Path(__file__).parent / "node_modules" / "cocos2d-html5"


def engine_in_one_file(folder):
    """The package has no bundle, only a list of its scripts in the order in which they load."""
    listing = (PACKAGE / "cfg" / "resCfg.js").read_text(encoding="utf-8").split("resCfg[TEST_BASE]")[0]
    scripts = [next(PACKAGE.glob(f"lib/**/{name}.js")) for name in re.findall(r"jsRes\.(\w+)_js", listing)]
    (folder / "cocos.js").write_bytes(b"\n;".join(script.read_bytes() for script in scripts))
    return folder / "cocos.js"


def test_the_manual_draws_turned_frames_across_pages_and_plays(tmp_path, browser):
    sources = draw_art(tmp_path, turned=True)
    follow("Cocos2d", tmp_path)
    files = {"plists": assets(tmp_path, "*.plist"), "pages": assets(tmp_path, "*.png")}
    assert len(files["plists"]) > 1
    scripts = ["games/cocos_setup.js", engine_in_one_file(tmp_path), "games/cocos.js"]
    seen = browser(scripts, sources, code=code("Cocos2d", "js"), **files)
    assert_drawn(seen["picture"], sources, anchors={})
    assert_played(seen["hero"], [(name, 100) for name, _ in ANIMATIONS["hero/walk/E"][0]])
