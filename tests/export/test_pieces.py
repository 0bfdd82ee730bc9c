import json
from pathlib import Path

import pytest

from atlaspack.config.values import FORMAT_NAMES
from tests.export import readers
from tests.export.art import ANCHORS, PORTRAITS, draw_split_art
from tests.support import save, visible


@pytest.mark.parametrize(
    ("name", "flags"),
    [
        ("pixi", "--pieces 8 --rotate"),
        ("cocos", "--pieces 8 --rotate"),
        ("godot", "--pieces 8 --rotate --flip"),
        ("godot", "--rotate --flip"),
    ],
)
def test_meshes_read_back(cli, tmp_path, name, flags):
    sources = draw_split_art(tmp_path)
    cli(f"build gfx -o out -f {name} {flags}")
    frames = getattr(readers, name)(Path("out"))
    assert {frame.is_mesh for frame in frames.values()} == {True, False}
    for label, source in sources.items():
        assert visible(frames[label].picture) == visible(source), label
        assert frames[label].anchor == ANCHORS.get(label), label


@pytest.mark.parametrize("name", ["cocos", "godot", "pixi"])
def test_a_mesh_has_a_vertex_wherever_a_corner_meets_an_edge(cli, name):
    save("gfx", PORTRAITS)
    cli(f"build gfx -o out -f {name} --pieces 8 --anchor center")
    frames = getattr(readers, name)(Path("out"))
    assert frames["face2.png"].is_mesh
    assert frames["face2.png"].anchor == (36, 36)
    assert {label: visible(frame.picture) for label, frame in frames.items()} == {
        label: visible(source) for label, source in PORTRAITS.items()
    }


def test_a_pixi_mesh_has_its_origin_at_the_anchor_and_the_size_of_its_source(cli):
    save("gfx", PORTRAITS)
    cli("build gfx -o out -f pixi --pieces 8 --anchor center --scale 2 --scale-filter nearest")
    sheet = json.loads(Path("out/atlas@2x.json").read_bytes())
    positions = sheet["meshes"]["face2.png"]["positions"]
    xs, ys = positions[::2], positions[1::2]
    assert (min(xs), min(ys), max(xs), max(ys)) == (7 - 36, 4 - 36, 67 - 36, 64 - 36)
    assert (sheet["animations"], list(sheet["meshAnimations"])) == ({}, ["face"])


def test_a_template_that_knows_no_pieces_stops_with_advice(cli, refused):
    save(".", {"old.txt.j2": "{% for frame in frames.values() %}{{ frame.rectangle.x }}{% endfor %}"})
    said = refused(PORTRAITS, "-f template=old.txt.j2 --pieces 8")
    assert "old.txt.j2, line 1" in said
    assert "loop over them or leave out --pieces" in said


@pytest.mark.parametrize(
    "name",
    sorted(
        {*FORMAT_NAMES}
        - {
            "json",
            "xml",
            "pixi",
            "godot",
            "godot-scene",
            "cocos",
            "template",
            "names",
            "tiled",
            "godot-stylebox",
        }
    ),
)
def test_the_other_formats_refuse_pieces(refused, name):
    assert f"the {name} format cannot express frames in pieces" in refused(PORTRAITS, f"-f {name} --pieces 8")
