"""All that decides a frame's pixels, apart from its file's bytes, as hashes for the lock.

A frame is only taken from a page while both are the same. So whatever comes to change the pixels must be
added here. Unlike the layout's key, these may change between releases: that costs one full build.
"""

from atlaspack.config.settings import Settings
from atlaspack.records import FrameSource
from atlaspack.util.files import digest_of


def pixel_key(settings: Settings) -> str:
    """Of the settings that make the sprites, and those that say how exactly the pages hold them."""
    decoding = settings.trim, settings.trim_threshold, settings.trim_margin, settings.scale_filter
    storing = settings.indexed, settings.colors, bool(settings.palette), settings.quality
    return digest_of(repr((decoding, settings.alpha, settings.flip, settings.companions, storing)).encode())


def frames_by_file(frames: list[FrameSource]) -> dict[str, list[int]]:
    by_file: dict[str, list[int]] = {}
    for index, frame in enumerate(frames):
        by_file.setdefault(frame.source.file.name, []).append(index)
    return by_file


def recipe_of(frames: list[FrameSource], scale: float, settings: Settings) -> str:
    """For all the frames of one file, since the cuts of a vector file decide together how it is drawn.

    It is empty for the usual file, which is one frame that no rule touches.
    """
    first = frames[0]
    is_whole = not (first.step or first.cut or first.drawings or first.layers is not None)
    is_as_saved = not (first.color_key or first.mirrored or any(first.source.companions))
    if len(frames) == 1 and is_whole and is_as_saved and first.trim == settings.trim:
        return ""
    steps = []
    for frame in frames:
        steps.append([frame.step, frame.color_key, frame.mirrored, frame.trim, *_picture(frame)])
        if frame.drawings:
            drawing = frame.drawing_for(scale)
            steps.append([drawing.density, drawing.frame.source.file.digest, *_picture(drawing.frame)])
    return digest_of(repr(steps).encode())


def _picture(frame: FrameSource) -> list[object]:
    companions = [companion and companion.digest for companion in frame.source.companions]
    layers = None if frame.layers is None else sorted(frame.layers)
    return [*frame.size, *(frame.cut or ()), layers, frame.key_corner, companions]
