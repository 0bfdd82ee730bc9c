"""With no flags, a frame draws like its loose file."""

import json
import random
from pathlib import Path

import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from tests.draw.surroundings import assert_bled_edges, assert_rings
from tests.pieces.art import figure
from tests.support import Packed, noise, visible


def disc(color="white", size=24):
    """Anti-aliased, with a transparent margin."""
    alpha = Image.new("L", (size * 8, size * 8))
    ImageDraw.Draw(alpha).ellipse((16, 16, size * 8 - 17, size * 8 - 17), 255)
    picture = Image.new("RGBA", (size, size), color)
    picture.putalpha(alpha.reduce(8))
    return picture


def pixel_art(seed=0):
    chance = random.Random(seed)
    palette = [(0, 0, 0, 0), *((*chance.randbytes(3), 255) for _ in range(17))]
    return Image.frombytes("RGBA", (16, 16), bytes(n for _ in range(256) for n in chance.choice(palette)))


def enlarged(picture, times):
    return picture.resize((picture.width * times, picture.height * times), Image.Resampling.NEAREST)


def has_hidden_colors(page):
    return visible(page)[1] != page.tobytes()


def test_tiles_repeat_their_edges_and_cost_no_more_area(pack):
    files = {f"tile{n}.png": noise(16, 16, n) for n in range(9)} | {"disc.png": disc()}
    sizes = pack(files, "--alpha clear --border 1").sizes
    packed = pack(flags="--border 1")
    assert_rings(packed, files)
    assert_bled_edges(packed)
    assert packed.sizes == sizes
    assert pack({}, "--exclude disc.png").sizes == [(3 * 16 + 2 * 2,) * 2]


@pytest.mark.parametrize("flags", ["", "--flip --rotate"])
def test_the_repeat_wins_where_frames_that_share_a_rectangle_disagree(pack, flags):
    files = {"a.png": noise(9, 5, margins=(2, 2, 2, 2)), "b.png": noise(9, 5, margins=(0, 2, 2, 2))}
    files["c.png"] = ImageOps.mirror(noise(9, 5, margins=(2, 2, 0, 0)))
    packed = pack(files, f"--border 1 {flags}")
    assert packed.place("a.png") == packed.place("b.png")
    assert_rings(packed, files)


@pytest.mark.parametrize(
    ("flags", "is_bled"),
    [
        ("", True),
        ("-f json-hash=other.json -f pixi=pixi.json", True),
        ("-f pixi=pixi.json", False),
        ("-f libgdx", False),
        ("-f libgdx --filter linear", True),
        ("--filter nearest", False),
        ("--indexed", False),
        ("--colors 16", True),
        ("--alpha clear", False),
    ],
)
def test_colours_are_bled_wherever_that_can_show(cli, flags, is_bled):
    Path("art").mkdir()
    disc().save("art/disc.png")
    cli(f"build art -o out {flags}")
    assert has_hidden_colors(Image.open("out/atlas.png").convert("RGBA")) == is_bled


def test_bled_colours_never_cost_a_visible_one_its_palette_entry(pack):
    packed = pack({"a.png": pixel_art()}, "--colors 18")
    assert visible(packed.picture("a.png")) == visible(pixel_art())


def test_with_mip_levels_a_tile_repeats_its_edge_across_a_whole_texel(pack):
    files = {f"{color}.png": Image.new("RGBA", (8, 8), color) for color in ("red", "blue", "lime")}
    for flags in ("--filter mipmap", "--mip-levels 2 --alpha premultiply"):
        packed = pack(files, flags)
        for name, picture in files.items():
            _, x, y, w, h = packed.place(name)
            around = packed.page().crop((x - 4, y - 4, x + w + 4, y + h + 4))
            assert around.getcolors() == [(256, picture.getpixel((0, 0)))]


def test_mip_levels_and_the_mipmap_filter_imply_each_other(cli, pack, refused):
    files = {"a.png": noise(5, 5), "b.png": noise(6, 6)}
    assert pack(files, "--filter mipmap").frames == pack(flags="--mip-levels 2").frames
    pack(flags="-f json -f libgdx --mip-levels 2")
    assert "filter: MipMap" in Path("out/atlas.atlas").read_text()
    for flags in ("--mip-levels 2 --filter nearest", "--mip-levels 1 --filter linear"):
        assert "contradict" in refused(flags=flags)
    assert "contradict" in refused(flags="--mip-levels 0 --filter mipmap")


