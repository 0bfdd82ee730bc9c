import random
import struct
import zlib
from io import BytesIO

import png as pypng
import pytest

from atlaspack.errors import AtlasError
from atlaspack.imaging.readers import Header, read_header
from tests.readers.builders import (
    BLACK,
    BLUE,
    CLEAR,
    GREEN,
    RED,
    WHITE,
    apng,
    apng_frame,
    exif,
    png,
    png_chunk,
    png_file,
    png_stream,
    read_rows,
    read_visible_rows,
    samples_of,
)

GREY, RGB, INDEXED, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6


def written_by_pypng(rows, **options):
    file = BytesIO()
    pypng.Writer(len(rows[0]), len(rows), **options).write(file, map(samples_of, rows))
    return file.getvalue()


@pytest.mark.parametrize("interlace", [False, True])
@pytest.mark.parametrize("size", [(1, 1), (3, 2), (11, 9)])
@pytest.mark.parametrize(
    ("channels", "depth"), [(1, 1), (1, 2), (1, 4), *((n, depth) for n in (1, 2, 3, 4) for depth in (8, 16))]
)
def test_every_depth_is_scaled_with_rounding(channels, depth, size, interlace):
    rng, white = random.Random(1), 2**depth - 1
    rows = [
        [[rng.randint(0, white) for _ in range(channels)] for _ in range(size[0])] for _ in range(size[1])
    ]
    has_alpha = channels in (2, 4)
    data = written_by_pypng(
        rows, greyscale=channels < 3, alpha=has_alpha, bitdepth=depth, interlace=interlace
    )

    def as_rgba(pixel):
        color = pixel[:3] if channels > 2 else pixel[:1] * 3
        return tuple(round(n * 255 / white) for n in (*color, pixel[-1] if has_alpha else white))

    assert read_rows(data) == [[list(map(as_rgba, row)) for row in rows]]


def test_16_bits_round_at_the_half():
    samples = [128, 129, 0xFF7E, 0xFF7F, 0xFFFF, 0xFF00 + 126 - 257]
    ((row,),) = read_rows(png([samples], color_type=GREY, depth=16))
    assert [pixel[0] for pixel in row] == [round(sample / 257) for sample in samples]


@pytest.mark.parametrize("interlace", [False, True])
@pytest.mark.parametrize("depth", [1, 2, 4, 8])
def test_palettes_carry_alpha(depth, interlace):
    colors = [(9, 8, 7, 100), GREEN]
    data = written_by_pypng([[0, 1, 1], [1, 0, 1]], palette=colors, bitdepth=depth, interlace=interlace)
    assert read_rows(data) == [[[colors[0], GREEN, GREEN], [GREEN, colors[0], GREEN]]]


def test_an_index_past_the_palette_is_opaque_black():
    chunks = png_chunk(b"PLTE", b"\xff\0\0"), png_chunk(b"tRNS", b"\xff\0\0")
    assert read_rows(png([[0, 1, 200]], *chunks, color_type=INDEXED)) == [[[RED, BLACK, BLACK]]]


@pytest.mark.parametrize(
    ("color_type", "depth", "key", "near_miss"),
    [
        (GREY, 1, (1,), (0,)),
        (GREY, 4, (5,), (6,)),
        (GREY, 8, (77,), (78,)),
        (GREY, 16, (0x1234,), (0x1235,)),
        (RGB, 8, (1, 2, 3), (1, 2, 4)),
        (RGB, 16, (0x1000, 0x2000, 0x3000), (0x1000, 0x2001, 0x3000)),
    ],
)
def test_a_colour_key_is_compared_at_full_depth(color_type, depth, key, near_miss):
    trns = png_chunk(b"tRNS", struct.pack(f">{len(key)}H", *key))
    (((keyed, kept),),) = read_rows(png([[key, near_miss]], trns, color_type=color_type, depth=depth))
    assert (keyed[3], kept[3]) == (0, 255)
    assert keyed[0] == round(key[0] * 255 / (2**depth - 1))


def test_gamma_is_not_applied_and_hidden_colour_is_kept():
    rows = [[(100, 110, 120, 255), (1, 2, 3, 0)]]
    assert read_rows(png(rows, png_chunk(b"gAMA", struct.pack(">I", 250_000)))) == [rows]


def test_exif_orientation_is_applied():
    assert read_rows(png([[RED, GREEN]], png_chunk(b"eXIf", exif(6)))) == [[[RED], [GREEN]]]


