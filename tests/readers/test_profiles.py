"""Colour profiles: art is converted to sRGB, and data is not."""

import base64
import struct
import zlib
from itertools import product

import pytest
from PIL import Image, ImageCms

from tests.readers import builders as make
from tests.readers import layered_builders as layered
from tests.readers.builders import RED, rows_of, saved
from tests.readers.layered_builders import Layer, flat
from tests.support import noise

D50 = (0.9642, 1, 0.8249)
SRGB_CURVE = (2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045)
P3_PRIMARIES = ((0.5151, 0.2412, -0.0011), (0.2920, 0.6922, 0.0419), (0.1571, 0.0666, 0.7841))


def fixed(*numbers):
    return struct.pack(f">{len(numbers)}i", *(round(number * 65536) for number in numbers))


def profile(space, tags, kind=b"mntr", connection=b"XYZ "):
    start = 132 + 12 * len(tags)
    table = body = b""
    for name, data in tags.items():
        table += struct.pack(">4sII", name, start + len(body), len(data))
        body += data + bytes(-len(data) % 4)
    head = struct.pack(">I4xI4s4s4s12x4s28x", start + len(body), 2 << 24, kind, space, connection, b"acsp")
    return (head + fixed(*D50)).ljust(128, b"\0") + struct.pack(">I", len(tags)) + table + body


def rgb_profile(primaries):
    tags = {name + b"XYZ": b"XYZ \0\0\0\0" + fixed(*xyz) for name, xyz in zip(RGB, primaries, strict=True)}
    return profile(
        b"RGB ", tags | {name + b"TRC": b"para\0\0\0\0\0\3\0\0" + fixed(*SRGB_CURVE) for name in RGB}
    )


def press_profile():
    """A press on which full cyan prints a middle grey, and the other inks print nothing."""
    ramp = bytes(range(256))
    corners = b"".join(bytes([128 if cyan else 255, 128, 128]) for cyan, *_ in product((0, 1), repeat=4))
    table = b"mft1\0\0\0\0\4\3\2\0" + fixed(1, 0, 0, 0, 1, 0, 0, 0, 1) + ramp * 4 + corners + ramp * 3
    return profile(b"CMYK", {b"A2B0": table}, b"prtr", b"Lab ")


RGB = (b"r", b"g", b"b")
P3, PRESS = rgb_profile(P3_PRIMARIES), press_profile()
LINEAR_GREY = profile(b"GRAY", {b"kTRC": b"curv" + bytes(8)})
P3_RED = (234, 51, 35, 255)
ART = flat(P3_RED, (2, 2))
ICCP = make.png_chunk(b"iCCP", b"P3\0\0" + zlib.compress(P3))
PNG = saved(ART, "PNG", icc_profile=P3)


def gif():
    blocks = (b"ICCRGBG1012", *(P3[at : at + 255] for at in range(0, len(P3), 255)), b"")
    extension = b"!\xff" + b"".join(bytes([len(block)]) + block for block in blocks)
    return make.gif((1, 1), [extension, make.gif_frame([[0]])], [P3_RED])


def bmp():
    data = bytearray(make.bmp((1, 1), 24, bytes(P3_RED[2::-1]) + b"\0", header_size=124))
    data[70:74], data[126:134] = b"DEBM", struct.pack("<II", len(data) - 14, len(P3))
    return bytes(data) + P3


def aseprite():
    chunk = make.ase_chunk(0x2007, struct.pack("<H14xI", 2, len(P3)) + P3)
    return make.aseprite((1, 1), [[chunk, make.ase_layer(), make.ase_cel([[P3_RED]])]])


def svg():
    return layered.svg(f'<image width="8" height="8" href="data:;base64,{base64.b64encode(PNG).decode()}"/>')


