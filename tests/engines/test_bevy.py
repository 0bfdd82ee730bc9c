"""The example template's Rust module. Bevy itself is not run."""

import json
import shutil
import subprocess

import pytest

from tests.engines.launch import GAMES
from tests.engines.manual import follow
from tests.engines.stage import program
from tests.export.art import ANCHORS, ANIMATIONS, around, build, draw_art, draw_split_art
from tests.export.readers import rebuild
from tests.support import ROOT


def text(utf8):
    return bytes(utf8).decode()


@pytest.mark.slow
def test_the_module_compiles_and_gives_every_frame_at_its_anchor(tmp_path):
    rustc, sources = program("rustc"), draw_art(tmp_path)
    prefix = '"\\{é\u202e'
    follow("Bevy", tmp_path, "--prefix", prefix)
    shutil.copy(GAMES / "bevy_frames.rs", tmp_path)
    subprocess.run([rustc, "--edition=2021", "-Dwarnings", "bevy_frames.rs"], cwd=tmp_path, check=True)
    rows = list(map(json.loads, subprocess.check_output([tmp_path / "bevy_frames"]).splitlines()))

    drawn = {}
    for name, page, (left, top, right, bottom), (across, up) in rows[: len(sources)]:
        w, h = int(right - left), int(bottom - top)
        picture = rebuild(tmp_path / "assets" / text(page), (left, top, w, h), (0, 0), (w, h)).picture
        drawn[text(name)] = around(picture, ((across + 0.5) * w, (0.5 - up) * h))
    assert drawn == {prefix + name: around(sources[name], ANCHORS.get(name, (0, 0))) for name in sources}

    played = {
        text(key): (
            [(text(name)[len(prefix) :], round(s * 1000)) for name, s in zip(*steps, strict=True)],
            loops,
        )
        for key, *steps, loops in rows[len(sources) :]
    }
    assert {key: played[key] for key in ANIMATIONS} == ANIMATIONS


@pytest.mark.parametrize(
    "flags", [["--rotate"], ["--pieces", 8, "--max-size", 64], ["--alpha", "premultiply", "--max-size", 64]]
)
def test_frames_that_a_sprite_cannot_show_are_refused(tmp_path, flags):
    draw_split_art(tmp_path)
    template = ROOT / "samples" / "templates" / "bevy.rs.j2"
    refusal = build(tmp_path, "-f", f"template={template}", *flags, status=2).stderr
    assert flags[0] in refusal.partition("leave out")[2]
