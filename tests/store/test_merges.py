"""After any merge, `build` alone makes the atlas right."""

import random
import re
import shutil
from pathlib import Path

import pytest

from tests.store.files import backups
from tests.store.repository import commit, git, needs_git, start
from tests.support import Packed, noise, save, slow_after, snapshot, visible

pytestmark = needs_git
SETTINGS = [
    'formats = ["json", "json-hash", "godot"]',
    'image_dir = "gfx"\ncompanions = "_n"\ntextures = "rgba8"',
    'formats = ["json", "xml", "sparrow"]\nscales = [1, 2]',
    "pieces = 4\nrotate = true",
    'image_format = "webp"',
    'formats = ["json", "unity-assets", "godot-scene"]',
]
SET_UPS = [{}, {}, {".gitattributes": "data/* -merge"}, {".gitattributes": "*.lock -merge"}]
PAGES = {f"{name}.png": noise(30, 30, name) for name in "abc"}


def some_frame(chance):
    return noise(chance.randint(4, 22), chance.randint(4, 22), chance.random())


def edit(chance):
    for _ in range(chance.randint(1, 4)):
        files = sorted(Path("art").glob("*/*.png"))
        file, kind = chance.choice(files), chance.randrange(6)
        if kind < 2:
            animation = f"{chance.choice(['hero', 'bat', 'new'])}/{chance.choice(['jump', 'fall'])}"
            save("art", {f"{animation}_{n}.png": some_frame(chance) for n in range(chance.randint(1, 5))})
        elif kind == 2 and len(files) > 10:
            for one in file.parent.glob(f"{file.stem[:3]}*" if chance.random() < 0.7 else "*"):
                one.unlink()
        else:
            some_frame(chance).save(file)


def places():
    """Without the number of the page, which changes when one before it is emptied."""
    return {
        (path.name, name): ([place[1:] for place in packed.places(name)], packed.frames[name]["size"])
        for path in Path("data").glob("*.json")
        if '"format": "atlaspack"' in path.read_text() and (packed := Packed(path))
        for name in packed.frames
    }


def outputs():
    return {folder: snapshot(folder) for folder in ("data", "gfx")}


def on_two_branches(cli, ours, theirs, flags=""):
    """Each is a function that edits the art. It ends on our branch."""
    start()
    cli("build")
    commit()
    for branch, change, more in (("theirs", theirs, flags), ("ours", ours, "")):
        git("checkout", "-q", "-b", branch, "main")
        change()
        cli(f"build {more}")
        commit()


@pytest.mark.parametrize("seed", slow_after(1, [3, 0, 1, 2, *range(4, 20)]))
def test_one_build_follows_any_merge(cli, seed):
    chance, keeps, each = random.Random(seed), seed % 2 == 1, seed % 4 > 1
    config = f'source = "art"\nout = "data"\nmax_size = 48\neach = {each}\nkeep_layout = {keeps}\n'.lower()
    save(".", {"atlaspack.toml": config + SETTINGS[seed % len(SETTINGS)], **chance.choice(SET_UPS)})
    names = [f"{one}/{two}_{n}.png" for one in ("hero", "bat") for two in ("run", "idle") for n in range(4)]
    save("art", {name: some_frame(chance) for name in names})
    on_two_branches(cli, lambda: edit(chance), lambda: edit(chance), chance.choice(["", "--force"]))
    our_places, our_art = places(), snapshot("art")
    built_by_us = git("diff", "--name-only", "--no-renames", "main")  # their layout stands for the others
    style, command = chance.choice(["merge", "diff3"]), chance.choice(["merge", "merge", "cherry-pick"])
    git(
        "-c",
        f"merge.conflictStyle={style}",
        "-c",
        "merge.directoryRenames=false",
        command,
        "theirs",
        code=None,
    )
    if chance.random() < 0.2:
        for lock in Path("data").glob("*.lock"):
            if b"<<<<<<<" in lock.read_bytes() and any(Path("art", lock.stem).glob("*")) == each:
                lock.unlink()

    cli("build")
    git("add", "-A")
    cli("check --full --tracked")
    assert not backups()
    merged, art = outputs(), snapshot("art")
    if keeps:
        for (file, name), place in places().items():
            atlas = file.split(".")[0].split("@")[0]
            path = f"{atlas}/{name}" if each else name
            if f"{atlas}.lock" in built_by_us and art[path] == our_art.get(path):
                assert place == our_places[file, name], name
        listed = "".join(lock.read_text() for lock in Path("data").glob("*.lock"))
        assert all(f'{name}"' in listed or name.endswith(".lock") for one in merged.values() for name in one)
    else:
        for folder in merged:
            shutil.rmtree(folder, ignore_errors=True)
        cli("build")
        assert outputs() == merged


