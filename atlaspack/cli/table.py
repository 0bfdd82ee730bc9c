"""The summary of --each: one table of all the atlases, and then what needs more words."""

import time
from collections import Counter
from collections.abc import Container, Sequence
from unicodedata import combining, east_asian_width

from atlaspack.building.project.atlases import Project
from atlaspack.building.records import Outcome
from atlaspack.cli import report
from atlaspack.cli.report import Style
from atlaspack.cli.terminal import print_line, safe, styled
from atlaspack.errors import AtlasError
from atlaspack.util.text import bytes_text, some

_COLORS = {
    "built": "green",
    "up to date": "dim",
    "stale": "red",
    "gone": "red",
    "removed": "yellow",
    "failed": "red",
}
_HEADINGS = ("Atlas", "State", "Frames", "Sequences", "Fill", "Size", "GPU", "Pages")
_NUMBERS = range(2, 7)  # the columns that are aligned on the right
_MOST_UP_TO_DATE = 25
_MOST_EXPLAINED = 10


def print_table(rows: list[tuple[str, Outcome | AtlasError]], project: Project, style: Style) -> None:
    outcomes = [done for _, done in rows if not isinstance(done, AtlasError)]
    unreported = len(project.atlases) - len(rows) + sum(outcome.is_gone for outcome in outcomes)
    _print_rows(rows, max(unreported, 0), style)
    for outcome in outcomes if style.is_verbose else ():
        if not outcome.is_gone:
            print_line(f"{styled(outcome.name, 'bold')} on the GPU:")
            report.print_sets(outcome, True)
    _print_details(outcomes, style)
    report.print_notes(note for source in project.each_sources for note in source.notes)


def _print_rows(rows: list[tuple[str, Outcome | AtlasError]], unreported: int, style: Style) -> None:
    """`watch` does not report the atlases that are as they were."""
    lines = [[name, report.state_of(done, style.run), *_figures(done)] for name, done in rows]
    states = Counter(line[1] for line in lines)
    is_folded = states["up to date"] > _MOST_UP_TO_DATE and not style.is_verbose
    if shown := [line for line in lines if not (is_folded and line[1] == "up to date")]:
        heading, *padded = aligned([_HEADINGS, *shown], _NUMBERS)
        print_line(styled("  ".join(heading).rstrip(), "bold"))
        for line, cells in zip(shown, padded, strict=True):
            cells[1] = styled(cells[1], _COLORS[line[1]])
            print_line("  ".join(cells).rstrip())
    states["up to date"] += unreported
    counts = ", ".join(f"{states[state]:,} {state}" for state in _COLORS if states[state])
    seconds = f" in {time.perf_counter() - style.began:.2f} s" if states["built"] else ""
    more = "; -v lists them all" if is_folded else ""
    print_line(f"{states.total():,} {'atlas' if states.total() == 1 else 'atlases'}: {counts}{seconds}{more}")


def _figures(done: Outcome | AtlasError) -> list[str]:
    if isinstance(done, AtlasError) or done.is_gone:
        return [""] * (len(_HEADINGS) - 2)
    is_known = done.up_to_date or done.written  # `check` does not encode a stale page
    return [
        f"{done.summary.frames:,}",
        f"{done.summary.sequences:,}",
        f"{done.summary.fill:.1%}",
        bytes_text(done.page_bytes) if is_known else "",
        bytes_text(done.most_memory),
        report.page_sizes(done),
    ]


def aligned(rows: Sequence[Sequence[str]], on_the_right: Container[int]) -> list[list[str]]:
    """The cells, safe to print and padded to the width of their columns."""
    texts = [list(map(safe, row)) for row in rows]
    widths = [max(map(_width, column)) for column in zip(*texts, strict=True)]

    def padded(column: int, cell: str) -> str:
        gap = " " * (widths[column] - _width(cell))
        return gap + cell if column in on_the_right else cell + gap

    return [[padded(*cell) for cell in enumerate(row)] for row in texts]


def _width(text: str) -> int:
    """In a terminal, where Chinese, Japanese and Korean characters take two columns."""
    return sum(0 if combining(letter) else 1 + (east_asian_width(letter) in "WF") for letter in text)


def _print_details(outcomes: list[Outcome], style: Style) -> None:
    if not style.run.writes:
        stale = [outcome for outcome in outcomes if not outcome.up_to_date]
        explained = stale if style.is_verbose else stale[:_MOST_EXPLAINED]
        for outcome in explained:
            report.print_stale(outcome, style.is_verbose)
        if len(explained) < len(stale):
            print_line(f"-v also says why the other {len(stale) - len(explained):,} are stale")
        return
    if style.is_verbose:
        report.print_textures([texture for outcome in outcomes for texture in outcome.textures], True)
    if removed := [str(path) for outcome in outcomes for path in outcome.removed]:
        print_line(styled(f"  removed {some(removed, len(removed) if style.is_verbose else 6)}", "dim"))
    noted: dict[str, list[str]] = {}  # the atlases that each note is about
    for outcome in outcomes:
        for note in outcome.notes if outcome.written or outcome.removed else ():
            noted.setdefault(note, []).append(outcome.name)
    report.print_notes(f"{some(names)}: {note}" for note, names in noted.items())
