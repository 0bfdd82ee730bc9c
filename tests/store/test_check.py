import json
import os
import random
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from atlaspack.config.settings import OPTIONS
from atlaspack.util.files import digest_of
from tests.support import Packed, noise, reseal, save, slow_after, snapshot

ART = {f"hero/run{n}.png": noise(6 + n, 9, n, margins=(1, 1, 1, 1)) for n in (1, 2, 3)}
ART |= {"tile.bmp": noise(8, 8).convert("RGB")}
CHECK = "check art -o out"


@pytest.fixture
def built(pack):
    return pack(ART)


def changes(cli, flags=""):
    """What `check` finds stale. It must write nothing, and the command that it gives must fix it."""
    before = snapshot(".")
    report = json.loads(cli(f"{CHECK} --json {flags}", code=1).out)
    assert snapshot(".") == before
    assert not report["up_to_date"]
    cli(*shlex.split(report["command"])[1:])
    cli(f"{CHECK} {flags}")
    cli(f"{CHECK} --full {flags}")
    return {
        (change["kind"], Path(change["subject"]).as_posix()): change["detail"] for change in report["changes"]
    }


def assert_up_to_date(cli, flags=""):
    """`check` passes, and `build` touches nothing but the lock."""
    cli(f"{CHECK} {flags}")
    cli(f"{CHECK} --full {flags}")
    times = {path: path.stat().st_mtime_ns for path in Path("out").iterdir() if path.suffix != ".lock"}
    assert json.loads(cli(f"build art -o out --json {flags}").out)["written"] in ([], ["out/atlas.lock"])
    assert times == {path: path.stat().st_mtime_ns for path in times}
    assert not json.loads(cli(f"build art -o out --json {flags}").out)["written"]


def test_stale_after_an_edit_that_keeps_size_and_time(cli, built):
    path = Path("art/tile.bmp")
    before, data = path.stat(), bytearray(path.read_bytes())
    data[-1] ^= 1
    path.write_bytes(data)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert set(changes(cli)) == {("edited", "tile.bmp"), ("outdated", "out/atlas.png")}


def test_stale_after_a_rename(cli, built):
    Path("art/tile.bmp").rename("art/wall.bmp")
    assert {("added", "wall.bmp"), ("removed", "tile.bmp"), ("outdated", "out/atlas.json")} <= set(
        changes(cli)
    )


def test_stale_after_a_changed_setting(cli, built):
    assert "setting   padding: was 2, now 3" in cli(f"{CHECK} --padding 3", code=1).out
    assert "run: atlaspack build art -o out --padding 3" in cli(f"{CHECK} --padding 3", code=1).out
    assert changes(cli, "--padding 3")["setting", "padding"] == "was 2, now 3"


def test_what_only_a_full_check_finds_is_fixed_by_the_command_that_it_gives(cli, built):
    right, wrong = snapshot("out"), b"what a faulty build wrote"
    save("out", {"atlas.json": wrong})
    reseal(right["atlas.lock"].decode().replace(digest_of(right["atlas.json"]), digest_of(wrong)))
    cli(CHECK)
    assert ("outdated", "out/atlas.json") in changes(cli, "--full")
    assert snapshot("out") == right


OTHER_VALUES = {
    "out": "-o other --image-dir out --lock out/atlas.lock",
    "image_dir": "--image-dir pages",
    "name": "--name x --lock out/atlas.lock",
    "formats": "-f xml",
    "include": "--include '**'",
    "exclude": "--exclude x",
    "read": "--read ora",
    "patterns": "--pattern {animation}",
    "prefix": "--prefix x",
    "max_size": "--max-size 99",
    "size": "--size 99",
    "group": "--group set",
    "packer": "--packer skyline",
    "effort": "--effort fast",
    "color_key": "--color-key '#010203'",
    "alpha": "--alpha keep",
    "scale_filter": "--scale 2 --scale-filter nearest",
    "image_format": "--image-format webp",
    "scales": "--scale 2",
    "companions": "--companion _n",
    "anchor": "--anchor center",
    "dither": "--colors 3 --dither",
    "palette": "--palette p.hex",
    "image_url": "--image-url {stem}",
    "quality": "--image-format webp --quality 50",
    "textures": "--texture rgba8",
    "texture_alpha": "--texture rgba8 --texture-alpha premultiplied",
    "texture_flip": "--texture rgba8 --texture-flip",
    "filter": "-f libgdx --filter linear",
    "color_profiles": "--no-color-profiles",
    "trim": "--no-trim",
    "dedupe": "--no-dedupe",
}