@pytest.mark.parametrize("style", slow_after(1, ["diff3", "merge"]))
@pytest.mark.parametrize("where", slow_after(2, ["committed", "outside git", "with CRLF"]))
def test_the_markers_alone_keep_our_layout(cli, style, where):
    save(".", {"atlaspack.toml": 'source = "art"\nout = "data"\nkeep_layout = true\nmax_size = 40'})
    save("art", {f"{name}.png": noise(9, 9 + n) for n, name in enumerate("bdfh")})
    ours, theirs = {"a.png": noise(8, 8)}, {"z.png": noise(7, 7), "y.png": noise(38, 38)}
    on_two_branches(cli, lambda: save("art", ours), lambda: save("art", theirs))
    before = places()
    git("-c", f"merge.conflictStyle={style}", "merge", "theirs", code=1)
    commit()
    if where == "outside git":
        Path(".git").rename("history")
        del before["atlas.json", "a.png"]  # nothing tells which side has added it
    if where == "with CRLF":
        save("data", {"atlas.lock": Path("data/atlas.lock").read_bytes().replace(b"\n", b"\r\n")})
    cli("check", code=1)
    cli("build --strict")
    assert before.items() <= places().items() and not backups("data")
    assert all(visible(Packed("data/atlas.json").picture(n)) == visible(one) for n, one in theirs.items())


def test_a_lock_that_git_has_mixed_without_markers_keeps_our_layout(cli):
    save(".", {"atlaspack.toml": 'source = "art"\nout = "data"\nkeep_layout = true'})
    save("art", {f"{name}.png": noise(9, 9 + n) for n, name in enumerate("bdfh")})
    on_two_branches(
        cli, *(lambda name=name: save("art", {f"{name}.png": noise(8, 8, name)}) for name in "az")
    )
    before = places()
    git("merge", "-X", "ours", "theirs")
    assert "damaged" in cli("check", code=1).out
    cli("build --strict")
    assert before.items() <= places().items() and not backups()


@pytest.mark.parametrize("is_edited", [False, True])
@pytest.mark.parametrize("how", slow_after(1, ["committed", "stash", "revert"]))
def test_a_file_for_an_editor_gets_a_backup_only_if_a_side_has_edited_it(cli, how, is_edited):
    """Their retiming and our new frame are far enough apart for git to merge the file."""
    save(".", {"atlaspack.toml": 'source = "art"\nout = "data"\nformats = ["godot"]\nkeep_layout = true'})
    save("art", {f"{name}_1.png": noise(6, 6, name) for name in "abcd"})
    start()
    cli("build")
    commit()
    git("checkout", "-q", "-b", "theirs")
    save("art", {"atlaspack.toml": '[[sequences]]\nanimation = "a"\nduration = 50'})
    cli("build")
    if is_edited:
        file = Path("data/atlas.tres")
        file.write_text(file.read_text().replace("format=3]", 'format=3 uid="uid://b"]'))
    git("stash", "-u") if how == "stash" else commit()
    if how != "revert":
        git("checkout", "-q", "main")
    save("art", {"d_2.png": noise(6, 6)})
    cli("build")
    for backup in backups():
        Path(backup).unlink()
    commit()
    git(*{"stash": ("stash", "pop"), "revert": ("revert", "HEAD^")}.get(how, ("merge", "theirs")), code=1)
    if how == "committed":
        commit()
    save("art", {"e.png": noise(3, 3)})
    cli("build")
    assert list(backups()) == ["data/atlas.tres.bak"] * (is_edited and how != "revert")


def test_a_sprite_in_unity_keeps_its_own_id_whatever_lines_a_merge_has_mixed(pack):
    pack(PAGES, "-f json -f unity-assets")
    meta = Path("out/atlas.png.meta")
    built = meta.read_text()
    first, second, _ = re.findall(r"spriteID: (\w+)", built)
    meta.write_text(built.replace(first, second))
    pack(flags="-f json -f unity-assets")
    assert meta.read_text() == built


