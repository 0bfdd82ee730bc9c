"""Every stage of a build, in order. Nothing here writes: run.py stores what comes out.

An up-to-date run only scans. The other stages are imported when they are needed, as they load Pillow.
"""

from functools import partial

from atlaspack.building.inputs import Inputs, read_destinations, read_last_build, read_palette_file
from atlaspack.building.outputs.old_pages import PageFinder
from atlaspack.building.pages.texture_reports import texture_reports
from atlaspack.building.project.atlases import Project
from atlaspack.building.rebuild.up_to_date import fingerprint_of
from atlaspack.building.records import BuiltScale, DrawnPages, Planned, RunOptions
from atlaspack.building.settings import resolved_settings
from atlaspack.config.load import AtlasConfig
from atlaspack.errors import raise_all
from atlaspack.export.targets import project_notes
from atlaspack.scan.sources import scan


def scan_atlas(atlas: AtlasConfig, project: Project, run: RunOptions) -> Inputs:
    run.progress.stage("scan")
    raise_all(atlas.problems)
    destinations, last_build = read_destinations(atlas), read_last_build(atlas.settings)
    kept = last_build.lock if atlas.settings.keep_layout and not run.force else None
    settings, notes = resolved_settings(atlas.settings, kept)
    palette = read_palette_file(settings.palette) if settings.palette else None
    pages = PageFinder(settings, last_build, project)
    found = scan(atlas._replace(settings=settings), pages.is_page, pages.is_old_page)
    return Inputs(
        source=atlas.source,
        settings=settings,
        notes=notes + project_notes(destinations) + found.notes,
        warnings=found.warnings,
        destinations=destinations,
        last_build=last_build,
        scan=found,
        palette=palette,
        fingerprint=fingerprint_of(settings, destinations, found, palette),
    )


def plan_atlas(inputs: Inputs, run: RunOptions) -> Planned:
    from atlaspack.building.frames import plan_frames

    run.progress.stage("plan")
    return plan_frames(inputs, run)


def build_scale(inputs: Inputs, planned: Planned, scale: float, run: RunOptions) -> BuiltScale:
    """One scale at a time, so that only one scale's pixels are in memory."""
    from atlaspack.imaging.last_page import UnusablePageError

    try:
        return _stages(inputs, planned, scale, run)
    except UnusablePageError:
        return _stages(inputs, planned, scale, run._replace(full=True))


def _stages(inputs: Inputs, planned: Planned, scale: float, run: RunOptions) -> BuiltScale:
    from atlaspack.building.frames import decode_frames, measure_frames, with_needed_pixels
    from atlaspack.building.layout.kept import locked_scale
    from atlaspack.building.layout.pieces import cut_and_lay_out
    from atlaspack.building.outputs.compare import (
        compare_pages,
        compare_texts,
        with_encoded,
        with_input_digests,
    )
    from atlaspack.building.pages.files import image_table, page_files
    from atlaspack.building.rebuild.disk import OutputsOnDisk
    from atlaspack.building.rebuild.new_lock import lock_entries
    from atlaspack.building.rebuild.reuse import reuse_of
    from atlaspack.decode.pixel_art import with_pixel_art_marked
    from atlaspack.draw.pages import draw_pages
    from atlaspack.encode.formats import encode_pages
    from atlaspack.export.finish import finished_atlas
    from atlaspack.export.texts import export_texts

    settings, plan, stage = inputs.settings, planned.plan, run.progress.stage
    stage("decode")
    lock = None if run.force else inputs.last_build.lock
    locked, disk = locked_scale(lock, scale), OutputsOnDisk(inputs)
    frames = with_pixel_art_marked(plan, settings, scale, run.workers)
    reuse = reuse_of(frames, locked, disk, inputs, run)
    last_pages = reuse.pages if reuse else None
    decoding = decode_frames(frames, settings, scale, run, reuse)
    whole = with_needed_pixels(decoding.frames, plan, settings, last_pages, run.workers)
    measured = measure_frames(plan, whole)
    stage("pack")
    if plan.tilesets:
        from atlaspack.building.layout.tilesets import lay_out_with_tilesets

        decoded, packed = lay_out_with_tilesets(whole, plan, settings, lock, locked, run)
    else:
        decoded, packed = cut_and_lay_out(whole, plan, settings, locked, run)
    stage("draw")
    layers = draw_pages(decoded, packed.layout, settings, last_pages, run.workers)
    drawn = DrawnPages(layers=layers, notes=[], inputs={})
    if settings.has_palette:
        from atlaspack.building.pages.palettes import with_palette

        drawn = with_palette(layers, decoded, packed, inputs, run)
    files = page_files(drawn.layers, packed.layout.page_labels, scale, disk, inputs, run.workers)
    stage("compare")
    pages, to_encode = compare_pages(files, drawn.kept, disk, inputs, run)
    stage("encode")
    encoded = encode_pages(to_encode, settings, run.workers, run.progress)
    pages = with_encoded(files, pages, disk, encoded, settings)
    stage("export")
    table = partial(image_table, files, settings.image_url)
    atlas = finished_atlas(plan, measured, decoded, packed.layout, table(settings.out), settings)
    exported = export_texts(atlas, inputs.destinations, table)
    return BuiltScale(
        atlas=atlas,
        page_files=files,
        outputs=with_input_digests(pages, drawn) + compare_texts(exported.texts, disk),
        textures=texture_reports(files, pages, atlas),
        packed=packed,
        lock_entries=lock_entries(whole, decoding.trimmed, decoded, packed, settings),
        duplicates=decoded.duplicates,
        notes=decoding.notes + packed.notes + drawn.notes + exported.notes,
        warnings=packed.warnings + exported.warnings,
    )
