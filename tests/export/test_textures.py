"""How each format names the textures, and what the build says where an engine would get them wrong."""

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
        ("-f phaser", PREMULTIPLIED),
        ("-f phaser -f json", PREMULTIPLIED),
        ("-f pixi --alpha premultiply", STRAIGHT),
        ("-f pixi -f godot", STRAIGHT),
        ("-f godot --alpha premultiply", PREMULTIPLIED),
        ("-f godot -f phaser --texture-alpha premultiplied", PREMULTIPLIED),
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


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("-f pixi -f phaser", "PixiJS needs textures with straight alpha, and Phaser with premultiplied"),
        ("-f godot -f phaser", "Godot needs textures with straight alpha, and Phaser with premultiplied"),
        ("-f pixi --texture-flip", "PixiJS would draw flipped textures upside down"),
        ("-f godot --texture-flip", "Godot would draw flipped textures upside down"),
        ("-f libgdx --texture-flip", "libGDX would draw flipped textures upside down"),
    ],
)
def test_textures_that_cannot_suit_every_engine_are_refused(refused, flags, said):
    assert said in refused(ART, f"{flags} --texture bc7")


@pytest.mark.parametrize(
    ("flags", "said", "fix"),
    [
        ("-f pixi --texture bc7 --texture-alpha premultiplied", "for straight", "--texture-alpha straight"),
        ("-f phaser --texture bc7 --texture-alpha straight", "wrongly", "--texture-alpha premultiplied"),
        ("-f phaser --texture bc7 --mip-levels 1", "add --power-of-two", "--power-of-two"),
        ("-f phaser --texture bc7.dds", "Phaser loads none", "--texture bc7"),
        ("-f pixi --texture astc8x8 --mip-levels 1", "PixiJS loads none", "--mip-levels 0"),
        ("-f pixi --texture astc8x8 --align 4", "PixiJS loads none", "--align 8"),
        ("-f godot --texture astc4x4", "astc4x4.ktx2", "--texture astc4x4.ktx2"),
        ("-f libgdx --texture etc2 --filter mipmap", "add --mip-levels", "--mip-levels 1"),
    ],
)
def test_textures_that_an_engine_gets_wrong_are_a_warning(build, flags, said, fix):
    (warning,) = (line for line in build(flags).splitlines() if line.endswith("[texture]"))
    assert said in warning
    build(f"{flags} {fix} --strict")


def test_phaser_has_its_normal_maps_with_the_pages_only(build):
    save("art", {"a_n.png": noise(12, 8)})
    assert "cannot load normal maps beside textures" in build("-f phaser --companion _n --texture bc7")
    assert read_json("atlas.json")["textures"][0]["normalMap"] == "atlas_n.png"
    assert "normalMap" not in read_json("atlas.bc7.json")["textures"][0]
