"""Maps, drawn by Tiled, Phaser and Godot from the commands and the code of the manual."""

import os
import shlex
import subprocess
import tomllib

import pytest
from PIL import Image, ImageChops

from tests.engines.launch import run_godot
from tests.engines.manual import code, follow
from tests.engines.stage import decoded, program
from tests.support import noise, save, visible
from tests.tilesets.art import opened, sheet_of

GREEN, RED = (Image.new("RGBA", (16, 16), color) for color in ("#00ff00", "#ff0000"))
# Four columns. The green tiles lie among red ones and at the edges of the page.
TILES = [GREEN, RED, GREEN, RED, *(noise(16, 16, n) for n in range(3)), RED, RED, GREEN, RED, GREEN]
DIRT = [noise(16, 16, f"dirt {n}") for n in range(4)]
COLUMNS = 6  # of the map, which has every tile in its first two rows, and then a lawn of three
MAP = [*range(12), *[0, 2, 9, 11, 9, 2] * 3]
ZOOMS = [1, 2.37, 0.83]
SCENE = {"width": 240, "height": 200, "background": "#0000ff", "zooms": ZOOMS}


def draw_art(folder, more_rules=""):
    art = {"tiles/grass.png": sheet_of(TILES, 4), "hero.png": noise(9, 9)}
    save(folder / "gfx", art | {"atlaspack.toml": code("Tilesets", "toml") + more_rules})


def change_the_other_art(folder):
    """With a tileset that sorts first, one of another size, more pages, and two more rows of grass."""
    art = {
        "tiles/a.png": sheet_of(DIRT, 1),
        "tiles/grass.png": sheet_of([*TILES, *DIRT, *DIRT], 4),
        "bricks/atlaspack.toml": '[[files]]\nmatch = "a.png"\ngrid = { cell = 8 }\ntileset = true',
        "bricks/a.png": noise(16, 8),
        **{f"big{n}.png": noise(200, 200, n) for n in range(2)},
    }
    save(folder / "gfx", art)


def remove_the_extrusion(folder):
    path = folder / "assets" / "atlas.tiles-grass.png"
    assert visible(opened(path).crop((1, 1, 17, 17))) == visible(GREEN)
    sheet_of(TILES, 4, margin=1, spacing=2).save(path)


def assert_map(picture, tiles):
    wanted = sheet_of(tiles, COLUMNS)
    assert visible(picture.crop((0, 0, *wanted.size))) == visible(wanted)


def seam_in(picture, zoom):
    """How far any pixel inside the lawn is from green."""
    lawn = picture.crop([round(edge * zoom) for edge in (4, 36, 16 * COLUMNS - 4, 76)]).convert("RGB")
    return max(ImageChops.difference(lawn, Image.new("RGB", lawn.size, "#00ff00")).tobytes())


def seams_in(seen):
    return [seam_in(decoded(picture), zoom) for picture, zoom in zip(seen["pictures"], ZOOMS, strict=True)][
        1:
    ]


def save_map(folder, numbers, tilesets=(("tiles-grass", 1),)):
    size = f'width="{COLUMNS}" height="{len(numbers) // COLUMNS}"'
    cells = ",".join(str(number + 1) for number in numbers)
    lines = [
        f'<map version="1.8" orientation="orthogonal" {size} tilewidth="16" tileheight="16">',
        *(f'<tileset firstgid="{first}" source="assets/atlas.{name}.tsx"/>' for name, first in tilesets),
        f'<layer name="ground" {size}><data encoding="csv">{cells}</data></layer>',
        "</map>",
    ]
    save(folder, {"level.tmx": "\n".join(lines)})


def run_tiled(folder, name, *arguments):
    homes = {f"XDG_{kind}_HOME": str(folder / ".home") for kind in ("CONFIG", "DATA", "CACHE")}
    env = os.environ | homes | {"QT_QPA_PLATFORM": "offscreen"}
    command = [program(name), *map(str, arguments)]
    result = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, timeout=60)
    assert result.returncode == 0, result.stderr


def rasterized(folder, *options):
    run_tiled(folder, "tmxrasterizer", *options, "level.tmx", "level.png")
    return opened(folder / "level.png")


