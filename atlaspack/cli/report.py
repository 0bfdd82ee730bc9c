"""The summary of a build or check, for people and for scripts."""

import os
import shlex
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from atlaspack import lazy
from atlaspack.building.budget import memory_by_set
from atlaspack.building.project.parallel import Attempt
from atlaspack.building.records import Outcome, RunOptions, TextureReport
from atlaspack.cli.terminal import print_line, print_message, safe, styled
from atlaspack.errors import AtlasError
from atlaspack.store.changes import IGNORED, NOT_IN_INDEX
from atlaspack.util.text import bytes_text, counted, some

_MOST_CHANGES = 10  # of one kind
_MOST_TEXTURES = 12
_LONGEST_COMMAND = 400


class Style(NamedTuple):
    run: RunOptions
    is_silent: bool  # only warnings are printed
    is_verbose: bool
    began: float  # by time.perf_counter


def state_of(done: Outcome | AtlasError, run: RunOptions) -> str:
    if isinstance(done, AtlasError):
        return "failed"
    if done.is_gone:
        return "removed" if run.writes else "gone"
    if not run.writes:
        return "up to date" if done.up_to_date else "stale"
    only_lock_is_new = done.up_to_date and set(done.written).isdisjoint(done.outputs)
    return "up to date" if only_lock_is_new and not run.force else "built"


def print_outcome(outcome: Outcome, seconds: float, style: Style) -> None:
    state = state_of(outcome, style.run)
    if state == "up to date":
        _print_up_to_date(outcome, style.is_verbose)
    elif style.run.writes:
        _print_built(outcome, seconds, style.is_verbose)
    else:
        print_stale(outcome, style.is_verbose)


def _print_built(outcome: Outcome, seconds: float, in_full: bool) -> None:
    frames = f"{counted(outcome.summary.frames, 'frame')} in {counted(outcome.summary.sequences, 'sequence')}"
    print_line(f"{styled('Built', 'green')} {styled(outcome.name, 'bold')} in {seconds:.2f} s")
    print_line(f"  {frames}, {counted(outcome.summary.duplicates, 'duplicate')}")
    pages = f"{counted(len(outcome.pages), 'page')} ({page_sizes(outcome)})"
    print_line(f"  {pages}, {outcome.summary.fill:.1%} fill, {bytes_text(outcome.page_bytes)}")
    print_line(f"  {_memory_text(outcome)}")
    print_sets(outcome, in_full)
    if outcome.summary.pieces > 1:
        saving = f"pieces save {outcome.summary.saved:.1%} of the area of whole frames"
        print_line(f"  {saving}, at {outcome.summary.pieces:.1f} quads a frame")
    print_textures(outcome.textures, in_full)
    for verb, paths in (("wrote", outcome.written), ("removed", outcome.removed)):
        if paths:
            print_line(styled(f"  {verb} {some([str(path) for path in paths], 5)}", "dim"))
    print_notes(outcome.notes)


def page_sizes(outcome: Outcome) -> str:
    return some([f"{w}x{h}" if n == 1 else f"{n} of {w}x{h}" for (w, h), n in Counter(outcome.pages).items()])


def _memory_text(outcome: Outcome) -> str:
    figures = [
        bytes_text(memory) + f" at scale {scale}" * (len(outcome.memory) > 1)
        for scale, memory in outcome.memory.items()
    ]
    return f"{', '.join(figures)} on the GPU"


def print_sets(outcome: Outcome, is_verbose: bool) -> None:
    for name, share in memory_by_set(outcome.memory, outcome.summary).items() if is_verbose else ():
        print_line(f"  {bytes_text(share):>11} {share / outcome.most_memory:6.1%}  {safe(name)}")


def print_textures(textures: Sequence[TextureReport], in_full: bool) -> None:
    shown = textures if in_full else textures[:_MOST_TEXTURES]
    for texture in shown:
        loss = "exact" if texture.psnr is None else f"{texture.psnr:.1f} dB on the visible pixels"
        print_line(f"  {safe(texture.path.name)}: {bytes_text(texture.memory)} on the GPU, {loss}")
        for name, psnr in texture.worst if in_full else ():
            print_line(styled(f"    {psnr:.1f} dB  {name}", "dim"))
    if len(shown) < len(textures):
        print_line(f"  and {len(textures) - len(shown):,} more textures; -v lists them")


def print_notes(notes: Iterable[str]) -> None:
    for note in notes:
        print_line(f"  {styled('note:', 'cyan')} {safe(note)}")


def _print_up_to_date(outcome: Outcome, is_verbose: bool) -> None:
    counts = f"{counted(outcome.summary.frames, 'frame')}, {counted(len(outcome.pages), 'page')}"
    state = f"{styled(outcome.name, 'bold')} is {styled('up to date', 'green')}"
    more = " The lock was refreshed." if outcome.written else ""
    print_line(f"{state} ({counts}, {_memory_text(outcome)}).{more}")
    print_sets(outcome, is_verbose)
    print_notes(outcome.notes if outcome.written else ())


