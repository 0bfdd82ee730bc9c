"""`--each`: one atlas of each folder."""

import json
import os
import random
import re
import shutil
from pathlib import Path

import pytest

import atlaspack
from atlaspack.util.globs import globs_inside, matches_path
from tests.support import ROOT, Packed, noise, save, slow_after, snapshot, visible

ART = {f"{name}.png": noise(4, 4, name) for name in ("hero/run1", "hero/run2", "ui/icons/ok", "logo")}
BUILD, CHECK = "build art --each -o out", "check art --each -o out"
needs_posix = pytest.mark.skipif(os.name == "nt", reason="Windows allows no such names or links")


def atlases(folder="out"):
    return sorted(path.stem for path in Path(folder).glob("*.lock"))


def frames(name):
    return sorted(Packed(f"out/{name}.json").frames)


def states(printed):
    return dict(re.findall(r"(?m)^(\S+) +(built|up to date|stale|gone|removed|failed)\b(?! *:)", printed.out))


@pytest.fixture
def built(cli):
    save("art", ART)
    return cli(BUILD)


def test_each_folder_is_built_as_a_table_of_its_own_would_build_it(cli, built):
    assert states(built) == {"art": "built", "hero": "built", "ui": "built"}
    assert frames("art") == ["logo.png"]
    assert visible(Packed("out/ui.json").picture("icons/ok.png")) == visible(ART["ui/icons/ok.png"])
    save(".", {"tables.toml": 'out = "by"\natlas.hero.source = "art/hero"\natlas.ui.source = "art/ui"'})
    cli("build --config tables.toml")
    before = snapshot("by")
    assert all(snapshot("out")[name] == data for name, data in before.items() if not name.endswith(".lock"))
    assert states(cli("check art --each -o by", code=1)) == {
        "art": "stale",
        "hero": "up to date",
        "ui": "up to date",
    }


def test_the_key_the_keyword_list_and_preview(cli):
    save("art", ART)
    result = atlaspack.build("art", each=True, out="out")
    assert [(atlas.name, atlas.frames) for atlas in result.atlases] == [("art", 1), ("hero", 2), ("ui", 1)]
    save(".", {"atlaspack.toml": 'source = "art"\nout = "out"\neach = true'})
    assert "3 atlases: 3 up to date" in cli("check").out
    listed = json.loads(cli("list --json").out)
    assert [(row["atlas"], row["file"]) for row in listed][:2] == [("art", "logo.png"), ("hero", "run1.png")]
    cli("preview")
    assert sorted(path.stem for path in Path("out").glob("*.html")) == atlases()
    cli("build --no-each")
    assert len(frames("atlas")) == 4


@pytest.mark.parametrize("pick", ["--name hero", "art/hero", "art --name hero"])
def test_a_name_or_a_folder_picks_one_and_nothing_else_is_touched(cli, built, pick):
    save(".", {"atlaspack.toml": 'source = "art"\nout = "out"\neach = true', "art/hero/x.png": noise(2, 2)})
    shutil.rmtree("art/ui")
    assert states(cli(f"build {pick}")) == {"hero": "built"}
    assert atlases() == ["art", "hero", "ui"]
    assert "did you mean 'hero'" in cli("build --name heor", code=2).err
    assert json.loads(cli("build --name ui --json").out)["removed"] == [
        "out/ui.png",
        "out/ui.json",
        "out/ui.lock",
    ]


def test_a_new_folder_and_a_gone_one_make_it_stale(cli, built):
    save("art", {"fx/a.png": noise(2, 2)})
    assert states(cli(CHECK, code=1))["fx"] == "stale"
    cli(BUILD)
    shutil.rmtree("art/hero")
    os.remove("art/ui/icons/ok.png")
    os.remove("art/logo.png")
    before = snapshot("out")
    assert states(cli(CHECK, code=1)) == {"art": "gone", "hero": "gone", "ui": "gone", "fx": "up to date"}
    assert snapshot("out") == before
    cli(BUILD)
    assert sorted(os.listdir("out")) == ["fx.json", "fx.lock", "fx.png"]
    cli(CHECK)


