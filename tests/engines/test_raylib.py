"""The manual's two programs, in the raylib that its PyPI package holds."""

import base64
import json
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tests.encode.texture_files import read_texture
from tests.engines.launch import GAMES, with_display
from tests.engines.manual import code, follow
from tests.engines.stage import assert_drawn, stage_for
from tests.export.art import build, draw_split_art
from tests.runtimes.split_art import assert_varied
from tests.runtimes.toolchains import C_FLAGS, RUNTIMES, find_tool, library_flags, run
from tests.support import Packed, noise, save

DARKBLUE = 0, 82, 172
# The package has raylib's headers too, but without their # lines. These are the ones that the program needs.
LOST_LINES = {
    "raylib.h": ["#include <stdarg.h>", "#include <stdbool.h>", "#define DARKBLUE (Color){0, 82, 172, 255}"],
    "rlgl.h": ["#define RL_QUADS 7"],
}


def compile_c(folder, package, source):
    for name, lost_lines in LOST_LINES.items():
        text = (package / f"{name}.modified").read_text(encoding="utf-8")
        save(folder, {f"include/{name}": "\n".join(["#pragma once", *lost_lines, text])})
    flags = "-std=c99", *C_FLAGS, "-shared", "-fPIC", "-I.", f"-I{RUNTIMES}", "-isystem", "include"
    libraries = *library_flags(["libcjson"]), "-lm"
    run([find_tool("gcc"), *flags, source, "-o", "manual.so", *libraries], cwd=folder)


@pytest.mark.slow
@pytest.mark.parametrize("language", ["python", "c"])
def test_the_manual_plays_the_hero_and_draws_every_frame_at_its_anchor(tmp_path, language):
    spec = find_spec("raylib") or pytest.skip("raylib is not installed")
    sources = draw_split_art(tmp_path)
    follow("raylib", tmp_path)
    assert_varied(Packed(tmp_path / "assets/atlas.json"))
    shutil.copy(RUNTIMES / "__init__.py", tmp_path / "atlaspack_runtime.py")
    if language == "c":
        save(tmp_path, {"manual.c": code("raylib in C", "c")})
        compile_c(tmp_path, Path(spec.origin).parent, GAMES / "raylib_game.c")
    else:
        save(tmp_path, {"manual.py": code("raylib in Python", "python")})
    game = shutil.copy(GAMES / "raylib_game.py", tmp_path)
    run(
        with_display([sys.executable, game, language, json.dumps(stage_for(sources)["places"])]), cwd=tmp_path
    )

    for tick, frame in enumerate([1, 2, 3]):  # after 125, 250 and 375 ms
        picture, expected = sources[f"hero/walk_e{frame}.png"], Image.new("RGB", (640, 480), DARKBLUE)
        expected.paste(picture, (100 - 7, 100 - 12), picture)
        assert Image.open(tmp_path / f"window{tick}.png").convert("RGB").tobytes() == expected.tobytes()
    assert_drawn(base64.b64encode((tmp_path / "frames.png").read_bytes()).decode(), sources)


@pytest.mark.slow
def test_every_mip_level_of_a_dds_file_reaches_the_gpu(tmp_path):
    spec = find_spec("raylib") or pytest.skip("raylib is not installed")
    manual = "#include <raylib.h>\n" + code("Textures in raylib", "c")
    save(tmp_path, {"gfx/a.png": noise(90, 42), "manual.c": manual})
    build(tmp_path, "--texture", "bc3.dds", "--texture", "rgba8.dds", "--mip-levels", 1)
    compile_c(tmp_path, Path(spec.origin).parent, "manual.c")
    run(with_display([sys.executable, GAMES / "raylib_textures.py"]), cwd=tmp_path)
    for encoding, rounding in (("rgba8", 0), ("bc3", 2)):
        levels = read_texture((tmp_path / f"assets/atlas.{encoding}.dds").read_bytes()).levels
        assert len(levels) == 7
        for number, level in enumerate(levels):
            seen = np.fromfile(tmp_path / f"{encoding}-{number}.rgba", np.uint8)
            assert abs(seen - level.ravel().astype(int)).max() <= rounding, (encoding, number)
