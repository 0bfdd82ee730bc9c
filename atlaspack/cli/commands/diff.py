"""The `diff` command."""

import re
from pathlib import Path

from atlaspack.cli import report, table
from atlaspack.cli.options import JSON, SOURCE, Command, Options, flag
from atlaspack.cli.settings import project_from, run_options_from
from atlaspack.cli.terminal import print_json, print_line, print_message, safe, styled
from atlaspack.errors import AtlasError
from atlaspack.tools.diff import AtlasDiff, diff_project
from atlaspack.tools.diff.html import write_html
from atlaspack.tools.diff.report import HEADINGS, as_json, cost_rows, described, headline

_MOST_ANIMATIONS, _MOST_SETS = 50, 10
_COLORS = {"added": "green", "removed": "red"}


def _diff(options: Options) -> None:
    """List what has changed in the built atlas since a git revision.

    Takes the settings that it was built with. Exits 0 whether or not anything has changed.
    """
    if options["json"] and options["markdown"]:
        raise AtlasError("--json and --markdown would both print the result; choose one")
    since = "HEAD" if options["since"] is None else options["since"]
    diffs = diff_project(project_from(options), since, run_options_from(options), options["name"])
    if options["html"]:
        write_html(diffs, since, options["html"])
        print_message(f"Wrote {options['html']}")
    if options["json"]:
        return print_json(as_json(diffs, since))
    most = (None, None) if options["verbose"] else (_MOST_ANIMATIONS, _MOST_SETS)
    for diff in diffs:
        if diff.has_changed or diff.notes:
            (_print_markdown if options["markdown"] else _print_diff)(diff, *most)
    if not any(diff.has_changed for diff in diffs):
        print_line(f"No atlas has changed since {_code(since) if options['markdown'] else safe(since)}.")


def _print_diff(diff: AtlasDiff, most_animations: int | None, most_sets: int | None) -> None:
    print_line(f"{styled(diff.name, 'bold')}: {headline(diff)}")
    shown = diff.animations[:most_animations]
    for one, name in zip(shown, table.aligned([[one.name] for one in shown], ()), strict=True):
        print_line(f"  {name[0]}  {styled(described(one), _COLORS.get(one.changes[0], 'yellow'))}")
    if more := len(diff.animations) - len(shown):
        print_line(f"  and {more:,} more; -v lists them")
    for setting in diff.settings:
        print_line(f"  {styled('setting', 'yellow')} {safe(setting)}")
    report.print_notes(diff.notes)
    if diff.costs.sets:
        cells = table.aligned([HEADINGS, *cost_rows(diff.costs, most_sets)], on_the_right=(1, 2, 3))
        heading, *rows = map("  ".join, cells)
        print_line("\n  ".join(["", styled(heading, "bold"), *rows]) + "\n")


def _print_markdown(diff: AtlasDiff, most_animations: int | None, most_sets: int | None) -> None:
    lines = [f"### {_code(diff.name)}: {headline(diff)}", ""]
    if shown := diff.animations[:most_animations]:
        lines += ["| Animation | Change |", "|---|---|"]
        lines += [f"| {_cell(one.name)} | {described(one)} |" for one in shown]
        lines.append(f"| and {more:,} more | |\n" if (more := len(diff.animations) - len(shown)) else "")
    lines += [f"- {_code(remark)}\n" for remark in (*diff.settings, *diff.notes)]
    if diff.costs.sets:
        lines += [f"| {' | '.join(HEADINGS)} |", "|---|--:|--:|--:|"]
        lines += [f"| {' | '.join(row)} |" for row in cost_rows(diff.costs, most_sets, _cell)] + [""]
    print_line("\n".join(lines))


def _code(text: str) -> str:
    """In a code span, nothing is markup, a link or a mention."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    gap = " " * (len(fence) > 1 or text != text.strip())
    return f"{fence}{gap}{safe(text)}{gap}{fence}"


def _cell(text: str) -> str:
    return _code(text).replace("|", "\\|")


DIFF = Command(
    run=_diff,
    argument=SOURCE,
    flags=(
        flag("--since REV", "Compare with this git revision, not HEAD."),
        flag("--markdown", "Print the result as Markdown, for a pull request."),
        flag("--html FILE", "Also write a page that plays before and after.", Path),
        JSON,
        flag("-v, --verbose", "List every animation and set."),
    ),
    topics=(),
    examples=(
        "                    what the last build has changed since the last commit",
        "--since main --html changes.html",
        "dev/gfx -o data --since HEAD^ --markdown",
    ),
)
