"""The sample and its two demos, played headless."""

import sys

import pytest
from PIL import Image

from tests.runtimes.toolchains import ROOT, SAMPLE_SOURCE, SDL_PACKAGES, build_atlas, compile_c, run
from tests.support import Packed, slow_after

DEMOS = ROOT / "samples" / "demos"
KNIGHT_ANCHOR = (40, 60)
WAYS = {
    "E": "right",
    "NE": "up+right",
    "N": "up",
    "NW": "up+left",
    "W": "left",
    "SW": "down+left",
    "S": "down",
    "SE": "down+right",
}


@pytest.fixture(scope="module")
def split_atlas(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sample")
    flags = "--strict", "--pieces", "8", "--rotate", "--flip", "--max-size", "256", "--effort", "fast"
    build_atlas(SAMPLE_SOURCE, folder, *flags)
    assert len(Packed(folder / "atlas.json").pieces("knight/blaster/fire w0003.png")) > 1
    return folder / "atlas.json"


@pytest.fixture(scope="module", params=slow_after(1, ["python", "c"]))
def demo(request, tmp_path_factory):
    if request.param == "c":
        return [compile_c(DEMOS / "demo.c", tmp_path_factory.mktemp("demo"), SDL_PACKAGES)]
    pytest.importorskip("pygame")
    return [sys.executable, DEMOS / "demo.py"]


def play(demo, keys, *arguments, footsteps=False):
    lines = run([*demo, "--keys", ",".join(keys), *arguments], cwd=ROOT).stdout.splitlines()
    return [line for line in lines if footsteps or not line.startswith("footstep")]


def opened(path):
    with Image.open(path) as image:
        return image.convert("RGBA")


def assert_shows(screen, name, left, top):
    picture = opened(SAMPLE_SOURCE / name)
    seen = screen.crop((left, top, left + picture.width, top + picture.height))
    opaque = picture.getchannel("A").point(lambda alpha: 255 * (alpha == 255))
    assert Image.composite(picture, seen, opaque).tobytes() == seen.tobytes(), name


def test_the_knight_walks_round_an_octagon_on_the_default_atlas(demo):
    lines = play(demo, [*WAYS.values(), ""])
    assert [line.split()[1:3] for line in lines] == [*(["walk", way] for way in WAYS), ["idle", "SE"]]
    assert lines[1] == "knight/sword walk NE at 149.3 103.2"
    assert lines[-1].endswith("at 128.0 112.0")


@pytest.mark.slow
def test_the_knight_changes_set_and_fires_from_the_marked_pixel(demo, split_atlas, tmp_path):
    lines = play(demo, ["down", "left+tab", "space"], split_atlas, "--screenshot", tmp_path / "shot.png")
    left, top = 115 - KNIGHT_ANCHOR[0], 124 - KNIGHT_ANCHOR[1]
    marker_x, marker_y, _, _ = opened(SAMPLE_SOURCE / "knight/blaster/fire w0001.points.png").getbbox()
    muzzle_x, muzzle_y = left + marker_x, top + marker_y
    assert lines[1:] == [
        "knight/blaster walk W at 115.5 124.5",
        f"shot from {muzzle_x}.5 {muzzle_y}.5",
        "knight/blaster fire W at 115.5 124.5",
    ]
    screen = opened(tmp_path / "shot.png")
    assert_shows(screen, "knight/blaster/fire w0003.png", left, top)
    assert_shows(screen, "props/bullet.png", muzzle_x - 50 - 4, muzzle_y - 4)


@pytest.mark.slow
def test_a_bite_plays_out_and_returns_to_idle(demo, split_atlas):
    lines = play(demo, ["down+left"] * 4 + [""] * 7, split_atlas)
    animations = [line.removeprefix("knight/sword ").partition(" SW")[0] for line in lines]
    assert animations[7:] == ["the knight is bitten", "been hit", "been hit", "idle", "idle"]


def test_the_sword_hits_the_beetle_and_footsteps_leave_prints(demo, tmp_path):
    keys = [*["down"] * 3, *["left"] * 3, "space+b"]
    lines = play(demo, keys, "--screenshot", tmp_path / "shot.png", footsteps=True)
    assert lines[-2:] == ["the beetle is hit", "knight/sword fire W at 90.5 149.5"]
    # After 200, 500, 800 and 1100 ms of walking.
    steps = [line.removeprefix("footstep at ") for line in lines if line.startswith("footstep")]
    assert steps == ["128.0 124.5", "128.0 143.2", "115.5 149.5", "96.8 149.5"]
    screen = opened(tmp_path / "shot.png")
    assert screen.getpixel((128, 143)) == (60, 48, 36, 255)
    corner_of_hurt_box = 90 - KNIGHT_ANCHOR[0] + 32, 149 - KNIGHT_ANCHOR[1] + 32
    assert screen.getpixel(corner_of_hurt_box) == (64, 160, 255, 255)


@pytest.mark.slow
def test_a_bullet_hits_the_beetle_from_afar(demo):
    lines = play(demo, [*["down"] * 4, "left+tab", "space"])
    assert lines[-3:-1] == ["shot from 99.5 146.0", "the beetle is hit"]


@pytest.mark.slow
def test_the_script_draws_the_committed_sample(tmp_path):
    run([sys.executable, ROOT / "scripts" / "draw_sample.py", tmp_path])

    def pixels(folder):
        return {path.relative_to(folder): opened(path).tobytes() for path in folder.rglob("*.png")}

    drawn, committed = pixels(tmp_path), pixels(SAMPLE_SOURCE)
    assert drawn.keys() == committed.keys()
    assert [name for name in drawn if drawn[name] != committed[name]] == []
