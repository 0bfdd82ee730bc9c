import subprocess

import pytest

from tests.engines.manual import code, follow
from tests.engines.stage import program
from tests.export.art import draw_art
from tests.support import Packed, save

LIST_ALL = r"""
#include <stdio.h>
#include "assets/atlas.h"

int main(void) {
    for (const atlas_frame *f = atlas_frames; f < atlas_frames + ATLAS_NUM_FRAMES; f++)
        printf("%s|%s %d %d %d %d %d %d %d %d %d %g %g\n", f->name, atlas_images[f->image], f->x, f->y, f->w,
               f->h, f->rotated, f->offset_x, f->offset_y, f->width, f->height, f->anchor_x, f->anchor_y);
}
"""


@pytest.fixture
def output_of(tmp_path):
    compiler = program("cc", "gcc", "clang")

    def compile_and_run(source):
        save(tmp_path, {"main.c": source})
        strict = ["-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror"]
        subprocess.run([compiler, *strict, "main.c", "-o", "main.exe"], cwd=tmp_path, check=True)
        return subprocess.check_output([tmp_path / "main.exe"], encoding="utf-8").splitlines()

    return compile_and_run


def test_the_manual_finds_a_frame_by_its_constant(tmp_path, output_of):
    draw_art(tmp_path)
    follow("C header", tmp_path, "-f", "json")
    packed = Packed(tmp_path / "assets" / "atlas.json")
    page, x, y, w, h = packed.place("hero/walk_e1.png")
    assert output_of(code("C header", "c")) == [f"{packed.images[page]['file']}: {w}x{h} at {x}, {y}"]


def test_the_header_holds_every_frame_whatever_its_name(tmp_path, output_of):
    draw_art(tmp_path, turned=True)
    follow("C header", tmp_path, "-f", "json", "--rotate", "--prefix", '"\\??/*/é1%s')
    packed = Packed(tmp_path / "assets" / "atlas.json")
    expected = []
    for name, frame in packed.frames.items():
        numbers = [*frame["rectangle"].values(), int(frame["rotated"])]
        numbers += [number for key in ("offset", "size", "anchor") for number in frame[key].values()]
        expected.append(f"{name}|{packed.images[frame['image']]['file']} {' '.join(map(str, numbers))}")
    assert output_of(LIST_ALL) == expected
