import builtins
import errno
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from atlaspack.store.mutex import build_mutex, mutex_path
from tests.support import Packed, noise, reseal, run, save, slow_after, snapshot

FLAGS = ["art", "-o", "out", "--image-dir", "out/pages", "--max-size", "40", "-f", "json", "-f", "xml"]

# Runs a build that dies, with no clean-up, just before its Nth change to the disk.
KILLED_BUILD = """
import os, sys
from atlaspack.cli import run
left = int(sys.argv[1])
def die_in_time(event, arguments):
    global left
    is_write = event == "open" and str(arguments[0]).count(".staged") and "x" in arguments[1]
    if is_write or event in ("os.rename", "os.remove"):
        left -= 1
        if left < 0:
            os._exit(9)
sys.dont_write_bytecode = True
sys.addaudithook(die_in_time)
sys.exit(run(["build", *sys.argv[2:]]))
"""
# Runs a build, and copies its folder just before each change to it. A kill would leave just that behind.
WATCHED_BUILD = """
import itertools, shutil, sys
from atlaspack.cli import run
steps = itertools.count()
def copy_in_time(event, arguments):
    is_write = event == "open" and str(arguments[0]).count(".staged") and "x" in arguments[1]
    if (is_write or event in ("os.rename", "os.remove")) and str(arguments[0]).startswith("out"):
        shutil.copytree("out", f"killed/{next(steps)}", ignore=shutil.ignore_patterns("*.busy"))
sys.addaudithook(copy_in_time)
sys.exit(run(["build", *sys.argv[1:]]))
"""


def set_art(pages, seed):
    shutil.rmtree("art", ignore_errors=True)
    save("art", {f"{n}.png": noise(30, 30, (n, seed)) for n in range(pages)})


def right_files(cli, pages, seed):
    set_art(pages, seed)
    shutil.rmtree("out", ignore_errors=True)
    cli("build", *FLAGS)
    return snapshot("out")


def restore(files):
    shutil.rmtree("out")
    save("out", files)


@pytest.mark.parametrize(("before", "during"), slow_after(1, [(3, 2), (1, 3)]))
def test_a_kill_at_any_step(cli, before, during):
    """The art changes once more after the kill, so the next build cannot just finish the last one's work."""
    old, wanted, after = (right_files(cli, pages, seed) for seed, pages in enumerate((before, during, 1)))
    restore(old)
    set_art(during, 1)
    subprocess.run([sys.executable, "-c", WATCHED_BUILD, *FLAGS], capture_output=True, check=True)
    steps = list(map(snapshot, Path("killed").iterdir()))
    assert len(steps) >= 10
    for files in steps:
        restore(files | {".atlas.busy": b""})
        set_art(during, 1)
        cli("check", *FLAGS, code=0 if files == wanted else 1)
        set_art(1, 2)
        cli("build", *FLAGS)
        assert snapshot("out") == after


@pytest.mark.parametrize(
    "failure", slow_after(1, [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()])
)
def test_a_failure_at_any_step(cli, monkeypatch, failure):
    old, wanted = right_files(cli, 2, 0), right_files(cli, 1, 1)
    for step in range(9):  # four files staged, three renamed, one removed, and the lock renamed
        restore(old)
        done = []

        def failing(function, step=step, done=done):
            def fail_in_time(path, *arguments, **keywords):
                if function.__name__ != "open" or arguments[:1] == ("xb",):
                    done.append(function.__name__)
                    if len(done) == step + 1:
                        if function.__name__ == "open":
                            path.write_bytes(b"half of it")
                        raise failure
                return function(path, *arguments, **keywords)

            return fail_in_time

        with monkeypatch.context() as patch:
            for owner, name in ((builtins, "open"), (os, "replace"), (Path, "unlink")):
                patch.setattr(owner, name, failing(getattr(owner, name)))
            printed = cli("build", *FLAGS, code=2 if isinstance(failure, OSError) else 130)
        assert "No space left" in printed.err or "interrupted" in printed.err
        if "replace" not in done[:step] and isinstance(failure, OSError):
            assert snapshot("out") == old
        cli("check", *FLAGS, code=1)
        cli("build", *FLAGS)
        assert snapshot("out") == wanted


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs RLIMIT_FSIZE")
def test_a_write_that_the_system_cuts_short_changes_nothing(cli):
    old = right_files(cli, 2, 0)
    set_art(2, 1)
    done = run("build", *FLAGS, env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}, ulimit="-f 2")
    assert done.returncode == 2
    assert "atlas.png: cannot be written (File too large); nothing was changed" in done.stderr
    assert snapshot("out") == old


