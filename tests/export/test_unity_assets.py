"""The unity-assets format. Unity does not run here, so a reader follows the files instead."""

import random
import re
import shutil
from pathlib import Path

import pytest
import yaml

from tests.engines.manual import follow
from tests.export.art import ANCHORS, ANIMATIONS, ODD_KEY, around, draw_art, run_in
from tests.export.unity_project import UnityProject, children_at, meta_of, objects_in
from tests.pack.test_properties import as_flags, some_art, some_settings
from tests.store.files import backups
from tests.support import ROOT, noise, save, slow_after, snapshot

BUILD = "build art -o out -f unity-assets"
CHECK = BUILD.replace("build", "check")
META = Path("out/atlas.png.meta")
HERO = {f"hero/{name}.png": noise(8, 8, name) for name in ("idle1", "idle2", "hit1", "hit2", "hit3")}
RULES = """
[[sequences]]
anchor = [4, 8]

[[sequences]]
animation = "hit"
boxes.sword = [[], [6, 2, 10, 4], []]
points."left: hand" = [[1, 2], [3, 4], []]
events = { no = [0], "it's é" = [1] }
next = "idle"
"""


@pytest.fixture
def hero(cli):
    save("art", HERO | {"atlaspack.toml": RULES})
    save(".", {"ProjectSettings/ProjectVersion.txt": ""})
    cli(BUILD)


def sprite_name(frame):
    return frame.translate(str.maketrans("/\\", "--"))


def assert_at_their_anchors(project, sources, anchors, prefix=""):
    assert project.frames.keys() == {sprite_name(prefix + name) for name in sources}
    for name, source in sources.items():
        frame, anchor = project.frames[sprite_name(prefix + name)], (source.width / 2, source.height / 2)
        assert around(frame.picture, frame.anchor) == around(source, anchors.get(name, anchor)), name


def test_the_manual_s_command_gives_every_frame_and_animation(tmp_path):
    sources, prefix = draw_art(tmp_path), ":#%;\"\\?日本😀 '"
    flags = "--image-dir", "Assets/the pages", "--image-url", "cdn/{file}", "--prefix", prefix
    follow("Unity", tmp_path, *flags)
    project, out = UnityProject(tmp_path / "Assets"), tmp_path / "Assets/Sprites"
    assert len({guid for guid, _ in project.references.values()}) > 1
    assert_at_their_anchors(project, sources, ANCHORS, prefix)
    for key, (steps, loops) in ANIMATIONS.items():
        name, _, state = key.partition("/")
        states = project.states(out / f"atlas.{name}.prefab")
        clip, _ = next(iter(states.values())) if key == ODD_KEY else states[state.replace("/", "-")]
        assert project.steps(clip) == [(sprite_name(prefix + frame), ms) for frame, ms in steps]
        assert clip["m_AnimationClipSettings"]["m_LoopTime"] == loops
    sheets = (meta_of(page)["TextureImporter"]["spriteSheet"] for page in tmp_path.glob("Assets/*/*.png"))
    (panel,) = (sprite for sheet in sheets for sprite in sheet["sprites"] if "panel" in sprite["name"])
    assert panel["border"] == {"x": 2, "y": 8, "z": 6, "w": 4}  # left, bottom, right, top


def test_the_prefab_has_the_boxes_points_events_and_next_of_each_frame(hero):
    prefab = "out/atlas.hero.prefab"
    states = UnityProject("out").states(prefab)
    assert [(name, following) for name, (_, following) in states.items()] == [("idle", []), ("hit", ["idle"])]
    hit, hand = states["hit"][0], "Points/left: hand"
    assert [children_at(prefab, hit, time) for time in (0.05, 0.15, 0.25)] == [
        {hand: [-0.03, 0.06]},
        {hand: [-0.01, 0.04], "Boxes/sword": [0.07, 0.04, 0.1, 0.04]},
        {},
    ]
    assert children_at(prefab, states["idle"][0], 0) == {}
    assert [(event["time"], event["data"]) for event in hit["m_Events"]] == [(0, "no"), (0.1, "it's é")]


