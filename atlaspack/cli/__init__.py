"""The command line: commands, options, all printing, and the one place that turns errors into exit codes."""

import gc
import os
import sys
from typing import NoReturn

import click

from atlaspack.cli import terminal
from atlaspack.cli.commands import commands
from atlaspack.cli.exit_codes import DONE, FAILED, INTERRUPTED
from atlaspack.errors import AtlasError


def main() -> NoReturn:
    # A build makes a great many small records and no cycles, so collecting garbage would only cost time.
    gc.disable()
    # numpy would start threads for linear algebra that is never used, and a process with threads cannot fork.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        code = run(sys.argv[1:])
    except KeyboardInterrupt:
        code = INTERRUPTED
    except OSError:  # nothing can be printed, as after `| head`; Python must not try again when it exits
        for descriptor in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
        code = FAILED
    gc.freeze()  # or Python would collect once more on its way out
    sys.exit(code)


def run(arguments: list[str]) -> int:
    """Run a command line and give its exit code.

    click's own main() is not used: it would exit 1 on Ctrl-C, and expand globs on Windows.
    """
    terminal.prepare_streams()
    try:
        with commands.make_context("atlaspack", list(arguments), obj=arguments) as context:
            return commands.invoke(context) or DONE
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.ClickException as error:
        error.show()
        return FAILED
    except KeyboardInterrupt:
        terminal.print_message("interrupted")
        return INTERRUPTED
    except BrokenPipeError:
        raise
    except (AtlasError, OSError) as error:
        terminal.print_errors(error)
        return FAILED
    except Exception as error:  # Python would exit with 1, which means "stale"
        terminal.print_crash(error)
        return FAILED
