"""The pack stage: frames go on the pages whole or in pieces, and each tileset gets a page of its own."""

from atlaspack import lazy
from atlaspack.building.layout.kept import last_layout, layout_key
from atlaspack.building.layout.packing import lay_out, packing_of
from atlaspack.building.layout.spacing import spacing_of
from atlaspack.building.records import Areas, LastScale, Packed, RunOptions
from atlaspack.config.settings import Settings
from atlaspack.records import DecodedFrames, Layout, Plan


def pack_frames(
    whole: DecodedFrames, plan: Plan, last: LastScale, settings: Settings, run: RunOptions
) -> Packed:
    run.progress.stage("pack")
    if not plan.tilesets:
        return _packed(whole, plan, last, settings, run)
    pages = lazy.tilesets.tileset_pages(plan, whole.scale, settings, last.lock, run.force)
    others = _packed(*lazy.tilesets.without_tiles(whole, plan), last, settings, run)
    return lazy.tilesets.with_tileset_pages(others, pages, whole, plan, settings.padding)


def _packed(whole: DecodedFrames, plan: Plan, last: LastScale, settings: Settings, run: RunOptions) -> Packed:
    if not whole.sprites:
        layout = Layout(pages=[], spacing=spacing_of(settings), places=[])
        return Packed(frames=whole, layout=layout, key="", areas=Areas(), notes=[], warnings=[])
    packing = packing_of(whole, whole, plan, settings)
    key = layout_key(packing.problem, packing.slots.spacing, whole, settings)
    if plan.is_cut:
        return lazy.pieces.lay_out_in_pieces(packing, key, last.locked, run)
    return lay_out(packing, key, last_layout(last.locked, key, whole, settings), run)
