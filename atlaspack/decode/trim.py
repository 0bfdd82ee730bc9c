"""One file to its trimmed frames: cut, colour key, mirror, scale, trim. This runs in the workers."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image
from zlib_ng.zlib_ng import crc32

from atlaspack.decode.canvases import Canvas, canvases_of
from atlaspack.decode.scale import scaled
from atlaspack.errors import AtlasError
from atlaspack.imaging.pixels import crop, pixels_of, view_of
from atlaspack.records import FrameSource, LayerChoice, Trimmed
from atlaspack.util.geometry import Rect, Size

_SMALL = 5000  # pixels


class PixelSettings(NamedTuple):
    scale: float
    smooth: bool
    trim_threshold: int
    trim_margin: int
    alpha: str
    flip: bool


def trim_file(frames: list[FrameSource], settings: PixelSettings) -> list[Trimmed] | AtlasError:
    """The frames are one file's, by choice of layers and then in order of step."""
    if frames[0].drawings:
        density = frames[0].drawing_for(settings.scale).density
        frames = [_as_drawn(frame, settings.scale) for frame in frames]
        settings = settings._replace(scale=settings.scale / density)
    cuts = [frame.cut for frame in frames if frame.cut]
    done: list[Trimmed] = []
    layers: LayerChoice | None = None
    seen: dict[int, bytearray] = {}
    try:
        for frame in frames:
            if not done or frame.layers != layers:
                canvases, layers, step = canvases_of(frame, settings.scale, cuts), frame.layers, -1
            while step < frame.step:
                art, companions = next(canvases)
                step += 1
            done.append(held_once(_trimmed(frame, art, companions, settings), seen))
        return done
    except AtlasError as error:
        return error
    except MemoryError:
        path = frames[0].source.file.path
        return AtlasError(f"{path}: there is not enough memory for it; lower --jobs or --scale")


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


def _as_drawn(frame: FrameSource, scale: float) -> FrameSource:
    """The frame in the file and the pixels of the drawing that this scale takes."""
    drawn = frame.drawing_for(scale).frame
    return frame._replace(
        source=drawn.source,
        size=drawn.size,
        cut=drawn.cut,
        layers=drawn.layers,
        key_corner=drawn.key_corner,
        drawings=(),
    )


def _trimmed(
    frame: FrameSource, canvas: Canvas, companions: list[Canvas | None], settings: PixelSettings
) -> Trimmed:
    art, size = canvas.cut_out(frame), frame.size_at(settings.scale)
    image = scaled(art, size, settings.smooth, art)
    area = _trimmed_area(image, settings) if frame.trim else Rect(0, 0, *image.size)
    if area is None:
        area, pixels = Rect(0, 0, 1, 1), bytearray(4)
    elif settings.alpha == "premultiply":
        pixels = bytearray(crop(image, area).convert("RGBa").tobytes())
    else:
        pixels = _part(image, area, settings)
    # A companion's pixels are data, so --alpha does not apply to them.
    layers = [
        pixels_of(scaled(c.cut_out(frame), size, settings.smooth, art), area) if c else None
        for c in companions
    ]
    return Trimmed(
        area=area,
        layers=(pixels, *layers),
        checksum=crc32(pixels),
        mirror_checksum=crc32(mirror_image(pixels, area.size)) if settings.flip else None,
        backdrop=_backdrop(pixels) if pixels[3] == 255 and area.size == image.size else None,
    )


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
    if image.width * image.height < 2 * _SMALL:
        return pixels_of(Image.alpha_composite(_blank(image.size), image), area)
    if area.w * area.h < _SMALL:
        return pixels_of(Image.alpha_composite(Image.new("RGBA", size), image.crop(area.corners)))
    part = image if size == image.size else crop(image, area)
    return pixels_of(part, mask=Image.frombytes("1", size, pixels_of(part.getchannel(3)), "raw", "1;8"))


@lru_cache(maxsize=16)  # the frames of an animation mostly have one size
def _blank(size: tuple[int, int]) -> Image.Image:
    return Image.new("RGBA", size)


def _backdrop(pixels: bytearray) -> bytes | None:
    corner = bytes(pixels[:4])
    is_opaque = pixels[3::4] == b"\xff" * (len(pixels) // 4)
    return corner[:3] if is_opaque and pixels != corner * (len(pixels) // 4) else None
