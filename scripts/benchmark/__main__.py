"""Measure atlaspack beside a plain Pillow script and other packers. Prints Markdown tables."""

import argparse
import os
import platform
import shlex
import subprocess
import sys
from fnmatch import fnmatchcase
from pathlib import Path

import contenders
from art import REAL, SYNTHETIC, art_folder
from contenders import HERE, OURS, PROGRAM, Contender
from growth import growth_table
from measure import measure
from report import chart, rebuild_table_head, table

EDITED_SETS = ("wesnoth-units", "large-frames")


def named(text: str) -> tuple[str, str]:
    name, _, value = text.partition("=")
    if not value:
        raise argparse.ArgumentTypeError(f"expected NAME=..., not {text}")
    return name, value


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/run.py benchmark", description=__doc__)
    add = parser.add_argument
    add("--set", action="append", choices=[*REAL, *SYNTHETIC], help="default: the three real ones")
    add("--art", action="append", type=named, default=[], metavar="NAME=DIR", help="your own PNG files")
    add("--peer", action="append", type=named, default=[], metavar="NAME=COMMAND",
        help="another packer: it reads {source} and writes PNG pages to {out}")  # fmt: skip
    add("--spright", type=Path, metavar="PROGRAM", help="your build of houmain/spright")
    add("--texpacker", type=Path, metavar="PROGRAM", help="your build of reybits/texture-packer")
    add("--commit", action="append", default=[], help="also measure atlaspack as it was at this commit")
    add("--only", action="append", metavar="GLOB", help="beside the bare command, only the rows so named")
    add("--no-peers", action="store_true", help="leave out the packers from PyPI and npm")
    add("--flags", default="", help="more flags for atlaspack, as in --flags='--max-size 1024'")
    add("--rounds", type=int, default=7, help="times are medians of this many runs (default: 7)")
    add(
        "--slow-rounds",
        type=int,
        default=3,
        help="the same for the registries' packers, best and bc7 (default: 3)",
    )
    add("--cap", type=float, default=120, metavar="SECONDS", help="stop a run after this long (default: 120)")
    add(
        "--work",
        type=Path,
        default=HERE.parent.parent / "benchmark",
        metavar="DIR",
        help="for art and output",
    )
    add("--chart", type=Path, metavar="FILE", help="also write an SVG chart")
    add("--rebuilds", action="store_true", help="instead, measure the builds after an edit")
    add("--growth", action="store_true", help="instead, measure what ten times the work costs in CPU time")
    add("--shipping", action="store_true", help="instead, compare the bytes and quality of the ways to ship")
    options = parser.parse_args()

    work = options.work.resolve()
    work.mkdir(parents=True, exist_ok=True)
    print(
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores,",
        f"Python {platform.python_version()}\n",
    )
    if options.growth:
        for line in growth_table(work, options.rounds):
            print(line, flush=True)
        return
    usual = () if options.art else EDITED_SETS if options.rebuilds else REAL
    sets = {name: art_folder(name, work) for name in options.set or usual}
    sets |= {name: Path(folder).resolve() for name, folder in options.art}
    if options.shipping:
        for source in sets.values():
            subprocess.run([sys.executable, HERE / "shipping.py", source, work / "out"], check=True)
    elif options.rebuilds:
        for name, source in sets.items():
            print(rebuild_table_head(name), flush=True)
            arguments = [source, work / "out", str(options.rounds), PROGRAM]
            subprocess.run([sys.executable, HERE / "rebuilds.py", *arguments], check=True)
            print()
    else:
        compare_packers(sets, work, options)


def chosen_contenders(work: Path, options: argparse.Namespace) -> list[Contender]:
    flags = shlex.split(options.flags)
    chosen = contenders.own_contenders(flags)
    for commit in options.commit:
        chosen += contenders.bare_commands(f"commit {commit}", contenders.program_at(commit, work), flags)
    if options.texpacker:
        chosen.append(contenders.texpacker(str(options.texpacker.resolve())))
    if options.spright:
        chosen.append(contenders.spright(str(options.spright.resolve())))
    chosen += [Contender(name, shlex.split(command, posix=os.name != "nt")) for name, command in options.peer]
    chosen.append(contenders.baseline())
    chosen += [] if options.no_peers else contenders.registry_peers(work)
    globs = [OURS, *(options.only or ["*"])]
    return [contender for contender in chosen if any(fnmatchcase(contender.name, glob) for glob in globs)]


def compare_packers(sets: dict[str, Path], work: Path, options: argparse.Namespace) -> None:
    chosen, results = chosen_contenders(work, options), {}
    for name, source in sets.items():
        results[name] = measure(chosen, source, work, options.rounds, options.slow_rounds, options.cap)
        print(*table(name, len(list(source.rglob("*.png"))), results[name]), sep="\n", flush=True)
    if options.chart:
        options.chart.write_text(chart(results), encoding="utf-8")


main()