def test_split_data_flawed_text_and_trailing_bytes_do_no_harm():
    flawed_text = png_chunk(b"tEXt", b"a\0b")[:-4] + bytes(4)
    parts = [png_chunk(b"IDAT", bytes([byte])) for byte in png_stream([[RED], [BLUE]])]
    assert read_rows(png_file((1, 2), flawed_text, *parts) + b"more") == [[[RED], [BLUE]]]


@pytest.mark.parametrize("color_type", [GREY, RGB, GREY_ALPHA, RGBA])
def test_a_stream_that_ends_between_rows_is_refused(color_type):
    pixel = (1,) * {GREY: 1, RGB: 3, GREY_ALPHA: 2, RGBA: 4}[color_type]
    data = png_file((1, 3), png_chunk(b"IDAT", png_stream([[pixel]] * 2)), color_type=color_type)
    with pytest.raises(AtlasError, match=f"has {2 + 2 * len(pixel)} of its {3 + 3 * len(pixel)} bytes"):
        read_rows(data)


def test_an_interlaced_stream_without_its_last_pass_is_refused():
    data = png_file((1, 3), png_chunk(b"IDAT", png_stream([[RED]] * 2)), interlace=1)
    with pytest.raises(AtlasError, match="has 10 of its 15 bytes"):
        read_rows(data)


def test_no_value_of_the_last_row_is_taken_for_a_short_stream():
    for value in range(256):
        assert read_rows(png([[value]], color_type=GREY)) == [[[(value, value, value, 255)]]]


def with_wrong_crc(chunk):
    return chunk[:-1] + bytes([chunk[-1] ^ 1])


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (png_file((1, 1), with_wrong_crc(png_chunk(b"IDAT", png_stream([[RED]])))), "checksum of its IDAT"),
        (png([[0]], with_wrong_crc(png_chunk(b"PLTE", b"abc")), color_type=INDEXED), "checksum of its PLTE"),
        (png([[0]], color_type=INDEXED), "needs a palette"),
        (png([[RED]], png_chunk(b"NEWS")), "NEWS is marked as critical"),
        (png_file((1, 1)), "no IDAT"),
        (png_file((0, 1)), "0x1 px"),
        (png_file((1, 1), color_type=RGB, depth=4), "no colour type 2 with 4 bits"),
        (png_file((1, 1), png_chunk(b"IDAT", b"not zlib")), "cannot be inflated"),
        (png_file((1, 1), png_chunk(b"IDAT", zlib.compress(b"\x09abcd"))), "cannot be decoded"),
        (png([[RED]])[:8] + png_chunk(b"CgBI", b"abcd") + png([[RED]])[8:], "CgBI"),
        (apng((1, 1), [apng_frame([[RED]])], announced=2), "announces 2 frames but holds 1"),
        (apng((1, 1), [apng_frame([[RED]]), apng_frame([[RED]], at=(1, 0))]), "at 1,0 does not fit 1x1"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_damage_is_named(data, message):
    with pytest.raises(AtlasError, match=message):
        read_rows(data)


def test_apng_blends_or_replaces():
    half_blue = (0, 0, 255, 128)
    frames = [
        apng_frame([[RED, RED, CLEAR]]),
        apng_frame([[half_blue]]),
        apng_frame([[half_blue, half_blue]], at=(1, 0), blend=True),
    ]
    assert read_rows(apng((3, 1), frames))[1:] == [
        [[half_blue, RED, CLEAR]],
        [[half_blue, (127, 0, 128, 255), half_blue]],
    ]


@pytest.mark.parametrize(("dispose", "left"), [("none", GREEN), ("background", CLEAR), ("previous", RED)])
def test_apng_disposes_of_the_frame_s_own_area(dispose, left):
    frames = [
        apng_frame([[RED] * 3]),
        apng_frame([[GREEN]], dispose=dispose),
        apng_frame([[BLUE]], at=(2, 0)),
    ]
    assert read_visible_rows(apng((3, 1), frames))[1:] == [[[GREEN, RED, RED]], [[left, RED, BLUE]]]


def test_apng_leaves_out_a_poster():
    data = apng((2, 1), [apng_frame([[RED]]), apng_frame([[BLUE]])], poster=[[WHITE, WHITE]])
    assert read_rows(data) == [[[RED, CLEAR]], [[BLUE, CLEAR]]]


def test_apng_delays_are_fractions_of_a_second():
    frames = [apng_frame([[RED]], delay=delay) for delay in [(7, 100), (1, 16), (3, 0), (0, 10)]]
    assert read_header(apng((1, 1), frames)).durations == (70, 62.5, 30, None)


def test_an_apng_of_one_frame_is_a_still():
    data = apng((1, 1), [apng_frame([[RED]])], poster=[[WHITE]])
    assert (read_header(data), read_rows(data)) == (Header(1, 1), [[[RED]]])
