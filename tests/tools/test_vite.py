"""The plug-in in real Vite, with PixiJS in Chromium."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import time
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from tests.engines.manual import code
from tests.runtimes.toolchains import find_tool, run
from tests.support import ROOT, save
from tests.tools.watching import PATIENCE_SECONDS

pytestmark = pytest.mark.slow

PACKAGES = ROOT / "tests/engines/node_modules"
VITE = PACKAGES / "vite/bin/vite.js"
ENVIRONMENT = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}", "NO_COLOR": "1"}
OVERLAY = "vite-error-overlay .message-body"
# Around the manual's code. The title says what the canvas shows.
GAME = """
import * as PIXI from "pixi.js";
const app = new PIXI.Application();
await app.init({ width: 8, height: 8 });
%s
document.title = app.renderer.extract.pixels(app.stage).pixels.slice(0, 3).join();
"""


def painted(color):
    return {f"gfx/hero/walk_e{n}.png": Image.new("RGB", (4, 4), color) for n in (1, 2)}


@pytest.fixture
def vite():
    """Its command. The current folder gets the packages, and a node_modules of its own for Vite's cache."""
    if not VITE.is_file():
        pytest.skip("vite is not installed: run npm ci in tests/engines")
    Path("node_modules").mkdir()
    for name in ("vite", "pixi.js", "@types"):
        Path("node_modules", name).symlink_to(PACKAGES / name, target_is_directory=True)
    return [find_tool("node"), VITE]


@pytest.fixture(autouse=True)
def project(cli):
    """As the manual sets it up."""
    page = '<!doctype html><link rel="icon" href="data:,"><script type="module" src="/src/main.ts"></script>'
    files = {"package.json": '{"type": "module"}', "index.html": page}
    save(".", painted("red") | files | {"src/main.ts": GAME % code("Vite", "ts")})
    for line in code("Vite", "sh").splitlines():
        cli(*shlex.split(line)[1:])


@pytest.fixture
def serve(vite, watch):
    """Gives Vite, which leads a process group, and its URL."""

    def start(*arguments):
        options = {"env": os.environ | ENVIRONMENT, "start_new_session": True, "stdin": subprocess.PIPE}
        server = watch(*arguments, "--host", "127.0.0.1", "--port", 0, program=vite, **options)
        return server, server.until("Local:").split()[-1]

    return start


def wait_for_processes(server, count):
    """Until there are that many in Vite's group."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        rows = [
            line.split() for line in run([find_tool("ps"), "-Ao", "pgid=,stat=,args="]).stdout.splitlines()
        ]
        running = [row for row in rows if int(row[0]) == server.process.pid and row[1][0] != "Z"]
        if len(running) == count:
            return
        assert time.monotonic() < deadline, running
        time.sleep(0.1)


def with_options(options):
    save(
        ".", {"vite.config.js": Path("vite.config.js").read_text().replace("()", f"({json.dumps(options)})")}
    )


def test_dev_shows_a_repaint_and_an_error_and_leaves_no_process(serve, tab):
    def shows(color):
        tab("waitForFunction", f"document.title === '{color}'")

    server, url = serve()
    tab("open", {})
    tab("goto", url)
    shows("255,0,0")
    save(".", painted("blue"))
    shows("0,0,255")

    save(".", {"gfx/<i>é.png": "no picture"})
    assert "<i>é.png" in tab.text(OVERLAY)
    server.until("<i>é.png")
    tab("reload")
    assert "<i>é.png" in tab.text(OVERLAY)
    os.remove("gfx/<i>é.png")  # the atlas is then as it was, and nothing is written
    tab("waitForSelector", OVERLAY, {"state": "detached"})

    with_options({"watchArgs": ["--name", "atlas"]})
    server.until("server restarted")
    wait_for_processes(server, 2)
    server.process.kill()
    wait_for_processes(server, 0)


def test_build_fails_with_the_atlas_and_needs_atlaspack(vite):
    def failure(*arguments):
        return run([*vite, *arguments], env=ENVIRONMENT, status=1).stderr

    save(".", {"gfx/bad.png": "no picture"})
    assert "bad.png" in failure("build")
    os.remove("atlaspack.toml")
    assert "no SOURCE" in failure("--host", "127.0.0.1")
    with_options({"command": ["./nowhere/atlaspack"]})
    assert 'run "pipx install ."' in failure("build")
    assert 'run "pipx install ."' in failure("--host", "127.0.0.1")
    assert not Path("dist").exists()


def test_an_atlas_in_the_public_folder_or_outside_the_root_is_left_to_vite(vite):
    config = 'source = "gfx"\n[atlas.a]\nout = "web/public"\n[atlas.b]\nout = "other"\n[atlas.c]\nout = "web"'
    save(".", {"atlaspack.toml": config, "web/index.html": "<p>"})
    run([*vite, "build", "web", "--config", "vite.config.js"], env=ENVIRONMENT)
    assert sorted(os.listdir("web/dist")) == ["a.json", "a.lock", "a.png", "c.json", "c.png", "index.html"]


def test_the_config_is_written_only_where_a_project_lacks_one(cli):
    save(".", {"own/package.json": "{}", "own/vite.config.ts": ""})
    cli("runtime vite -o own")
    cli("runtime vite -o plugins")
    assert sorted(os.listdir("own")) == ["atlaspack-vite.ts", "package.json", "vite.config.ts"]
    assert os.listdir("plugins") == ["atlaspack-vite.ts"]


def test_the_sample_is_typed_and_its_build_plays_the_knight(cli, vite, serve, tab):
    own = shutil.ignore_patterns("node_modules", "dist", "data")
    shutil.copytree(ROOT / "samples/vite", "game", ignore=own)
    shutil.copytree(ROOT / "samples/dev", "dev")
    scripts = json.loads(Path("game/package.json").read_bytes())["scripts"]
    env = {**ENVIRONMENT, "PATH": f"{PACKAGES / '.bin'}{os.pathsep}{ENVIRONMENT['PATH']}"}
    run(["sh", "-c", f"{scripts['prepare']} && {scripts['build']}"], cwd="game", env=env)
    assert sorted(os.listdir("game/dist")) == ["assets", "data", "index.html"]
    assert sorted(os.listdir("game/dist/data")) == ["atlas.json", "atlas.png"]

    _, url = serve("preview", "game")
    tab("open", {})
    tab("goto", url)
    tab("waitForFunction", "document.querySelector('output').value >= 2")
    drawn = Image.open(BytesIO(bytes(tab("screenshot")["data"]))).convert("RGB")
    knight = Image.open("dev/gfx/knight/sword/walk e0001.png").convert("RGBA")
    colors = {color[:3] for _, color in knight.getcolors() if color[3] == 255}
    assert len(colors & {color for _, color in drawn.getcolors(2**24)}) > len(colors) / 2
    tab("goto", "about:blank")
