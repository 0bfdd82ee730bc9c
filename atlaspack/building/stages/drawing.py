"""The draw stage: the pages, and the files that each of them is to become."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from atlaspack import lazy
from atlaspack.building.file_names import formats_of_page, page_path
from atlaspack.building.inputs import Inputs
from atlaspack.building.records import LastScale, Packed, RunOptions
from atlaspack.config.settings import Settings
from atlaspack.decode.sources import batches_of, load_planes
from atlaspack.draw.changes import with_exact_changes
from atlaspack.draw.pages import draw_pages
from atlaspack.encode.records import PageFile, PageFormat
from atlaspack.errors import AtlasError
from atlaspack.imaging.drawing import Drawing
from atlaspack.util.files import digest_of


class Drawn(NamedTuple):
    batches: Iterator[list[PageFile]]  # each is only drawn in its turn, so that one at a time is in memory
    batch_count: int
    notes: list[str]


def draw_page_files(packed: Packed, last: LastScale, inputs: Inputs, run: RunOptions) -> Drawn:
    run.progress.stage("draw")
    settings, frames, layout, notes = inputs.settings, packed.frames, packed.layout, []
    load = partial(load_planes, frames, settings, last.pages, run.workers)
    pages = draw_pages(frames, layout, load, settings, last.pages, run.workers)
    if settings.has_palette:  # one for all pages, so all are drawn first
        drawn = list(pages)
        indexed = lazy.palette.index_pages(
            [own[0].with_bled_tiles() for own in drawn], frames, layout, settings, inputs.palette
        )
        pages = ([art, *own[1:]] for art, own in zip(indexed.pages, drawn, strict=True))
        notes = [indexed.note]
    # Small pages go together, so that their bands keep all cores busy.
    batches, paths = batches_of(layout.pages, settings), _paths(packed, settings)
    all_pixels = sum(size.area for size in layout.pages) * (1 + len(settings.companions))

    def files_of(number: int, suffix: str, drawing: Drawing) -> Iterator[PageFile]:
        drawing, digests = _compared_and_hashed(drawing, paths[number, suffix], inputs, run.workers)
        for path, page_format in paths[number, suffix].items():
            old = last.disk.intact(path) if drawing.changed and not inputs.setting_changes else None
            yield PageFile(
                path=path,
                drawing=drawing,
                format=page_format,
                page=number,
                companion=suffix,
                digest=digests.get(path, ""),
                all_pixels=all_pixels,
                old_data=old.read() if old else None,
            )

    def draw(numbers: list[int]) -> list[PageFile]:
        if last.pages:
            last.pages.make_room()
        return [
            file
            for number in numbers
            for suffix, drawing in zip(("", *settings.companions), next(pages), strict=True)
            for file in files_of(number, suffix, drawing)
        ]

    return Drawn(batches=map(draw, batches), batch_count=len(batches), notes=notes)


def _paths(packed: Packed, settings: Settings) -> dict[tuple[int, str], dict[Path, PageFormat]]:
    """By page and companion suffix: its image, and then its textures."""
    paths: dict[tuple[int, str], dict[Path, PageFormat]] = {}
    taken: set[Path] = set()
    for suffix in ("", *settings.companions):
        formats = formats_of_page(settings, is_data=bool(suffix))
        for number, label in enumerate(packed.layout.page_labels):
            own = {page_path(settings, packed.frames.scale, label, suffix, one): one for one in formats}
            if clash := next((path for path in own if path in taken), None):
                raise AtlasError(f"{clash}: is both a page and a companion's; choose another --companion")
            taken.update(own)
            paths[number, suffix] = own
    return paths


def _compared_and_hashed(
    drawing: Drawing, paths: dict[Path, PageFormat], inputs: Inputs, workers: int
) -> tuple[Drawing, dict[Path, str]]:
    digests = _locked_digests(drawing, paths, inputs)
    drawing = with_exact_changes(drawing, workers)
    if digests is None:
        digests = _digests(drawing.digest(workers), paths, inputs.settings)
    return drawing, digests


def _locked_digests(
    drawing: Drawing, paths: dict[Path, PageFormat], inputs: Inputs
) -> dict[Path, str] | None:
    """None if the page has to be hashed. One on which every tile has stayed has the lock's digests."""
    lossy = [path for path, page_format in paths.items() if page_format.is_lossy]
    lock = inputs.last_build.lock
    if "{hash}" in inputs.settings.image_url:
        return None
    if not lossy:
        return {}
    if lock is None or drawing.changed != [] or inputs.setting_changes:
        return None
    locked = {path: file.digest for path in lossy if (file := lock.lossy.get(inputs.name_in_lock(path)))}
    return locked if len(locked) == len(lossy) else None


def _digests(pixels: str, paths: dict[Path, PageFormat], settings: Settings) -> dict[Path, str]:
    return {
        path: _lossy_digest(pixels, page_format, settings) if page_format.is_lossy else pixels
        for path, page_format in paths.items()
    }


def _lossy_digest(pixels: str, page_format: PageFormat, settings: Settings) -> str:
    options: list[object] = [pixels, page_format.extension, settings.effort, settings.alpha]
    if page_format.texture:
        options += [settings.mip_levels > 0, settings.texture_flip, settings.has_premultiplied_textures]
        options.append(page_format.texture in settings.plain_textures)
    else:
        options.append(settings.quality)
    return digest_of(repr(options).encode())
