"""Build, unpack and build again: the same frames, marks and sequences, as far as the format carries them."""

import random

import pytest
from PIL import Image

from tests.support import Packed, noise, save, slow_after, visible
from tests.tools.unpack.atlases import pictures, rebuilt

_ALL = "sequences durations loops next anchor points nine_slice boxes outline events data"
_PAGES = "--max-size 96"
FORMATS = {  # the file, what it carries, and the flags that it allows
    "json": ("atlas.json", _ALL, ["--rotate", "--flip", "--pieces 6", _PAGES]),
    "xml": ("atlas.xml", _ALL, ["--rotate", "--flip", "--pieces 6", _PAGES, "--image-format webp"]),
    "json-hash": ("atlas.json", "anchor", ["--rotate", _PAGES]),
    "json-array": ("atlas.json", "anchor", ["--rotate", _PAGES]),
    "pixi": ("atlas.json", "sequences durations loops anchor nine_slice", ["--rotate", "--pieces 6", _PAGES]),
    "phaser": ("atlas.json", "sequences durations loops anchor nine_slice", [_PAGES]),
    "godot": (
        "atlas.tres",
        "sequences durations loops anchor points boxes outline events data",
        ["--rotate", "--flip", "--pieces 6", _PAGES],
    ),
    "libgdx": ("atlas.atlas", "sequences nine_slice", [_PAGES]),
    "sparrow": ("atlas.xml", "anchor", ["--rotate", _PAGES]),
    "cocos": ("atlas.plist", "anchor", ["--rotate", "--pieces 6", _PAGES]),
    "aseprite": ("atlas.json", "sequences durations loops", []),
    "aseprite-array": ("atlas.json", "sequences durations loops", []),
    "unreal": ("atlas.paper2dsprites", "anchor", [_PAGES]),
    "css": ("atlas.css", "sequences durations loops", [_PAGES]),
    "sdl": ("atlas.json", "sequences durations", ["-f dat"]),
}


def figure(rng):
    """Two bars with transparent margins and an empty corner, which is worth cutting into pieces."""
    w, h, seed = rng.randint(24, 40), rng.randint(24, 40), rng.random()
    picture = noise(w, h, seed, opaque=False)
    picture.paste((0, 0, 0, 0), (rng.randint(2, 5), rng.randint(2, 5), w, h))
    return picture.crop((-rng.randint(0, 3), -rng.randint(0, 3), 44, 42))


def draw_art(rng, *, whole_ticks):
    def duration():
        return rng.choice([50, 100, 250, 1000] if whole_ticks else [30, 70, 83.3333, 16.6667, 142.8571, 2500])

    def point():
        return [rng.randint(-8, 90) / 2, rng.randint(1, 42)]

    def box():
        return [*point(), rng.randint(0, 40) / 4, rng.randint(1, 9)]

    walk = rng.randint(2, 3)
    files = {f"hero/walk_e{n}.png": figure(rng) for n in range(walk)}
    files |= {f"hero/die{n}.png": figure(rng) for n in range(3)}
    files |= {f"cards/clubs{n}.png": noise(4, 5, n) for n in (2, 3)}
    files |= {
        "coin_strip3.png": noise(12, 4),
        "ui/panel.png": noise(9, 9),
        "blank.png": Image.new("RGBA", (5, 4)),
        "odd/é&b'%#[1].png": noise(3, 7, margins=(1, 2, 0, 0)),
    }
    rules = f"""
        [[files]]
        match = "ui/panel.png"
        nine_slice = {[rng.randint(1, 4) for _ in range(4)]}
        [[files]]
        match = "cards"
        stills = true
        [[sequences]]
        animation = "clubs2"
        data.rank = 2
        [[sequences]]
        animation = "walk"
        duration = {[duration() for _ in range(walk)]}
        anchor = {[point() for _ in range(walk)]}
        points."left hand" = {[[], *(point() for _ in range(walk - 1))]}
        boxes = {{ "weak spot" = {[box(), *(rng.choice([[], "visible"]) for _ in range(walk - 1))]} }}
        outline = {rng.choice([3, 4, 5, 8])}
        events = {{ step = [0, {walk - 1}], "é \\"" = {rng.randrange(walk)} }}
        data = {{ n = 5, tiny = 1e-7, text = "5", play = " A\\\\b\\n", on = false }}
        mirror = {{ W = "E" }}
        [[sequences]]
        animation = "die"
        duration = {duration()}
        order = [2, 0, 2]
        play = "once"
        [[sequences]]
        set = "hero"
        animation = "rise"
        from = "die"
        anchor = {point()}
        boxes.hit = {box()}
        events.rise = {rng.randrange(3)}
        repeat = 2
        next = "walk"
        """
    save("gfx", {**files, "atlaspack.toml": rules})


