"""Which files of a folder are packed, and which belong together."""

from pathlib import Path

import pytest

from tests.readers.builders import BLUE, GREEN, RED, saved
from tests.readers.layered_builders import flat
from tests.support import Packed, noise, save

ART = noise(4, 4).convert("RGB")
KINDS = {"jfif": "JPEG", "jpe": "JPEG", "avif": "AVIF", "qoi": "QOI", "pcx": "PCX", "TIF": "TIFF"}
KINDS |= {"tiff": "TIFF", "dib": "DIB", "ppm": "PPM", "pnm": "PPM"}


def test_every_usual_raster_format_is_packed(pack):
    files = {f"as_{extension}.{extension}": saved(ART, kind) for extension, kind in KINDS.items()}
    files["as_ico.ico"] = saved(ART, "ICO", sizes=[(2, 2), (4, 4)])
    packed = pack(files, "--strict")
    assert {name: packed.picture(name).size for name in packed.frames} == dict.fromkeys(files, (4, 4))


def test_any_other_image_is_warned_of_and_no_other_file(pack):
    images = {"b.heic": "", "c.DDS": "", "d.exr": "", "e": saved(ART, "PNG")}
    others = {"LICENSE": "BMI and others", "a.png.import": "", "a.png.bak": saved(ART, "PNG"), "f.pdf": ""}
    err = pack({"a.png": ART, **images, **others}).err
    assert "4 files in a format that is not read (b.heic, c.DDS, d.exr" in err and "[unread]" in err


def test_our_own_textures_in_source_are_not_warned_of(cli):
    save("art", {"a.png": ART})
    for _ in range(2):
        cli("build art -o art/out --texture bc3.dds --texture bc7 --strict")
    assert {path.suffix for path in Path("art/out").iterdir()} >= {".dds", ".ktx"}


def test_a_rarer_format_gives_way_to_a_usual_one_of_the_same_name(pack):
    files = {"go1.png": flat(RED), "go1.tif": flat(BLUE), "GO1.ICO": "", "go2.tif": flat(GREEN)}
    packed = pack(files, "--strict")
    assert [packed.played(*key) for key in packed.sequences] == [["go1.png", "go2.tif"]]
    assert "is not packed (GO1.ICO, go1.tif)" in packed.out
    assert list(pack(flags="--include *.tif").frames) == ["go1.tif", "go2.tif"]


def test_a_web_site_s_icon_is_no_sprite(pack, cli):
    packed = pack({"hero/a.png": ART, "favicon.ico": saved(ART, "ICO", sizes=[(4, 4)])}, "--strict")
    assert list(packed.frames) == ["hero/a.png"] and "favicon.ico is a web site's icon" in packed.out
    cli("build art -o each --each --strict")
    assert [path.name for path in Path("each").glob("*.json")] == ["hero.json"]


@pytest.mark.parametrize(
    ("frame", "companion", "flags"),
    [
        ("N.PNG", "N_NORMAL.PNG", ""),
        ("n.png", "N_Normal.png", ""),
        ("n@2X.png", "n_NORMAL@2X.png", "--source-scale name --scale 2"),
    ],
)
def test_a_companion_s_suffix_matches_in_any_letter_case(cli, frame, companion, flags):
    save("art", {frame: flat(RED, (2, 2)), companion: flat(BLUE, (2, 2))})
    cli(f"build art -o out --companion _normal --strict {flags}")
    packed = Packed(next(Path("out").glob("*.json")))
    (name,) = packed.frames
    assert packed.picture(name, "_normal").getpixel((0, 0)) == BLUE


def test_a_second_companion_of_one_frame_is_warned_of(pack):
    packed = pack({"a.png": flat(RED), "a_n.bmp": flat(GREEN), "a_n.png": flat(BLUE)}, "--companion _n")
    assert packed.picture("a.png", "_n").getpixel((0, 0)) == BLUE
    assert "a_n.bmp is not used, because a_n.png belongs to the same frame" in packed.err


def test_a_colour_key_is_suggested_for_a_sprite_on_a_flat_colour_and_not_for_a_photo(pack):
    assert "--color-key" not in pack({"a.png": noise(8, 8)}).out
    sprite = flat((0, 128, 128, 255), (8, 8))
    sprite.paste(RED, (2, 2, 6, 6))
    assert "#008080 in their corner; --color-key" in pack({"a.png": sprite}).out
