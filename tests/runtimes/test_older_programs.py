"""Older programs still run on today's runtimes, and older runtimes still load today's atlases."""

import copy
import dataclasses
import pickle
import sys
from pathlib import Path

import pytest

from atlaspack.runtime import Atlas, Frame, Page, Point, Rectangle, Sequence, Size, Sprite
from tests import support
from tests.runtimes.toolchains import PROGRAMS, ROOT, compile_c, compile_csharp, run

ATLASES = Path(__file__).parent / "atlases"
FIRST_RELEASE = ROOT / "tests/fixtures/runtimes-1.0"


def test_c_keeps_its_structs_and_loads_split_frames_only_on_request(tmp_path):
    program = compile_c(PROGRAMS / "older_program.c", tmp_path, ["libcjson"])
    assert run([program, ATLASES / "written.json"]).stdout == "own_normal.png 96,86 15"
    refusal = run([program, "split.json"], cwd=ATLASES, status=1).stderr
    assert refusal.startswith('split.json: frame "split": it is split into pieces')
    assert "ATLASPACK_PIECES" in refusal


def test_python_records_are_still_made_by_position():
    @dataclasses.dataclass(frozen=True)
    class LoadedPage(Page):
        surface: str

    assert LoadedPage("own.png", Size(8, 8), {}, "pixels").surface == "pixels"
    frame = Frame(
        "own", 0, Rectangle(1, 2, 3, 4), True, False, Point(5, 6), Size(9, 9), Point(0, 0), {}, None
    )
    assert [piece.rectangle for piece in frame.pieces] == [(1, 2, 3, 4)]
    half = dataclasses.replace(frame, rectangle=Rectangle(1, 2, 3, 2))
    assert [piece.rectangle for piece in half.pieces] == [(1, 2, 3, 2)]
    assert Sequence("own", "walk", "E", None, (frame,), (100,)).data == {}


def test_a_python_subclass_keeps_a_method_that_is_named_like_a_newer_attribute():
    class Hero(Sprite):
        def on_event(self, event):
            return f"handled {event}"

    hero = Hero(Atlas.load(ATLASES / "written.json"), "1", "rest", "90")
    hero.update(10)
    assert hero.on_event("a key") == "handled a key"


def test_a_split_frame_in_python_can_be_printed_and_copied_but_has_no_rectangle():
    frame = Atlas.load(ATLASES / "split.json").find_frame("split")
    assert "split" in repr(frame)
    for same in (copy.deepcopy(frame), pickle.loads(pickle.dumps(frame))):
        assert isinstance(same, Frame)
        assert same.mesh == frame.mesh
        with pytest.raises(ValueError, match="draw its pieces"):
            getattr(same, "rectangle", None)


GAMEPLAY_RULES = """
[[sequences]]
anchor = [3, 9]
boxes = { hurt = "visible", hit = [[], [1, 2, 3, 4]] }
outline = 4
events.thud = [1]
data = { damage = 5, sound = "thud", heavy = true }
mirror = { left = "right" }
"""
SMASHING = "ogre/smash_right1.png#left -5"  # the frame after 100 ms, and where its left edge is drawn


@pytest.fixture(scope="module")
def gameplay_atlas(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gameplay")
    pictures = {f"ogre/smash_right{number}.png": support.noise(8, 9, number) for number in range(2)}
    support.save(folder / "art", pictures | {"atlaspack.toml": GAMEPLAY_RULES})
    assert support.run("build", "art", "-o", ".", "-f", "json", "-f", "xml", cwd=folder).returncode == 0
    for kind in ("json", "xml"):
        sequence = Atlas.load(folder / f"atlas.{kind}").find_sequence("ogre", "smash", "left")
        assert all((sequence.data, sequence.events[1], sequence.frames[1].boxes, sequence.frames[1].outline))
    return folder


OLDER_PYTHON = """
import sys
from atlaspack_runtime import Atlas, Sprite

sprite = Sprite(Atlas.load(sys.argv[1]), "ogre", "smash", "left")
sprite.update(100)
print(f"{sprite.frame.name} {sprite.draw_position().x:g}", end="")
"""


@pytest.mark.parametrize("kind", ["json", "xml"])
def test_the_first_python_runtime_loads_gameplay_data(gameplay_atlas, kind):
    command = [sys.executable, "-S", "-c", OLDER_PYTHON, gameplay_atlas / f"atlas.{kind}"]
    assert run(command, cwd=FIRST_RELEASE).stdout == SMASHING


def test_the_first_c_runtime_loads_gameplay_data(gameplay_atlas, tmp_path):
    program = compile_c(PROGRAMS / "older_program.c", tmp_path, ["libcjson"], runtimes=FIRST_RELEASE)
    assert run([program, gameplay_atlas / "atlas.json"]).stdout == "own_normal.png 96,86 8"


@pytest.mark.slow
def test_the_first_csharp_runtime_loads_gameplay_data(gameplay_atlas, tmp_path):
    command, env = compile_csharp(tmp_path, FIRST_RELEASE, PROGRAMS / "OlderProgram.cs")
    assert run([*command, gameplay_atlas / "atlas.xml"], env=env).stdout == SMASHING
