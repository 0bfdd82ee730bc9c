"""The commands for artists: `preview` and `watch`. Like the others, they import when they run."""

import gc
import os
import time
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from atlaspack.building.run import Mode, run_jobs
from atlaspack.cli import report, terminal
from atlaspack.cli.flags import given_settings, jobs_from
from atlaspack.cli.options import (
    PATH,
    TopicCommand,
    json_flag,
    quiet_flag,
    strict_flag,
    verbose_flag,
    with_settings,
)
from atlaspack.config.load import Job, load_jobs
from atlaspack.config.toml_file import CONFIG_NAME
from atlaspack.errors import AtlasError, AtlasWarning
from atlaspack.util.text import counted

if TYPE_CHECKING:
    from atlaspack.tools.serve import Server

_Told = dict[str, tuple[AtlasWarning, ...]]  # the warnings of each atlas in the last round, if it succeeded


@with_settings()
@click.command(
    cls=TopicCommand,
    epilog="""
    atlaspack preview --open
    atlaspack preview dev/gfx --html review/knight.html
    """,
)
@click.option("--html", type=PATH, metavar="FILE", help="Write this file, not NAME.html in --out.")
@click.option("--open", "opens", is_flag=True, help="Show it in the browser.")
@click.option("--force", is_flag=True, help="Show a fresh layout, not the lock's.")
@strict_flag
@json_flag
@quiet_flag
@verbose_flag
def preview(**options: Any) -> None:
    """Write one HTML file that plays the atlas.

    It shows what `build` would make with these settings, and leaves the atlas's own files alone.
    """
    from atlaspack.tools.preview import write_previews
    from atlaspack.tools.preview.making import make_previews

    jobs = jobs_from(options)
    if options["html"] and len(jobs) > 1:
        names = ", ".join(job.settings.name for job in jobs)
        raise AtlasError(f"--html names one file, but there are {len(jobs)} atlases; --name one of {names}")
    with terminal.Display(jobs, options["quiet"]) as display:
        previews = make_previews(
            jobs, force=options["force"], strict=options["strict"], cores=options["jobs"], progress=display
        )
    warnings = list(dict.fromkeys(warning for made in previews for warning in made.warnings))
    display.tell_warnings(warnings, options["verbose"])
    paths = write_previews(previews, options["html"])
    if options["verbose"]:
        report.tell_times(display.seconds)
    if options["as_json"]:
        written = [path.as_posix() for path in paths]
        terminal.say_json({"written": written, "warnings": [warning._asdict() for warning in warnings]})
    for made, path in zip(previews, paths, strict=True):
        if not (options["quiet"] or options["as_json"]):
            terminal.say(terminal.safe(f"Wrote {path} ({counted(len(made.atlas.frames), 'frame')})"))
        if options["opens"]:
            _open(path.resolve().as_uri())


@with_settings()
@click.command(
    cls=TopicCommand,
    epilog="""
    atlaspack watch
    atlaspack watch dev/gfx -o data --serve --open
    """,
)
@click.option("--serve", is_flag=True, help="Serve a preview that follows the builds, on 127.0.0.1.")
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="Serve on this port; 0 takes any free one."
)
@click.option("--open", "opens", is_flag=True, help="Serve, and show it in the browser.")
@strict_flag
@quiet_flag
@verbose_flag
def watch(**options: Any) -> None:
    """Build whenever the art or a config changes.

    A build that fails leaves the last good atlas in place. Ctrl-C ends it.
    """
    from atlaspack.tools.serve import serving
    from atlaspack.tools.watch import rounds

    gc.enable()  # it is off for a single build, but this runs for days
    config = options["config"] or Path(CONFIG_NAME)
    load = partial(load_jobs, options["source"], given_settings(options), options["config"])
    if not os.path.exists(config) and (options["config"] or not options["source"]):
        load()  # there is nothing to watch, and this says so
    serves = options["serve"] or options["opens"] or options["port"] is not None
    with serving(options["port"]) if serves else nullcontext() as server:
        if server:
            terminal.say(f"The preview is at {terminal.styled(server.url, 'bold')}")
        told: _Told = {}
        for number, loaded in enumerate(rounds(load, config)):
            told = _round(loaded, server, told, options)
            if number == 0 and not options["quiet"]:
                terminal.tell("watching for changes; Ctrl-C ends it")
            if number == 0 and server and options["opens"]:
                _open(server.url)


def _round(
    loaded: list[Job] | AtlasError, server: "Server | None", told: _Told, options: dict[str, Any]
) -> _Told:
    try:
        if isinstance(loaded, AtlasError):
            raise loaded
        told = _build(loaded, told, options)
        if server:  # even if nothing was written: another build may have been quicker
            server.show(_payloads(loaded, options["jobs"]))
        return told
    except BrokenPipeError:
        raise
    except (AtlasError, OSError) as error:
        terminal.errors(error)
        if server:
            server.show_failure(terminal.problems_of(error))
    return {}


def _build(jobs: list[Job], told: _Told, options: dict[str, Any]) -> _Told:
    """A change that makes no difference to an atlas passes in silence."""
    mode = Mode(writes=True, strict=options["strict"], jobs=options["jobs"])
    has_news, now_told, since = False, {}, time.perf_counter()
    with terminal.Display(jobs, options["quiet"]) as display:
        for result in run_jobs(jobs, mode, display):
            display.rest()
            now_told[result.name] = result.warnings
            if result.written or result.removed or told.get(result.name) != result.warnings:
                has_news = True
                display.tell_warnings(result.warnings, options["verbose"])
                if not options["quiet"]:
                    report.say_built(result, time.perf_counter() - since)
            since = time.perf_counter()
    if has_news and options["verbose"]:
        report.tell_times(display.seconds)
    return now_told


def _payloads(jobs: list[Job], cores: int | None) -> dict[str, str]:
    from atlaspack.tools.preview.making import make_previews
    from atlaspack.tools.preview.payload import payload

    return {made.settings.name: payload(made) for made in make_previews(jobs, cores=cores)}


def _open(url: str) -> None:
    import webbrowser

    if not webbrowser.open(url):
        terminal.tell(f"no browser could be started; open {url}", "warning:", "yellow")
