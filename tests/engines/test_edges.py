"""With no flags but -f, filtered frames show no seam between them and no fringe around them."""

import pytest
from PIL import Image, ImageChops, ImageDraw

from tests.engines.launch import godot_runs, run_love
from tests.engines.manual import code
from tests.engines.scenes import pose
from tests.engines.stage import decoded
from tests.export.art import build
from tests.support import ROOT, save

PIXI = ["node_modules/pixi.js/dist/pixi.min.js", "games/pixi_runs.js"]
WHITE_SCENE = {"width": 400, "height": 200, "background": "#ffffff"}
GRASS, ZOOM = (40, 120, 40), 1.37
FLOOR = [pose(f"tile{n}.png", n % 3 * 64 * ZOOM, n // 3 * 64 * ZOOM, ZOOM) for n in range(6)]
DISC = pose("disc.png", 300.5, 20.5, ZOOM)


def draw_art(folder):
    """The tiles differ by one step of one pixel, so that none shares a rectangle."""
    files = {f"tile{n}.png": Image.new("RGBA", (64, 64), GRASS) for n in range(6)}
    for n, tile in enumerate(files.values()):
        tile.putpixel((30 + n, 30), (41, 120, 40))
    files["disc.png"] = Image.new("RGBA", (48, 48))
    ImageDraw.Draw(files["disc.png"]).ellipse((4, 4, 43, 43), "white")
    save(folder / "gfx", files)


def farthest_from(color, picture, box):
    part = decoded(picture).crop(box).convert("RGB")
    return max(ImageChops.difference(part, Image.new("RGB", part.size, color)).tobytes())


def seam(picture):
    return farthest_from(GRASS, picture, (0, 0, 260, 172))


def fringe(picture):
    """A white disc on white shows only by its fringe."""
    return farthest_from("white", picture, (280, 0, 400, 200))


def test_pixi_shows_no_seam_and_no_fringe(tmp_path, browser):
    draw_art(tmp_path)
    build(tmp_path, "-f", "pixi")
    build(tmp_path, "-f", "pixi", "--padding", 1, "-o", "no-ring")
    loading = code("PixiJS", "js").partition("const hero")[0]
    runs = [
        {"code": loading.replace("assets", out), "poses": [*FLOOR, DISC]} for out in ("assets", "no-ring")
    ]
    default, no_ring = (run["picture"] for run in browser(PIXI, ["one"], runs=runs, **WHITE_SCENE)["runs"])
    assert seam(default) <= 1
    assert fringe(default) <= 1
    assert seam(no_ring) > 30


@pytest.mark.slow
def test_love_shows_no_fringe(tmp_path):
    def drawn(*flags):
        build(tmp_path, "-f", f"template={ROOT / 'samples/templates/love.lua.j2'}", *flags)
        asked = {
            "size": [WHITE_SCENE["width"], WHITE_SCENE["height"]],
            "background": [255, 255, 255],
            "formats": ["none"],
            "places": [[DISC["name"], DISC["x"], DISC["y"]]],
        }
        (line,) = run_love(tmp_path, "love/runs.lua", code("LÖVE", "lua"), asked)
        return line.split()[1]

    draw_art(tmp_path)
    assert fringe(drawn()) <= 1
    assert fringe(drawn("--alpha", "clear")) > 50


@pytest.mark.godot
def test_godot_shows_no_seam_and_no_fringe(tmp_path):
    draw_art(tmp_path)
    build(tmp_path, "-f", "godot")
    build(tmp_path, "-f", "godot", "--padding", 1, "-o", "no-ring")
    runs = [{"resource": f"res://{out}/atlas.tres", "poses": [*FLOOR, DISC]} for out in ("assets", "no-ring")]
    default, no_ring = (run["picture"] for run in godot_runs(tmp_path, runs, WHITE_SCENE))
    assert seam(default) <= 1
    assert fringe(default) <= 1
    assert seam(no_ring) > 30
