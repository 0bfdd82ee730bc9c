"""Building one scale of an atlas in memory, just as `build` would make it."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from atlaspack.building.freshness import intact_outputs
from atlaspack.building.many import for_each_atlas
from atlaspack.building.old_pages import skipped_image_warnings
from atlaspack.building.pipeline import build_scale, plan_atlas, scan_atlas
from atlaspack.building.project import Project
from atlaspack.building.records import BuiltScale, Planned, RunOptions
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


def make_previews(project: Project, run: RunOptions) -> Iterator[Preview]:
    """An atlas that fails stops no other. Failures are raised at the end."""
    warning_filter = WarningFilter(project, run.strict)

    def judged(atlas: AtlasConfig, preview: Preview) -> Preview:
        return preview._replace(warnings=warning_filter.apply(preview.warnings, preview.settings))

    return for_each_atlas(project, run, make_preview, judged)


def make_preview(atlas: AtlasConfig, project: Project, run: RunOptions) -> Preview:
    """With all its warnings, before --allow and --strict."""
    survey = scan_atlas(atlas, project, run)
    planned = plan_atlas(survey, run)
    notes, warnings = _of_other_scales(survey, planned, run)
    built = build_scale(survey, planned, survey.settings.shown_scale, run._replace(encodes=True))
    preview = preview_of(survey, planned, built, run)
    outputs = [path for path, role in preview.files.items() if role == "an output"]
    skipped = skipped_image_warnings(survey, (), outputs, project)
    return preview._replace(
        notes=list(dict.fromkeys([*survey.notes, *built.notes, *notes, *planned.notes])),
        warnings=(*survey.warnings, *skipped, *planned.warnings, *built.warnings, *warnings),
    )


def preview_of(survey: Survey, planned: Planned, built: BuiltScale, run: RunOptions) -> Preview:
    """Still without notes and warnings, as those come from all the scales."""
    outputs = [*(output.path for output in built.outputs), *survey.last_build.outputs.values()]
    return Preview(
        survey=survey,
        plan=planned.plan._replace(bases=partial(dict, planned.plan.bases())),  # so that a worker can send it
        atlas=built.atlas,
        images=page_images(built, survey.settings, run),
        fill=built.packed.used_area / built.packed.page_area,
        duplicates=built.duplicates,
        notes=[],
        warnings=(),
        files=dict.fromkeys(outputs, "an output") | dict.fromkeys(survey.input_paths, "an input"),
    )


def _of_other_scales(
    survey: Survey, planned: Planned, run: RunOptions
) -> tuple[list[str], list[AtlasWarning]]:
    """The notes and warnings of the scales that are not shown."""
    scales = [scale for scale in survey.settings.scales if scale != survey.settings.shown_scale]
    if scales and not run.force and (lock := survey.last_build.lock) and intact_outputs(survey) is not None:
        return lock.summary.notes, lock.warnings
    notes, warnings = [], []
    for scale in scales:
        built = build_scale(survey, planned, scale, run._replace(encodes=False))
        notes += built.notes
        warnings += built.warnings
    return notes, warnings
