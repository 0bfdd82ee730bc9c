"""All that decides a frame's pixels, apart from its file's bytes, as hashes for the lock.

A frame is only taken from a page while both are the same. So whatever comes to change the pixels must be
added here.
"""

from atlaspack.config.settings import Settings
from atlaspack.records import FrameSource
from atlaspack.util.files import digest_of


def pixel_key(settings: Settings) -> str:
    """Of the settings that make the sprites, and those that say how exactly the pages hold them."""
    decoding = settings.trim, settings.trim_threshold, settings.trim_margin, settings.scale_filter
    storing = settings.indexed, settings.colors, bool(settings.palette), settings.quality
    drawing = settings.alpha, settings.color_profiles, settings.has_rings, settings.mip_levels
    return digest_of(repr((decoding, drawing, settings.flip, settings.companions, storing)).encode())


def frame_keys_of(frames: list[FrameSource], scale: float, settings: Settings) -> dict[str, str]:
    """By file, since the cuts of a vector file decide together how it is drawn.

    The usual file has none: it is one frame that no rule touches.
    """
    steps: dict[str, list[object]] = {
        frame.source.file.name: []
        for frame in frames
        if frame.part or frame.cut or frame.by_density or frame.color_key or frame.trim != settings.trim
        or frame.layers is not None or frame.is_pixel_art or any(frame.source.companions)
    }  # fmt: skip
    for frame in frames if steps else ():
        if (own := steps.get(frame.source.file.name)) is not None:
            own.append(
                [
                    frame.part,
                    frame.step,
                    frame.color_key,
                    frame.mirrored,
                    frame.trim,
                    frame.is_pixel_art,
                    *_picture(frame),
                ]
            )
            if frame.by_density:
                drawing = frame.best_for(scale)
                own.append([drawing.density, drawing.frame.source.file.digest, *_picture(drawing.frame)])
    return {name: digest_of(repr(own).encode()) for name, own in steps.items()}


def _picture(frame: FrameSource) -> list[object]:
    companions = list(map(bool, frame.source.companions))
    layers = None if frame.layers is None else sorted(frame.layers)
    stored = [*frame.stored_as, frame.is_premultiplied] if frame.source.data or frame.stored_as else []
    return [*frame.size, *(frame.cut or ()), layers, frame.key_corner, companions, *stored]