def save_as_unity():
    """As if Unity had imported the page first, and the user had changed its settings."""
    meta = meta_of("out/atlas.png")
    importer, sheet = meta["TextureImporter"], meta["TextureImporter"]["spriteSheet"]
    meta["guid"], importer["internalIDToNameTable"] = "ab" * 16, []
    importer |= {"spritePixelsToUnits": 10, "userData": '{"it\'s": 1}', "swizzle": 50462976}
    for number, sprite in enumerate(sheet["sprites"], 1):
        sheet["nameFileIdTable"][sprite["name"]] = sprite["internalID"] = -number
        sprite["pivot"]["x"] += 1e-8
        sprite["physicsShape"] = [[{"x": 1, "y": number}, {"x": 2, "y": 0}]]
    META.write_text(yaml.safe_dump(meta), "utf-8-sig", newline="\r\n")
    return meta


def test_a_build_keeps_unity_s_guid_ids_and_settings(cli, hero):
    before, saved = save_as_unity(), META.read_bytes()
    references = UnityProject("out").references
    cli(BUILD)
    assert META.read_bytes() == saved
    save("art", {"hero/hit0.png": noise(3000, 2), "atlaspack.toml": RULES.replace("= [[", "= [[], [")})
    cli(BUILD)
    project, after = UnityProject("out"), meta_of("out/atlas.png")["TextureImporter"]
    assert references.items() < project.references.items()
    assert after["platformSettings"][0]["maxTextureSize"] == 4096
    for key in "spritePixelsToUnits", "userData", "swizzle":
        assert after[key] == before["TextureImporter"][key]
    assert all(
        sprite in after["spriteSheet"]["sprites"]
        for sprite in before["TextureImporter"]["spriteSheet"]["sprites"]
    )
    hit, _ = project.states("out/atlas.hero.prefab")["hit"]
    assert [name for name, _ in project.steps(hit)] == [f"hero-hit{n}.png" for n in range(4)]
    assert children_at("out/atlas.hero.prefab", hit, 0.25)["Boxes/sword"] == [0.7, 0.4, 1, 0.4]
    assert not backups()


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("filterMode: 1", "filterMode: 0\n    newerField: 1", 0),
        ("alignment: 9", "alignment: 9\n      border: {x: 1, y: 1, z: 1, w: 1}", 0),
        ("width: 8", "width: 7", 1),
        ("spriteMode: 2", "spriteMode: 1", 1),
        ("name: hero-hit1.png", "name: renamed", 1),
    ],
)
def test_check_compares_only_our_own_fields(cli, hero, old, new, code):
    references = UnityProject("out").references
    META.write_text(META.read_text().replace(old, new, 1))
    cli(CHECK, code=code)
    cli(BUILD)
    assert (new in META.read_text()) == (code == 0)
    assert UnityProject("out").references == references


def test_a_sprite_that_has_the_id_of_another_gets_a_new_one(cli, hero):
    references = UnityProject("out").references
    META.write_text(META.read_text().replace("hero-idle2.png", "other.png"))  # renamed in the Sprite Editor
    save("art", {"other.png": noise(3, 3)})
    cli(BUILD)
    assert UnityProject("out").references["other.png"] == references["hero-idle2.png"]
    cli(f"{CHECK} --full")


@pytest.mark.parametrize("text", ["guid: 1", "[", "guid: " + "a" * 32 + "\nTextureImporter: 3"])
def test_a_damaged_meta_is_not_replaced(hero, refused, text):
    META.write_text(text)
    assert "atlas.png.meta: is damaged" in refused(flags="-f unity-assets")


def test_no_work_is_lost_when_assets_are_replaced_or_no_longer_made(cli, hero):
    clip = Path("out/atlas.hero-hit.anim")
    clip.write_text(clip.read_text() + "  m_Mine: 1\n")
    assert "may have been edited in Unity" in cli(BUILD).out
    assert "m_Mine" in Path(f"{clip}.bak").read_text()
    cli("build art -o out -f json")
    assert {*snapshot("out")} == {f"atlas.{end}" for end in ("png", "png.meta", "json", "lock")} | {
        f"{clip.name}.bak"
    }


def three_pages(cli, flags=""):
    """Each has a large frame and room to spare."""
    save("art", {f"{name}.png": noise(40, 40, name) for name in "abc"})
    cli(f"{BUILD} --max-size 64 {flags}")
    return UnityProject("out").references


