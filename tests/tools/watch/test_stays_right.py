"""Whatever happens around `watch`, the files and the served page end up as the art says."""

import json
import mmap
import os
import shutil
import socket
import time
from base64 import b64decode
from urllib.request import urlopen

import pytest
from PIL import Image

from atlaspack.store.mutex import build_mutex, mutex_path
from tests.in_process import run
from tests.plan.sheet_art import described, trimmed_frames
from tests.support import Packed, noise, save, visible
from tests.tools.watching import PATIENCE_SECONDS

SERVE = ("--serve", "--port", 0)
WALK = {f"hero/walk_{n}.png": noise(8, 7, n) for n in (1, 2)}
ART = WALK | {"hero/idle.png": noise(5, 5)} | {f"ant/run_{n}.png": noise(3, 3, n) for n in range(4)}
TABLES = 'out = "out"\natlas.ant.source = "art/ant"\natlas.hero.source = "art/hero"'
slow = pytest.mark.slow


def eventually(probe, expected=True):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while (found := probe()) != expected and time.monotonic() < deadline:
        time.sleep(0.03)
    assert found == expected


def served(url, atlas=""):
    with urlopen(f"{url}data?atlas={atlas}", timeout=PATIENCE_SECONDS) as response:
        return json.load(response)


def agrees_with_files(url, out, name="atlas"):
    data = served(url, name)
    try:
        native, page = json.loads((out / f"{name}.json").read_bytes()), (out / f"{name}.png").read_bytes()
    except OSError:
        return False
    return (
        data["native"] == native
        and b64decode(data["pageImages"][0]["encodings"][0]["url"].split(",")[1]) == page
    )


def until_text(tab, selector, text):
    eventually(lambda: text in tab.text(selector) or tab.text(selector))


def playing(tab):
    return tab.text("#title")


def open_page(tab, watch, *arguments):
    watching = watch(*arguments, *SERVE)
    tab.open(watching.url())
    return watching


def test_the_page_follows_a_build_elsewhere_and_the_files_come_back(watch, tmp_path):
    save(tmp_path, {"atlaspack.toml": 'source = "art"\nout = "out"\nkeep_layout = true'})
    save(tmp_path / "art", ART | {"big.png": noise(30, 30)})
    run("build", cwd=tmp_path)
    (tmp_path / "art/big.png").unlink()
    url, out = watch(*SERVE).url(), tmp_path / "out"
    kept = served(url)
    assert run("build", "--force", cwd=tmp_path).returncode == 0
    assert Packed(out / "atlas.json").data != kept["native"]
    eventually(lambda: agrees_with_files(url, out))
    for damage in (lambda: shutil.rmtree(out), lambda: save(out, {"atlas.png": noise(2, 2)})):
        damage()
        eventually(lambda: agrees_with_files(url, out))


@pytest.fixture
def polling_watch(watch, monkeypatch):
    monkeypatch.setenv("WATCHFILES_FORCE_POLLING", "1")
    return lambda *arguments: watch("art", "-o", "out", *arguments)


def test_polling_sees_a_save_in_the_same_second_and_an_older_file(polling_watch, tmp_path):
    file = save(tmp_path / "art", {"a.bmp": noise(4, 4)}) / "a.bmp"
    second = int(time.time())
    os.utime(file, (second, second))
    watching = polling_watch()
    watching.until("watching")
    for stamp in (second + 0.5, second - 1000):
        save(tmp_path, {"next.bmp": noise(4, 4, stamp)})
        os.utime(tmp_path / "next.bmp", (stamp, stamp))
        os.replace(tmp_path / "next.bmp", file)
        watching.until("Built")
        assert visible(Packed(tmp_path / "out/atlas.json").picture("a.bmp")) == visible(noise(4, 4, stamp))


@slow
def test_polling_finds_a_save_that_leaves_the_time_of_the_file_as_it_was(polling_watch, tmp_path):
    """As on a drive with a coarse clock. Linux dates only the first write to a mapped file."""
    file = save(tmp_path / "art", {"a.bmp": Image.new("RGB", (4, 1))}) / "a.bmp"
    with open(file, "r+b") as opened, mmap.mmap(opened.fileno(), 0) as content:
        content[-1] = 1
        watching = polling_watch()
        watching.until("watching")
        content[-1] = 2
        watching.until("Built")
    assert Packed(tmp_path / "out/atlas.json").picture("a.bmp").getpixel((3, 0)) == (2, 0, 0, 255)


@slow
def test_each_follows_folders_and_a_broken_one_stops_no_other(watch, tmp_path):
    art, out = save(tmp_path / "art", ART), tmp_path / "art/packed"
    watching = watch("art", "--each", "-o", "art/packed", "-j2", *SERVE)
    url = watching.url()
    ant = served(url, "ant")
    save(art, {"ant/bad.png": "no picture", "hero/new.png": noise(2, 2), "bee/fly.png": noise(3, 3)})
    assert "bad.png" in watching.until("error:")
    for name in ("bee", "hero"):
        eventually(lambda name=name: served(url, name)["name"] == name and agrees_with_files(url, out, name))
    assert "new.png" in served(url, "hero")["native"]["frames"]
    assert served(url, "ant") == ant

    save(art, {"atlaspack.toml": "fps = "})  # now nothing is known of any atlas
    watching.until("not valid TOML")
    assert served(url, "hero")["name"] == "hero"
    (art / "atlaspack.toml").unlink()
    shutil.rmtree(art / "ant")
    watching.until("removed")
    assert not list(out.glob("ant.*"))


