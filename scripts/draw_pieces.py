"""Draw docs/pieces.png: some of the sample's animations, as --pieces cuts them."""

import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

import atlaspack
from atlaspack.runtime import Atlas, Frame

ROOT = Path(__file__).resolve().parent.parent
ROWS = (
    ("beetle/walk_right_", "chest/open_"),
    ("knight/sword/fire e", "knight/sword/walk e"),
)
ZOOM, GAP = 4, 16
BACKGROUND, OWN, SHARED = "#2b2f3a", "#ff9f40", "#4ce07a"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        atlaspack.build(ROOT / "samples/dev/gfx", out=folder, pieces=8)
        frames = Atlas.load(Path(folder, "atlas.json")).frames
        page = Image.open(Path(folder, "atlas.png")).convert("RGBA")
    rows = [
        [
            outlined(frame, frames, page)
            for frame in frames
            if frame.name.startswith(names) and "#" not in frame.name
        ]
        for names in ROWS
    ]
    heights = [max(picture.height for picture in row) + GAP for row in rows]
    width = max(sum(picture.width + GAP for picture in row) for row in rows)
    figure = Image.new("RGBA", (width + GAP, sum(heights) + GAP), BACKGROUND)
    for number, row in enumerate(rows):
        x = GAP
        for picture in row:
            figure.alpha_composite(picture, (x, sum(heights[: number + 1]) - picture.height))
            x += picture.width + GAP
    figure.convert("RGB").save(ROOT / "docs/pieces.png", optimize=True)


def outlined(frame: Frame, frames: tuple[Frame, ...], page: Image.Image) -> Image.Image:
    """The sample is built without rotation or flips, so each piece is pasted as it lies on the page."""
    earlier = [piece.rectangle for other in frames[: frames.index(frame)] for piece in other.pieces]
    picture = Image.new("RGBA", (frame.size[0] * ZOOM, frame.size[1] * ZOOM))
    for piece in frame.pieces:
        (x, y, w, h), (left, top) = piece.rectangle, map(int, piece.offset)
        is_shared = any(x - w2 < x2 < x + w and y - h2 < y2 < y + h for x2, y2, w2, h2 in earlier)
        cut = page.crop((x, y, x + w, y + h)).resize((w * ZOOM, h * ZOOM), Image.Resampling.NEAREST)
        ImageDraw.Draw(cut).rectangle(
            (0, 0, cut.width - 1, cut.height - 1), outline=SHARED if is_shared else OWN
        )
        picture.paste(cut, (left * ZOOM, top * ZOOM))
    return picture.crop(picture.getbbox())


if __name__ == "__main__":
    main()
