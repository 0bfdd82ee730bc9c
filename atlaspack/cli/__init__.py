"""The command line: commands, options, all printing, and the exit codes."""

import gc
import os
import sys
from typing import NoReturn

from atlaspack import lazy
from atlaspack.cli.exit_codes import FAILED, INTERRUPTED


def main() -> NoReturn:
    if sys.getfilesystemencoding() == "ascii" and "utf8" not in sys._xoptions:
        # In this locale Python can name no file with an accent, and only a new start changes that.
        os.environ["PYTHONUTF8"] = "1"  # for the workers
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    # A build makes a great many small records and no cycles, so collecting garbage would only cost time.
    gc.disable()
    bytes(8 << 20)  # once a large block has been freed, glibc reuses buffers instead of mapping each anew
    # numpy would start threads for linear algebra that is never used, and a process with threads cannot fork.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        code = run(sys.argv[1:])
    except KeyboardInterrupt:
        code = INTERRUPTED
    except OSError:  # nothing can be printed, as after `| head`
        code = FAILED
    os._exit(code)  # all is flushed and closed, and taking the heap apart would only cost time


def run(arguments: list[str]) -> int:
    """Run a command line and give its exit code."""
    return lazy.dispatch.dispatch(arguments)  # loaded only now, so that `main` covers the imports