def test_only_what_is_provably_ours_is_removed(cli, built):
    save(".", {"other/fx/a.png": noise(2, 2), "plain/b.png": noise(2, 2), "art/bad/c.png": noise(2, 2)})
    for command in (BUILD, "build other --each -o out", "build plain --name plain -o out"):
        cli(command)
    shutil.copy("out/ui.lock", "out/ui copy.lock")  # it is no atlas, but its files are not only ui's now
    save("out", {"hero.json": "edited", "hero-1.png": noise(1, 1), "Cargo.lock": "[[package]]"})
    Path("out/bad.lock").write_bytes(b"<<<<<<<\n" + Path("out/bad.lock").read_bytes())
    for folder in ("art/hero", "art/bad", "art/ui", "other", "plain"):
        shutil.rmtree(folder)
    before = snapshot("out")
    assert "hero.json has changed since it was built" in cli(BUILD).out
    assert before.keys() - snapshot("out").keys() == {"hero.json", "hero.lock", "hero.png", "ui.lock"}
    cli(CHECK)


def test_nothing_is_removed_while_source_is_missing_or_empty(cli, built):
    before = snapshot("out")
    shutil.rmtree("art")
    assert "no such folder" in cli(BUILD, code=2).err
    os.makedirs("art/empty")
    assert "no images to pack" in cli(BUILD, code=2).err
    assert snapshot("out") == before


def test_a_folder_does_not_take_over_another_atlas_of_its_name(cli, built):
    save(
        ".", {"other/ui/icons/ok.png": noise(3, 3), "plain/b.png": noise(2, 2), "other/fx/a.png": noise(2, 2)}
    )
    cli("build plain --name fx -o out")
    before = snapshot("out")
    errors = cli("build other --each -o out", code=2).err
    assert "that --each made in art" in errors and "an atlas of other art" in errors
    assert snapshot("out") == before
    os.rename("art", "moved")
    assert states(cli("build moved --each -o out"))["hero"] == "up to date"


@pytest.mark.parametrize("folders", [(), ("hero", "ui")])
def test_renaming_source_leaves_no_atlas_behind(cli, folders):
    save("art", {name: picture for name, picture in ART.items() if name.startswith(("logo", *folders))})
    save("other", {"logo.png": noise(2, 2)})
    cli(BUILD)
    cli("build other --each -o out")
    shutil.rmtree("other")  # as on a drive that is not connected
    shutil.rmtree("art/ui", ignore_errors=True)
    os.rename("art", "gfx")
    assert states(cli("check gfx --each -o out", code=1))["art"] == "gone"
    cli("build gfx --each -o out")
    assert {path.stem for path in Path("out").iterdir()} == {"gfx", "other", *folders[:1]}
    cli("check gfx --each -o out")


@pytest.mark.parametrize("new", ["Hero", "hero-1"])
def test_a_new_atlas_may_take_the_file_names_of_a_gone_one(cli, new):
    save("art", {f"hero/{name}.png": noise(7, 7, name) for name in "ab"})
    cli(f"{BUILD} --max-size 8")
    os.rename("art/hero", "between")  # wine ignores a rename that only changes the letter case
    os.rename("between", f"art/{new}")
    cli(f"{CHECK} --max-size 8", code=1)
    cli(f"{BUILD} --max-size 8")
    assert set(os.listdir("out")) == {new + ending for ending in (".png", "-1.png", ".json", ".lock")}


@pytest.mark.parametrize(
    "places", ["-o art/packed", "-o art", "-o art/hero", "-o out --image-dir art/pages/x"]
)
def test_pages_inside_source_make_no_atlas(cli, places):
    save("art", {name: picture for name, picture in ART.items() if "/" in name})
    command, out = f"build art --each --strict {places}", places.split()[1]
    cli(command)
    assert states(cli(command)) == {"hero": "up to date", "ui": "up to date"}
    os.remove(f"{out}/hero.lock")
    shutil.rmtree("art/ui")
    assert states(cli(command)) == {"hero": "up to date", "ui": "removed"}
    assert not list(Path("art").rglob("ui.png"))


def test_a_changed_page_in_source_is_kept_and_does_not_become_art(cli):
    save("art", ART)
    cli("build art --each -o art/packed")
    save("art", {"packed/ui.png": noise(2, 2)})
    shutil.rmtree("art/ui")
    cli("build art --each -o art/packed")
    assert sorted(path.name for path in Path("art/packed").glob("ui.*")) == ["ui.png.bak"]
    assert set(states(cli("check art --each -o art/packed"))) == {"art", "hero"}


