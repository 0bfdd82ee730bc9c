"""Files that are not this atlas's own: the user's, another atlas's, and pages that were left behind."""

import json
import os
import re
import shutil
import sys
from pathlib import Path

import pytest

from tests.store.files import backups, merge_badly, optimise
from tests.support import Packed, noise, save, slow_after, snapshot

TWO_PAGES = {"a.png": noise(30, 30), "b.png": noise(30, 30, 1)}


def test_a_first_build_keeps_the_files_that_it_replaces(cli):
    save(".", {"art/a.png": noise(4, 4), "data/hero.png": noise(9, 9), "data/hero.json": '{"mine": 1}'})
    save("data", {"hero.json.bak": "an older backup"})
    before = snapshot("data")
    assert "a build keeps it as a .bak file" in cli("check art -o data --name hero", code=1).out
    notes = json.loads(cli("build art -o data --name hero --strict --json").out)["notes"]
    assert backups("data") == {
        "hero.png.bak": before["hero.png"],
        "hero.json.bak": before["hero.json.bak"],
        "hero.json.2.bak": before["hero.json"],
    }
    assert re.findall(r"kept as data.(\S+)", " ".join(notes)) == ["hero.png.bak", "hero.json.2.bak"]
    save("art", {"b.png": noise(5, 5)})
    assert "note" not in cli("build art -o data --name hero").out
    assert len(backups("data")) == 3


def test_another_packer_s_atlas_is_kept_though_it_looks_like_ours(cli):
    save("art", {"a.png": noise(4, 4)})
    cli("build art -o other -f sparrow")
    optimise("other/atlas.png")
    Path("other/atlas.lock").unlink()
    before = snapshot("other")
    save("art", {"b.png": noise(5, 5)})
    cli("build art -o other -f sparrow")
    assert backups("other") == {f"{name}.bak": data for name, data in before.items()}


def test_a_later_page_and_a_file_in_source_are_kept_too(cli, pack):
    pack({"a.png": noise(30, 30)}, "--max-size 40")
    save(".", {"out/atlas-1.png": noise(3, 3), "art/notes.txt": "mine"})
    mine = Path("out/atlas-1.png").read_bytes()
    pack(TWO_PAGES, "--max-size 40 -f json -f xml=../art/notes.txt")
    assert backups() == {"out/atlas-1.png.bak": mine, "art/notes.txt.bak": b"mine"}


def test_another_tool_s_lock_is_kept_where_it_could_be_ours(cli):
    save(".", {"art/a.png": noise(4, 4), "poetry.json": "{}", "poetry.lock": "pinned"})
    cli("build art --name poetry")
    assert backups() == {"poetry.json.bak": b"{}", "poetry.lock.bak": b"pinned"}


def test_the_files_of_a_merge_conflict_get_no_backup(cli, pack):
    pack({"a.png": noise(4, 4)}, "-f json -f libgdx")
    optimise("out/atlas.png")
    for name in ("atlas.atlas", "atlas.lock"):
        save("out", {name: b"<<<<<<< ours\n" + Path("out", name).read_bytes().replace(b"none", b"=======")})
    pack({"b.png": noise(5, 5)}, "-f json -f libgdx")
    assert not backups()


def test_a_preview_replaces_no_image_and_keeps_any_other_file(cli):
    save(".", {"art/a.png": noise(4, 4), "logo.png": noise(9, 9), "index.html": "my site"})
    before = snapshot(".")
    assert "logo.png: is an image" in cli("preview art --html logo.png", code=2).err
    assert snapshot(".") == before
    assert "kept as index.html.bak" in cli("preview art --html index.html").out
    cli("preview art --html index.html --fps 5")
    assert backups() == {"index.html.bak": b"my site"}


@pytest.mark.parametrize("flags", ["-o out", "-o data --image-dir out", "-o out --lock out/level.json.lock"])
def test_an_atlas_never_takes_a_neighbour_s_page(cli, flags):
    save(".", {"one/a.png": noise(4, 4)} | {f"art/{name}": image for name, image in TWO_PAGES.items()})
    cli("build one -o out --name level-1")
    before = snapshot(".")
    for command in ("build", "check"):
        said = cli(f"{command} art --name level --max-size 40 {flags}", code=2).err
        assert "level-1.png: belongs to the atlas level-1" in said
    assert snapshot(".") == before
    Path("out/level-1.lock").unlink()
    cli(f"build art --name level --max-size 40 {flags}")


def test_nor_does_it_take_a_neighbour_s_later_page(cli):
    save("art", TWO_PAGES)
    cli("build art --name level --max-size 40")
    assert "belongs to the atlas level," in cli("build art --name level-1", code=2).err


def test_a_neighbour_s_lock_counts_after_a_merge_conflict(cli):
    save("art", TWO_PAGES)
    cli("build art --name level-1")
    merge_badly("level-1.lock")
    assert "belongs to the atlas level-1," in cli("build art --name level --max-size 40", code=2).err


def test_a_merge_conflict_in_the_lock_leaves_no_old_output_behind(cli):
    save("art", TWO_PAGES)
    cli("build art -o out --max-size 40 -f json -f xml")
    save("out", {"atlas.xml": "edited by hand"})
    merge_badly("out/atlas.lock")
    cli("build art -o out")
    assert set(snapshot("out")) == {"atlas.json", "atlas.lock", "atlas.png", "atlas.xml.bak"}


