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


def checked_pixel_count(
    frame_sources: list[FrameSource], frame_count: int, scales: tuple[float, ...], max_pixels: int
) -> int:
    """As --max-pixels counts them. It raises if any limit is passed."""
    companions = [item for item in frame_sources for file in item.source.companions if file]
    check_frame_count((frame_count + len(companions)) * len(scales))
    pixels = sum([item.size_at(scale).area for scale in scales for item in frame_sources + companions])
    check_pixel_count(pixels, max_pixels)
    largest = max(scales)
    raise_all(
        f"{item.source.file.path}: {item.size_at(largest)} at scale {largest}, but the limit "
        f"for a side is {MAX_SIDE:,} px; lower --scale"
        for item in frame_sources
        if (largest > 1 or item.by_density) and max(item.size_at(largest)) > MAX_SIDE
    )
    return pixels
