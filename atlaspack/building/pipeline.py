"""A whole build, from what `scan_atlas` has found to the bytes of every file. run.py writes them.

A rebuild takes this same route. The last build's pages are then one more source of pixels.
So are the frames' own files, for art that does not fit in memory: it is drawn and encoded page by page.
"""

from atlaspack.building.inputs import Inputs
from atlaspack.building.layout.moved import moved_frames
from atlaspack.building.rebuild.new_lock import lock_entries, new_lock
from atlaspack.building.rebuild.reuse import last_scale
from atlaspack.building.records import BuiltAtlas, BuiltScale, RunOptions
from atlaspack.building.spool import Spool
from atlaspack.building.stages.decoding import decode_frames
from atlaspack.building.stages.drawing import draw_page_files
from atlaspack.building.stages.encoding import encode_page_files
from atlaspack.building.stages.exporting import export_metadata
from atlaspack.building.stages.packing import pack_frames
from atlaspack.building.stages.planning import plan_frames
from atlaspack.records import Plan


def build_atlas(inputs: Inputs, run: RunOptions) -> BuiltAtlas:
    planned = plan_frames(inputs, run)
    scales, preview, spool = [], None, Spool(inputs.settings.out, inputs.settings.page_room)
    for scale in sorted(inputs.settings.scales, reverse=True):
        scales.append(_build_scale(inputs, planned.plan, scale, spool, run))
        if run.preview and scale == inputs.settings.shown_scale:
            preview = run.preview(inputs, planned, scales[-1], run)
        scales[-1] = scales[-1]._replace(page_files=[])  # so only one scale's pixels are in memory at a time
    return BuiltAtlas(
        outputs=sorted((output for built in scales for output in built.outputs), key=lambda o: not o.is_page),
        lock=new_lock(inputs, planned, scales),
        textures=[report for built in scales for report in built.textures],
        since_last_build=[*planned.renamed, *(warning for built in scales for warning in built.moved)],
        preview=preview,
    )


def _build_scale(inputs: Inputs, plan: Plan, scale: float, spool: Spool, run: RunOptions) -> BuiltScale:
    settings, last = inputs.settings, last_scale(inputs, scale, run)
    decoded = decode_frames(plan, scale, last, settings, run)
    packed = pack_frames(decoded.frames, plan, last, settings, run)
    drawn = draw_page_files(packed, last, inputs, run)
    pages = encode_page_files(drawn, scale, last.disk, spool, inputs, run)
    exported = export_metadata(
        plan, decoded.measured, packed, pages.files, pages.outputs, last.disk, inputs, run
    )
    return BuiltScale(
        atlas=exported.atlas,
        page_files=pages.files,
        outputs=pages.outputs + exported.outputs,
        textures=exported.textures,
        areas=packed.areas,
        duplicates=packed.frames.duplicates,
        lock_entries=lock_entries(decoded.frames, decoded.trimmed, packed, settings),
        notes=decoded.notes + packed.notes + drawn.notes + exported.notes,
        warnings=packed.warnings + exported.warnings,
        moved=moved_frames(packed, last, inputs),
    )
