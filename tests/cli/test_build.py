import json
import os
import unicodedata
import zlib
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import png
import pytest
from lxml import etree
from PIL import Image, ImageOps

from tests.support import Packed, noise, save, slow_after, visible


def assert_whole(packed, files):
    assert set(packed.frames) == set(files)
    for name, picture in files.items():
        assert visible(packed.picture(name)) == visible(picture), name


def test_a_blank_frame_keeps_its_turn_in_an_animation(pack):
    files = {"fx/pop1.png": noise(5, 5), "fx/pop2.png": Image.new("RGBA", (5, 5), (9, 9, 9, 0))}
    files["fx/pop3.png"] = noise(5, 5, 3)
    packed = pack(files)
    assert packed.played("fx", "pop", "Default") == list(files)
    assert packed.place("fx/pop2.png")[3:] == (1, 1)
    assert_whole(packed, files)


def test_a_frame_just_the_size_of_the_page_fits(pack):
    packed = pack({"a.png": noise(64, 64, margins=(9, 9, 9, 9))}, "--max-size 64 --padding 5")
    assert packed.sizes == [(64, 64)]


def test_a_frame_that_fits_only_when_turned(pack, refused):
    files = {"a.png": noise(10, 60)}
    assert "allow --rotate" in refused(files, "--max-size 64x16")
    packed = pack(files, "--max-size 64x16 --rotate")
    assert packed.frames["a.png"]["rotated"]
    assert packed.page().tobytes() == files["a.png"].transpose(Image.Transpose.ROTATE_270).tobytes()


def test_one_shape_at_two_offsets_shares_a_rectangle(pack):
    files = {"a.png": noise(4, 4, margins=(1, 2, 3, 4)), "b.png": noise(4, 4, margins=(6, 0, 0, 1))}
    packed = pack(files)
    assert packed.place("a.png") == packed.place("b.png")
    assert [frame["offset"] for frame in packed.frames.values()] == [{"x": 1, "y": 2}, {"x": 6, "y": 0}]
    assert "1 duplicate" in packed.out
    apart = pack(flags="--no-dedupe")
    assert apart.place("a.png") != apart.place("b.png")


def test_frames_that_differ_only_in_hidden_colour_share(pack):
    one, other = noise(3, 3), noise(3, 3)
    one.putpixel((1, 1), (1, 2, 3, 0))
    other.putpixel((1, 1), (4, 5, 6, 0))
    packed = pack({"a.png": one, "b.png": other}, "--alpha clear")
    assert packed.sizes == [(3, 3)]
    assert packed.page().getpixel((1, 1)) == (0, 0, 0, 0)


def test_equal_bytes_of_another_shape_do_not_share(pack):
    files = {"a.png": Image.new("RGBA", (2, 8), "red"), "b.png": Image.new("RGBA", (4, 4), "red")}
    assert_whole(pack(files), files)


def test_mirror_images_share_with_flip(pack):
    files = {"a.png": noise(7, 5, margins=(3, 0, 1, 0))}
    files["b.png"] = ImageOps.mirror(files["a.png"])
    packed = pack(files, "--flip")
    assert packed.place("a.png") == packed.place("b.png")
    assert [frame["flipped"] for frame in packed.frames.values()] == [False, True]
    assert_whole(packed, files)


def test_frames_play_in_numeric_order(pack):
    names = ["run.png", "run1.png", "run2.png", "run10.png"]
    packed = pack({name: noise(2, 2, name) for name in names}, "--fps 8")
    assert packed.played("Default", "run", "Default") == list(packed.frames) == names
    assert packed.durations("Default", "run", "Default") == [125] * 4


def test_every_colour_survives_under_every_alpha(pack):
    ramp = Image.new("RGBA", (256, 255))
    ramp.putdata([(value, 255 - value, 255, alpha) for alpha in range(1, 256) for value in range(256)])
    assert pack({"a.png": ramp}).page().tobytes() == ramp.tobytes()


def test_trim_threshold_cuts_margins_only(pack):
    picture = Image.new("RGBA", (7, 3), (9, 9, 9, 10))
    for x in (2, 4):
        picture.putpixel((x, 1), (1, 1, 1, 11))
    packed = pack({"a.png": picture}, "--trim-threshold 10")
    assert packed.page().tobytes() == picture.crop((2, 1, 5, 2)).tobytes()
    assert pack(flags="--no-trim").sizes == [(7, 3)]


