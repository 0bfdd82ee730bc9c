"""The `build` and `check` commands."""

import time
from typing import Any

import click

from atlaspack.building.project.parallel import raise_failures
from atlaspack.building.run import attempt_project
from atlaspack.cli import report, terminal
from atlaspack.cli.exit_codes import DONE, STALE
from atlaspack.cli.options import command, json_flag, quiet_flag, strict_flag, verbose_flag, with_settings
from atlaspack.cli.progress import ProgressDisplay
from atlaspack.cli.settings import project_from, run_options_from
from atlaspack.cli.summary import reported
from atlaspack.errors import AtlasError

_full_flag = click.option("--full", is_flag=True, help="Decode and compare all, whatever the hashes say.")


@with_settings()
@command(
    "build",
    epilog="""
    atlaspack build dev/gfx
    atlaspack build dev/gfx -o data --image-dir gfx -f json -f xml
    atlaspack build art --max-size 2048 --power-of-two --extrude 1 -f pixi
    atlaspack build art --each -o data
    atlaspack build art --pattern '{set}_{animation}_{orientation}_{frame}'
    """,
)
@_full_flag
@click.option("--force", is_flag=True, help="Pack afresh, whatever the lock says.")
@strict_flag
@json_flag
@quiet_flag
@verbose_flag
def build_command(**options: Any) -> int:
    """Pack SOURCE, unless its atlas is up to date."""
    return _build_or_check(options, writes=True)


@with_settings()
@command(
    "check",
    epilog="""
    atlaspack check                    with the settings in atlaspack.toml
    atlaspack check dev/gfx -o data --strict
    """,
)
@_full_flag
@click.option("--force", is_flag=True, help="Compare with a fresh layout, not the lock's.")
@click.option("--tracked/--no-tracked", help="Also fail if an input or output is not in git's index.")
@strict_flag
@json_flag
@quiet_flag
@verbose_flag
def check_command(**options: Any) -> int:
    """Say whether the atlas matches SOURCE, and why not.

    Takes the settings that it was built with. Writes nothing, and exits 1 if the atlas is stale.
    """
    return _build_or_check(options, writes=False)


def _build_or_check(options: dict[str, Any], *, writes: bool) -> int:
    began, project = time.perf_counter(), project_from(options)
    is_verbose, is_silent = options["verbose"], options["quiet"] or options["as_json"]
    with ProgressDisplay(project, options["quiet"]) as display:
        run = run_options_from(options, display)._replace(mode="build" if writes else "check")
        style = report.Style(run=run, is_silent=is_silent, is_verbose=is_verbose, began=began)
        attempted = list(reported(attempt_project(project, run), project, display, style))
    if is_verbose:
        report.print_times(display.seconds)
    outcomes = [done for _, done in attempted if not isinstance(done, AtlasError)]
    is_stale = not writes and not all(outcome.up_to_date for outcome in outcomes)
    fix = report.fix_for(outcomes, click.get_current_context().obj) if is_stale else None
    if options["as_json"]:
        terminal.print_json({**report.as_json(attempted, time.perf_counter() - began), "command": fix})
    raise_failures(attempted)
    if fix and not is_silent:
        report.print_fix(fix, is_verbose)
    return STALE if is_stale else DONE
