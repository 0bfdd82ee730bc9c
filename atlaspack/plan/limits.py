"""The limits on a whole atlas, checked before its pixels take any memory."""

from atlaspack.errors import MAX_FRAMES, MAX_SIDE, AtlasError, raise_all
from atlaspack.records import FrameSource


def check_frame_count(frames: int) -> None:
    if frames > MAX_FRAMES:
        raise AtlasError(
            f"the atlas has at least {frames:,} frames, counting scales, mirrors and companions, but the "
            f"limit is {MAX_FRAMES:,}; split the art into several atlases"
        )


def check_pixel_count(pixels: int, max_pixels: int) -> None:
    if pixels > max_pixels:
        raise AtlasError(
            f"the frames have at least {pixels:,} pixels, counting scales, mirrors and companions, but the "
            f"limit is {max_pixels:,}; split the art into several atlases, or raise --max-pixels"
        )


def check_limits(
    frame_sources: list[FrameSource], frame_count: int, scales: tuple[float, ...], max_pixels: int
) -> None:
    companions = [item.size for item in frame_sources for file in item.source.companions if file]
    check_frame_count((frame_count + len(companions)) * len(scales))
    sizes = [item.size for item in frame_sources] + companions
    pixels = sum(
        sum([w * h for w, h in sizes]) if scale == 1 else sum(size.scaled(scale).area for size in sizes)
        for scale in scales
    )
    check_pixel_count(pixels, max_pixels)
    if (largest := max(scales)) > 1:
        raise_all(
            f"{item.source.file.path}: {item.size.scaled(largest)} at scale {largest}, but the limit "
            f"for a side is {MAX_SIDE:,} px; lower --scale"
            for item in frame_sources
            if max(item.size.scaled(largest)) > MAX_SIDE
        )
