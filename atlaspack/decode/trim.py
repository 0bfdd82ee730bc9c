"""One file to its trimmed frames: cut, colour key, mirror, scale, trim. This runs in the workers."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from PIL import Image
from zlib_ng.zlib_ng import crc32

from atlaspack.config.settings import Settings
from atlaspack.decode.canvases import Canvas, canvases_of
from atlaspack.decode.held import FrameCache, mirror_image
from atlaspack.decode.scale import scaled
from atlaspack.errors import AtlasError
from atlaspack.imaging.pixels import crop, pixels_of, visible_mask
from atlaspack.imaging.ring import surroundings_of
from atlaspack.records import FrameSource, Planes, Trimmed, is_normal_map
from atlaspack.util.geometry import Rect, Size

_SMALL = 10_000  # pixels


class FileFrames(NamedTuple):
    frames: list[FrameSource]  # all of one file, as their cuts decide how vector art is drawn
    wanted: list[FrameSource]


def trim_file(file: FileFrames, settings: Settings, scale: float, room: int) -> list[Trimmed] | AtlasError:
    """`room` is in bytes, for the frames that stay in memory."""
    to_srgb = settings.color_profiles and not settings.palette
    try:
        trimmed = (
            _trimmed(frame, art, companions, own_scale, settings)
            for frame, own_scale, art, companions in pictures_of(file, scale, to_srgb)
        )
        return list(map(FrameCache(room).admit, trimmed) if len(file.frames) > 1 else trimmed)
    except AtlasError as error:
        return error
    except MemoryError:
        path = file.frames[0].source.file.path
        return AtlasError(f"{path}: there is not enough memory for it; lower --jobs or --scale")


def by_file(frames: list[FrameSource]) -> list[list[int]]:
    """Each file's frames, in the order in which `pictures_of` takes them."""
    files: dict[str, list[int]] = {}
    for index, frame in enumerate(frames):
        files.setdefault(frame.source.file.name, []).append(index)
    for indices in files.values():
        if len(indices) > 1:
            indices.sort(key=lambda index: (sorted(frames[index].layers or ()), frames[index].step))
    return list(files.values())


def pictures_of(
    file: FileFrames, scale: float, to_srgb: bool
) -> Iterator[tuple[FrameSource, float, Canvas, list[Canvas | None]]]:
    """For each wanted frame: the frame at the density that this scale takes, the scale that is left to
    apply to it, and the pictures to cut it from.
    """
    if (first := file.frames[0]).by_density:
        file = FileFrames(*([_as_drawn(frame, scale) for frame in frames] for frames in file))
        scale = first.enlargement_at(scale)
    cuts = [frame.cut for frame in file.frames if frame.cut]
    for _, same_layers in groupby(file.wanted, lambda frame: frame.layers):
        step = -1
        for frame in same_layers:
            if step < 0:
                canvases = canvases_of(frame, scale, cuts, to_srgb)
            while step < frame.step:
                art, companions = next(canvases)
                step += 1
            yield frame, scale, art, companions


def _as_drawn(frame: FrameSource, scale: float) -> FrameSource:
    """The frame in the file and the pixels of the drawing that this scale takes."""
    drawn = frame.best_for(scale).frame
    return frame._replace(
        source=drawn.source,
        size=drawn.size,
        cut=drawn.cut,
        stored_as=drawn.stored_as,
        is_premultiplied=drawn.is_premultiplied,
        layers=drawn.layers,
        key_corner=drawn.key_corner,
        by_density=(),
    )


def _trimmed(
    frame: FrameSource, canvas: Canvas, companions: list[Canvas | None], scale: float, settings: Settings
) -> Trimmed:
    art, size = canvas.cut_out(frame), frame.size_at(scale)
    smooth = settings.scale_filter != "nearest" and not frame.is_pixel_art
    image = scaled(art, size, smooth, art)
    area = _trimmed_area(image, settings) if frame.trim else Rect(0, 0, *image.size)
    if area is None:
        area, pixels = Rect(0, 0, 1, 1), bytearray(4)
    elif settings.alpha == "premultiply":
        pixels = bytearray(crop(image, area).convert("RGBa").tobytes())
    else:
        pixels = pixels_of(image, area) if settings.alpha == "keep" else _without_hidden_colors(image, area)
    planes: Planes = (pixels,)
    surroundings: Planes = ()
    if any(companions) or settings.alpha == "keep":
        # A companion's pixels are data, so --alpha does not apply to them.
        images = [
            c and scaled(_cut_companion(c, frame, suffix), size, smooth, art)
            for c, suffix in zip(companions, settings.companions, strict=False)
        ]
        if any(images):
            planes += tuple(pixels_of(one, area) if one else None for one in images)
        kept = [image if settings.alpha == "keep" else None, *images]
        surroundings = tuple(surroundings_of(one, area) if one else None for one in kept)
    return Trimmed(
        area=area,
        planes=planes,
        surroundings=surroundings,
        checksum=crc32(pixels),
        mirror_checksum=crc32(mirror_image(pixels, area.size)) if settings.flip else None,
        backdrop=_backdrop(pixels) if pixels[3] == 255 and area.size == image.size else None,
    )


def _cut_companion(canvas: Canvas, frame: FrameSource, suffix: str) -> Image.Image:
    image = canvas.cut_out(frame)
    if not (frame.mirrored and is_normal_map(suffix)):
        return image
    x, *others = image.split()  # what faced left now faces right
    return Image.merge("RGBA", [x.point(lambda value: 255 - value), *others])


def _trimmed_area(image: Image.Image, settings: Settings) -> Rect | None:
    if threshold := settings.trim_threshold:
        image = image.getchannel("A").point([0] * (threshold + 1) + [255] * (255 - threshold))
    if (bounds := image.getbbox()) is None:
        return None
    left, top, right, bottom = bounds
    area = Rect(left, top, right - left, bottom - top)
    return area.grown(settings.trim_margin).clipped(Size(*image.size)) if settings.trim_margin else area


def _without_hidden_colors(image: Image.Image, area: Rect) -> bytearray:
    # Two ways: the first costs less to start, the second less a pixel.
    if image.width * image.height < _SMALL:
        return pixels_of(Image.alpha_composite(_blank(image.size), image), area)
    part = image if area.size == image.size else crop(image, area)
    return pixels_of(part, mask=visible_mask(part))


@lru_cache(maxsize=16)  # the frames of an animation mostly have one size
def _blank(size: tuple[int, int]) -> Image.Image:
    return Image.new("RGBA", size)


def _backdrop(pixels: bytearray) -> bytes | None:
    corner = bytes(pixels[:4])
    is_opaque = pixels[3::4] == b"\xff" * (len(pixels) // 4)
    return corner[:3] if is_opaque and pixels != corner * (len(pixels) // 4) else None
