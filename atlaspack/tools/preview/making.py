"""Building one scale of an atlas in memory, just as `build` would make it."""

from pathlib import Path
from typing import NamedTuple

from PIL import Image

from atlaspack.building.freshness import Survey, intact_outputs, survey
from atlaspack.building.outputs import encoded
from atlaspack.building.overwrite import certain_outputs, shadowed_art
from atlaspack.building.pipeline import Product, make_plan, make_products
from atlaspack.building.warnings import Judge
from atlaspack.config.load import Job
from atlaspack.config.settings import Settings
from atlaspack.draw.compose import Band, Drawing
from atlaspack.draw.tiles import Tile
from atlaspack.encode.png import encode_png
from atlaspack.errors import AtlasWarning
from atlaspack.records import Atlas, Plan
from atlaspack.store.changes import existing
from atlaspack.util.parallel import default_workers
from atlaspack.util.progress import SILENT, Progress


class Sheet(NamedTuple):
    """A page, or one of its companions."""

    name: str
    page: int
    file_size: int
    picture: bytes  # PNG or WebP, with straight alpha


class Preview(NamedTuple):
    surveyed: Survey
    plan: Plan
    atlas: Atlas
    sheets: list[Sheet]  # the pages in order, then their companions
    fill: float
    duplicates: int
    notes: list[str]
    warnings: list[AtlasWarning]
    files: dict[Path, str]  # each is "an input" or "an output"

    @property
    def settings(self) -> Settings:
        return self.surveyed.job.settings


def make_previews(
    jobs: list[Job],
    *,
    force: bool = False,
    strict: bool = False,
    cores: int | None = None,
    progress: Progress = SILENT,
) -> list[Preview]:
    judge = Judge(strict)
    previews = (_preview(job, force, cores or default_workers(), progress) for job in jobs)
    return [made._replace(warnings=list(judge.shown(made.surveyed.job, made.warnings))) for made in previews]


def _preview(job: Job, force: bool, cores: int, progress: Progress) -> Preview:
    progress.stage("scan")
    surveyed = survey(job)
    settings = surveyed.job.settings
    plan, warnings = make_plan(surveyed, cores, progress)
    one_scale = settings._replace(scales=(1 if 1 in settings.scales else max(settings.scales),))
    narrowed = surveyed._replace(job=surveyed.job._replace(settings=one_scale))
    (product,) = make_products(narrowed, plan, afresh=force, jobs=cores, progress=progress)
    progress.stage("encode")
    is_built = not force and intact_outputs(surveyed) is not None
    return Preview(
        surveyed,
        plan,
        product.atlas,
        _sheets(product, settings, is_built, cores, progress),
        product.arrangement.used_area / product.arrangement.page_area,
        product.packable.duplicates,
        [*surveyed.notes, *product.notes],
        [*surveyed.scan.warnings, *shadowed_art(surveyed, product.pages), *warnings, *product.warnings],
        _files(surveyed, product),
    )


def _sheets(
    product: Product, settings: Settings, is_built: bool, cores: int, progress: Progress
) -> list[Sheet]:
    drawings, count = list(product.pages.values()), len(product.atlas.pages)
    files = [data for path in product.pages if is_built and (data := existing(path))]
    if len(files) < len(drawings):
        files = encoded(drawings, settings, cores, progress)
    pictures = list(files)
    if product.atlas.premultiplied:  # a browser takes every image to have straight alpha
        for page in range(count):
            (pictures[page],) = encode_png([_straightened(drawings[page])], "fast", cores, progress)
    return [
        Sheet(path.name, index % count, len(files[index]), pictures[index])
        for index, path in enumerate(product.pages)
    ]


def _straightened(page: Drawing) -> Drawing:
    pixels = page.draw_rgba(Band(0, page.size.h, page.tiles)).tobytes()
    straight = Image.frombytes("RGBa", page.size, pixels).convert("RGBA")
    return Drawing(page.size, [Tile(0, 0, page.size, straight.tobytes())])


def _files(surveyed: Survey, product: Product) -> dict[Path, str]:
    job = surveyed.job
    outputs = [
        *(path for path, _ in product.texts),
        *(path for settings in (job.settings, *job.siblings) for path in certain_outputs(settings)),
        *surveyed.listed_outputs,
    ]
    return dict.fromkeys(outputs, "an output") | dict.fromkeys(surveyed.input_paths, "an input")