def test_resized_frames_keep_their_pages(cli):
    before = three_pages(cli)
    for sides in (40, 40, 9), (8, 30, 10):
        save("art", {f"{name}.png": noise(side, side, name) for name, side in zip("abc", sides, strict=True)})
        cli(f"{BUILD} --max-size 64 --strict")
        assert UnityProject("out").references == before


def test_a_frame_that_cannot_keep_its_page_is_named(cli):
    three_pages(cli)
    save("art", {"d.png": noise(9, 9)})
    cli(f"{BUILD} --max-size 64")
    META.write_text(META.read_text().replace("filterMode: 1", "filterMode: 0"))
    save("art", {"d.png": noise(50, 50)})
    cli(f"{BUILD} --max-size 64 --strict", code=2)
    assert "d.png moved to another page" in cli(f"{BUILD} --max-size 64").err
    assert meta_of("out/atlas-3.png")["TextureImporter"]["textureSettings"]["filterMode"] == 0
    cli(f"{CHECK} --max-size 64 --strict")


def test_scales_companions_and_each(cli):
    save(".", {"ProjectSettings/ProjectVersion.txt": ""})
    for folder in "one", "two":
        save(f"art/{folder}", HERO | {"hero/hit1_n.png": noise(8, 8), "atlaspack.toml": RULES})
    cli(f"{BUILD} --each --scale 1 --scale 2 --companion _n")
    guids = [meta_of(meta.with_suffix(""))["guid"] for meta in Path("out").glob("*.meta")]
    assert len(set(guids)) == len(guids) == 2 * 2 * 6
    for stem, unit in ("one", 100), ("two@2x", 200):
        importer, normals = meta_of(f"out/{stem}.png")["TextureImporter"], meta_of(f"out/{stem}_n.png")
        (secondary,) = importer["spriteSheet"]["secondaryTextures"]
        assert (secondary["name"], secondary["texture"]["guid"]) == ("_NormalMap", normals["guid"])
        assert (importer["spritePixelsToUnits"], normals["TextureImporter"]["textureType"]) == (unit, 1)
        (clip,) = objects_in(f"out/{stem}.hero-hit.anim").values()
        assert children_at(f"out/{stem}.hero.prefab", clip, 0.15)["Boxes/sword"] == [0.07, 0.04, 0.1, 0.04]


@pytest.mark.parametrize(
    ("files", "flags", "said"),
    [
        (HERO, "--rotate", "cannot express rotated frames"),
        (HERO, "--flip", "cannot express flips"),
        ({"a/b.png": noise(3, 3), "a-b.png": noise(4, 4)}, "", "would both be called 'a-b.png'"),
    ],
)
def test_what_unity_cannot_hold_is_refused(refused, files, flags, said):
    assert said in refused(files, f"-f unity-assets {flags}")


@pytest.mark.parametrize("seed", slow_after(1, range(10)))
def test_any_edit_keeps_each_reference_or_says_so(cli, seed):
    chance = random.Random(seed)
    refused = "rotate", "flip", "pieces", "alpha", "image-format", "keep-layout"
    settings = {key: value for key, value in some_settings(chance).items() if key not in refused}
    files, before = some_art(chance), {}
    for _ in range(3):
        save("art", files)
        said = cli(f"{BUILD} {as_flags(settings | {'max-size': 80})}").err
        project = UnityProject("out")
        assert_at_their_anchors(project, files, {})
        assert (before.items() <= project.references.items()) == ("moved to another page" not in said)
        before = project.references
        for name in [*chance.sample(sorted(files), 4), f"new{len(files)}.png"]:
            files[name] = noise(chance.randint(1, 30), chance.randint(1, 30), name)


@pytest.mark.slow
def test_the_sample_s_script_names_a_prefab_and_states_that_exist(tmp_path):
    for name in "dev", "unity":
        shutil.copytree(ROOT / "samples" / name, tmp_path / name)
    run_in(tmp_path / "unity", "build", "--strict")
    assets = tmp_path / "unity/Assets"
    script = (assets / "Knight.cs").read_text("utf-8")
    (prefab,) = re.findall(r'Load<GameObject>\("(.*)"\)', script)
    states = UnityProject(assets).states(assets / "Resources" / f"{prefab}.prefab")
    assert [states[name][1] for name in re.findall(r'Play\("(.*)"\)', script)] == [[], ["idle-E"]]
