"""Running a command line: the one place that turns errors into exit codes."""

import click

from atlaspack.cli import terminal
from atlaspack.cli.commands import commands
from atlaspack.cli.exit_codes import DONE, FAILED, INTERRUPTED
from atlaspack.errors import AtlasError


def dispatch(arguments: list[str]) -> int:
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
        terminal.print_unexpected(error)
        return FAILED
