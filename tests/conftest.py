import gc
import os
import shlex
import signal
from collections import Counter

import pytest

from atlaspack.cli import run as run_command
from tests.support import Packed, save, snapshot

OPT_IN = {"godot": "in Godot (scripts/run.py godot)", "slow": "slow (add --slow)"}
LACKING = "that need another program or system (add -rs to see which; scripts/run.py engines installs them)"
LEFT_OUT = pytest.StashKey[Counter]()  # by reason


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the tests that are marked as slow")
    parser.addoption(
        "--no-skips", action="store_true", help="fail the tests that lack a program or a library"
    )


def pytest_configure(config):
    config.stash[LEFT_OUT] = Counter()
    # A shell's background job ignores Ctrl+C, and the programs that the tests interrupt would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    """Leaves out the tests that were not asked for. To skip them one by one would take seconds."""
    asked_for = config.getoption("-m") + " slow" * config.getoption("--slow")
    for mark, reason in OPT_IN.items():
        if mark not in asked_for:
            kept = [item for item in items if not item.get_closest_marker(mark)]
            config.stash[LEFT_OUT][reason] = len(items) - len(kept)
            items[:] = kept
    if hasattr(config, "workeroutput"):
        config.workeroutput["left_out"] = dict(config.stash[LEFT_OUT])


@pytest.hookimpl(optionalhook=True)
def pytest_testnodedown(node):
    node.config.stash[LEFT_OUT] |= Counter(getattr(node, "workeroutput", {}).get("left_out"))


def pytest_unconfigure(config):
    """The last line of a run says what it skipped, and how to run that too."""
    terminal = config.pluginmanager.get_plugin("terminalreporter")
    if terminal and not hasattr(config, "workerinput"):
        counts = config.stash[LEFT_OUT] + Counter({LACKING: len(terminal.stats.get("skipped", ()))})
        if counts:
            terminal.write_line("Skipped: " + "; ".join(f"{n} {why}" for why, n in counts.most_common()))


def fail_if_skipped(report, config):
    if report.skipped and config.getoption("--no-skips"):
        report.outcome = "failed"
        report.longrepr = f"--no-skips: {report.longrepr[-1]}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return fail_if_skipped((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return fail_if_skipped((yield), collector.config)


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Runs a command line in this process, in an empty folder, and checks its exit code."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, code=0):
        words = shlex.split(arguments[0]) if len(arguments) == 1 else list(map(str, arguments))
        returned = run_command(words)
        printed = capsys.readouterr()
        assert returned == code, printed.out + printed.err
        return printed

    return run


@pytest.fixture
def pack(cli):
    """Saves files under art/, builds them into out/, and reads the atlas back."""

    def run(files=None, flags="", rules=None):
        save("art", {**(files or {}), **({"atlaspack.toml": rules} if rules else {})})
        printed = cli(f"build art -o out {flags}")
        packed = Packed("out/atlas.json")
        packed.out, packed.err = printed
        return packed

    return run


@pytest.fixture
def refused(cli):
    """Like `pack`, for a build that must fail and change nothing. Gives its errors."""

    def run(files=None, flags="", rules=None):
        save("art", {**(files or {}), **({"atlaspack.toml": rules} if rules else {})})
        before = snapshot("out"), os.path.exists("out")
        printed = cli(f"build art -o out {flags}", code=2)
        assert (snapshot("out"), os.path.exists("out")) == before
        assert not printed.out
        return printed.err.replace(os.sep, "/") if os.sep != "/" else printed.err

    return run


def pytest_collection_finish():
    # Builds run in this process, and would make the garbage collector walk all of pytest again and again.
    gc.freeze()
    gc.set_threshold(50_000)
