"""The command line: commands, options, all printing, and the one place that decides exit codes."""

import gc
import os
import sys
from typing import NoReturn

DONE, STALE, FAILED, INTERRUPTED = 0, 1, 2, 130


def main() -> NoReturn:
    # A build makes a great many small records and no cycles, so collecting would only cost time.
    gc.disable()
    try:
        code = run(sys.argv[1:])
    except KeyboardInterrupt:
        code = INTERRUPTED
    except OSError:  # nothing can be printed: the reader has gone, as `head` does
        code = FAILED
    # All is flushed and closed, and every worker gone: taking the heap apart would only cost time.
    os._exit(code)


def run(arguments: list[str]) -> int:
    """Run a command line and give its exit code."""
    from atlaspack.cli import terminal
    from atlaspack.cli.flags import plain_options
    from atlaspack.errors import AtlasError

    terminal.prepare_streams()
    try:
        if options := plain_options(arguments):
            from atlaspack.cli.building import build_or_check

            return build_or_check(arguments, options, writes=arguments[0] == "build")
        from atlaspack.cli.commands import run_with_click

        return run_with_click(arguments)
    except KeyboardInterrupt:
        terminal.tell("interrupted")
        return INTERRUPTED
    except BrokenPipeError:
        raise
    except (AtlasError, OSError) as error:
        terminal.errors(error)
        return FAILED
