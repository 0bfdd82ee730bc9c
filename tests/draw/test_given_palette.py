"""`--palette`."""

import struct
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from tests.readers import builders as make
from tests.support import noise, save, visible

BLUE, RED, UNUSED, GLASS = (0, 0, 255, 255), (255, 0, 0, 255), (171, 205, 239, 255), (200, 100, 50, 128)
COLORS, TRANSPARENT = [RED, UNUSED, BLUE], (0, 0, 0, 0)
HEX = "ff0000\nabcdef\n0000ff\n"
GPL = "GIMP Palette\nName: Mine\nColumns: 4\n#\n255   0   0\tRed 1\n171 205 239\tUntitled\n  0   0 255\n"
JASC = "JASC-PAL\r\n0100\r\n3\r\n255 0 0\r\n171 205 239\r\n0 0 255\r\n"
RIFF = (
    b"RIFF\x1c\0\0\0PAL data\x10\0\0\0"
    + struct.pack("<HH", 0x300, 3)
    + bytes.fromhex("ff000000abcdef040000ff00")
)


def row(*colors):
    return Image.frombytes("RGBA", (len(colors), 1), b"".join(map(bytes, colors)))


def indexed_image(kind, colors=COLORS, **options):
    image, file = Image.new("P", (1, 1)), BytesIO()
    image.putpalette([value for color in colors for value in color[:3]])
    image.save(file, kind, optimize=False, **options)
    return file.getvalue()


def stored_palette(path="out/atlas.png"):
    with Image.open(path) as page:
        page.apply_transparency()
        entries = page.getpalette("RGBA")
    return [tuple(entries[at : at + 4]) for at in range(0, len(entries), 4)]


FILES = {
    "plain.hex": HEX,
    "windows.HEX": "\ufeff; mine\r\n#FF0000 // red\r\n\r\n# the rest\r\n0xABCDEFff, 0000FF \r\n",
    "plain.gpl": GPL,
    "mac.gpl": GPL.replace("Mine", "Café").replace("\n", "\r"),
    "lospec.gpl": "\ufeffgimp palette\r\n#Palette Name: x\r\n#1 of 2\r\n"
    "255\t0\t0\tff0000\r\n171 205 239 7\r\n0 0 255 9",
    "jasc.pal": JASC,
    "typed.pal": JASC.lower() + "\n\x1a",
    "riff.pal": RIFF,
    "indexed.png": indexed_image("PNG"),
    "indexed.bmp": indexed_image("BMP"),
    "indexed.tga": indexed_image("TGA"),
}


@pytest.mark.parametrize("name", FILES)
def test_the_order_and_unused_entries_are_kept(pack, name):
    save(".", {name: FILES[name]})
    picture = row(BLUE, TRANSPARENT, RED)
    packed = pack({"a.png": picture}, f"--palette {name} --border 1 --padding 0")
    assert stored_palette() == [*COLORS, TRANSPARENT]
    assert packed.page().tobytes() == picture.crop((-1, -1, 4, 2)).tobytes()


@pytest.mark.parametrize("encoding", ["latin-1", "utf-16"])
def test_a_text_palette_must_be_utf8(refused, encoding):
    save(".", {"p.gpl": GPL.replace("Mine", "Café").encode(encoding)})
    error = refused({"a.png": row(RED)}, "--palette p.gpl")
    assert error.startswith("error: p.gpl: ")
    assert "as UTF-8" in error


WITH_ALPHA = {
    "a.hex": "ff0000\nff00ff00\nc8643280\n0000ff",
    "a.gpl": "GIMP Palette\nChannels: RGBA\n255 0 0 255 Red\n255 0 255 0\n200 100 50 128\n0 0 255 255",
    "a.pal": "JASC-PAL\n0100\n4\n255 0 0\n255 0 255 0\n200 100 50 128\n0 0 255 255",
    "a.png": indexed_image("PNG", [RED, (255, 0, 255), GLASS, BLUE], transparency=b"\xff\0\x80"),
}


@pytest.mark.parametrize("name", WITH_ALPHA)
def test_a_transparent_entry_of_the_palette_is_the_background(pack, cli, name):
    save(".", {name: WITH_ALPHA[name]})
    packed = pack({"a.png": row(GLASS, RED)}, f"--palette {name} --border 1 --padding 0")
    assert stored_palette() == [RED, TRANSPARENT, GLASS, BLUE]
    assert packed.page().tobytes() == row(GLASS, RED).crop((-1, -1, 3, 2)).tobytes()
    cli(f"check art -o out --palette {name} --border 1 --padding 0 --full")


def test_the_transparent_index_of_a_gif_or_an_aseprite_file(pack):
    colors = [UNUSED, RED, BLUE, (1, 2, 3, 255)]
    chunks = [make.ase_palette(colors), make.ase_layer(), make.ase_cel([[1]])]
    files = {
        "p.gif": indexed_image("GIF", colors, transparency=0),
        "p.ase": make.aseprite((1, 1), [chunks], depth=8),
    }
    for name in files:
        save(".", files)
        pack({"a.png": row(RED)}, f"--palette {name} --border 1 --force")
        assert stored_palette() == [TRANSPARENT, *colors[1:]]


