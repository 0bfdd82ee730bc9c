"""What --help prints. A command lists the most used settings first, and then the others by topic."""

import shutil
import textwrap
from collections.abc import Iterable, Mapping

from atlaspack.cli.options import Command, own_flags, setting_flag
from atlaspack.config.settings import OPTIONS, TOPICS, default_text, flag_of
from atlaspack.config.values import SWITCH

_MOST_USED = (
    *("out", "formats", "name", "each", "exclude", "fps"),
    *("max_size", "power_of_two", "padding", "extrude", "rotate", "scales"),
)
_WIDEST_TERM, _WIDEST_LINE = 24, 110
Row = tuple[str, str]


def program_help(commands: Mapping[str, Command]) -> str:
    examples = (
        "list dev/gfx             see how the names are read",
        "build dev/gfx -o data    write data/atlas.png and data/atlas.json",
        "check dev/gfx -o data    exit 1 if they no longer match the art",
    )
    parts = [
        "Usage: atlaspack COMMAND [OPTIONS]",
        _wrapped("Pack folders of frames into sprite atlases that know their animations."),
        _wrapped("Exit codes: 0 done, 1 stale, 2 bad usage, bad input or a failed write, 130 interrupted."),
        _table("Commands", [(name, _paragraphs(command)[0]) for name, command in commands.items()]),
        _table("Options", [("-V, --version", "Show the version."), ("-h, --help", "Show this help.")]),
    ]
    return "\n\n".join([*parts, _examples(examples)])


def command_help(name: str, command: Command) -> str:
    shown = [key for key, option in OPTIONS.items() if option.topic in (command.topics or ())]
    common = _MOST_USED if len(shown) == len(OPTIONS) else ()  # a short list needs no summary
    topics: dict[str, list[Row]] = {topic: [] for topic in ("Most used", *TOPICS)}
    for key in dict.fromkeys((*common, *shown)):
        topics["Most used" if key in common else OPTIONS[key].topic].append(_setting_row(key))
    topics["Running" if shown else "Options"] = [
        (f"{', '.join(flag.names)} {flag.metavar}".strip(), flag.help) for flag in own_flags(command)
    ]
    parts = [
        f"Usage: atlaspack {name} [OPTIONS] {command.argument.metavar}",
        *map(_wrapped, _paragraphs(command)),
        *(_table(topic, rows, _WIDEST_TERM) for topic, rows in topics.items() if rows),
        *["Each setting is also a key of atlaspack.toml. Every switch has a --no- form."] * bool(shown),
    ]
    return "\n\n".join([*parts, _examples(f"{name} {example}".rstrip() for example in command.examples)])


def _setting_row(key: str) -> Row:
    option, flag, default = OPTIONS[key], setting_flag(key), default_text(key)
    if option.kind is SWITCH:
        term = f"--[no-]{flag_of(key)[2:]}" if default == "on" else flag_of(key)
    else:
        term = f"{', '.join(flag.names)} {flag.metavar}"
    remarks = ["repeatable"] * flag.repeats + [f"default: {default}"] * (default not in ("", "off"))
    return term, f"{option.help} [{'; '.join(remarks)}]" if remarks else option.help


def _paragraphs(command: Command) -> list[str]:
    return (command.run.__doc__ or "").split("\n\n")


def _table(title: str, rows: list[Row], width: int = 0) -> str:
    lines, width = [f"{title}:"], width or max(len(term) for term, _ in rows)
    for term, text in rows:
        if len(term) > width:
            lines.append(f"  {term}")
        lines.append(_wrapped(text, f"  {term if len(term) <= width else '':{width}}  "))
    return "\n".join(lines)


def _wrapped(text: str, start: str = "  ") -> str:
    width = max(60, min(shutil.get_terminal_size().columns, _WIDEST_LINE) - 2)
    wrapper = textwrap.TextWrapper(width, start, " " * len(start), break_on_hyphens=False)
    return wrapper.fill(" ".join(text.split()))


def _examples(lines: Iterable[str]) -> str:
    return "\n  atlaspack ".join(["Examples:", *lines])
