"""TIFF, ICO, DIB, PCX, PNM, QOI and AVIF."""

import pytest
from PIL import Image

from atlaspack.errors import AtlasError
from atlaspack.imaging.readers import read_header, read_steps
from tests.readers import builders as make
from tests.readers.builders import BLACK, BLUE, CLEAR, GREEN, RED, WHITE, read_rows, rows_of, saved, tiff
from tests.support import noise

pytestmark = pytest.mark.filterwarnings("error")

WHITE_IS_ZERO, GREY, RGB, CMYK = 0, 1, 2, 5
NO_ALPHA, PREMULTIPLIED, STRAIGHT = 0, 1, 2


@pytest.mark.parametrize("width", [1, 3, 10])
@pytest.mark.parametrize(
    ("kind", "mode", "options"),
    [
        *(("TIFF", mode, {}) for mode in ("1", "L", "LA", "P", "RGB", "RGBA", "CMYK")),
        *(("TIFF", "RGBA", {"compression": name}) for name in ("tiff_lzw", "tiff_deflate", "packbits")),
        *(("DIB", mode, {}) for mode in ("1", "P", "RGB")),
        *(("PCX", mode, {}) for mode in ("1", "L", "P")),
        *(("PPM", mode, {}) for mode in ("1", "L", "RGB")),
        *(("QOI", mode, {}) for mode in ("RGB", "RGBA")),
    ],
)
def test_what_pillow_saves_comes_back(kind, mode, options, width):
    picture = noise(width, 2, opaque="A" not in mode).convert(mode if "A" in mode else "RGB").convert(mode)
    assert read_rows(saved(picture, kind, **options)) == [rows_of(picture.convert("RGBA"))]


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize(
    ("stored", "layout", "expected"),
    [
        (0x80FF, (GREY, 16), (128, 128, 128, 255)),
        ((0x00FF, 0xFF00, 0x4040), (RGB, 16), (1, 254, 64, 255)),
        ((0x1010, 0x8080), (GREY, 16, STRAIGHT), (16, 16, 16, 128)),
        ((0x0102, 0, 0x0303, 0x0303), (RGB, 16, PREMULTIPLIED), (85, 0, 255, 3)),
        ((17, 0, 51, 51), (RGB, 8, PREMULTIPLIED), (85, 0, 255, 51)),
        ((17, 51), (GREY, 8, PREMULTIPLIED), (85, 85, 85, 51)),
        ((1, 2, 3, 4), (RGB, 8, NO_ALPHA), (1, 2, 3, 255)),
        ((9, 4), (GREY, 8, NO_ALPHA), (9, 9, 9, 255)),
        ((0, 0xFFFF, 0xFFFF, 0), (CMYK, 16), RED),
        (5, (WHITE_IS_ZERO, 8), (250, 250, 250, 255)),
    ],
)
def test_tiff_samples(stored, layout, expected, order):
    assert read_rows(tiff([[stored] * 2], *layout, order=order)) == [[[expected] * 2]]


def test_tiff_of_16_bits_in_planes_or_with_white_as_zero():
    assert read_rows(tiff([[(0xFFFF, 0, 0), (0, 0, 0xFFFF)]], RGB, 16, planes=True)) == [[[RED, BLUE]]]
    assert read_rows(tiff([[0, 0xFFFF]], WHITE_IS_ZERO, 16)) == [[[WHITE, BLACK]]]


@pytest.mark.parametrize("depth", [8, 16])
def test_tiff_orientation_is_applied(depth):
    full = 2**depth - 1
    assert read_rows(tiff([[(full, 0, 0), (0, full, 0)]], RGB, depth, tags={274: [8]})) == [[[GREEN], [RED]]]


