"""One file to its trimmed pictures: cut, colour key, mirror, scale, trim. This runs in the workers."""

from collections.abc import Iterator
from itertools import repeat
from typing import NamedTuple

from PIL import Image
from zlib_ng.zlib_ng import crc32

from atlaspack.decode.scale import scaled
from atlaspack.errors import AtlasError
from atlaspack.files import content_of
from atlaspack.keying import apply_key, key_color
from atlaspack.readers import read_steps
from atlaspack.readers.pictures import Box, cut
from atlaspack.records import InputFile, Picture


class Recipe(NamedTuple):
    """The settings that bear on pixels."""

    scale: float
    smooth: bool
    trim_threshold: int
    alpha: str
    flip: bool


class Trimmed(NamedTuple):
    box: Box  # in the scaled frame
    layers: tuple[bytes | None, ...]
    checksum: int
    mirror_checksum: int | None  # where flips are allowed
    backdrop: bytes | None  # the corner colour of an opaque picture that has other colours too


def cut_file(pictures: list[Picture], recipe: Recipe, seen: dict[int, bytes]) -> list[Trimmed] | AtlasError:
    """The pictures are one file's, in order of step. `seen` lets equal pixels be held once."""
    source = pictures[0].source
    try:
        streams = [_steps(file) if file else repeat(None) for file in (source.file, *source.companions)]
        done: list[Trimmed] = []
        step, color = -1, None
        for picture in pictures:
            while step < picture.step:
                whole, *companions = map(next, streams)
                step += 1
                assert whole is not None
                if picture.color_key:
                    color = key_color(whole, picture.color_key, picture.key_corner) if step == 0 else color
                    apply_key(whole, color)
            assert whole is not None
            done.append(_trimmed(picture, whole, companions, recipe, seen))
        return done
    except AtlasError as error:
        return error
    except MemoryError:
        return AtlasError(f"{source.file.path}: there is not enough memory for it; lower --jobs or --scale")


def _steps(file: InputFile) -> Iterator[Image.Image]:
    try:
        yield from read_steps(content_of(file))
    except AtlasError as error:
        raise AtlasError(*(f"{file.path}: {problem}" for problem in error.problems)) from None


def _trimmed(
    picture: Picture,
    whole: Image.Image,
    companions: list[Image.Image | None],
    recipe: Recipe,
    seen: dict[int, bytes],
) -> Trimmed:
    frame = _framed(whole, picture, recipe)
    full = (0, 0, *frame.size)
    box = _drawn_box(frame, recipe.trim_threshold) if picture.trim else full
    if box is None:
        box, kept = (0, 0, 1, 1), Image.new("RGBA", (1, 1))
    elif recipe.alpha == "premultiply":
        kept = cut(frame, box).convert("RGBa")
    else:
        kept = _part(frame, box, recipe)
    pixels = kept.tobytes()
    checksum = crc32(pixels)
    if (earlier := seen.setdefault(checksum, pixels)) == pixels:
        pixels = earlier
    layers = [_part(_framed(c, picture, recipe), box, recipe).tobytes() if c else None for c in companions]
    mirror = crc32(kept.transpose(Image.Transpose.FLIP_LEFT_RIGHT).tobytes()) if recipe.flip else None
    backdrop = _backdrop(pixels) if box == full and pixels[3] == 255 else None
    return Trimmed(box, (pixels, *layers), checksum, mirror, backdrop)


def _framed(image: Image.Image, picture: Picture, recipe: Recipe) -> Image.Image:
    if picture.cut:
        image = cut(image, picture.cut.corners)
    if picture.mirrored:
        image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    return image if recipe.scale == 1 else scaled(image, picture.size.scaled(recipe.scale), recipe.smooth)


def _drawn_box(frame: Image.Image, threshold: int) -> Box | None:
    if threshold:
        return frame.getchannel("A").point([0] * (threshold + 1) + [255] * (255 - threshold)).getbbox()
    return frame.getbbox()


def _part(frame: Image.Image, box: Box, recipe: Recipe) -> Image.Image:
    part = frame if box == (0, 0, *frame.size) else cut(frame, box)
    if recipe.alpha in ("clear", "bleed"):
        # Over nothing, every pixel with some alpha comes through exactly, and the others are zeroed.
        return Image.alpha_composite(Image.new("RGBA", part.size), part)
    return part


def _backdrop(pixels: bytes) -> bytes | None:
    corner = pixels[:4]
    is_opaque = not pixels[3::4].strip(b"\xff")
    return corner[:3] if is_opaque and pixels.count(corner) * 4 < len(pixels) else None
