"""`watch`, running in a process of its own."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import threading
from http.client import HTTPConnection

import pytest

import atlaspack
from tests.in_process import run
from tests.support import Packed, noise, save, snapshot, visible
from tests.tilesets.art import rule
from tests.tools.watching import PATIENCE_SECONDS

ART = {f"art/hero/{name}.png": noise(8, 8, name) for name in ("idle", "walk_1", "walk_2")}


def get(url, path, host=None):
    connection = HTTPConnection(url.split("/")[2], timeout=PATIENCE_SECONDS)
    try:
        connection.request("GET", path, headers={"Host": host} if host else {})
        response = connection.getresponse()
        return response.status, response.read()
    finally:
        connection.close()


def test_it_follows_the_art_and_outlives_a_half_written_file(watch, tmp_path):
    save(tmp_path, ART)
    watching = watch("art", "-o", "art/packed")
    watching.until("watching")
    out = tmp_path / "art/packed"

    save(tmp_path, {"art/hero/idle.png": noise(5, 5)})
    watching.until("Built")
    assert visible(Packed(out / "atlas.json").picture("hero/idle.png")) == visible(noise(5, 5))

    good, whole = snapshot(out), (tmp_path / "art/hero/walk_1.png").read_bytes()
    save(tmp_path, {"art/new/deep/run.png": whole[:60]})
    assert "run.png" in watching.until("error:")
    assert snapshot(out) == good
    save(tmp_path, {"art/new/deep/run.png": whole})
    watching.until("4 frames")

    (tmp_path / "art/new").rename(tmp_path / "elsewhere")
    watching.until("3 frames")
    assert run("check", "art", "-o", "art/packed", cwd=tmp_path).returncode == 0


def test_only_changes_to_inputs_start_a_round(tmp_path):
    """A round that finds nothing to do is silent, so this counts the rounds from the inside."""
    from atlaspack.building.project.atlases import load_project
    from atlaspack.tools.watch.rounds import rounds

    tiles = {"art/grass.png": noise(16, 8), "art/atlaspack.toml": rule("grass.png")}
    source = save(tmp_path, ART | tiles) / "art"
    every_round = rounds(lambda: load_project(source, {"out": source}), tmp_path / "atlaspack.toml")
    first = next(every_round)
    first.wrote(atlaspack.build(source, out=source).written, ())
    save(source, {".git/index.png": b"", "notes.txt": "soon"})
    (source / "made by a failed build").mkdir()
    (source / "made by a failed build").rmdir()
    next_round = threading.Thread(target=next, args=(every_round,), daemon=True)
    next_round.start()
    assert run("build", source, "-o", source, "--force").returncode == 0
    next_round.join(0.3)
    assert next_round.is_alive()
    save(source, {"hero/idle.png": noise(2, 2)})
    next_round.join(PATIENCE_SECONDS)
    assert not next_round.is_alive()
    every_round.close()


@pytest.mark.slow
def test_it_follows_configs_that_appear_or_break_and_templates(watch, tmp_path):
    save(tmp_path, ART | {"list.txt.j2": "first", "art/atlaspack.toml": "fps = "})
    watching = watch("art")
    assert "not valid TOML" in watching.until("error:")
    save(tmp_path, {"art/atlaspack.toml": "fps = 5"})
    watching.until("Built")
    assert Packed(tmp_path / "atlas.json").durations("hero", "walk", "Default") == [200, 200]

    save(tmp_path, {"art/hero/atlaspack.toml": "[[sequences]]\nduration = 30"})
    watching.until("Built")
    assert Packed(tmp_path / "atlas.json").durations("hero", "walk", "Default") == [30, 30]

    save(tmp_path, {"atlaspack.toml": 'formats = ["template=list.txt.j2"]'})
    watching.until("atlas.txt")
    save(tmp_path, {"saved": "second"})
    os.replace(tmp_path / "saved", tmp_path / "list.txt.j2")
    watching.until("atlas.txt")
    assert (tmp_path / "atlas.txt").read_text().strip() == "second"


@pytest.mark.slow
def test_it_finds_a_source_that_comes_back_or_moves(watch, tmp_path):
    save(tmp_path, ART | {"Atlaspack.TOML": 'source = "art"'})  # in any letter case
    watching = watch()
    watching.until("watching")
    (tmp_path / "art").rename(tmp_path / "away")
    assert "no such folder" in watching.until("error:")
    (tmp_path / "away").rename(tmp_path / "art")
    watching.until("up to date")

    shutil.rmtree(tmp_path / "art")
    save(tmp_path, {"art/a.png": noise(3, 3)})
    watching.until("1 frame in")
    save(tmp_path, {"art/b.png": noise(4, 4)})
    watching.until("2 frames in")

    save(tmp_path, {"other/c.png": noise(3, 3), "Atlaspack.TOML": 'source = "other"'})
    watching.until("1 frame in")
    save(tmp_path, {"other/d.png": noise(4, 4)})
    watching.until("2 frames in")
    assert list(Packed(tmp_path / "atlas.json").frames) == ["c.png", "d.png"]


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege, and Ctrl-C a console")
def test_it_follows_links_and_ends_on_ctrl_c(watch, tmp_path):
    save(tmp_path, ART | {"shared/a.png": noise(3, 3), "logo.png": noise(4, 4)})
    (tmp_path / "art/shared").symlink_to(tmp_path / "shared")
    (tmp_path / "art/logo.png").symlink_to(tmp_path / "logo.png")
    watching = watch("art", "--serve", "--port", 0)
    watching.url()
    for file in ("shared/a.png", "logo.png"):
        save(tmp_path, {file: noise(7, 7, file)})
        watching.until("Built")
        assert Packed(tmp_path / "atlas.json").frames[file]["size"] == {"w": 7, "h": 7}
    watching.process.send_signal(signal.SIGINT)
    assert watching.process.wait(PATIENCE_SECONDS) == 130


def test_json_gives_a_line_for_each_build_until_its_input_closes(tmp_path):
    command = [sys.executable, "-m", "atlaspack", "watch", "art", "--json", "--until-eof", "--port", "0"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=save(tmp_path, ART), **pipes) as process:

        def after(changes):
            save(tmp_path, changes)
            return json.loads(process.stdout.readline())

        lines = [
            after({}),
            after({"art/bad.png": "no picture"}),
            after({"art/bad.png": noise(2, 2)}),
            after({"atlaspack.toml": "fps = "}),
            after({"atlaspack.toml": ""}),
        ]
        process.stdin.close()
        assert (process.wait(PATIENCE_SECONDS), process.stdout.read()) == (0, b"")
    keys = list(json.loads(run("build", "art", "--json", cwd=tmp_path).stdout))
    assert all(list(line) == keys for line in lines)
    assert [line["frames"] for line in lines] == [3, 0, 4, 0, 4]
    assert [line["up_to_date"] for line in lines] == [False, False, False, False, True]
    assert "atlas.png" in lines[2]["written"]
    errors = [(error["atlas"], error["message"]) for line in lines for error in line["errors"]]
    assert [atlas for atlas, _ in errors] == ["atlas", None]
    assert "bad.png" in errors[0][1] and "not valid TOML" in errors[1][1]


def test_bad_usage_ends_it_at_once(tmp_path):
    done = run("watch", cwd=tmp_path)
    assert (done.returncode, "no SOURCE" in done.stderr) == (2, True)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = run("watch", "art", "--serve", "--port", taken.getsockname()[1], cwd=save(tmp_path, ART))
    assert (done.returncode, "--port" in done.stderr) == (2, True)


def test_the_server_gives_the_previews_alone_and_only_to_its_own_name(watch, tmp_path):
    config = 'atlas.game.source = "art"\natlas.ui.source = "ui"'
    save(tmp_path, ART | {"ui/button.png": noise(3, 3), "atlaspack.toml": config})
    url = watch("--serve", "--port", 0).url()
    assert url.startswith("http://127.0.0.1:")
    assert b"hero/idle.png" in get(url, "/")[1]
    assert b"button.png" in get(url, "/?atlas=ui", "localhost:1234")[1]
    for path in ("/game.json", "/atlaspack.toml", "/art/hero/idle.png", "/../atlaspack.toml"):
        assert get(url, path)[0] == 404
    for path in ("/", "/data", "/news"):
        assert get(url, path, "127.0.0.1.example")[0] == 403
    assert not list(tmp_path.glob("*.html"))


def test_the_served_page_refreshes_keeps_the_selection_and_shows_errors(watch, tab, tmp_path):
    save(tmp_path, ART | {"art/broken.png": b"no picture"})
    tab.open(watch("art", "--serve", "--port", 0).url())
    assert "broken.png" in tab.text("#problems")
    (tmp_path / "art/broken.png").unlink()
    tab("waitForSelector", "#list .animation")
    tab.hide_overlays()
    tab.choose("hero", "walk")
    tab.press("ArrowRight", "p", "Shift+ArrowDown", "Escape")

    repainted = noise(8, 8, "again")
    save(tmp_path, {"art/hero/walk_2.png": repainted, "art/ant/run.png": noise(3, 3)})
    tab("waitForSelector", "#totals >> text=4 frames")
    assert tab.shows(repainted)

    save(tmp_path, {"art/atlaspack.toml": '"<b>" = 1\n'})
    tab("waitForSelector", "#failure")
    assert "<b>: unknown key" in tab.text("#problems")
    assert tab.shows(repainted)

    # The rule outlasts the builds, until one of them has taken it in.
    save(tmp_path, {"art/atlaspack.toml": ""})
    tab("waitForSelector", "#failure", {"state": "hidden"})
    assert tab.paste_rules(tmp_path) == ["art/atlaspack.toml"]
    tab("waitForSelector", "#changes", {"state": "hidden"})
    assert Packed(tmp_path / "atlas.json").frames["hero/walk_2.png"]["anchor"] == {"x": 0, "y": 1}
