"""Printing. Results go to stdout; progress, warnings and errors to stderr."""

import io
import json
import os
import re
import sys
import time
from collections.abc import Iterable
from typing import TextIO

from atlaspack.config.load import Job
from atlaspack.errors import AtlasError, AtlasWarning
from atlaspack.util.progress import Progress

_CODES = {"bold": "1", "dim": "2", "red": "1;31", "green": "32", "yellow": "33", "cyan": "36"}
# A file's name must not be able to move the cursor or change the colours.
_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f]")
_BAR_AFTER_SECONDS = 0.3
_BAR_WIDTH = 24
_WARNINGS_SHOWN = 5


def prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        if (stream := getattr(sys, name)) is None:  # closed by the caller
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    if sys.platform == "win32":
        import ctypes

        console, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        for standard_handle in (-11, -12):
            handle = console.GetStdHandle(standard_handle)
            if console.GetConsoleMode(handle, ctypes.byref(mode)):
                console.SetConsoleMode(handle, mode.value | 4)  # understand colour codes


def is_terminal(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def can_show(text: str, stream: TextIO) -> bool:
    try:
        text.encode(stream.encoding or "ascii")
    except UnicodeEncodeError:
        return False
    return True


def safe(text: str) -> str:
    return _CONTROLS.sub(lambda control: f"\\x{ord(control[0]):02x}", text)


def styled(text: str, style: str, stream: TextIO | None = None) -> str:
    has_color = is_terminal(stream or sys.stdout) and not os.environ.get("NO_COLOR")
    return f"\x1b[{_CODES[style]}m{safe(text)}\x1b[0m" if has_color and text else safe(text)


def _write(stream: TextIO, text: str) -> None:
    stream.write(text)
    stream.flush()


def say(line: str) -> None:
    """The line's names must have gone through `safe` or `styled`."""
    _write(sys.stdout, f"{line}\n")


def say_json(value: object) -> None:
    text = json.dumps(value, indent=2, ensure_ascii=False)
    is_utf8 = (sys.stdout.encoding or "").lower() == "utf-8" and can_show(text, sys.stdout)
    say(text if is_utf8 else json.dumps(value, indent=2))


def tell(message: str, label: str = "", style: str = "dim") -> None:
    _write(sys.stderr, f"{styled(label, style, sys.stderr)}{label and ' '}{safe(message)}\n")


def problems_of(error: AtlasError | OSError) -> tuple[str, ...]:
    if isinstance(error, AtlasError):
        return error.problems
    return (f"{error.filename or 'the system refused'}: {error.strerror or error}",)


def errors(error: AtlasError | OSError) -> None:
    for problem in problems_of(error):
        tell(problem, "error:", "red")


def warnings(found: Iterable[AtlasWarning], in_full: bool) -> None:
    """Only a few of each code unless `in_full`, since real art can have hundreds of one kind."""
    most = None if in_full else _WARNINGS_SHOWN
    by_code: dict[str, list[str]] = {}
    for code, message in found:
        by_code.setdefault(code, []).append(message)
    for code, messages in by_code.items():
        for message in messages[:most]:
            tell(f"{message} [{code}]", "warning:", "yellow")
        if most and len(messages) > most:
            more = f"and {len(messages) - most:,} more [{code}]; -v shows them, --allow {code} silences them"
            tell(more, "warning:", "yellow")


class Display(Progress):
    """A bar on long work, on a terminal only; and the time of each stage."""

    def __init__(self, jobs: list[Job], quiet: bool) -> None:
        self.seconds: dict[str, float] = {}
        self._foreseen: list[AtlasWarning] = []
        self._quiet, self._allow = quiet, {code for job in jobs for code in job.settings.allow}
        self._has_bar = not quiet and is_terminal(sys.stderr)
        self._stage, self._is_drawn = "", False
        self._since = time.perf_counter()
        self._next_draw = self._since + _BAR_AFTER_SECONDS

    def __enter__(self) -> "Display":
        return self

    def __exit__(self, *_: object) -> None:
        self.rest()

    def rest(self) -> None:
        """End the stage and take the bar away, before something is printed."""
        self.stage("")
        self._erase()

    def tell_warnings(self, found: Iterable[AtlasWarning], in_full: bool) -> None:
        self.rest()
        warnings([warning for warning in found if warning not in self._foreseen], in_full)

    def stage(self, name: str) -> None:
        now = time.perf_counter()
        if self._stage:
            self.seconds[self._stage] = self.seconds.get(self._stage, 0) + now - self._since
        self._stage, self._since = name, now
        if name:
            self.advance(0, 1)

    def advance(self, done: int, total: int) -> None:
        if self._has_bar and (now := time.perf_counter()) >= self._next_draw:
            self._next_draw, self._is_drawn = now + 0.05 * bool(done), True
            full, empty = "━─" if can_show("━─", sys.stderr) else "#-"
            length = _BAR_WIDTH * done // total
            bar = styled(full * length, "cyan", sys.stderr) + styled(
                empty * (_BAR_WIDTH - length), "dim", sys.stderr
            )
            _write(sys.stderr, f"\r{self._stage:<8}{bar} {done / total:4.0%}")

    def foresee(self, warning: AtlasWarning) -> None:
        if warning.code not in self._allow and warning not in self._foreseen:
            self._erase()
            self._foreseen.append(warning)
            warnings([warning], in_full=True)

    def waiting(self, name: str) -> None:
        if not self._quiet:
            self._erase()
            tell(f"waiting for another build of {name}")

    def _erase(self) -> None:
        if self._is_drawn:
            _write(sys.stderr, f"\r{' ' * (_BAR_WIDTH + 13)}\r")
            self._is_drawn = False