def test_folders_without_art_make_no_atlas(cli):
    save("art", ART | {"docs/a.txt": "", ".git/a.png": noise(1, 1), "raw/a.xcf": "", "__MACOSX/a.png": ""})
    (warning,) = cli(BUILD).err.splitlines()
    assert "raw/a.xcf" in warning
    assert atlases() == ["art", "hero", "ui"]


def test_include_and_exclude_start_at_source(cli, built):
    save("art", {"wip/a.png": noise(2, 2), "hero/wip/b.png": noise(2, 2), "hero/c_old.png": noise(2, 2)})
    assert not cli(f"{BUILD} --exclude wip --exclude **/*_old.png --exclude hero/run2.png").err
    assert (atlases(), frames("hero")) == (["art", "hero", "ui"], ["run1.png", "wip/b.png"])
    printed = cli(f"{BUILD} --include hero/run* --include hero/wip --include nowhere")
    assert (states(printed), frames("hero")) == (
        {"art": "removed", "hero": "built"},
        ["run1.png", "run2.png", "wip/b.png"],
    )
    assert re.findall(r"'(.*)' matches no image", printed.err) == ["nowhere"]
    assert "is left out by --include" in printed.out
    assert atlases() == ["hero", "ui"]


def test_a_glob_means_the_same_inside_a_folder():
    chance = random.Random(1)
    for _ in range(3000):
        parts = ("a", "b", "ab", "*", "**", "a*", "a**", "**b", "?", "[ab]", "a**b")
        glob = "/".join(chance.choices(parts, k=chance.randint(1, 3)))
        folder, *inner = chance.choices(("a", "b", "ab"), k=chance.randint(2, 4))
        found = any(matches_path(each, "/".join(inner)) for each in globs_inside(glob, folder))
        assert found == matches_path(glob, "/".join([folder, *inner])), (glob, folder, inner)


def test_the_files_of_source_and_of_a_folder(cli):
    shared = """
        fps = 5
        files = [{ match = "ui/icons/*", anchor = [1, 1] }, { match = "run1.png", anchor = [2, 2] }]
        sequences = [{ set = "hero", play = "once" }, { animation = "fly", fps = 1 }]
    """
    own = 'padding = 0\nname = "ignored"\nformats = ["json", "xml=heroes.xml"]'
    save(".", {"atlaspack.toml": 'sequences = [{ animation = "run" }, { animation = "ok" }]'})
    save("art", ART | {"atlaspack.toml": shared, "hero/atlaspack.toml": own})
    (warning,) = cli(BUILD).err.splitlines()
    assert "art/atlaspack.toml: sequences[2]" in warning
    hero, run = Packed("out/hero.json"), ("Default", "run", "Default")
    assert (hero.durations(*run), hero.sequences[run]["next"]) == ([200, 200], None)
    assert hero.sizes in ([(8, 4)], [(4, 8)]) and os.path.exists("out/heroes.xml")
    assert hero.frames["run1.png"]["anchor"] == {"x": 2, "y": 2}
    assert Packed("out/ui.json").frames["icons/ok.png"]["anchor"] == {"x": 1, "y": 1}
    cli(f"{BUILD} --padding 2")
    assert Packed("out/hero.json").sizes != hero.sizes


@pytest.mark.slow
def test_the_rules_of_the_sample_give_the_same_frames_as_in_one_atlas(cli):
    shutil.copytree(ROOT / "samples/dev/gfx", "art")
    cli(f"{BUILD} --strict --effort fast")
    whole = Packed(ROOT / "samples/data/atlas.json").frames
    parts = {
        f"{name}/{key}": frame
        for name in atlases()
        for key, frame in Packed(f"out/{name}.json").frames.items()
    }
    assert parts.keys() == whole.keys()
    for name, frame in parts.items():
        placed = {key: frame[key] for key in ("image", "rectangle")}
        assert frame == whole[name] | placed, name


def test_init_writes_rules_for_each_folder(cli):
    def walks(folder):
        names = (f"{folder}/bob-{way}-walk-{n}.png" for n in range(1, 5) for way in ("n", "se"))
        return {name: noise(4, 4, name) for name in names}

    save("art", walks("hero[1]") | walks("ant/red"))
    cli("init art --each -o out")
    cli("build --strict")
    assert len(Packed("out/hero[1].json").played("bob", "walk", "N")) == 4
    assert len(Packed("out/ant.json").played("red/bob", "walk", "SE")) == 4


