"""The `dat` format, read by fscanf into fixed buffers under the address sanitizer."""

import json

import pytest
from PIL import Image

from tests.runtimes.toolchains import PROGRAMS, build_atlas, compile_c, run


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    return compile_c(PROGRAMS / "read_dat.c", tmp_path_factory.mktemp("reader"))


def draw(folder, *names):
    for shade, name in enumerate(names):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        Image.new("RGBA", (4, 4), (shade, 0, 0, 255)).save(folder / name)


def test_the_reader_gets_every_frame_and_stops_at_the_end(reader, tmp_path):
    source = tmp_path / "gfx"
    draw(source, "hero/run_left_1.png", "hero/run_left_2.png", "hero/run_left_10.png", "fx/big-bang.png")
    (source / "atlaspack.toml").write_text('[[sequences]]\nanimation = "run"\nduration = [1, 60, 500]\n')
    build_atlas(source, tmp_path / "out", "-f", "sdl", "-f", "dat")

    rows = [line.split() for line in run([reader, tmp_path / "out/atlas.dat"]).stdout.splitlines()]
    assert rows == [
        ["FX_BIG_BANG", "gfx/fx/big-bang.png", "6"],
        ["HERO_RUN_LEFT", "gfx/hero/run_left_1.png", "1"],
        ["HERO_RUN_LEFT", "gfx/hero/run_left_2.png", "4"],
        ["HERO_RUN_LEFT", "gfx/hero/run_left_10.png", "30"],
    ]
    rectangles = json.loads((tmp_path / "out/atlas.json").read_text(encoding="utf-8"))
    assert {row[1] for row in rows} == {rectangle["filename"] for rectangle in rectangles}


def build_with_lengths(folder, name_bytes, file_bytes, status=0):
    """The prefix has two-byte letters, since the buffers count bytes."""
    file = "x" * name_bytes + ".png"
    prefix = "é" * 50 + "p" * (file_bytes - 100 - len(file))
    draw(folder / "gfx", file)
    build_atlas(folder / "gfx", folder / "out", "-f", "dat", "--prefix", prefix, status=status)
    return folder / "out/atlas.dat"


def test_the_longest_names_just_fill_the_buffers(reader, tmp_path):
    name, file, _ = run([reader, build_with_lengths(tmp_path, 49, 254)]).stdout.split()
    assert (len(name), len(file.encode())) == (49, 254)


@pytest.mark.parametrize("lengths", [(50, 254), (49, 255)])
def test_a_name_that_would_overflow_is_never_written(tmp_path, lengths):
    assert not build_with_lengths(tmp_path, *lengths, status=2).exists()
