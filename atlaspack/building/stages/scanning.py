"""The scan stage: all that is known without decoding an image. An up-to-date atlas needs no other."""

from atlaspack import lazy
from atlaspack.building.inputs import Inputs, read_destinations, read_last_build, read_palette_file
from atlaspack.building.outputs.old_pages import PageFinder
from atlaspack.building.project.atlases import Project
from atlaspack.building.rebuild.up_to_date import fingerprint_of
from atlaspack.building.records import RunOptions
from atlaspack.building.settings import resolved_settings
from atlaspack.config.load import AtlasConfig
from atlaspack.errors import raise_all
from atlaspack.export.targets import project_notes
from atlaspack.scan.sources import scan


def scan_atlas(atlas: AtlasConfig, project: Project, run: RunOptions) -> Inputs:
    run.progress.stage("scan")
    raise_all(atlas.problems)
    destinations, last_build = read_destinations(atlas), read_last_build(atlas.settings)
    settings, notes = resolved_settings(atlas.settings, None if run.force else last_build.our_lock)
    palette = read_palette_file(settings.palette) if settings.palette else None
    pages = PageFinder(settings, last_build, project)
    found = scan(atlas._replace(settings=settings), pages.is_page, pages.is_old_page)
    if found.beside or any(tables.has_file_rule_with("frames_from") for tables in found.rules):
        found = lazy.data_files.with_sheet_data(found, atlas.source)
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
