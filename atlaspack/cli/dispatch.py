"""Running a command line: the one place that turns errors into exit codes."""

import sys

from atlaspack import __version__, lazy
from atlaspack.cli import terminal
from atlaspack.cli.commands import MODULES, command_named
from atlaspack.cli.exit_codes import DONE, FAILED, INTERRUPTED
from atlaspack.cli.options import read_options
from atlaspack.errors import AtlasError
from atlaspack.util.text import did_you_mean


def dispatch(words: list[str]) -> int:
    """Run a command line and give its exit code."""
    terminal.prepare_streams()
    try:
        if not words:
            terminal.write(sys.stderr, f"{_program_help()}\n")
            return FAILED
        return _run(words[0], words[1:]) or DONE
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


def _run(name: str, words: list[str]) -> int | None:
    if name in ("-V", "--version"):
        text = f"atlaspack {__version__}"
    elif name in ("-h", "--help"):
        text = _program_help()
    elif name not in MODULES:
        raise AtlasError(f"there is no command {name}{did_you_mean(name, MODULES) or '; see --help'}")
    elif (options := read_options(command := command_named(name), words))["help"]:
        text = lazy.help.command_help(name, command)
    else:
        return command.run(options | {"words": words})
    terminal.print_line(text)
    return DONE


def _program_help() -> str:
    return lazy.help.program_help({name: command_named(name) for name in MODULES})
