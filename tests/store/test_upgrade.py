"""What earlier releases stored still opens. The fixtures are their work, and are never regenerated."""

import json
import shutil
from pathlib import Path

import pytest
from PIL import Image

from atlaspack.runtime import Atlas
from tests.draw.surroundings import assert_rings
from tests.support import ROOT, Packed, slow_after, snapshot, visible

VERSIONS = ["v1", "v2"]


def places():
    return {path.name: Packed(path).frames for path in Path("data").glob("atlas*.json")}


def loose_frames(packed):
    return {name: Image.open(f"art/{name}") for name in packed.frames if "#" not in name}


@pytest.fixture(params=VERSIONS)
def stored(cli, request):
    shutil.copytree(ROOT / "tests/fixtures" / request.param, ".", dirs_exist_ok=True)


def test_a_stored_atlas_loads_and_unpacks(cli, stored):
    packed = Packed("data/atlas.json")
    for name in ("atlas.json", "atlas.xml"):
        pieces = {frame.name: len(frame.pieces) for frame in Atlas.load(f"data/{name}").frames}
        assert pieces == {name: len(packed.pieces(name)) for name in packed.frames}
        cli(f"unpack data/{name} -o {name}")
        for file in ("ui/panel.png", f"hero/{min(Path('art/hero').glob('idle*')).name}"):
            assert visible(Image.open(f"{name}/{file}")) == visible(Image.open(f"art/{file}"))


@pytest.mark.parametrize("stored", slow_after(1, reversed(VERSIONS)), indirect=True)
def test_it_is_stale_for_that_reason_and_one_build_brings_it_up_to_date(cli, stored):
    first = json.loads(cli("check --json", code=1).out)["changes"][0]
    assert first["kind"] == "lock" and "another release" in first["detail"]
    files = {name for name in snapshot(".") if not name.endswith(".png")}  # the page count may change
    cli("build")
    cli("check")
    cli("check --full")
    upgraded = snapshot(".")
    assert upgraded.keys() >= files
    for folder in ("data", "gfx"):
        shutil.rmtree(folder, ignore_errors=True)
    cli("build")
    assert upgraded == snapshot(".")  # so there is no .bak file, and no page is left over


def test_its_kept_layout_survives(cli, stored):
    before = places()
    cli("build --keep-layout")
    assert places() == before
    cli("check --keep-layout --full")
    packed = Packed("data/atlas.json")
    for name, picture in loose_frames(packed).items():
        assert visible(packed.picture(name)) == visible(picture)
    assert_rings(packed, {"ui/panel.png": Image.open("art/ui/panel.png")})


@pytest.mark.parametrize("flags", ["--filter mipmap", "-f json -f unity"])
def test_no_default_moves_a_kept_frame(pack, flags):
    files = {"wide.png": Image.new("RGBA", (2100, 3), "red"), "a.png": Image.new("RGBA", (5, 5), "blue")}
    before = pack(files, "--keep-layout --power-of-two").frames
    assert pack(flags=f"--keep-layout --power-of-two {flags}").frames == before


def test_a_kept_frame_that_is_now_scaled_sharply_stays_at_its_corner(pack):
    def corners(flags):
        pack(files, f"--scale 1 --scale 2 --keep-layout {flags}")
        packed = Packed("out/atlas@2x.json")
        return [packed.place(name)[:3] for name in files], [packed.place(name)[3] for name in files]

    files = {f"{n}.png": Image.new("RGBA", (n, 9 - n), "red").crop((-2, -2, 12, 12)) for n in range(2, 8)}
    (before, blurred), (after, sharp) = corners("--scale-filter smooth"), corners("")
    assert after == before and sharp < blurred