IN_P3 = {
    "a.png": PNG,
    "indexed.png": make.png([[0]], ICCP, make.png_chunk(b"PLTE", bytes(P3_RED[:3])), color_type=3),
    "b.jpg": saved(ART.convert("RGB"), "JPEG", quality=100, icc_profile=P3.ljust(70_000, b"\0")),
    "c.webp": saved(ART, "WEBP", lossless=True, icc_profile=P3),
    "d.tif": saved(ART, "TIFF", icc_profile=P3),
    "e.avif": saved(ART, "AVIF", quality=100, speed=10, icc_profile=P3),
    "f.gif": gif(),
    "g.bmp": bmp(),
    "h.ico": make.ico(PNG),
    "i.ase": aseprite(),
    "j.psd": layered.psd(ART, resources=[(1039, P3)]),
    "layers.psd": layered.psd(ART, [Layer("a", ART)], is_real=False, resources=[(1039, P3)]),
    "k.ora": layered.ora((2, 2), [], PNG),
    "layers.ora": layered.archive(layered.ora_members((2, 2), [Layer("a", ART)]) | {"data/1.png": PNG}),
    "l.kra": layered.kra(PNG),
    "m.svg": svg(),
}
READ_ALL = "--read psd --read ora --read kra --read svg"


def corners(packed):
    return {name: packed.picture(name).getpixel((0, 0)) for name in packed.frames}


def test_every_container_s_profile_is_applied_unless_that_is_turned_off(pack):
    assert corners(pack(IN_P3, READ_ALL)) == dict.fromkeys(IN_P3, pytest.approx(RED, abs=7))
    stored = corners(pack(flags=f"{READ_ALL} --no-color-profiles"))
    assert stored == dict.fromkeys(IN_P3, pytest.approx(P3_RED, abs=2))


def test_grey_and_cmyk(pack):
    cyan = Image.new("CMYK", (1, 1), (255, 0, 0, 0))
    files = {
        "grey.png": saved(Image.new("LA", (1, 1), (55, 77)), "PNG", icc_profile=LINEAR_GREY),
        "a.jpg": saved(cyan, "JPEG", quality=100, icc_profile=PRESS),
        "b.tif": saved(cyan, "TIFF", icc_profile=PRESS),
        "c.psd": layered.psd(cyan.point(lambda ink: 255 - ink), mode=layered.CMYK, resources=[(1039, PRESS)]),
    }
    found = corners(pack(files, "--read psd"))
    assert found.pop("grey.png") == (128, 128, 128, 77)
    assert list(found.values()) == [pytest.approx((119, 119, 119, 255), abs=2)] * 3


def test_srgb_and_unusable_profiles_change_no_value(pack):
    art = noise(16, 16, opaque=False)
    profiles = {
        "built_in": ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes(),
        "rounded": rgb_profile(((0.436, 0.222, 0.014), (0.385, 0.717, 0.097), (0.143, 0.061, 0.714))),
        "cut_off": P3[:150],
        "grey": LINEAR_GREY,
        "press": PRESS,
    }
    packed = pack({f"{name}.png": saved(art, "PNG", icc_profile=data) for name, data in profiles.items()})
    assert [packed.picture(name) for name in packed.frames] == [art] * len(profiles)


def test_a_key_is_a_stored_colour_and_a_companion_is_data(pack):
    art = make.png([[P3_RED, (10, 200, 90, 255)]], ICCP)
    packed = pack({"a.png": art, "a_n.png": art}, "--companion _n --color-key #0ac85a --no-trim")
    (converted, keyed), stored = *rows_of(packed.picture("a.png")), packed.picture("a.png", "_n")
    assert (converted, keyed[3]) == (pytest.approx(RED, abs=3), 0)
    assert stored.getpixel((0, 0)) == P3_RED and "icc_profile" not in packed.page().info


def test_art_under_a_palette_keeps_its_values(pack, tmp_path):
    (tmp_path / "colors.hex").write_text("ea3323\nff0000\n")
    assert corners(pack({"a.png": PNG}, "--palette colors.hex")) == {"a.png": P3_RED}


def test_a_rebuild_converts_nothing_twice(pack):
    first = corners(pack({"a.png": make.png([[(180, 90, 60, 255)]], ICCP), "b.png": flat(RED)}))
    assert corners(pack({"b.png": flat(P3_RED)})) == {"a.png": first["a.png"], "b.png": P3_RED}


def test_the_layers_of_a_cmyk_file_are_not_blended(refused):
    data = layered.psd(flat(RED), [Layer("a", flat(RED))], mode=layered.CMYK, is_real=False)
    assert "does not blend CMYK layers" in refused({"a.psd": data}, "--read psd")
