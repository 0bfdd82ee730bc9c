"""`diff`, in a real git repository."""

import json
import os
import random
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from PIL import Image

from tests.cli.test_recipes import ENV
from tests.store.repository import commit, git, needs_git, start
from tests.support import ROOT, noise, save, slow_after, snapshot, visible

pytestmark = needs_git
CONFIG = 'source = "art"\nout = "data"\n'
WALK = {f"art/hero/walk_{n}.png": noise(9, 9, n, margins=(2, 2, 2, 2)) for n in (1, 2, 3)}
ART = WALK | {"art/bat/fly_1.png": noise(6, 6), "art/bat/fly_2.png": noise(6, 6, 2)}
SETTINGS = [
    'formats = ["json"]\nmax_size = 48',
    'formats = ["xml"]\nrotate = true\nflip = true\npieces = 4\nimage_dir = "gfx"',
    'formats = ["json"]\nimage_format = "webp"\nquality = 50\nmax_size = 64',
    'formats = ["pixi"]\neach = true',
    'formats = ["json"]\ncolors = 16\ndither = true\nflip = true\npieces = 4\nrotate = true',
    'formats = ["phaser"]\nkeep_layout = true\nimage_url = "https://cdn.example/{file}"\nimage_dir = "gfx"',
    'formats = ["godot"]\nimage_dir = "gfx"\nscales = [1, 2]',
    'formats = ["json"]\ncompanions = "_n"\nalpha = "premultiply"\ntextures = "rgba8"',
]
RULES = {
    "retimed": "duration = 70",
    "anchors": "anchor = [3, 4]",
    "points": "points.tip = [1, 2]",
    "boxes": "boxes.hit = [1, 1, 2, 2]",
    "events": "events.step = [0]",
    "next": 'play = "once"',
    "data": "data.damage = 5",
}
FIGURES = ("pixels", "memory", "bytes")


def committed(cli, files=ART, settings=""):
    save(".", {"atlaspack.toml": CONFIG + settings, **files})
    start()
    cli("build")
    commit()


def rebuilt(cli, files=(), flags=""):
    save(".", dict(files))
    cli(f"build {flags}")
    return diff(cli, flags)


def diff(cli, flags=""):
    """With its sums checked."""
    found = json.loads(cli(f"diff --json {flags}").out)
    for figure in FIGURES:
        assert found[figure] == sum(atlas[figure] for atlas in found["atlases"])
        for atlas in found["atlases"]:
            before, after = ((atlas[side] or {}).get(figure, 0) for side in ("before", "after"))
            assert sum(one[figure] for one in atlas["sets"]) == atlas[figure] == after - before
    return found


def changes(found):
    """By the folder and the animation, with or without --each."""
    return {
        (one["set"] if atlas["name"] == "atlas" else atlas["name"], one["animation"]): one["changes"]
        for atlas in found["atlases"]
        for one in atlas["animations"]
    }


def with_a_dot(picture, at=(5, 5)):
    dotted = picture.convert("RGBA")
    dotted.putpixel(at, (255 - dotted.getpixel(at)[0], 0, 0, 255))
    return dotted


@pytest.mark.parametrize("seed", slow_after(1, range(2 * len(SETTINGS))))
def test_it_names_exactly_what_random_edits_changed(cli, seed):
    chance, settings = random.Random(seed), SETTINGS[seed % len(SETTINGS)]
    body = noise(8, 8, opaque=False)  # for the pieces to share

    def frames(folder, animation):
        made = {}
        for n in range(1, chance.randint(3, 5)):
            picture = noise(chance.randint(8, 14), 8, chance.random(), margins=(1, 1, 1, 12))
            picture.paste(body, (1, 12))
            made[f"art/{folder}/{animation}_{n}.png"] = picture
        return made

    keys = [(folder, animation) for folder in ("bat", "hero", "ogre") for animation in ("fly", "idle", "run")]
    art = {key: frames(*key) for key in keys}
    is_lossy = "quality" in settings or "colors" in settings
    ignored = {".gitignore": "*.lock"} if not is_lossy and chance.random() < 0.4 else {}
    files = {name: picture for own in art.values() for name, picture in own.items()}
    committed(cli, files | ignored | {"project.godot": ""}, settings)
    before = json.loads(cli("check --json").out)

    wanted, rules = {}, dict.fromkeys((folder for folder, _ in keys), "")
    for folder, animation in chance.sample(keys, 5):
        own, words = art[folder, animation], chance.sample([*RULES, *["repainted"] * 4], chance.randint(0, 3))
        if not words:
            words = ["removed"]
            for name in own:
                Path(name).unlink()
        if "repainted" in words:
            name = chance.choice(list(own))
            is_map = "companions" in settings and chance.random() < 0.5
            save(".", {name.replace(".png", "_n.png") if is_map else name: with_a_dot(own[name])})
        lines = "".join(f"{RULES[word]}\n" for word in words if word in RULES)
        rules[folder] += lines and f'[[sequences]]\nanimation = "{animation}"\n{lines}'
        wanted[folder, animation] = set(words)
    wanted[key := (chance.choice(["bat", "newt"]), "jump")] = {"added"}
    save(".", frames(*key) | {f"art/{folder}/atlaspack.toml": text for folder, text in rules.items()})
    after = json.loads(cli(f"build --json {chance.choice(['', '--force'])}").out)

    untouched, found = snapshot("."), diff(cli)
    assert {key: set(words) for key, words in changes(found).items()} == wanted
    assert found["memory"] == after["memory"] - before["memory"]
    assert "textures" in settings or found["bytes"] == after["bytes"] - before["bytes"]
    assert snapshot(".") == untouched


