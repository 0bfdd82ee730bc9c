"""Commands and their flags, and how a command line is read.

getopt does the reading. click would add a fifth to every up-to-date run, and argparse refuses a value that
begins with a hyphen, as in `--companion -n`.
"""

from collections.abc import Callable, Collection
from functools import partial
from getopt import GetoptError, getopt
from pathlib import Path
from typing import Any, NamedTuple

from atlaspack.config.kinds import Kind, choice, whole
from atlaspack.config.settings import OPTIONS, flag_of
from atlaspack.config.values import SWITCH
from atlaspack.errors import AtlasError
from atlaspack.util.text import did_you_mean

Options = dict[str, Any]  # by key; None for a flag that takes a value and is absent


class Flag(NamedTuple):
    names: tuple[str, ...]
    key: str
    metavar: str = ""  # none for a switch
    help: str = ""
    parse: Callable[[str], object] = str  # raises ValueError with what it expects
    repeats: bool = False


class Command(NamedTuple):
    """Its help is the docstring of `run`, which returns the exit code or None."""

    run: Callable[[Options], int | None]
    argument: Flag
    flags: tuple[Flag, ...]
    examples: tuple[str, ...]
    topics: Collection[str] | None = None  # of the settings that its help lists. With None it takes none


def flag(spelling: str, help: str, parse: Callable[[str], object] = str) -> Flag:
    """As the help shows it: "--force", or "-o, --out DIR"."""
    words = spelling.replace(",", "").split()
    metavar = "" if words[-1].startswith("-") else words.pop()
    return Flag(tuple(words), words[-1].lstrip("-").replace("-", "_"), metavar, help, parse)


def whole_number(least: int, most: int) -> Callable[[str], object]:
    return partial(_of_kind, whole(least, most))


def one_of(key: str, words: Collection[str]) -> Flag:
    kind = choice(*words)
    return Flag((), key, kind.metavar, parse=partial(_of_kind, kind))


def _of_kind(kind: Kind, text: str) -> object:
    try:
        return kind.parse(kind.from_text(text))
    except ValueError:
        raise ValueError(kind.title) from None


SOURCE = Flag((), "source", "[SOURCE]", parse=Path)
STRICT = flag("--strict", "Fail on warnings. An atlas that has any is not written.")
JSON = flag("--json", "Print the result as JSON.")
QUIET = flag("-q, --quiet", "Print only warnings and errors.")
VERBOSE = flag("-v, --verbose", "Show each stage's time, and every item of a long list.")
HELP = flag("-h, --help", "Show this help.")
_CONFIG = flag("--config FILE", "Read this, not ./atlaspack.toml.", Path)
_JOBS = flag("-j, --jobs N", "Use N cores, not all.", whole_number(1, 1_000_000))


def own_flags(command: Command) -> list[Flag]:
    """Those that are not settings."""
    return [*(() if command.topics is None else (_CONFIG, _JOBS)), *command.flags, HELP]


def setting_flag(key: str) -> Flag:
    """It gives text: `given_settings` parses the values."""
    option, name = OPTIONS[key], flag_of(key)
    if option.kind is SWITCH:
        return Flag((name, f"--no-{name[2:]}"), key)
    return Flag(option.flags or (name,), key, option.kind.metavar, repeats=option.kind.repeats)


def read_options(command: Command, words: list[str]) -> Options:
    own = own_flags(command)
    flags = own + ([] if command.topics is None else list(map(setting_flag, OPTIONS)))
    by_name = {name: one for one in flags for name in one.names}
    options: Options = dict.fromkeys(one.key for one in (*flags, command.argument))
    options |= {one.key: False for one in own if not one.metavar}
    given, arguments = _split(words, by_name)
    for name, text in given:
        one = by_name[name]
        value = _parsed(one, name, text) if one.metavar else not name.startswith("--no-")
        options[one.key] = [*(options[one.key] or ()), value] if one.repeats else value
    argument, label = command.argument, command.argument.metavar.strip("[]")
    if len(arguments) > 1:
        raise AtlasError(f"{arguments[1]}: is one argument too many; put quotes around a path with spaces")
    if arguments:
        options[argument.key] = _parsed(argument, "the argument", arguments[0])
    elif label == argument.metavar and not options["help"]:
        raise AtlasError(f"an argument is missing, {label}; see --help")
    return options


def _split(words: list[str], flags: dict[str, Flag]) -> tuple[list[tuple[str, str]], list[str]]:
    """The flags with their values, and the arguments among them."""
    short = "".join(name[1] + ":" * bool(one.metavar) for name, one in flags.items() if name[1] != "-")
    long = [name[2:] + "=" * bool(one.metavar) for name, one in flags.items() if name[1] == "-"]
    given: list[tuple[str, str]] = []
    arguments, rest = list[str](), words
    try:
        while rest:
            found, rest = getopt(rest, short, long)
            given += found
            arguments, rest = arguments + rest[:1], rest[1:]
    except GetoptError as error:
        name = ("-" if len(error.opt) == 1 else "--") + error.opt
        if name not in flags:
            raise _unknown(name, flags) from None
        needs = f"needs a value, {flags[name].metavar}" if flags[name].metavar else "takes no value"
        raise AtlasError(f"{name} {needs}; see --help") from None
    # getopt takes the start of a name for the whole, but a new flag could then break a script.
    typed = [word.partition("=")[0] for word in words]
    for name, _ in given:
        if name.startswith("--") and name not in typed:
            raise _unknown(next(word for word in typed if word[2:] and name.startswith(word)), flags)
    return given, arguments


def _unknown(name: str, flags: Collection[str]) -> AtlasError:
    return AtlasError(f"there is no flag {name}{did_you_mean(name, flags) or '; see --help'}")


def _parsed(one: Flag, name: str, text: str) -> object:
    try:
        return one.parse(text)
    except ValueError as expected:
        raise AtlasError(f"{name} must be {expected}, not {text!r}") from None
