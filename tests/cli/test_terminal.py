import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import atlaspack
from atlaspack.config.settings import OPTIONS, TOPICS, flag_of
from tests.support import ROOT, noise, run, save

ART = {"go1.png": noise(8, 8), "go2.png": noise(8, 8), "stop.png": noise(8, 8, 1)}
# The bar only appears during long work. On this clock all work is long, whatever the machine's speed.
ON_A_FAST_CLOCK = """
import itertools, time
time.perf_counter = itertools.count().__next__
from atlaspack.cli import main
main()
"""
needs_a_terminal = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


def test_the_summary(pack):
    lines = pack(ART).out.splitlines()
    assert re.fullmatch(r"Built atlas in \d+\.\d\d s", lines[0])
    assert lines[1] == "  3 frames in 2 sequences, 1 duplicate"
    assert re.fullmatch(r"  1 page \((18x8|8x18)\), 100.0% fill, \d+ bytes", lines[2])
    assert pack().out == "atlas is up to date (3 frames, 1 page, 576 bytes on the GPU).\n"


def test_json_says_the_same_for_a_build_and_for_matching_hashes(pack):
    first, second = (json.loads(pack(ART, "--json").out) for _ in range(2))
    wanted = {"frames": 3, "sequences": 2, "duplicates": 1, "pages": 1, "fill": 1}
    wanted["bytes"] = Path("out/atlas.png").stat().st_size
    assert first.items() >= (wanted | {"up_to_date": False}).items()
    assert second.items() >= (wanted | {"up_to_date": True, "written": []}).items()


def test_quiet_and_verbose(pack):
    assert pack(ART, "-q").out == ""
    assert re.search(r"^pack +[\d.]+ ms$", pack(flags="-v --force").err, re.MULTILINE)


def test_help_lists_every_setting_by_topic_with_examples(cli):
    text = cli("build --help").out
    assert all(f"\n{topic}:\n" in text for topic in (*TOPICS, "Examples"))
    assert all(flag_of(key)[2:] in text for key in OPTIONS)
    assert cli("--version").out == f"atlaspack {atlaspack.__version__}\n"
    assert "Commands:" in cli("", code=2).err
    assert "did you mean 'build'" in cli("bild", code=2).err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("build art --paddin 3", "there is no flag --paddin; did you mean '--padding'?"),
        ("build art --padign=3", "there is no flag --padign; did you mean '--padding'?"),
        ("build -x", "there is no flag -x"),
        ("build art -o", "-o needs a value"),
        ("build art --rotate=yes", "--rotate takes no value"),
        ("build my art", "art: is one argument too many"),
        ("build art -j 0", "-j must be a whole number from 1"),
        ("runtime go", "must be one of c, csharp"),
        ("unpack", "an argument is missing, FILE"),
        ("unpack atlas.json", "--out is missing"),
    ],
)
def test_a_wrong_command_line_says_what_is_wrong(cli, line, message):
    assert message in cli(line, code=2).err


def test_flags_are_read_wherever_and_however_they_stand(cli):
    save("-art", {"a.png": noise(4, 4), "a-n.png": noise(4, 4, 1)})
    done = cli("build -qj1 --companion -n --out=out --rotate --no-rotate -- -art")
    assert done.out == "" and os.path.exists("out/atlas-n.png")
    cli("check ./-art --companion=-n -oout")


@pytest.mark.parametrize(
    ("language", "name", "shipped"),
    [
        ("c", "atlaspack.h", "atlaspack.h"),
        ("csharp", "Atlaspack.cs", "Atlaspack.cs"),
        ("python", "atlaspack_runtime.py", "__init__.py"),
    ],
)
def test_runtime_writes_one_file_and_spares_an_edited_one(cli, language, name, shipped):
    cli(f"runtime {language} -o src")
    assert os.listdir("src") == [name]
    save("src", {name: "edited"})
    assert "--force" in cli(f"runtime {language} -o src", code=2).err
    cli(f"runtime {language} -o src --force")
    assert Path("src", name).read_bytes() == (ROOT / "atlaspack/runtime" / shipped).read_bytes()


def test_a_terminal_that_cannot_show_a_name_does_not_stop_the_run(tmp_path):
    save(tmp_path, {"勇者/歩く1.png": noise(2, 2)})
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert "`- " in run("list", tmp_path, env=env).stdout
    assert json.loads(run("list", tmp_path, "--json", env=env).stdout)[0]["set"] == "勇者"


def on_a_terminal(arguments, env, interrupt_at=None):
    import pty

    ours, theirs = pty.openpty()
    command = [sys.executable, "-c", ON_A_FAST_CLOCK, *arguments]
    env = {key: value for key, value in os.environ.items() if key != "NO_COLOR"} | {"TERM": "xterm"} | env
    process = subprocess.Popen(command, stdout=theirs, stderr=theirs, env=env, start_new_session=True)
    os.close(theirs)
    shown = b""
    with open(ours, "rb", buffering=0) as screen:
        try:
            while chunk := screen.read(4096):
                shown += chunk
                if interrupt_at and interrupt_at in shown:
                    os.killpg(process.pid, signal.SIGINT)
                    interrupt_at = None
        except OSError:
            pass  # Linux's way to say that the other side has closed
    return process.wait(), shown.decode(), process.pid


@needs_a_terminal
def test_colour_and_the_bar_are_for_terminals(cli):
    save("art", ART)
    shown = on_a_terminal(["build", "art", "--force"], {})[1]
    assert "\x1b[" in shown
    assert "\rscan" in shown
    assert "\x1b" not in on_a_terminal(["build", "art", "--force"], {"NO_COLOR": "1"})[1]
    piped = cli("build art --force")
    assert "\x1b" not in piped.out
    assert not piped.err


@needs_a_terminal
def test_ctrl_c_is_clean(cli):
    save("art", {f"{n}x.png": noise(5 + n % 23, 5 + n % 31, n) for n in range(300)})
    code, shown, group = on_a_terminal(["build", "art", "-o", "out", "--effort", "best"], {}, b"pack")
    assert code == 130
    assert shown.split()[-1] == "interrupted"
    assert "Traceback" not in shown
    assert os.listdir() == ["art"]
    with pytest.raises(ProcessLookupError):
        os.killpg(group, 0)  # no worker is left behind


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not allow a line break in a name")
@pytest.mark.parametrize("flags", ["", "--json"])
def test_a_name_cannot_reorder_the_text_or_forge_a_line(cli, flags):
    save("art", {"a\u202eb\u2066\nerror.png": noise(2, 2)})
    printed = cli(f"list art {flags}").out
    assert "a\\u202eb\\u2066" in printed
    assert not any(line.startswith("error") for line in printed.splitlines())


def test_a_bug_exits_2_and_not_as_if_the_atlas_were_stale(cli, monkeypatch):
    save("art", ART)
    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", lambda *_: 1 / 0)
        said = cli("check art", code=2).err
    assert "ZeroDivisionError" in said
    assert "bug in atlaspack" in said


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not allow such names")
def test_init_refuses_a_source_that_a_config_cannot_name(tmp_path):
    save(tmp_path / os.fsdecode(b"caf\xe9"), ART)
    done = run("init", os.fsdecode(b"caf\xe9"), cwd=tmp_path)
    assert (done.returncode, "Traceback" in done.stderr) == (2, False)
    assert "not valid UTF-8" in done.stderr
    assert not (tmp_path / "atlaspack.toml").exists()
