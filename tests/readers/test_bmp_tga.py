import struct

import pytest

from atlaspack.errors import AtlasError
from tests.readers.builders import (
    BLACK,
    BLUE,
    CLEAR,
    GREEN,
    RED,
    WHITE,
    bmp,
    pack_bits,
    picture_of,
    read_rows,
    read_visible_rows,
    rows_of,
    saved,
    tga,
)

SOFT_RED = (255, 0, 0, 85)


@pytest.mark.parametrize(
    ("kind", "mode", "options"),
    [
        *(("BMP", mode, {}) for mode in ("1", "L", "P", "RGB", "RGBA")),
        *(("TGA", mode, {"rle": rle}) for mode in ("L", "LA", "P", "RGB", "RGBA") for rle in (False, True)),
    ],
)
def test_what_pillow_writes_comes_back(kind, mode, options):
    picture = picture_of([[RED, RED, SOFT_RED], [GREEN, BLUE, WHITE]])
    picture = picture.convert(mode) if "A" in mode else picture.convert("RGB").convert(mode)
    assert read_rows(saved(picture, kind, **options)) == [rows_of(picture.convert("RGBA"))]


@pytest.mark.parametrize(
    "layout",
    [
        {},
        {"compression": 3, "masks": (0xFF0000, 0xFF00, 0xFF)},
        {"compression": 3, "masks": (0xFF0000, 0xFF00, 0xFF, 0xFF000000), "header_size": 124},
    ],
)
def test_the_fourth_byte_of_a_bmp_is_alpha_unless_zero_throughout(layout):
    assert read_rows(bmp((2, 1), 32, b"\0\0\xff\x55\3\2\1\0", **layout)) == [[[SOFT_RED, (1, 2, 3, 0)]]]
    assert read_rows(bmp((2, 1), 32, b"\0\0\xff\0\3\2\1\0", **layout)) == [[[RED, (1, 2, 3, 255)]]]


@pytest.mark.parametrize(
    ("depth", "masks", "word", "pixel"),
    [
        (16, (), 0xFC10, (255, 0, 132, 255)),
        (16, (0xF800, 0x07E0, 0x001F, 0), 0x07E1, (0, 255, 8, 255)),
        (16, (0x0F00, 0x00F0, 0x000F, 0xF000), 0x5F01, (255, 0, 17, 85)),
        (32, (0xFF000000, 0xFF0000, 0xFF00, 0xFF), 0xFE020304, (254, 2, 3, 4)),
        (32, (0x3FF00000, 0xFFC00, 0x3FF, 0xC0000000), 0xBFF00200, (255, 0, 128, 170)),
    ],
)
def test_bmp_bit_fields(depth, masks, word, pixel):
    data = bmp((1, 1), depth, struct.pack("<I", word), 3 if masks else 0, masks, header_size=108)
    assert read_rows(data) == [[[pixel]]]


@pytest.mark.parametrize("header_size", [12, 40, 124])
@pytest.mark.parametrize("depth", [1, 2, 4, 8])
def test_bmp_palettes(depth, header_size):
    pixels = b"".join(pack_bits(row, depth).ljust(4, b"\0") for row in ([0, 1, 1], [1, 0, 0]))
    data = bmp((3, 2), depth, pixels, colors=[BLACK, WHITE], header_size=header_size)
    assert read_rows(data) == [[[WHITE, BLACK, BLACK], [BLACK, WHITE, WHITE]]]


def test_a_bmp_of_negative_height_starts_at_the_top():
    assert read_rows(bmp((1, -2), 24, b"\0\0\xff\0\xff\0\0")) == [[[RED], [BLUE]]]


@pytest.mark.parametrize(
    ("depth", "codes"),
    [
        (8, "0003 00010200 0101 0000 0002 0100 0902 0001"),
        (4, "0003 0120 0110 0000 0002 0100 0922 0001"),
    ],
)
def test_bmp_runs_leave_clear_what_they_skip(depth, codes):
    data = bmp((4, 3), depth, bytes.fromhex(codes), 1 if depth == 8 else 2, colors=[RED, GREEN, BLUE])
    assert read_visible_rows(data) == [[[CLEAR] * 4, [CLEAR, BLUE, BLUE, BLUE], [RED, GREEN, BLUE, GREEN]]]


def test_a_bmp_that_wraps_a_png_is_refused():
    with pytest.raises(AtlasError, match="compression 5"):
        read_rows(bmp((1, 1), 0, b"", compression=5))


@pytest.mark.parametrize(
    ("descriptor", "greys"),
    [(0x20, [[1, 2], [3, 4]]), (0, [[3, 4], [1, 2]]), (0x30, [[2, 1], [4, 3]]), (0x10, [[4, 3], [2, 1]])],
)
def test_a_tga_starts_in_any_corner(descriptor, greys):
    (rows,) = read_rows(tga((2, 2), 8, b"\1\2\3\4", image_type=3, descriptor=descriptor))
    assert [[pixel[0] for pixel in row] for row in rows] == greys


def test_tga_runs_may_cross_rows():
    data = tga((2, 2), 24, b"\x82\0\0\xff" + b"\0\xff\0\0", image_type=10)
    assert read_rows(data) == [[[RED, RED], [RED, BLUE]]]


def test_a_tga_colour_map_has_a_first_index_and_alpha():
    data = tga((2, 1), 8, b"\6\5", image_type=1, color_map=(5, 32, b"\0\0\xff\x55\xff\0\0\xff"))
    assert read_rows(data) == [[[BLUE, SOFT_RED]]]


@pytest.mark.parametrize(
    ("depth", "pixels", "alpha_bits", "meaning", "row"),
    [
        (32, "0000ff55 ff000000", 0, None, [SOFT_RED, CLEAR]),
        (32, "0000ff00 ff000000", 0, None, [RED, BLUE]),
        (32, "0000ff00 ff000000", 8, None, [CLEAR, CLEAR]),
        (32, "0000ff55 ff000000", 8, 0, [RED, BLUE]),
        (32, "0000ff55 ff000000", 8, 3, [SOFT_RED, CLEAR]),
        (32, "00005555 00000000", 8, 4, [SOFT_RED, CLEAR]),
        (16, "00fc 1f00", 1, None, [RED, CLEAR]),
        (16, "00fc 1f00", 0, None, [RED, BLUE]),
        (16, "007c 1f00", 1, None, [RED, BLUE]),
    ],
)
def test_tga_alpha_follows_what_the_file_declares(depth, pixels, alpha_bits, meaning, row):
    data = tga((2, 1), depth, bytes.fromhex(pixels), descriptor=alpha_bits, alpha_meaning=meaning)
    assert read_visible_rows(data) == [[row]]
