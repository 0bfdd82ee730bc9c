from io import BytesIO

import pytest
from PIL import Image, ImageFile, ImageOps

from atlaspack.errors import AtlasError
from atlaspack.imaging.readers import Header, read_header, read_steps
from tests.readers.builders import (
    BLUE,
    CLEAR,
    GREEN,
    RED,
    WHITE,
    animated_webp,
    exif,
    picture_of,
    read_rows,
    read_visible_rows,
    rows_of,
    saved,
    webp_frame,
)

pytestmark = pytest.mark.filterwarnings("error")

UNEVEN = picture_of([[RED, GREEN, BLUE], [WHITE, WHITE, RED]]).convert("RGB")


@pytest.mark.parametrize("kind", ["JPEG", "WEBP"])
@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("orientation", range(10))
def test_exif_orientation_is_applied(kind, order, orientation):
    data = saved(UNEVEN, kind, exif=b"Exif\0\0" + exif(orientation, order))
    upright = ImageOps.exif_transpose(Image.open(BytesIO(data)))
    assert read_rows(data) == [rows_of(upright.convert("RGBA"))]


def test_broken_exif_is_ignored_without_a_warning():
    data = saved(UNEVEN, "JPEG", exif=b"Exif\0\0" + exif(6)[:14])
    assert read_rows(data) == read_rows(saved(UNEVEN, "JPEG"))


@pytest.mark.parametrize("progressive", [False, True])
@pytest.mark.parametrize(
    ("mode", "color", "expected"),
    [
        ("L", 90, (90, 90, 90, 255)),
        ("RGB", (200, 90, 20), (200, 90, 20, 255)),
        ("CMYK", (0, 255, 255, 0), RED),
    ],
)
def test_jpeg_colour_spaces(mode, color, expected, progressive):
    data = saved(Image.new(mode, (1, 1), color), "JPEG", quality=100, progressive=progressive)
    assert read_rows(data)[0][0][0] == pytest.approx(expected, abs=2)


def test_a_cut_off_jpeg_is_refused_even_where_pillow_is_told_to_fill_it_in(monkeypatch):
    monkeypatch.setattr(ImageFile, "LOAD_TRUNCATED_IMAGES", True)
    with pytest.raises(AtlasError, match="ends inside its pixel data"):
        read_rows(saved(UNEVEN, "JPEG")[:-9])


def test_a_jpeg_of_12_bits_is_not_called_damaged():
    with pytest.raises(AtlasError, match="12-bit"):
        read_header(saved(UNEVEN, "JPEG").replace(b"\xff\xc0\0\x11\x08", b"\xff\xc1\0\x11\x0c"))


def test_lossless_webp_keeps_hidden_colour_and_drops_its_profile():
    rows = [[(1, 2, 3, 0), (4, 5, 6, 7)]]
    data = saved(picture_of(rows), "WEBP", lossless=True, exact=True, icc_profile=b"profile")
    assert (read_header(data), read_rows(data)) == (Header(2, 1), [rows])
    assert next(read_steps(data)).info == {}


def test_lossy_webp():
    ((row,),) = read_rows(saved(Image.new("RGB", (3, 1), (200, 90, 20)), "WEBP", quality=100))
    assert row == [pytest.approx((200, 90, 20, 255), abs=3)] * 3


@pytest.mark.parametrize("has_alpha", [False, True])
def test_animated_webp_is_composed_on_a_clear_canvas(has_alpha):
    frames = [
        webp_frame([[RED, RED]], duration=70),
        webp_frame([[GREEN]], duration=0, dispose=True),
        webp_frame([[BLUE]], at=(2, 0), duration=70_000),
    ]
    data = animated_webp((3, 1), frames, has_alpha)
    assert read_header(data).durations == (70, None, 70_000)
    assert read_visible_rows(data) == [[[RED, RED, CLEAR]], [[GREEN, RED, CLEAR]], [[CLEAR, RED, BLUE]]]


def test_an_animated_webp_of_one_frame_is_a_still():
    assert read_header(animated_webp((1, 1), [webp_frame([[RED]])])) == Header(1, 1)
