"""Adding or removing files can change the key of another."""

import os
import re
import shutil
from pathlib import Path

import pytest

from tests.plan.test_names_together import DOT, SCHEMES, readings
from tests.support import save, slow_after

CRAB1, CRAB2 = ([f"sea/crab{kind}000{n}.png" for n in range(3)] for kind in (1, 2))


def build(cli, flags=""):
    return "".join(cli(f"build art -o out -v {flags}"))


def test_the_warning_is_given_once_and_is_not_in_the_lock(cli):
    save("art", dict.fromkeys(CRAB1, DOT))
    build(cli)
    save("art", dict.fromkeys(CRAB2, DOT))
    assert "renamed" in cli("build art -o out --strict", code=2).err
    said = build(cli)
    assert said.count("was in") == 1
    assert "sea/crab10000.png was in sea/crab/Default, and is now in sea/crab1/Default" in said
    assert "was in" not in build(cli, "--strict")
    rebuilt = Path("out/atlas.lock").read_bytes()
    shutil.rmtree("out")
    build(cli)
    assert Path("out/atlas.lock").read_bytes() == rebuilt


def test_there_is_no_warning_for_new_files_or_for_a_new_rule(cli):
    save("art", dict.fromkeys(CRAB1, DOT))
    build(cli)
    save("art", dict.fromkeys(SCHEMES["front"], DOT))
    build(cli, "--strict")
    save("art", dict.fromkeys(CRAB2, DOT) | {"atlaspack.toml": '[[files]]\nmatch = "sea"\nset = "x"'})
    build(cli, "--strict")


CHANGES = {  # a scheme, and the files of it that are there all along
    "symbols": "crab1",
    "camera": "_045",
    "thirty degrees": "_030_",
    "angle folders": "/060/",
    "two suffixes": "red",
    "suffix beside none": "E",
    "front and folder": "01",
    "facing": "SE",
    "facing twice over": "up-left",
    "cards": "[0-9]",
}


@pytest.mark.parametrize("is_added", [True, False], ids=["added", "removed"])
@pytest.mark.parametrize("scheme", slow_after(3, CHANGES))
def test_the_patterns_in_the_warnings_pin_the_old_keys(cli, scheme, is_added):
    kept = [name for name in SCHEMES[scheme] if re.search(CHANGES[scheme], name)]
    others = SCHEMES[scheme].keys() - kept
    before = readings(cli, kept if is_added else SCHEMES[scheme])
    build(cli)
    for name in others:
        save("art", {name: DOT}) if is_added else os.remove(f"art/{name}")
    patterns = re.findall("add the pattern ('.*?')", build(cli))
    assert patterns
    pinned = readings(cli, [], " ".join(f"--pattern {pattern}" for pattern in patterns))
    assert {name: pinned[name] for name in kept} == {name: before[name] for name in kept}
