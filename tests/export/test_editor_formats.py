"""The formats of Unity, Defold and Unreal, and Aseprite's list: none of their importers runs in a test."""

import random
import shutil
import sys
from pathlib import Path

import pytest
from PIL import Image, ImageOps

from tests.engines.manual import follow
from tests.export import editor_readers as readers
from tests.export.art import ANCHORS, ANIMATIONS, around, assets, draw_art
from tests.support import noise, save, slow_after, visible

READERS = {"unity": readers.unity, "defold": readers.defold, "unreal": readers.unreal}
AWKWARD = ':#%23;"\\?日本 '
OUT = Path("out")


def assert_at_their_anchors(format_name, frames, sources, anchors, prefix=""):
    def spelled(name):
        return (prefix + name).translate(str.maketrans("/\\", "--") if format_name == "unity" else {})

    assert frames.keys() == set(map(spelled, sources))
    for name, source in sources.items():
        frame, anchor = frames[spelled(name)], anchors.get(name, (source.width / 2, source.height / 2))
        assert around(frame.picture, frame.anchor) == around(source, anchor), name
        assert format_name == "unity" or frame.picture.size == source.size


@pytest.mark.parametrize(
    ("format_name", "heading", "folder", "more"),
    [
        ("unity", "With the TexturePacker Importer", "Assets/Sprites", []),
        ("unreal", "Unreal Engine", "Content/Sprites", []),
        ("defold", "Defold", "assets", ["--size", 64, "--max-size", 64]),
    ],
)
def test_the_manual_s_command_gives_every_frame_at_its_anchor(tmp_path, format_name, heading, folder, more):
    sources = draw_art(tmp_path, turned=format_name == "defold")
    follow(heading, tmp_path, "--prefix", AWKWARD, "--image-dir", f"{folder}/the pages", *more)
    assert len(list((tmp_path / folder / "the pages").iterdir())) > 1
    assert_at_their_anchors(format_name, READERS[format_name](tmp_path / folder), sources, ANCHORS, AWKWARD)


def some_art(chance):
    """Files, rules, every frame's picture and anchor, and each animation's steps."""
    files, rules, sources, anchors, animations = {}, "", {}, {}, {}
    for animation in ("go", "hit", "idle"):
        rules += f'[[sequences]]\nanimation = "{animation}"\nmirror = {{ W = "E" }}\n'
        durations, spots, is_anchored = [], [], chance.random() < 0.7
        for n in range(chance.randint(1, 4)):
            name, margins = f"a/{animation}_e{n}.png", [chance.choice([0, 0, 1, 4]) for _ in range(4)]
            size = chance.choice([(3, 22), (21, 2), (7, 7), (1, 1), (chance.randint(1, 20), 9)])
            picture = noise(*size, chance.randint(0, 1), margins) if chance.random() < 0.9 else None
            files[name] = sources[name] = picture or Image.new("RGBA", size)
            sources[f"{name}#W"] = ImageOps.mirror(sources[name])
            durations.append(chance.choice([20, 50, 100, 250, 1000]))
            spots.append([chance.randint(-10, 60) / 2, chance.randint(-10, 60) / 2])
            if is_anchored:
                anchors[name], anchors[f"{name}#W"] = spots[n], (files[name].width - spots[n][0], spots[n][1])
        rules += f"duration = {durations}\n" + f"anchor = {spots}\n" * is_anchored
        for way, part in ("E", ""), ("W", "#W"):
            animations[f"a/{animation}/{way}"] = [
                (f"a/{animation}_e{n}.png{part}", ms) for n, ms in enumerate(durations)
            ]
    for still in ("big", "huge"):  # no page of 64 px holds both
        files[f"{still}.png"] = sources[f"{still}.png"] = noise(40, 50, still)
        animations[still] = [(f"{still}.png", 100)]
    save("art", {**files, "atlaspack.toml": rules})
    return sources, anchors, animations


@pytest.mark.parametrize("seed", slow_after(1, [1, 0, *range(2, 8)]))
@pytest.mark.parametrize("format_name", [*READERS, "aseprite-array"])
def test_any_art_under_any_settings(cli, format_name, seed):
    chance = random.Random(f"{format_name} {seed}")
    sources, anchors, animations = some_art(chance)
    options = ["--no-trim", "--no-dedupe", "--extrude 1", "--padding 0", "--border 2", "--trim-margin 1"]
    options += ["--alpha bleed", "--align 4", "--keep-layout", "--image-dir out/pages"]
    flags = chance.sample(options, chance.randint(0, 3))
    if format_name != "aseprite-array" and seed % 2:
        flags.append("--size 64")
    is_rotated = format_name == "defold" and seed % 4 < 3
    command = f"art -o out -f {format_name} {' '.join(flags)} {'--rotate' * is_rotated}"
    cli(f"build {command}")
    cli(f"check {command} --full")
    if format_name == "aseprite-array":
        tags = readers.aseprite_array(OUT)
        assert {key: [(visible(frame.picture), ms) for frame, ms in tags[key]] for key in tags} == {
            key: [(visible(sources[name]), ms) for name, ms in steps] for key, steps in animations.items()
        }
        return
    assert_at_their_anchors(format_name, READERS[format_name](OUT), sources, anchors)
    if format_name == "defold":
        assert readers.defold_animations(OUT) == {key: (steps, True) for key, steps in animations.items()}


