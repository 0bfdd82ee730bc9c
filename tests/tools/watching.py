"""`watch` in a process of its own, and what it prints."""

import queue
import subprocess
import sys
import threading

import pytest

PATIENCE_SECONDS = 60


class Watch:
    def __init__(self, folder, arguments, program=(sys.executable, "-m", "atlaspack", "watch"), **options):
        command = [*program, *map(str, arguments)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        self.process = subprocess.Popen(command, cwd=folder, encoding="utf-8", **pipes, **options)
        self.lines, self._unread = [], queue.SimpleQueue()
        self._reader = threading.Thread(target=lambda: [*map(self._unread.put, self.process.stdout)])
        self._reader.start()

    def until(self, text):
        """The next line that holds the text."""
        while True:
            try:
                self.lines.append(self._unread.get(timeout=PATIENCE_SECONDS))
            except queue.Empty:
                pytest.fail(f"watch never said {text!r}, only:\n{''.join(self.lines)}")
            if text in self.lines[-1]:
                return self.lines[-1]

    def url(self):
        url = self.until("http://").split()[-1]
        self.until("watching")
        return url

    def stop(self):
        self.process.kill()
        self._reader.join()
        self.process.wait()
        self.process.stdout.close()
