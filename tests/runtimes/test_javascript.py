"""What only the JavaScript runtime has: its types, `seek`, `clone`, and URLs."""

import pytest

from tests import support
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
    assert support.run("runtime", "js", cwd=tmp_path).returncode == 0
    return support.save(tmp_path, {"package.json": '{"type": "module"}'})


@pytest.mark.slow
def test_the_types_are_strict_and_reach_a_typescript_game(game):
    if not TSC.is_file():
        pytest.skip("typescript is not installed: run npm ci in tests/engines")
    support.save(game, {"game.ts": TYPED_GAME})
    flags = "--allowJs --checkJs --strict --noUnusedLocals --noEmit --target es2022 --module es2022"
    run([find_tool("node"), TSC, *flags.split(), "--skipLibCheck", "game.ts"], cwd=game)