@pytest.mark.parametrize("format_name", READERS)
def test_anchors_follow_the_scale(cli, format_name):
    picture = noise(5, 3, margins=(2, 1, 4, 6))
    save("art", {"a.png": picture})
    cli(f"build art -o out -f {format_name} --anchor 3,9 --scale 2 --scale-filter nearest")
    frames = readers.defold(OUT, "atlas@2x") if format_name == "defold" else READERS[format_name](OUT)
    doubled = picture.resize((22, 20), Image.Resampling.NEAREST)
    assert_at_their_anchors(format_name, frames, {"a.png": doubled}, {"a.png": (6, 18)})


@pytest.mark.parametrize("seed", slow_after(1, range(2)))
@pytest.mark.parametrize(("format_name", "file"), [("unity", "atlas.tpsheet"), ("defold", "atlas.tpinfo")])
def test_unpacking_and_building_again_gives_the_same_sprites(cli, format_name, file, seed):
    sources, anchors, animations = some_art(random.Random(seed))
    flags = f"-f {format_name} --size 64" + " --rotate" * (format_name == "defold")
    cli(f"build art -o old {flags}")
    assert Path("old/atlas-1.png").exists()
    cli(f"unpack old/{file} -o unpacked")
    cli(f"build unpacked -o out {flags}")
    assert_at_their_anchors(format_name, READERS[format_name](OUT), sources, anchors)
    if format_name == "defold":
        assert readers.defold_animations(OUT) == {key: (steps, True) for key, steps in animations.items()}


def test_unity_gets_borders_and_normal_maps_only_where_there_are_some(cli):
    save("art", {"panel.png": noise(14, 18, margins=(2, 0, 0, 2))})
    cli("build art -o out -f unity")
    settings, _ = readers.unity_sheet(OUT / "atlas.tpsheet")
    assert (settings["borders"], "normalmap" in settings) == ("disabled", False)

    rules = '[[files]]\nmatch = "*"\nnine_slice = [2, 4, 6, 8]'
    save("art", {"panel_n.png": noise(16, 20), "atlaspack.toml": rules})
    assert "nine-slices" not in cli("build art -o out -f unity --companion _n").out
    settings, sprites = readers.unity_sheet(OUT / "atlas.tpsheet")
    assert (settings["borders"], settings["normalmap"]) == ("enabled", "atlas_n.png")
    assert sprites["panel.png"][2:] == [16, 20, 0.5, 0.5, 2, 6, 4, 8]  # left, right, top, bottom


@pytest.mark.parametrize(
    ("flags", "label"),
    [
        ("", "ClearTransparentPixels"),
        ("-f json", "ReduceBorderArtifacts"),
        ("--alpha bleed", "ReduceBorderArtifacts"),
        ("--alpha keep", "KeepTransparentPixels"),
        ("--alpha premultiply --allow premultiplied", "PremultiplyAlpha"),
    ],
)
def test_unity_is_told_what_lies_under_zero_alpha(cli, flags, label):
    save("art", {"a.png": noise(4, 4)})
    cli(f"build art -o out -f unity {flags}")
    assert readers.unity_sheet(OUT / "atlas.tpsheet")[0]["alphahandling"] == label


def test_unity_gets_pages_that_it_will_not_shrink_unless_a_size_is_given(cli):
    save("art", {f"{color}.png": Image.new("RGBA", (1100, 1100), color) for color in ("red", "blue")})
    assert "shrink" not in cli("build art -o out -f unity --effort fast").out
    assert [Image.open(page).width for page in OUT.glob("*.png")] == [1100, 1100]
    assert "Unity will shrink atlas.png" in cli("build art -o out -f unity --effort fast --max-size 4096").out


def test_defold_plays_the_animations_with_their_durations_and_draws_rotated_frames(cli):
    sources = draw_art(Path(), turned=True)
    cli("build gfx -o out -f defold --rotate --size 64x32 --max-size 64x32")
    frames, animations = readers.defold(OUT), readers.defold_animations(OUT)
    assert frames["pole.png"].turned
    assert_at_their_anchors("defold", frames, sources, ANCHORS)
    assert {key: animations[key] for key in ANIMATIONS} == ANIMATIONS


@pytest.mark.parametrize(
    ("timing", "fps", "images"),
    [
        ("fps = 12", 12, 2),
        ("ticks = [4, 6]", 30, 5),
        ("fps = 7.5", 15, 4),
        ("duration = 4", 250, 2),
        ("duration = [33, 67]", 30, 3),  # no rate is exact
    ],
)
def test_defold_takes_the_lowest_frame_rate_that_gives_the_durations(cli, timing, fps, images):
    save(
        "art", {"go1.png": noise(2, 2), "go2.png": noise(3, 3), "atlaspack.toml": f"[[sequences]]\n{timing}"}
    )
    cli("build art -o out -f defold")
    (animation,) = readers.protobuf_text(OUT / "atlas.tpatlas")["animations"]
    assert (animation["fps"], len(animation["images"])) == ([fps], images)


