"""Redraw docs/shipping.png: one frame of the sample, enlarged, as each way of shipping shows it."""

import json
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

import atlaspack
from atlaspack.encode.textures.table import TextureOptions
from atlaspack.encode.textures.texture import decode_texture

ROOT = Path(__file__).resolve().parent.parent
FRAME, ZOOM, GAP, COLUMNS = "knight/sword/been hit se0002.png", 5, 16, 4
WAYS = {
    "PNG": {},
    "--quality 85": {"image_format": "webp", "quality": 85},
    "--colors 16": {"colors": 16},
    **{f"--texture {name}": {"textures": name} for name in ("bc7", "bc3", "etc2", "astc4x4", "astc8x8")},
}


def shipped_frame(settings: dict) -> Image.Image:
    with tempfile.TemporaryDirectory() as out:
        atlaspack.build(ROOT / "samples/dev/gfx", out=out, **settings)
        atlas = json.loads(Path(out, "atlas.json").read_text(encoding="utf-8"))
        (row,) = atlas["images"]
        if "textures" in row:
            data = Path(out, row["textures"][0]["file"]).read_bytes()
            page = decode_texture(data, TextureOptions(settings["textures"], "ktx"))
        else:
            with Image.open(Path(out, row["file"])) as file:
                page = file.convert("RGBA")
    x, y, w, h = atlas["frames"][FRAME]["rectangle"].values()
    return page.crop((x, y, x + w, y + h)).resize((w * ZOOM, h * ZOOM), Image.Resampling.NEAREST)


def main() -> None:
    frames = [shipped_frame(settings) for settings in WAYS.values()]
    width, height = frames[0].width + GAP, frames[0].height + 3 * GAP
    picture = Image.new("RGBA", (COLUMNS * width + GAP, len(frames) // COLUMNS * height + GAP), "#dfe3e8")
    pen, font = ImageDraw.Draw(picture), ImageFont.load_default(GAP)
    for number, (name, frame) in enumerate(zip(WAYS, frames, strict=True)):
        x, y = GAP + number % COLUMNS * width, GAP + number // COLUMNS * height
        pen.text((x, y), name, "black", font)
        picture.alpha_composite(frame, (x, y + 3 * GAP // 2))
    picture.convert("RGB").save(ROOT / "docs/shipping.png", optimize=True)


if __name__ == "__main__":
    main()
