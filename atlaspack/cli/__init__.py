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
        sys.stdout.flush()
    except KeyboardInterrupt:
        code = INTERRUPTED
    except BrokenPipeError:  # the reader of the results has gone, as `head` does
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        code = FAILED
    gc.freeze()
    sys.exit(code)


def run(arguments: list[str]) -> int:
    """Run a command line and give its exit code."""
    import click

    from atlaspack.cli import terminal
    from atlaspack.cli.commands import commands
    from atlaspack.errors import AtlasError

    terminal.prepare_streams()
    try:
        # Without click's own main(): that would exit 1 on Ctrl-C and expand globs on Windows.
        with commands.make_context("atlaspack", list(arguments), obj=arguments) as context:
            return commands.invoke(context) or DONE
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.ClickException as error:
        error.show()
    except AtlasError as error:
        terminal.errors(error)
    except KeyboardInterrupt:
        terminal.tell("interrupted")
        return INTERRUPTED
    except BrokenPipeError:
        raise
    except OSError as error:
        terminal.errors(AtlasError(f"{error.filename or 'the system refused'}: {error.strerror or error}"))
    return FAILED
