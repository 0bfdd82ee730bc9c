import pytest
from PIL import Image

from atlaspack.errors import AtlasError
from atlaspack.imaging.readers import Header, read_header
from tests.readers.builders import (
    BLACK,
    BLUE,
    CLEAR,
    GREEN,
    RED,
    WHITE,
    gif,
    gif_frame,
    read_rows,
    read_visible_rows,
    rows_of,
    saved,
)


def test_what_is_never_drawn_is_clear():
    data = gif((3, 1), [gif_frame([[1]], at=(1, 0))])
    assert (read_header(data), read_rows(data)) == (Header(3, 1), [[[CLEAR, GREEN, CLEAR]]])


@pytest.mark.parametrize(("dispose", "left"), [(0, GREEN), (1, GREEN), (2, CLEAR), (3, RED), (4, RED)])
def test_disposal(dispose, left):
    frames = [gif_frame([[0, 0, 0]]), gif_frame([[1]], dispose=dispose), gif_frame([[2]], at=(2, 0))]
    assert read_visible_rows(gif((3, 1), frames))[1:] == [[[GREEN, RED, RED]], [[left, RED, BLUE]]]


def test_the_clear_index_shows_what_is_below_and_holds_for_one_frame():
    frames = [gif_frame([[0, 3]], clear_index=3), gif_frame([[1, 2]], clear_index=1), gif_frame([[1]])]
    assert read_rows(gif((2, 1), frames)) == [[[RED, (255, 255, 255, 0)]], [[RED, BLUE]], [[GREEN, BLUE]]]


def test_a_local_table_holds_for_one_frame():
    frames = [gif_frame([[0, 9]], colors=[WHITE]), gif_frame([[0]])]
    assert read_rows(gif((2, 1), frames)) == [[[WHITE, BLACK]], [[RED, BLACK]]]


@pytest.mark.parametrize("height", [1, 2, 3, 5, 11])
def test_interlaced_rows_are_put_in_order(height):
    colors = [(y, 0, 0, 255) for y in range(height)]
    data = gif((1, height), [gif_frame([[y] for y in range(height)], interlace=True)], colors)
    assert read_rows(data) == [[[color] for color in colors]]


def test_the_canvas_grows_for_the_first_frame_and_clips_the_others():
    frames = [gif_frame([[0, 0]]), gif_frame([[1, 1]], at=(1, 0), dispose=2), gif_frame([[]], size=(0, 0))]
    assert read_rows(gif((1, 1), frames)) == [[[RED, RED]], [[RED, GREEN]], [[RED, CLEAR]]]


def test_delays_are_in_milliseconds_and_zero_is_the_default():
    assert read_header(gif((1, 1), [gif_frame([[0]], delay=n) for n in (7, 0, 1)])).durations == (
        70,
        None,
        10,
    )


def test_real_compression_and_comments():
    picture = Image.radial_gradient("L").resize((40, 30))
    assert read_rows(saved(picture, "GIF", comment="x" * 300)) == [rows_of(picture.convert("RGBA"))]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (gif((2, 2), [gif_frame([[0, 0]], size=(2, 2))]), "pixels of frame 0 cannot be decoded"),
        (gif((1, 1), [gif_frame([[0]])], colors=()), "no colour table"),
        (gif((1, 1), []), "no frame"),
    ],
    ids=["too few pixels", "no colours", "no frame"],
)
def test_damage_is_named(data, message):
    with pytest.raises(AtlasError, match=message):
        read_rows(data)
