import json
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from tests.engines.stage import program, stage_for
from tests.runtimes.toolchains import RUNTIMES
from tests.support import save

HERE = Path(__file__).parent
BLANK_PAGE = '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><body style="margin: 0">'


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def end_headers(self):
        self.send_header("Cache-Control", "no-store")  # a test may change a file and load it again
        super().end_headers()

    def translate_path(self, path):
        if path.startswith("/node_modules/"):  # for an engine that comes as modules
            self.directory = str(HERE)
        return super().translate_path(path)


@pytest.fixture(scope="session")
def driver():
    node = program("node")
    program("chromium", "chromium-browser", "google-chrome", "chrome.exe")
    if not (HERE / "node_modules" / "playwright-core").is_dir():
        pytest.skip("the engines are not installed: run npm ci in tests/engines")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([node, HERE / "driver.mjs"], encoding="utf-8", **pipes) as process:
        yield process


@pytest.fixture
def browser(driver, tmp_path):
    """A function that serves the test's folder, runs scripts there, and returns what `play` saw."""
    save(tmp_path, {"index.html": BLANK_PAGE, "atlaspack.js": (RUNTIMES / "atlaspack.js").read_bytes()})
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=tmp_path))
    threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()

    def play(scripts, labels, screenshot=False, **argument):
        stage = stage_for(labels)
        request = {
            "url": f"http://127.0.0.1:{server.server_port}/index.html",
            "scripts": [str(HERE / script) for script in ("games/shared.js", *scripts)],
            "argument": stage | argument,
            "viewport": {"width": stage["width"], "height": stage["height"]},
            "screenshot": screenshot,
        }
        print(json.dumps(request), file=driver.stdin, flush=True)
        answer = json.loads(driver.stdout.readline() or '{"error": "Chromium did not start"}')
        assert "error" not in answer, answer["error"]
        return answer["seen"]

    yield play
    server.shutdown()
    server.server_close()
