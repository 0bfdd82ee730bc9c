"""The whole pictures that a frame is cut from: its file's, and those of the file's companions."""

import math
from collections.abc import Iterator
from itertools import repeat
from typing import NamedTuple

from PIL import Image

from atlaspack.errors import AtlasError
from atlaspack.imaging.color_key import apply_key, key_color
from atlaspack.imaging.pixels import crop
from atlaspack.imaging.readers import is_vector, read_header, read_steps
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
        if area:
            image = crop(image, area)
        return image.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if frame.mirrored else image


def canvases_of(
    frame: FrameSource, scale: float, cuts: list[Rect], to_srgb: bool = False
) -> Iterator[tuple[Canvas, list[Canvas | None]]]:
    """For each step of the frame's file, the art with its colour key applied, and its companions.

    `cuts` are all the areas that will be cut out of that file.
    """
    file = frame.source.file
    companions = [
        _steps(companion, _layers_of_companion(companion, frame), scale, cuts) if companion else repeat(None)
        for companion in frame.source.companions
    ]
    color = None
    for step, art in enumerate(_steps(file, frame.layers, scale, cuts)):
        if frame.color_key:
            if step == 0:
                x, y = (round_half_up(edge * art.zoom) for edge in frame.key_corner)
                color = key_color(art.image, frame.color_key, (x, y))
            apply_key(art.image, color)
        yield art, list(map(next, companions))


def _steps(file: InputFile, layers: LayerChoice | None, scale: float, cuts: list[Rect]) -> Iterator[Canvas]:
    try:
        data = file.read()
        size, zoom = None, 1.0
        if scale != 1 and is_vector(data, file.name):
            natural = read_header(data, file.name).size
            zoom = _zoom_for(natural, cuts, scale)
            size = natural.scaled(zoom)
        for image in read_steps(data, layers, size, file.name):
            yield Canvas(image, zoom)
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