@pytest.mark.parametrize(
    ("where", "anchor"),
    [("bottom-center", (4, 7)), ("CENTER", (4, 3)), ("top-right", (9, 0)), ("-1.5,20", (-1.5, 20))],
)
def test_anchors_are_in_the_untrimmed_frame(pack, where, anchor):
    packed = pack({"a.png": noise(3, 3, margins=(5, 1, 1, 3))}, f"--anchor={where}")
    assert tuple(packed.frames["a.png"]["anchor"].values()) == anchor


def test_selection_and_naming(pack):
    names = ["a.png", "d/b.PNG", "d/old/c.png", "e/f.bmp", ".x.png", ".git/y.png", "__MACOSX/z.png"]
    files = {name: noise(2, 2) for name in names}
    assert list(pack(files).frames) == names[:4]
    assert list(pack(flags="--include 'd/**' --include '*.png' --exclude d/old").frames) == names[:2]
    assert list(pack(flags="--include e --prefix gfx/ --strip-extension").frames) == ["gfx/e/f"]


@pytest.mark.parametrize(
    ("glob", "meant"), [("*_1.png", "**/*_1.png"), ("ol*", "ol*/**"), ("art/old", "old")]
)
def test_an_exclude_with_a_likely_slip_says_so(pack, glob, meant):
    files = {"old/a_1.png": noise(2, 2), "new/old.png": noise(2, 2)}
    assert f"'{meant}' would" in pack(files, f"--exclude '{glob}'").err
    assert list(pack(flags=f"--exclude '{meant}' --exclude unused --strict").frames) == ["new/old.png"]


@pytest.mark.parametrize("glob", ["old[1]", "/OLD[1]/", "./old[1]"])
def test_excluding_a_folder_by_its_name(pack, glob):
    assert list(pack({"old[1]/a.png": noise(2, 2), "b.png": noise(2, 2)}, f"--exclude {glob}").frames) == [
        "b.png"
    ]


def test_linked_folders_are_followed(pack):
    save("elsewhere", {"a.png": noise(2, 2)})
    Path("art").mkdir()
    for link in ("one", "two"):
        Path("art", link).symlink_to(Path("elsewhere").resolve(), target_is_directory=True)
    assert list(pack().frames) == ["one/a.png", "two/a.png"]


def xml_as_data(path):
    """The XML in the JSON's shape."""

    def numbers(element):
        return {key: json.loads(value) for key, value in element.attrib.items() if key != "name"}

    root = ElementTree.parse(path).getroot()
    frames = {}
    for frame in root.iter("frame"):
        fields = {key: value for key, value in numbers(frame).items() if key != "duration"}
        fields |= {part.tag: numbers(part) for part in frame if part.tag != "point"}
        frames[frame.get("name")] = fields | {
            "points": {p.get("name"): numbers(p) for p in frame.iter("point")}
        }
    images = [
        {key: value if key == "file" else int(value) for key, value in image.attrib.items()}
        | ({"companions": {c.get("suffix"): c.get("file") for c in image}} if len(image) else {})
        for image in root.iter("image")
    ]
    sequences = [
        {"next": None, **sequence.attrib}
        | {"frames": [{"frame": f.get("name"), "duration": json.loads(f.get("duration"))} for f in sequence]}
        for sequence in root.iter("sequence")
    ]
    return {
        "format": "atlaspack",
        **numbers(root),
        "images": images,
        "frames": frames,
        "sequences": sequences,
    }


def test_json_and_xml_hold_the_same_data_and_meet_their_schemas(cli, pack):
    odd = "a&b 'c' \u52c7\u8005" if os.name == "nt" else "a&b <'c'> \"\u52c7\u8005\"\t\\"
    files = {f"{odd}/walk_e{n}.png": noise(9 + n, 20, margins=(1, 2, 0, 0)) for n in range(3)}
    files |= {"panel.png": noise(9, 9), "panel_n.png": noise(9, 9, 1)}
    rules = """
        [[files]]
        match = "panel.png"
        nine_slice = [1, 2, 3, 4]
        [[sequences]]
        animation = "walk"
        order = [2, 0]
        play = "once"
        fps = 30
        points."<&>" = [0.5, -2]
        mirror = { W = "E" }
    """
    packed = pack(files, "-f json -f xml --rotate --flip --max-size 24 --companion _n --image-dir gfx", rules)
    assert xml_as_data("out/atlas.xml") == packed.data
    assert f"{odd}/walk_e1.png" in packed.frames
    assert packed.images[0]["file"] == "../gfx/atlas.png"
    schema, xsd = (
        json.loads(cli("schema json").out),
        etree.XMLSchema(etree.XML(cli("schema xml").out.encode())),
    )
    jsonschema.validate(packed.data, schema)
    xsd.assertValid(etree.parse("out/atlas.xml"))
    del packed.frames["panel.png"]["rectangle"]["w"]
    assert not jsonschema.Draft202012Validator(schema).is_valid(packed.data)
    assert not xsd.validate(etree.XML(Path("out/atlas.xml").read_bytes().replace(b'image="0"', b'image="9"')))


