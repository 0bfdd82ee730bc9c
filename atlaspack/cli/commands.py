"""The commands. Each imports what it needs when it runs, since starting up is most of a small build."""

from pathlib import Path
from typing import Any

import click

from atlaspack import __version__
from atlaspack.building.warnings import Judge
from atlaspack.cli import DONE, FAILED, terminal, viewing
from atlaspack.cli.building import build_or_check
from atlaspack.cli.flags import given_settings, jobs_from
from atlaspack.cli.options import (
    PATH,
    TopicCommand,
    json_flag,
    quiet_flag,
    strict_flag,
    verbose_flag,
    with_settings,
    write_examples,
)
from atlaspack.config.settings import NAMES, OUTPUT, PLAYING
from atlaspack.config.toml_file import config_in
from atlaspack.errors import AtlasError, raise_all
from atlaspack.util.text import counted

_PACKAGE = Path(__file__).parent.parent
_RUNTIMES = {
    "c": ("atlaspack.h", "atlaspack.h"),
    "csharp": ("Atlaspack.cs", "Atlaspack.cs"),
    "python": ("__init__.py", "atlaspack_runtime.py"),
}


class _Commands(click.Group):
    command_class = TopicCommand

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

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


def run_with_click(arguments: list[str]) -> int:
    """Without click's own main(), which would exit 1 on Ctrl-C and expand globs on Windows."""
    try:
        with commands.make_context("atlaspack", list(arguments), obj=arguments) as context:
            return commands.invoke(context) or DONE
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.ClickException as error:
        error.show()
        return FAILED


@with_settings()
@commands.command(
    epilog="""
    atlaspack build dev/gfx
    atlaspack build dev/gfx -o data --image-dir gfx -f json -f xml
    atlaspack build art --max-size 2048 --power-of-two --extrude 1 -f pixi
    atlaspack build art --pattern '{set}_{animation}_{orientation}_{frame}'
    """
)
@click.option("--force", is_flag=True, help="Pack afresh, whatever the lock says.")
@strict_flag
@json_flag
@quiet_flag
@verbose_flag
def build(**options: Any) -> int:
    """Pack SOURCE, unless its atlas is up to date."""
    return build_or_check(click.get_current_context().obj, options, writes=True)


@with_settings()
@commands.command(
    epilog="""
    atlaspack check                    with the settings in atlaspack.toml
    atlaspack check dev/gfx -o data --strict
    """
)
@click.option("--full", is_flag=True, help="Compare pixels and text even if every hash matches.")
@click.option("--force", is_flag=True, help="Compare with a fresh layout, not the lock's.")
@strict_flag
@json_flag
@quiet_flag
@verbose_flag
def check(**options: Any) -> int:
    """Say whether the atlas matches SOURCE, and why not.

    Takes the settings that it was built with. Writes nothing, and exits 1 if the atlas is stale.
    """
    return build_or_check(click.get_current_context().obj, options, writes=False)


@with_settings([NAMES, PLAYING])
@commands.command(
    "list",
    epilog="""
    atlaspack list dev/gfx
    atlaspack list art --pattern '{set}/{animation}/*_{frame}' --json
    """,
)
@json_flag
@strict_flag
@verbose_flag
def list_names(**options: Any) -> None:
    """Show how every name is read, and how it plays."""
    from atlaspack.cli.tree import say_tree
    from atlaspack.tools.listing import list_atlas

    jobs, judge, readings = jobs_from(options), Judge(options["strict"]), []
    for job in jobs:
        listing = list_atlas(job, options["jobs"])
        raise_all(listing.problems if options["strict"] else ())
        warnings = judge.shown(job, listing.warnings)
        readings += listing.readings
        if not options["as_json"]:
            if len(jobs) > 1:
                terminal.say(terminal.styled(f"[atlas.{job.settings.name}]", "green"))
            say_tree(listing.plan)
        terminal.warnings(warnings, options["verbose"])
        for problem in listing.problems:
            terminal.tell(f"{problem} (a build would fail)", "warning:", "yellow")
    if options["as_json"]:
        terminal.say_json(readings)


@with_settings([OUTPUT])
@commands.command(epilog="atlaspack init dev/gfx -o data --image-dir gfx")
@click.option("--force", is_flag=True, help="Replace the file that is there.")
def init(**options: Any) -> None:
    """Write an atlaspack.toml that fits SOURCE.

    Settings given as flags go into it. --config names another file to write.
    """
    from atlaspack.tools.init import init as write_config

    path = options["config"] or config_in(Path())
    plan = write_config(options["source"], given_settings(options), path, force=options["force"])
    following = f"atlaspack build --config {path}" if options["config"] else "atlaspack build"
    terminal.say(terminal.safe(f"Wrote {path} for {counted(len(plan.frames), 'frame')}. Next: {following}"))


commands.add_command(viewing.preview)
commands.add_command(viewing.watch)


@commands.command(epilog="atlaspack unpack old/sheet.json -o dev/gfx")
@click.argument("file", type=PATH)
@click.option("-o", "--out", type=PATH, required=True, metavar="DIR", help="Where the frames go.")
@click.option("--image", type=PATH, metavar="PAGE", help="The page, for a file that names none (sdl).")
@click.option("--force", is_flag=True, help="Replace files that are there.")
@quiet_flag
def unpack(file: Path, out: Path, image: Path | None, force: bool, quiet: bool) -> None:
    """Turn an atlas back into frame files.

    Reads the native JSON and XML, sdl, and TexturePacker's hash and array JSON.
    """
    from atlaspack.tools.unpack import unpack as unpack_atlas

    written = unpack_atlas(file, out, force=force, image=image)
    if not quiet:
        terminal.say(terminal.safe(f"Wrote {counted(len(written), 'frame')} to {out}"))


@commands.command(epilog="atlaspack runtime c -o src")
@click.argument("language", type=click.Choice(list(_RUNTIMES), case_sensitive=False))
@click.option("-o", "--out", type=PATH, default=".", metavar="DIR", help="Where the file goes.")
@click.option("--force", is_flag=True, help="Replace another version of it, or one that was edited.")
def runtime(language: str, out: Path, force: bool) -> None:
    """Write the one source file that plays an atlas."""
    from atlaspack.store.changes import existing
    from atlaspack.store.commit import write_file
    from atlaspack.util.files import with_lf

    shipped, name = _RUNTIMES[language]
    data, old = with_lf((_PACKAGE / "runtime" / shipped).read_bytes()), existing(out / name)
    if old is not None and with_lf(old) != data and not force:
        raise AtlasError(f"{out / name}: is another version, or was edited; replace it with --force")
    write_file(out / name, data)
    terminal.say(terminal.safe(f"Wrote {out / name}; its manual is at the top."))


@commands.command(epilog="atlaspack schema config > atlaspack.schema.json")
@click.argument("kind", type=click.Choice(["config", "json", "xml"], case_sensitive=False))
def schema(kind: str) -> None:
    """Print the schema of the config or of a native format."""
    if kind == "config":
        from atlaspack.config.schema import config_schema

        terminal.say_json(config_schema())
    else:
        name = "atlas.xsd" if kind == "xml" else "atlas.schema.json"
        terminal.say((_PACKAGE / "schemas" / name).read_text(encoding="utf-8").rstrip())