@pytest.mark.slow
def test_without_a_lock_in_git_the_merged_files_get_no_backup(cli):
    config = 'source = "art"\nout = "data"\nmax_size = 32\nformats = ["json", "css"]'
    save(".", {"atlaspack.toml": config, ".gitignore": "*.lock"})
    save("art", PAGES)
    on_two_branches(cli, lambda: Path("art/a.png").unlink(), lambda: save("art", {"z.png": noise(31, 31)}))
    for backup in backups():
        Path(backup).unlink()
    commit()
    git("merge", "theirs", code=1)
    Path("data/atlas.lock").unlink()
    cli("build")
    assert not backups() and len(list(Path("data").glob("*.png"))) == 3


def test_an_edit_during_a_merge_is_still_kept(cli):
    save(".", {"atlaspack.toml": 'source = "art"\nout = "data"', "art/a.png": noise(4, 4)})
    on_two_branches(cli, *(lambda n=n: save("art", {f"b{n}.png": noise(n, n)}) for n in (5, 6)))
    git("merge", "theirs", code=1)
    cli("build")
    save("data", {"atlas.json": "edited"})
    cli("build")
    assert backups() == {"data/atlas.json.bak": b"edited"}


def test_an_edit_that_is_staged_during_a_merge_is_still_kept(cli):
    save(
        ".", {"atlaspack.toml": 'source = "art"\nout = "data"\nformats = ["godot"]', "art/a.png": noise(4, 4)}
    )
    on_two_branches(cli, *(lambda n=n: save("art", {f"b{n}.png": noise(n, n)}) for n in (5, 6)))
    git("merge", "theirs", code=1)
    save("data", {"atlas.tres": "saved in Godot", "atlas.png": noise(3, 3)})
    git("add", "data/atlas.tres", "data/atlas.png")
    cli("build")
    assert sorted(backups()) == ["data/atlas.png.bak", "data/atlas.tres.bak"]


@pytest.mark.parametrize("flags", ["", "--image-dir gfx --companion _n --scale 2 --scale 1"])
def test_a_page_that_no_metadata_names_is_stale_and_is_removed(cli, pack, flags):
    flags += " --max-size 64 --padding 8"
    pack(PAGES, flags)
    every_page = snapshot(".")
    Path("art/c.png").unlink()
    pack(flags=flags)
    clean = snapshot(".")
    save(".", {name: data for name, data in every_page.items() if name not in clean and "art/" not in name})
    assert "-2.png: no metadata names it" in cli(f"check art -o out {flags}", code=1).out
    pack(flags=flags)
    assert snapshot(".") == clean


def test_other_files_with_a_page_s_name_stay(cli, pack):
    pack({"a.png": noise(4, 4)})
    cli("build art -o out --name atlas-1")
    cli("build art -o elsewhere --image-dir out --name atlas-2")
    Path("out/atlas-1.lock").unlink()
    shutil.rmtree("elsewhere")
    save("out", {"atlas-3.png": noise(3, 3), "atlas.old.png": Path("out/atlas.png").read_bytes()})
    before = snapshot("out").keys()
    cli("check art -o out")
    pack({"b.png": noise(5, 5)})
    assert snapshot("out").keys() == before


@pytest.mark.parametrize("lock", ["sound", "missing", "damaged"])
@pytest.mark.parametrize("has_conflict", [False, True])
def test_a_tileset_knows_its_own_columns(cli, refused, lock, has_conflict):
    rule = '[[files]]\nmatch = "grass.png"\ngrid = { cell = [4, 4] }\ntileset = true'
    save("art", {"grass.png": noise(16, 8), "atlaspack.toml": rule})
    cli("build art -o out -f tiled")
    if lock == "missing":
        Path("out/atlas.lock").unlink()
    if lock == "damaged":
        save("out", {"atlas.lock": b"<<<<<<< ours\n" + Path("out/atlas.lock").read_bytes()})
    if has_conflict:
        four = Path("out/atlas.grass.tsx").read_text()
        five = four.replace('columns="4"', 'columns="5"')
        save("out", {"atlas.grass.tsx": f"<<<<<<< ours\n{five}=======\n{four}>>>>>>> theirs\n"})
    assert "had 4 columns and now has 5" in refused({"grass.png": noise(20, 8)}, "-f tiled")
    cli("build art -o out -f tiled --force")
    cli("check art -o out -f tiled --full")
