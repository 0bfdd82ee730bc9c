"""Building one scale of an atlas in memory, just as `build` would make it."""

from pathlib import Path
from typing import NamedTuple

from atlaspack.building.old_pages import skipped_image_warnings
from atlaspack.building.pipeline import build_scale, plan_atlas, scan_atlas
from atlaspack.building.project import Project
from atlaspack.building.records import RunOptions
from atlaspack.building.run import for_each_atlas
from atlaspack.building.survey import Survey
from atlaspack.building.warnings import WarningFilter
from atlaspack.config.load import AtlasConfig
from atlaspack.config.settings import Settings
from atlaspack.errors import AtlasWarning
from atlaspack.records import Atlas, Plan
from atlaspack.tools.preview.images import PageImage, page_images


class Preview(NamedTuple):
    survey: Survey
    plan: Plan
    atlas: Atlas
    images: list[PageImage]  # the pages in order, then their companions
    fill: float
    duplicates: int
    notes: list[str]
    warnings: tuple[AtlasWarning, ...]
    files: dict[Path, str]  # each is "an input" or "an output"

    @property
    def settings(self) -> Settings:
        return self.survey.settings


def make_previews(project: Project, run: RunOptions) -> list[Preview]:
    warning_filter = WarningFilter(project, run.strict)
    run = run._replace(encodes=True)
    return list(for_each_atlas(project, lambda atlas: _preview(atlas, project, run, warning_filter)))


def _preview(atlas: AtlasConfig, project: Project, run: RunOptions, warning_filter: WarningFilter) -> Preview:
    survey = scan_atlas(atlas, project, run)
    planned, scales = plan_atlas(survey, run), survey.settings.scales
    built = build_scale(survey, planned, 1 if 1 in scales else max(scales), run)
    outputs = [*(output.path for output in built.outputs), *survey.last_build.outputs.values()]
    skipped = skipped_image_warnings(survey, (), outputs, project)
    warnings = [*survey.warnings, *skipped, *planned.warnings, *built.warnings]
    return Preview(
        survey=survey,
        plan=planned.plan,
        atlas=built.atlas,
        images=page_images(built, survey.settings, run),
        fill=built.packed.used_area / built.packed.page_area,
        duplicates=built.duplicates,
        notes=[*survey.notes, *built.notes, *planned.notes],
        warnings=warning_filter.apply(warnings, survey.settings),
        files=dict.fromkeys(outputs, "an output") | dict.fromkeys(survey.input_paths, "an input"),
    )