@slow
def test_two_watches_do_not_undo_each_other_for_ever(watch, tmp_path):
    save(tmp_path / "art", ART)
    first = watch("art")
    first.until("watching")
    for _ in range(3):
        assert run("build", "art", "--padding", 9, cwd=tmp_path).returncode == 0
        first.until("Built")
    assert "perhaps a second watch" in first.until("error:")
    save(tmp_path / "art", {"new.png": noise(1, 1)})
    first.until("8 frames")


@slow
def test_the_choice_outlasts_a_rename_and_an_export(watch, tab, tmp_path):
    art = save(tmp_path / "art", ART)
    open_page(tab, watch, "art")
    tab.choose("hero", "walk")

    def rename(old, new):
        for n in (1, 2):
            (art / f"hero/{old}_{n}.png").rename(art / f"hero/{new}_{n}.png")

    for change, shown, notice in [
        (lambda: rename("walk", "stroll"), "hero / stroll", "“hero / walk” was renamed to “hero / stroll”"),
        (lambda: rename("stroll", "walk"), "hero / walk", "was renamed"),
        (lambda: (art / "hero").rename(art / "knight"), "knight / walk", "was renamed"),
        (lambda: (art / "knight").rename(art / "hero"), "hero / walk", "was renamed"),
        (lambda: [(art / name).unlink() for name in WALK], "hero / idle", "is not in the atlas now"),
        (lambda: save(art, WALK), "hero / walk", ""),
        (lambda: [(art / name).unlink() for name in WALK], "hero / idle", "is not in the atlas now"),
    ]:
        change()
        eventually(lambda: playing(tab), shown)
        assert notice in tab.text("#notice p") and tab("isVisible", "#notice") == bool(notice)
    tab.choose("hero", "idle")
    assert not tab("isVisible", "#notice")
    save(art, WALK)
    until_text(tab, "#totals", "7 frames")
    assert playing(tab) == "hero / idle"


@slow
@pytest.mark.parametrize("each", [False, True])
def test_the_view_of_a_page_outlasts_a_rebuild_a_rename_and_a_reload(watch, tab, tmp_path, each):
    looks = {f"knight/{look}/walk_{n}.png": noise(9, 9, look + n) for look in ("axe", "sword") for n in "12"}
    art = save(tmp_path / "art", ART | looks)
    open_page(tab, watch, "art", "-o", "out", *["--each"] * each)
    if each:
        tab("selectOption", "#atlases", "knight")
    prefix = "" if each else "knight/"

    def view():
        lit = tab.texts("#room [aria-pressed=true] .clipped")
        return tab.text("#name"), lit, tab("isVisible", "#tip") and tab.text("#tip b")

    tab("click", "#tab-pages")
    tab("click", f"#room [title='{prefix}sword']")
    while view()[2] != f"{prefix}sword/walk_2.png":
        tab.press("ArrowRight")
    before, totals = view(), tab.text("#totals")
    save(art, {"knight/big.png": noise(30, 30)})
    eventually(lambda: tab.text("#totals") != totals)
    assert view() == before

    (art / "knight").rename(art / "paladin")
    name, prefix = ("paladin", "") if each else ("atlas", "paladin/")
    eventually(view, (name, [f"{prefix}sword"], f"{prefix}sword/walk_2.png"))
    (art / "paladin/sword").rename(art / "paladin/blade")
    eventually(view, after := (name, [f"{prefix}blade"], f"{prefix}blade/walk_2.png"))
    assert "not in the atlas" not in tab.text("#notice p") and "no atlas" not in tab.text("#notice p")
    tab("reload")
    eventually(view, after)


@slow
def test_switching_atlas_and_going_back(watch, tab, tmp_path):
    save(tmp_path / "art", ART)
    save(tmp_path, {"atlaspack.toml": TABLES})
    open_page(tab, watch)

    def shows(name):
        eventually(lambda: (tab("inputValue", "#atlases"), tab.text("#name")), (name, name))

    tab("selectOption", "#atlases", "hero")
    shows("hero")
    tab.choose("Default", "idle")
    tab("click", "#tab-pages")
    for step, name in (("back", "ant"), ("forward", "hero")):
        tab("evaluate", f"history.{step}()")
        shows(name)
        assert tab("isVisible", "#pages") and f"{name}.png" in tab.text("#page-title")
        assert not tab("isVisible", "#notice")
    tab("reload")
    shows("hero")
    assert playing(tab) == "idle"


