import random
import re
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageDraw

from tests.support import Packed, noise, save, slow_after, visible


def on(color, size=(8, 8)):
    picture = Image.new("RGB", size, color)
    picture.paste((255, 0, 254), (2, 3, 5, 5))
    return picture


def test_colour_keys(pack):
    files = {"a.bmp": on("#ff00ff"), "b.bmp": on("#00ff00"), "c.bmp": on("#ff00ff")}
    widths = lambda packed: [packed.place(name)[3] for name in files]  # noqa: E731
    assert widths(pack(files, "--color-key '#FF00FF'")) == [3, 8, 3]
    assert widths(pack(flags="--color-key corner")) == [3, 3, 3]
    rules = '[[files]]\nmatch = "b.*"\ncolor_key = "#00ff00"\n[[files]]\nmatch = "c.*"\ncolor_key = "none"'
    assert widths(pack(flags="--color-key ff00ff", rules=rules)) == [3, 3, 8]


def test_a_clear_corner_keys_nothing(pack):
    picture = Image.new("RGBA", (3, 3))
    picture.putpixel((1, 1), (0, 0, 0, 255))
    assert visible(pack({"a.png": picture}, "--color-key corner").picture("a.png")) == visible(picture)


def test_a_shared_corner_colour_suggests_a_key(pack):
    assert (
        "#ff00ff in their corner; --color-key"
        in pack({"a.bmp": on("#ff00ff"), "b.bmp": on("#ff00ff", (9, 9))}).out
    )
    assert "--color-key" not in pack({"c.bmp": on("#00ff00")}).out


def test_indexed_is_exact_or_fails_with_the_count(pack, refused):
    files = {"a.png": noise(10, 10, opaque=False), "b.png": noise(12, 12)}
    packed = pack(files, "--indexed --max-size 14 --border 1")
    assert all(visible(packed.picture(name)) == visible(files[name]) for name in files)
    with Image.open("out/atlas.png") as first, Image.open("out/atlas-1.png") as second:
        assert (first.mode, first.getpalette()) == ("P", second.getpalette())
    error = refused({"c.png": noise(4, 4)}, "--indexed")
    assert "261 colours" in error
    assert "--colors 256" in error


def test_a_full_page_needs_no_clear_entry(pack):
    assert pack({"a.png": noise(16, 16)}, "--indexed").page().tobytes() == noise(16, 16).tobytes()


@pytest.mark.parametrize("colors", slow_after(2, [2, 16, 256]))
def test_colors_gives_one_palette_and_reports_its_error(pack, colors):
    files = {
        "a.png": noise(3, 3).resize((60, 60), Image.Resampling.BICUBIC),
        "b.png": noise(50, 50, 1, (1, 1, 1, 1)),
    }
    packed = pack(files, f"--colors {colors} --max-size 60 --no-trim --alpha clear")
    assert len({color for n in (0, 1) for _, color in packed.page(n).getcolors()}) == colors
    differences = [ImageChops.difference(packed.picture(name), files[name]).getextrema() for name in files]
    assert all(difference[3] == (0, 0) for difference in differences)  # clear stays clear, opaque opaque
    worst = max(top for difference in differences for _, top in difference)
    assert f"at most {worst} of 255" in packed.out
    assert float(re.search(r"([\d.]+) \(RMS\)", packed.out)[1]) < {2: 70, 16: 26, 256: 9}[colors]


def ring():
    picture = Image.new("RGBA", (21, 21), (1, 2, 3, 0))
    ImageDraw.Draw(picture).ellipse((0, 0, 20, 20), outline=(250, 200, 10, 128), width=2)
    return picture


def test_bleed_takes_the_nearest_color(pack):
    picture = Image.new("RGBA", (40, 30))
    dots = {(0, 0): (200, 0, 0), (39, 29): (0, 0, 200), (20, 10): (9, 9, 9), (23, 11): (0, 200, 250)}
    for spot, color in dots.items():
        picture.putpixel(spot, (*color, 30))
    page = pack({"a.png": picture}, "--alpha bleed --padding 0").page()
    assert page.getchannel("A").tobytes() == picture.getchannel("A").tobytes()
    for spot, color in {(5, 6): (200, 0, 0), (33, 25): (0, 0, 200), (21, 11): (9, 9, 9)}.items():
        assert page.getpixel(spot) == (*color, 0)


def test_keep_and_bleed(pack):
    assert pack({"a.png": ring()}, "--alpha keep").page().tobytes() == ring().tobytes()
    page = pack(flags="--alpha bleed --border 1").page()
    assert {color for _, color in page.getcolors()} == {(250, 200, 10, 128), (250, 200, 10, 0)}
    assert visible(page.crop((1, 1, 22, 22))) == visible(ring())


def test_premultiply_is_declared(pack):
    packed = pack({"a.png": Image.new("RGBA", (2, 2), (255, 255, 255, 128))}, "--alpha premultiply")
    assert (packed.data["premultiplied"], packed.page().getpixel((0, 0))) == (True, (128, 128, 128, 128))


@pytest.mark.parametrize("scale", [0.3, 0.5, 1.5, 2])
def test_scaling_leaves_no_dark_fringe(pack, scale):
    pack({"a.png": ring()}, f"--scale 1 --scale {scale}")
    packed = Packed(f"out/atlas@{scale}x.json")
    assert (packed.data["scale"], packed.images[0]["file"]) == (scale, f"atlas@{scale}x.png")
    assert {color[:3] for _, color in packed.page().getcolors() if color[3]} == {(250, 200, 10)}


