"""Output that an engine would draw wrongly or refuse is an error, unless its code is allowed."""

from pathlib import Path

import pytest
from PIL import Image

from atlaspack.config.values import FORMAT_NAMES
from tests.support import noise, save, snapshot

ANY_PAGE = (
    "json",
    "xml",
    "sdl",
    "dat",
    "json-hash",
    "json-array",
    "pixi",
    "godot",
    "godot-scene",
    "godot-stylebox",
)
WEBP_TOO = ("tiled", "cocos", "aseprite", "aseprite-array", "phaser", "css")
PHASER = "-f phaser --texture-flip"


def pages_of(count, name="{letter}.png"):
    """No page of 32 px holds two of these."""
    return {name.format(n=n, letter="abcde"[n]): noise(20, 20, n) for n in range(count)}


@pytest.mark.parametrize("name", [name for name in FORMAT_NAMES if name not in ("template", "names")])
@pytest.mark.parametrize(
    ("flags", "code", "suited"),
    [
        ("--alpha premultiply", "premultiplied", {*ANY_PAGE, "libgdx"}),
        ("--image-format webp", "image-format", {*ANY_PAGE, *WEBP_TOO}),
    ],
)
def test_pages_that_the_engine_gets_wrong(cli, name, flags, code, suited):
    save("art", {"a.png": noise(4, 4)})
    printed = cli(f"build art -f {name} {flags}", code=0 if name in suited else 2)
    assert (f"--allow {code}" in printed.err) == (name not in suited)


@pytest.mark.parametrize(
    ("flags", "code", "said"),
    [
        ("-f css --alpha premultiply", "premultiplied", "too dark"),
        ("-f unity --image-format webp", "image-format", "use --image-format png"),
        (
            "-f phaser --texture bc7",
            "texture",
            "4 needs textures with --texture-flip, and Phaser 3 with --no-",
        ),
        (f"-f godot {PHASER} --texture bc7", "texture", "Godot needs textures with straight alpha"),
        (f"-f pixi {PHASER} --texture bc7", "texture", "Phaser needs textures with premultiplied alpha"),
        ("-f pixi --texture bc7 --texture-alpha premultiplied", "texture", "leave out --texture-alpha"),
        (f"{PHASER} --texture bc7 --texture-alpha straight", "texture", "leave out --texture-alpha"),
        ("-f pixi --texture bc7 --texture-flip", "texture", "PixiJS would draw flipped textures upside down"),
        ("-f godot --texture bc7 --texture-flip", "texture", "Godot would draw flipped"),
        ("-f libgdx --texture bc7 --texture-flip", "texture", "libGDX would draw flipped"),
        (f"{PHASER} --texture bc7.dds", "texture", "Phaser loads none"),
        (f"{PHASER} --texture bc7 --companion _n", "texture", "cannot load normal maps beside textures"),
        ("-f pixi --texture astc8x8 --mip-levels 1", "texture", "PixiJS loads none"),
        ("-f pixi --texture astc8x8 --align 4", "texture", "PixiJS loads none"),
        ("-f godot --texture astc4x4", "texture", "astc4x4.ktx2"),
    ],
)
def test_what_the_settings_decide_is_refused_before_any_image_is_read(cli, refused, flags, code, said):
    error = refused({"a.png": b"no image"}, flags)
    assert said in error
    assert f"--allow {code}" in error
    assert "a.png" not in error

    save("art", {"a.png": noise(4, 4)})
    assert not cli(f"build art -o out {flags} --allow {code} --strict").err
    assert cli(f"check art -o out {flags}", code=2).err == error


@pytest.mark.parametrize(
    "flags",
    [
        f"{PHASER} --texture bc7",
        "-f phaser --no-texture-flip --texture bc7 --companion _mask",
        "-f pixi --texture astc8x8 --align 8",
        "-f godot --texture astc4x4 --texture astc4x4.ktx2",
    ],
)
def test_textures_that_suit_the_engine_need_no_allowance(cli, flags):
    save("art", {"a.png": noise(4, 4)})
    assert not cli(f"build art -o out {flags} --strict").err


def test_phaser_s_mip_levels_get_pages_that_it_can_load(cli, refused):
    flags = f"{PHASER} --mip-levels 1 --texture bc7"
    assert "powers of two; change --size" in refused({"a.png": noise(20, 9)}, f"{flags} --size 48")
    assert "powers of two; change --texture" in refused(flags=f"{flags} --texture astc6x6")
    cli(f"build art -o out {flags}")
    assert all(side.bit_count() == 1 for side in Image.open("out/atlas.png").size)


def test_a_config_can_state_the_flip_for_phaser(cli):
    save("art", {"a.png": noise(4, 4), "atlaspack.toml": "texture_flip = false"})
    cli("build art -o out -f phaser --texture bc7")


@pytest.mark.parametrize(
    ("name", "fine", "wrong", "code", "said"),
    [
        ("defold", pages_of(4), pages_of(5), "page-count", "at most 4 pages, and this atlas has 5"),
        ("pixi", pages_of(2), pages_of(2, "go{n}.png"), "split", "spans pages, as go would"),
    ],
)
def test_what_the_layout_decides_is_refused_before_anything_is_written(
    cli, refused, name, fine, wrong, code, said
):
    flags = f"-f {name} --max-size 32"
    save("art", fine)
    cli(f"build art -o out {flags} --strict")

    error = refused(wrong, flags)
    assert said in error
    assert f"--allow {code}" in error
    assert cli(f"check art -o out {flags}", code=2).err == error

    assert not cli(f"build art -o out {flags} --allow {code} --strict").err
    built = snapshot("out")
    cli(f"check art -o out {flags} --allow {code}")
    assert cli(f"check art -o out {flags}", code=2).err == refused(flags=flags) == error
    assert snapshot("out") == built


def test_an_animation_may_span_pages_in_the_other_formats(cli):
    save("art", pages_of(2, "go{n}.png"))
    cli("build art -f phaser -f godot --max-size 32 --strict")
    assert Path("atlas-1.png").exists()