NOT_IN_THE_LOCK = ("lock", "each", "allow", "max_pixels", "max_memory", "frame_cache")
OTHER_FLAGS = {
    key: OTHER_VALUES.get(key, f"--{key.replace('_', '-')}{' 3' * bool(option.kind.metavar)}")
    for key, option in OPTIONS.items()
    if key not in NOT_IN_THE_LOCK
}


@pytest.fixture
def one_frame(pack):
    pack({"a.png": noise(4, 4)})
    save(".", {"p.hex": noise(4, 4).tobytes().hex("\n", 4)})


def test_every_setting_reaches_the_lock(cli, one_frame):
    for key, flags in OTHER_FLAGS.items():
        found = json.loads(cli(f"{CHECK} --json {flags}", code=1).out)["changes"]
        assert ("setting", key) in [(change["kind"], change["subject"]) for change in found]


@pytest.mark.slow
@pytest.mark.parametrize("key", OTHER_FLAGS)
def test_the_command_that_check_gives_holds_every_setting(cli, one_frame, key):
    assert ("setting", key) in changes(cli, OTHER_FLAGS[key])


@pytest.mark.parametrize(
    "flags",
    [
        "--allow hole",
        "--max-pixels 99999 --frame-cache 0",
        "--texture-flip --texture-alpha premultiplied --align 1 --filter linear",
    ],
)
def test_a_setting_that_cannot_change_an_output_is_no_staleness(cli, built, flags):
    before = snapshot("out")
    assert_up_to_date(cli, flags)
    assert snapshot("out") == before


def test_stale_after_a_changed_rule(cli, pack):
    pack(ART, rules="[[sequences]]\nfps = 5")
    save("art", {"hero/atlaspack.toml": "[[sequences]]\nfps = 6"})
    assert ("added", "the rules in hero/atlaspack.toml") in changes(cli)
    save("art", {"atlaspack.toml": "[[sequences]]\nfps = 7"})
    assert ("edited", "the rules in atlaspack.toml") in changes(cli)


@pytest.mark.parametrize("flags", slow_after(2, ["", "--image-format webp", "--colors 200"]))
def test_stale_after_one_pixel_is_altered(cli, pack, flags):
    packed = pack(ART, flags)
    page = packed.page()
    page.putpixel((page.width - 1, page.height - 1), (1, 2, 3, 4))
    page.save(Path("out", packed.images[0]["file"]), lossless=True, exact=True)
    assert list(changes(cli, flags)) == [("altered", f"out/{packed.images[0]['file']}")]


@pytest.mark.parametrize("keep", slow_after(3, [0, 100, -5, 20, -20]))
def test_stale_after_a_page_is_cut_off(cli, built, keep):
    Path("out/atlas.png").write_bytes(Path("out/atlas.png").read_bytes()[:keep])
    assert list(changes(cli)) == [("altered", "out/atlas.png")]


@pytest.mark.parametrize("name", ["atlas.png", "atlas.json"])
def test_stale_after_an_output_goes_missing(cli, built, name):
    Path("out", name).unlink()
    assert list(changes(cli)) == [("missing", f"out/{name}")]


def test_stale_with_no_atlas_at_all(cli):
    save("art", ART)
    assert ("missing", "out/atlas.png") in changes(cli)


@pytest.mark.parametrize(("alpha", "code"), [("clear", 0), ("keep", 1), ("bleed", 1)])
def test_hidden_colour_counts_unless_it_is_cleared(cli, pack, alpha, code):
    page = pack({"a.png": noise(3, 3)}, f"--alpha {alpha} --border 2").page()
    page.putpixel((0, 0), (9, 9, 9, 0))
    page.save("out/atlas.png")
    cli(f"{CHECK} --alpha {alpha} --border 2", code=code)


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
@pytest.mark.parametrize("resolution", slow_after(1, ["--union", "--ours", "--theirs"]))
def test_stale_after_git_merges_the_lock(cli, pack, resolution):
    pack(ART)
    shutil.copy("out/atlas.lock", "base")
    edits = {
        "hero/run1.png": noise(7, 9, "ours", (1, 1, 1, 1)),
        "tile.bmp": noise(8, 8, "theirs").convert("RGB"),
    }
    for side, name in zip(("theirs", "ours"), edits, strict=True):
        pack(ART | {name: edits[name]})
        shutil.copy("out/atlas.lock", side)
    subprocess.run(["git", "merge-file", resolution, "ours", "base", "theirs"], check=True)
    shutil.copy("ours", "out/atlas.lock")
    save("art", edits)
    assert "damaged" in changes(cli)["lock", "out/atlas.lock"]


def test_up_to_date_in_a_fresh_clone(cli, built, tmp_path, monkeypatch):
    for folder in ("art", "out"):
        shutil.copytree(folder, tmp_path / "else where" / folder, copy_function=shutil.copyfile)
    monkeypatch.chdir(tmp_path / "else where")
    assert_up_to_date(cli)
    assert str(tmp_path) not in Path("out/atlas.lock").read_text()


