"""What `build` and `check` do with their options."""

import time
from typing import Any

from atlaspack.building.run import Mode, run_jobs
from atlaspack.cli import DONE, STALE, report, terminal
from atlaspack.cli.flags import jobs_from


def build_or_check(arguments: list[str], options: dict[str, Any], *, writes: bool) -> int:
    mode = Mode(writes, options["force"], options.get("full", False), options["strict"], options["jobs"])
    began = since = time.perf_counter()
    jobs, results = jobs_from(options), []
    is_verbose, is_silent = options["verbose"], options["quiet"] or options["as_json"]
    with terminal.Display(jobs, options["quiet"]) as display:
        for result in run_jobs(jobs, mode, display):
            results.append(result)
            display.tell_warnings(result.warnings, is_verbose)
            if is_silent:
                pass
            elif mode.writes:
                report.say_built(result, time.perf_counter() - since, mode.force)
            elif result.up_to_date:
                report.say_up_to_date(result)
            else:
                report.say_stale(result, is_verbose)
            since = time.perf_counter()
    if is_verbose:
        report.tell_times(display.seconds)
    is_stale = not mode.writes and not all(result.up_to_date for result in results)
    mending = report.mending_command(arguments) if is_stale else None
    if options["as_json"]:
        terminal.say_json({**report.as_json(results, time.perf_counter() - began), "command": mending})
    elif mending and not is_silent:
        terminal.say(f"To mend it, run: {terminal.styled(mending, 'bold')}")
    return STALE if is_stale else DONE
