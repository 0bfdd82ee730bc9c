import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import jsonschema
import pytest

from tests.support import ROOT, Packed, noise, run, save, snapshot

ART = {"dev/tëst/hero/run_right1.png": noise(4, 4), "dev/tëst/hero/run_right2.png": noise(5, 5)}
CLEAN = """source = "dev/tëst"
out = "data/now"
formats = ["json"]
include = ["hero/*"]
anchor = "bottom-center"
color_key = "#ff00ff"
effort = "fast"

[[sequences]]
animation = "run"
play = "once"
anchor = "top-right"
"""


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("/", "\\"),
        CLEAN.replace("/", "\\\\"),
        CLEAN.replace("/", "\\").replace('"', "'"),
        CLEAN.replace('["', '"').replace('"]', '"'),
        CLEAN.replace('= "', '=\t" ').replace('"\n', ' "  \n'),
        CLEAN.replace("bottom-center", "Bottom Centre").replace("ff00ff", "FF00FF").replace("top-r", "TOP-R"),
        CLEAN.replace("json", "JSON").replace("fast", "Fast").replace("once", "Once"),
    ],
    ids=range(10),
)
def test_as_editors_save_it(cli, saved):
    save(".", ART | {"atlaspack.toml": CLEAN})
    cli("build --strict")
    clean = snapshot("data")
    save(".", {"atlaspack.toml": saved})
    cli("build --force --strict")
    assert snapshot("data") == clean
    assert os.listdir("data") == ["now"]


@pytest.mark.parametrize(
    ("saved", "said"),
    [
        (CLEAN.encode("cp1252"), "line 1 is not UTF-8; save the file as UTF-8"),
        (CLEAN.encode("utf-16"), "save the file as UTF-8"),
        ("fps = 1".encode("utf-16-le"), "save the file as UTF-8"),
        (r'patterns = "re:\d+"', r"""in "re:\d+" begins no escape; put the text in 'single quotes'"""),
        (r'sequences = [{ data."a\g" = 1 }]', "begins no escape"),
        (r'source = "dev\gfx\"', "write paths with /"),
        (CLEAN.replace('"fast"', "\u201cfast\u201d"), "straight quotes"),
        (CLEAN.replace("out =", "out\xa0="), "U+00A0"),
        (CLEAN.replace('"#ff00ff"', "#ff00ff"), 'text goes in "quotes"'),
        ("max-size = 64", "max-size: unknown key; did you mean 'max_size'?"),
        ("format = 'xml'", "did you mean 'formats'?"),
        ("padding = '2'", "padding: expected a whole number from 0 to 1,024, not '2'"),
        ("trim = 1", "trim: expected true or false, not 1"),
        ("packer = 'maxrect'", "did you mean 'maxrects'?"),
        ("allow = ['hole', 'holes']", "allow[2]: expected one of"),
        ("max_size = '0x5'", "max_size: expected a size"),
        ("source = 3", "source: expected a path"),
        ("source = 'dev'\n[files]\nmatch = 'a'", "in double brackets"),
        ("source = 'dev'\n[[files]]\ntrim = true", "files[1]: needs match"),
        ("[atlas.ui]\nsorce = 'x'", "atlas.ui.sorce: unknown key; did you mean 'source'?"),
        ("[atlas.'a/b']\nsource = 'x'", "a/b"),
        ("atlas = 1", "[atlas.NAME] tables"),
    ],
)
def test_errors_name_the_file_and_the_cause(cli, saved, said):
    save(".", ART | {"atlaspack.toml": saved})
    error = cli("build", code=2).err
    assert error.startswith("error: atlaspack.toml: ")
    assert said in error


def test_later_layers_win_and_paths_are_relative_to_their_file(cli):
    project = 'source = "../art"\nout = "data"\nfps = 1\nborder = 1\nprefix = "p/"\nrotate = true'
    save(".", {"game/x.toml": project, "art/atlaspack.toml": 'fps = 2\nborder = 2\nimage_dir = "../pages"'})
    save(".", {"art/a.png": noise(2, 2), "atlaspack.toml": "not read"})
    cli("build --config game/x.toml --border 3 --no-rotate")
    packed = Packed("game/data/atlas.json")
    assert (packed.durations("Default", "a", "Default"), packed.sizes) == ([500], [(8, 8)])
    assert (list(packed.frames), packed.images[0]["file"]) == (["p/a.png"], "../../pages/atlas.png")
    assert '"rotate": false' in Path("game/data/atlas.lock").read_text()
    assert "missing.toml: cannot be read" in cli("build art --config missing.toml", code=2).err


def test_the_file_of_source_is_not_applied_twice(cli):
    save(".", {"a.png": noise(2, 2), "atlaspack.toml": 'source = "."\n[[sequences]]\nanimation = "x"'})
    assert cli("build").err.count("[unmatched]") == 1


TWO = {"dev/gfx/go.png": noise(3, 3), "dev/ui/ok.png": noise(4, 4)}


