"""Building one scale of an atlas in memory, just as `build` would make it."""

from collections.abc import Iterator, Mapping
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
from atlaspack.config.settings import Settings
from atlaspack.errors import AtlasWarning
from atlaspack.records import Atlas, EditableSequence, SequenceKey
from atlaspack.tools.preview.images import page_images
from atlaspack.tools.preview.sheets import sheets_of


class Preview(NamedTuple):
    inputs: Inputs
    editable: Mapping[SequenceKey, EditableSequence]
    atlas: Atlas
    images: list[dict[str, Any]]  # as the payload holds them
    sheets: list[dict[str, Any]]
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
    built = build_atlas(inputs, run._replace(mode="preview", preview=preview_of))
    assert isinstance(built.preview, Preview)
    outputs = [path for path, role in built.preview.files.items() if role == "an output"]
    skipped = skipped_image_warnings(inputs, (), outputs, project)
    return built.preview._replace(
        notes=list(dict.fromkeys([*inputs.notes, *built.lock.summary.notes])),
        warnings=(*inputs.warnings, *skipped, *built.lock.warnings),
    )


def preview_of(inputs: Inputs, planned: Planned, built: BuiltScale, run: RunOptions) -> Preview:
    """Still without notes and warnings, as those come from all the scales."""
    outputs = [*(output.path for output in built.outputs), *inputs.last_build.outputs.values()]
    return Preview(
        inputs=inputs,
        editable=planned.plan.editable(),
        atlas=built.atlas,
        images=page_images(built, inputs.settings, run),
        sheets=sheets_of(planned.plan, built.atlas.scale, run),
        fill=built.areas.used / built.areas.pages,
        duplicates=built.duplicates,
        notes=[],
        warnings=(),
        files=dict.fromkeys(outputs, "an output") | dict.fromkeys(inputs.input_paths, "an input"),
    )
