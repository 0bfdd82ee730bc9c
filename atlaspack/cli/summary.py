"""Reporting on all the atlases of a run: on each as it is done, or with --each in one table at the end."""

import time
from collections.abc import Iterable, Iterator

from atlaspack import lazy
from atlaspack.building.project.atlases import Project
from atlaspack.building.project.parallel import Attempt
from atlaspack.building.records import Outcome
from atlaspack.cli import report
from atlaspack.cli.progress import ProgressDisplay
from atlaspack.cli.report import Style
from atlaspack.errors import AtlasError


def reported(
    attempted: Iterable[Attempt[Outcome]], project: Project, display: ProgressDisplay, style: Style
) -> Iterator[Attempt[Outcome]]:
    """Passes the attempts on. Printing the errors is left to the caller."""
    since, rows = style.began, []
    has_table = any(atlas.each for atlas in (*project.atlases, *project.gone))
    for atlas, done in attempted:
        if has_table:
            rows.append((atlas.settings.name, done))
        elif not isinstance(done, AtlasError):
            display.print_warnings(done.warnings, style.is_verbose)
            if not style.is_silent:
                report.print_outcome(done, time.perf_counter() - since, style)
        yield atlas, done
        since = time.perf_counter()
    outcomes = [done for _, done in rows if not isinstance(done, AtlasError)]
    display.print_warnings([w for outcome in outcomes for w in outcome.warnings], style.is_verbose)
    if rows and not style.is_silent:
        lazy.table.print_table(rows, project, style)
