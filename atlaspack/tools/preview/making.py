"""Building one scale of an atlas in memory, just as `build` would make it."""

from pathlib import Path
from typing import NamedTuple

from PIL import Image

from atlaspack.building.old_pages import skipped_image_warnings
from atlaspack.building.pipeline import build_scale, plan_atlas, scan_atlas
from atlaspack.building.project import Project
from atlaspack.building.records import BuiltScale, RunOptions
from atlaspack.building.survey import Survey
from atlaspack.building.warnings import WarningFilter
from atlaspack.config.load import AtlasConfig
from atlaspack.config.settings import Settings
from atlaspack.encode import png
from atlaspack.errors import AtlasWarning
from atlaspack.imaging.drawing import Drawing, Tile
from atlaspack.records import Atlas, Plan


class PageImage(NamedTuple):
    """A page, or one of its companions."""

    name: str
    page: int
    file_size: int
    data: bytes  # a file that a browser can show, with straight alpha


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
    return [_preview(atlas, project, run._replace(encodes=True), warning_filter) for atlas in project.atlases]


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
        images=_images(built, survey.settings, run),
        fill=built.packed.used_area / built.packed.page_area,
        duplicates=built.duplicates,
        notes=[*survey.notes, *built.notes, *planned.notes],
        warnings=warning_filter.apply(warnings, survey.settings),
        files=dict.fromkeys(outputs, "an output") | dict.fromkeys(survey.input_paths, "an input"),
    )


def _images(built: BuiltScale, settings: Settings, run: RunOptions) -> list[PageImage]:
    encoded = {output.path: output.data for output in built.outputs}
    images = []
    for file in (file for file in built.page_files if not file.format.texture):
        data = shown = encoded[file.path]
        if (
            built.atlas.premultiplied and not file.companion
        ):  # a browser takes every image to have straight alpha
            straight = [_with_straight_alpha(file.drawing)]
            (shown,) = png.png_files(straight, "fast", run.workers, run.progress)
        images.append(PageImage(name=file.path.name, page=file.page, file_size=len(data), data=shown))
    return images


def _with_straight_alpha(page: Drawing) -> Drawing:
    straight = Image.frombytes("RGBa", page.size, page.draw_rgba().tobytes()).convert("RGBA")
    return Drawing(size=page.size, tiles=[Tile(x=0, y=0, size=page.size, pixels=straight.tobytes())])
