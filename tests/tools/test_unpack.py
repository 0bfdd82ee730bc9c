import json
import os
import shutil

import pytest
from PIL import Image

from tests.export.art import build, draw_art
from tests.support import ROOT, Packed, noise, run, save, snapshot, visible

PAGE = noise(8, 6)
WHOLE_PAGE = {"frame": {"x": 0, "y": 0, "w": 8, "h": 6}}


def unpack(folder, file, *options, status=0):
    result = run("unpack", file, "-o", "out", *options, cwd=folder)
    assert result.returncode == status, result.stderr
    assert "Traceback" not in result.stderr
    return result.stderr


def pictures(folder):
    return {name: visible(Image.open(folder / name)) for name in snapshot(folder)}


def sheet(frames, image="old.png", **meta):
    """TexturePacker's JSON hash, from entries by name or from bare names."""
    entries = frames if isinstance(frames, dict) else dict.fromkeys(frames, WHOLE_PAGE)
    return json.dumps({"frames": entries, "meta": {"image": image, **meta}})


def refusal(folder, content, *options):
    """Unpack a file that must be refused with nothing changed, and return the message."""
    before = snapshot(save(folder, {"old.json": content, "old.png": PAGE}))
    message = unpack(folder, "old.json", *options, status=2)
    assert snapshot(folder) == before
    return message


def link(path, target):
    path.parent.mkdir(exist_ok=True)
    try:
        path.symlink_to(target)
    except OSError:
        pytest.skip("this user may not make symbolic links")


@pytest.mark.parametrize(
    ("format_name", "file", "options"),
    [
        ("json", "atlas.json", ["--rotate", "--flip", "--image-dir", "pages", "--extrude", 1]),
        ("xml", "atlas.xml", ["--rotate", "--flip", "--image-format", "webp"]),
        ("json-hash", "atlas-1.json", ["--rotate"]),
        ("json-array", "atlas.json", ["--rotate"]),
        ("pixi", "a #1.json", ["--rotate", "--name", "a #1"]),
        ("phaser", "atlas.json", []),
        ("aseprite", "atlas.json", ["--max-size", 128]),
        ("sdl", "atlas.json", ["--max-size", 128]),
    ],
)
def test_every_frame_comes_back_untrimmed_and_upright(tmp_path, format_name, file, options):
    sources = draw_art(tmp_path, turned="--rotate" in options)
    build(tmp_path, "-f", format_name, *options)
    unpack(tmp_path, f"assets/{file}")
    expected = {name.replace("#W", "#W.png"): visible(source) for name, source in sources.items()}
    assert pictures(tmp_path / "out" / ("gfx" if format_name == "sdl" else "")) == expected


def test_the_manual_unpacks_another_packers_file(tmp_path):
    turned = {
        "frame": {"x": 1, "y": 2, "w": 3, "h": 5.0},
        "rotated": True,
        "trimmed": True,
        "spriteSourceSize": {"x": 2, "y": 1, "w": 3, "h": 5},
        "sourceSize": {"w": 12, "h": 10},
    }
    text = sheet({"héro/run 1": turned, "Page.PNG": WHOLE_PAGE}, image="C:\\art\\page.png")
    save(tmp_path, {"old/sprites.json": text.encode("utf-16"), "old/page.png": PAGE})
    command = (ROOT / "docs/unpack.md").read_text(encoding="utf-8").split("```sh\n")[1].splitlines()[0]
    assert run(*command.split()[1:], cwd=tmp_path).returncode == 0
    expected = Image.new("RGBA", (12, 10))
    expected.paste(PAGE.crop((1, 2, 6, 5)).rotate(90, expand=True), (2, 1))
    assert pictures(tmp_path / "gfx") == {"héro/run 1.png": visible(expected), "Page.PNG": visible(PAGE)}


def test_premultiplied_pages_are_undone_so_that_packing_again_loses_nothing(tmp_path):
    save(tmp_path, {"gfx/glass.png": noise(40, 40, opaque=False, margins=(1, 1, 1, 1))})
    build(tmp_path, "--alpha", "premultiply", "--no-trim")
    first = Packed(tmp_path / "assets" / "atlas.json").picture("glass.png")
    unpack(tmp_path, "assets/atlas.json")
    shutil.copy(tmp_path / "out" / "glass.png", tmp_path / "gfx")
    build(tmp_path, "--alpha", "premultiply", "--no-trim", "--force")
    assert Packed(tmp_path / "assets" / "atlas.json").picture("glass.png") == first


def test_an_sdl_file_takes_its_page_from_the_option(tmp_path):
    rows = [{"filename": "a.png", "x": 0, "y": 0, "w": 8, "h": 6, "rotated": 1}]
    save(tmp_path, {"data/atlas.json": json.dumps(rows), "gfx/atlas.png": PAGE})
    assert "--image" in unpack(tmp_path, "data/atlas.json", status=2)
    unpack(tmp_path, "data/atlas.json", "--image", "gfx/atlas.png")
    assert pictures(tmp_path / "out") == {"a.png": visible(PAGE.rotate(90, expand=True))}