@pytest.mark.parametrize(
    "flags",
    slow_after(
        1,
        [
            "--rotate --flip --pieces 4 --padding 5 --max-size 32",
            "--no-trim --alpha bleed --image-format webp --image-dir gfx",
            "--scale 2 --scale 1 -f xml --companion _n",
            "--trim-margin 1 --extrude 2 --strip-extension --no-dedupe",
        ],
    ),
)
def test_another_way_to_store_the_frames_changes_no_animation(cli, flags):
    committed(cli)
    assert cli("diff").out == "No atlas has changed since HEAD.\n" and not diff(cli)["changed"]
    found = rebuilt(cli, flags=flags)
    assert found["changed"] and not changes(found) and found["atlases"][0]["settings"]
    assert {one["set"] for one in found["atlases"][0]["sets"]} == {"bat", "hero"}


def test_the_terminal_tells_the_frames_the_times_and_the_costliest_set(cli):
    committed(cli, ART | {"art/rock.png": noise(5, 5)})
    save(".", {"art/hero/walk_2.png": with_a_dot(WALK["art/hero/walk_2.png"])})
    assert "have changed since the last build" in cli("diff").out
    rule = '[[sequences]]\nanimation = "fly"\nduration = 50'
    found = rebuilt(cli, {"art/ogre/idle.png": noise(40, 40), "art/bat/atlaspack.toml": rule})
    assert [one["repainted"] for one in found["atlases"][0]["animations"]] == [[], [1], []]
    lines = [" ".join(line.split()) for line in cli("diff").out.splitlines() if line]
    assert lines[1:4] == [
        "bat/fly retimed (200 to 100 ms)",
        "hero/walk repainted (frame 2)",
        "ogre/idle added (1 frame)",
    ]
    assert [" ".join(line.split()[:2]) for line in lines[5:]] == ["ogre +1,600", "hero 0", "Total +1,600"]


def test_a_new_frame_is_a_repaint_and_a_new_order_is_a_retiming(cli):
    rule = '[[sequences]]\nset = "*"\nanchor = [1, 1]\nevents.step = [0]\n'
    committed(cli, settings=rule)
    config = f'{CONFIG}{rule}[[sequences]]\nset = "bat"\nreverse = true\nevents.step = [1]'
    found = rebuilt(cli, {"art/hero/walk_4.png": noise(3, 3), "atlaspack.toml": config})
    assert changes(found) == {("bat", "fly"): ["retimed"], ("hero", "walk"): ["repainted"]}
    assert "repainted (3 to 4 frames)" in cli("diff").out


FORMATS = "json-hash template=love.lua.j2 libgdx css aseprite defold sparrow cocos unity unreal json-array"


@pytest.mark.parametrize("name", slow_after(2, [*FORMATS.split(), "sdl", "godot-scene", "unity-assets"]))
def test_every_format_tells_of_new_pixels(cli, name):
    shutil.copy(ROOT / "samples/templates/love.lua.j2", ".")
    trim = "false" if name == "sdl" else "true"
    committed(cli, settings=f'formats = ["{name}"]\nimage_dir = "data/gfx"\ntrim = {trim}')
    texts = [path for path in Path("data").iterdir() if path.is_file()]  # as git checks them out on Windows
    save(".", {path: path.read_bytes().replace(b"\n", b"\r\n") for path in texts})
    assert cli("diff").out == "No atlas has changed since HEAD.\n"
    edits = {"art/bat/fly_1.png": noise(6, 6, 3), "art/ant/run_1.png": noise(20, 20)}
    found = {key[1][-3:]: words for key, words in changes(rebuilt(cli, edits)).items()}  # Unity has "bat-fly"
    assert found == {"fly": ["repainted"], "run": ["added"]}
    assert ("-f json adds them" in cli("diff").out) == name.startswith(("template", "unity-assets"))


