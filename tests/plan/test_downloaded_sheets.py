"""Sizes in names, cells and islands that are found in the pixels, and the notes on sheets left whole."""

import random

import pytest
from PIL import Image, ImageOps

from tests.plan.sheet_art import scattered, sheet_of, walk
from tests.support import noise, slow_after, visible

D = "Default"
AUTO = '[[files]]\nmatch = "**"\ngrid = "auto"\n'
ISLANDS = '[[files]]\nmatch = "**"\nregions = "auto"\n'


def pictures(packed):
    return [visible(packed.picture(name)) for name in packed.frames]


@pytest.mark.parametrize("name", ["Run (16x24).png", "Run_16x24.png", "Run-16x24px.png", "16x24 Run.png"])
@pytest.mark.parametrize("columns", [1, 3])
def test_a_size_in_the_name_cuts_one_row_or_column(pack, name, columns):
    frames = walk(3, (16, 24))
    packed = pack({f"frog/{name}": sheet_of(frames, columns)}, "--strict")
    assert packed.played("frog", "Run", D) == [f"frog/{name}#{n}" for n in range(3)]
    assert pictures(packed) == list(map(visible, frames))


@pytest.mark.parametrize(
    ("name", "size", "has_note"),
    [
        ("Terrain (16x16).png", (48, 32), True),
        ("tiles_16x16.png", (64, 16), True),
        ("Idle.png", (128, 16), True),
        ("icon_16x16.png", (16, 16), False),
        ("run_16x16.png", (40, 16), False),
        ("door_2x3.png", (32, 48), False),
    ],
)
def test_other_pictures_stay_whole(pack, name, size, has_note):
    packed = pack({name: noise(*size)})
    assert list(packed.frames) == [name]
    assert ("`atlaspack init` finds its cells" in packed.out + packed.err) == has_note


def test_a_size_stays_in_the_name_where_it_tells_two_files_apart(pack):
    packed = pack({"run_8x8.png": noise(16, 8), "run_16x16.png": noise(32, 16)}, "--strict")
    assert {key[1] for key in packed.sequences} == {"run_8x8", "run_16x16"}


def test_grid_false_keeps_a_file_whole_and_ends_the_note(pack):
    files = dict.fromkeys(["a_8x8.png", "b_strip4.png", "c.png"], noise(64, 8)) | {"d.png": noise(96, 16)}
    rules = '[[files]]\nmatch = "c.png"\ngrid = { cell = 8 }\n[[files]]\nmatch = "*"\ngrid = false\n'
    packed = pack(files, rules=rules)
    assert list(packed.frames) == list(files)
    assert "note" not in packed.out + packed.err


def test_rows_can_be_orientations(pack):
    rules = '[[files]]\nmatch = "**"\ngrid = { cell = 4, orientations = ["Left", "right"] }\n'
    packed = pack({"cat/walk.png": noise(8, 8)}, rules=rules)
    assert packed.played("cat", "walk", "left") == ["cat/walk.png#0", "cat/walk.png#1"]
    assert packed.played("cat", "walk", "right") == ["cat/walk.png#2", "cat/walk.png#3"]


def touching(frames):
    return [frame.crop((4, 4, 22, 30)) for frame in frames]


@pytest.mark.parametrize(
    ("frames", "layout"),
    [
        (walk(), {}),
        (walk(), {"columns": 1}),
        (walk(), {"columns": 8}),
        (walk(10), {"columns": 4}),
        (walk(5, (24, 40)), {}),
        (touching(walk()), {}),
        (walk(), {"margin": 2, "spacing": 2}),
        (walk(), {"margin": 1, "spacing": 1, "lines": "cyan"}),
        (walk(), {"ground": "magenta"}),
        (walk(), {"columns": 3, "margin": 1, "spacing": 1, "lines": "cyan", "ground": "magenta"}),
    ],
    ids=lambda value: str(value) if isinstance(value, dict) else f"{len(value)} of {value[0].size}",
)
def test_an_automatic_grid_gives_the_frames_back(pack, frames, layout):
    packed = pack({"walk.png": sheet_of(frames, **layout)}, "--color-key '#ff00ff'", AUTO)
    assert pictures(packed) == list(map(visible, frames))