def test_a_tiled_map_outlasts_other_art_other_settings_and_a_longer_sheet(tmp_path):
    draw_art(tmp_path, code("Tiled", "toml"))
    save(tmp_path, {"gfx/tiles/dirt.png": sheet_of(DIRT, 2)})
    follow("Tiled", tmp_path)
    numbers = [*MAP, 12, 13, 14, 15, 0, 0]
    wanted = [(TILES + DIRT)[number] for number in numbers]
    save_map(tmp_path, numbers, [("tiles-grass", 1), ("tiles-dirt", 13)])
    assert_map(rasterized(tmp_path), wanted)
    duration = tomllib.loads(code("Tiled", "toml"))["sequences"][0]["duration"]
    later = rasterized(tmp_path, "--advance-animations", duration + 1)
    assert_map(later, [*wanted[:4], TILES[5], *wanted[5:]])

    change_the_other_art(tmp_path)
    follow("Tiled", tmp_path, "--max-size", 256, "--power-of-two", "--extrude", 2)
    assert_map(rasterized(tmp_path), wanted)


@pytest.mark.slow
def test_a_tiled_map_has_no_seam_even_if_it_is_read_a_pixel_off(tmp_path):
    """Tiled never filters across a tile's edge. So a wrong margin stands in for a filter that does."""

    def seams(margin):
        save(tmp_path, {tsx: written.replace('margin="1"', f'margin="{margin}"')})
        return [seam_in(rasterized(tmp_path, "--scale", zoom), zoom) for zoom in ZOOMS[1:]]

    draw_art(tmp_path)
    follow("Tiled", tmp_path)
    save_map(tmp_path, MAP)
    tsx = "assets/atlas.tiles-grass.tsx"
    written = (tmp_path / tsx).read_text(encoding="utf-8")
    assert [seams(margin) for margin in (1, 0, 2)] == [[0, 0]] * 3
    remove_the_extrusion(tmp_path)
    assert min(seams(0) + seams(2)) > 40


def test_a_tileset_that_tiled_has_saved_is_left_alone(tmp_path):
    draw_art(tmp_path, code("Tiled", "toml"))
    follow("Tiled", tmp_path)
    tsx = tmp_path / "assets/atlas.tiles-grass.tsx"
    run_tiled(tmp_path, "tiled", "--export-tileset", "tsx", tsx, tsx)
    saved = tsx.read_bytes()
    assert b"tiledversion" in saved
    save(tmp_path, {"gfx/tree.png": noise(9, 9, "tree")})
    follow("Tiled", tmp_path)
    assert tsx.read_bytes() == saved

    # After the sheet has grown, the manual has the user take the .bak back and save it.
    change_the_other_art(tmp_path)
    follow("Tiled", tmp_path)
    tsx.with_suffix(".tsx.bak").replace(tsx)
    run_tiled(tmp_path, "tiled", "--export-tileset", "tsx", tsx, tsx)
    follow("Tiled", tmp_path)
    assert b"tiledversion" in tsx.read_bytes() and b'tilecount="20"' in tsx.read_bytes()


@pytest.mark.slow
@pytest.mark.parametrize("package", ["phaser3", "phaser"])
def test_a_tiled_map_has_no_seam_in_phaser(tmp_path, browser, package):
    def draw():
        scripts = [f"node_modules/{package}/dist/phaser.min.js", "games/phaser_tiles.js"]
        return browser(scripts, [], code=code("Tiled maps in Phaser", "js"), **SCENE)

    draw_art(tmp_path)
    follow("Tiled", tmp_path)
    save_map(tmp_path, MAP)
    run_tiled(tmp_path, *shlex.split(code("Tiled maps in Phaser", "sh")))
    seen = draw()
    assert_map(decoded(seen["pictures"][0]), [TILES[number] for number in MAP])
    assert seams_in(seen) == [0, 0]
    if package == "phaser3":  # Phaser 4 keeps its filter inside each tile
        remove_the_extrusion(tmp_path)
        assert min(seams_in(draw())) > 40


