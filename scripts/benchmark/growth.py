"""How the CPU time of a whole run grows when a project is ten times as large."""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import NamedTuple

from contenders import HERE


class Case(NamedTuple):
    name: str
    small: int  # how many there are in the small project; the large one has ten times as many
    config: Callable[[list[str]], str]  # atlaspack.toml, given that many names of frames below art/
    frames_each: int = 10  # the art grows too
    art: str = "varied"  # or "alike"
    before: tuple[str, ...] = ()  # a command to run first, which is not measured
    command: tuple[str, ...] = ("build",)


_ONE_ATLAS = 'source = "art"\nout = "out"\n'


def _atlases(names: list[str]) -> str:
    """One for each animation, with a rule of its own."""
    animations = dict.fromkeys(name.rpartition("_")[0] for name in names)
    return 'out = "out"\n' + "".join(
        f'[atlas.a{number}]\nsource = "art/{folder}"\ninclude = ["{stem}_*"]\n'
        f"[[atlas.a{number}.sequences]]\nfps = 12\n"
        for number, (folder, stem) in enumerate(animation.split("/") for animation in animations)
    )


def _frames_rules(names: list[str]) -> str:
    return _ONE_ATLAS + "".join(
        f'[[sequences]]\nanimation = "new{number}"\nframes = ["{name}", "{name.rpartition("_")[0]}_[01].*"]\n'
        for number, name in enumerate(names)
    )


def _file_rules(names: list[str]) -> str:
    return _ONE_ATLAS + "".join(
        f'[[files]]\nmatch = "**/{name.replace("move", "*")}"\nanchor = [1, 2]\n' for name in names
    )


def _sequence_rules(names: list[str]) -> str:
    """The pattern makes an animation of each file."""
    return f'{_ONE_ATLAS}patterns = ["{{animation}}"]\n' + "".join(
        f'[[sequences]]\nset = "{folder}"\nanimation = "{stem}*"\nfps = 12\n'
        for folder, stem in (name.removesuffix(".png").split("/") for name in names)
    )


def _from_chain(names: list[str]) -> str:
    animations = ["movea", *(f"copy{number}" for number in range(len(names)))]
    return _ONE_ATLAS + "".join(
        f'[[sequences]]\nset = "unit0"\nanimation = "{new}"\nfrom = "{old}"\nreverse = true\n'
        for old, new in pairwise(animations)
    )


def _selection_globs(names: list[str]) -> str:
    include = [name.replace(".png", ".*") for name in names]
    exclude = [name.replace(".png", "_old*") for name in names]
    return f"{_ONE_ATLAS}include = {json.dumps(include)}\nexclude = {json.dumps(exclude)}\n"


CASES = (
    Case(name="Atlases, `build`", small=30, config=_atlases),
    Case(
        name="Atlases, `check`",
        small=30,
        config=_atlases,
        before=("build",),
        command=("check",),
    ),
    Case(name="`frames` rules", small=200, config=_frames_rules, frames_each=5),
    Case(name="Wildcard `[[files]]` rules", small=100, config=_file_rules),
    Case(name="`[[sequences]]` rules", small=200, config=_sequence_rules, frames_each=5),
    Case(name="A chain of `from` rules", small=200, config=_from_chain, frames_each=1),
    Case(name="`include` and `exclude` globs", small=100, config=_selection_globs, frames_each=1),
    Case(
        name="Frames, `--keep-layout` with a new padding",
        small=1000,
        config=lambda _: _ONE_ATLAS,
        frames_each=1,
        before=("build",),
        command=("build", "--keep-layout", "--padding", "4"),
    ),
    *(
        Case(name=name, small=1000, config=lambda _: f"{_ONE_ATLAS}pieces = 8\n", frames_each=1, art=art)
        for name, art in (
            ("Frames, `--pieces 8`", "varied"),
            ("Frames that are all alike, `--pieces 8`", "alike"),
        )
    ),
)


def growth_table(work: Path, rounds: int) -> Iterator[str]:
    yield "| What grows | From | To | CPU before | CPU after | Ratio |"
    yield "|---|--:|--:|--:|--:|--:|"
    for case in CASES:
        small, large = (_median_seconds(case, count, work, rounds) for count in (case.small, 10 * case.small))
        yield (
            f"| {case.name} | {case.small:,} | {10 * case.small:,} | {small:.2f} s | {large:.2f} s "
            f"| {large / small:.1f} |"
        )


def _median_seconds(case: Case, count: int, work: Path, rounds: int) -> float:
    frames = count * case.frames_each
    project = work / "growth" / f"{case.art}{frames}"
    art = project / "art"
    if len(list(art.rglob("*.png"))) != frames:
        subprocess.run([sys.executable, HERE / "synthetic.py", art, str(frames), case.art], check=True)
    names = sorted(path.relative_to(art).as_posix() for path in art.rglob("*.png"))
    (project / "atlaspack.toml").write_text(case.config(names[:: case.frames_each]), encoding="utf-8")
    times = []
    for _ in range(rounds):
        shutil.rmtree(project / "out", ignore_errors=True)
        if case.before:
            _run(case.before, project)
        began = _seconds_used()
        _run(case.command, project)
        times.append(_seconds_used() - began)
    return median(times)


def _run(arguments: tuple[str, ...], project: Path) -> None:
    """With one worker, or only the large project would pay for starting more. A rule must not miss."""
    command = [sys.executable, "-m", "atlaspack", *arguments, "--jobs", "1", "--strict"]
    finished = subprocess.run(command, cwd=project, capture_output=True, text=True, check=False)
    if finished.returncode:
        sys.exit(f"atlaspack {' '.join(arguments)} failed in {project}:\n{finished.stderr}")


def _seconds_used() -> float:
    """The CPU time of the finished child processes. Windows does not report it, so there it is wall time."""
    if os.name == "nt":
        return time.perf_counter()
    times = os.times()
    return times.children_user + times.children_system
