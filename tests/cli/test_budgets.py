"""The GPU memory of an atlas, --max-memory and --max-pixels."""

import json
import os
from pathlib import Path

import pytest

import atlaspack
from tests.support import noise, run, save, slow_after, snapshot

ART = {"ogre/idle.png": noise(30, 30), "bat/fly_0.png": noise(10, 10), "bat/fly_1.png": noise(10, 10, 1)}
CHAIN = sum(4**level for level in range(7))  # the pixels of 64 x 64, and of all its mip levels


@pytest.mark.parametrize(
    ("flags", "memory"),
    [
        ("", 64 * 64 * 4),
        ("--companion _n --companion _e", 3 * 64 * 64 * 4),
        ("--mip-levels 1", CHAIN * 4),
        ("--texture astc8x8 --texture bc7", 64 * 64),
        ("--texture rgba8 --mip-levels 1 --companion _n", 2 * CHAIN * 4),
        ("--scale 2 --scale 1", 2 * 64 * 64 * 4),
    ],
)
def test_the_budget_holds_to_the_byte_and_makes_nothing_stale(cli, flags, memory):
    save("art", ART)
    atlas = f"art -o out --size 64 {flags}"
    cli(f"build {atlas} --max-memory {memory - 1}", code=2)
    assert not os.path.exists("out")
    assert json.loads(cli(f"build {atlas} --json").out)["memory"] == memory
    built = snapshot("out")
    for command in ("check", "check --full", "build"):
        (figures,) = json.loads(cli(f"{command} {atlas} --json --max-memory {memory}").out)["atlases"]
        assert figures["up_to_date"] and figures["memory"] == sum(figures["memory_by_set"].values()) == memory
        assert "1 byte over" in cli(f"{command} {atlas} --max-memory {memory - 1}", code=2).err
    assert snapshot("out") == built


def test_the_summary_and_the_error_give_the_figure_and_the_sets(cli, pack):
    assert "16.4 kB on the GPU" in pack(ART, "--size 64").out
    lines = cli("check art -o out --size 64 -v").out.splitlines()
    assert "16.4 kB on the GPU" in lines[0]
    assert [line.split()[2:] for line in lines[1:]] == [["81.8%", "ogre"], ["18.2%", "bat"]]
    said = cli("check art -o out --size 64 --max-memory 16kB", code=2).err
    assert "takes 16.4 kB" in said and "ogre (13.4 kB), bat (3.0 kB)" in said
    cli("check art -o out --size 64 --max-memory '16 KiB'")
    assert "such as '64MB'" in cli("check art -o out --max-memory 64M", code=2).err
    assert atlaspack.check("art", out="out", size=64, max_memory="0.02MB").atlases[0].memory == 16384


def test_each_atlas_has_the_budget_to_itself(cli):
    save("art", ART)
    assert "ogre: takes" in cli("build art --each -o out --max-memory 2kB", code=2).err
    assert [path.name for path in Path("out").glob("*.png")] == ["bat.png"]


@pytest.mark.parametrize(("flag", "limit"), slow_after(1, [("--max-pixels", 1100), ("--max-memory", 16384)]))
def test_an_atlas_that_is_up_to_date_is_held_to_its_limits_without_pillow(pack, flag, limit):
    pack(ART, "--size 64")
    for value, code in ((limit, 0), (limit - 1, 2)):
        env = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
        done = run("check", "art", "-o", "out", "--size", 64, flag, value, env=env)
        assert done.returncode == code and "hashlib" in done.stderr and "PIL" not in done.stderr
