"""baseline.py SOURCE OUT: the yardstick. Plain Pillow on one core: trim, lay rows, save."""

import sys
from math import isqrt
from pathlib import Path

from PIL import Image

PADDING = 2


def trimmed(path: Path) -> Image.Image:
    picture = Image.open(path).convert("RGBA")
    return picture.crop(picture.getbbox() or (0, 0, 1, 1))


def main(source: str, out: str) -> None:
    pictures = sorted(map(trimmed, sorted(Path(source).rglob("*.png"))), key=lambda p: p.height, reverse=True)
    side = isqrt(sum((picture.width + PADDING) * (picture.height + PADDING) for picture in pictures))
    side = max([side] + [picture.width for picture in pictures])
    corners = []
    left = top = row_height = 0
    for picture in pictures:
        if left + picture.width > side:
            left, top, row_height = 0, top + row_height + PADDING, 0
        corners.append((left, top))
        left, row_height = left + picture.width + PADDING, max(row_height, picture.height)
    page = Image.new("RGBA", (side, top + row_height))
    for picture, corner in zip(pictures, corners, strict=True):
        page.paste(picture, corner)
    page.save(Path(out, "atlas.png"))


if __name__ == "__main__":
    main(*sys.argv[1:])