def test_the_json_is_as_documented(pack):
    pack({"Axe/been hit n0000.bmp": noise(4, 7).convert("RGB")}, "--anchor bottom-center")
    assert Path("out/atlas.json").read_bytes().decode().splitlines() == [
        "{",
        '  "format": "atlaspack", "version": 1, "scale": 1, "premultiplied": false,',
        '  "images": [',
        '    {"id": 0, "file": "atlas.png", "w": 4, "h": 7}',
        "  ],",
        '  "frames": {',
        '    "Axe/been hit n0000.bmp": {"image": 0, "rectangle": {"x": 0, "y": 0, "w": 4, "h": 7}, '
        '"rotated": false, "flipped": false, "offset": {"x": 0, "y": 0}, "size": {"w": 4, "h": 7}, '
        '"anchor": {"x": 2, "y": 7}, "points": {}}',
        "  },",
        '  "sequences": [',
        '    {"set": "Axe", "animation": "been hit", "orientation": "N", "next": "been hit", "frames": [',
        '      {"frame": "Axe/been hit n0000.bmp", "duration": 100}',
        "    ]}",
        "  ]",
        "}",
    ]


def test_names_are_in_nfc(pack):
    assert list(pack({unicodedata.normalize("NFD", "épée.png"): noise(2, 2)}).frames) == ["épée.png"]


def test_sdl_switches_off_what_it_cannot_express(cli):
    picture = noise(3, 3, margins=(2, 2, 0, 0))
    save("dev/gfx", {"spheres/blue.png": picture})
    assert "trim is off, as the sdl format" in cli("build dev/gfx/ -f sdl -f json").out
    row = {"filename": "gfx/spheres/blue.png", "x": 0, "y": 0, "w": 5, "h": 5, "rotated": 0}
    assert json.loads(Path("atlas.json").read_text()) == [row]
    assert_whole(Packed("atlas.native.json"), {"spheres/blue.png": picture})
    cli("build dev/gfx -f sdl=lists/flat.json --prefix x/")
    assert json.loads(Path("lists/flat.json").read_text()) == [row | {"filename": "x/spheres/blue.png"}]


@pytest.mark.parametrize("flag", ["--trim", "--rotate", "--flip", "--max-size 4"])
def test_asking_sdl_for_more_is_an_error_that_names_it(refused, flag):
    assert "the sdl format" in refused({"a.png": noise(4, 4), "b.png": noise(4, 4, 1)}, f"-f sdl {flag}")


@pytest.mark.parametrize(
    "flags", slow_after(1, ["", "--colors 64", "--effort fast", "--effort best", "--alpha bleed"])
)
def test_a_second_decoder_reads_the_pages(pack, flags):
    painted = Image.radial_gradient("L").resize((500, 600), Image.Resampling.BICUBIC)
    blocky = noise(20, 12).resize((500, 300), Image.Resampling.NEAREST)
    files = {"a.png": Image.merge("RGB", [painted, painted.rotate(9), painted]), "b.png": blocky}
    packed = pack(files, f"--max-size 500x999 {flags}")
    width, height, rows, _ = png.Reader(bytes=Path("out/atlas.png").read_bytes()).asRGBA8()
    assert (width, height) == packed.sizes[0]
    assert b"".join(map(bytes, rows)) == packed.page().tobytes()
    if "colors" not in flags:
        assert_whole(packed, files)


def test_painted_art_is_filtered_and_pixel_art_is_not(pack):
    def filters():
        chunks = png.Reader(bytes=Path("out/atlas.png").read_bytes()).chunks()
        rows = zlib.decompress(b"".join(body for kind, body in chunks if kind == b"IDAT"))
        return set(rows[:: 4 * 256 + 1])

    pack({"a.png": noise(5, 5).resize((256, 256), Image.Resampling.BICUBIC)})
    assert filters() - {0}
    pack({"a.png": noise(256, 256).convert("RGB").quantize(4, Image.Quantize.FASTOCTREE)})
    assert filters() == {0}
