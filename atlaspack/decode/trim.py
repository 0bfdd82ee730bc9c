"""One file to its trimmed frames: cut, colour key, mirror, scale, trim. This runs in the workers."""

from collections.abc import Iterator
from itertools import repeat
from typing import NamedTuple

from PIL import Image
from zlib_ng.zlib_ng import crc32

from atlaspack.decode.scale import scaled
from atlaspack.errors import AtlasError
from atlaspack.imaging.color_key import apply_key, key_color
from atlaspack.imaging.pixels import crop, pixels_of, view_of
from atlaspack.imaging.readers import read_steps
from atlaspack.records import FrameSource, InputFile
from atlaspack.util.geometry import Rect, Size

_SMALL = 5000  # pixels


class PixelSettings(NamedTuple):
    scale: float
    smooth: bool
    trim_threshold: int
    trim_margin: int
    alpha: str
    flip: bool


class Trimmed(NamedTuple):
    area: Rect  # in the scaled frame
    layers: tuple[bytearray | None, ...]
    checksum: int
    mirror_checksum: int | None = None  # where flips are allowed
    backdrop: bytes | None = None  # the corner colour of an opaque frame that has other colours too


def trim_file(frames: list[FrameSource], settings: PixelSettings) -> list[Trimmed] | AtlasError:
    """The frames are one file's, in order of step."""
    source = frames[0].source
    try:
        streams = [_steps(file) if file else repeat(None) for file in (source.file, *source.companions)]
        done: list[Trimmed] = []
        seen: dict[int, bytearray] = {}
        step, color = -1, None
        for frame in frames:
            while step < frame.step:
                whole, *companions = map(next, streams)
                step += 1
                assert whole is not None
                if frame.color_key:
                    color = key_color(whole, frame.color_key, frame.key_corner) if step == 0 else color
                    apply_key(whole, color)
            assert whole is not None
            done.append(held_once(_trimmed(frame, whole, companions, settings), seen))
        return done
    except AtlasError as error:
        return error
    except MemoryError:
        return AtlasError(f"{source.file.path}: there is not enough memory for it; lower --jobs or --scale")


def held_once(trimmed: Trimmed, seen: dict[int, bytearray]) -> Trimmed:
    """With the pixels that were `seen` before, if they are equal, so that duplicates take no memory."""
    pixels = trimmed.layers[0]
    assert pixels is not None
    earlier = seen.setdefault(trimmed.checksum, pixels)
    if earlier is pixels or earlier != pixels:
        return trimmed
    return trimmed._replace(layers=(earlier, *trimmed.layers[1:]))


def mirror_image(pixels: bytearray, size: tuple[int, int]) -> bytearray:
    return pixels_of(view_of(pixels, "RGBA", size).transpose(Image.Transpose.FLIP_LEFT_RIGHT))


def _steps(file: InputFile) -> Iterator[Image.Image]:
    try:
        yield from read_steps(file.read())
    except AtlasError as error:
        raise AtlasError(*(f"{file.path}: {problem}" for problem in error.problems)) from None


def _trimmed(
    frame: FrameSource, whole: Image.Image, companions: list[Image.Image | None], settings: PixelSettings
) -> Trimmed:
    art = _cut_out(whole, frame)
    image = _scaled(art, art, settings)
    area = _trimmed_area(image, settings) if frame.trim else Rect(0, 0, *image.size)
    if area is None:
        area, pixels = Rect(0, 0, 1, 1), bytearray(4)
    elif settings.alpha == "premultiply":
        pixels = bytearray(crop(image, area).convert("RGBa").tobytes())
    else:
        pixels = _part(image, area, settings)
    # A companion's pixels are data, so --alpha does not apply to them.
    layers = [pixels_of(_scaled(_cut_out(c, frame), art, settings), area) if c else None for c in companions]
    return Trimmed(
        area=area,
        layers=(pixels, *layers),
        checksum=crc32(pixels),
        mirror_checksum=crc32(mirror_image(pixels, area.size)) if settings.flip else None,
        backdrop=_backdrop(pixels) if pixels[3] == 255 and area.size == image.size else None,
    )


def _cut_out(image: Image.Image, frame: FrameSource) -> Image.Image:
    if frame.cut:
        image = crop(image, frame.cut)
    return image.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if frame.mirrored else image


def _scaled(image: Image.Image, art: Image.Image, settings: PixelSettings) -> Image.Image:
    if settings.scale == 1:
        return image
    return scaled(image, Size(*image.size).scaled(settings.scale), settings.smooth, art)


def _trimmed_area(image: Image.Image, settings: PixelSettings) -> Rect | None:
    if threshold := settings.trim_threshold:
        image = image.getchannel("A").point([0] * (threshold + 1) + [255] * (255 - threshold))
    if (bounds := image.getbbox()) is None:
        return None
    left, top, right, bottom = bounds
    area = Rect(left, top, right - left, bottom - top)
    return area.grown(settings.trim_margin).clipped(Size(*image.size)) if settings.trim_margin else area


def _part(image: Image.Image, area: Rect, settings: PixelSettings) -> bytearray:
    if settings.alpha not in ("clear", "bleed"):
        return pixels_of(image, area)
    # Two ways to zero the colour under zero alpha: the first costs less to start, the second less a pixel.
    size = area.w, area.h
    if area.w * area.h < _SMALL:
        return pixels_of(Image.alpha_composite(Image.new("RGBA", size), image.crop(area.corners)))
    part = image if size == image.size else crop(image, area)
    return pixels_of(part, mask=Image.frombytes("1", size, pixels_of(part.getchannel(3)), "raw", "1;8"))


def _backdrop(pixels: bytearray) -> bytes | None:
    corner = bytes(pixels[:4])
    is_opaque = pixels[3::4] == b"\xff" * (len(pixels) // 4)
    return corner[:3] if is_opaque and pixels != corner * (len(pixels) // 4) else None