def names(cli, command):
    return [atlas["name"] for atlas in json.loads(cli(f"{command} --json").out)["atlases"]]


def test_several_atlases(cli):
    config = 'out = "data"\nborder = 1\n[atlas.game]\nsource = "dev/gfx"\n'
    config += '[atlas.ui]\nsource = "dev/ui"\nborder = 2'
    save(".", TWO | {"atlaspack.toml": config})
    assert names(cli, "build dev/ui") == names(cli, "check --name ui") == ["ui"]
    assert "game is stale" in cli("check", code=1).out
    assert names(cli, "build") == ["game", "ui"]
    assert [Packed(f"data/{name}.json").sizes for name in ("game", "ui")] == [[(5, 5)], [(8, 8)]]
    assert "did you mean 'game'" in cli("build --name gam", code=2).err


def test_a_top_level_source_is_an_atlas_unless_a_table_takes_it_up(cli):
    save(".", TWO | {"atlaspack.toml": 'source = "dev/gfx"\n[atlas.ui]\nsource = "dev/ui"'})
    assert names(cli, "build") == ["atlas", "ui"]
    save(".", {"atlaspack.toml": 'source = "dev/gfx"\n[atlas.hd]\nscales = 2\n[atlas.sd]'})
    assert names(cli, "build") == ["hd", "sd"]


def test_a_shared_rule_need_only_match_in_one_atlas(cli):
    tables = '[atlas.game]\nsource = "dev/gfx"\n[atlas.ui]\nsource = "dev/ui"'
    save(".", TWO | {"atlaspack.toml": f'[[sequences]]\nanimation = "go"\nfps = 1\n{tables}'})
    cli("build --strict")
    cli("check --strict --name ui")
    save(".", {"atlaspack.toml": f'[[sequences]]\nanimation = "none"\n{tables}'})
    assert cli("build").err.count("[unmatched]") == cli("check").err.count("[unmatched]") == 1


def test_atlases_that_would_collide(cli):
    save(".", TWO | {"atlaspack.toml": '[atlas.UI]\nsource = "dev/gfx"\n[atlas.ui]\nsource = "dev/ui"'})
    assert "the atlases ui and UI would both write it" in cli("build", code=2).err
    assert sorted(os.listdir()) == ["atlaspack.toml", "dev"]
    save(".", {"atlaspack.toml": 'max_size = 4\n[atlas.a]\nsource = "dev"\n[atlas.a-1]\nsource = "dev/ui"'})
    assert "a-1.png: the atlases a-1 and a would both write it" in cli("build", code=2).err


def test_one_atlas_s_pages_are_not_another_s_sources(cli):
    save(".", TWO | {"atlaspack.toml": 'source = "dev"\nout = "dev"\n[atlas.a]\n[atlas.b]'})
    cli("build")
    assert json.loads(cli("check --strict --json").out)["frames"] == 4


def test_init_writes_a_file_that_builds_and_whose_comments_work(cli):
    save(".", ART)
    cli("init", "dev/tëst", "--padding", "1", "-f", "xml", "--max-size", "64x32")
    text = Path("atlaspack.toml").read_text(encoding="utf-8")
    assert tomllib.loads(text) == {
        "source": "dev/tëst",
        "padding": 1,
        "formats": ["xml"],
        "max_size": "64x32",
    }
    assert "exists already" in cli("init", code=2).err
    lines = [line.removeprefix("# ") if "=" in line or "[[" in line else line for line in text.splitlines()]
    save(".", {"atlaspack.toml": "\n".join(lines)})
    cli("build --strict -f json")
    assert Packed("data/atlas.json").durations("hero", "run", "left") == [66.6667] * 2


def test_the_schema_is_valid_and_takes_the_sample(cli):
    schema = json.loads(cli("schema config").out)
    jsonschema.Draft202012Validator.check_schema(schema)
    paths = list((ROOT / "samples").rglob("atlaspack.toml"))
    assert len(paths) > 1
    for path in paths:
        jsonschema.Draft202012Validator(schema).validate(tomllib.loads(path.read_text(encoding="utf-8")))


def test_a_shared_rule_that_makes_a_sequence_skips_the_other_atlases(cli):
    rules = (
        '[[sequences]]\nanimation = "back"\nfrom = "go"\n[[sequences]]\nanimation = "x"\nframes = "ok.png"\n'
    )
    save(
        ".",
        TWO | {"atlaspack.toml": rules + '[atlas.game]\nsource = "dev/gfx"\n[atlas.ui]\nsource = "dev/ui"'},
    )
    cli("build --strict")
    assert [[key[1] for key in Packed(f"{name}.json").sequences] for name in ("game", "ui")] == [
        ["back", "go"],
        ["ok", "x"],
    ]


def test_the_file_s_name_may_have_capitals_on_any_system(pack):
    assert pack({"a.png": noise(2, 2), "Atlaspack.toml": "border = 1"}).sizes == [(4, 4)]