def test_each_in_a_table_beside_others(cli):
    config = (
        'out = "out"\n[atlas.all]\nsource = "art"\neach = true\nexclude = "ui"\n[atlas.ui]\nsource = "art/ui"'
    )
    save(".", {"atlaspack.toml": config, **{f"art/{name}": picture for name, picture in ART.items()}})
    assert set(states(cli("build --name all"))) == {"art", "hero"}
    assert states(cli("build")) == {"art": "up to date", "hero": "up to date", "ui": "built"}
    assert set(states(cli("check --name hero"))) == {"hero"}


@pytest.mark.parametrize("flag", ["--lock x.lock", "-f json=x.json"])
def test_one_file_for_all_atlases_is_refused(refused, flag):
    assert f"{flag}: with --each" in refused(ART, f"--each {flag}")


@pytest.mark.parametrize(
    ("files", "failed", "reason"),
    [
        ({"art/x.png": noise(1, 1)}, {"art"}, "two atlases of one name"),
        ({"ui/atlaspack.toml": 'image_dir = "x"'}, {"ui"}, "`image_dir` is the same for all folders"),
        ({"ui/atlaspack.toml": "fps = "}, {"ui"}, "not valid TOML"),
        ({"ui/bad.png": ""}, {"ui"}, "bad.png"),
        ({"ART/x.png": noise(1, 1)}, {"art", "ART"}, "letter case aside"),
        pytest.param({"a:b/x.png": noise(1, 1)}, {"a:b"}, "rename or exclude the folder", marks=needs_posix),
    ],
)
def test_a_folder_that_cannot_be_built_stops_no_other(cli, built, files, failed, reason):
    before = snapshot("out")
    save("art", files | {"hero/run3.png": noise(2, 2)})
    printed = cli(BUILD, code=2)
    assert {name for name, state in states(printed).items() if state == "failed"} == failed
    assert reason in printed.err
    assert {name.partition(".")[0] for name, _ in before.items() ^ snapshot("out").items()} == {"hero"}


def test_a_folder_that_cannot_be_previewed_stops_no_other(cli):
    save("art", ART | {"hero/run3.png": "no picture"})
    assert "run3.png" in cli("preview art --each -o out", code=2).err
    assert sorted(os.listdir("out")) == ["art.html", "ui.html"]


@needs_posix
def test_a_link_to_nothing_is_not_a_gone_folder(cli, built):
    os.rename("art/ui", "drive")
    os.symlink("../drive", "art/ui")
    assert states(cli(BUILD))["ui"] == "up to date"
    os.rename("drive", "unplugged")
    assert "is a link to nothing" in cli(BUILD).out
    assert "ui" in atlases()


def test_a_long_table_leaves_out_what_is_up_to_date(cli):
    save("art", {f"n{n}/a.png": noise(1, 1) for n in range(27)})
    assert list(states(cli(BUILD))) == [f"n{n}" for n in range(27)]
    save("art", {"n7/a.png": noise(2, 2)})
    assert states(cli(BUILD)) == {"n7": "built"}
    assert len(states(cli(f"{CHECK} -v"))) == 27


@pytest.mark.parametrize(("seed", "steps"), slow_after(1, [(3, 2), (0, 4), (1, 4), (2, 4)]))
def test_workers_change_neither_the_files_nor_what_is_printed(cli, monkeypatch, tmp_path, seed, steps):
    """The atlases contend for names: the second page of `a` is the first of `a-1`."""
    chance, names = random.Random(seed), ["a", "a-1", "a-2", "b", "b-1", "c", "d"]
    for step in range(steps):
        shutil.rmtree(tmp_path / "art", ignore_errors=True)
        for name in chance.sample(names, 5):
            pictures = {f"x{n}.png": noise(7, 7, n) for n in chance.sample(range(5), chance.randint(1, 3))}
            save(tmp_path / "art" / name, pictures | ({"bad.png": ""} if chance.random() < 0.1 else {}))
        results = []
        for jobs in (1, 2):
            monkeypatch.chdir(save(tmp_path / f"j{jobs}", {"keep": ""}))
            printed = [
                _any_exit(cli, f"{command} ../art --each -o out --max-size 8 -j {jobs}")
                for command in ("list", "check", "build")
            ]
            results.append((printed, snapshot("out")))
        assert results[0] == results[1], step


def _any_exit(cli, command):
    try:
        text = "".join(cli(command))
    except AssertionError as error:  # it holds the exit code, and all that was printed
        text = str(error)
    return re.sub(r"-j \d|in [\d.]+ s", "", text)
