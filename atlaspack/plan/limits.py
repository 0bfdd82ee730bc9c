"""The limits on a whole atlas, checked before its pixels take any memory."""

from atlaspack.config.settings import Settings
from atlaspack.errors import MAX_FRAMES, MAX_SIDE, AtlasError, raise_all
from atlaspack.records import FrameSource


def check_totals(frames: int, pixels: int, settings: Settings) -> None:
    if frames > MAX_FRAMES:
        raise AtlasError(
            f"the atlas has at least {frames:,} frames, counting scales, mirrors and companions, but the "
            f"limit is {MAX_FRAMES:,}; split the art into several atlases"
        )
    if pixels > settings.max_pixels:
        raise AtlasError(
            f"the frames have at least {pixels:,} pixels, counting scales, mirrors and companions, but the "
            f"limit is {settings.max_pixels:,}; split the art into several atlases, or raise --max-pixels"
        )


def check_pictures(pictures: list[FrameSource], frames: int, settings: Settings) -> None:
    sizes = [picture.size for picture in pictures]
    sizes += [picture.size for picture in pictures for file in picture.source.companions if file]
    pixels = sum(
        sum([w * h for w, h in sizes]) if scale == 1 else sum(size.scaled(scale).area for size in sizes)
        for scale in settings.scales
    )
    check_totals((frames + len(sizes) - len(pictures)) * len(settings.scales), pixels, settings)
    if (largest := max(settings.scales)) > 1:
        raise_all(
            f"{picture.source.file.path}: {picture.size.scaled(largest)} at scale {largest}, but the limit "
            f"for a side is {MAX_SIDE:,} px; lower --scale"
            for picture in pictures
            if max(picture.size.scaled(largest)) > MAX_SIDE
        )
