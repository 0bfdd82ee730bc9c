import os
import subprocess
import sys
from pathlib import Path

from tests.engines.manual import code, follow
from tests.engines.stage import assert_drawn, assert_played, program, stage_for
from tests.export.art import ANIMATIONS, assets, draw_art
from tests.support import save


def test_the_lua_example_draws_turned_frames_across_pages_and_plays(tmp_path):
    love = program("lovec", "love")
    sources = draw_art(tmp_path, turned=True)
    follow("LÖVE", tmp_path)
    assert len(assets(tmp_path, "*.png")) > 1
    stage = stage_for(sources)
    places = ", ".join(f"{{[[{name}]], {x}, {y}}}" for name, (x, y) in stage["places"].items())
    game = {
        "main.lua": (Path(__file__).parent / "games" / "love.lua").read_bytes(),
        "manual.lua": code("LÖVE", "lua"),
        "asked.lua": f"return {{size = {{{stage['width']}, {stage['height']}}}, places = {{{places}}}}}",
        "conf.lua": "function love.conf(t) t.modules.audio, t.modules.joystick = false, false end",
    }
    no_window = {"SDL_VIDEODRIVER": "offscreen"} if sys.platform == "linux" else {}
    result = subprocess.run(
        [love, save(tmp_path, game)], env=os.environ | no_window, capture_output=True, text=True, timeout=120
    )
    assert result.returncode == 0, result.stderr
    picture, *shown = result.stdout.splitlines()
    assert_drawn(picture, sources)
    assert_played(shown, *ANIMATIONS["hero/walk/E"])
