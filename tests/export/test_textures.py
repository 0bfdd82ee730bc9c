"""How each format names the textures."""

import json
from pathlib import Path

import pytest
from PIL import Image

from tests.encode.texture_files import read_texture
from tests.export import readers
from tests.support import noise, save

STRAIGHT, PREMULTIPLIED = [200, 100, 0, 51], [40, 20, 0, 51]
ART = {"a.png": Image.new("RGBA", (12, 8), tuple(STRAIGHT))}


@pytest.fixture
def build(cli):
    save("art", ART)
    return lambda flags: "".join(cli(f"build art -o out {flags}"))


def read_json(name):
    return json.loads(Path("out", name).read_bytes())


@pytest.mark.parametrize(
    ("flags", "color"),
    [
        ("-f phaser --texture-flip", PREMULTIPLIED),
        ("-f phaser -f json --no-texture-flip", PREMULTIPLIED),
        ("-f pixi --alpha premultiply", STRAIGHT),
        ("-f pixi -f godot", STRAIGHT),
        ("-f godot --alpha premultiply", PREMULTIPLIED),
        ("-f godot -f phaser --no-texture-flip --texture-alpha premultiplied", PREMULTIPLIED),
    ],
)
def test_the_textures_get_the_alpha_that_the_engine_needs(build, flags, color):
    assert "warning" not in build(f"{flags} --texture bc7")
    (level,) = read_texture(Path("out/atlas.bc7.ktx").read_bytes()).levels
    assert level[4, 6].tolist() == pytest.approx(color, abs=2)


def test_godot_and_libgdx_name_the_first_texture_that_they_load_with_its_alpha(build):
    said = build("-f godot -f libgdx --texture astc4x4 --texture bc7.dds --texture-alpha premultiplied")
    assert "the godot format leaves out astc4x4.ktx" in said
    assert "the libgdx format leaves out bc7.dds" in said
    pages, _, resource = readers.godot_resource(Path("out/atlas.tres"))
    assert (pages, resource["metadata/premultiplied"]) == ({"page_0": Path("out/atlas.bc7.dds")}, True)
    (_, _, page), *_ = readers.libgdx_regions(Path("out/atlas.atlas"))
    assert (page["file"], page["pma"]) == (Path("out/atlas.astc4x4.ktx"), ["true"])


@pytest.mark.parametrize(
    ("texture", "fact", "engine"), [("bc7.ktx2", "srgb", "godot"), ("rgba8.dds", "bgra", "pixi")]
)
def test_a_texture_is_written_again_for_an_engine_that_cannot_take_the_usual_kind(
    build, texture, fact, engine
):
    for name in ("json", engine, "json"):
        build(f"-f {name} --texture {texture}")
        found = read_texture(Path(f"out/atlas.{texture}").read_bytes())
        assert found.facts[fact] == (name == "json")
        assert found.levels[0][4, 6].tolist() == pytest.approx(STRAIGHT, abs=2)


def test_libgdx_keeps_a_texture_s_mip_levels_and_is_told_how_to_draw(build):
    said = build("-f libgdx --texture etc2 --mip-levels 1 --alpha premultiply")
    assert "\nfilter: Linear, Linear\n" in Path("out/atlas.atlas").read_text()
    assert "setFilter(MipMapLinearLinear" in said and "setBlendFunction" in said


def test_the_files_for_an_encoding_come_and_go_with_its_texture(build):
    build("-f json -f pixi --texture bc7 --texture astc6x6 --texture astc4x4 --scale 2")
    assert read_json("atlas@2x.pixi.astc.json")["meta"]["image"] == "atlas@2x.astc4x4.ktx"
    assert read_json("atlas@2x.pixi.json")["meta"]["image"] == "atlas@2x.png"
    build("-f json -f pixi --texture bc7 --scale 2")
    left = {file.name for file in Path("out").glob("*.json")}
    assert left == {"atlas@2x.json", "atlas@2x.pixi.json", "atlas@2x.pixi.bc7.json"}


def test_a_template_sees_the_textures(build):
    variables = "images[0].textures, mipmaps, premultiplied_textures, flipped_textures"
    save(".", {"list.json.j2": "{{ [" + variables + "] | json }}"})
    build("-f template=list.json.j2 --texture bc3.dds --texture-flip --mip-levels 1")
    assert read_json("atlas.json") == [[{"encoding": "bc3", "file": "atlas.bc3.dds"}], True, False, True]


def test_a_format_that_cannot_name_textures_gets_a_note(build):
    assert "the css format leaves out textures" in build("-f css --texture bc7 --strict")


def test_phaser_has_its_normal_maps_with_the_pages_only(build):
    save("art", {"a_n.png": noise(12, 8)})
    build("-f phaser --companion _n --texture bc7 --allow texture")
    assert read_json("atlas.json")["textures"][0]["normalMap"] == "atlas_n.png"
    assert "normalMap" not in read_json("atlas.bc7.json")["textures"][0]