@pytest.mark.parametrize("version", slow_after(1, ["v1", "v2"]))
def test_it_reads_what_earlier_releases_stored(cli, version):
    shutil.copytree(ROOT / "tests/fixtures" / version, ".", dirs_exist_ok=True)
    start()
    commit()
    assert not diff(cli)["changed"]
    assert not changes(rebuilt(cli))
    panel = with_a_dot(Image.open("art/ui/panel.png"), (2, 2))
    assert changes(rebuilt(cli, {"art/ui/panel.png": panel})) == {("ui", "panel"): ["repainted"]}


def test_a_template_is_compared_through_the_lock_of_the_first_release(cli):
    shutil.copytree(ROOT / "tests/fixtures/v1", ".", dirs_exist_ok=True)
    for file in (*Path("data").glob("*.json"), *Path("data").glob("*.xml")):
        file.unlink()
    start()
    commit()
    save(".", {"list.txt.j2": "", "art/ui/panel.png": with_a_dot(Image.open("art/ui/panel.png"), (2, 2))})
    found = changes(rebuilt(cli, flags="-f template=list.txt.j2 --no-flip"))
    found.pop(("hero", "walk"))  # its mirror was stored flipped, which no template can have
    assert found == {("ui", "panel"): ["repainted"]}


def test_with_each_an_atlas_can_come_and_go(cli):
    committed(cli, settings="each = true")
    Path("art/bat").rename("art/owl")
    assert changes(rebuilt(cli)) == {("owl", "fly"): ["added"], ("bat", "fly"): ["removed"]}
    assert [atlas["name"] for atlas in diff(cli, "--name owl")["atlases"]] == ["owl"]
    assert "bat: removed" in (printed := cli("diff").out) and "hero" not in printed


def test_an_atlas_that_has_left_the_config_is_removed(cli):
    table = '[atlas.{0}]\nsource = "art/{0}"\n'.format
    committed(
        cli, ART | {"atlaspack.toml": f'out = "data"\n{table("bat")}{table("hero")}', "data/a.lock": ""}
    )
    save(".", {"atlaspack.toml": f'out = "data"\n{table("hero")}'})
    git("rm", "data/bat.lock", "data/a.lock")
    assert not diff(cli)["changed"]
    git("rm", "data/bat.*")
    assert changes(diff(cli)) == {("bat", "fly"): ["removed"]} and not diff(cli, "--name hero")["changed"]


def test_two_formats_may_have_files_of_one_name(cli):
    committed(cli, settings='formats = ["json=game/atlas.json", "json-hash=web/atlas.json"]')
    rule = '[[sequences]]\nanimation = "fly"\nduration = 50'
    assert changes(rebuilt(cli, {"art/bat/atlaspack.toml": rule})) == {("bat", "fly"): ["retimed"]}


def test_a_revision_without_the_atlas_makes_everything_new(cli):
    start()
    commit()
    save("game", {"atlaspack.toml": CONFIG, **ART})
    os.chdir("game")
    assert "run atlaspack build first" in cli("diff", code=2).err
    cli("build")
    commit()
    assert not diff(cli)["changed"]
    assert changes(diff(cli, "--since HEAD^")) == {("bat", "fly"): ["added"], ("hero", "walk"): ["added"]}
    assert "HEAD^ has no such atlas" in cli("diff --since HEAD^").out


def test_what_cannot_be_compared_gets_a_clear_error(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    save(".", {"atlaspack.toml": CONFIG, **ART})
    cli("build")
    assert "data: is not in a git repository" in cli("diff", code=2).err
    committed(cli)
    for revision in ("nope", "HEAD~5", "--all", "HEAD:art", "^HEAD", ""):
        assert f"git has no revision {revision!r}" in cli("diff", f"--since={revision}", code=2).err
    for file in ("data/atlas.json", "art/bat/fly_1.png"):
        assert "give --html another name" in cli(f"diff --html {file}", code=2).err
    save("data", {"atlas.json": "{<<<<<<<"})
    assert re.match("error: data.atlas.json: .*damaged.*; run atlaspack build", cli("diff", code=2).err)
    git("checkout", "data/atlas.json")
    save("data", {"atlas.png": noise(3, 3)})
    assert "data/atlas.png: is damaged, or from another build" in cli("diff", code=2).err
    Path("data/atlas.png").unlink()
    commit()
    cli("build")
    assert "HEAD:data/atlas: this page is missing" in cli("diff", code=2).err


def test_a_page_in_git_lfs_is_fetched_by_its_filter_or_is_an_error(cli):
    committed(cli)
    shutil.copy("data/atlas.png", ".git/stored")
    pointer = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'0' * 64}\nsize 9\n"
    save(".", {"data/atlas.png": pointer, ".gitattributes": "atlas.png filter=store"})
    assert "run: git lfs pull" in cli("diff", code=2).err
    commit()
    save(".", {"art/bat/fly_1.png": noise(7, 7)})
    cli("build")
    assert "HEAD:data/atlas.png: is only a Git LFS pointer" in cli("diff", code=2).err.replace(os.sep, "/")
    git("config", "filter.store.smudge", "cat .git/stored")
    assert changes(diff(cli)) == {("bat", "fly"): ["repainted"]}


