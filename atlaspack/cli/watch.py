"""The `watch` command."""

import gc
import os
import threading
import time
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Any

import click

from atlaspack.building.project import Project, load_project
from atlaspack.building.run import run_project
from atlaspack.cli import report, terminal
from atlaspack.cli.options import command, quiet_flag, strict_flag, verbose_flag, with_settings
from atlaspack.cli.preview import open_in_browser
from atlaspack.cli.progress import ProgressDisplay
from atlaspack.cli.settings import given_settings, run_options_from
from atlaspack.config.toml_file import CONFIG_NAME
from atlaspack.errors import AtlasError, AtlasWarning
from atlaspack.tools.preview.making import make_previews
from atlaspack.tools.preview.payload import payload
from atlaspack.tools.serve import Save, Server, serving
from atlaspack.tools.watch import rounds

_Printed = dict[str, tuple[AtlasWarning, ...]]  # each atlas's warnings in the last round, if that succeeded


@with_settings()
@command(
    "watch",
    epilog="""
    atlaspack watch
    atlaspack watch dev/gfx -o data --serve --open
    atlaspack watch --serve --edit
    """,
)
@click.option("--serve", is_flag=True, help="Serve a preview that follows the builds, on 127.0.0.1.")
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="Serve on this port; 0 takes any free one."
)
@click.option("--open", "opens", is_flag=True, help="Serve, and show it in the browser.")
@click.option("--edit", is_flag=True, help="Serve, and let the page save its changes to atlaspack.toml.")
@strict_flag
@quiet_flag
@verbose_flag
def watch_command(**options: Any) -> None:
    """Build whenever the art or a config changes.

    A build that fails leaves the last good atlas in place. Ctrl-C ends it.
    """
    gc.enable()  # it is off for a single build, but this runs for days
    config = options["config"] or Path(CONFIG_NAME)
    load = partial(load_project, options["source"], given_settings(options), options["config"])
    if not os.path.exists(config) and (options["config"] or not options["source"]):
        load()  # there is nothing to watch, and this raises the error that says so
    serves = options["serve"] or options["opens"] or options["edit"] or options["port"] is not None
    save = _saver(load) if options["edit"] else None
    with serving(options["port"], save) if serves else nullcontext() as server:
        if server:
            terminal.print_line(f"The preview is at {terminal.styled(server.url, 'bold')}")
        printed: _Printed = {}
        for number, loaded in enumerate(rounds(load, config)):
            printed = _round(loaded, server, printed, options)
            if number == 0 and not options["quiet"]:
                terminal.print_message("watching for changes; Ctrl-C ends it")
            if number == 0 and server and options["opens"]:
                open_in_browser(server.url)


def _saver(load: Callable[[], Project]) -> Save:
    from atlaspack.tools.preview.saving import save_changes  # only saving needs tomlkit

    turn = threading.Lock()  # each request has a thread of its own

    def save(request: Any) -> object:
        with turn:
            saved = save_changes(load(), request)
        terminal.print_message(f"saved the page's changes to {', '.join(saved.files)}")
        return saved._asdict()

    return save


def _round(
    loaded: Project | AtlasError, server: Server | None, printed: _Printed, options: dict[str, Any]
) -> _Printed:
    try:
        if isinstance(loaded, AtlasError):
            raise loaded
        printed = _build(loaded, printed, options)
        if server:  # even if nothing was written: another build may have been quicker
            previews = make_previews(loaded, run_options_from(options)._replace(strict=False))
            server.show({preview.settings.name: payload(preview) for preview in previews})
        return printed
    except BrokenPipeError:
        raise
    except (AtlasError, OSError) as error:
        terminal.print_errors(error)
        if server:
            server.show_failure(terminal.problems_of(error))
    return {}


def _build(project: Project, printed: _Printed, options: dict[str, Any]) -> _Printed:
    """A change that makes no difference to an atlas prints nothing."""
    has_news, now_printed, since = False, {}, time.perf_counter()
    with ProgressDisplay(project, options["quiet"]) as display:
        run = run_options_from(options, display)._replace(writes=True, encodes=True)
        for outcome in run_project(project, run):
            display.pause()
            now_printed[outcome.name] = outcome.warnings
            if outcome.written or outcome.removed or printed.get(outcome.name) != outcome.warnings:
                has_news = True
                display.print_warnings(outcome.warnings, options["verbose"])
                if not options["quiet"]:
                    report.print_built(outcome, time.perf_counter() - since, run.force, options["verbose"])
            since = time.perf_counter()
    if has_news and options["verbose"]:
        report.print_times(display.seconds)
    return now_printed
