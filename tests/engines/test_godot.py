import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.engines.manual import code, follow
from tests.engines.stage import SPANS, assert_all_played, assert_drawn, assert_played, program, stage_for
from tests.export.art import ANCHORS, ANIMATIONS, assets, draw_art
from tests.support import save

pytestmark = pytest.mark.godot


def run_godot(folder, *command):
    own_settings = {f"XDG_{kind}_HOME": str(folder / ".home") for kind in ("CONFIG", "DATA", "CACHE")}
    result = subprocess.run(
        command, cwd=folder, env=os.environ | own_settings, capture_output=True, encoding="utf-8", timeout=300
    )
    # Godot returns a resource even when it has dropped a part, and only says so in its log.
    log = result.stdout + result.stderr
    assert result.returncode == 0, log
    assert "ERROR:" not in log


@pytest.mark.parametrize("options", [[], ["--image-format", "webp", "--image-dir", "the pages"]])
def test_the_manual_draws_and_plays_everything_across_pages(tmp_path, options):
    godot = program("godot")
    needs_display = sys.platform == "linux" and not os.environ.get("DISPLAY")
    display = [program("xvfb-run"), "-a"] if needs_display else []
    sources = draw_art(tmp_path)
    follow("Godot 4", tmp_path, *options)
    assert len(assets(tmp_path, "../the pages/*.webp" if options else "*.png")) > 1
    project = {
        "project.godot": "config_version=5\n",
        "gfx/.gdignore": "",
        "hero.gd": code("Godot 4", "gdscript"),
        "main.gd": (Path(__file__).parent / "games" / "godot.gd").read_bytes(),
        "asked.json": json.dumps(stage_for(sources) | {"spans": SPANS}),
    }
    save(tmp_path, project)
    run_godot(tmp_path, godot, "--headless", "--import")
    drivers = ["--audio-driver", "Dummy", "--rendering-driver", "opengl3"]
    run_godot(tmp_path, *display, godot, *drivers, "--fixed-fps", "10000", "-s", "main.gd")

    seen = json.loads((tmp_path / "seen.json").read_text(encoding="utf-8"))
    assert_drawn(seen["picture"], sources)
    assert_played(seen["played"]["hero"], *ANIMATIONS["hero/walk/E"])
    assert_all_played(seen["played"])
    assert {name: (-x, -y) for name, (x, y) in seen["offsets"].items() if x or y} == ANCHORS
    assert seen["hand"] == "Vector2(3, 5)"
