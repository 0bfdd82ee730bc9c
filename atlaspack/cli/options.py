"""Flags made from the settings, and help grouped by topic."""

import inspect
from collections.abc import Callable, Iterable
from pathlib import Path

import click

from atlaspack.config.settings import OPTIONS, TOPICS, default_text, flag_of
from atlaspack.config.values import SWITCH

RUNNING = "Running"
_COMMON = "Most used"
_COMMON_KEYS = (
    *("out", "formats", "name", "each", "exclude", "fps"),
    *("max_size", "power_of_two", "padding", "extrude", "rotate", "scales"),
)
PATH = click.Path(path_type=Path, readable=False)

strict_flag = click.option(
    "--strict", is_flag=True, help="Fail on warnings. An atlas that has any is not written."
)
json_flag = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
quiet_flag = click.option("-q", "--quiet", is_flag=True, help="Print only warnings and errors.")
verbose_flag = click.option(
    "-v", "--verbose", is_flag=True, help="Show each stage's time, and every item of a long list."
)


class _TopicCommand(click.Command):
    """Lists the most used options, then the others by topic, and its examples as they are written."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows: dict[str, list[tuple[str, str]]] = {topic: [] for topic in (_COMMON, *TOPICS, RUNNING)}
        shown = [p.key for p in self.params if isinstance(p, _SettingOption) and not p.hidden]
        common = _COMMON_KEYS if len(shown) == len(OPTIONS) else ()  # a short list needs no summary
        for key in dict.fromkeys((*common, *shown)):
            rows[_COMMON if key in common else OPTIONS[key].topic].append(_setting_row(key))
        for parameter in self.get_params(ctx):
            if type(parameter) is click.Option and (row := parameter.get_help_record(ctx)):
                rows[RUNNING].append(row)
        topics = {topic: found for topic, found in rows.items() if found}
        for topic, found in topics.items():
            with formatter.section(topic if len(topics) > 1 else "Options"):
                formatter.write_dl([(term.ljust(24), text) for term, text in found], col_max=24)
        if len(topics) > 1:
            formatter.write_paragraph()
            formatter.write_text(
                "Each setting is also a key of atlaspack.toml. Every switch has a --no- form."
            )

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        write_examples(self.epilog, formatter)


class _SettingOption(click.Option):
    """Gives text, or None where the flag is absent: `given_settings` parses the values."""

    def __init__(self, key: str, hidden: bool) -> None:
        self.key, option, flag = key, OPTIONS[key], flag_of(key)
        if option.kind is SWITCH:
            super().__init__([f"{flag}/--no-{flag[2:]}", key], default=None, hidden=hidden)
        else:
            super().__init__([*(option.flags or [flag]), key], multiple=option.kind.repeats, hidden=hidden)


def command(name: str, epilog: str) -> Callable[[Callable[..., object]], click.Command]:
    """`epilog` holds the examples, one on each line."""
    return click.command(name, cls=_TopicCommand, epilog=epilog)


def write_examples(examples: str | None, formatter: click.HelpFormatter) -> None:
    if examples:
        with formatter.section("Examples"):
            formatter.write("".join(f"  {line}\n" for line in inspect.cleandoc(examples).splitlines()))


def with_settings(shown: Iterable[str] = TOPICS) -> Callable[[click.Command], click.Command]:
    """SOURCE, every setting, --config and --jobs. Help lists only the topics that are `shown`."""

    def add(command: click.Command) -> click.Command:
        command.params[:0] = [
            click.Argument(["source"], required=False, type=PATH),
            *(_SettingOption(key, option.topic not in shown) for key, option in OPTIONS.items()),
            click.Option(["--config"], type=PATH, metavar="FILE", help="Read this, not ./atlaspack.toml."),
            click.Option(
                ["-j", "--jobs"], type=click.IntRange(min=1), metavar="N", help="Use N cores, not all."
            ),
        ]
        return command

    return add


def _setting_row(key: str) -> tuple[str, str]:
    option, default = OPTIONS[key], default_text(key)
    if option.kind is SWITCH:
        term = f"--[no-]{flag_of(key)[2:]}" if default == "on" else flag_of(key)
    else:
        term = f"{', '.join(option.flags or [flag_of(key)])} {option.kind.metavar}"
    remarks = []
    if option.kind.repeats:
        remarks.append("repeatable")
    if default not in ("", "off"):
        remarks.append(f"default: {default}")
    return term, f"{option.help} [{'; '.join(remarks)}]" if remarks else option.help
