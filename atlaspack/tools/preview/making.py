"""Building one scale of an atlas in memory, just as `build` would make it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from atlaspack.building.inputs import Inputs
from atlaspack.building.outputs.old_pages import skipped_image_warnings
from atlaspack.building.pipeline import build_atlas
from atlaspack.building.project.atlases import Project
from atlaspack.building.project.parallel import for_each_atlas
from atlaspack.building.records import BuiltScale, Planned, RunOptions
from atlaspack.building.stages.scanning import scan_atlas
from atlaspack.building.warnings import WarningFilter
from atlaspack.config.load import AtlasConfig
from atlaspack.errors import AtlasError, AtlasWarning
from atlaspack.records import Atlas, EditableSequence, SequenceKey
from atlaspack.tools.preview.images import page_images
from atlaspack.tools.preview.sheets import sheets_of


class Preview(NamedTuple):
    inputs: Inputs
    editable: Mapping[SequenceKey, EditableSequence]
    atlas: Atlas
    shown: dict[str, Any]  # its pages, sheets and figures, as the payload holds them
    outputs: list[Path]  # of this build and the last
    notes: tuple[str, ...] = ()
    warnings: tuple[AtlasWarning, ...] = ()


def make_previews(project: Project, run: RunOptions) -> tuple[list[Preview], tuple[str, ...]]:
    """Those that can be made, and why the others cannot."""
    warning_filter, previews = WarningFilter(project, run.strict), []

    def judged(atlas: AtlasConfig, preview: Preview) -> Preview:
        return preview._replace(warnings=warning_filter.apply(preview.warnings, preview.inputs.settings))

    try:
        for preview in for_each_atlas(project, run, make_preview, judged):
            previews.append(preview)
    except AtlasError as error:
        return previews, error.problems
    return previews, ()


def make_preview(atlas: AtlasConfig, project: Project, run: RunOptions) -> Preview:
    """With all its warnings, before --allow and --strict."""
    inputs = scan_atlas(atlas, project, run)
    built = build_atlas(inputs, run._replace(mode="preview", preview=preview_of))
    assert isinstance(built.preview, Preview)
    skipped = skipped_image_warnings(inputs, (), built.preview.outputs, project)
    return built.preview._replace(
        notes=tuple(dict.fromkeys([*inputs.notes, *built.lock.summary.notes])),
        warnings=(*inputs.warnings, *skipped, *built.lock.warnings),
    )


def preview_of(inputs: Inputs, planned: Planned, built: BuiltScale, run: RunOptions) -> Preview:
    """Still without notes and warnings, as those come from all the scales."""
    return Preview(
        inputs=inputs,
        editable=planned.plan.editable(),
        atlas=built.atlas,
        shown={
            "fill": round(built.areas.used / built.areas.pages, 4),
            "duplicates": built.duplicates,
            "pageImages": page_images(built, inputs.settings, run),
            "sheets": sheets_of(planned.plan, built.atlas.scale, run),
        },
        outputs=[*(output.path for output in built.outputs), *inputs.last_build.outputs.values()],
    )
