"""enlarged.py SOURCE FOLDER COUNT SIDE: large frames, made by enlarging evenly chosen frames of other art."""

import sys
from pathlib import Path

from PIL import Image


def main(source: str, folder: str, count: str, side: str) -> None:
    paths = sorted(Path(source).rglob("*.png"))
    for number in range(int(count)):
        frame = Image.open(paths[number * len(paths) // int(count)]).convert("RGBA")
        target = Path(folder, f"boss{number // 10}", f"move_{number % 10}.png")
        target.parent.mkdir(parents=True, exist_ok=True)
        frame.resize((int(side), int(side)), Image.Resampling.BICUBIC).save(target)


if __name__ == "__main__":
    main(*sys.argv[1:])
