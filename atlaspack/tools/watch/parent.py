"""Ending with the program that started `watch`. However that ends, the system closes its end of our stdin."""

import _thread
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

if sys.platform == "win32":
    import _winapi
    import msvcrt

_PEEK_SECONDS = 0.2


@contextmanager
def until_stdin_closes() -> Iterator[None]:
    """Leaves the block as Ctrl-C would, so that a build cleans up after itself, but with no error."""
    is_closed = threading.Event()

    def wait() -> None:
        with suppress(OSError):
            while _read_stdin():
                pass
        is_closed.set()
        _thread.interrupt_main()

    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job would ignore it
    try:
        threading.Thread(target=wait, daemon=True).start()
        yield
    except KeyboardInterrupt:
        if not is_closed.is_set():
            raise


def _read_stdin() -> bytes:
    if sys.platform == "win32":
        # A read that waits on a pipe blocks all other use of its handle, which loading a DLL can need.
        with suppress(OSError):  # it has closed, or is no pipe
            while not _winapi.PeekNamedPipe(msvcrt.get_osfhandle(0))[0]:
                time.sleep(_PEEK_SECONDS)
    return os.read(0, 4096)
