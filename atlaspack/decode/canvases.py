"""The whole pictures that a frame is cut from: its file's, and those of the file's companions."""

import math
from collections.abc import Iterator
from itertools import repeat
from typing import NamedTuple

from PIL import Image

from atlaspack import lazy
from atlaspack.errors import AtlasError
from atlaspack.imaging.color_key import apply_key, key_color
from atlaspack.imaging.pixels import crop
from atlaspack.imaging.readers import is_vector, read_header, read_pictures
from atlaspack.imaging.readers.records import Picture
from atlaspack.records import FrameSource, InputFile, LayerChoice
from atlaspack.util.geometry import Rect, Size, round_half_up


class Canvas(NamedTuple):
    """One step of a file."""

    image: Image.Image
    zoom: float  # 1, unless a vector file was drawn at another size

    def cut_out(self, frame: FrameSource) -> Image.Image:
        image, area = self.image, frame.cut
        if area and self.zoom != 1:
            x, y = (round_half_up(edge * self.zoom) for edge in (area.x, area.y))
            area = Rect(x, y, *area.size.scaled(self.zoom))
        if frame.stored_as:
            image = lazy.stored_frames.restore(image, frame.size, frame.stored_as)
        elif area:
            image = crop(image, area)
        return image.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if frame.mirrored else image


def canvases_of(
    frame: FrameSource, scale: float, cuts: list[Rect], to_srgb: bool = False
) -> Iterator[tuple[Canvas, list[Canvas | None]]]:
    """For each step of the frame's file, the art with its colour key and profile applied, and its companions.

    `cuts` are all the areas that will be cut out of that file.
    """
    companions = [
        _companion(companion, frame, scale, cuts) if companion else repeat(None)
        for companion in frame.source.companions
    ]
    color = None
    for step, (picture, zoom) in enumerate(_pictures(frame.source.file, frame.layers, scale, cuts, to_srgb)):
        if frame.is_premultiplied:
            picture = picture._replace(image=lazy.stored_frames.with_straight_alpha(picture.image))
        image = picture.image
        if frame.color_key:  # before the profile, because a key is a stored value
            if step == 0:
                x, y = (round_half_up(edge * zoom) for edge in frame.key_corner)
                color = key_color(image, frame.color_key, (x, y))
            apply_key(image, color)
        if to_srgb and picture.profile:
            image = lazy.profiles.in_srgb(picture)
        yield Canvas(image, zoom), list(map(next, companions))


def _companion(file: InputFile, frame: FrameSource, scale: float, cuts: list[Rect]) -> Iterator[Canvas]:
    """Its pixels are data, so they stay as they are stored."""
    for picture, zoom in _pictures(file, _layers_of_companion(file, frame), scale, cuts, to_srgb=False):
        yield Canvas(picture.image, zoom)


def _pictures(
    file: InputFile, layers: LayerChoice | None, scale: float, cuts: list[Rect], to_srgb: bool
) -> Iterator[tuple[Picture, float]]:
    """Each with its zoom."""
    try:
        data = file.read()
        if is_vector(data, file.name):
            natural = read_header(data, file.name).size
            zoom = _zoom_for(natural, cuts, scale)
            pictures = read_pictures(data, None, file.name, size=natural.scaled(zoom), to_srgb=to_srgb)
        else:
            zoom, pictures = 1.0, read_pictures(data, layers, file.name)
        for picture in pictures:
            yield picture, zoom
    except AtlasError as error:
        raise error.about(file.path) from None


def _zoom_for(size: Size, cuts: list[Rect], scale: float) -> float:
    """A cut through a pixel would take a part of the next cell, so such a sheet is drawn at a whole zoom."""
    lengths = {*size, *(length for cut in cuts for length in cut)}
    is_between_pixels = any(round(length * scale, 6) % 1 for length in lengths)
    return math.ceil(scale) if cuts and is_between_pixels else scale


def _layers_of_companion(companion: InputFile, frame: FrameSource) -> LayerChoice | None:
    """A companion with the same layers as its frame's file follows that file's rules."""
    if frame.layers is None:
        return None
    own, frames = (read_header(file.read(), file.name).layers for file in (companion, frame.source.file))
    return frame.layers if [layer.path for layer in own] == [layer.path for layer in frames] else None
