"""The decode stage. Frames that the last build's pages hold are not decoded again."""

from collections.abc import Mapping

from atlaspack.building.layout.page_rules import too_large_frames
from atlaspack.building.rebuild.reuse import unchanged_frames
from atlaspack.building.records import LastScale, RunOptions
from atlaspack.config.settings import Settings
from atlaspack.decode.pixel_art import with_pixel_art_marked
from atlaspack.decode.sprites import Decoding, decode, with_pixels
from atlaspack.errors import raise_all
from atlaspack.imaging.last_pages import LastPages
from atlaspack.records import FrameSource, Plan, Trimmed


def decode_frames(plan: Plan, scale: float, last: LastScale, settings: Settings, run: RunOptions) -> Decoding:
    run.progress.stage("decode")
    frames = with_pixel_art_marked(plan, settings, scale, run.workers)
    decoded = decode_checked(
        frames, scale, settings, run, unchanged_frames(frames, last, settings), last.pages
    )
    # Packing and drawing do without a sprite's pixels while an old page holds them. Other work does not.
    if last.pages and (plan.is_cut or plan.measures_pixels or settings.has_palette):
        return decoded._replace(frames=with_pixels(decoded.frames, last.pages, run.workers))
    return decoded


def decode_checked(
    frames: list[FrameSource],
    scale: float,
    settings: Settings,
    run: RunOptions,
    unchanged: Mapping[int, Trimmed] = {},
    last_pages: LastPages | None = None,
) -> Decoding:
    """One error names every file that cannot be read, and every frame that fits no page."""
    decoded = decode(frames, settings, scale, run.workers, run.progress, unchanged, last_pages)
    raise_all(decoded.problems + too_large_frames(decoded.frames, settings))
    return decoded
