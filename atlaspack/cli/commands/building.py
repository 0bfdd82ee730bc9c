"""The `build` and `check` commands."""

import time

from atlaspack.building.project.parallel import raise_failures
from atlaspack.building.run import attempt_project
from atlaspack.cli import report, terminal
from atlaspack.cli.exit_codes import DONE, STALE
from atlaspack.cli.options import JSON, QUIET, SOURCE, STRICT, VERBOSE, Command, Options, flag
from atlaspack.cli.progress import ProgressDisplay
from atlaspack.cli.settings import project_from, run_options_from
from atlaspack.cli.summary import reported
from atlaspack.config.settings import TOPICS
from atlaspack.errors import AtlasError


def _build(options: Options) -> int:
    """Pack SOURCE, unless its atlas is up to date."""
    return _build_or_check(options, writes=True)


def _check(options: Options) -> int:
    """Say whether the atlas matches SOURCE, and why not.

    Takes the settings that it was built with. Writes nothing, and exits 1 if the atlas is stale.
    """
    return _build_or_check(options, writes=False)


def _build_or_check(options: Options, *, writes: bool) -> int:
    began, project = time.perf_counter(), project_from(options)
    is_verbose, is_silent = options["verbose"], options["quiet"] or options["json"]
    with ProgressDisplay(project, options["quiet"]) as display:
        run = run_options_from(options, display)._replace(mode="build" if writes else "check")
        style = report.Style(run=run, is_silent=is_silent, is_verbose=is_verbose, began=began)
        attempted = list(reported(attempt_project(project, run), project, display, style))
    if is_verbose:
        report.print_times(display.seconds)
    outcomes = [done for _, done in attempted if not isinstance(done, AtlasError)]
    is_stale = not writes and not all(outcome.up_to_date for outcome in outcomes)
    fix = report.fix_for(outcomes, options["words"]) if is_stale else None
    if options["json"]:
        terminal.print_json({**report.as_json(attempted, time.perf_counter() - began), "command": fix})
    raise_failures(attempted)
    if fix and not is_silent:
        report.print_fix(fix, is_verbose)
    return STALE if is_stale else DONE


_FULL = flag("--full", "Decode and compare all, whatever the hashes say.")
_TRACKED = flag("--tracked", "Also fail if an input or output is not in git's index.")
BUILD = Command(
    run=_build,
    argument=SOURCE,
    flags=(_FULL, flag("--force", "Pack afresh, whatever the lock says."), STRICT, JSON, QUIET, VERBOSE),
    topics=TOPICS,
    examples=(
        "dev/gfx",
        "dev/gfx -o data --image-dir gfx -f json -f xml",
        "art --max-size 2048 --power-of-two --extrude 1 -f pixi",
        "art --each -o data",
        "art --pattern '{set}_{animation}_{orientation}_{frame}'",
    ),
)
CHECK = Command(
    run=_check,
    argument=SOURCE,
    flags=(
        _FULL,
        flag("--force", "Compare with a fresh layout, not the lock's."),
        _TRACKED._replace(names=("--tracked", "--no-tracked")),
        *(STRICT, JSON, QUIET, VERBOSE),
    ),
    topics=TOPICS,
    examples=("                   with the settings in atlaspack.toml", "dev/gfx -o data --strict"),
)