def test_a_merge_conflict_in_the_lock_does_not_make_an_old_page_art(cli):
    save("art", {"a.png": noise(4, 4)})
    cli("build art -o data --image-dir art")
    optimise("art/atlas.png")
    for _ in range(2):  # the lock lists it as an output, and then as an old page
        merge_badly("data/atlas.lock")
        assert "is a page that atlaspack wrote" in cli("build art -o data").err
        assert list(Packed("data/atlas.json").frames) == ["a.png"]


@pytest.mark.parametrize(
    ("first", "second", "flags"),
    [
        ("-o a", "-o b", ""),
        ("-o a", "-o b", "--image-format webp"),
        ("-o gfx", "-o b", ""),
        ("-o a", "-o gfx", ""),
        ("-o a --lock ../far/far/away/a.txt", "-o b", ""),
    ],
)
def test_atlases_with_one_name_do_not_share_a_page(cli, monkeypatch, first, second, flags):
    monkeypatch.chdir(save("game", {"one/a.png": noise(4, 4), "two/b.png": noise(5, 5)}))
    cli(f"build one --image-dir gfx {first} {flags}")
    before = snapshot("..")
    for command in ("build --force", "check"):
        assert "belongs to the atlas" in cli(f"{command} two --image-dir gfx {second} {flags}", code=2).err
    assert snapshot("..") == before
    save("one", {"a.png": noise(6, 6)})
    cli(f"build one --image-dir gfx {first} {flags}")


@pytest.mark.parametrize("event", ["optimised", "moved", "without its lock"])
def test_a_page_stays_its_atlas_s(cli, event):
    save(".", {"one/a.png": noise(4, 4), "two/b.png": noise(5, 5)})
    cli("build one --image-dir gfx -o data/a")
    if event == "optimised":
        optimise("gfx/atlas.png")
    elif event == "moved":
        os.rename("data/a", "data/c")
    else:
        os.remove("data/a/atlas.lock")
    assert "belongs to the atlas" in cli("build two --image-dir gfx -o b", code=2).err


def test_an_atlas_that_only_shares_a_page_neither_replaces_nor_removes_it(cli):
    save("art", TWO_PAGES)
    for out in "ab":
        cli(f"build art --image-dir gfx --max-size 40 -o {out}")
    pages = snapshot("gfx")
    cli("build art --image-dir gfx --max-size 40 -o b --image-format webp")
    assert pages.items() < snapshot("gfx").items()
    assert "belongs to the atlas" in cli("build art --image-dir gfx -o b", code=2).err


def test_a_project_and_its_out_folder_can_be_moved_or_deleted(cli, monkeypatch, tmp_path):
    save("game/art", {"a.png": noise(4, 4)})
    cli("build game/art -o game/data --image-dir game/gfx")
    shutil.copytree("game", "copy")
    monkeypatch.chdir("copy")
    cli("build art -o data --image-dir gfx --force")
    assert snapshot(".") == snapshot(tmp_path / "game")
    os.rename("data", "meta")
    cli("check art -o meta --image-dir gfx --full")
    for number in (1, 2):
        save("art", {"a.png": noise(4, 4, number)})
        cli("build art -o meta --image-dir gfx")
        shutil.rmtree("meta")
    assert not backups()


def test_an_atlas_whose_lock_moves_is_not_its_own_neighbour(pack):
    pack({"a.png": noise(4, 4)})
    assert len(pack({"b.png": noise(5, 5)}, "--lock out/other.lock").frames) == 2


@pytest.mark.parametrize(
    ("before", "after"),
    slow_after(
        2,
        [
            ("-o data --image-dir art", "-o data --image-dir gfx"),
            ("-o data --image-dir art/pages", "-o data"),
            ("-o art", "-o data"),
            ("-o data --image-dir art --name old", "-o data"),
        ],
    ),
)
def test_an_optimised_page_left_in_source_is_never_packed(cli, before, after):
    save("art", {"a.png": noise(4, 4)})
    cli(f"build art {before}")
    (page,) = (path for path in Path("art").rglob("*.png") if path.name != "a.png")
    optimise(page)
    for number in range(3):
        save("art", {"a.png": noise(4, 4, number)})
        assert "is a page that atlaspack wrote" in cli(f"build art {after}").err
        assert list(Packed("data/atlas.json").frames) == ["a.png"]
        cli(f"check art --full {after}")
    shutil.move(page, "art/now_art.png")
    cli(f"build art --strict {after}")
    assert list(Packed("data/atlas.json").frames) == ["a.png", "now_art.png"]
    assert "old pages" not in Path("data/atlas.lock").read_text()


@pytest.mark.skipif(sys.platform == "win32", reason="needs named pipes")
@pytest.mark.parametrize("name", ["out/atlas.lock", "out/atlas.png", "out/atlas.json", "t.txt.j2"])
def test_a_named_pipe_is_an_error_and_not_a_hang(cli, name):
    save(".", {"art/a.png": noise(4, 4), "t.txt.j2": "", "out/other": ""})
    Path(name).unlink(missing_ok=True)
    os.mkfifo(name)
    os.mkfifo("out/neighbour.lock")
    assert name in cli("build art -o out -f json -f template=t.txt.j2", code=2).err
