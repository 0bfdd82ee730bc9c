"""The `preview` command."""

import webbrowser
from pathlib import Path

from atlaspack.cli import report, terminal
from atlaspack.cli.options import JSON, QUIET, SOURCE, STRICT, VERBOSE, Command, Options, flag
from atlaspack.cli.progress import ProgressDisplay
from atlaspack.cli.settings import project_from, run_options_from
from atlaspack.config.settings import TOPICS
from atlaspack.errors import AtlasError, raise_all
from atlaspack.tools.preview.making import make_previews
from atlaspack.tools.preview.writing import write_previews
from atlaspack.util.text import counted, some

_MOST_TABS = 10  # --each may find hundreds of atlases


def _preview(options: Options) -> None:
    """Write one HTML file that plays the atlas.

    It shows what `build` would make with these settings, and leaves the atlas's own files alone.
    """
    project = project_from(options)
    if options["html"] and len(project.atlases) > 1:
        names = [atlas.settings.name for atlas in project.atlases]
        raise AtlasError(
            f"--html names one file, but there are {len(names)} atlases; --name one of {some(names, 20)}"
        )
    with ProgressDisplay(project, options["quiet"]) as display:
        previews, problems = make_previews(project, run_options_from(options, display))
    warnings = list(dict.fromkeys(warning for made in previews for warning in made.warnings))
    display.print_warnings(warnings, options["verbose"])
    paths, notes = write_previews(previews, options["html"], project)
    if options["verbose"]:
        report.print_times(display.seconds)
    if options["json"] and not problems:
        written = [path.as_posix() for path in paths]
        terminal.print_json(
            {"written": written, "notes": notes, "warnings": [warning._asdict() for warning in warnings]}
        )
    if not (options["quiet"] or options["json"]):
        for made, path in zip(previews, paths, strict=True):
            terminal.print_line(terminal.safe(f"Wrote {path} ({counted(len(made.atlas.frames), 'frame')})"))
        report.print_notes(notes)
    if options["open"]:
        opened = paths[:1] if project.each_sources and len(paths) > _MOST_TABS else paths
        for path in opened:
            open_in_browser(path.resolve().as_uri())
        if len(opened) < len(paths):
            terminal.print_message(f"only {opened[0]} is opened; --name picks another atlas", "note:", "cyan")
    raise_all(problems)


def open_in_browser(url: str) -> None:
    if not webbrowser.open(url):
        terminal.print_message(f"no browser could be started; open {url}", "warning:", "yellow")


PREVIEW = Command(
    run=_preview,
    argument=SOURCE,
    flags=(
        flag("--html FILE", "Write this file, not NAME.html in --out.", Path),
        flag("--open", "Show it in the browser."),
        flag("--force", "Show a fresh layout, not the lock's."),
        *(STRICT, JSON, QUIET, VERBOSE),
    ),
    topics=TOPICS,
    examples=("--open", "dev/gfx --html review/knight.html"),
)
