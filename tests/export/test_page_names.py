"""--image-url and --filter: what the metadata says about a page."""

import json
import re
from pathlib import Path

import pytest
from PIL import Image

from atlaspack.config.values import FORMAT_NAMES
from tests.support import noise, save
from tests.tilesets.art import RULES_FOR

ART = {"a.png": noise(30, 30), "a_n.png": noise(30, 30, 1)}


@pytest.mark.parametrize(
    "name", [name for name in FORMAT_NAMES if name not in ("sdl", "dat", "template", "names", "unity-assets")]
)
def test_every_format_names_the_page_as_asked(cli, name):
    save("art", ART | {"atlaspack.toml": RULES_FOR.get(name, "")})
    cli(f"build art -o out -f {name}=text --image-url cdn/{{stem}}.basis?v={{hash}}")
    assert re.search(r"cdn/atlas(\.a)?\.basis\?v=[0-9a-f]{8}\b", min(Path("out").glob("text*")).read_text())


def test_the_hash_follows_each_page_s_pixels_and_not_its_bytes(cli, pack):
    flags = "--companion _n --max-size 40 --image-url {file}?v={hash}"

    def names(files):
        return [name for row in pack(files, flags).images for name in (row["file"], row["companions"]["_n"])]

    first = names(ART | {"b.png": noise(29, 29)})
    assert [name.partition("?")[0] for name in first] == [
        "atlas.png",
        "atlas_n.png",
        "atlas-1.png",
        "atlas-1_n.png",
    ]
    Image.open("out/atlas.png").convert("RGBA").save("out/atlas.png", compress_level=0)
    cli(f"check art -o out {flags}")
    second = names({"a_n.png": noise(30, 30, 2)})
    assert [old != new for old, new in zip(first, second, strict=True)] == [False, True, False, False]


def test_the_path_is_escaped_for_the_engine_and_the_user_s_text_stays_text(cli):
    save("art", ART)
    cli("build", "art", "--name", "a#b", "-f", "pixi", "-f", "css", "--image-url", '{file}?q="\\')
    assert json.loads(Path("a#b.json").read_text())["meta"]["image"] == 'a%23b.png?q="\\'
    assert r"""url("a%23b.png?q=\"\\")""" in Path("a#b.css").read_text()


@pytest.mark.parametrize(
    ("url", "said"),
    [("{name}.png", "{file}, {stem} or {hash}"), ("{file", "no other braces"), ("x.png", "both")],
)
def test_a_url_that_cannot_work_is_refused(refused, url, said):
    assert said in refused(ART, f"--companion _n --image-url {url}")


@pytest.mark.parametrize(
    ("flags", "line"),
    [
        ("", "Nearest, Nearest"),
        ("--filter linear", "Linear, Linear"),
        ("--filter mipmap", "MipMapLinearLinear, Linear"),
    ],
)
def test_libgdx_states_the_filter(cli, flags, line):
    save("art", ART)
    assert "states a filter" not in cli(f"build art -f libgdx {flags}").out
    assert f"\nfilter: {line}\n" in Path("atlas.atlas").read_text()


def test_a_filter_that_no_format_states_gets_a_note(pack):
    assert "none of the chosen formats states a filter" in pack(ART, "--filter linear").out


@pytest.mark.parametrize(
    ("formats", "is_noted"), [("sdl", True), ("sdl -f dat", True), ("dat -f xml", False)]
)
def test_a_url_that_no_format_uses_gets_a_note(cli, formats, is_noted):
    save("art", ART)
    assert (
        "--image-url has no effect" in cli(f"build art -f {formats} --image-url x/{{file}}").out
    ) == is_noted
    assert "--image-url" not in cli(f"build art -f {formats}").out