def start_build(*flags):
    command = [sys.executable, "-m", "atlaspack", "build", *FLAGS, *flags]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def test_a_second_build_waits_and_then_sees_the_art_as_it_is(cli):
    wanted = right_files(cli, 2, 1)
    old = right_files(cli, 1, 0)
    set_art(3, 2)
    with build_mutex(mutex_path(Path("out"), "atlas"), lambda: None):
        second = start_build()
        assert "waiting for another build" in second.stderr.readline()
        assert snapshot("out") == old | {".atlas.busy": b""}
        set_art(2, 1)
    second.communicate()
    assert second.returncode == 0
    assert snapshot("out") == wanted


@pytest.mark.slow
def test_builds_at_once_leave_one_whole_atlas(cli):
    set_art(4, 0)
    variants = [("--border", str(n), "--max-size", str(40 + 30 * n)) for n in range(3)]
    wanted = []
    for flags in variants:
        cli("build", *FLAGS, *flags)
        wanted.append(snapshot("out"))
    shutil.rmtree("out")
    for build in [start_build(*flags) for flags in variants]:
        build.communicate()
        assert build.returncode == 0
    winner = wanted.index(snapshot("out"))
    for index, flags in enumerate(variants):
        cli("check", *FLAGS, *flags, code=0 if index == winner else 1)


def test_old_outputs_go_and_nothing_else_does(cli):
    right_files(cli, 4, 0)
    mine = {"pages/atlas-2.png": b"repainted", "pages/atlas-9.png": b"never listed", "atlas.txt": b"notes"}
    save("out", mine)
    set_art(1, 0)
    removed = json.loads(cli("build", *FLAGS[:-2], "--json").out)["removed"]
    assert sorted(removed) == ["out/atlas.xml", *(f"out/pages/atlas-{n}.png" for n in (1, 2, 3))]
    mine["pages/atlas-2.png.bak"] = mine.pop("pages/atlas-2.png")
    assert mine.items() <= snapshot("out").items()


def test_pages_in_a_former_folder_stay(cli):
    right_files(cli, 1, 0)
    cli("build art -o out")
    assert Path("out/pages/atlas.png").exists()


def test_old_scales_and_companions_go(pack):
    pack({"a.png": noise(4, 4)}, "--scale 1 --scale 0.5 --companion _n -f json -f phaser")
    pack(flags="--image-format webp")
    assert sorted(os.listdir("out")) == ["atlas.json", "atlas.lock", "atlas.webp"]


@pytest.mark.parametrize("victim", ["../atlas-1.png", "notes.png", "../art/0.png", "atlas_keep.png"])
def test_a_lock_cannot_have_other_files_removed(cli, pack, victim):
    pack({"0.png": noise(4, 4)})
    shutil.copy("out/atlas.png", Path("out", victim))
    lock = Path("out/atlas.lock").read_text()
    digest = json.loads(lock)["outputs"]["atlas.png"]
    reseal(lock.replace('"outputs": {', f'"outputs": {{"{victim}": "{digest}",'))
    pack({"1.png": noise(5, 5)})
    assert Path("out", victim).exists()


@pytest.mark.parametrize("flags", ["", "--image-format webp", "--scale 2 --companion _n"])
def test_outputs_inside_source_are_not_packed(cli, flags):
    save(".", {"a.png": noise(4, 4)})
    cli(f"build . {flags}")
    cli(f"check . --full --strict {flags}")
    Path("atlas.lock").unlink()
    save(".", {"b.png": noise(5, 5)})
    cli(f"build . --strict {flags}")  # the pages carry the mark
    assert json.loads(cli("build . --json --strict").out)["frames"] == 2


