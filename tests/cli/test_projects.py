"""Several atlases in one run."""

import json
import os
from pathlib import Path

import pytest

import atlaspack
from tests.support import noise, save, slow_after, snapshot

CONFIG = 'out = "out"\n' + "".join(f'[atlas.{name}]\nsource = "{name}"\n' for name in "abcd")
HOLE = {f"run{n}.png": noise(3, 3, n) for n in (1, 2, 4)}


@pytest.fixture
def project(cli):
    save(".", {"atlaspack.toml": CONFIG} | {f"{name}/x.png": noise(4, 4, name) for name in "abcd"})
    cli("build")
    save(".", {f"{name}/x.png": noise(5, 5, name) for name in "abcd"})
    return snapshot("out")


@pytest.mark.parametrize("fault", [{"bad.png": "not a PNG"}, {"atlaspack.toml": "padding = ["}, HOLE])
def test_an_atlas_that_fails_leaves_its_files_alone_and_the_others_are_built(cli, project, fault):
    save("a", fault)
    save("c", fault)
    printed = cli("build --strict", code=2)
    changed = {name[0] for name, data in snapshot("out").items() if project[name] != data}
    assert changed == {"b", "d"}
    assert "Built b" in printed.out and "Built d" in printed.out
    assert {line.split(": ")[1] for line in printed.err.splitlines()} == {"a", "c"}
    assert "d is up to date" in cli("check --strict", code=2).out


@pytest.mark.parametrize("command", ["list", "preview"])
def test_list_and_preview_report_every_atlas_that_fails(cli, project, command):
    save("a", {"bad.png": "not a PNG"})
    save("c", HOLE)
    printed = cli(f"{command} --strict", code=2)
    assert {line.split(": ")[1] for line in printed.err.splitlines()} == {"a", "c"}
    assert ("[atlas.d]" in printed.out) == (command == "list")
    changed = {name for name, _ in snapshot("out").items() ^ project.items()}
    assert changed == ({"b.html", "d.html"} if command == "preview" else set())


def test_json_reports_the_atlases_that_were_built_and_those_that_failed(cli, project):
    save("b", {"bad.png": "not a PNG"})
    printed = cli("build --json", code=2)
    report = json.loads(printed.out)
    assert [atlas["name"] for atlas in report["atlases"]] == ["a", "c", "d"]
    assert "out/d.png" in report["written"]
    (error,) = report["errors"]
    assert error["atlas"] == "b" and "bad.png" in error["message"] and error["message"] in printed.err
    assert not json.loads(cli("check --json", code=2).out)["up_to_date"]
    assert json.loads(cli("check --json --name a").out)["errors"] == []


def test_python_raises_once_all_the_others_are_built(project):
    save("a", {"bad.png": ""})
    with pytest.raises(atlaspack.AtlasError, match=r"bad\.png"):
        atlaspack.build()
    assert atlaspack.check(name="d").up_to_date


def test_a_warning_names_its_atlas_and_a_file(cli, project):
    save("c", HOLE)
    (warning,) = cli("build").err.splitlines()
    assert warning.startswith("warning: c: ")
    assert ".png" in warning


@pytest.mark.parametrize("command", slow_after(1, ["check", "build"]))
def test_each_atlas_costs_the_same_however_many_there_are(cli, monkeypatch, command):
    """Counted in resolved paths and files read, which is where the time goes."""
    calls = []
    for owner, name in ((os.path, "realpath"), (Path, "read_bytes")):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *a, real=real, **k: calls.append(1) or real(*a, **k))

    def cost(count):
        tables = "".join(f'[atlas.n{n}]\nsource = "n{n}"\n' for n in range(count))
        save(".", {"atlaspack.toml": f'out = "out{count}"\n{tables}'})
        save(".", {f"n{n}/x.png": noise(2, 2) for n in range(count)})
        if command == "check":
            cli("build")
        calls.clear()
        cli(command)
        return len(calls)

    assert cost(12) <= 4.2 * cost(3)
