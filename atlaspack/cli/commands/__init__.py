"""The table of commands. A module is imported when its command runs, so `build` does not load the others."""

from importlib import import_module

import click

from atlaspack import __version__
from atlaspack.cli.options import write_examples

_MODULES = {
    "build": "building",
    "check": "building",
    "diff": "diff",
    "list": "listing",
    "init": "init",
    "preview": "preview",
    "watch": "watch",
    "unpack": "unpack",
    "runtime": "shipped_files",
    "schema": "shipped_files",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            self.commands = dict.fromkeys(_MODULES, self)  # click suggests the nearest of these names
            return None
        command: click.Command = getattr(
            import_module(f"{__package__}.{_MODULES[cmd_name]}"), f"{cmd_name}_command"
        )
        return command

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        write_examples(self.epilog, formatter)


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    epilog="""
    atlaspack list dev/gfx             see how the names are read
    atlaspack build dev/gfx -o data    write data/atlas.png and data/atlas.json
    atlaspack check dev/gfx -o data    exit 1 if they no longer match the art
    """,
)
@click.version_option(__version__, "-V", "--version", prog_name="atlaspack", message="%(prog)s %(version)s")
def commands() -> None:
    """Pack folders of frames into sprite atlases that know their animations.

    Exit codes: 0 done, 1 stale, 2 bad usage, bad input or a failed write, 130 interrupted.
    """