def test_the_project_s_file_may_lie_below_its_source(cli):
    save(
        ".", {"art/tools/atlaspack.toml": 'source = ".."\nout = "../../out"', "art/tools/a.png": noise(2, 2)}
    )
    cli("build --config art/tools/atlaspack.toml")
    assert list(Packed("out/atlas.json").frames) == ["tools/a.png"]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (r'"dev\gfx"', "dev/gfx"),
        (r'"dev\tiles\new\red\fire\bat\n"', "dev/tiles/new/red/fire/bat/n"),
        (r'"dev\ui\Units\tiles\x\enemies"', "dev/ui/Units/tiles/x/enemies"),
        (r'"caf\u00e9\tiles"', "café/tiles"),
        (r'"""dev\gfx\tiles"""', "dev/gfx/tiles"),
    ],
)
def test_backslashes_in_paths(cli, written, meant):
    config = f"# it's C:\\art\natlas.points = {{ source = 'art', 'out' = {written} }}\n"
    config += f"files = [{{ match = [{written}], set = 'found' }}]"
    save(".", {f"art/{meant}/a.png": noise(2, 2), "atlaspack.toml": config})
    cli("build --strict")
    assert [key[0] for key in Packed(f"{meant}/points.json").sequences] == ["found"]


@pytest.mark.parametrize("written", [r'"\\localhost\none"', r'"\\\\localhost\\none"', r"'\\localhost\none'"])
def test_a_network_path_keeps_its_two_slashes(cli, written):
    save(".", {"atlaspack.toml": f"source = {written}"})
    assert "//localhost/none" in cli("list", code=2).err.replace(os.sep, "/")


@pytest.mark.parametrize("match", ["'*.png'", r'"*\tiles"', r'"*\gfx"'])
def test_only_paths_are_altered(pack, match):
    rules = rf"""files = [{{ match = [{match}, "a.png"], trim = false }}]
[[sequences]]
data = {{ a = '}}', frames = "a\nb", out = 'c\d', source = " e\\f\t" }}
events.match = 0
mirror = {{ play = "Default" }}
"""
    sequences = pack({"a.png": noise(2, 2)}, rules=rules).sequences
    data = {"a": "}", "frames": "a\nb", "out": "c\\d", "source": " e\\f\t"}
    assert [sequence["data"] for sequence in sequences.values()] == [data, data]


ASCII_LOCALE = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def test_accents_work_in_an_ascii_locale(tmp_path):
    save(tmp_path, ART | {"dev/tëst/é.png": noise(2, 2), "atlaspack.toml": f'name = "café"\n{CLEAN}'})
    done = run("build", "--include", "**", "-o", "dé", cwd=tmp_path, env=ASCII_LOCALE)
    assert done.returncode == 0, done.stderr
    assert "é.png" in Packed(tmp_path / "dé/café.json").frames


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always name files in Unicode")
def test_a_name_that_the_locale_cannot_spell_is_a_clear_error(tmp_path):
    save(tmp_path, {"art/a.png": noise(2, 2), "art/atlaspack.toml": 'name = "café"'})
    command = [sys.executable, "-X", "utf8=0", "-m", "atlaspack", "build", "art"]
    done = subprocess.run(command, cwd=tmp_path, env=ASCII_LOCALE, capture_output=True, check=False)
    assert (done.returncode, done.stderr.count(b"\n"), os.listdir(tmp_path)) == (2, 1, ["art"])
    assert b"set PYTHONUTF8=1" in done.stderr


@pytest.mark.skipif(os.name == "nt", reason="Windows has no named pipes among its files")
@pytest.mark.parametrize(("pipe", "flags"), [("own.toml", "--config own.toml"), ("art/a/atlaspack.toml", "")])
def test_a_pipe_is_not_a_config_file(cli, pipe, flags):
    save("art", {"a/b.png": noise(2, 2)})
    os.mkfifo(pipe)
    assert f"{pipe}: is not a regular file" in cli(f"build art -o out {flags}", code=2).err


@pytest.mark.skipif(os.name == "nt", reason="Windows has no /dev")
def test_a_device_is_not_a_config_file_but_the_null_device_and_a_shell_s_pipe_are(cli):
    save("art", {"b1.png": noise(2, 2), "b2.png": noise(2, 2)})
    assert "/dev/zero: is not a regular file" in cli("list art --config /dev/zero", code=2).err
    assert "100 ms" in cli("list art --config /dev/null").out
    reading, writing = os.pipe()
    os.write(writing, b"fps = 4")
    os.close(writing)
    assert "250 ms" in cli(f"list art --config /dev/fd/{reading}").out
    os.close(reading)


def test_a_file_is_validated_again_when_it_changes(pack, refused):
    pack({"b.png": noise(2, 2)}, rules="[[sequences]]\nfps = 5")
    assert "did you mean 'fps'" in refused(rules="[[sequences]]\nfsp = 5")