def test_a_file_is_replaced_only_with_force_and_never_through_a_hard_link(tmp_path):
    save(tmp_path, {"out/b.png": b"mine"})
    os.link(tmp_path / "out" / "b.png", tmp_path / "kept")
    message = refusal(tmp_path, sheet(["a", "b"]))
    assert "b.png" in message
    assert "--force" in message
    unpack(tmp_path, "old.json", "--force")
    assert pictures(tmp_path / "out") == {"a.png": visible(PAGE), "b.png": visible(PAGE)}
    assert (tmp_path / "kept").read_bytes() == b"mine"


def test_all_unsafe_names_are_refused_at_once(tmp_path):
    names = ["../up", "a/../../up", str(tmp_path / "absolute"), "C:drive", "..\\up", "a/NUL.png", "com1"]
    names += ["", "a//b", "dot./a", "./a", "what?", "a:stream", "nul\0", "\ud800", "x" * 252]
    message = refusal(tmp_path, sheet(["fine", *names]), "--force")
    assert [name for name in names if repr(name) not in message] == []
    assert "fine" not in message


def test_names_that_would_meet_on_some_system_are_refused(tmp_path):
    pairs = [("Hero", "hero"), ("a", "a.png"), ("\u00e9", "e\u0301"), ("b.png", "B.png/c/d")]
    lines = refusal(tmp_path, sheet([name for pair in pairs for name in pair])).splitlines()
    assert [pair for pair in pairs if not any(all(repr(n) in line for n in pair) for line in lines)] == []


def test_force_never_replaces_a_folder_or_the_atlas_itself(tmp_path):
    save(tmp_path, {"out/page.png": PAGE, "out/folder.png/kept": "", "out/file": ""})
    message = refusal(tmp_path, sheet(["fine", "page", "folder", "file/a"], "out/page.png"), "--force")
    assert [w for w in ("this file of the atlas", "is a folder", "is not a folder") if w not in message] == []


def test_links_that_lead_out_of_the_folder_are_refused(tmp_path):
    save(tmp_path, {"elsewhere/kept.png": b"mine"})
    link(tmp_path / "out" / "folder", tmp_path / "elsewhere")
    link(tmp_path / "out" / "file.png", tmp_path / "elsewhere" / "kept.png")
    link(tmp_path / "out" / "dangling.png", tmp_path / "elsewhere" / "new.png")
    assert refusal(tmp_path, sheet(["folder/a", "file", "dangling"]), "--force").count("a link leads") == 3


def trimmed(x, y, w, h):
    return WHOLE_PAGE | {"spriteSourceSize": {"x": x, "y": y}, "sourceSize": {"w": w, "h": h}}


DAMAGED = {
    "cut off": sheet(["a"])[:30],
    "damaged": "[" * 100_000,
    "not an atlas": '<!DOCTYPE atlas [<!ENTITY a "a">]><atlas version="1">&a;</atlas>',
    "no frames": "[]",
    "upgrade": '{"format": "atlaspack", "version": 2}',
    "says 9x6": '<atlas version="1"><images><image file="old.png" w="9" h="6"/></images><frame name="a" '
    'image="0"><rectangle x="0" y="0" w="1" h="1"/><offset x="0" y="0"/><size w="1" h="1"/></frame></atlas>',
    "image table": '<atlas version="1"><frame name="a" image="-1"/></atlas>',
    "'w' must be a whole number": sheet({"a": {"frame": {"x": 0, "y": 0, "w": 1e999, "h": 1}}}),
    "has no 'frame'": sheet({"a": {}}),
    "polygon": sheet({"a": WHOLE_PAGE | {"triangles": [[0, 1, 2]]}}),
    "lies outside": sheet({"a": WHOLE_PAGE, "b": {"frame": {"x": 1, "y": 0, "w": 8, "h": 6}}}),
    "do not fit": sheet({"a": trimmed(3, 0, 10, 10)}),
    "16,384": sheet({"a": trimmed(0, 0, 10**9, 10)}),
    "2,000,000,000": sheet({name: trimmed(0, 0, 16_000, 16_000) for name in "abcdefgh"}),
    "gone.png": sheet(["a"], "gone.png"),
    "gone.json": sheet(["a"], related_multi_packs=["old.json", "gone.json"]),
}


@pytest.mark.parametrize("named", DAMAGED)
def test_damaged_metadata_is_a_clear_error(tmp_path, named):
    assert named in refusal(tmp_path, DAMAGED[named])


def test_a_damaged_later_page_stops_the_work_before_it_starts(tmp_path):
    save(tmp_path, {"second.json": sheet(["b"], "second.png"), "second.png": PAGE})
    save(tmp_path, {"second.png": (tmp_path / "second.png").read_bytes()[:-60]})
    assert "second.png" in refusal(tmp_path, sheet(["a"], related_multi_packs=["second.json"]))
