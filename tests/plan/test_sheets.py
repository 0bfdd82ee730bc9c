import pytest
from PIL import Image

from tests.readers import builders
from tests.support import noise, visible

D = "Default"
KEY = (0, 128, 128)


def test_the_classic_sheet(pack):
    """An 8-bit BMP of 8 x 2 cells between white lines, on a key colour, with a bullet off to the side."""
    sheet = Image.new("P", (260, 65), 0)
    sheet.putpalette([255, 255, 255, *KEY, *(value for n in range(17) for value in (200, n * 9, 7))])
    for n in range(16):
        x, y = 1 + n % 8 * 31, 1 + n // 8 * 32
        sheet.paste(1, (x, y, x + 30, y + 31))
        sheet.paste(2 + n, (x + 3, y + 4, x + 10 + n, y + 20))
    sheet.paste(1, (252, 1, 256, 5))
    sheet.paste(18, (253, 2, 255, 4))
    rules = """
        [[files]]
        match = "robot/walk.bmp"
        color_key = "corner"
        grid = { cell = [30, 31], margin = 1, spacing = 1, columns = 8, count = 16 }
        regions = { bullet = [252, 1, 4, 4] }
        [[sequences]]
        set = "robot"
        animation = "walk"
        orientations = ["W", "E", "N", "S", "NW", "NE", "SW", "SE"]
        fps = 4
    """
    packed = pack({"robot/walk.bmp": sheet}, "--strict", rules)
    assert len(packed.sequences) == 9
    assert packed.played("robot", "walk", "N") == ["robot/walk.bmp#4", "robot/walk.bmp#5"]
    assert packed.durations("robot", "walk", "SE") == [250, 250]
    assert packed.played("robot", "bullet", D) == ["robot/walk.bmp#bullet"]
    assert packed.place("robot/walk.bmp#bullet")[3:] == (2, 2)
    for n in range(16):
        wanted = Image.new("RGBA", (30, 31))
        wanted.paste((200, n * 9, 7, 255), (3, 4, 10 + n, 20))
        assert visible(packed.picture(f"robot/walk.bmp#{n}")) == visible(wanted)


def grid(text):
    return f'[[files]]\nmatch = "*.png"\ngrid = {{ {text} }}'


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("cell = [4, 4]", 4),
        ("columns = 3, rows = 2", 4),
        ("cell = 4, count = 6", 6),
        ("cell = 4, rows = 1", 3),
    ],
)
def test_empty_cells_at_the_end_are_dropped_unless_counted(pack, text, count):
    sheet = noise(12, 8)
    sheet.paste(0, (4, 4, 12, 8))
    sheet.paste(0, (4, 0, 8, 4))
    packed = pack({"go.png": sheet}, rules=grid(text))
    assert packed.played(D, "go", D) == [f"go.png#{n}" for n in range(count)]
    assert visible(packed.picture("go.png#2")) == visible(sheet.crop((8, 0, 12, 4)))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("cell = [5, 4], columns = 3", "3 columns of 5 px with a margin of 0 and a spacing of 0 need 15 px"),
        ("columns = 5, rows = 2", "leaves 12 px, and that does not divide into 5 columns"),
        ("cell = [5, 4]", "art is left over in the 2x8 at 10, 0"),
        ("cell = 4, count = 7", "holds 3 x 2 = 6 cells"),
        ("columns = 2", "needs cell = [w, h], or both columns and rows"),
    ],
)
def test_a_grid_that_does_not_fit(refused, text, said):
    assert said in refused({"go.png": noise(12, 8)}, rules=grid(text))


def test_a_region_outside_the_sheet(refused):
    rules = '[[files]]\nmatch = "a.png"\nregions = { b = [2, 0, 4, 4] }'
    assert "ends at 6, 4, outside the 4x4 sheet" in refused({"a.png": noise(4, 4)}, rules=rules)


def test_a_strip_needs_no_rule(pack, refused):
    strip = noise(12, 4)
    packed = pack({"hero/run_left_strip3.png": strip}, "--strip-extension")
    assert packed.played("hero", "run", "left") == [f"hero/run_left_strip3#{n}" for n in range(3)]
    assert visible(packed.picture("hero/run_left_strip3#1")) == visible(strip.crop((4, 0, 8, 4)))
    assert "a width of 12 does not divide by 5" in refused({"x_strip5.png": strip})


@pytest.mark.parametrize("extension", ["gif", "png", "webp"])
def test_animated_files_are_sequences_with_their_own_durations(cli, pack, extension):
    steps = [Image.new("RGB", (4, 4), color) for color in ("red", "lime", "blue")]
    pack({"still.gif": steps[0]})
    for name in ("boom1", "boom2"):
        steps[0].save(
            f"art/{name}.{extension}",
            save_all=True,
            append_images=steps[1:],
            duration=[30, 0, 70],
            lossless=True,
        )
    packed = pack(flags="--fps 5", rules='[[sequences]]\nanimation = "boom2"\nduration = 9')
    assert packed.played(D, "boom1", D) == [f"boom1.{extension}#{n}" for n in range(3)]
    assert (packed.durations(D, "boom1", D), packed.durations(D, "boom2", D)) == ([30, 200, 70], [9] * 3)
    assert visible(packed.picture(f"boom1.{extension}#2")) == visible(steps[2])
    assert "still.gif" in packed.frames


def test_an_aseprite_file_is_a_set_with_an_animation_for_each_tag(pack):
    tags = [
        builders.ase_tag("walk_left", 0, 2, "pingpong"),
        builders.ase_tag("die", 1, 2, "reverse", repeat=1),
    ]
    cels = [[builders.ase_cel([[(n, 9, 9, 255)] * 4] * 4)] for n in range(4)]
    cels[0][:0] = [
        builders.ase_layer(),
        builders.ase_tags(*tags),
        builders.ase_slice("anchor", (1, 1, 2, 2), pivot=(1, 2)),
        builders.ase_slice("hand", (3, 0, 1, 1), pivot=(0, 1)),
        builders.ase_slice("box", (0, 0, 4, 4), center=(1, 1, 1, 2)),
    ]
    packed = pack({"cast/orc.ASE": builders.aseprite((4, 4), cels, [10, 20, 30, 40])}, "--anchor center")
    assert {key: packed.durations(*key) for key in packed.sequences} == {
        ("cast/orc", "walk", "left"): [10, 20, 30, 20],
        ("cast/orc", "die", D): [30, 20],
        ("cast/orc", D, D): [40],
    }
    assert packed.sequences["cast/orc", "die", D]["next"] is None
    frame = packed.frames["cast/orc.ASE#2"]
    assert (frame["anchor"], frame["points"]) == ({"x": 2, "y": 3}, {"hand": {"x": 3, "y": 1}})
    assert frame["nine_slice"] == {"left": 1, "top": 1, "right": 2, "bottom": 1}
    assert packed.picture("cast/orc.ASE#2").getpixel((0, 0)) == (2, 9, 9, 255)
