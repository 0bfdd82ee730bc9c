"""A tileset's files on disk: edited by the user, lying in SOURCE, and with long names."""

import os
from pathlib import Path

import pytest

from tests.support import Packed, noise, save, slow_after, snapshot
from tests.tilesets.art import RULES_FOR, assert_tiles, read_tsx, rule, sheet_of, some_tiles

TILES = some_tiles(12)
ART = {"grass.png": sheet_of(TILES[:8], 4), "hero.png": noise(5, 5), "atlaspack.toml": rule("grass.png")}
# What marks a file as saved by its editor. The engine tests have the real editors save one.
SAVES = {
    "tiled": ("out/atlas.grass.tsx", b"<!-- Written by atlaspack. -->", b""),
    "godot": ("out/atlas.8x8.tres", b"source_ids = {", b"source_ids = {\r\n"),
}


def edit(file, old, new):
    before = Path(file).read_bytes()
    assert old in before
    Path(file).write_bytes(before.replace(old, new))
    return Path(file).read_bytes()


def backups():
    return [data for name, data in snapshot("out").items() if name.endswith(".bak")]


@pytest.mark.parametrize("name", slow_after(1, SAVES))
def test_an_edited_tileset_stays_until_the_build_has_news_for_it(cli, name):
    build, file = f"art -o out -f {name} -f json", Path(SAVES[name][0])
    save("art", ART)
    cli(f"build {build}")
    edited = edit(*SAVES[name])
    cli(f"check {build}")
    for change in {"grass.png": sheet_of(TILES[4:], 4)}, {"tree.png": noise(9, 9)}:
        save("art", change)
        cli(f"build {build}")
        cli(f"check {build} --full")
    cli(f"build {build} --force")
    assert (file.read_bytes(), backups()) == (edited, [])

    save("art", {"grass.png": sheet_of(TILES, 4)})
    assert "may have been edited in" in cli(f"check {build}", code=1).out
    assert f"so it was kept as {file}.bak" in cli(f"build {build}").out
    assert file.read_bytes() != edited and backups() == [edited]
    cli(f"build {build} --extrude 2")
    assert backups() == [edited]


@pytest.mark.parametrize("name", slow_after(1, reversed(SAVES)))
@pytest.mark.parametrize("fault", ["another grid", "another build", "a conflict", "no lock"])
def test_an_edited_tileset_that_may_be_wrong_is_replaced_and_kept(cli, name, fault):
    file = Path(SAVES[name][0])
    save("art", ART)
    cli(f"build art -o out -f {name} --extrude 2")
    faulty = {"another grid": edit(*SAVES[name])}
    save("art", {"atlaspack.toml": rule("grass.png", more="outline = 4")})
    cli(f"build art -o out -f {name}")
    faulty["another build"] = file.read_bytes()
    os.remove(f"{file}.bak")
    save("art", ART)
    cli(f"build art -o out -f {name}")
    right, edited = file.read_bytes(), edit(*SAVES[name])
    if fault == "no lock":
        os.remove("out/atlas.lock")
    else:
        edited = faulty.get(fault, b"<<<<<<< ours\n%s=======\n%s" % (edited, edited))
        file.write_bytes(edited)
    cli(f"check art -o out -f {name}", code=1)
    cli(f"build art -o out -f {name}")
    assert (file.read_bytes(), backups()) == (right, [edited])


@pytest.mark.parametrize("name", SAVES)
def test_an_edited_tileset_is_kept_when_its_sheet_goes(cli, name):
    save("art", ART)
    cli(f"build art -o out -f {name}")
    edited = edit(*SAVES[name])
    save("art", {"tree.png": noise(9, 9)})
    cli(f"build art -o out -f {name}")
    save("art", {"atlaspack.toml": ""})
    cli(f"build art -o out -f {name}")
    assert backups() == [edited]


@pytest.mark.parametrize(
    ("name", "file"),
    [("godot", "atlas.tres"), ("godot-stylebox", "atlas.hero.stylebox.tres"), ("defold", "atlas.tpatlas")],
)
def test_other_edited_files_are_kept_once_however_often_they_are_saved(cli, name, file):
    save("art", {"hero.png": noise(5, 5), "atlaspack.toml": RULES_FOR.get(name, "")})
    cli(f"build art -o out -f {name}")
    for _ in range(2):
        edited = edit(f"out/{file}", b"\n", b"\n\n")
        assert "may have been edited in" in cli(f"build art -o out -f {name}").out
        assert backups() == [edited]


@pytest.mark.parametrize("out", slow_after(2, ["art", "art/tiles", "art/a", "art/out"]))
def test_a_page_in_source_is_no_art_and_no_fault_even_without_a_lock(cli, out):
    save("art/tiles", ART)
    save("art", {"a/rock.png": noise(4, 4), "logo.png": noise(3, 3)})
    build = f"art --each -o {out} --strict -f json -f tiled"
    cli(f"build {build}")
    before = snapshot("art")
    cli(f"check {build} --full")
    for lock in Path(out).glob("*.lock"):
        lock.unlink()
    cli(f"build {build}")
    assert snapshot("art") == before
    assert [len(Packed(f"{out}/{name}.json").frames) for name in ("a", "art", "tiles")] == [1, 1, 9]
    assert_tiles(read_tsx(f"{out}/tiles.grass.tsx"), TILES[:8])


@pytest.mark.skipif(os.name == "nt", reason="Windows may refuse the long path of the art itself")
@pytest.mark.parametrize("name", ["tiled", "godot-stylebox"])
def test_a_name_too_long_for_a_file_changes_nothing(pack, refused, name):
    pack({"hero.png": noise(5, 5)})
    art = {"hero.png": noise(6, 6), f"{'a' * 130}/{'b' * 130}.png": noise(8, 8)}
    rules = RULES_FOR[name].replace('"*"', '"a*/*"')
    assert "too long a name" in refused(art, f"-f json -f {name}", rules)