def test_scaling_does_not_jitter(pack):
    """A part that stands still is the same in every frame, however the trimmed box moves."""
    chance, body, files = random.Random(0), noise(9, 9), {}
    for n in range(5):
        files[f"go{n}.png"] = frame = Image.new("RGBA", (41, 41))
        frame.paste(body, (24, 24))
        frame.putpixel((chance.randint(0, 12), chance.randint(0, 12)), (255, 255, 255, 255))
    pack(files, "--scale 1 --scale 0.7")
    packed = Packed("out/atlas@0.7x.json")
    assert len({packed.picture(name).crop((14, 14, 29, 29)).tobytes() for name in files}) == 1


def test_sizes_round_half_up_and_marks_scale_with_their_frame(cli, pack):
    rules = (
        '[[files]]\nmatch = "a.png"\nanchor = "bottom-right"\npoints.p = [5, 1]\nnine_slice = [4, 0, 2, 1]'
    )
    pack({"a.png": noise(10, 5), "dot.png": noise(1, 1)}, rules=rules)
    cli("build art -o out --scale 0.5 --scale 0.1")
    assert not Path("out/atlas.json").exists()
    frame = Packed("out/atlas@0.5x.json").frames["a.png"]
    assert (frame["size"], frame["anchor"]) == ({"w": 5, "h": 3}, {"x": 5, "y": 3})
    assert (frame["points"]["p"], frame["nine_slice"]["left"]) == ({"x": 2.5, "y": 0.6}, 2)
    assert Packed("out/atlas@0.1x.json").frames["dot.png"]["size"] == {"w": 1, "h": 1}


def test_companions(pack, refused):
    art, normals = noise(4, 4, margins=(2, 2, 2, 2)), [noise(8, 8, n, opaque=False) for n in range(2)]
    files = dict.fromkeys(["a.png", "b.png", "c.png", "d.png"], art)
    files |= {"a_normal.png": normals[0], "b_normal.png": normals[0], "c_normal.png": normals[1]}
    key = bytes(normals[0].getpixel((3, 3))[:3]).hex()
    packed = pack(files, f"--companion _normal --alpha premultiply --colors 2 --color-key {key}")
    assert packed.images[0]["companions"] == {"_normal": "atlas_normal.png"}
    assert [packed.place(name) == packed.place("a.png") for name in packed.frames] == [
        True,
        True,
        False,
        False,
    ]
    assert (
        packed.picture("a.png", "_normal").crop((2, 2, 6, 6)).tobytes()
        == normals[0].crop((2, 2, 6, 6)).tobytes()
    )
    assert packed.picture("d.png", "_normal").getbbox() is None
    assert "d_normal.png: this companion is 3x3" in refused(
        {"d_normal.png": noise(3, 3)}, "--companion _normal"
    )


def test_trim_and_extrude_per_rule(pack, refused):
    tile, rules = (
        noise(4, 4, margins=(0, 0, 1, 0)),
        '[[files]]\nmatch = "tile.png"\ntrim = false\nextrude = 2',
    )
    packed = pack({"tile.png": tile, "other.png": tile}, rules=rules)
    _, x, y, w, _ = packed.place("tile.png")
    assert (w, packed.place("other.png")[3]) == (5, 4)
    assert packed.page().getpixel((x - 2, y - 2)) == tile.getpixel((0, 0))
    assert "the sdl format cannot express trimmed" in refused(
        flags="-f sdl", rules=rules.replace("false", "true")
    )


@pytest.mark.parametrize("alpha", slow_after(2, ["bleed", "premultiply", "clear", "keep"]))
@pytest.mark.parametrize("image_format", ["png", "webp"])
def test_a_companion_keeps_every_byte(cli, pack, alpha, image_format):
    mask = noise(90, 60, "mask", opaque=False)
    mask.paste((128, 128, 255, 0), (0, 0, 45, 60))
    flags = f"--companion _mask --alpha {alpha} --image-format {image_format}"
    packed = pack({"a.png": noise(90, 60), "a_mask.png": mask}, flags)
    assert packed.picture("a.png", "_mask").tobytes() == mask.tobytes()
    page = packed.page(0, "_mask")
    page.putpixel((0, 0), (0, 0, 0, 0))
    page.save(f"out/atlas_mask.{image_format}", lossless=True, exact=True)
    cli(f"check art -o out {flags}", code=1)


def test_a_companion_s_alpha_is_no_weight_when_it_is_scaled(cli):
    mask = Image.frombytes("RGBA", (2, 2), bytes([200, 0, 0, 0, 0, 100, 0, 200]) * 2)
    save("art", {"a.png": noise(2, 2), "a_mask.png": mask})
    cli("build art --companion _mask --scale 0.5")
    assert Image.open("atlas@0.5x_mask.png").getpixel((0, 0)) == (100, 50, 0, 100)


def test_without_dedupe_only_true_mirror_images_share(pack):
    flat, art = Image.new("RGBA", (4, 4), "red"), noise(5, 4)
    mirror = art.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    packed = pack(
        {"a.png": flat, "b.png": flat, "c.png": art, "d.png": mirror, "e.png": mirror}, "--no-dedupe --flip"
    )
    a, b, c, d, e = map(packed.place, packed.frames)
    assert c == d
    assert len({a, b, c, e}) == 4
