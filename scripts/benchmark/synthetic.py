"""synthetic.py FOLDER COUNT [alike]: seeded animations of ten small frames each, to measure how work grows.

With `alike`, all frames are one picture with a different face.
"""

import random
import sys
from pathlib import Path

from PIL import Image, ImageDraw


def main(folder: str, count: str, kind: str = "varied") -> None:
    chance = random.Random(0)
    body = Image.frombytes("RGB", (32, 32), random.Random(1).randbytes(32 * 32 * 3))
    for animation in range(int(count) // 10):
        home = Path(folder, f"unit{animation // 10}")
        home.mkdir(parents=True, exist_ok=True)
        w, h, color = chance.randint(8, 26), chance.randint(8, 26), tuple(chance.randbytes(3))
        for number in range(10):
            frame = Image.new("RGBA", (32, 32))
            pen = ImageDraw.Draw(frame)
            pen.ellipse((1, 1, w + chance.randint(0, 4), h + chance.randint(0, 2)), color, "black")
            pen.point([(chance.randint(2, w), chance.randint(2, h)) for _ in range(6)], "white")
            if kind == "alike":
                frame = body.copy()
                frame.paste(Image.frombytes("RGB", (6, 4), chance.randbytes(6 * 4 * 3)), (13, 8))
            frame.save(home / f"move{'abcdefghij'[animation % 10]}_{number}.png")


if __name__ == "__main__":
    main(*sys.argv[1:])