def test_a_defold_still_that_is_named_like_its_frame_is_not_listed_twice(cli):
    save("art", {"ui/ok.png": noise(2, 2)})
    cli("build art -o out -f defold --strip-extension")
    assert (list(readers.defold(OUT)), readers.defold_animations(OUT)) == (["ui/ok"], {})


def test_the_defold_atlas_names_its_other_file_from_the_root_of_the_project(cli):
    def named(folder):
        return readers.protobuf_text(Path(folder, "atlas.tpatlas"))["file"]

    save("art", {"a.png": noise(2, 2)})
    assert "there is no game.project" in cli("build art -o game/main/gfx -f defold").out
    assert named("game/main/gfx") == ["/atlas.tpinfo"]

    save("game", {"game.project": ""})
    cli("check art -o game/main/gfx -f defold", code=1)
    assert "game.project" not in cli("build art -o game/main/gfx -f defold").out
    assert named("game/main/gfx") == ["/main/gfx/atlas.tpinfo"]

    shutil.move("game", "moved")
    cli("check art -o moved/main/gfx -f defold --full")
    assert "game.project" not in cli("build art -o moved -f defold").out
    assert named("moved") == ["/atlas.tpinfo"]


def test_defold_gets_pages_that_it_will_not_resample(cli):
    save("art", {"a.png": noise(30, 9)})
    assert "power_of_two is on" in cli("build art -o out -f defold").out
    assert Image.open("out/atlas.png").size == (32, 16)
    assert "power_of_two" not in cli("build art -o out -f defold --power-of-two").out


def test_defold_gets_pages_of_one_size(cli):
    save("art", files := {"a.png": noise(60, 30), "b.png": noise(20, 60)})
    cli("build art -o out -f defold --max-size 64")
    assert [Image.open(page).size for page in OUT.glob("*.png")] == [(64, 64)] * 2
    assert_at_their_anchors("defold", readers.defold(OUT), files, {})
    cli("check art -o out -f defold --max-size 64 --full")


def test_defold_s_error_for_a_tileset_of_another_size_gives_a_flag_that_works(cli, refused):
    files = {"a.png": noise(60, 60), "b.png": noise(16, 8)}
    rules = '[[files]]\nmatch = "b.png"\ngrid = { cell = 8 }\ntileset = true'
    assert "add --size 64x64" in refused(files, "-f defold", rules)
    cli("build art -o out -f defold --size 64x64")


case_sensitive = pytest.mark.skipif(sys.platform != "linux", reason="these file names need Linux")


@pytest.mark.parametrize(
    ("flags", "names", "rules", "said"),
    [
        ("-f unity", ["a/b.png", "a-b.png"], "", "a/b.png and a-b.png have the same name"),
        ("-f unity --image-dir pages", ["a.png"], "", "change --image-dir"),
        ("-f unity --rotate", ["a.png"], "", "cannot express rotated frames"),
        ("-f unreal --rotate", ["a.png"], "", "cannot express rotated frames"),
        ("-f aseprite-array --rotate", ["a.png"], "", "cannot express rotated frames"),
        ("-f defold --strip-extension", ["run.png", "run1.png"], "", "cannot have the same name"),
        ("-f defold=a.tpatlas", ["a.png"], "", "the name of the .tpinfo"),
        ("-f defold", ["a.png"], "power_of_two = false", "needs pages whose sides are powers of two"),
        ("-f defold --size 48", ["a.png"], "", "needs pages whose sides are powers of two"),
        ("-f defold --multiple-of 3", ["a.png"], "", "needs pages whose sides are powers of two"),
        ("-f defold", ["a1.png", "a2.png"], "[[sequences]]\nduration = [10, 1e9]", "shorten"),
        pytest.param("-f unity", ["a\nb.png"], "", "line break", marks=case_sensitive),
        pytest.param("-f unreal", ["Ok.png", "ok.png"], "", "ignores letter case", marks=case_sensitive),
    ],
)
def test_what_the_importer_would_get_wrong_is_refused(refused, flags, names, rules, said):
    assert said in refused({name: noise(4, 4, name) for name in names}, flags, rules)


@pytest.mark.parametrize("format_name", ["unity", "unreal"])
def test_the_file_of_a_page_that_is_gone_is_removed(cli, format_name):
    save("art", {"a.png": noise(30, 30), "b.png": noise(30, 30, 1)})
    cli(f"build art -o assets -f {format_name} --max-size 40")
    assert len(assets(Path(), "atlas-1.*")) == 2
    cli(f"build art -o assets -f {format_name}")
    assert not assets(Path(), "atlas-1.*")
