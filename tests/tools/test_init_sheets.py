"""The rules that `init` writes for a downloaded pack."""

import tomllib
from pathlib import Path

import pytest
from PIL import Image, ImageDraw, ImageOps

from tests.plan.sheet_art import described, scattered, sheet_of, trimmed_frames, walk, walker
from tests.support import Packed, noise, save, visible
from tests.tools.test_init import rules, uncomment_rules

D = "Default"


@pytest.fixture
def built(cli):
    def init_and_build(files):
        save("art", files)
        cli("init art -o out")
        cli("build --strict")
        return Packed("out/atlas.json")

    return init_and_build


def config():
    return Path("atlaspack.toml").read_text(encoding="utf-8")


def test_one_rule_serves_a_folder_of_strips(built):
    counts = {"Idle": 4, "Run": 8, "Jump": 2, "Death": 5}
    packed = built({f"knight/{name}.png": sheet_of(walk(count)) for name, count in counts.items()})
    assert rules() == [{"match": "knight/*", "grid": {"cell": 32}}]
    assert {key[1]: len(packed.played(*key)) for key in packed.sequences} == counts
    assert [key[1] for key, sequence in packed.sequences.items() if sequence["next"] is None] == ["Death"]


def test_a_doubtful_sheet_takes_the_cell_of_those_beside_it(built):
    still = sheet_of([walker(0)] * 4)
    packed = built({"a/run.png": sheet_of(walk()), "a/idle.png": still, "b/fence.png": still})
    assert len(packed.played("a", "idle", D)) == 4
    assert packed.played("b", "fence", D) == ["b/fence.png"]


def test_a_guess_is_a_comment_that_works(cli, built):
    assert list(built({"fence.png": sheet_of([walker(0)] * 4)}).frames) == ["fence.png"]
    uncomment_rules()
    cli("build")
    assert len(Packed("out/atlas.json").frames) == 4


def test_rows_are_orientations_if_they_mirror_each_other_and_else_animations(built):
    both_ways = sheet_of(walk(4) + list(map(ImageOps.mirror, walk(4))), 4)
    packed = built({"a/walk.png": both_ways, "b.png": sheet_of(walk(4) + walk(3, color="green"), 4)})
    assert {key: len(packed.played(*key)) for key in packed.sequences} == {
        ("a", "walk", "left"): 4,
        ("a", "walk", "right"): 4,
        ("b", "row1", D): 4,
        ("b", "row2", D): 3,
    }


def test_a_size_in_the_name_of_several_rows_gives_a_grid_or_a_tileset(built):
    packed = built({"Terrain (16x16).png": noise(64, 48), "Hero (32x32).png": sheet_of(walk(), 3)})
    assert [(rule["grid"]["cell"], "tileset" in rule) for rule in rules()] == [(32, False), (16, True)]
    assert len(packed.frames) == 12 + 6


def test_a_bordered_sheet_gets_its_grid_and_its_key(built):
    sheet = sheet_of(walk(), 6, 1, 1, ground="#306080", lines="white").convert("RGB")
    packed = built({"walk.bmp": sheet, "gem.png": walker(0)})
    assert [visible(packed.picture(name)) for name in packed.played(D, "walk", D)] == list(
        map(visible, walk())
    )


def test_three_frames_on_a_flat_colour_get_a_key_among_other_art(built):
    frames = {f"cat/run_{n}.png": sheet_of([walker(n)], ground="#306080") for n in range(3)}
    packed = built(frames | {f"dog/run_{n}.png": walker(n) for n in range(9)})
    assert visible(packed.picture("cat/run_1.png")) == visible(walker(1))


def wall():
    picture = Image.new("RGBA", (64, 64), "#605040")
    for row in range(8):
        for x in range(-8 * (row % 2), 64, 16):
            ImageDraw.Draw(picture).rectangle(
                (x, 8 * row, x + 14, 8 * row + 6), (200, 150 + x % 40, 90 + row)
            )
    return picture


def word():
    picture = Image.new("RGBA", (60, 12))
    ImageDraw.Draw(picture).text((0, 0), "GAME OVER")
    return picture.resize((240, 48), Image.Resampling.NEAREST)


def one_wider():
    frames = [frame.crop((4, 0, 23, 32)) for frame in walk()]
    frames[2] = frames[2].resize((31, 32))
    return scattered({(19 * n + 12 * (n > 2), 0): frame for n, frame in enumerate(frames)}, (126, 32))


@pytest.mark.parametrize("draw", [wall, word, one_wider, lambda: noise(128, 16), lambda: walker(0, (90, 30))])
def test_what_is_no_even_sheet_stays_whole(built, draw):
    assert list(built({"a.png": draw()}).frames) == ["a.png"]


def test_stripes_are_no_frames_and_two_sprites_are_not_one(built):
    stripes = sheet_of([Image.linear_gradient("L").rotate(90).resize((16, 32)).convert("RGBA")])
    stripes = sheet_of([sheet_of([stripes, ImageOps.mirror(stripes)])] * 4)
    stripes.putpixel((40, 9), (9, 9, 9, 255))
    packed = built({"a/bar.png": stripes, "b/flat.png": sheet_of(walk(5, (48, 24)), 4)})
    assert packed.played("a", "bar", D) == ["a/bar.png"]
    assert all(frame["size"] != {"w": 48, "h": 48} for frame in packed.frames.values())


def test_scattered_sprites_become_islands(built):
    corners = [(0, 3), (25, 0), (51, 6), (4, 30), (33, 27), (58, 35)]
    colors = ["red", "blue", "yellow", "green", "white", "purple"]
    places = {at: Image.new("RGBA", (14 + n, 19 - n), colors[n]) for n, at in enumerate(corners)}
    packed = built({"stuff.png": scattered(places, (80, 52))})
    assert rules() == [{"match": "stuff.png", "regions": "auto"}]
    assert [packed.picture(name) for name in packed.frames] == list(places.values())


@pytest.mark.parametrize(
    ("images", "written"),
    [({"a": "a.png"}, "a.json"), ({"a": "sheet.png"}, "*.json"), ({"a": "a.png", "b": "b.png"}, "*.json")],
)
def test_data_files_beside_sheets_give_one_rule(built, images, written):
    files = {"other.png": noise(4, 4), "other.json": '{"frames": 3}'}
    for stem, image in images.items():
        files[f"{stem}.png"], files[f"{stem}.json"] = described(trimmed_frames("run_1", "run_2"), image)
    packed = built(files)
    assert [rule["frames_from"] for rule in rules()] == [written]
    assert packed.played("a", "run", D) == ["a.png#run_1", "a.png#run_2"]


def test_an_anchor_is_suggested_where_the_canvases_of_a_character_differ(built):
    built(
        {"cat/idle.png": sheet_of(walk()), "cat/attack.png": sheet_of(walk(6, (48, 48))), "a.png": walker(0)}
    )
    assert '"cat" has frames of 32x32 and of 48x48' in config()
    uncomment_rules()
    assert tomllib.loads(config())["files"][-1] == {"match": "cat/*", "anchor": "bottom-center"}
