"""The stages in order: from a surveyed folder to an atlas in memory. Nothing here writes."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from atlaspack.building.freshness import Survey
from atlaspack.building.layout import Arrangement, Packable, arrange, oversized, shapes_of
from atlaspack.building.naming import page_path, scale_mark
from atlaspack.config.rules import parse_rules
from atlaspack.config.settings import Settings
from atlaspack.decode.sprites import decode
from atlaspack.draw.compose import Drawing, drawings
from atlaspack.errors import AtlasError, AtlasWarning, collecting, raise_all
from atlaspack.export.finish import finished_frames
from atlaspack.export.targets import lacking, omissions
from atlaspack.plan.assemble import assemble
from atlaspack.plan.budget import check_pictures
from atlaspack.plan.read_files import read_files
from atlaspack.records import Atlas, DecodedFrames, FrameSource, Page, Plan
from atlaspack.util.files import relative_path
from atlaspack.util.progress import Progress


class Product(NamedTuple):
    """One scale of an atlas."""

    atlas: Atlas  # its image table is relative to the `out` folder
    pages: dict[Path, Drawing]  # the pages in order, then their companions
    texts: list[tuple[Path, str]]
    packable: Packable
    arrangement: Arrangement
    notes: list[str]
    warnings: list[AtlasWarning]


def make_plan(surveyed: Survey, jobs: int, progress: Progress) -> tuple[Plan, list[AtlasWarning]]:
    progress.stage("plan")
    settings = surveyed.job.settings
    shapes_of(settings)  # settings that contradict each other are told before any art is read
    rules = parse_rules(surveyed.scan.rules)
    if obstacle := lacking(settings, "trim"):
        raise_all(
            f"{rule.origin.label}: {obstacle} cannot express trimmed frames; leave out trim = true"
            for rule in rules.files
            if rule.values.get("trim")
        )
    read = read_files(surveyed.scan.sources, rules, settings, jobs)
    if read.problems:
        with collecting() as attempt:
            with attempt():
                raise_all(read.problems)
            with attempt():  # the other files may be bad too, and all are named at once
                pictures = list({c.picture.name: c.picture for run in read.runs for c in run.cells}.values())
                check_pictures(pictures, len(pictures), settings)
                _decoded(pictures, settings, max(settings.scales), jobs, progress)
    plan, warnings = assemble(read.runs, rules, settings)
    return plan, read.warnings + warnings


def make_products(
    surveyed: Survey, plan: Plan, *, afresh: bool, jobs: int, progress: Progress
) -> Iterator[Product]:
    """One scale at a time, so that only one scale's pixels are held."""
    settings = surveyed.job.settings
    for scale in sorted(settings.scales, reverse=True):
        packable, notes = _decoded(plan.frame_sources, settings, scale, jobs, progress)
        progress.stage("pack")
        lock = None if afresh else surveyed.lock
        arrangement = arrange(packable, plan, settings, shapes_of(settings), lock, jobs, progress)
        progress.stage("draw")
        pages, palette_notes = _drawn(packable, arrangement, settings)
        progress.stage("export")
        table = _image_table(arrangement, settings, scale, settings.out)
        atlas = Atlas(
            settings.name,
            scale,
            settings.alpha == "premultiply",
            table,
            finished_frames(
                plan,
                DecodedFrames(
                    scale, packable.pictures, packable.cutouts, packable.sprites, packable.duplicates
                ),
                arrangement.layout,
            ),
            plan.sequences,
        )
        texts, warnings = _exported(atlas, arrangement, surveyed)
        notes += arrangement.notes + palette_notes + omissions(surveyed.destinations, plan.features)
        yield Product(atlas, pages, texts, packable, arrangement, notes, arrangement.warnings + warnings)
        del packable, pages


def _decoded(
    pictures: list[FrameSource], settings: Settings, scale: float, jobs: int, progress: Progress
) -> tuple[Packable, list[str]]:
    progress.stage("decode")
    sprites, cutouts, likely_key, problems = decode(pictures, settings, scale, jobs, progress)
    packable = Packable(pictures, sprites, cutouts, scale)
    raise_all(problems + oversized(packable, settings, shapes_of(settings)))
    hint = f"the opaque frames all have {likely_key} in their corner; --color-key corner would make it clear"
    return packable, [hint] if likely_key and not any(picture.color_key for picture in pictures) else []


def _drawn(
    packable: Packable, arrangement: Arrangement, settings: Settings
) -> tuple[dict[Path, Drawing], list[str]]:
    bleed = settings.padding // 2 if settings.alpha == "bleed" else None
    pages, notes = {}, []
    for layer, suffix in enumerate(("", *settings.companions)):
        drawn = drawings(arrangement.layout, packable.sprites, packable.cutouts, layer, bleed)
        if layer == 0 and (settings.indexed or settings.colors):
            from atlaspack.draw.palette import with_palette

            drawn, note = with_palette(drawn, settings.colors)
            notes.append(note)
        for number, drawing in enumerate(drawn):
            if (path := page_path(settings, packable.scale, number, suffix)) in pages:
                raise AtlasError(f"{path}: is both a page and a companion's; choose another --companion")
            pages[path] = drawing
    return pages, notes


def _image_table(arrangement: Arrangement, settings: Settings, scale: float, folder: Path) -> list[Page]:
    def file(number: int, suffix: str = "") -> str:
        return relative_path(page_path(settings, scale, number, suffix), folder)

    return [
        Page(file(number), size, {suffix: file(number, suffix) for suffix in settings.companions})
        for number, size in enumerate(arrangement.layout.pages)
    ]


def _exported(
    atlas: Atlas, arrangement: Arrangement, surveyed: Survey
) -> tuple[list[tuple[Path, str]], list[AtlasWarning]]:
    texts: list[tuple[Path, str]] = []
    warnings: list[AtlasWarning] = []
    with collecting() as attempt:
        for _, chosen, folder, target, _ in surveyed.destinations:
            with attempt():
                table = _image_table(arrangement, surveyed.job.settings, atlas.scale, folder)
                target = target._replace(stem=target.stem + scale_mark(atlas.scale))
                export = chosen.write(atlas._replace(pages=table), target)
                texts += [(folder / name, text) for name, text in export.files.items()]
                warnings += export.warnings
    return texts, warnings
