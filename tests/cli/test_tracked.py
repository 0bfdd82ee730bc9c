"""`check --tracked`, with real git."""

import json
import os
import shlex
import sys
from pathlib import Path

import pytest

import atlaspack
from tests.store.repository import git, needs_git
from tests.support import noise, save

pytestmark = needs_git
needs_links = pytest.mark.skipif(os.name == "nt", reason="links need a privilege")
CONFIG = 'source = "art"\nout = "out"\nmax_size = 16\n'


@pytest.fixture
def untracked(cli, monkeypatch, tmp_path):
    """Makes a repository with a built atlas in its index, and gives the files that a check misses there."""
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.chdir(save(tmp_path / "game", {"atlaspack.toml": CONFIG, "art/é a.png": noise(12, 12)}))
    git("init", "-q")
    cli("build")
    git("add", ".")

    def files(**options):
        changes = atlaspack.check(tracked=True, **options).changes
        assert {change.kind for change in changes} <= {"untracked"}
        return sorted(Path(change.subject).as_posix() for change in changes)

    return files


def test_a_new_second_page_must_be_added(cli, untracked):
    assert untracked() == []
    save("art", {"b.png": noise(13, 13)})
    assert json.loads(cli("check --tracked --json", code=1).out)["command"] == "atlaspack build"
    cli("build")
    git("add", "-u")
    git("add", "art")
    cli("check")
    cli("check --tracked --no-tracked")
    *_, reason, fix = cli("check --tracked", code=1).out.splitlines()
    assert reason.split()[:2] == ["untracked", str(Path("out/atlas-1.png:"))]
    git("add", "--intent-to-add", "out")  # a commit would still leave it out
    assert untracked() == ["out/atlas-1.png"]
    git(*shlex.split(fix.removeprefix("To fix it, run: git").replace("\\", "/")))
    cli("check --tracked")


def test_every_kind_of_input_and_output_counts_and_nothing_else(cli, untracked):
    inputs = {
        "art/sub/x.png": noise(2, 2),
        "art/sub/x_n.png": noise(2, 2),
        "art/sub/atlaspack.toml": "[[sequences]]\nfps = 2",
        "art/atlaspack.toml": 'companions = "_n"\nexclude = "wip"\nformats = ["template=../t.txt.j2"]',
        "t.txt.j2": "text",
    }
    save(".", inputs | {"art/wip/y.png": noise(2, 2), "art/notes.txt": "soon"})
    cli("build")
    git("rm", "-qf", "--cached", "atlaspack.toml", "out/atlas.lock")
    outputs = [f"out/{name}" for name in os.listdir("out") if name != "atlas.png"]
    assert "out/atlas_n.png" in outputs
    assert [os.path.normpath(path) for path in untracked()] == [
        os.path.normpath(path)
        for path in sorted([*inputs.keys() - {"t.txt.j2"}, "art/../t.txt.j2", "atlaspack.toml", *outputs])
    ]


def test_a_hook_sees_the_index_that_is_being_committed(cli, untracked):
    """`git commit PATH` commits from an index of its own."""
    hook = f'#!/bin/sh\nexec "{Path(sys.executable).as_posix()}" -m atlaspack check --tracked\n'
    (save(".git/hooks", {"pre-commit": hook}) / "pre-commit").chmod(0o755)
    assert "untracked out" in git("commit", "-m", "Only the art", "art", "atlaspack.toml", code=1)
    git("commit", "-m", "All")


@pytest.mark.slow
@pytest.mark.parametrize("tree", ["game", "linked"])
def test_a_hook_that_changes_folder(untracked, monkeypatch, tmp_path, tree):
    """Git gives it a relative path to the index, and in a linked work tree GIT_DIR too."""
    git("commit", "-m", "First")
    git("worktree", "add", "../linked")
    check = f'"{Path(sys.executable).as_posix()}" -m atlaspack check --tracked --config ../atlaspack.toml'
    (save(".git/hooks", {"pre-commit": f"#!/bin/sh\ncd art && {check}\n"}) / "pre-commit").chmod(0o755)
    monkeypatch.chdir(save(tmp_path / tree, {"art/b.png": noise(13, 13)}))
    atlaspack.build()
    git("add", "art", "out")
    assert git("commit", "-m", "Only the art", "art", code=1).count("untracked") == 1
    git("commit", "-m", "All")


def test_the_fix_also_adds_a_file_that_git_ignores(cli, untracked):
    save(".", {".gitignore": "*.lock"})
    git("rm", "-q", "--cached", "out/atlas.lock", "out/atlas.png")
    report = json.loads(cli("check --tracked --json", code=1).out)
    assert [change["detail"] for change in report["changes"]] == ["not in git's index", "git ignores it"]
    git(*shlex.split(report["command"].replace("\\", "/"))[1:])
    assert untracked() == []


def test_from_any_folder_and_with_each(cli, untracked, monkeypatch, tmp_path):
    save("art", {"ui/b.png": noise(3, 3), "fx/c.png": noise(3, 3)})
    cli("build --each")
    git("add", "art", "out/art.*", "out/fx.*", "out/ui.png", "out/ui.lock")
    for folder, start in ((tmp_path / "game/art", "../"), (tmp_path, "game/")):
        monkeypatch.chdir(folder)
        assert untracked(config=f"{start}atlaspack.toml", each=True, jobs=2) == [f"{start}out/ui.json"]


def test_a_name_that_differs_in_case_from_the_index_is_not_tracked(cli, untracked):
    os.rename("art/é a.png", "art/é A.png")
    cli("build")
    assert untracked() == ["art/é A.png"]


def test_art_in_a_submodule(cli, untracked, tmp_path):
    shared = str(save(tmp_path / "shared", {"s.png": noise(2, 2)}))
    for command in ("init -q", "add .", "commit -m Art"):
        git("-C", shared, *command.split())
    git("submodule", "add", shared, "art/shared")
    save("art/shared", {"new.png": noise(1, 1)})
    cli("build")
    git("add", "out")
    assert untracked() == ["art/shared/new.png"]


@needs_links
def test_a_link_and_its_target_must_both_be_tracked(cli, untracked, tmp_path):
    save(tmp_path, {"game/common/c.png": noise(1, 1), "far.png": noise(2, 2)})
    os.symlink("../common", "art/common")
    os.symlink(tmp_path / "far.png", "art/far.png")
    cli("build")
    git("add", "out", "art/far.png")
    assert untracked() == ["art/common", "art/far.png", "common/c.png"]
    git("add", ".")
    printed = cli("check --tracked", code=1).out
    assert "far.png: lies outside the git repository" in printed and "git add" not in printed


def test_without_a_repository_or_git_it_is_an_error(cli, monkeypatch, tmp_path):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    save("art", {"a.png": noise(2, 2)})
    assert "no work tree" in cli("check art --tracked", code=2).err
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "git cannot be run" in cli("check art --tracked", code=2).err
