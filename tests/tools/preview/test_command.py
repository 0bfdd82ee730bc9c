"""The `preview` command: which files it writes, and what is in them."""

import json
import re
from base64 import b64decode

import pytest

from tests.in_process import run
from tests.support import Packed, noise, save, snapshot

ART = {"art/hero/walk_1.png": noise(8, 9, 1), "art/hero/walk_2.png": noise(12, 7, 2)}


def embedded(path):
    return json.loads(re.search('<script id="data"[^>]*>(.*?)</script>', path.read_text("utf-8"), re.S)[1])


def test_it_holds_the_built_atlas_on_the_locks_layout_and_changes_no_other_file(tmp_path):
    save(tmp_path, ART)
    options = "art", "-o", "data", "--keep-layout"
    run("build", *options, cwd=tmp_path)
    save(tmp_path, {"art/big.png": noise(30, 30)})
    before = snapshot(tmp_path)
    assert run("preview", *options, cwd=tmp_path).returncode == 0
    after = snapshot(tmp_path)
    assert str(tmp_path).encode() not in after.pop("data/atlas.html")
    assert after == before

    run("preview", *options, "--force", "--html", "fresh.html", cwd=tmp_path)
    run("build", *options, cwd=tmp_path)
    data = embedded(tmp_path / "data/atlas.html")
    assert data["native"] == Packed(tmp_path / "data/atlas.json").data
    assert data["native"]["frames"] != embedded(tmp_path / "fresh.html")["native"]["frames"]
    assert (
        b64decode(data["pageImages"][0]["encodings"][0]["url"].partition(",")[2])
        == (tmp_path / "data/atlas.png").read_bytes()
    )


def test_a_strangers_html_is_only_replaced_when_it_is_named(tmp_path):
    save(tmp_path, ART | {"atlas.html": "<p>My game"})
    refused = run("preview", "art", cwd=tmp_path)
    assert refused.returncode == 2
    assert "--html" in refused.stderr
    assert (tmp_path / "atlas.html").read_text() == "<p>My game"
    assert run("preview", "art", "--html", "atlas.html", cwd=tmp_path).returncode == 0
    assert run("preview", "art", "--fps", 5, cwd=tmp_path).returncode == 0
    assert embedded(tmp_path / "atlas.html")["native"]["sequences"][0]["frames"][0]["duration"] == 200


@pytest.mark.parametrize(
    ("options", "role"),
    [
        (["--html", "atlas.json"], "an output"),
        (["--html", "atlas-1.png"], "an output"),
        (["-f", "json=atlas.html"], "an output"),
        (["--html", "art/hero/walk_1.png"], "an input"),
        (["--html", "atlaspack.toml"], "an input"),
    ],
)
def test_it_never_takes_the_place_of_an_output_or_input(tmp_path, options, role):
    before = snapshot(save(tmp_path, ART | {"atlaspack.toml": 'source = "art"'}))
    done = run("preview", *options, cwd=tmp_path)
    assert done.returncode == 2
    assert role in done.stderr
    assert snapshot(tmp_path) == before


def test_each_atlas_gets_a_file_and_the_warnings_of_a_build(tmp_path):
    config = """
        sequences = [{ animation = "walk", fps = 5 }, { animation = "swim", fps = 5 }]
        atlas.game = { source = "art", scales = [0.5, 2] }
        atlas.ui = { source = "ui", out = "menus", scales = [2, 1] }
    """
    save(tmp_path, ART | {"ui/button.png": noise(4, 4), "atlaspack.toml": config})
    assert run("preview", "--strict", cwd=tmp_path).returncode == 2
    assert "--name" in run("preview", "--html", "both.html", cwd=tmp_path).stderr
    assert [path.name for path in tmp_path.rglob("*.html")] == ["game.html"]  # the warning is ui's
    said = json.loads(run("preview", "--json", cwd=tmp_path).stdout)
    assert said["written"] == ["game.html", "menus/ui.html"]
    assert [embedded(tmp_path / file)["native"]["scale"] for file in said["written"]] == [2, 1]
    built = json.loads(run("build", "--json", cwd=tmp_path).stdout)
    assert embedded(tmp_path / "menus/ui.html")["warnings"] == said["warnings"] == built["warnings"] != []


def test_open_hands_the_file_to_the_browser(tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", lambda url: opened.append(url) or True)
    run("preview", "art", "--open", "--html", "a b.html", cwd=save(tmp_path, ART))
    assert opened == [(tmp_path / "a b.html").resolve().as_uri()]
