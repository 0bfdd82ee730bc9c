"""The decode stage. Frames that the last build's pages hold are not decoded again."""

from collections.abc import Mapping

from atlaspack import lazy
from atlaspack.building.layout.page_rules import too_large_frames
from atlaspack.building.rebuild.reuse import unchanged_frames
from atlaspack.building.records import LastScale, RunOptions
from atlaspack.config.settings import Settings
from atlaspack.decode.sources import load_planes
from atlaspack.decode.sprites import Decoding, decode
from atlaspack.errors import raise_all
from atlaspack.imaging.last_pages import LastPages
from atlaspack.records import FrameSource, Plan, Trimmed


def decode_frames(plan: Plan, scale: float, last: LastScale, settings: Settings, run: RunOptions) -> Decoding:
    run.progress.stage("decode")
    frames = plan.frame_sources
    if not settings.scale_filter and (scale != 1 or settings.source_scale):
        frames = lazy.pixel_art.with_pixel_art_marked(plan, scale, run.workers)
    # Packing does without a sprite's pixels, and drawing takes them a page at a time. Other work needs all.
    needs_all = plan.is_cut or settings.has_palette
    unchanged, room = unchanged_frames(frames, last, settings), None if needs_all else settings.frame_room
    decoded = decode_checked(frames, scale, settings, run, unchanged, last.pages, room)
    whole = decoded.frames
    if needs_all and unchanged:
        planes = load_planes(whole, settings, last.pages, run.workers, whole.sprites)
        sprites = [sprite._replace(planes=own) for sprite, own in zip(whole.sprites, planes, strict=True)]
        whole = whole._replace(sprites=sprites)
    if plan.measures_pixels:
        measured = lazy.visible.measure_visible(plan, whole, settings, last.pages, run.workers)
        decoded = decoded._replace(measured=measured)
    return decoded._replace(frames=whole)


def decode_checked(
    frames: list[FrameSource],
    scale: float,
    settings: Settings,
    run: RunOptions,
    unchanged: Mapping[int, Trimmed] = {},
    last_pages: LastPages | None = None,
    room: int | None = 0,
) -> Decoding:
    """One error names every file that cannot be read, and every frame that fits no page."""
    decoded = decode(frames, settings, scale, run.workers, run.progress, unchanged, last_pages, room)
    raise_all(decoded.problems + too_large_frames(decoded.frames, settings))
    return decoded
