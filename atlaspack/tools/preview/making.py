"""Building one scale of an atlas in memory, just as `build` would make it."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from atlaspack.building.inputs import Inputs
from atlaspack.building.outputs.old_pages import skipped_image_warnings
from atlaspack.building.pipeline import build_scale, plan_atlas, scan_atlas
from atlaspack.building.project.atlases import Project
from atlaspack.building.project.parallel import for_each_atlas
from atlaspack.building.rebuild.up_to_date import intact_outputs
from atlaspack.building.records import BuiltScale, Planned, RunOptions
from atlaspack.building.warnings import WarningFilter
from atlaspack.config.load import AtlasConfig
from atlaspack.config.settings import Settings
from atlaspack.errors import AtlasWarning
from atlaspack.records import Atlas, Plan
from atlaspack.tools.preview.images import PageImage, page_images


class Preview(NamedTuple):
    inputs: Inputs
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
        return self.inputs.settings


def make_previews(project: Project, run: RunOptions) -> Iterator[Preview]:
    """An atlas that fails stops no other. Failures are raised at the end."""
    warning_filter = WarningFilter(project, run.strict)

    def judged(atlas: AtlasConfig, preview: Preview) -> Preview:
        return preview._replace(warnings=warning_filter.apply(preview.warnings, preview.settings))

    return for_each_atlas(project, run, make_preview, judged)


def make_preview(atlas: AtlasConfig, project: Project, run: RunOptions) -> Preview:
    """With all its warnings, before --allow and --strict."""
    inputs = scan_atlas(atlas, project, run)
    planned = plan_atlas(inputs, run)
    notes, warnings = _of_other_scales(inputs, planned, run)
    built = build_scale(inputs, planned, inputs.settings.shown_scale, run._replace(encodes=True))
    preview = preview_of(inputs, planned, built, run)
    outputs = [path for path, role in preview.files.items() if role == "an output"]
    skipped = skipped_image_warnings(inputs, (), outputs, project)
    return preview._replace(
        notes=list(dict.fromkeys([*inputs.notes, *built.notes, *notes, *planned.notes])),
        warnings=(*inputs.warnings, *skipped, *planned.warnings, *built.warnings, *warnings),
    )


def preview_of(inputs: Inputs, planned: Planned, built: BuiltScale, run: RunOptions) -> Preview:
    """Still without notes and warnings, as those come from all the scales."""
    outputs = [*(output.path for output in built.outputs), *inputs.last_build.outputs.values()]
    return Preview(
        inputs=inputs,
        plan=planned.plan._replace(
            editable=partial(dict, planned.plan.editable())
        ),  # so that a worker can send it
        atlas=built.atlas,
        images=page_images(built, inputs.settings, run),
        fill=built.packed.used_area / built.packed.page_area,
        duplicates=built.duplicates,
        notes=[],
        warnings=(),
        files=dict.fromkeys(outputs, "an output") | dict.fromkeys(inputs.input_paths, "an input"),
    )


def _of_other_scales(
    inputs: Inputs, planned: Planned, run: RunOptions
) -> tuple[list[str], list[AtlasWarning]]:
    """The notes and warnings of the scales that are not shown."""
    scales = [scale for scale in inputs.settings.scales if scale != inputs.settings.shown_scale]
    if scales and not run.force and (lock := inputs.last_build.lock) and intact_outputs(inputs) is not None:
        return lock.summary.notes, lock.warnings
    notes, warnings = [], []
    for scale in scales:
        built = build_scale(inputs, planned, scale, run._replace(encodes=False))
        notes += built.notes
        warnings += built.warnings
    return notes, warnings
