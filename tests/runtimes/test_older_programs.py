"""A program that knows nothing of pieces still runs on version 1, and never draws a split frame wrongly."""

import copy
import dataclasses
import pickle
from pathlib import Path

import pytest

from atlaspack.runtime import Atlas, Frame, Page, Point, Rectangle, Size
from tests.runtimes.toolchains import PROGRAMS, compile_c, run

ATLASES = Path(__file__).parent / "atlases"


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


def test_a_split_frame_in_python_can_be_printed_and_copied_but_has_no_rectangle():
    frame = Atlas.load(ATLASES / "split.json").find_frame("split")
    assert "split" in repr(frame)
    for same in (copy.deepcopy(frame), pickle.loads(pickle.dumps(frame))):
        assert isinstance(same, Frame)
        assert same.mesh == frame.mesh
        with pytest.raises(ValueError, match="draw its pieces"):
            getattr(same, "rectangle", None)
