"""The whole pictures that a frame is cut from: its file's, and those of the file's companions."""

from collections.abc import Iterator
from itertools import repeat
from typing import NamedTuple

from PIL import Image

from atlaspack.errors import AtlasError
from atlaspack.imaging.color_key import apply_key, key_color
from atlaspack.imaging.pixels import crop
from atlaspack.imaging.readers import is_vector, read_header, read_steps
from atlaspack.records import FrameSource, InputFile, LayerChoice
from atlaspack.util.geometry import Rect, round_half_up


class Canvas(NamedTuple):
    """One step of a file."""

    image: Image.Image
    zoom: float  # 1, unless a vector file was drawn at the scale

    def cut_out(self, frame: FrameSource) -> Image.Image:
        image, area = self.image, frame.cut
        if area and self.zoom != 1:
            x, y = (round_half_up(edge * self.zoom) for edge in (area.x, area.y))
            area = Rect(x, y, *area.size.scaled(self.zoom))
        if area:
            image = crop(image, area)
        return image.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if frame.mirrored else image


def canvases_of(frame: FrameSource, scale: float) -> Iterator[tuple[Canvas, list[Canvas | None]]]:
    """For each step of the frame's file, the art with its colour key applied, and its companions."""
    file = frame.source.file
    companions = [
        _steps(companion, _layers_of_companion(companion, frame), scale) if companion else repeat(None)
        for companion in frame.source.companions
    ]
    color = None
    for step, art in enumerate(_steps(file, frame.layers, scale)):
        if frame.color_key:
            if step == 0:
                x, y = (round_half_up(edge * art.zoom) for edge in frame.key_corner)
                color = key_color(art.image, frame.color_key, (x, y))
            apply_key(art.image, color)
        yield art, list(map(next, companions))


def _steps(file: InputFile, layers: LayerChoice | None, scale: float) -> Iterator[Canvas]:
    try:
        data = file.read()
        is_redrawn = scale != 1 and is_vector(data, file.name)
        size = read_header(data, file.name).size.scaled(scale) if is_redrawn else None
        for image in read_steps(data, layers, size, file.name):
            yield Canvas(image, scale if size else 1)
    except AtlasError as error:
        raise error.about(file.path) from None


def _layers_of_companion(companion: InputFile, frame: FrameSource) -> LayerChoice | None:
    """A companion with the same layers as its frame's file follows that file's rules."""
    if frame.layers is None:
        return None
    own, frames = (read_header(file.read(), file.name).layers for file in (companion, frame.source.file))
    return frame.layers if [layer.path for layer in own] == [layer.path for layer in frames] else None
