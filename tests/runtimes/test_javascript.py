"""What only the JavaScript runtime has: its types, `seek`, `clone`, and URLs."""

import shutil
from pathlib import Path

import pytest

from tests import in_process, support
from tests.runtimes.toolchains import ROOT, find_tool, run

TSC = ROOT / "tests/engines/node_modules/typescript/bin/tsc"

# Each @ts-expect-error fails if the type beneath it has decayed to `any`.
TYPED_GAME = """
import { Atlas, Sprite, type Rectangle } from "./atlaspack.js";

const knight = new Sprite(await Atlas.load("atlas.json"), "knight", "walk");
knight.onEvent = (sprite, event) => sprite.play(event.toLowerCase());
export const hit: Rectangle | null = knight.box("hit");
// @ts-expect-error
knight.point("muzzle").x;
// @ts-expect-error
knight.frame.pieces[0].rectangle.width;
// @ts-expect-error
knight.atlas.findFrame("a")?.boxes.get("hit")?.width;
// @ts-expect-error
knight.atlas.findSequence("a", "b")?.data.damage.toFixed();
// @ts-expect-error
knight.atlas.scale = 2;
// @ts-expect-error
knight.update("16");
"""


@pytest.fixture
def game(tmp_path):
    """A folder with the file that the command hands out."""
    assert in_process.run("runtime", "js", cwd=tmp_path).returncode == 0
    return support.save(tmp_path, {"package.json": '{"type": "module"}'})


@pytest.mark.slow
def test_the_types_are_strict_and_reach_a_typescript_game(game):
    if not TSC.is_file():
        pytest.skip("typescript is not installed: run npm ci in tests/engines")
    support.save(game, {"game.ts": TYPED_GAME})
    flags = "--allowJs --checkJs --strict --noUnusedLocals --noEmit --target es2022 --module es2022"
    run([find_tool("node"), TSC, *flags.split(), "--skipLibCheck", "game.ts"], cwd=game)


def answers(game, script):
    """What the script passes to `say`. It has the hand-written atlas as `json` and as `atlas`."""
    shutil.copy(Path(__file__).parent / "atlases/written.json", game)
    support.save(game, {"main.js": PRELUDE + script})
    return run([find_tool("node"), "main.js"], cwd=game).stdout.splitlines()


PRELUDE = """
import { readFileSync } from "node:fs";
import { Atlas, Sprite } from "./atlaspack.js";

const json = JSON.parse(readFileSync("written.json", "utf8")), atlas = Atlas.parse(json);
const say = (...values) => console.log(values.join(" "));
"""


def test_seek_and_clone(game):
    script = """
    const sprite = new Sprite(atlas, "1", "spin", "45");
    const tell = (each) => say(each.frameNumber, each.timeInFrame, each.finished);
    sprite.update(99), tell(sprite);
    sprite.onEvent = (_, event) => say("event", event);
    sprite.seek(0, 12), sprite.update(0), tell(sprite);
    const copy = sprite.clone();
    copy.update(0.5), tell(copy), tell(sprite);
    sprite.seek(NaN, -1), sprite.clone().update(0);
    sprite.seek(7), tell(sprite);
    """
    expected = ["1 0 true", "0 12 false", "1 0 false", "0 12 false", "event 9", "event 8", "1 0 false"]
    assert answers(game, script) == expected


def test_a_page_lies_beside_the_url_unless_it_is_absolute(game):
    script = """
    const files = ["a.png?v=1", "/gfx/a.png", "https://cdn.example/a.png"];
    const text = JSON.stringify({ ...json, images: files.map((file) => ({ file, w: 64, h: 64 })) });
    globalThis.fetch = async (url) => new Response(text, { status: url === "gone.json" ? 404 : 200 });
    for (const url of ["data/atlas.json?from=a/b", new URL("https://game.example/atlas.json"), "data:a/b,"]) {
      say(...(await Atlas.load(url)).pages.map((page) => page.file));
    }
    await Atlas.load("gone.json").catch((error) => say(error.message));
    const odd = { ...json, images: files.map(() => ({ file: "my%20gfx/#1 100%.png", w: 64, h: 64 })) };
    globalThis.fetch = async () => Response.json(odd);
    say((await Atlas.load("atlas.json")).pages[0].file, Atlas.parse(odd).pages[0].file);
    """
    absolute = "/gfx/a.png https://cdn.example/a.png"
    assert answers(game, script) == [
        f"data/a.png?v=1 {absolute}",
        f"https://game.example/a.png?v=1 {absolute}",
        f"a.png?v=1 {absolute}",
        "gone.json: cannot be read: HTTP status 404",
        "my%20gfx/%231 100%25.png my%20gfx/#1 100%.png",
    ]
