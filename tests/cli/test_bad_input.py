import os
import sys
from pathlib import Path

import pytest
from PIL import Image

from tests.readers.builders import png_chunk, png_file
from tests.support import noise, run, save

GOOD = {"good.png": noise(4, 4)}


def png_bytes(picture):
    save(".", {"scratch.png": picture})
    return Path("scratch.png").read_bytes()


def test_a_missing_or_empty_folder(cli):
    assert "nowhere: no such folder" in cli("build nowhere", code=2).err
    save("empty", {"notes.txt": "", "hero.psd": ""})
    assert "no images to pack (not read: hero.psd)" in cli("build empty", code=2).err
    assert "is a file" in cli("build empty/notes.txt", code=2).err
    assert "no SOURCE" in cli("build", code=2).err
    assert os.listdir() == ["empty"]


def test_every_culprit_is_named_at_once_and_the_old_atlas_stays(pack, refused):
    pack(GOOD)
    whole = png_bytes(noise(40, 40))
    lfs = "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n"
    bad = {"cut.png": whole[:-500], "text.gif": "hello", "empty.png": "", "lfs.png": lfs}
    lines = refused(bad | {"big.png": noise(70, 5, margins=(9, 9, 9, 9))}, "--max-size 64").splitlines()
    said = {line.split(": ")[1].removeprefix("art/"): line for line in lines}
    assert set(said) == {*bad, "big.png"}
    assert "Git LFS" in said["lfs.png"]
    assert "70x5 after trimming, but pages are at most 64x64; raise --max-size" in said["big.png"]


def test_extrusion_and_border_count_towards_the_size(refused):
    assert "6 px more" in refused({"a.png": noise(60, 60)}, "--max-size 64 --extrude 1 --border 2")


@pytest.mark.parametrize("target", ["..", ".", "loop"])
def test_a_link_loop(pack, refused, target):
    save("art", {"d/a.png": noise(2, 2)})
    Path("art/d/loop").symlink_to(target, target_is_directory=True)
    assert "art/d/loop: this link makes a loop" in refused()
    assert list(pack(flags="--exclude d/loop").frames) == ["d/a.png"]


def test_a_link_to_nothing(refused):
    save("art", GOOD)
    Path("art/gone.png").symlink_to("nowhere.png")
    assert "art/gone.png: is a link to nothing" in refused()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not allow such names")
def test_names_that_a_format_cannot_hold(pack, refused):
    assert "bell\x07.png" in pack({"bell\x07.png": noise(2, 2)}).frames
    assert "the xml format cannot hold the control character U+0007" in refused(flags="-f xml")
    assert "one name, spelled in two ways" in refused({"\xe9.png": noise(2, 2), "e\u0301.png": noise(2, 2)})
    assert "not valid UTF-8" in refused({os.fsdecode(b"caf\xe9.png"): noise(2, 2)})


def test_two_frames_with_one_final_name(refused):
    error = refused({"a.png": noise(2, 2), "a.bmp": noise(2, 2)}, "--strip-extension")
    assert "art/a.bmp and art/a.png both give a frame named a" in error


def test_an_unwritable_output(cli, pack, refused):
    save(".", {"file": "", "art/a.png": noise(2, 2)})
    assert "file" in cli("build art -o file/below", code=2).err
    pack()
    Path("out/atlas.xml").mkdir()
    assert "out/atlas.xml: a folder stands" in refused(GOOD, "-f json -f xml")


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--padding -1", "--padding: expected a whole number from 0"),
        ("--padding x", "--padding: expected a whole number from 0"),
        ("--fps nan", "--fps: expected a number"),
        ("--scale 0", "--scale: expected a number"),
        ("--max-size 20000", "limit of 16,384"),
        ("--max-size 10x", "--max-size: expected a size"),
        ("-f pixy", "did you mean 'pixi'"),
        ("-f template", "template=FILE.EXT.j2"),
        ("--anchor botom-left", "did you mean 'bottom-left'"),
        ("--color-key pink", "expected a colour"),
        ("--name a/b", "--name: expected a name without"),
        ("--size 100x100 --power-of-two", "the nearest are 64x64 and 128x128"),
        ("--power-of-two --multiple-of 3", "no power of two"),
        ("--max-size 8 --border 4", "no room left"),
        ("--packer grid --rotate", "--packer grid cannot"),
        ("-f json=x.json -f xml=X.JSON", "two outputs would have this name"),
        ("--include nothing", "leave none of its 1 image"),
        ("--jobs 0", "--jobs"),
        ("--paddin 1", "--padding"),
    ],
)
def test_bad_flags(refused, flags, said):
    assert said in refused(GOOD, flags)


def test_single_page(refused):
    error = refused({f"{n}.png": noise(30, 30, n) for n in range(5)}, "--max-size 64 --single-page")
    assert "do not fit a page of 64x64" in error


def header_only(w, h):
    """A PNG that claims a size, and has no pixels to go with it."""
    return png_file((w, h), png_chunk(b"IDAT"))


def run_in_a_gigabyte(*arguments):
    return run(*arguments, ulimit=f"-v {10**9 // 1024}")


def sheets(count, cell):
    rule = f'[[files]]\nmatch = "*.png"\ngrid = {{ cell = [{cell}, {cell}] }}'
    return {f"s{n}.png": header_only(1000, 1000) for n in range(count)} | {"atlaspack.toml": rule}


needs_a_memory_cap = pytest.mark.skipif(sys.platform != "linux", reason="needs RLIMIT_AS")


OVER_A_LIMIT = pytest.mark.parametrize(
    ("files", "flags", "said"),
    [
        (lambda: {"a.png": header_only(16_385, 1)}, [], "16,384"),
        (lambda: {"a.png": header_only(9000, 9000)}, ["--scale", "2"], "limit for a side is 16,384"),
        (lambda: sheets(1, 9), [], "limit is 10,000 frames in one file"),
        (lambda: {"a_strip10001.png": header_only(10_001, 1)}, [], "limit is 10,000 frames in one file"),
        (lambda: sheets(21, 10), [], "limit is 200,000"),
        (lambda: {f"{n}.png": header_only(16_000, 16_000) for n in range(8)}, [], "limit is 2,000,000,000"),
        (
            lambda: {"a.png": header_only(10, 10)},
            ["--max-pixels", "124", "--scale", "1", "--scale", "0.5"],
            "125",
        ),
        (lambda: GOOD | {"atlaspack.toml": "#" * (17 << 20)}, [], "limit of 16 MB"),
    ],
)


@OVER_A_LIMIT
def test_limits_are_refused(refused, files, flags, said):
    (error,) = refused(files(), " ".join(flags)).splitlines()
    assert said in error


@pytest.mark.slow
@needs_a_memory_cap
@OVER_A_LIMIT
def test_limits_are_refused_before_the_memory_is_taken(cli, files, flags, said):
    save("art", files())
    done = run_in_a_gigabyte("build", "art", *flags)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stderr
    assert said in done.stderr


@pytest.mark.slow
@needs_a_memory_cap
def test_the_largest_page_is_written_and_checked_in_a_gigabyte(cli):
    save("art", {"a.png": Image.new("RGBA", (16_384, 3), "red")})
    flags = ["art", "--size", "16384", "--effort", "fast"]
    assert "16384x16384" in run_in_a_gigabyte("build", *flags).stdout
    assert "up to date" in run_in_a_gigabyte("check", "--full", *flags).stdout
