"""The examples of docs/runtimes.md, and of each runtime's own manual, inside a game that supplies the rest.

In each, the knight turns east, walks for 250 ms and is bitten.
"""

import re
import shutil
import sys

import pytest

from tests.engines.manual import code
from tests.runtimes.manuals import listing
from tests.runtimes.toolchains import ROOT, RUNTIMES, SDL_PACKAGES, compile_c, compile_csharp, find_tool, run
from tests.support import save

SAMPLE = ROOT / "samples"
TOLD = ["footstep", "knight/blaster/walk e0003.png 9"]


def split_off(pattern, example):
    """The lines that belong at the top of a file, and the others."""
    return "".join(re.findall(pattern, example)), re.sub(pattern, "", example)


PYTHON = """
import pygame

screen = pygame.display.set_mode((320, 192))
dx, dy, elapsed_ms, health, play_sound = 1, 0, 250, 10, print
{}
print(knight.frame.name, health)
"""


def test_python(tmp_path):
    pytest.importorskip("pygame")
    shutil.copy(RUNTIMES / "__init__.py", tmp_path / "atlaspack_runtime.py")
    at_top = listing("__init__.py", "Loading and drawing") + listing("__init__.py", "Playing")
    save(tmp_path, {"game.py": PYTHON.format(code("Python", "python")) + PYTHON.format(at_top)})
    assert run([sys.executable, tmp_path / "game.py"], cwd=SAMPLE).stdout.splitlines() == TOLD * 2


JAVASCRIPT = """
import {{ readFileSync }} from "node:fs";

globalThis.fetch = async (path) => new Response(readFileSync(path));
let [dx, dy, elapsedMs, health, playSound] = [1, 0, 250, 10, console.log];
{}
console.log(`${{knight.frame.name}} ${{health}}`);
"""


def test_javascript(tmp_path):
    shutil.copy(RUNTIMES / "atlaspack.js", tmp_path)
    at_top = listing("atlaspack.js", "Loading") + listing("atlaspack.js", "On every tick")
    for example in code("JavaScript", "js"), at_top:
        save(tmp_path, {"package.json": '{"type": "module"}', "game.js": JAVASCRIPT.format(example)})
        assert run([find_tool("node"), tmp_path / "game.js"], cwd=SAMPLE).stdout.splitlines() == TOLD


C = """{}
#define die(message) (fputs(message, stderr), exit(1))
#define shoot_from(x, y) abort()  /* no frame of the walk has a muzzle */
#define ap_sdl_free(gfx) (printf("%s %g\\n", knight.frame->name, health), ap_sdl_free(gfx))

static void play_sound(ap_sprite *sprite, const char *event) {{ (void)sprite, puts(event); }}

int main(void) {{
    SDL_Surface *canvas = SDL_CreateRGBSurfaceWithFormat(0, 320, 192, 32, SDL_PIXELFORMAT_RGB888);
    SDL_Renderer *renderer = SDL_CreateSoftwareRenderer(canvas);
    double dx = 1, dy = 0, elapsed_ms = 250, health = 10;
{}
    SDL_DestroyRenderer(renderer);
    SDL_FreeSurface(canvas);
    SDL_Quit();
    return 0;
}}
"""


@pytest.mark.slow
def test_c(tmp_path):
    for example in code("C", "c"), listing("atlaspack.h", "Loading, playing and drawing"):
        save(tmp_path, {"game.c": C.format(*split_off(r"(?m)^#.*\n", example))})
        program = compile_c(tmp_path / "game.c", tmp_path, SDL_PACKAGES)
        assert run([program], cwd=SAMPLE).stdout.splitlines() == TOLD


CSHARP = """
namespace Game{number}
{{
using System;
{0}
static class Game
{{
    static void PlaySound(string name) => Console.WriteLine(name);

    public static void Tick(double dx, double dy, double elapsedMs, double health)
    {{
{1}
        Console.WriteLine($"{{knight.Frame.Name}} {{health}}");
    }}
}}
}}
"""


@pytest.mark.slow
def test_csharp(tmp_path):
    examples = code("C#", "csharp"), listing("Atlaspack.cs", "Loading and playing")
    games = [CSHARP.format(*split_off(r"(?m)^using .*\n", each), number=n) for n, each in enumerate(examples)]
    main = "Game0.Game.Tick(1, 0, 250, 10); Game1.Game.Tick(1, 0, 250, 10);"
    save(tmp_path, {"Game.cs": main + "".join(games)})
    command, env = compile_csharp(tmp_path / "build", program=tmp_path / "Game.cs")
    assert run(command, cwd=SAMPLE, env=env).stdout.splitlines() == TOLD * 2