NAMES = [
    "a|b",
    "`x`",
    "``",
    "</script><img onerror=f()>",
    "[a](b) *c* @me #1",
    "&amp;",
    "{{data}}",
]


def with_odd_names(cli):
    committed(cli)
    rules = [{"match": f"{n}.png", "set": name, "animation": "x"} for n, name in enumerate(NAMES)]
    tables = "".join("[[files]]\n" + "".join(f"{k} = '{v}'\n" for k, v in rule.items()) for rule in rules)
    save("art", {f"{n}.png": noise(4, 4, n) for n in range(len(NAMES))} | {"atlaspack.toml": tables})
    cli("build")


def test_names_stay_text_in_markdown(cli):
    with_odd_names(cli)
    tokens = MarkdownIt("js-default", {"html": True}).parse(cli("diff --markdown").out)
    spans = [span for token in tokens for span in token.children or () if span.content or span.tag]
    assert {span.type for span in spans} == {"text", "code_inline"}
    code = {span.content for span in spans if span.type == "code_inline"}
    assert code == {"atlas", *NAMES, *(f"{name}/x" for name in NAMES)}


def open_page(cli, tab):
    cli("diff --html changes.html")
    tab("open", {"isPaused": True, "viewport": {"width": 1040, "height": 800}})
    tab("goto", Path("changes.html").resolve().as_uri())


def test_names_stay_text_in_the_page(cli, tab):
    with_odd_names(cli)
    open_page(cli, tab)
    assert set(tab.texts("h4")) == {f"{name}/x added (1 frame)" for name in NAMES}
    assert set(tab.texts("td:first-child")) == {"Set", *NAMES, "Total"}


def test_the_page_plays_before_and_after(cli, tab):
    committed(cli, settings="rotate = true")
    old = WALK["art/hero/walk_2.png"]
    rule = '[[sequences]]\nanimation = "walk"\nduration = 300\nevents.step = [1]\nboxes.hit = [3, 3, 2, 2]'
    rebuilt(cli, {"art/hero/walk_2.png": (new := with_a_dot(old)), "art/hero/atlaspack.toml": rule})
    open_page(cli, tab)
    while tab.texts("figure > span") != ["Before: 100 ms", "After: 300 ms"]:
        tab("clock.runFor", 20)

    def shown(side):
        drawn = tab.canvas(f"figure:nth-of-type({side}) canvas")
        return visible(drawn.crop(drawn.getbbox()))

    def enlarged(picture):
        return visible(picture.crop(picture.getbbox()).resize((72, 72), Image.Resampling.NEAREST))

    def click(selector, milliseconds=20):
        tab("dispatchEvent", selector, "click")
        tab("clock.runFor", milliseconds)

    click("#play", 150)
    assert tab.texts(".steps [aria-pressed=true]") == ["2", "1"]
    click(".steps .repainted", 500)
    assert tab.texts("figure > span")[1] == "After: 300 ms ◆ step" and tab.text("#play") == "Play"
    assert tab.canvas("figure:nth-of-type(1) canvas").tobytes().count(bytes.fromhex("f59f00ff")) >= 4 * 8
    click("#differences")
    assert shown(1) == enlarged(old) and shown(2) != enlarged(new)
    click("#marks")
    assert shown(2) == enlarged(new)
    assert tab("requests") == [Path("changes.html").resolve().as_uri()]


@pytest.mark.slow
def test_the_job_in_the_manual(cli, tmp_path):
    """On the merge commit of a pull request, in as shallow a clone as the job asks for."""
    job = re.search(r"```yaml\n(on:.*?)```", (ROOT / "docs/ci.md").read_text(encoding="utf-8"), re.S)[1]
    committed(cli)
    git("checkout", "-q", "-b", "art")
    rebuilt(cli, {"art/ogre/idle.png": noise(20, 20)})
    commit()
    commit()
    git("checkout", "-q", "main")
    git("merge", "--no-ff", "art")
    git("clone", "--depth", re.search(r"fetch-depth: (\d+)", job)[1], tmp_path.as_uri(), "clone")
    env = ENV | {"GITHUB_STEP_SUMMARY": str(tmp_path / "summary.md")}
    for step in re.findall(r"run: (atlaspack .*)", job):
        subprocess.run(["sh", "-ec", step], cwd="clone", env=env, check=True)
    assert "| `ogre/idle` | added (1 frame) |" in Path("summary.md").read_text(encoding="utf-8")
