"""Printing. Results go to stdout; progress, warnings and errors to stderr."""

import io
import json
import os
import re
import sys
from collections.abc import Iterable
from typing import TextIO

from atlaspack import lazy
from atlaspack.errors import AtlasError, AtlasWarning

_CODES = {"bold": "1", "dim": "2", "red": "1;31", "green": "32", "yellow": "33", "cyan": "36"}
# A file's name must not be able to move the cursor, change the colours, or reorder the text around it.
_INVISIBLE = "\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069"
_CONTROLS = re.compile(f"[\x00-\x1f{_INVISIBLE}]")
_WARNINGS_SHOWN = 5


def prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        if (stream := getattr(sys, name)) is None:  # closed by the caller
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    if sys.platform == "win32":
        console, mode = lazy.ctypes.windll.kernel32, lazy.ctypes.c_ulong()
        for standard_handle in (-11, -12):
            handle = console.GetStdHandle(standard_handle)
            if console.GetConsoleMode(handle, lazy.ctypes.byref(mode)):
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
    return _CONTROLS.sub(lambda control: _escape(ord(control[0])), text)


def _escape(code: int) -> str:
    return f"\\x{code:02x}" if code < 0x100 else f"\\u{code:04x}"


def styled(text: str, style: str, stream: TextIO | None = None) -> str:
    has_color = is_terminal(stream or sys.stdout) and not os.environ.get("NO_COLOR")
    return f"\x1b[{_CODES[style]}m{safe(text)}\x1b[0m" if has_color and text else safe(text)


def write(stream: TextIO, text: str) -> None:
    stream.write(text)
    stream.flush()


def print_line(line: str) -> None:
    """The line's names must have gone through `safe` or `styled`."""
    write(sys.stdout, f"{line}\n")


def print_json(value: object, indent: int | None = 2) -> None:
    text = json.dumps(value, indent=indent, ensure_ascii=False)
    text = re.sub(f"[{_INVISIBLE}]", lambda control: f"\\u{ord(control[0]):04x}", text)
    is_utf8 = (sys.stdout.encoding or "").lower() == "utf-8" and can_show(text, sys.stdout)
    print_line(text if is_utf8 else json.dumps(value, indent=indent))


def print_message(message: str, label: str = "", style: str = "dim") -> None:
    start = f"{styled(label, style, sys.stderr)} " if label else ""
    write(sys.stderr, f"{start}{safe(message)}\n")


def problems_of(error: AtlasError | OSError) -> tuple[str, ...]:
    if isinstance(error, AtlasError):
        return error.problems
    return (f"{error.filename or 'the system refused'}: {error.strerror or error}",)


def print_errors(error: AtlasError | OSError) -> None:
    for problem in problems_of(error):
        print_message(problem, "error:", "red")


def print_unexpected(error: Exception) -> None:
    if isinstance(error, UnicodeEncodeError) and sys.getfilesystemencoding() != "utf-8":
        way_out = "rename it, or set PYTHONUTF8=1"
        return print_errors(AtlasError(f"{error.object}: this locale cannot spell the name; {way_out}"))
    for line in "".join(lazy.traceback.format_exception(error)).splitlines():
        print_message(line)
    print_message("this is a bug in atlaspack; please report it with the text above", "error:", "red")


def print_warnings(found: Iterable[AtlasWarning], in_full: bool) -> None:
    """Only a few of each code unless `in_full`, since real art can have hundreds of one kind."""
    most = None if in_full else _WARNINGS_SHOWN
    by_code: dict[str, list[str]] = {}
    for warning in found:
        by_code.setdefault(warning.code, []).append(warning.message)
    for code, messages in by_code.items():
        for message in messages[:most]:
            print_message(f"{message} [{code}]", "warning:", "yellow")
        if most and len(messages) > most:
            more = f"and {len(messages) - most:,} more [{code}]; -v shows them, --allow {code} silences them"
            print_message(more, "warning:", "yellow")
