"""enlarged.py SOURCE FOLDER COUNT SHORTEST LONGEST: large frames, made by enlarging frames of other art.

They are chosen evenly, and each side is between the two lengths. No two frames are equal.
"""

import random
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from PIL import Image


def main(source: str, folder: str, count: str, shortest: str, longest: str) -> None:
    paths = sorted(Path(source).rglob("*.png"))

    def write(number: int) -> None:
        chance = random.Random(number)
        w, h = (chance.randint(int(shortest), int(longest)) for _ in "wh")
        frame = Image.open(paths[number * len(paths) // int(count)]).convert("RGBA")
        frame = frame.resize((w, h), Image.Resampling.BICUBIC)
        frame.putpixel((w // 2, h // 2), (*number.to_bytes(3), 255))
        target = Path(folder, f"boss{number // 10}", f"move_{number % 10}.png")
        target.parent.mkdir(parents=True, exist_ok=True)
        frame.save(target, compress_level=3)

    with ThreadPoolExecutor() as threads:
        list(threads.map(write, range(int(count))))


if __name__ == "__main__":
    main(*sys.argv[1:])
