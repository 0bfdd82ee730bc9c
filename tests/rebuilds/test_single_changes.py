"""One case for each thing that decides a pixel or a mark. Random edits meet these too seldom."""

import random

import pytest
from PIL import Image, ImageOps

from tests.rebuilds.test_random_edits import MARKERS, assert_rebuild_matches, optimise_a_page
from tests.support import noise, save, slow_after


def dots(*spots, color=(255, 0, 255, 255)):
    """One colour, so that bleeding does not widen a change."""
    picture = Image.new("RGBA", (40, 40))
    for spot in spots:
        picture.putpixel(spot, color)
    return picture


def rule(text):
    return {"atlaspack.toml": f'[[files]]\nmatch = "a.png"\n{text}\n'}


SOLID, CORNERS = noise(8, 8), ((0, 0), (39, 39))
ART = {"a.png": noise(8, 8, "a", (2, 2, 2, 2), opaque=False), "b.png": noise(5, 9)}
FAINT = {"a.png": ImageOps.expand(SOLID, 2, (9, 9, 9, 20))}
NEW = {"c.png": noise(12, 3)}  # with it, the edit is more than a repaint

# Each is the files and the flags at first, and then those that change.
CHANGES = {
    "colour key": (
        {"a.png": SOLID} | rule("trim = false"),
        "",
        rule('trim = false\ncolor_key = "corner"'),
        "",
    ),
    "companion": ({"a_n.png": noise(12, 12, 1)}, "--companion _n", {"a_n.png": noise(12, 12, 2)} | NEW, ""),
    "marker layer": (
        {"a.png": dots(*CORNERS), "a.points.png": dots((1, 1)), "atlaspack.toml": MARKERS},
        "",
        {"a.points.png": dots((2, 1))},
        "",
    ),
    "outline": ({"a.png": dots(*CORNERS)} | rule("outline = 5"), "", {"a.png": dots(*CORNERS, (0, 39))}, ""),
    "trim rule": (rule('color_key = "#010203"'), "", rule('color_key = "#010203"\ntrim = false'), ""),
    "region": (rule("regions.r = [2, 2, 4, 4]"), "", rule("regions.r = [3, 2, 4, 4]"), ""),
    "threshold": (FAINT, "", {}, "--trim-threshold 30"),
    "margin": ({}, "", {}, "--trim-margin 1"),
    "scale filter": ({}, "--scale 2", {}, "--scale-filter nearest"),
    "flips": ({"a.png": SOLID, "b.png": ImageOps.mirror(SOLID)}, "", {}, "--flip"),
    "drawing": (
        {"a.png": SOLID, "a@2x.png": noise(16, 16, 1)},
        "--source-scale name --scale 1 --scale 2",
        {"a@2x.png": noise(16, 16, 2)},
        "",
    ),
    **{
        f"texture, x = {x}": (
            {"a.png": dots(*CORNERS)},
            "--texture bc3 --mip-levels 1",
            {"a.png": dots(*CORNERS, (x, x))},
            "",
        )
        for x in range(16, 24)  # somewhere, a block's edge is next to it at each level
    },
}


@pytest.mark.parametrize("change", slow_after(4, CHANGES))
def test_a_change_by_itself(cli, capsys, change):
    files, flags, new_files, new_flags = CHANGES[change]
    save("art", ART | files)
    cli(f"build art -o out {flags}")
    save("art", new_files)
    cli(f"check art -o out --full {flags} {new_flags}", code=1)
    assert_rebuild_matches(f"{flags} {new_flags}".split(), capsys, change)


def test_the_hidden_colours_of_an_optimiser_are_not_copied(cli, capsys):
    save("art", ART | {"a.png": dots(*CORNERS)})
    cli("build art -o out")
    optimise_a_page(random.Random(0))
    cli("build art -o out")  # the lock now vouches for that page
    save("art", NEW)
    assert_rebuild_matches([], capsys, "optimised")
