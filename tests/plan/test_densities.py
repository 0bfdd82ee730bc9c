import random
from pathlib import Path

import pytest
from PIL import Image, ImageOps

from tests.readers.builders import RED, ase_layer, ase_tag, ase_tags, aseprite
from tests.support import Packed, noise, slow_after, snapshot, visible

BY_NAME = "--scale-filter nearest --scale 1 --scale 2"
MIRROR = '[[sequences]]\nmirror = { left = "right" }\n'


def at(scale):
    return Packed("out/atlas.json" if scale == 1 else f"out/atlas@{scale}x.json")


def resized(picture, ratio):
    size = [max(1, int(side * ratio + 0.5)) for side in picture.size]
    return picture.resize(size, Image.Resampling.NEAREST)


def marker(size, place):
    layer = Image.new("RGBA", size)
    layer.putpixel(place, RED)
    return layer


@pytest.mark.parametrize("seed", slow_after(4, range(12)))
def test_each_scale_takes_the_smallest_drawing_that_is_large_enough(cli, pack, seed):
    chance = random.Random(seed)
    scales = [1, *chance.sample([0.5, 1.5, 2, 3, 4], 2)]
    extra = chance.choice(["", "--rotate --flip", "--companion _n", "--pieces 4", "--align 4 --keep-layout"])
    flags = f"--source-scale name --scale-filter nearest {extra} --scale {' --scale '.join(map(str, scales))}"
    drawings, files = {}, {}
    for name in ("run_right1", "run_right2", "rock"):
        w, h = chance.randrange(2, 12, 2), chance.randrange(2, 12, 2)
        densities = sorted(chance.sample([1, 1.5, 2, 3], chance.randint(1, 3)))
        drawings[name] = {d: noise(int(w * d), int(h * d), name) for d in densities}
        files |= {f"{name}{'' if d == 1 else f'@{d}x'}.png": art for d, art in drawings[name].items()}
    pack(files, flags, MIRROR)
    for scale in scales:
        expected = {}
        for name, by_density in drawings.items():
            density = min([d for d in by_density if d >= scale], default=max(by_density))
            expected[f"{name}.png"] = resized(by_density[density], scale / density)
            if "right" in name:
                expected[f"{name}.png#left"] = resized(ImageOps.mirror(by_density[density]), scale / density)
        packed = at(scale)
        assert {name: visible(packed.picture(name)) for name in packed.frames} == {
            name: visible(picture) for name, picture in expected.items()
        }
        assert packed.played("Default", "run", "right") == ["run_right1.png", "run_right2.png"]
    cli(f"check art -o out --full {flags}")


def test_with_no_scale_each_file_is_a_frame_and_a_note_says_so(pack):
    packed = pack({"ball.png": noise(4, 4), "ball@2x.png": noise(8, 8)}, "--strict")
    assert list(packed.frames) == ["ball.png", "ball@2x.png"]
    assert (
        "ball@2x.png the frame ball.png at 2 times the size, add --scale 1 --scale 2"
        in packed.out + packed.err
    )
    packed = pack(flags=BY_NAME)
    assert "density" not in packed.out + packed.err


def test_art_with_no_density_in_its_name_builds_as_it_does_without_densities(pack):
    files = {
        **{f"0{n}_go_right.png": noise(5, 3, n) for n in range(3)},
        "01_go_right.points.png": marker((5, 3), (4, 1)),
        "01_go_right_n.png": noise(5, 3, "n"),
        "run_strip2.png": noise(6, 3),
        "tiles.png": noise(8, 4),
        "a.ase": aseprite((2, 2), [[ase_layer(), ase_tags(ase_tag("go", 0, 1))], []]),
    }
    rules = '[markers]\ntip = "#ff0000"\n[[files]]\nmatch = "tiles.png"\ngrid.cell = 4\ntileset = true\n'
    builds = []
    for flag in ("--source-scale 1", ""):
        pack(
            files,
            f"--strict --companion _n --scale 1 --scale 2 {flag}",
            rules + MIRROR,
        )
        builds.append({name: data for name, data in snapshot("out").items() if name != "atlas.lock"})
    assert builds[0] == builds[1]
    assert at(2).frames["01_go_right.png"]["points"] == {"tip": {"x": 8, "y": 2}}


def test_frames_of_one_animation_may_be_drawn_at_different_densities(pack):
    files = {"00_go.png": noise(4, 4), "01_go@2x.png": noise(8, 8), "02_go.png": noise(4, 4, 2)}
    packed = pack(files | {"02_go@2x.png": noise(8, 8, 2)}, f"{BY_NAME} --strict")
    assert packed.played("Default", "go", "Default") == ["00_go.png", "01_go.png", "02_go.png"]
    expected = [resized(noise(4, 4), 2), noise(8, 8), noise(8, 8, 2)]
    assert [at(2).picture(name) for name in packed.frames] == expected


def test_rules_count_in_pixels_of_scale_1_and_grids_and_markers_in_their_own(pack):
    sheet = noise(24, 12)
    rules = (
        '[markers]\ntip = "#ff0000"\n'
        '[[files]]\nmatch = "*"\ngrid.cell = 12\nanchor = [1, 2]\nnine_slice = [1, 1, 1, 1]\n'
    )
    files = {"go_right.png": sheet, "go_right.points.png": marker((24, 12), (19, 5))}
    pack(files, "--source-scale 3 --scale 1 --scale 3", rules + MIRROR)
    assert at(3).picture("go_right.png#1") == sheet.crop((12, 0, 24, 12))
    small, large, mirror = (
        at(scale).frames[f"go_right.png#1{side}"] for scale, side in ((1, ""), (3, ""), (3, "#left"))
    )
    assert (small["size"], small["anchor"]) == ({"w": 4, "h": 4}, {"x": 1, "y": 2})
    assert small["points"] == {"tip": {"x": 2.3333, "y": 1.6667}}
    assert (large["anchor"], large["points"]) == ({"x": 3, "y": 6}, {"tip": {"x": 7, "y": 5}})
    assert (set(large["nine_slice"].values()), mirror["points"]) == ({3}, {"tip": {"x": 5, "y": 5}})