def test_pixel_art_keeps_its_colours_and_painted_art_is_smooth(pack):
    ramp = Image.linear_gradient("L").resize((40, 40)).convert("RGBA")
    painted = {"disc.png": disc(), "blur.png": noise(30, 30).filter(ImageFilter.BoxBlur(2)), "ramp.png": ramp}
    pack({"hero.png": pixel_art(), **painted}, "--scale 1 --scale 3 --scale 1.5")
    packed = Packed("out/atlas@3x.json")
    assert visible(packed.picture("hero.png")) == visible(enlarged(pixel_art(), 3))
    for name, picture in painted.items():
        assert visible(packed.picture(name)) != visible(enlarged(picture, 3))
    assert len(Packed("out/atlas@1.5x.json").picture("hero.png").getcolors(9999)) > 100


def test_the_frames_of_a_sequence_are_scaled_alike(pack):
    files = {"go1.png": pixel_art(1), "go2.png": pixel_art(2), "go3.png": disc()}

    def sharp():
        packed = pack(files, "--scale 1 --scale 2") and Packed("out/atlas@2x.json")
        return [visible(packed.picture(name)) == visible(enlarged(files[name], 2)) for name in files]

    assert sharp() == [True] * 3
    files["go2.png"] = disc("red")  # the unchanged frames follow, though the last build's page holds them
    assert sharp() == [False] * 3


@pytest.mark.parametrize(
    ("flags", "is_sharp"), [("--filter nearest", True), ("--scale-filter smooth", False)]
)
def test_a_filter_that_is_given_decides_all_scaling(pack, flags, is_sharp):
    files = {"hero.png": pixel_art(), "disc.png": disc()}
    pack(files, f"--scale 1 --scale 2 {flags}")
    for name, picture in files.items():
        assert (
            visible(Packed("out/atlas@2x.json").picture(name)) == visible(enlarged(picture, 2))
        ) == is_sharp


def test_densities_are_one_frame_as_soon_as_there_is_a_scale(pack):
    files = {"x.png": noise(6, 6), "x@2x.png": noise(12, 12)}
    assert set(pack(files).frames) == set(files)
    assert set(pack(flags="--scale 1 --scale 2").frames) == {"x.png"}
    assert Packed("out/atlas@2x.json").picture("x.png") == files["x@2x.png"]


@pytest.mark.parametrize(("suffix", "is_negated"), [("_n", True), ("-Normal", True), ("_glow", False)])
def test_a_mirrored_normal_map_has_its_x_negated(pack, suffix, is_negated):
    normals = noise(20, 20, "normal")
    files = {"go_right1.png": figure(20, 20), f"go_right1{suffix}.png": normals}
    packed = pack(files, f"--companion={suffix}", '[[sequences]]\nmirror = { left = "right" }')
    x, *others = ImageOps.mirror(normals).split()
    wanted = Image.merge("RGBA", [ImageOps.invert(x) if is_negated else x, *others])
    assert packed.picture("go_right1.png#left", suffix) == wanted
    assert packed.picture("go_right1.png", suffix) == normals


def test_unity_pages_stay_within_2048_unless_a_size_is_given(pack):
    files = {f"{n}_a.png": Image.new("RGBA", (1100, 4 + n), "red") for n in range(2)}
    files["tall.png"] = Image.new("RGBA", (4, 2048), "blue")
    files["wide.png"] = Image.new("RGBA", (2048, 4), "lime")
    assert max(max(size) for size in pack(files, "-f json -f unity").sizes) == 2048
    assert len(pack(flags="-f json -f unity --max-size 4096").sizes) == 1


def test_the_lock_records_the_settings_as_they_were_resolved(pack):
    pack({"a.png": disc()}, "--filter mipmap")
    settings = json.loads(Path("out/atlas.lock").read_text())["settings"]
    assert (settings["alpha"], settings["mip_levels"], settings["padding"]) == ("bleed", 2, 2)


def test_contradictions_about_colours_and_sizes(refused):
    assert "leave out one" in refused({"a.png": noise(9, 9)}, "--colors 4 --indexed")
    assert "64x64 and 128x128" in refused(flags="--size 100x100 --power-of-two")
