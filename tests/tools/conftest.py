import shutil
import subprocess
from pathlib import Path

import pytest

from tests.tools.tab import Tab
from tests.tools.watching import Watch

HERE = Path(__file__).parent


@pytest.fixture(scope="session")
def remote():
    for names in (["node"], ["chromium", "chromium-browser", "google-chrome", "chrome.exe"]):
        if not any(map(shutil.which, names)):
            pytest.skip(f"{names[0]} is not on the PATH")
    if not (HERE.parent / "engines/node_modules/playwright-core").is_dir():
        pytest.skip("playwright-core is not installed: run npm ci in tests/engines")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(["node", HERE / "remote.mjs"], encoding="utf-8", **pipes) as process:
        yield process


@pytest.fixture
def tab(remote):
    return Tab(remote)


@pytest.fixture
def watch(tmp_path):
    started = []

    def start(*arguments, **options):
        started.append(Watch(tmp_path, arguments, **options))
        return started[-1]

    yield start
    for each in started:
        each.stop()
