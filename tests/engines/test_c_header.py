import json
import subprocess

import pytest

from tests.engines.manual import code, follow
from tests.engines.stage import program
from tests.export.art import draw_art, draw_split_art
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


LIST_PIECES = r"""
#include <stdio.h>
#include "assets/atlas.h"

int main(void) {
    for (const atlas_frame *f = atlas_frames; f < atlas_frames + ATLAS_NUM_FRAMES; f++)
        for (int n = 0; n < f->num_pieces; n++) {
            const atlas_piece *p = &atlas_pieces[f->first_piece + n];
            printf("%s %d %d %d %d %d %d %d\n", f->name, p->x, p->y, p->w, p->h, p->rotated, p->offset_x,
                   p->offset_y);
        }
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


def test_the_header_lists_pieces_and_code_that_ignores_them_does_not_compile(tmp_path, output_of):
    draw_split_art(tmp_path)
    follow("C header", tmp_path, "-f", "json", "--rotate", "--pieces", 8)
    expected = []
    for name, frame in json.loads((tmp_path / "assets" / "atlas.json").read_bytes())["frames"].items():
        for piece in frame.get("pieces", [frame]):
            numbers = [*piece["rectangle"].values(), int(piece["rotated"]), *piece["offset"].values()]
            expected.append(f"{name} {' '.join(map(str, numbers))}")
    assert output_of(LIST_PIECES) == expected
    with pytest.raises(subprocess.CalledProcessError):
        output_of(code("C header", "c"))
