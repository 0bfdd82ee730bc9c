"""Running the contenders in turn, and measuring each whole process.

A child's peak memory starts at its parent's, so this process never loads Pillow or a page.
"""

import os
import shutil
import signal
import struct
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil
from contenders import HERE, OURS, Contender

PADDING = 2
_SAMPLE_SECONDS = 0.1


class Row(NamedTuple):
    name: str
    failure: str = ""
    runs: int = 0
    seconds: float = 0
    peak_bytes: int = 0  # of all its processes together
    pages: int = 0
    pixels: int = 0
    fill: float = 0  # the area that the distinct, padded frames need, over the padded pages' area
    png_bytes: int = 0
    gpu_bytes: int = 0


class Failed(Exception):
    pass


def measure(
    contenders: list[Contender], source: Path, work: Path, rounds: int, slow_rounds: int, cap: float
) -> list[Row]:
    folders = {contender.name: work / "out" / str(index) for index, contender in enumerate(contenders)}
    runs: dict[str, list[tuple[float, int]]] = {name: [] for name in folders}
    failures: dict[str, str] = {}
    for path in source.rglob("*.png"):
        path.read_bytes()  # so that the first contender does not pay for the disk
    for number in range(rounds):
        for contender in contenders:
            if contender.name in failures or (contender.is_slow and number >= slow_rounds):
                continue
            out = folders[contender.follows or contender.name]
            if not contender.follows:
                shutil.rmtree(out, ignore_errors=True)
                out.mkdir(parents=True)
            stdin, *command = (
                text.replace("{source}", str(source)).replace("{out}", str(out))
                for text in (contender.stdin, *contender.command)
            )
            try:
                runs[contender.name].append(_run(command, stdin, work, cap))
            except Failed as failure:
                failures[contender.name] = str(failure)
    if OURS in failures:
        sys.exit(f"atlaspack failed on {source}: {failures[OURS]}")
    needed = {
        c.name: _verified_area(source, folders[c.name])
        for c in contenders
        if c.is_ours and c.name not in failures
    }
    return [
        Row(c.name, failures[c.name])
        if c.name in failures
        else _row(c, runs[c.name], folders[c.name], needed[OURS])
        for c in contenders
    ]


def _run(command: list[str], stdin: str, work: Path, cap: float) -> tuple[float, int]:
    """The seconds that it takes, and its peak memory."""
    (work / "last-run.in").write_text(stdin, encoding="utf-8")
    with open(work / "last-run.in", "rb") as given, open(work / "last-run.log", "wb") as log:
        began = time.perf_counter()
        try:
            process = subprocess.Popen(
                command, stdin=given, stdout=log, stderr=log, cwd=work, start_new_session=True
            )
        except OSError as error:
            raise Failed(f"did not start: {error.strerror}") from None
        stop = process.kill if sys.platform == "win32" else lambda: os.killpg(process.pid, signal.SIGKILL)
        ended, peaks = threading.Event(), [0]

        def watch() -> None:
            while not ended.wait(_SAMPLE_SECONDS):
                peaks.append(_memory_with_children(process.pid))
                if time.perf_counter() - began > cap:
                    return stop()

        threading.Thread(target=watch).start()
        try:
            if sys.platform != "win32":  # the system knows the largest process's peak, which samples may miss
                _, status, usage = os.wait4(process.pid, 0)
                process.returncode = os.waitstatus_to_exitcode(status)
                peaks.append(usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))
            process.wait()
        except KeyboardInterrupt:
            stop()
            raise
        finally:
            seconds = time.perf_counter() - began
            ended.set()
    if process.returncode:
        raise Failed(f"over {cap:g} s" if seconds >= cap else f"exit code {process.returncode}")
    return seconds, max(peaks)


def _memory_with_children(pid: int) -> int:
    """Memory that they share is counted in each."""
    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(pid)
        return sum(process.memory_info().rss for process in (parent, *parent.children(recursive=True)))
    return 0


def _verified_area(source: Path, out: Path) -> int:
    return int(
        subprocess.run(
            [sys.executable, HERE / "verify.py", source, out], stdout=subprocess.PIPE, check=True
        ).stdout
    )


def _row(contender: Contender, runs: list[tuple[float, int]], out: Path, needed: int) -> Row:
    row = Row(
        contender.name, "", len(runs), median(seconds for seconds, _ in runs), max(peak for _, peak in runs)
    )
    if contender.follows:
        return row
    paths, sizes = list(out.rglob("*.png")), []
    for path in paths:
        with path.open("rb") as page:
            sizes.append(struct.unpack(">16xII", page.read(24)))
    if not sizes:
        return Row(contender.name, "wrote no PNG")
    return row._replace(
        pages=len(sizes),
        pixels=sum(w * h for w, h in sizes),
        fill=needed / sum((w + PADDING) * (h + PADDING) for w, h in sizes),
        png_bytes=sum(path.stat().st_size for path in paths),
        gpu_bytes=sum(path.stat().st_size for path in out.glob("*.ktx")) or sum(4 * w * h for w, h in sizes),
    )