def test_tiff_pages_are_steps_on_one_canvas_and_a_thumbnail_is_not():
    first, second, thumbnail = (make.picture_of(rows) for rows in ([[RED]], [[BLUE, BLUE]], [[GREEN]]))
    thumbnail.encoderinfo = {"tiffinfo": {254: 1}}
    data = saved(first, "TIFF", save_all=True, append_images=[thumbnail, second])
    assert read_rows(data) == [[[RED, CLEAR]], [[BLUE, BLUE]]]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (saved(Image.new("F", (1, 1)), "TIFF"), "floating-point"),
        (tiff([[(0, 0, 0, 0, 9)]], CMYK, extra=STRAIGHT), "CMYK with alpha"),
        (tiff([[(1, 2)]], GREY, extra=STRAIGHT, planes=True), "separate plane"),
        (saved(Image.new("P", (40, 40)), "PCX")[:-1], "palette is missing"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_would_come_out_wrong_is_refused(data, message):
    with pytest.raises(AtlasError, match=message):
        read_rows(data)


@pytest.mark.parametrize("kind", [1, 2], ids=["icon", "cursor"])
def test_an_icon_gives_its_largest_and_deepest_picture(kind):
    small, shallow = make.png([[RED]]), make.icon_bitmap((2, 1), 24, bytes(8), bytes(4))
    best = make.icon_bitmap((2, 1), 32, bytes([3, 2, 1, 4, 0, 0, 255, 255]), b"\xff" * 4)
    assert read_rows(make.ico(small, shallow, best, small, kind=kind)) == [[[(1, 2, 3, 4), RED]]]


@pytest.mark.parametrize(
    ("depth", "pixels", "colors"),
    [(1, b"\x40\0\0\0", [BLACK, RED]), (24, b"\0\0\0\0\0\xff\0\0", ()), (32, bytes(6) + b"\xff\0", ())],
)
def test_an_icon_without_alpha_has_a_mask(depth, pixels, colors):
    assert read_rows(make.ico(make.icon_bitmap((2, 1), depth, pixels, b"\x80\0\0\0", colors))) == [
        [[CLEAR, RED]]
    ]


@pytest.mark.parametrize(
    ("depth", "planes", "stride", "runs", "expected"),
    [
        (8, 3, 4, b"\xc1\xff\xc4\0\xc1\xff\xc6\0", [RED, GREEN]),  # padded rows, and runs that cross them
        (8, 4, 2, bytes(range(1, 9)), [(1, 3, 5, 7), (2, 4, 6, 8)]),
        (4, 1, 2, b"\x23\0", [BLUE, WHITE]),
        (1, 4, 2, b"\x80\0\x40\0\xc4\0", [GREEN, BLUE]),
    ],
)
def test_pcx_layouts(depth, planes, stride, runs, expected):
    assert read_rows(make.pcx((2, 1), depth, planes, stride, runs, [RED, GREEN, BLUE, WHITE])) == [[expected]]


@pytest.mark.parametrize(
    ("data", "greys"),
    [
        (b"P5 2 1 65535 \x00\xff\xff\x00", (1, 254)),
        (b"P2 # a remark\n2 1 1000 200 1000 ", (51, 255)),
        (b"P3 2 1 15 0 0 0 3 3 3 ", (0, 51)),
        (b"P1 2 1 10", (0, 255)),
    ],
)
def test_pnm_samples_are_scaled(data, greys):
    assert read_rows(data) == [[[(grey, grey, grey, 255) for grey in greys]]]


def test_avif_keeps_alpha_and_durations():
    colors = [(200, 90, 20, 128), BLUE]
    first, second = (Image.new("RGBA", (4, 2), color) for color in colors)
    data = saved(
        first, "AVIF", save_all=True, append_images=[second], duration=[70, 200], quality=100, speed=10
    )
    assert read_header(data).durations == (70, 200)
    assert [step.getpixel((3, 1)) for step in read_steps(data)] == [pytest.approx(c, abs=3) for c in colors]


def test_avif_orientation_is_applied():
    picture = Image.frombytes("L", (2, 1), b"\0\xff")
    data = saved(picture, "AVIF", quality=100, speed=10, exif=b"Exif\0\0" + make.exif(8))
    assert read_rows(data) == [[[WHITE], [BLACK]]]