def carried(packed, format_name):
    """What the format holds of a native atlas."""
    features, has_names = FORMATS[format_name][1].split(), format_name not in ("libgdx", "css")
    prefix = "gfx/" if format_name == "sdl" else ""
    frames = {
        name.removeprefix(prefix): [visible(packed.picture(name)), *(frame.get(key) for key in features)]
        for name, frame in packed.frames.items()
    }
    sequences = {}
    for key, sequence in packed.sequences.items() if "sequences" in features else ():
        # Where a step is only a rectangle, frames with the same pixels cannot be told apart.
        played = [name.removeprefix(prefix) for name in packed.played(*key)]
        facts = {
            "sequences": played if has_names else [frames[name] for name in played],
            "durations": [round(ms) if "aseprite" in format_name else ms for ms in packed.durations(*key)],
            "loops": sequence["next"] == key[1],
            "next": (key, sequence["next"]),
            "events": [step.get("events") for step in sequence["frames"]],
            "data": repr(sequence.get("data")),
        }
        title = "/".join(part for part in key if part != "Default")
        if format_name == "sdl":
            title = "".join(
                letter if letter.isascii() and letter.isalnum() else "_" for letter in title
            ).upper()
        sequences[title] = [facts.get(feature) for feature in features]
    return frames, sequences


@pytest.mark.parametrize("seed", slow_after(1, range(2)))
@pytest.mark.parametrize("format_name", FORMATS)
def test_building_again_loses_nothing(cli, format_name, seed):
    rng = random.Random(f"{format_name} {seed}")
    file, _, allowed = FORMATS[format_name]
    draw_art(rng, whole_ticks=format_name == "sdl")
    flags = [flag for flag in allowed if seed == 0 or flag == "-f dat" or rng.random() < 0.5]
    # Without extensions, libGDX spells a still and a frame that nothing plays in the same way.
    if seed and rng.random() < 0.5 and format_name != "libgdx":
        flags.append("--strip-extension")
    cli(f"build gfx -o old -f {format_name} -f json=native.json --effort fast {' '.join(flags)}")
    first = Packed("old/native.json")
    assert seed or ("--pieces 6" in flags) == (first.data["version"] == 2)
    assert "left out" not in cli(f"unpack old/{file} -o out").out
    has_sequences = "sequences" in FORMATS[format_name][1]
    second = rebuilt(cli, "out", "--effort fast" + " --strict" * has_sequences)
    assert carried(second, format_name) == carried(first, format_name)


def test_a_style_sheet_that_switches_by_density_gives_its_own_scale(cli):
    save("gfx", {"a.png": noise(4, 3), "a@2x.png": noise(8, 6)})
    cli("build gfx -o old -f css --source-scale name --scale 1 --scale 2")
    cli("unpack old/atlas.css -o out")
    assert pictures("out") == {"a.png": visible(noise(4, 3))}


@pytest.mark.parametrize("format_name", ["json", "pixi", "godot", "libgdx", "cocos", "css"])
def test_pages_are_found_behind_an_image_url_at_another_scale(cli, format_name):
    files = {f"{name}.png": noise(30, 20, name, margins=(2, 4, 6, 0)) for name in ("a", "b")}
    save("gfx", files)
    url = "cdn/{stem}.basis?v={hash}"
    cli(f"build gfx -o old -f {format_name} --scale 2 --scale-filter nearest --max-size 70 --image-url {url}")
    cli(f"unpack old/{FORMATS[format_name][0].replace('.', '@2x.')} -o out")
    assert pictures("out") == {
        name: visible(picture.resize((76, 48), Image.Resampling.NEAREST)) for name, picture in files.items()
    }


def test_a_format_that_names_a_texture_is_read_from_the_page_beside_it(cli):
    pytest.importorskip("numpy")
    save("gfx", {"a.png": noise(5, 3)})
    cli("build gfx -o old -f godot -f libgdx --texture rgba8")
    for file in ("atlas.tres", "atlas.atlas"):
        assert "atlas.rgba8.ktx" in cli(f"unpack old/{file} -o {file}").out
        assert pictures(file) == {"a.png": visible(noise(5, 3))}