def draw_in_godot(folder):
    save(folder, {"ground.gd": code("Tilesets in Godot", "gdscript")})
    cells = [[at % COLUMNS, at // COLUMNS, number % 4, number // 4] for at, number in enumerate(MAP)]
    return run_godot(folder, "godot/tiles.gd", SCENE | {"cells": cells})


@pytest.mark.godot
def test_a_godot_map_has_no_seam_and_outlasts_other_art(tmp_path):
    draw_art(tmp_path, "outline = 4")
    follow("Tilesets in Godot", tmp_path)
    seen = draw_in_godot(tmp_path)
    assert seen["first"] == [2, 1]
    assert_map(decoded(seen["pictures"][0]), [TILES[number] for number in MAP])
    assert sorted(seen["collision"]) == [[-8, -8], [-8, 8], [8, -8], [8, 8]]
    assert seams_in(seen) == [0, 0]

    remove_the_extrusion(tmp_path)
    assert min(seams_in(draw_in_godot(tmp_path))) > 40

    change_the_other_art(tmp_path)
    save(tmp_path, {"gfx/tiles/grass_n.png": Image.new("RGBA", (64, 80), "#8080ff")})
    follow("Tilesets in Godot", tmp_path, "--max-size", 256, "--extrude", 2, "--companion", "_n")
    seen = draw_in_godot(tmp_path)
    assert "first" not in seen and seen["has_normal_map"]
    assert_map(decoded(seen["pictures"][0]), [TILES[number] for number in MAP])


@pytest.mark.godot
@pytest.mark.parametrize(("encoding", "loss"), [("rgba8", 0), ("bc7", 4)])
def test_a_godot_map_has_no_seam_in_a_texture_s_mip_levels(tmp_path, encoding, loss):
    draw_art(tmp_path)
    follow("Tilesets in Godot", tmp_path, "--texture", encoding, "--mip-levels", 2)
    cells = [[x, y, *[(0, 0), (2, 0), (1, 2), (3, 2)][(x + y) % 4]] for x in range(20) for y in range(20)]
    save(tmp_path, {"ground.gd": code("Tilesets in Godot", "gdscript")})
    seen = run_godot(tmp_path, "godot/tiles.gd", SCENE | {"cells": cells, "zooms": [0.27, 0.43, 2.37]})
    assert max(seam_in(decoded(picture), 0.8) for picture in seen["pictures"]) <= loss


@pytest.mark.godot
@pytest.mark.parametrize("flags", [[], ["--companion", "_n"]])
def test_a_tile_set_that_godot_has_saved_is_left_alone(tmp_path, flags):
    draw_art(tmp_path, "outline = 4")
    if flags:
        save(tmp_path, {"gfx/tiles/grass_n.png": Image.new("RGBA", (64, 48), "#8080ff")})
    follow("Tilesets in Godot", tmp_path, *flags)
    assert run_godot(tmp_path, "godot/terrains.gd", {}) == 1
    save(tmp_path, {"gfx/tree.png": noise(9, 9, "tree")})
    follow("Tilesets in Godot", tmp_path, *flags)
    assert run_godot(tmp_path, "godot/terrains.gd", {}) == 2


@pytest.mark.godot
def test_a_style_box_stretches_its_middle_and_holds_its_content(tmp_path):
    def stretched(widths, heights):
        colors = noise(3, 3)
        columns, rows = (
            [n for n, count in enumerate(own) for _ in range(count)] for own in (widths, heights)
        )
        picture = Image.new("RGBA", (len(columns), len(rows)))
        picture.putdata([colors.getpixel((x, y)) for y in rows for x in columns])
        return picture

    patch = stretched((2, 3, 4), (3, 2, 1)).crop((-1, -1, 10, 7))
    guides = [(3, 0), (4, 0), (5, 0), (0, 4), (0, 5), (2, 7), (3, 7), (10, 3)]
    for at in guides:
        patch.putpixel(at, (0, 0, 0, 255))
    save(tmp_path, {"gfx/ui/button.9.png": patch, "gfx/hero.png": noise(20, 20)})
    save(tmp_path, {"panel.gd": code("Nine-slices in Godot", "gdscript")})
    follow("Nine-slices in Godot", tmp_path)
    seen = run_godot(tmp_path, "godot/stylebox.gd", {"width": 40, "height": 30})
    assert visible(decoded(seen["picture"])) == visible(stretched((2, 34, 4), (3, 26, 1)))
    assert seen["content"] == [1, 2, 33, 25]
