"""The `watch` command."""

import gc
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Any

from atlaspack.building.project.atlases import Project, load_project
from atlaspack.building.project.parallel import Attempt, raise_failures
from atlaspack.building.records import Outcome, RunOptions
from atlaspack.building.run import attempt_project
from atlaspack.cli import report, terminal
from atlaspack.cli.commands.preview import open_in_browser
from atlaspack.cli.options import QUIET, SOURCE, STRICT, VERBOSE, Command, Options, flag, whole_number
from atlaspack.cli.progress import ProgressDisplay
from atlaspack.cli.settings import given_settings, run_options_from
from atlaspack.cli.summary import reported
from atlaspack.config.settings import TOPICS
from atlaspack.config.toml_file import config_in
from atlaspack.errors import AtlasError, AtlasWarning
from atlaspack.tools.preview.editor.saving import save_changes
from atlaspack.tools.watch.parent import until_stdin_closes
from atlaspack.tools.watch.previews import LivePreviews
from atlaspack.tools.watch.rounds import Round, rounds
from atlaspack.tools.watch.server import Save, Server, serving


def _watch(options: Options) -> None:
    """Build whenever the art or a config changes.

    A build that fails leaves the last good atlas in place. Ctrl-C ends it.
    """
    gc.enable()  # it is off for a single build, but this runs for days
    config = options["config"] or config_in(Path())
    load = partial(load_project, options["source"], given_settings(options), options["config"])
    if not os.path.exists(config) and (options["config"] or not options["source"]):
        load()  # there is nothing to watch, and this raises the error that says so
    serves = options["serve"] or options["open"] or options["edit"] or options["port"] is not None
    save = _saver(load, quiet=options["quiet"]) if options["edit"] else None
    with (
        until_stdin_closes() if options["until_eof"] else nullcontext(),
        serving(options["port"], save) if serves else nullcontext() as server,
    ):
        if server and options["json"]:
            terminal.print_message(f"the preview is at {server.url}")
        elif server:
            terminal.print_line(f"The preview is at {terminal.styled(server.url, 'bold')}")
        session = _Session(server, options)
        for number, this_round in enumerate(rounds(load, options["config"])):
            session.play(this_round)
            if number == 0 and not options["quiet"]:
                terminal.print_message("watching for changes; Ctrl-C ends it")
            if number == 0 and server and options["open"]:
                open_in_browser(server.url_for_browser())


def _saver(load: Callable[[], Project], *, quiet: bool) -> Save:
    turn = threading.Lock()  # each request has a thread of its own

    def save(request: Any) -> object:
        with turn:
            saved = save_changes(load(), request)
        if not quiet:
            terminal.print_message(f"saved the page's changes to {', '.join(saved.files)}")
        return saved._asdict()

    return save


def _as_json(attempted: list[Attempt[Outcome]], problems: tuple[str, ...], seconds: float) -> dict[str, Any]:
    result = {**report.as_json(attempted, seconds), "command": None}
    if problems and not result["errors"]:  # they are of no one atlas, such as a config that cannot be read
        result |= {"up_to_date": False, "errors": [{"atlas": None, "message": text} for text in problems]}
    return result


class _Session:
    """Builds in each round, and tells the terminal and the page what is new."""

    def __init__(self, server: Server | None, options: Options) -> None:
        self._server, self._options = server, options
        self._previews = LivePreviews()
        self._printed: dict[str, tuple[AtlasWarning, ...]] = {}  # by atlas, if its last build succeeded
        self._problems: tuple[str, ...] = ()  # of the last round

    def play(self, this_round: Round | AtlasError) -> None:
        began, attempted = time.perf_counter(), []
        problems: tuple[str, ...] = ()
        if isinstance(this_round, AtlasError):
            problems = self._previews.problems = this_round.problems
            self._printed = {}
        else:
            try:
                attempted = self._build(this_round)
                raise_failures(attempted)
            except AtlasError as error:
                problems = error.problems
        is_repeat = isinstance(this_round, Round) and this_round.is_recheck and problems == self._problems
        if not is_repeat:
            terminal.print_errors(AtlasError(*problems))
        if self._options["json"]:
            result = _as_json(attempted, problems, time.perf_counter() - began)
            if not is_repeat or result["written"] or result["removed"]:
                terminal.print_json(result, indent=None)
        self._problems = problems
        self._show(is_building=False)

    def _build(self, this_round: Round) -> list[Attempt[Outcome]]:
        """A change that makes no difference to an atlas prints nothing."""
        project, options, began = this_round.project, self._options, time.perf_counter()
        attempted: list[Attempt[Outcome]] = []
        printed, self._printed = self._printed, {}

        def with_news(run: RunOptions) -> Iterator[Attempt[Outcome]]:
            for atlas, done in attempt_project(project, run):
                attempted.append((atlas, done))
                is_news = isinstance(done, AtlasError) and not this_round.is_recheck
                if isinstance(done, Outcome):
                    this_round.wrote(done.written, done.removed)
                    self._printed[done.name] = done.warnings
                    is_news = bool(done.written or done.removed) or printed.get(done.name) != done.warnings
                if self._server:
                    self._previews.take(atlas, done)
                    self._show(is_building=True)
                    if isinstance(done, Outcome) and isinstance(done.preview, AtlasError):
                        attempted.append((atlas, done.preview))
                if is_news:
                    yield atlas, done

        with ProgressDisplay(project, options["quiet"]) as display:
            run = run_options_from(options, display)._replace(mode="build")
            if self._server:
                run = self._previews.begin_round(project, run)
                self._show(is_building=True)
            is_silent = options["quiet"] or options["json"]
            style = report.Style(run=run, is_silent=is_silent, is_verbose=options["verbose"], began=began)
            news = list(reported(with_news(run), project, display, style))
        if news and options["verbose"]:
            report.print_times(display.seconds)
        return attempted

    def _show(self, *, is_building: bool) -> None:
        if self._server:
            self._server.show(self._previews, is_building=is_building)


WATCH = Command(
    run=_watch,
    argument=SOURCE,
    flags=(
        flag("--serve", "Serve a preview that follows the builds, on 127.0.0.1."),
        flag("--port N", "Serve on this port; 0 takes any free one.", whole_number(0, 65535)),
        flag("--open", "Serve, and show it in the browser."),
        flag("--edit", "Serve, and let the page save its changes to atlaspack.toml."),
        flag("--until-eof", "End when stdin closes, so as not to outlive the caller."),
        STRICT,
        flag("--json", "Print each build's result as one line of JSON."),
        *(QUIET, VERBOSE),
    ),
    topics=TOPICS,
    examples=("", "dev/gfx -o data --serve --open", "--serve --edit"),
)
