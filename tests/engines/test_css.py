import pytest

from tests.engines.manual import code, follow
from tests.engines.stage import assert_drawn
from tests.export.art import ANIMATIONS, assets, draw_art
from tests.support import noise, save


def moments():
    """The class, the time and the frame due: as each step starts and ends, and after the first round."""
    for key, (steps, loops) in ANIMATIONS.items():
        start = 0
        for name, ms in steps:
            yield from ((f"play-{key}", moment, name) for moment in (start, start + ms - 1))
            start += ms
        yield f"play-{key}", start + steps[0][1] + 1, steps[1 if loops else -1][0]


@pytest.mark.parametrize(
    ("sheet", "options"),
    [
        ("atlas.css", []),
        pytest.param(
            "atlas@2x.css",
            ["--scale", 2, "--scale-filter", "nearest", "--max-size", 256],
            marks=pytest.mark.slow,
        ),
    ],
)
def test_every_frame_and_every_moment_of_every_animation_shows(tmp_path, browser, sheet, options):
    sources = draw_art(tmp_path)
    follow("CSS", tmp_path, *options)
    pages = assets(tmp_path, "*.png")
    assert (len(pages) == 1) == bool(options)
    timed = {f"{name} at {ms}": (name, ms, frame) for name, ms, frame in moments()}
    due = sources | {label: sources[frame] for label, (*_, frame) in timed.items()}
    html = code("CSS", "html").replace("atlas.css", sheet)
    seen = browser(["games/css.js"], due, screenshot=True, code=html, pages=pages, moments=timed)
    assert_drawn(seen["picture"], due, anchors={})
    assert seen["manual"] == [[*sources["ui/panel.png"].size, 0], [*sources["hero/walk_e1.png"].size, 1]]


def test_one_link_shows_each_screen_the_smallest_scale_that_is_dense_enough(cli, browser):
    save("art", {f"spin{number}@2x.png": noise(16, 16, number) for number in (1, 2)})
    cli("build art -o out -f css --source-scale name --scale 0.5 --scale 1 --scale 2 --scale 3")
    pages = {0.5: "@0.5x", 0.75: "", 1: "", 1.25: "@2x", 2: "@2x", 3: "@3x", 4: "@3x"}
    seen = browser(["games/css_densities.js"], ["spin"], densities=list(pages))
    assert seen["shown"] == [[density, f"atlas{suffix}.png", 8, 1] for density, suffix in pages.items()]
