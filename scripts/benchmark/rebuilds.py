"""rebuilds.py SOURCE WORK ROUNDS PROGRAM: the time of a build after one edit, as table rows."""

import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from PIL import Image, ImageChops


def repaint(path: Path, frame: Image.Image) -> None:
    inverted = ImageChops.invert(frame)
    inverted.putalpha(frame.getchannel("A"))
    inverted.save(path)


def add(path: Path, frame: Image.Image) -> None:
    repaint(added_path(path), frame)


def added_path(path: Path) -> Path:
    return path.with_stem(f"{path.stem}-added")


def resize(path: Path, frame: Image.Image) -> None:
    frame.resize((frame.width * 9 // 8, frame.height * 9 // 8)).save(path)


def delete(path: Path, _: Image.Image) -> None:
    path.unlink()


Edit = Callable[[Path, Image.Image], None]
EDITS: dict[str, list[tuple[str, Edit]]] = {
    "": [("Repaint", repaint), ("Add", add), ("Delete", delete), ("Resize", resize)],
    "--keep-layout": [("Add", add), ("Delete", delete)],
    "--texture bc7": [("Repaint", repaint)],
}


def seconds_of(command: list[str]) -> float:
    began = time.perf_counter()
    subprocess.run(command, capture_output=True, check=True)
    return time.perf_counter() - began


def timed(build: list[str], path: Path, edits: list[tuple[str, Edit]], work: Path) -> list[float]:
    """A cold build, and then each edit by itself."""
    cold, out = work / "cold", work / "rebuilt"
    shutil.rmtree(cold, ignore_errors=True)
    seconds = [seconds_of([*build, "-o", str(cold)])]
    original, frame = path.read_bytes(), Image.open(path).convert("RGBA")
    for _, edit in edits:
        shutil.rmtree(out, ignore_errors=True)
        shutil.copytree(cold, out)
        edit(path, frame)
        seconds.append(seconds_of([*build, "-o", str(out)]))
        seconds_of([build[0], "check", *build[2:], "-o", str(out), "--full"])  # takes no shortcut
        path.write_bytes(original)
        added_path(path).unlink(missing_ok=True)
    return seconds


def main(source: str, work: str, rounds: str, program: str) -> None:
    """Each round edits another frame."""
    art = Path(work, "edited")
    shutil.rmtree(art, ignore_errors=True)
    shutil.copytree(source, art)
    paths = sorted(art.rglob("*.png"))
    chosen = [paths[len(paths) * (2 * n + 1) // (2 * int(rounds))] for n in range(int(rounds))]
    for flags, edits in EDITS.items():
        ours = [
            timed([program, "build", str(art), *flags.split()], path, edits, Path(work)) for path in chosen
        ]
        for number, (label, _) in enumerate(edits, 1):
            ratios = [seconds[number] / seconds[0] for seconds in ours]
            cells = [
                f"{label}, `{flags}`" if flags else label,
                *(f"{median(seconds[column] for seconds in ours):.2f}" for column in (0, number)),
                f"{median(ratios):.2f}",
                f"{max(ratios):.2f}",
            ]
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