def test_an_automatic_grid_that_is_not_sure_gives_its_guesses(refused):
    fence = sheet_of([walk(1)[0]] * 4)
    message = refused({"fence.png": fence, "one.png": walk(1)[0]}, rules=AUTO)
    assert 'fence.png: grid = "auto" is not sure of the cell; try grid = { cell = 32 }' in message
    assert 'one.png: grid = "auto" finds no cells' in message and "grid = false" in message


def test_islands_are_stills_in_reading_order(pack):
    places = {(1, 4): noise(5, 5), (9, 0): noise(4, 9), (20, 6): noise(3, 3), (2, 14): noise(9, 2)}
    packed = pack(dict.fromkeys(["a.png", "b.png"], scattered(places, (24, 16))), "--strict", ISLANDS)
    for number, picture in enumerate(places.values()):
        assert packed.played("a", str(number), D) == [f"a.png#{number}"]
        assert packed.picture(f"a.png#{number}") == picture
    assert len(packed.frames) == 8


@pytest.mark.parametrize(("gap", "count"), [("gap = 0", 3), ("", 2), ("gap = 2", 1)])
def test_islands_within_the_gap_are_one(pack, gap, count):
    sheet = scattered(dict.fromkeys([(0, 0), (3, 0), (7, 0)], noise(2, 2)), (9, 2))
    assert len(pack({"a.png": sheet}, rules=ISLANDS + gap).frames) == count


def test_islands_lie_on_the_key_colour(pack):
    sheet = Image.new("RGBA", (20, 9), "magenta")
    sheet.alpha_composite(scattered({(1, 1): noise(4, 4), (9, 2): noise(6, 5)}, (20, 9)))
    packed = pack({"a.bmp": sheet.convert("RGB")}, rules=ISLANDS + 'color_key = "corner"')
    assert pictures(packed) == [visible(noise(4, 4)), visible(noise(6, 5))]


def flooded(picture, gap):
    """The islands, found the slow and plain way."""
    left = {
        (x, y) for x in range(picture.width) for y in range(picture.height) if picture.getpixel((x, y))[3]
    }
    while left:
        island = [left.pop()]
        for x, y in island:
            near = {(a, b) for a, b in left if max(abs(a - x), abs(b - y)) <= gap + 1}
            left -= near
            island += near
        alone = Image.new("RGBA", picture.size)
        for spot in island:
            alone.putpixel(spot, picture.getpixel(spot))
        yield alone.crop(alone.getbbox())


@pytest.mark.parametrize("seed", slow_after(3, range(30)))
def test_each_visible_pixel_is_in_its_own_island_and_no_other(pack, seed):
    chance, gap = random.Random(seed), seed % 3
    sheet = noise(40, 30, seed, opaque=False)
    shown = bytes(255 * (chance.random() < 0.35 / (gap + 1) ** 2) for _ in range(40 * 30))
    sheet = Image.composite(sheet, Image.new("RGBA", sheet.size), Image.frombytes("L", sheet.size, shown))
    flags = chance.choice(["", "--rotate --flip", "--pieces 4", "--no-trim", "--alpha keep"])
    rules = f"{ISLANDS}gap = {gap}"
    packed = pack(
        {"a.png": sheet, "a_n.png": ImageOps.invert(sheet.convert("RGB"))}, f"{flags} --companion _n", rules
    )
    assert sorted(pictures(packed)) == sorted(map(visible, flooded(sheet, gap)))


def test_what_islands_cannot_do_is_an_error_with_a_way_out(refused):
    dots = Image.new("RGBA", (303, 303))
    dots.putalpha(Image.frombytes("L", dots.size, (b"\xff\0\0" * 101 + bytes(606)) * 101))
    files = {"dots.png": dots, "blank.png": Image.new("RGBA", (4, 4)), "both.png": noise(4, 4)}
    message = refused(files, rules=ISLANDS + '[[files]]\nmatch = "both.png"\ngrid = { cell = 2 }')
    assert 'dots.png: regions = "auto" finds 10,201 islands' in message and "a gap above 1" in message
    assert 'blank.png: regions = "auto" finds no visible pixel' in message
    assert 'both.png: has both a grid and regions = "auto"' in message