def test_art_with_a_page_s_name_is_never_replaced(cli):
    save("art", {"a.png": noise(4, 4), "atlas.png": noise(9, 9)})
    before = snapshot(".")
    assert "atlas.png: lies in SOURCE and was not written by atlaspack" in cli("build art -o art", code=2).err
    assert snapshot(".") == before
    Path("art/atlas.png").rename("art/atlas-5.png")
    assert "atlas-5.png is not packed" in cli("build art -o art").err


@pytest.mark.parametrize("flags", ["-f json=../art/a.png", "--lock art/atlaspack.toml"])
def test_an_output_never_replaces_an_input(refused, flags):
    assert "is an input" in refused({"a.png": noise(4, 4)}, flags, "padding = 1")


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX modes")
def test_a_replaced_file_keeps_its_mode(pack):
    pack({"a.png": noise(4, 4)})
    Path("out/atlas.png").chmod(0o664)
    pack({"a.png": noise(4, 4, 1)})
    assert Path("out/atlas.png").stat().st_mode & 0o777 == 0o664


def test_art_in_a_sibling_s_source_is_never_replaced(cli):
    config = 'out = "art"\n[atlas.ui]\nsource = "ui"\n[atlas.game]\nsource = "art"'
    save(
        ".",
        {"atlaspack.toml": config} | dict.fromkeys(["ui/a.png", "art/b.png", "art/ui.png"], noise(4, 4, 1)),
    )
    save("art", {"ui.png": noise(9, 9)})
    assert "ui.png: lies in SOURCE" in cli("build", code=2).err
    Path("art/ui.png").rename("art/ui-2.png")
    assert "ui-2.png is not packed" in cli("build").err


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--name poetry", "poetry.lock: is not an atlaspack lock"),
        ("--lock notes.txt", "notes.txt: is not an atlaspack lock"),
        ("-f json=master.png", "master.png: is an image"),
        ("--name master", "master.png: is an input"),
    ],
)
def test_other_people_s_files_are_not_replaced(cli, flags, said):
    save(".", {"poetry.lock": "x", "notes.txt": "x", "master.png": noise(4, 4), "art/a.png": noise(5, 5)})
    if "input" in said:
        Path("art/linked.png").symlink_to("../master.png")
    before = snapshot(".")
    assert said in cli(f"build art {flags}", code=2).err
    assert snapshot(".") == before


@pytest.mark.parametrize("name", ["atlas", "hero"])
def test_a_lock_of_pure_garbage_is_mended(cli, name):
    save("art", {"a.png": noise(4, 4)})
    cli(f"build art --name {name}")
    before = snapshot(".")
    save(".", {f"{name}.lock": b"\xff\0garbage"})
    cli(f"build art --name {name}")
    assert snapshot(".") == before


@pytest.mark.parametrize("image_format", ["png", "webp"])
def test_a_page_left_behind_in_source_is_not_packed(cli, image_format):
    save("art", {"a.png": noise(4, 4)})
    cli(f"build art --image-dir art --image-format {image_format}")
    cli("build art --image-dir gfx")
    assert "is a page that atlaspack wrote" in cli("check art --image-dir gfx --full").err
    Path(f"art/atlas.{image_format}").rename(f"art/sheet.{image_format}")
    cli("build art -o art --name other")
    assert (
        json.loads(cli("build art --json").out)["frames"] == 2
    )  # the renamed page, but not the other atlas's


def test_a_linked_output_folder_s_target_stays_out_of_the_atlas(cli):
    save(".", {"art/a.png": noise(4, 4), "far/away/pages/.keep": "", "far/away/meta/.keep": ""})
    Path("gfx").symlink_to("far/away/pages", target_is_directory=True)
    Path("meta").symlink_to("far/away/meta", target_is_directory=True)
    cli("build art -o data --image-dir gfx")
    assert "far" not in Path("data/atlas.json").read_text() + Path("data/atlas.lock").read_text()
    cli("build art -o meta --image-dir data")
    assert Packed("meta/atlas.json").page().size == (4, 4)
    assert Path("far/away/meta", Packed("meta/atlas.json").images[0]["file"]).exists()
    outputs = json.loads(cli("check art -o meta --image-dir data --json").out)["atlases"][0]["outputs"]
    assert outputs == ["data/atlas.png", "meta/atlas.json"]
