"""Every stage of a build, in order. Nothing here writes: run.py stores what comes out.

An up-to-date run only scans. The other stages are imported when they are needed, as they load Pillow.
"""

from functools import partial

from atlaspack.building.effective import effective_settings
from atlaspack.building.freshness import fingerprint_of
from atlaspack.building.old_pages import PageFinder
from atlaspack.building.project import Project
from atlaspack.building.records import BuiltScale, DrawnPages, Planned, RunOptions
from atlaspack.building.survey import Survey, read_destinations, read_last_build, read_palette_file
from atlaspack.building.texture_reports import texture_reports
from atlaspack.config.load import AtlasConfig
from atlaspack.errors import raise_all
from atlaspack.export.targets import page_warnings, project_notes
from atlaspack.scan.sources import scan


def scan_atlas(atlas: AtlasConfig, project: Project, run: RunOptions) -> Survey:
    run.progress.stage("scan")
    raise_all(atlas.problems)
    settings, notes = effective_settings(atlas.settings)
    destinations, last_build = read_destinations(atlas), read_last_build(settings)
    palette = read_palette_file(settings.palette) if settings.palette else None
    pages = PageFinder(settings, last_build, project)
    found = scan(atlas, pages.is_page, pages.is_old_page)
    return Survey(
        source=atlas.source,
        settings=settings,
        notes=notes + project_notes(destinations) + found.notes,
        warnings=found.warnings + page_warnings(destinations, settings),
        destinations=destinations,
        last_build=last_build,
        scan=found,
        palette=palette,
        fingerprint=fingerprint_of(settings, destinations, found, palette),
    )


def plan_atlas(survey: Survey, run: RunOptions) -> Planned:
    from atlaspack.building.frames import plan_frames

    run.progress.stage("plan")
    return plan_frames(survey, run)


def build_scale(survey: Survey, planned: Planned, scale: float, run: RunOptions) -> BuiltScale:
    """One scale at a time, so that only one scale's pixels are in memory."""
    from atlaspack.imaging.last_page import UnusablePageError

    try:
        return _stages(survey, planned, scale, run)
    except UnusablePageError:
        return _stages(survey, planned, scale, run._replace(full=True))


def _stages(survey: Survey, planned: Planned, scale: float, run: RunOptions) -> BuiltScale:
    from atlaspack.building.disk import OutputsOnDisk
    from atlaspack.building.frames import decode_frames, measure_frames, with_needed_pixels
    from atlaspack.building.lock_entries import lock_entries
    from atlaspack.building.locked_layout import locked_scale
    from atlaspack.building.outputs import compare_pages, compare_texts, with_encoded, with_input_digests
    from atlaspack.building.page_files import image_table, page_files
    from atlaspack.building.pieces import cut_and_lay_out
    from atlaspack.building.reuse import reuse_of
    from atlaspack.draw.pages import draw_pages
    from atlaspack.encode.formats import encode_pages
    from atlaspack.export.finish import finished_atlas
    from atlaspack.export.texts import export_texts

    settings, plan, stage = survey.settings, planned.plan, run.progress.stage
    stage("decode")
    lock = None if run.force else survey.last_build.lock
    locked, disk = locked_scale(lock, scale), OutputsOnDisk(survey)
    reuse = reuse_of(plan.frame_sources, locked, disk, survey, run)
    last_pages = reuse.pages if reuse else None
    decoding = decode_frames(plan.frame_sources, settings, scale, run, reuse)
    whole = with_needed_pixels(decoding.frames, plan, settings, last_pages, run.workers)
    measured = measure_frames(plan, whole)
    stage("pack")
    if plan.tilesets:
        from atlaspack.building.tilesets import lay_out_with_tilesets

        decoded, packed = lay_out_with_tilesets(whole, plan, settings, lock, locked, run)
    else:
        decoded, packed = cut_and_lay_out(whole, plan, settings, locked, run)
    stage("draw")
    layers = draw_pages(decoded, packed.layout, settings, last_pages, run.workers)
    drawn = DrawnPages(layers=layers, notes=[], inputs={})
    if settings.has_palette:
        from atlaspack.building.palettes import with_palette

        drawn = with_palette(layers, decoded, packed, survey, run)
    files = page_files(drawn.layers, packed.layout.page_labels, scale, disk, survey, run.workers)
    stage("compare")
    pages, to_encode = compare_pages(files, drawn.kept, disk, survey, run)
    stage("encode")
    pages = with_encoded(files, pages, disk, encode_pages(to_encode, settings, run.workers, run.progress))
    stage("export")
    table = partial(image_table, files, settings.image_url)
    atlas = finished_atlas(plan, measured, decoded, packed.layout, table(settings.out), settings)
    exported = export_texts(atlas, survey.destinations, table)
    return BuiltScale(
        atlas=atlas,
        page_files=files,
        outputs=with_input_digests(pages, drawn) + compare_texts(exported.texts, disk),
        textures=texture_reports(files, pages, atlas),
        packed=packed,
        lock_entries=lock_entries(whole, decoding.trimmed, decoded, packed, planned.shapes, settings),
        duplicates=decoded.duplicates,
        notes=decoding.notes + packed.notes + drawn.notes + exported.notes,
        warnings=packed.warnings + exported.warnings,
    )
