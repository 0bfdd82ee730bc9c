"""With one format and the runtime, PixiJS and Phaser play anchors, boxes, events, `next` and data."""

import pytest
from PIL import Image, ImageChops

from tests.engines.manual import code, follow
from tests.engines.stage import decoded
from tests.support import save

RULES = """
max_size = "30x20"
allow = ["split"]

[[sequences]]
set = "hero"
anchor = [6, 12]

[[sequences]]
animation = "attack"
duration = 20
next = "walk"
boxes.hit = [[], [14, 4, 6, 4], []]
points.tip = [17, 6]
events.swing = [1]
data = { damage = 5 }

[[sequences]]
set = "dummy"
boxes.hurt = [0, -8, 4, 8]
boxes.hit = [14, 4, 6, 4]
points.tip = [17, 6]
"""
PIXI_POSES = [{}, {"scale": {"x": -1, "y": 2}}, {"angle": 90, "pivot": 2}]
PHASER_POSES = [{}, {"flipX": True, "scaleX": 2}, {"flipY": True, "angle": 90}]


def frame(shade, has_blade=False):
    """The blade is red, and is what the box `hit` covers."""
    picture = Image.new("RGBA", (24, 16))
    picture.paste((0, shade, 0, 255), (2, 1, 13, 14))
    if has_blade:
        picture.paste("red", (14, 4, 20, 8))
    return picture


@pytest.mark.parametrize(
    ("package", "renderer", "flags"),
    [
        ("pixi.js/dist/pixi", None, []),
        ("phaser/dist/phaser", "WEBGL", []),
        pytest.param(
            "pixi.js/dist/pixi", None, ["--scale", 2, "--max-size", "60x40"], marks=pytest.mark.slow
        ),
        pytest.param("phaser3/dist/phaser", "WEBGL", [], marks=pytest.mark.slow),
        pytest.param("phaser3/dist/phaser", "CANVAS", [], marks=pytest.mark.slow),
    ],
)
def test_a_fight(tmp_path, browser, package, renderer, flags):
    art = {f"hero/attack_e{n}.png": frame(50 + n, has_blade=n == 2) for n in (1, 2, 3)}
    art |= {"hero/walk_e1.png": frame(90), "hero/walk_e2.png": frame(91), "hero/walk_w1.png": frame(92)}
    art |= {"dummy/stand1.png": frame(200, has_blade=True), "dummy/stand2.png": frame(201, has_blade=True)}
    save(tmp_path / "gfx", art | {"atlaspack.toml": RULES})
    if renderer:
        engine, manual, views, printed = (
            "phaser",
            code("Phaser", "js"),
            PHASER_POSES,
            follow("Phaser", tmp_path),
        )
    else:
        engine, manual, views = "pixi", code("PixiJS", "js"), PIXI_POSES
        printed = follow("PixiJS", tmp_path, *flags)
    assert "leaves out" not in printed.stdout
    assert len(list(tmp_path.glob("assets/*.png"))) > 2
    seen = browser(
        [f"node_modules/{package}.min.js", "games/engine_sprites.js"],
        ["one"],
        engine=engine,
        renderer=renderer,
        code=manual.replace("atlas.json", "atlas@2x.json") if flags else manual,
        poses=[
            {"frame": name, "view": view}
            for name in ("hero/attack_e2.png", "dummy/stand1.png")
            for view in views
        ],
    )
    assert seen["log"] == [
        *("20 swing 5", "20 hits", "30 hits", "60 attack, then walk"),
        *("80 swing 5", "100 attack, then walk"),  # twice as fast, and out of reach
        "120 destroyed",
    ]
    assert seen["posed"][0]["box"] == {"x": 36 - 6 + 14, "y": 36 - 12 + 4, "w": 6, "h": 4}
    for posed in seen["posed"]:
        red, _, _, alpha = decoded(posed["picture"]).split()
        left, top, right, bottom = ImageChops.multiply(red, alpha).point(lambda value: value > 127).getbbox()
        assert posed["box"] == pytest.approx(
            {"x": left, "y": top, "w": right - left, "h": bottom - top}, abs=1e-3
        )
        assert posed["point"] == pytest.approx({"x": (left + right) / 2, "y": (top + bottom) / 2}, abs=1e-3)
