"""One file to its trimmed pictures: cut, colour key, mirror, scale, trim. This runs in the workers."""

from collections.abc import Iterator
from itertools import repeat
from typing import NamedTuple

from PIL import Image
from zlib_ng.zlib_ng import crc32

from atlaspack.decode.scale import scaled
from atlaspack.errors import AtlasError
from atlaspack.imaging.color_key import apply_key, key_color
from atlaspack.imaging.pixels import pixels_of, view_of
from atlaspack.imaging.readers import read_steps
from atlaspack.imaging.readers.pictures import Box, cut
from atlaspack.records import FrameSource, InputFile

_SMALL = 5000  # pixels


class Recipe(NamedTuple):
    """The settings that bear on pixels."""

    scale: float
    smooth: bool
    trim_threshold: int
    alpha: str
    flip: bool


class Trimmed(NamedTuple):
    box: Box  # in the scaled frame
    layers: tuple[bytearray | None, ...]
    checksum: int
    mirror_checksum: int | None  # where flips are allowed
    backdrop: bytes | None  # the corner colour of an opaque picture that has other colours too


def cut_file(
    pictures: list[FrameSource], recipe: Recipe, seen: dict[int, bytearray]
) -> list[Trimmed] | AtlasError:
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
        yield from read_steps(file.read())
    except AtlasError as error:
        raise AtlasError(*(f"{file.path}: {problem}" for problem in error.problems)) from None


def _trimmed(
    picture: FrameSource,
    whole: Image.Image,
    companions: list[Image.Image | None],
    recipe: Recipe,
    seen: dict[int, bytearray],
) -> Trimmed:
    frame = _framed(whole, picture, recipe)
    full = (0, 0, *frame.size)
    box = _drawn_box(frame, recipe.trim_threshold) if picture.trim else full
    if box is None:
        box, pixels = (0, 0, 1, 1), bytearray(4)
    elif recipe.alpha == "premultiply":
        pixels = bytearray(cut(frame, box).convert("RGBa").tobytes())
    else:
        pixels = _part(frame, box, recipe)
    checksum = crc32(pixels)
    if (earlier := seen.setdefault(checksum, pixels)) is not pixels and earlier == pixels:
        pixels = earlier
    layers = [_part(_framed(layer, picture, recipe), box, recipe) if layer else None for layer in companions]
    mirror = crc32(mirror_image(pixels, (box[2] - box[0], box[3] - box[1]))) if recipe.flip else None
    backdrop = _backdrop(pixels) if box == full and pixels[3] == 255 else None
    return Trimmed(box, (pixels, *layers), checksum, mirror, backdrop)


def mirror_image(pixels: bytearray, size: tuple[int, int]) -> bytearray:
    return pixels_of(view_of(pixels, "RGBA", size).transpose(Image.Transpose.FLIP_LEFT_RIGHT))


def _framed(image: Image.Image, picture: FrameSource, recipe: Recipe) -> Image.Image:
    if picture.cut:
        image = cut(image, picture.cut.corners)
    if picture.mirrored:
        image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    return image if recipe.scale == 1 else scaled(image, picture.size.scaled(recipe.scale), recipe.smooth)


def _drawn_box(frame: Image.Image, threshold: int) -> Box | None:
    if threshold:
        return frame.getchannel("A").point([0] * (threshold + 1) + [255] * (255 - threshold)).getbbox()
    return frame.getbbox()


def _part(frame: Image.Image, box: Box, recipe: Recipe) -> bytearray:
    if recipe.alpha not in ("clear", "bleed"):
        return pixels_of(frame, box)
    size = box[2] - box[0], box[3] - box[1]
    # Two ways to zero the colour under zero alpha: the first costs less to start, the second less a pixel.
    if size[0] * size[1] < _SMALL:
        return pixels_of(Image.alpha_composite(Image.new("RGBA", size), frame.crop(box)))
    part = frame if size == frame.size else cut(frame, box)
    return pixels_of(part, mask=Image.frombytes("1", size, pixels_of(part.getchannel(3)), "raw", "1;8"))


def _backdrop(pixels: bytearray) -> bytes | None:
    corner = bytes(pixels[:4])
    is_opaque = pixels[3::4] == b"\xff" * (len(pixels) // 4)
    return corner[:3] if is_opaque and pixels != corner * (len(pixels) // 4) else None
