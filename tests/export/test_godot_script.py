"""The one script that all scenes of a Godot project share. tests/engines runs it."""

import re
from hashlib import sha256
from pathlib import Path

import pytest
from PIL import Image

from tests.store.files import backups
from tests.support import noise, save, visible

BUILD = "build art -o game/assets -f godot-scene"
CHECK = BUILD.replace("build", "check")
SCRIPT = Path("game/addons/atlaspack/atlas_sprite_2d.gd")
ART = {f"{name}/run{n}.png": noise(5, 5, f"{name}{n}") for name in ("bat", "hero") for n in (1, 2)}


@pytest.fixture(autouse=True)
def project(cli):
    save(".", {"game/project.godot": ""})
    save("art", ART)


def scripts_of_scenes():
    return {
        (scene.parent / re.search(r'type="Script" path="(.*?)"', scene.read_text())[1]).resolve(strict=True)
        for scene in Path().rglob("*.tscn")
    }


def test_all_atlases_share_it_and_none_removes_it(cli):
    cli(f"{BUILD} --each --jobs 2")
    cli("build art -o game/deep/er -f godot-scene --scale 1 --scale 2")
    assert len(list(Path().rglob("*.tscn"))) == 6
    cli("build art -o game/deep/er -f json")
    assert scripts_of_scenes() == {path.resolve() for path in Path().rglob("*.gd")} == {SCRIPT.resolve()}


def test_it_is_found_where_the_user_has_moved_it(cli):
    cli(BUILD)
    save("game", {"a/.gdignore": "", f"a/{SCRIPT.name}": "", f"code/{SCRIPT.name}": SCRIPT.read_bytes()})
    SCRIPT.unlink()
    cli(BUILD)
    assert scripts_of_scenes() == {Path("game/code", SCRIPT.name).resolve()}
    assert not (SCRIPT.exists() or backups())


def test_outside_a_project_it_lies_beside_the_scenes(cli):
    assert "there is no project.godot" in cli("build art -o out -f godot-scene").out
    assert scripts_of_scenes() == {Path("out", SCRIPT.name).resolve()}


def test_only_an_edited_copy_is_kept_as_a_backup(cli):
    cli(BUILD)
    text = SCRIPT.read_bytes()
    SCRIPT.write_bytes(b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n"))
    cli(CHECK)
    of_another_release = f"older\n# Written by atlaspack: {sha256(b'older').hexdigest()[:16]}\n".encode()
    for old, is_kept in (b"", False), (of_another_release, False), (b"# mine\n" + text, True):
        SCRIPT.write_bytes(old)
        assert SCRIPT.name in cli(CHECK, code=1).out
        assert SCRIPT.read_bytes() == old
        assert SCRIPT.name in cli(BUILD).out
        assert (SCRIPT.read_bytes(), bool(backups())) == (text, is_kept)


def test_unpack_reads_the_frames_with_their_normal_maps(cli):
    save("art", {"hero/run1_n.png": (normals := noise(5, 5))})
    cli(f"{BUILD} --companion _n")
    cli("unpack game/assets/atlas.tres -o back")
    for name, picture in (ART | {"hero/run1_n.png": normals}).items():
        assert visible(Image.open(f"back/{name}")) == visible(picture)