def test_a_drawing_of_odd_size_keeps_its_pixels_and_its_marker(pack):
    files = {"a@2x.png": noise(7, 9), "a@2x.points.png": marker((7, 9), (3, 5))}
    assert pack(files, BY_NAME, '[markers]\nanchor = "#ff0000"').frames["a.png"]["size"] == {"w": 4, "h": 5}
    assert (at(2).picture("a.png"), at(2).frames["a.png"]["anchor"]) == (noise(7, 9), {"x": 3, "y": 5})


@pytest.mark.parametrize(
    "grids",
    [
        {"s.png": "cell = 4"},
        {"s@2x.png": "cell = 8"},
        {"s*": "cell = 4"},
        {"s.png": "cell = 4", "s@2x.png": "cell = 8"},
    ],
)
def test_a_grid_counts_in_the_smallest_drawing_that_its_rule_matches(pack, grids):
    files = {"s.png": noise(8, 4), "s@2x.png": noise(16, 8)}
    rules = "".join(f'[[files]]\nmatch = "{glob}"\ngrid.{grid}\n' for glob, grid in grids.items())
    packed = pack(
        files, f"{BY_NAME} --strict", rules + '[[files]]\nmatch = "s.png"\nregions.r = [1, 1, 2, 3]'
    )
    assert packed.picture("s.png#1") == files["s.png"].crop((4, 0, 8, 4))
    assert at(2).picture("s.png#1") == files["s@2x.png"].crop((8, 0, 16, 8))
    assert at(2).picture("s.png#r") == files["s@2x.png"].crop((2, 2, 6, 8))


@pytest.mark.parametrize("dense_name", ["a_strip2_n@2x.png", "a_strip2@2x_n.png"])
def test_each_drawing_has_its_own_companion(pack, dense_name):
    files = {"a_strip2.png": noise(6, 3), "a_strip2@2x.png": noise(12, 6)}
    files |= {"a_strip2_n.png": noise(6, 3, "n"), dense_name: noise(12, 6, "n")}
    packed = pack(files, f"{BY_NAME} --companion _n --strict")
    assert packed.played("Default", "a", "Default") == list(packed.frames)
    assert packed.picture("a_strip2.png#1", "_n") == noise(6, 3, "n").crop((3, 0, 6, 3))
    assert at(2).picture("a_strip2.png#1", "_n") == noise(12, 6, "n").crop((6, 0, 12, 6))


def test_an_edit_to_one_drawing_changes_only_its_scale(cli, pack):
    pack({"a.png": noise(4, 4), "a@2x.png": noise(8, 8)}, BY_NAME)
    before = snapshot("out")
    noise(8, 8, "new").save("art/a@2x.png")
    assert "a@2x.png" in "".join(cli(f"check art -o out {BY_NAME}", code=1))
    pack(flags=BY_NAME)
    assert {name for name, data in snapshot("out").items() if data != before[name]} == {
        "atlas.lock",
        "atlas@2x.png",
    }


@pytest.mark.parametrize(
    ("files", "rules", "message"),
    [
        ({"a@2x.png": noise(4, 4)}, "", "a.png: is 4x4, but a@2x.png is 4x4, which is 2x2 at this density"),
        ({"a@1x.png": noise(4, 4)}, "", "a@1x.png have the same density"),
        ({"a@2x.png": noise(8, 8), "a_n.png": noise(4, 4)}, "", "a@2x.png: lacks a companion like a_n.png"),
        ({"a@1.5x.png": noise(6, 6)}, "grid.cell = 1", "a@1.5x.png: the grid of its other drawing is not in"),
        ({"a@2x.png": noise(16, 8)}, "grid.cell = 2", "do not hold the same frames: they have 4 and 8"),
    ],
)
def test_drawings_that_do_not_fit_together_are_refused(refused, files, rules, message):
    rules = f'[[files]]\nmatch = "a.png"\n{rules}'
    assert message in refused({"a.png": noise(4, 4), **files}, f"{BY_NAME} --companion _n", rules)


def test_tags_in_only_a_smaller_drawing_are_not_lost_in_silence(refused):
    files = {
        "a.ase": aseprite((2, 2), [[ase_layer(), ase_tags(ase_tag("go", 0, 1))], []]),
        "a@2x.ase": aseprite((4, 4), [[ase_layer()], []]),
    }
    assert "a.ase: its tags would be lost" in refused(files, BY_NAME)


def test_a_config_may_spell_the_keyword_in_capitals(pack):
    assert list(pack({"a@2x.png": noise(4, 4)}, rules='source_scale = " Name "').frames) == ["a.png"]


def test_the_limits_count_the_size_at_each_scale(refused):
    assert "20000x20 at scale 1" in refused({"a.png": noise(2000, 2)}, "--source-scale 0.1")


def test_css_switches_by_density_only_with_a_source_scale(pack):
    pack({"a.png": noise(4, 4)}, "-f json -f css --scale 1 --scale 2")
    assert "resolution" not in Path("out/atlas.css").read_text()
    pack(flags="-f json -f css --scale 1 --scale 2 --source-scale 2")
    assert Path("out/atlas.css").read_text().startswith('@import url("atlas@2x.css") (min-resolution:')
