"""Starts the engines that are programs of their own."""

import json
import os
import subprocess
import sys
from pathlib import Path

from tests.engines.scenes import SCENE
from tests.engines.stage import program
from tests.support import save

GAMES = Path(__file__).parent / "games"


def _lua(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {_lua(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "{" + ", ".join(map(_lua, value)) + "}"
    return f"[[{value}]]" if isinstance(value, str) else str(value)


def run_love(folder, game, manual, asked):
    """The lines that the game printed."""
    love = program("lovec", "love")
    files = {
        "main.lua": (GAMES / game).read_bytes(),
        "manual.lua": manual,
        "asked.lua": f"return {_lua(asked)}",
        "conf.lua": (GAMES / "love/conf.lua").read_bytes(),
    }
    no_window = {"SDL_VIDEODRIVER": "offscreen"} if sys.platform == "linux" else {}
    result = subprocess.run(
        [love, save(folder, files)], env=os.environ | no_window, capture_output=True, text=True, timeout=120
    )
    assert result.returncode == 0, result.stderr
    return result.stdout.splitlines()


def with_display(command):
    needs_display = sys.platform == "linux" and not os.environ.get("DISPLAY")
    return [program("xvfb-run"), "-a", *command] if needs_display else command


def run_godot(folder, game, asked, *options):
    """What the game wrote to seen.json."""
    godot = program("godot")
    project = {"gfx/.gdignore": "", "asked.json": json.dumps(asked)}
    if not (folder / "project.godot").exists():
        project["project.godot"] = "config_version=5\n"
    save(folder, project | {"test.gd": (GAMES / game).read_bytes()})
    drivers = ["--audio-driver", "Dummy", "--rendering-driver", "opengl3"]
    env = os.environ | {f"XDG_{kind}_HOME": str(folder / ".home") for kind in ("CONFIG", "DATA", "CACHE")}
    # An error in a script would leave the game running for ever.
    playing = [godot, *options, "--quit-after", "20000", "-s", "test.gd"]
    if "--headless" not in options:
        playing = with_display([*playing, *drivers])
    for command in [godot, "--headless", "--import"], playing:
        result = subprocess.run(
            command, cwd=folder, env=env, capture_output=True, encoding="utf-8", timeout=300
        )
        # Godot returns a resource even when it has dropped a part, and only says so in its log.
        log = result.stdout + result.stderr
        assert result.returncode == 0, log
        assert "ERROR:" not in log
    return json.loads((folder / "seen.json").read_text(encoding="utf-8"))


def godot_runs(folder, runs, scene=SCENE):
    return run_godot(folder, "godot/runs.gd", scene | {"runs": runs})