@slow
def test_the_page_of_a_sound_atlas_stays_live_beside_a_broken_one(watch, tab, tmp_path):
    art = save(tmp_path / "art", ART | {"ant/bad.png": "no picture"})
    open_page(tab, watch, "art", "--each", "-o", "out")
    save(art, {"hero/new.png": noise(2, 2), "bee/fly.png": noise(2, 2)})
    until_text(tab, "#totals", "4 frames")
    assert tab.text("#failure-title") == "The build of ant failed. This atlas is not affected."
    assert (tab.texts("#atlases option"), tab.text("#name")) == (["ant (failed)", "bee", "hero"], "hero")
    tab("selectOption", "#atlases", "ant")
    until_text(tab, "#waiting", "until a build succeeds")
    assert not tab("isVisible", "#player")
    (art / "ant/bad.png").unlink()
    eventually(lambda: playing(tab), "run")
    assert tab("isVisible", "#player") and not tab("isVisible", "#failure")
    (art / "ant").rename(tmp_path / "away")
    until_text(tab, "#notice", "no atlas “ant”")
    (tmp_path / "away").rename(art / "ant")
    eventually(lambda: (tab.text("#name"), tab("isVisible", "#notice")), ("ant", False))


@slow
@pytest.mark.parametrize("command", ["watch", "preview"])
def test_every_scale_is_checked_and_the_page_says_which_it_shows(watch, tab, tmp_path, command):
    save(tmp_path / "art", WALK)
    flags = ("art", "-f", "pixi", "--scale", 1, "--scale", 2, "--max-size", 20)
    if command == "watch":
        open_page(tab, watch, *flags)
        assert "atlas@2x.json" in tab.text("#problems")
        open_page(tab, watch, *flags, "--allow", "split")
    else:
        assert "atlas@2x.json" in run("preview", *flags, cwd=tmp_path).stderr
        tab.preview(tmp_path, *flags, "--allow", "split")
    assert "scale 1 (not shown: 2)" in tab.text("#totals")


@slow
def test_the_chosen_page_and_set_stay_over_a_rebuild(watch, tab, tmp_path):
    def full_page(name):
        return {f"{name}/a.png": noise(16, 16, name), f"{name}/a_n.png": noise(16, 16, f"{name} n")}

    def pressed(selector):
        return tab.texts(f"{selector} [aria-pressed=true] .clipped")

    def holding():
        return tab.texts("#page-list button:has(.holds:not(:empty)) .clipped")

    def page_of(name):
        packed = Packed(tmp_path / "atlas.json")
        return packed.images[packed.frames[name]["image"]]["file"]

    art = save(tmp_path / "art", full_page("kit") | full_page("owl"))
    open_page(tab, watch, "art", "--max-size", 16, "--companion", "_n")
    tab("click", "#tab-pages")
    tab("click", "#page-list >> text=atlas_n.png")
    save(art, full_page("zoo"))
    until_text(tab, "#totals", "3 pages")
    assert pressed("#page-list") == ["atlas_n.png"]

    tab("click", "#room [title=owl]")
    before = page_of("owl/a.png")
    save(art, full_page("ant"))
    until_text(tab, "#totals", "4 pages")
    now = page_of("owl/a.png")
    assert now != before
    assert (pressed("#page-list"), holding()) == ([now], [now, now.replace(".png", "_n.png")])
    (art / "owl").rename(tmp_path / "away")
    until_text(tab, "#totals", "3 pages")
    assert pressed("#room") == holding() == []
    (tmp_path / "away").rename(art / "owl")
    until_text(tab, "#totals", "4 pages")
    assert (pressed("#room"), pressed("#page-list")) == (["owl"], [now])


@slow
def test_the_page_says_when_it_is_building_and_when_nothing_watches(watch, tab, tmp_path):
    save(tmp_path / "art", ART)
    with socket.create_server(("127.0.0.1", 0)) as free:
        arguments = ("art", "--serve", "--port", free.getsockname()[1])
    with build_mutex(mutex_path(tmp_path, "atlas"), pytest.fail):  # it holds the first build up
        watching = watch(*arguments)
        url = watching.until("http://").split()[-1]
        tab("open", {})
        tab("goto", url)
        eventually(lambda: tab.text("#connection"), "Building…")
        assert tab("isVisible", "text=Building the atlas")
    eventually(lambda: tab.text("#connection"), "Live")
    assert tab("isVisible", "#stage") and not tab("isVisible", "#waiting")
    watching.process.kill()
    tab("waitForSelector", "#lost")
    assert tab("title").startswith("Not watching")
    watch(*arguments)
    eventually(lambda: (tab.text("#connection"), tab("title")), ("Live", "atlas · atlaspack"))
    assert not tab("isVisible", "#lost")


@slow
def test_a_change_to_a_data_file_is_built(watch, tmp_path):
    sheet, data = described(trimmed_frames("gem"))
    rule = '[[files]]\nmatch = "hero.png"\nframes_from = "hero.json"'
    save(tmp_path / "art", {"hero.png": sheet, "hero.json": data, "atlaspack.toml": rule})
    url = watch("art", "-o", "out", *SERVE).url()
    eventually(lambda: list(served(url)["native"]["frames"]), ["hero.png#gem"])
    save(tmp_path / "art", {"hero.json": data.replace("gem", "coin")})
    eventually(lambda: list(served(url)["native"]["frames"]), ["hero.png#coin"])
