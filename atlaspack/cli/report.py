"""The summary of a build or check, for people and for scripts."""

import os
import shlex
from collections import Counter
from typing import Any

from atlaspack.cli.terminal import safe, say, styled, tell
from atlaspack.results import AtlasResult
from atlaspack.util.text import counted, some

_MOST_CHANGES = 10  # of one kind


def say_built(result: AtlasResult, seconds: float, forced: bool = False) -> None:
    if result.up_to_date and not forced and not set(result.written) & set(result.outputs):
        say_up_to_date(result, " The lock was refreshed." * bool(result.written))
        return
    sizes = [f"{w}x{h}" if n == 1 else f"{n} of {w}x{h}" for (w, h), n in Counter(result.pages).items()]
    frames = f"{counted(result.frames, 'frame')} in {counted(result.sequences, 'sequence')}"
    say(f"{styled('Built', 'green')} {styled(result.name, 'bold')} in {seconds:.2f} s")
    say(f"  {frames}, {counted(result.duplicates, 'duplicate')}")
    pages = f"{counted(len(result.pages), 'page')} ({some(sizes)})"
    say(f"  {pages}, {result.fill:.1%} fill, {_bytes(result.page_bytes)}")
    for verb, paths in (("wrote", result.written), ("removed", result.removed)):
        if paths:
            say(styled(f"  {verb} {some([str(path) for path in paths], 5)}", "dim"))
    for note in result.notes:
        say(f"  {styled('note:', 'cyan')} {safe(note)}")


def say_up_to_date(result: AtlasResult, more: str = "") -> None:
    counts = f"{counted(result.frames, 'frame')}, {counted(len(result.pages), 'page')}"
    say(f"{styled(result.name, 'bold')} is {styled('up to date', 'green')} ({counts}).{more}")


def say_stale(result: AtlasResult, every_change: bool) -> None:
    say(f"{styled(result.name, 'bold')} is {styled('stale', 'red')}:")
    for kind in dict.fromkeys(change.kind for change in result.changes):
        changes = [change for change in result.changes if change.kind == kind]
        shown = changes if every_change else changes[:_MOST_CHANGES]
        for _, subject, detail in shown:
            say(f"  {styled(kind.ljust(9), 'yellow')} {safe(subject)}{detail and ': '}{safe(detail)}")
        if len(shown) < len(changes):
            say(f"  {styled(kind.ljust(9), 'yellow')} and {len(changes) - len(shown):,} more; -v lists them")


def tell_times(seconds: dict[str, float]) -> None:
    for stage, taken in seconds.items():
        tell(f"{taken * 1000:8.1f} ms", stage.ljust(8))


def mending_command(arguments: list[str]) -> str:
    """The `build` that goes with this `check`, ready to paste."""
    reporting = ("--json", "--full", "-q", "--quiet", "-v", "--verbose")
    rest = [word for word in arguments[arguments.index("check") + 1 :] if word not in reporting]
    if os.name == "nt":
        from subprocess import list2cmdline

        return list2cmdline(["atlaspack", "build", *rest])
    return shlex.join(["atlaspack", "build", *rest])


def as_json(results: list[AtlasResult], seconds: float) -> dict[str, Any]:
    """The totals, and under "atlases" the same keys for each atlas."""
    areas = [sum(w * h for w, h in result.pages) for result in results]
    atlases = [_atlas_json(result) for result in results]
    totals: dict[str, Any] = {"up_to_date": all(result.up_to_date for result in results)}
    for key in ("frames", "sequences", "duplicates", "pages", "bytes"):
        totals[key] = sum(atlas[key] for atlas in atlases)
    totals["fill"] = round(sum(r.fill * area for r, area in zip(results, areas, strict=True)) / sum(areas), 4)
    for key in ("changes", "warnings", "notes", "written", "removed"):
        totals[key] = [item for atlas in atlases for item in atlas[key]]
    return {**totals, "seconds": round(seconds, 3), "atlases": atlases}


def _atlas_json(result: AtlasResult) -> dict[str, Any]:
    return {
        "name": result.name,
        "up_to_date": result.up_to_date,
        "frames": result.frames,
        "sequences": result.sequences,
        "duplicates": result.duplicates,
        "pages": len(result.pages),
        "page_sizes": result.pages,
        "bytes": result.page_bytes,
        "fill": result.fill,
        "changes": [change._asdict() for change in result.changes],
        "warnings": [warning._asdict() for warning in result.warnings],
        "notes": result.notes,
        **{
            key: [path.as_posix() for path in getattr(result, key)]
            for key in ("outputs", "written", "removed")
        },
    }


def _bytes(count: int) -> str:
    if count < 1000:
        return counted(count, "byte")
    return f"{count / 1e3:.1f} kB" if count < 999_950 else f"{count / 1e6:.2f} MB"