def test_a_full_page_needs_no_transparent_entry(pack):
    save(".", {"p.hex": HEX})
    pack({"a.png": row(BLUE, RED)}, "--palette p.hex")
    assert stored_palette() == COLORS


@pytest.mark.parametrize("alpha", ["keep", "bleed", "premultiply"])
def test_other_alpha_modes(pack, cli, alpha):
    save(".", {"p.hex": WITH_ALPHA["a.hex"]})
    picture, flags = (
        row(GLASS, (9, 9, 9, 0), RED),
        f"--palette p.hex --border 2 --padding 0 --alpha {alpha}",
    )
    packed = pack({"a.png": picture}, flags)
    if alpha == "premultiply":
        picture = row((100, 50, 25, 128), TRANSPARENT, RED)
    assert visible(packed.page()) == visible(picture.crop((-2, -2, 5, 3)))
    assert ("were dropped" in packed.out) == (alpha != "premultiply")
    cli(f"check art -o out {flags} --full")


def test_a_colour_outside_the_palette_names_its_frame(refused):
    save(".", {"p.hex": HEX})
    files = {"good.png": row(RED), "odd.png": row(RED, (254, 0, 0, 255)), "soft/a.png": row(GLASS)}
    error = refused(files, "--palette p.hex")
    assert "odd.png: has 1 colour that p.hex lacks (#fe0000)" in error
    assert "soft/a.png: has 1 colour that p.hex lacks (#c8643280)" in error
    assert "good.png" not in error


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("p.hex", "", "has no colours"),
        ("p.hex", "ff0000\n#ff00f\n", "line 2: '#ff00f' is not a colour"),
        ("p.hex", "ff0000\n#ff00fg\n", "line 2: '#ff00fg' is not a colour"),
        ("p.hex", "ff0000\n" * 257, "has 257 colours"),
        ("p.hex", "ff0000\n" * 256, "none is transparent"),
        ("p.txt", ";paint.net Palette File\nFFFF0000\n", "Paint.NET"),
        ("p.gpl", GPL + "0 256 0\n", "line 8"),
        ("p.pal", JASC.replace("\n3", "\n4"), "given as 4, but the file has 3"),
        ("p.pal", "JASC-PAL\n", "ends before"),
        ("p.pal", RIFF[:-2], "cut off"),
        ("p.pal", bytes(range(256)) * 3, "not a kind of palette file"),
        ("p.png", noise(2, 2), "not an indexed image"),
        ("p.png", indexed_image("PNG")[:50], "PNG"),
        ("p.png", "version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        ("p.gpl", None, "cannot be read"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_bad_palettes(refused, name, content, message):
    if content is not None:
        save(".", {name: content})
    error = refused({"a.png": row(RED)}, f"--palette {name} --border 2")
    assert f"{name}: " in error
    assert message in error


@pytest.mark.parametrize(
    "flags", ["--colors 4", "--dither", "--image-format webp", "--image-format webp --quality 50"]
)
def test_settings_that_contradict_a_palette(refused, flags):
    save(".", {"p.hex": HEX})
    assert "--palette" in refused({"a.png": row(RED)}, f"--palette p.hex {flags}")


def test_mip_levels_bleed_no_colours_into_a_given_palette(pack):
    save(".", {"p.hex": HEX})
    assert "were dropped" not in pack({"a.png": row(RED)}, "--palette p.hex --mip-levels 2").out


def test_the_palette_is_not_packed(pack):
    packed = pack({"a.png": row(RED), "colors.png": FILES["indexed.png"]}, "--palette art/../art/colors.png")
    assert list(packed.frames) == ["a.png"]
    assert "colors.png is the palette" in packed.out


@pytest.mark.parametrize("keep_lock", [True, False])
def test_a_new_order_makes_the_atlas_stale(pack, cli, keep_lock):
    save(".", {"p.hex": HEX})
    pack({"a.png": row(RED, BLUE)}, "--palette p.hex")
    save(".", {"p.hex": "0000ff\nabcdef\nff0000\n"})
    if not keep_lock:
        Path("out/atlas.lock").unlink()
    cli("check art -o out --palette p.hex", code=1)
    pack(flags="--palette p.hex")
    assert stored_palette() == COLORS[::-1]


def test_line_ends_and_the_spelling_of_the_path_change_nothing(pack, tmp_path):
    save(".", {"p.hex": HEX})
    pack({"a.png": row(RED)}, "--palette p.hex")
    lock = Path("out/atlas.lock").read_bytes()
    save(".", {"p.hex": HEX.replace("\n", "\r\n")})
    assert "up to date" in pack(flags=f"--palette '{tmp_path.as_posix()}/art/../p.hex'").out
    assert Path("out/atlas.lock").read_bytes() == lock


def test_a_config_finds_the_palette_beside_itself(pack):
    pack({"a.png": row(RED), "my/own.gpl": GPL}, rules=r"palette = 'my\own.gpl'")
    assert stored_palette() == COLORS


def test_a_page_never_replaces_the_palette(refused):
    save("out", {"atlas.png": FILES["indexed.png"]})
    assert "atlas.png" in refused({"a.png": row(BLUE)}, "--palette out/atlas.png")
