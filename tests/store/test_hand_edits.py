"""An output that was changed by hand is kept as .bak, and no other is."""

import os
import shutil
import subprocess
import zlib
from pathlib import Path

import pytest
from PIL import Image

from tests.store.files import backups, optimise
from tests.store.repository import commit, git, needs_git, start
from tests.support import ROOT, noise, save, slow_after

ART = {"a.png": noise(6, 6, opaque=False), "a_n.png": noise(6, 6, "n"), "b.png": noise(3, 3)}
NEW_ART = {"c.png": noise(5, 5)}
EVERYTHING = "--companion _n --texture rgba8 -f json -f css -f template=list.txt.j2"


def paint(path):
    """One step in one channel of one pixel. As in some editors, a WebP's metadata is kept."""
    with Image.open(path) as opened:
        page, xmp = opened.convert("RGBA"), opened.info.get("xmp", b"")
    at = next((x, y) for y in range(page.height) for x in range(page.width) if page.getpixel((x, y))[3])
    red, *rest = page.getpixel(at)
    page.putpixel(at, (red ^ 1, *rest))
    page.save(path, lossless=True, exact=True, xmp=xmp)


def edit_all():
    """Gives the backups that a build should make."""
    outputs = [path for path in Path("out").iterdir() if path.suffix not in (".lock", ".bak")]
    for path in outputs:
        if path.suffix in (".png", ".webp"):
            paint(path)
        else:
            path.write_bytes(path.read_bytes() + b" ")
    return {f"{path.name}.bak": path.read_bytes() for path in outputs}


@pytest.fixture(autouse=True)
def template(cli):
    save(".", {"list.txt.j2": "{{ frames | length }}\n"})


@pytest.mark.parametrize("art", slow_after(1, [NEW_ART, {}]))
@pytest.mark.parametrize(
    "flags",
    slow_after(3, [EVERYTHING, "--image-format webp", "--image-format webp --quality 80", "--colors 8"]),
)
def test_every_kind_of_output_is_kept(cli, pack, flags, art):
    pack(ART, flags)
    edited = edit_all()
    save("art", art)
    assert cli(f"check art -o out {flags}", code=1).out.count("keeps it as a .bak file") == len(edited)
    assert pack(flags=flags).out.count("so it was kept as") == len(edited)
    assert backups("out") == edited
    cli(f"check art -o out --full {flags}")


def test_an_output_that_is_no_longer_made_is_kept(cli, pack):
    pack(ART, EVERYTHING)
    edited = edit_all()
    pack(flags="--image-format webp")
    assert backups("out") == edited
    assert not Path("out/atlas.png").exists()


def test_no_earlier_backup_is_lost(pack):
    pack(ART)
    for text in ("first", "second", "first"):
        save("out", {"atlas.json": text})
        pack()
    assert backups("out") == {"atlas.json.bak": b"first", "atlas.json.2.bak": b"second"}


def test_a_swapped_palette_is_an_edit(pack):
    """It leaves the signature and the compressed pixels as they are."""
    pack({"a.png": Image.new("RGB", (4, 4), "red")}, "--indexed")
    data = bytearray(Path("out/atlas.png").read_bytes())
    start = data.index(b"PLTE")
    end = start + 4 + int.from_bytes(data[start - 4 : start])
    data[start + 4 : end] = data[start + 4 : end].replace(b"\xff", b"\x80")
    data[end : end + 4] = zlib.crc32(data[start:end]).to_bytes(4)
    save("out", {"atlas.png": bytes(data)})
    pack(NEW_ART)
    assert backups("out") == {"atlas.png.bak": data}


def test_the_colour_under_zero_alpha_is_data_in_a_companion(pack):
    pack(ART, "--companion _n --border 4")
    for page in ("atlas.png", "atlas_n.png"):
        optimise(f"out/{page}", hidden=(1, 2, 3))
    pack(NEW_ART, "--companion _n")
    assert list(backups("out")) == ["atlas_n.png.bak"]


@pytest.mark.parametrize("then", slow_after(1, ["", "--image-format webp", "--image-format png"]))
@pytest.mark.parametrize("flags", ["--companion _n --alpha bleed", "--image-format webp", "--colors 8"])
def test_recompressing_and_line_ends_are_no_change(pack, flags, then):
    pack(ART, flags)
    for page in filter(lambda path: path.suffix in (".png", ".webp"), Path("out").iterdir()):
        optimise(page, hidden=None if "_n" in page.name else (9, 9, 9))
    for text in (Path("out/atlas.json"), Path("out/atlas.lock")):
        text.write_bytes(text.read_bytes().replace(b"\n", b"\r\n"))
    pack(NEW_ART, then or flags)
    assert not backups()


def test_a_page_of_several_bands_is_known_after_a_rebuild_has_kept_some(pack):
    art = {f"{name}.png": noise(8, 8, name).resize((500, 400), Image.Resampling.NEAREST) for name in "abc"}
    pack(art, "--effort fast")
    art["a.png"].putpixel((9, 9), (1, 2, 3, 4))
    pack({"a.png": art["a.png"]}, "--effort fast")
    optimise("out/atlas.png")
    pack({"a.png": noise(4, 4)}, "--effort fast")
    assert not backups()


def test_a_page_can_be_recompressed_again_after_the_lock_was_refreshed(pack):
    pack(ART)
    optimise("out/atlas.png")
    os.remove("out/atlas.lock")
    pack()
    optimise("out/atlas.png", hidden=(9, 9, 9))
    pack(NEW_ART)
    assert not backups()


@pytest.mark.parametrize("release", slow_after(1, ["v2", "v1"]))
def test_an_upgrade_keeps_only_what_was_edited(cli, release):
    shutil.copytree(ROOT / "tests/fixtures" / release, ".", dirs_exist_ok=True)
    save("data", {"atlas.xml": "edited"})
    cli("build --max-size 128")
    assert backups() == {"data/atlas.xml.bak": b"edited"}


@needs_git
@pytest.mark.parametrize("edited", slow_after(1, [{"atlas.json": b"edited"}, {}]))
@pytest.mark.parametrize("ignored", slow_after(2, ["", "*.lock", "out/*\n!out/*.lock"]))
def test_a_change_of_branch_is_no_edit_and_hides_none(pack, ignored, edited):
    start()
    save(".", {".gitignore": ignored})
    for art in (ART, NEW_ART):
        pack(art, EVERYTHING)
        commit()
    git("checkout", "-q", "HEAD~")
    save("out", edited)
    pack({"d.png": noise(2, 2)}, EVERYTHING)
    assert backups("out") == {f"{name}.bak": data for name, data in edited.items()}


@needs_git
def test_what_git_has_merged_is_no_edit(pack):
    sides = {}
    for side, name in (("base", "b.png"), ("theirs", "0.png"), ("ours", "z.png")):
        shutil.rmtree("art", ignore_errors=True)
        pack(ART | {name: noise(3, 3)}, "-f json -f css")
        sides[side] = shutil.copytree("out", side)
    for file in ("atlas.json", "atlas.css", "atlas.lock"):
        subprocess.run(["git", "merge-file", f"out/{file}", f"base/{file}", f"theirs/{file}"], check=False)
    pack(NEW_ART, "-f json -f css")
    assert not backups()


def test_without_a_lock_only_an_untouched_page_can_prove_that_it_is_no_edit(pack):
    pack(ART, "--companion _n")
    paint("out/atlas_n.png")
    os.remove("out/atlas.lock")
    pack(NEW_ART, "--companion _n")
    assert sorted(backups("out")) == ["atlas.json.bak", "atlas_n.png.bak"]
