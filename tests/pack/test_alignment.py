"""--align, --mip-levels and --trim-margin."""

import random

import pytest
from PIL import Image

from tests.support import assert_apart, noise, slow_after, visible


def flat_frames(count=24):
    """Each in one colour of its own, so that a neighbour's shows."""
    chance = random.Random(1)
    sizes = [(chance.randint(3, 30), chance.randint(3, 30)) for _ in range(count)]
    return {
        f"{n}x.png": Image.new("RGBA", size, (10 * n, 255 - 10 * n, n, 255)) for n, size in enumerate(sizes)
    }


@pytest.mark.parametrize("flags", ["", "--rotate --extrude 1", "--max-size 64", "--border 3 --alpha bleed"])
@pytest.mark.parametrize("align", slow_after(1, [6, 4]))
def test_no_block_holds_two_frames(pack, align, flags):
    assert_apart(
        pack(flat_frames(), f"--align {align} --effort fast {flags}"), align, extrude="extrude" in flags
    )


@pytest.mark.parametrize(
    ("flags", "block", "reach"), [("--align 4 --alpha bleed", 4, 1), ("--mip-levels 3", 8, 4)]
)
def test_every_block_that_filtering_reads_has_only_the_frame_s_colour(pack, flags, block, reach):
    files = flat_frames()
    packed = pack(files, f"{flags} --rotate")
    for name, image in files.items():
        _, x, y, w, h = packed.place(name)
        left, top = ((edge - reach) // block * block for edge in (x, y))
        right, bottom = (-(-(edge + reach) // block) * block for edge in (x + w, y + h))
        colors = packed.page().crop((left, top, right, bottom)).convert("RGB").getcolors()
        assert [color for _, color in colors] == [image.getpixel((0, 0))[:3]]


def test_mip_levels_bleed_unless_the_user_chose(pack):
    red = Image.new("RGBA", (5, 5), "red")
    files = {"a.png": red.crop((-1, -1, 6, 6)), "b.png": red.crop((-1, -1, 4, 6))}
    assert pack(files, "--mip-levels 1").page().getpixel((0, 0)) == (255, 0, 0, 0)
    assert {color for _, color in pack(files, "--mip-levels 1 --alpha clear").page().getcolors()} == {
        (0, 0, 0, 0),
        (255, 0, 0, 255),
    }


def test_a_frame_may_fill_its_page(pack):
    assert pack({"sky.png": noise(64, 64)}, "--mip-levels 2 --power-of-two").sizes == [(64, 64)]
    packed = pack({"bar.png": noise(64, 9), "dot.png": noise(3, 3)}, "--mip-levels 2 --max-size 64 --rotate")
    assert visible(packed.picture("sky.png")) == visible(noise(64, 64))
    assert visible(packed.picture("bar.png")) == visible(noise(64, 9))
    assert_apart(packed, 4, empty_between=1)


def test_a_kept_layout_stays_and_a_new_alignment_moves_only_what_it_must(pack):
    files = flat_frames()
    before = pack(files, "--keep-layout --mip-levels 2")
    after = pack({"new.png": noise(7, 7)}, "--keep-layout --mip-levels 2")
    assert all(after.place(name) == before.place(name) for name in files)
    assert_apart(after, 4, empty_between=1)
    assert_apart(pack(flags="--keep-layout --align 6"), 6)


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--texture astc6x6 --power-of-two", "no power of two is a multiple of 6"),
        ("--texture bc7 --size 30x32", "the nearest are 28x32 and 32x32"),
        ("--texture bc7 --align 1 --size 30x32", "the nearest are 28x32 and 32x32"),
    ],
)
def test_page_sizes_that_blocks_rule_out(refused, flags, said):
    assert said in refused({"a.png": noise(4, 4)}, flags)


def test_a_trim_margin_stays_within_the_frame(pack):
    image = noise(4, 4, margins=(5, 1, 0, 3))
    packed = pack({"a.png": image, "blank.png": Image.new("RGBA", (9, 9))}, "--trim-margin 2")
    assert (packed.frames["a.png"]["offset"], packed.place("a.png")[3:]) == ({"x": 3, "y": 0}, (6, 7))
    assert visible(packed.picture("a.png")) == visible(image)
    assert packed.place("blank.png")[3:] == (1, 1)


def test_a_border_that_leaves_no_room_is_named_as_the_user_gave_it(refused):
    said = refused({"a.png": noise(4, 4)}, "--border 1 --align 32 --max-size 64")
    assert "a --border of 1, which" in said and "round up to 32" in said