def print_stale(outcome: Outcome, every_change: bool) -> None:
    print_line(f"{styled(outcome.name, 'bold')} is {styled('stale', 'red')}:")
    for kind in dict.fromkeys(change.kind for change in outcome.changes):
        changes = [change for change in outcome.changes if change.kind == kind]
        texts = [
            f"{change.subject}: {change.detail}" if change.detail else change.subject for change in changes
        ]
        if len(texts) > _MOST_CHANGES and not every_change:
            texts[_MOST_CHANGES:] = [f"and {len(texts) - _MOST_CHANGES:,} more; -v lists them"]
        for text in texts:
            print_line(f"  {styled(kind.ljust(9), 'yellow')} {safe(text)}")


def print_times(seconds: dict[str, float]) -> None:
    for stage, taken in seconds.items():
        print_message(f"{taken * 1000:8.1f} ms", stage.ljust(8))


def fix_for(outcomes: list[Outcome], arguments: list[str]) -> str | None:
    """The command to run after this `check`, ready to paste. A build comes first, as it may add files."""
    changes = [change for outcome in outcomes for change in outcome.changes]
    if any(change.kind != "untracked" for change in changes):
        of_check = ("--json", "-q", "--quiet", "-v", "--verbose", "--tracked", "--no-tracked")
        rest = [word for word in arguments if word not in of_check]
        return _command_line(["atlaspack", "build", *rest])
    files = {change.subject: change.detail for change in changes if change.detail in (NOT_IN_INDEX, IGNORED)}
    force = ["--force"] if IGNORED in files.values() else []
    return _command_line(["git", "add", *force, "--", *files]) if files else None


def print_fix(command: str, in_full: bool) -> None:
    if command.startswith("git") and len(command) > _LONGEST_COMMAND and not in_full:
        print_line("To fix it, add the untracked files to git; -v gives the command")
    else:
        print_line(f"To fix it, run: {styled(command, 'bold')}")


def _command_line(words: list[str]) -> str:
    return lazy.subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def as_json(attempted: list[Attempt[Outcome]], seconds: float) -> dict[str, Any]:
    """The totals, and under "atlases" the same keys for each atlas that did not fail."""
    outcomes = [done for _, done in attempted if not isinstance(done, AtlasError)]
    errors = [
        {"atlas": atlas.settings.name, "message": problem}
        for atlas, done in attempted
        if isinstance(done, AtlasError)
        for problem in done.problems
    ]
    areas = [sum(w * h for w, h in outcome.pages) for outcome in outcomes]
    atlases = [_atlas_json(outcome) for outcome in outcomes]
    totals: dict[str, Any] = {"up_to_date": not errors and all(outcome.up_to_date for outcome in outcomes)}
    for key in ("frames", "sequences", "duplicates", "pages", "bytes", "memory"):
        totals[key] = sum(atlas[key] for atlas in atlases)
    filled = sum(outcome.summary.fill * area for outcome, area in zip(outcomes, areas, strict=True))
    totals["fill"] = round(filled / (sum(areas) or 1), 4)
    quads = sum(outcome.summary.pieces * outcome.summary.frames for outcome in outcomes)
    totals["pieces_per_frame"] = round(quads / totals["frames"], 4) if quads else 1
    if_whole = sum(area / (1 - outcome.summary.saved) for outcome, area in zip(outcomes, areas, strict=True))
    totals["saved_by_pieces"] = round(1 - sum(areas) / if_whole, 4) if if_whole else 0
    for key in ("changes", "warnings", "notes", "written", "removed"):
        totals[key] = [item for atlas in atlases for item in atlas[key]]
    return {**totals, "errors": errors, "seconds": round(seconds, 3), "atlases": atlases}


def _atlas_json(outcome: Outcome) -> dict[str, Any]:
    return {
        "name": outcome.name,
        "up_to_date": outcome.up_to_date,
        "frames": outcome.summary.frames,
        "sequences": outcome.summary.sequences,
        "duplicates": outcome.summary.duplicates,
        "pages": len(outcome.pages),
        "page_sizes": outcome.pages,
        "bytes": outcome.page_bytes,
        "memory": outcome.most_memory,
        "memory_by_scale": outcome.memory,
        "memory_by_set": memory_by_set(outcome.memory, outcome.summary),
        "fill": outcome.summary.fill,
        "pieces_per_frame": outcome.summary.pieces,
        "saved_by_pieces": outcome.summary.saved,
        "changes": [change._asdict() for change in outcome.changes],
        "warnings": [warning._asdict() for warning in outcome.warnings],
        "notes": outcome.notes,
        "textures": [
            {"file": texture.path.as_posix(), "memory": texture.memory, "psnr": texture.psnr}
            for texture in outcome.textures
        ],
        **{
            key: [path.as_posix() for path in getattr(outcome, key)]
            for key in ("outputs", "written", "removed")
        },
    }
