"""verify.py SOURCE OUT: rebuild every frame from atlaspack's output, and print the area they need."""

import json
import sys
from functools import lru_cache
from pathlib import Path

from PIL import Image

PADDING = 2


def seen(picture: Image.Image) -> tuple[tuple[int, int], bytes]:
    picture = picture.convert("RGBA")
    hidden = picture.getchannel("A").point([255] + [0] * 255)
    picture.paste(0, mask=hidden)
    return picture.size, picture.tobytes()


def main(source: str, out: str) -> None:
    atlas = json.loads(Path(out, "atlas.json").read_text(encoding="utf-8"))
    page = lru_cache(1)(lambda number: Image.open(Path(out, atlas["images"][number]["file"])).convert("RGBA"))
    frames = {
        path: atlas["frames"][path.relative_to(source).as_posix()] for path in Path(source).rglob("*.png")
    }
    places = set()
    for path, frame in sorted(frames.items(), key=lambda item: item[1]["image"]):
        rebuilt = Image.new("RGBA", (frame["size"]["w"], frame["size"]["h"]))
        for piece in frame.get("pieces", [frame]):
            x, y, w, h = (piece["rectangle"][key] for key in "xywh")
            corner = piece["offset"]["x"], piece["offset"]["y"]
            rebuilt.paste(page(frame["image"]).crop((x, y, x + w, y + h)), corner)
            places.add((frame["image"], x, y, w, h))
        if seen(rebuilt) != seen(Image.open(path)):
            sys.exit(f"{path}: wrong pixels in the atlas")
    print(sum((w + PADDING) * (h + PADDING) for *_, w, h in places))


if __name__ == "__main__":
    main(*sys.argv[1:])