def test_up_to_date_however_it_is_spelled(cli, built, monkeypatch):
    assert_up_to_date(
        cli, "--padding 2 --trim --anchor top-left --image-dir ./out/ -f json=atlas.json --fps 10.0"
    )
    monkeypatch.chdir("art")
    cli("check", ".", "-o", Path("../out").resolve())


@pytest.mark.parametrize("to_palette", [False, True])
def test_up_to_date_after_a_page_is_recompressed(cli, pack, to_palette):
    page = pack({"a.png": Image.new("RGB", (9, 9), "red")}).page()
    (page.convert("RGB").quantize() if to_palette else page).save("out/atlas.png", compress_level=0)
    assert_up_to_date(cli)


def test_up_to_date_after_a_source_is_saved_again(cli, built):
    ART["hero/run1.png"].save("art/hero/run1.png", compress_level=0)
    assert_up_to_date(cli)


def test_up_to_date_with_crlf(cli, pack):
    pack(ART, "-f json -f xml", "[[sequences]]\nfps = 5\n")
    for path in ("out/atlas.json", "out/atlas.xml", "out/atlas.lock", "art/atlaspack.toml"):
        Path(path).write_bytes(Path(path).read_bytes().replace(b"\n", b"\r\n"))
    before = snapshot(".")
    assert_up_to_date(cli, "-f xml -f json")
    assert snapshot(".") == before


def test_up_to_date_without_the_lock(cli, built):
    lock = Path("out/atlas.lock").read_bytes()
    Path("out/atlas.lock").unlink()
    assert_up_to_date(cli)
    assert Path("out/atlas.lock").read_bytes() == lock


def test_up_to_date_when_a_later_packer_would_do_otherwise(cli, pack):
    """The grid packer stands in for an earlier one, so its lock is made to name the default."""
    flags = "--no-trim --no-dedupe"  # which the grid packer implies
    pack(ART, flags)
    default = json.loads(Path("out/atlas.lock").read_text())
    cli("build art -o out --packer grid")
    lock = Path("out/atlas.lock").read_text()
    lock = lock.replace(json.loads(lock)["layout"]["1"]["input"], default["layout"]["1"]["input"])
    reseal(lock.replace('"grid"', json.dumps(default["settings"]["packer"])))
    assert_up_to_date(cli, flags)
    assert "out/atlas.png" in json.loads(pack(flags=f"{flags} --force --json").out)["written"]


@pytest.mark.parametrize("command", slow_after(1, ["build", "check"]))
def test_matching_hashes_load_neither_pillow_nor_jsonschema(pack, command):
    pack(ART, "-f json -f pixi -f cocos", "padding = 1\n[[sequences]]\nfps = 5")
    arguments = f"-X importtime -m atlaspack {command} art -o out -f json -f pixi -f cocos".split()
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip().split(".")[0] for line in done.stderr.splitlines()}
    assert "tomllib" in imported
    assert not imported & {"PIL", "jsonschema", "rectpack", "zlib_ng", "numpy"}


def test_warnings_are_the_same_whether_or_not_the_hashes_match(cli, pack, refused):
    files = {f"run{n}.png": noise(3, 3, n) for n in (1, 2, 4)} | {"x.psd": ""}
    assert "[hole]" in refused(files, "--strict")
    first = pack().err
    assert "run has no frame 3 after run2.png [hole]" in first
    assert "[unread]" in first
    assert cli(CHECK).err == cli(f"{CHECK} --full").err == pack().err == first
    assert cli(f"{CHECK} --strict", code=2).err == cli(f"{CHECK} --strict --full", code=2).err
    assert not pack(flags="--strict --allow hole --allow unread").err


@pytest.mark.parametrize(("seed", "rounds"), slow_after(1, [(1, 12), (2, 80)]))
def test_any_lock_gives_a_right_atlas(cli, pack, seed, rounds):
    pack(ART, "--keep-layout")
    lock, chance = Path("out/atlas.lock").read_text(), random.Random(seed)
    junk = [
        "",
        "0",
        "9",
        "99999",
        "-1",
        "null",
        "[]",
        "{}",
        '"',
        '"x"',
        "1e999",
        "\\u0000",
        "\\ud800",
        "../",
        " turned",
    ]
    for _ in range(rounds):
        at = chance.randrange(lock.index('"checksum"') - 4)
        reseal(lock[:at] + chance.choice(junk) + lock[at + chance.randint(0, 3) :])
        cli("build art -o out --keep-layout -q")
        packed = Packed("out/atlas.json")
        assert packed.picture("tile.bmp").tobytes() == ART["tile.bmp"].convert("RGBA").tobytes()
